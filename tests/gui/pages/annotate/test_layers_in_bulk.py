"""Confirming a dialog and unconfirming a turn take the shown layers along."""

import pytest

from hualun.core import layers
from hualun.core.suggest.layer_suggestions import LabelChance, LayerSuggestion
from hualun.db import Project


@pytest.fixture
def user(open_window, tmp_path, monkeypatch):
    project = Project.create(tmp_path / "p.hualun")
    project.dialogs.new("", "A: 行/a\nB: 好/a")
    for name in ("move", "hidden"):
        project.layers.add(name, "label", ["accept"])
    project.labeller.set_hidden("move", False)
    project.labeller.set_hidden("hidden", True)
    project.layers.set(project.turns.ids()[0], "hidden", "accept")
    offered = {"move": LayerSuggestion((LabelChance("accept", 0.9),))}
    monkeypatch.setattr(project.labeller, "suggest", lambda turns, *_: [offered for _ in turns])
    return open_window(project)


def checked(user, layer):
    return [layers.is_checked(turn, layer) for turn in user.project.turns.many(user.project.turns.ids())]


def test_the_dialog_is_confirmed_and_a_turn_unconfirmed_with_the_shown_layers(user):
    user.press("Ctrl+Shift+Return", "Return")
    assert (checked(user, "move"), checked(user, "hidden")) == ([True, True], [True, False])
    user.press("Ctrl+Backspace")
    assert (checked(user, "move"), checked(user, "hidden")) == ([False, True], [True, False])
    assert layers.value(user.page.grid.current.turn, "move") == "accept"
    user.press("Ctrl+Z", "Ctrl+Z")
    assert checked(user, "move") == [False, False]
