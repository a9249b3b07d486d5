"""Several programs, or several computers, at one project."""

import json
import os
import subprocess
import sys
import time

import pytest

from hualun.core.errors import HualunError
from hualun.core.lexicon import Sense
from hualun.core.turns import Place
from hualun.db import Project
from hualun.db.history import notices
from hualun.db.sqlite import lock_file
from tests.db.sample import dump, place, tagged, turn


def test_an_edit_elsewhere_is_kept_and_told_of_with_ones_own(project, other):
    project.subscribe((told := []).append)
    other.words.confirm([theirs := place(other, 0)], "n", "self")
    project.words.confirm([mine := place(project, 4)], "n", "self")
    assert [change.turns for change in told] == [{theirs.turn, mine.turn}]
    assert project.uses[project.lexicon.find("我", "n", "self").id] == 2
    assert project.check() == other.check() == []


@pytest.mark.parametrize(
    "theirs",
    [
        lambda other: other.turns.set_text(turn(other, 4).id, "嗯我明天行"),
        lambda other: other.tagsets.edit(other.tags.find("pos", "t")._replace(name="TIME")),
        lambda other: other.senses.delete_entry("明天"),
    ],
)
def test_an_edit_that_rests_on_what_has_changed_unseen_is_refused(project, other, theirs):
    project.subscribe((told := []).append)
    there = place(project, 4, 1)
    theirs(other)
    with pytest.raises(HualunError, match="just changed"):
        project.words.confirm([there], "t", "date")
    assert (len(told), dump(project), project.check()) == (1, dump(other), [])
    project.turns.get(there.turn)
    project.words.confirm([there], "t", "date")
    assert len(project.history()) == 2


def test_reading_never_shows_a_word_without_its_new_sense(project, other):
    other.words.confirm([place(other, 4)], "X", "Y")
    assert tagged(project, 4) == "我/X/Y 明天 行"
    assert project.refresh()


def test_reading_holds_the_file_still(project, other):
    with project.reading():
        other.turns.delete(turn(other, 0).id)
        assert len(project.turns.ids()) == 6
    assert len(project.turns.ids()) == 5


def test_undo_passes_over_another_annotators_steps(project, other):
    project.words.confirm([place(project, 4)], "r", "person")
    other.words.unconfirm([place(other, 0)])
    assert project.undo().who == "Li"
    assert (tagged(project, 0), tagged(project, 4)) == ("我 明天/t/date 去/v/go", "我 明天 行")
    with pytest.raises(HualunError, match="is Wang's"):
        project.undo()
    other.words.unconfirm([place(other, 1)])
    assert project.redo()
    assert tagged(project, 4) == "我/r/person 明天 行"


@pytest.mark.parametrize(
    "theirs",
    [
        lambda other: other.words.split(Place(turn(other, 4).id, 1), 1),
        lambda other: other.words.confirm([place(other, 0)], "n", "self"),
    ],
)
def test_undo_is_refused_while_another_has_built_on_the_step(project, other, theirs):
    first = dump(project)
    project.words.confirm([place(project, 4)], "n", "self")
    other.refresh()
    theirs(other)
    rows = dump(other)
    with pytest.raises(HualunError, match="Wang has since changed"):
        project.undo()
    assert dump(project) == rows
    other.undo()
    project.refresh()
    project.undo()
    assert (dump(project), other.redo()) == (first, None)


@pytest.mark.parametrize(
    "theirs",
    [
        lambda other: other.senses.add(Sense("难", "a", "state")),
        lambda other: other.tagsets.delete(other.tags.id("sem", "state")),
    ],
)
def test_undo_is_refused_where_a_name_has_been_taken_or_a_tag_deleted_since(project, other, theirs):
    project.senses.delete_entry("难")
    other.refresh()
    theirs(other)
    with pytest.raises(HualunError, match="clashes"):
        project.undo()
    assert project.check() == []


def test_undo_does_not_take_a_step_that_has_not_been_seen(project):
    with Project(project.path, "Li") as command:
        command.dialogs.new("imported", "走/v 吧/y")
    with pytest.raises(HualunError, match="just changed"):
        project.undo()
    assert project.undo().name == "New dialog imported"


@pytest.mark.parametrize("hand_over", [False, True])
def test_a_step_made_aside_is_caught_up_with_precisely_and_can_be_undone(project, other, hand_over):
    first, lexicon = dump(project), project.lexicon
    project.subscribe((told := []).append)
    with Project(project.path, "Li") as aside:
        dialog = aside.dialogs.new("aside", "走/V 吧/y")
    other.senses.add(Sense("跑", "v"))
    assert project.refresh(aside if hand_over else None)
    [change] = told
    assert (change.everything, change.reordered_dialogs, change.forms) == (
        False,
        {dialog},
        {"走", "吧", "跑"},
    )
    assert (project.lexicon, project.check()) == (lexicon, [])
    other.undo()
    project.refresh()
    project.undo()
    assert dump(project) == first


