"""A turn that the Treebank page reaches before the encoder does."""

import threading

import pytest

from hualun.core.learning.encoder.runtime import Runtime
from hualun.core.turns import Place
from hualun.db import Project
from tests.small_treebank import TREES, train_parser


@pytest.mark.parametrize("begun", [False, True])
def test_the_proposal_takes_the_vectors_unless_the_user_has_begun(
    encoder, new_project, open_window, monkeypatch, begun
):
    with new_project(f"老/a 李/n 开/v 长/a 会/n {'吧' if begun else '吗'}/y", TREES) as project:
        train_parser(project, "pretrained")
    release, encode = threading.Event(), Runtime.encode
    monkeypatch.setattr(Runtime, "encode", lambda self, texts: release.wait(30) and encode(self, texts))
    user = open_window(Project(project.path))
    user.press("Ctrl+3")
    user.page.show_place(Place(user.project.turns.ids()[0]))
    held = user.page._held_tree()
    first = held.proposal
    if begun:
        user.press("Right")
    release.set()
    user.wait_until(lambda: user.window.session.encoding.idle)
    [better] = user.project.parser().propose([held.turn])
    assert better.chances != first.chances
    expected = first if begun else better
    assert (user.page.canvas.turn.phrases, held.proposal.chances) == (expected.phrases, expected.chances)
    assert all(held.proposal.is_new(phrase) for phrase in set(expected.phrases) - set(first.phrases))
