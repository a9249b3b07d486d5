"""Copies of a hand-out, and undo after a merge."""

import json
import shutil

import pytest

from hualun.core.errors import HualunError
from hualun.core.lexicon import Sense
from hualun.core.team.merge import records
from hualun.core.team.merge.conflicts import OURS, THEIRS
from hualun.core.turns import Phrase, Status, Turn, Word
from hualun.db.team import sides
from tests.db.sample import place, tagged, turn
from tests.db.team.test_merging import merge

pytestmark = pytest.mark.slow_on_server


def test_a_slip_undone_in_one_copy_does_not_erase_the_work_of_another(project, hand_out, copy_of):
    first = hand_out()
    first.words.confirm([place(first, 4, 0)], "r")
    second = copy_of(first, "Zhao")
    first.words.confirm([place(first, 4, 1)], "t")
    second.words.confirm([place(second, 4, 2)], "n")
    second.undo()
    second.words.confirm([place(second, 0, 0)], "n")
    assert merge(project, first) == merge(project, second) == merge(project, first) == []
    assert (tagged(project, 4), tagged(project, 0)) == ("我/r 明天/t 行", "我/n 明天/t/date 去/v/go")


def test_copies_merge_against_the_state_at_which_they_parted(project, hand_out, copy_of):
    first = hand_out()
    first.words.confirm([place(first, 4, n) for n in range(3)], "n")
    second = copy_of(first, "Zhao")
    first.words.unconfirm([place(first, 4, 0)])
    second.words.confirm([place(second, 4, 1)], "t")
    second.words.unconfirm([place(second, 4, 2)])
    assert merge(project, first) == merge(project, second) == []
    assert tagged(project, 4) == "我 明天/t 行"


def test_shared_work_that_is_in_conflict_comes_up_with_each_copy(project, hand_out, copy_of):
    first = hand_out()
    project.words.confirm([place(project, 4, 0)], "a")
    first.words.confirm([place(first, 4, 0)], "r")
    second = copy_of(first, "Zhao")
    first.words.confirm([place(first, 4, 1)], "t")
    second.words.confirm([place(second, 4, 2)], "v")
    assert merge(project, first) == merge(project, second) == [("tags", ("Li", "我/a"), ("Wang", "我/r"))]
    assert merge(project, second, THEIRS) == merge(project, first) == []
    assert tagged(project, 4) == "我/r 明天/t 行/v"


def test_undoing_all_that_was_merged_and_starting_again_reaches_the_project(project, hand_out):
    other = hand_out()
    other.words.confirm([place(other, 4, 0)], "r")
    merge(project, other)
    other.undo()
    other.words.confirm([place(other, 4, 1)], "t")
    assert (merge(project, other), tagged(project, 4)) == ([], "我 明天/t 行")


@pytest.mark.parametrize("names", [("pos", "t", "n"), ("sem", "go", "agree"), ("phrase", "np", "ap")])
@pytest.mark.parametrize("handed", [0, 4])
def test_undoing_a_merge_of_tags_reaches_every_dialog(project, hand_out, names, handed):
    layer, old, heir = names
    project.words.confirm([place(project, 4, 1)], "n", "date")
    project.words.confirm([place(project, 1, 1)], "v", "agree")
    project.trees.set(turn(project, 3).id, [Phrase(0, 1, "np"), Phrase(1, 3, "ap")])
    other = hand_out(dialogs=[turn(project, handed).dialog])
    project.words.confirm([place(project, 4, 2)], "v", "go")
    before = project.turns.many(project.turns.ids())
    other.tagsets.merge(other.tags.id(layer, old), other.tags.id(layer, heir))
    for _ in range(2):
        assert (merge(project, other), project.tags.find(layer, old)) == ([], None)
        other.undo()
        assert (merge(project, other), project.turns.many(project.turns.ids())) == ([], before)
        other.redo()


