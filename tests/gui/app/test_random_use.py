"""Random keys and clicks raise nothing, and leave a sound project whose every edit can be undone.

pytest-qt fails a test on any exception in a slot, and on any Qt warning.
For a longer run, set HUALUN_SEEDS to a range such as 0:50.
"""

import os
import shutil
from itertools import count

import pytest
from PySide6.QtWidgets import QFileDialog

from hualun.core.turns import Status
from hualun.db import Project, schema
from tests.db.sample import dump
from tests.gui.conftest import CONFIRMED, TO_DO
from tests.gui.random_use import RandomUser

SEEDS = range(*map(int, os.environ.get("HUALUN_SEEDS", "0:1").split(":")))
TOUR = ["Annotate", "Lexicon", "Annotate", "Treebank", "Search", "Annotate", "Review", "Models"] * 2
RAW = "A: 喂，你好！明天下午3点行吗？\nB: 嗯……我看看，OK。\n"


def decided(project):
    """The project without its guessed word boundaries, which follow what is learnt and are in no step."""
    rows, status = dump(project), schema.word.c.keys().index("status")
    return rows | {"word": [word for word in rows["word"] if word[status] != Status.SUGGESTED]}


@pytest.fixture
def file_boxes(choose_files, monkeypatch, tmp_path):
    """Opening gives a raw transcript, and saving a new name each time."""
    (transcript := tmp_path / "raw.txt").write_text(RAW, "utf-8")
    choose_files(transcript)
    numbers = count()
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(tmp_path / f"saved{next(numbers)}")])


@pytest.fixture(params=["new", "starter"])
def project(request, new_project, tmp_path):
    if request.param == "new":
        made = new_project(CONFIRMED, TO_DO, RAW)
        made.settings.set("learn as you work", True)
        return made
    return Project(shutil.copy(request.getfixturevalue("trained_file"), tmp_path), "ann")


# The machine may have no sound, and the file that gets linked as a recording is a transcript.
@pytest.mark.qt_log_ignore(
    "Couldn't (load|resolve) (pipewire|va)", "PulseAudio", "Could not open media", extend=True
)
@pytest.mark.parametrize("seed", SEEDS)
def test_random_use_leaves_a_sound_project_and_can_all_be_undone(project, seed, open_window, file_boxes):
    # Under another name, undo cannot reach the steps that made the project.
    project.annotator = "random"
    before, user = decided(project), open_window(project)
    monkey = RandomUser(user, seed)
    try:
        for page in TOUR:
            monkey.work_on(page, acts=18)
    finally:
        print("The last acts:", monkey.log[-30:])
    monkey.finish()
    assert user.project is project
    assert project.check() == []
    assert project.next_step(), "the run made no edit, and so tests little"
    while project.next_step():
        project.undo()
        user.look()
    assert decided(project) == before
    assert project.check() == []