def test_a_project_that_is_far_behind_reads_everything_again(project, other, monkeypatch):
    monkeypatch.setattr(notices, "_LARGE_NOTICE", 0)
    project.subscribe((told := []).append)
    for number in range(6):
        other.senses.add(Sense("跑", f"v{number}"))
    project.refresh()
    assert (told[0].everything, project.check()) == (True, [])


def test_a_busy_file_is_waited_for_and_then_refused(project, other):
    project.set_patience(0.01)
    with other.edit("Long"), pytest.raises(HualunError, match="Another program is writing"):
        project.turns.set_note(turn(project, 0).id, "n")


@pytest.mark.file_only
def test_a_setting_does_not_wait_for_a_busy_file_and_is_not_lost(project, other):
    with other.edit("Long"):
        project.settings.set("position", [1, 2])
    project.close()
    with Project(project.path) as again:
        assert again.settings.get("position") == [1, 2]


@pytest.mark.file_only
def test_a_second_opening_keeps_the_first_ones_locks(project):
    """A process that believed itself the last would delete the log from under us."""
    Project(project.path).close()
    script = (
        "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('SELECT * FROM state'); c.close()"
    )
    subprocess.run([sys.executable, "-c", script, project.path], check=True)
    project.turns.set_note(turn(project, 0).id, "n")
    assert len(project.history()) == 1


def test_a_script_that_never_closes_its_project_leaves_one_file(path):
    script = "import sys, hualun.db; t = hualun.db.Project(sys.argv[1]).turns; t.delete(t.ids()[0])"
    subprocess.run([sys.executable, "-c", script, path], check=True)
    assert list(path.parent.iterdir()) == [path]
    with Project(path) as project:
        assert project.counts.turns == 5


def lock_of(path):
    return path.with_name(f"{path.name}-lock")


@pytest.mark.file_only
def test_a_second_computer_is_refused_with_the_holders_name(project, monkeypatch, tmp_path):
    files, here = sorted(tmp_path.iterdir()), lock_file.COMPUTER
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(lock_file, "COMPUTER", "laptop")
        elsewhere.setattr("sqlite3.connect", None)
        with pytest.raises(HualunError, match=rf"Li@{here}.*hualun handout"):
            Project(project.path)
    assert sorted(tmp_path.iterdir()) == files


def test_a_second_computer_of_the_same_name_is_refused(path, monkeypatch):
    monkeypatch.setattr(lock_file, "CARD", 2)
    with Project(path, "Li"), monkeypatch.context() as elsewhere:
        elsewhere.setattr(lock_file, "CARD", 4)
        with pytest.raises(HualunError, match="open on another computer"):
            Project(path)


@pytest.mark.file_only
def test_the_lock_lasts_until_the_last_program_closes(project, other):
    project.close()
    assert lock_of(project.path).exists()
    other.close()
    assert not lock_of(project.path).exists()


@pytest.mark.parametrize("content", [json.dumps(["Wang", "laptop"]), ""])
def test_a_crashed_holders_lock_lapses(path, content):
    lock_of(path).write_text(content)
    os.utime(lock_of(path), (0, time.time() - lock_file.STALE - 5))
    with Project(path, "Li"):
        assert json.loads(lock_of(path).read_text())[:2] == ["Li", lock_file.COMPUTER]


def test_a_holder_keeps_its_lock_fresh(path, monkeypatch):
    monkeypatch.setattr(lock_file, "BEAT", 0.005)
    with Project(path):
        os.utime(lock_of(path), (0, 0))
        for _ in range(1000):
            time.sleep(0.005 * (not lock_of(path).stat().st_mtime))
        assert lock_of(path).stat().st_mtime


@pytest.mark.file_only
def test_a_holder_that_slept_and_was_displaced_writes_no_more(project):
    project.turns.set_note(key := turn(project, 0).id, "before")
    written = project.path.stat().st_mtime_ns
    lock_of(project.path).write_text(json.dumps(["Wang", "laptop"]))
    with pytest.raises(HualunError, match="Wang@laptop"):
        project.turns.set_note(key, "after")
    project.close()
    assert (project.path.stat().st_mtime_ns, lock_of(project.path).exists()) == (written, True)