def test_undoing_the_remaking_of_a_sense_keeps_the_sense(project, hand_out):
    project.senses.add(Sense("好", "a", gloss="good"))
    other = hand_out()
    other.senses.delete_entry("好")
    other.senses.add(Sense("好", "a", gloss="fine"))
    assert (merge(project, other), project.lexicon.find("好", "a", "").gloss) == ([], "fine")
    other.undo()
    other.undo()
    assert (merge(project, other), project.lexicon.find("好", "a", "").gloss) == ([], "good")


def test_a_state_before_an_undo_that_was_merged_is_refused(project, hand_out, copy_of):
    other = hand_out()
    other.words.confirm([place(other, 4, 0)], "r")
    older = copy_of(other, "Wang")
    other.undo()
    other.words.confirm([place(other, 4, 1)], "t")
    merge(project, other)
    with pytest.raises(HualunError, match="later state"):
        project.team.plan(older.path)


@pytest.mark.parametrize("slip_in_project", [False, True])
def test_a_sense_that_left_with_a_slip_stays_for_the_side_that_uses_it(project, hand_out, slip_in_project):
    if slip_in_project:
        project.words.confirm([place(project, 4, 1)], "n", "day")
    other = hand_out()
    slipper, user = (project, other) if slip_in_project else (other, project)
    if not slip_in_project:
        other.words.confirm([place(other, 4, 1)], "n", "day")
        merge(project, other)
    slipper.words.confirm([place(slipper, 4, 1)], "t", "date")
    assert slipper.lexicon.find("明天", "n", "day") is None
    user.words.confirm([place(user, 0, 1)], "n", "day")
    assert merge(project, other) == merge(project, other) == []
    assert (tagged(project, 0), tagged(project, 4)) == ("我/r/person 明天/n/day 去/v/go", "我 明天/t/date 行")


def sound(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    return path.resolve()


def test_a_handout_in_another_folder_finds_the_recording_and_leaves_its_link(project, opened, tmp_path):
    dialog, recording = turn(project, 0).dialog, sound(tmp_path / "sound" / "call.wav")
    project.dialogs.set_recording(dialog, recording)
    own_copy = sound(tmp_path / "to" / "wang" / "mine.wav")
    project.team.hand_out(path := own_copy.with_name("wang.hualun"))
    other = opened(path, "Wang")
    assert other.dialogs.recording(dialog) == recording
    for link in (own_copy, None):
        other.dialogs.set_recording(dialog, link)
        assert project.team.plan(path).incoming == {}
        assert (merge(project, other, OURS), project.dialogs.recording(dialog)) == ([], recording)


def test_a_new_link_comes_in_only_if_its_recording_is_there(project, opened, tmp_path):
    dialogs = list(project.dialogs.titles())
    sent, lost = (sound(tmp_path / "wang" / name) for name in ("sent.wav", "lost.wav"))
    project.team.hand_out(path := sent.with_name("wang.hualun"))
    other = opened(path, "Wang")
    for dialog, recording in zip(dialogs, (sent, lost), strict=True):
        other.dialogs.set_recording(dialog, recording)
    other.close()
    lost.unlink()
    returned = shutil.move(path.parent, tmp_path / "returned").resolve()
    project.team.merge(project.team.plan(returned / path.name))
    assert list(map(project.dialogs.recording, dialogs)) == [returned / "sent.wav", None]


def test_records_are_stored_by_field_name(project):
    project.words.confirm([place(project, 4)], "r")
    project.words.set_note(place(project, 4), "听不清")
    stored = sides.read_side(project._store.connection).records()
    assert records.decode({key: records.encode(record) for key, record in stored.items()}) == stored
    text = json.dumps({"turn": {"phrases": [], "words": [{"status": 1, "end": 1, "start": 0}], "text": "好"}})
    assert records.decode({1: text}) == {1: Turn("好", (Word(0, 1, status=Status.SEGMENTED),))}
