"""What a script may pass to the API: numpy integers, stale places, typed lines and plain mistakes."""

import numpy as np
import pytest

from hualun.core.errors import HualunError
from hualun.core.learning.contract import finish
from hualun.core.turns import Phrase, Place, Status
from hualun.db import Change, Project
from tests.db.sample import dump, place, tagged, turn


def test_numpy_integers_are_ids_and_places(project):
    ids, dialog = np.array(project.turns.ids()), np.int64(turn(project, 4).dialog)
    there = Place(ids[4], np.int32(1))
    assert project.turns.get(ids[4]) == project.turns.many(ids)[4] == project.dialogs.get(dialog).turns[1]
    project.words.tag(project.words.suggested(ids[4:5]))
    project.words.confirm([there], "n", "day")
    assert project.history()[0].place == there
    assert project.words.uses(np.int64(project.lexicon.find("明天", "n", "day").id)) == [there]
    project.words.set_flag(there, np.True_)
    project.trees.set(ids[4], [Phrase(np.int64(0), np.int64(3), "dj")])
    project.words.split(there, np.int64(1))
    project.turns.merge(project.turns.get(ids[3]).id)
    project.turns.delete(ids[0])
    project.turns.insert(dialog, ids[3], "好")
    project.senses.delete(np.int64(project.lexicon.listed("来")[0].id))
    project.dialogs.rename(dialog, "改")
    project.settings.set("at", ids[3])
    [found] = project.dialogs.many(np.array([dialog]), ids[4:])
    assert (found.title, [each.text for each in found.turns]) == (
        "改",
        ["你行吗我明天行", "好", "𠮷先生明天来"],
    )
    assert project.check() == []


@pytest.mark.parametrize(
    "mistake",
    [
        lambda p: p.turns.get("7"),
        lambda p: p.turns.get(None),
        lambda p: p.turns.many([[1]]),
        lambda p: p.words.confirm([Place(object(), 0)], "n"),
        lambda p: p.trees.set(turn(p, 0).id, [Phrase(0, 2.5, "dj")]),
        lambda p: p.turns.change("Cut", place(p, 0), lambda old: old._replace(text="我")),
        lambda p: p.settings.set("ratio", float("nan")),
        lambda p: p.settings.set("thing", object()),
    ],
)
def test_a_callers_mistake_changes_nothing_and_is_no_damage(project, mistake):
    rows = dump(project)
    with pytest.raises((TypeError, ValueError)):
        mistake(project)
    assert dump(project) == rows
    project.words.set_flag(place(project, 0), "yes")
    assert (turn(project, 0).words[0].flagged, project.check()) == (True, [])


@pytest.mark.parametrize(
    "edit",
    [
        lambda p, there: p.words.confirm([there], "t", "date"),
        lambda p, there: p.words.unconfirm([there]),
        lambda p, there: p.words.set_note(there, "n"),
        lambda p, there: p.words.merge(Place(there.turn, 0)),
        lambda p, there: p.turns.split(there),
        lambda p, there: p.turns.set_text(there.turn, "我后天行"),
        lambda p, there: p.turns.delete(there.turn),
        lambda p, there: p.trees.set(there.turn, [Phrase(0, 2, "np")]),
    ],
)
def test_a_place_is_refused_until_its_changed_turn_is_read_again(project, other, edit):
    there = place(project, 4, 1)
    other.words.merge(place(other, 4))
    project.turns.set_note(turn(project, 0).id, "an edit elsewhere")
    project.refresh()
    project.dialogs.many()
    rows = dump(project)
    with project.twin()() as twin:
        for stale in (project, project, twin):
            with pytest.raises(HualunError, match="just changed"):
                edit(stale, there)
    assert (dump(project), tagged(project, 4)) == (rows, "我明天 行")
    edit(project, there)


def test_places_found_after_a_change_and_new_turns_are_not_stale(project, other):
    other.words.merge(place(other, 4))
    other.words.unconfirm([place(other, 0)])
    other.dialogs.new("new", "好")
    project.refresh()
    project.words.confirm(project.words.unconfirmed("行"), "a", "agree")
    project.words.confirm([hit.place for hit in project.search.find('[word="去"]')], "v", "leave")
    project.words.confirm([place(project, 6)], "a")
    assert [tagged(project, n) for n in (0, 4, 6)] == [
        "我 明天/t/date 去/v/leave",
        "我明天 行/a/agree",
        "好/a",
    ]


def test_a_refresh_takes_up_models_and_settings(project, other):
    assert (project.models.tagger(), project.refresh()) == (None, False)
    project.subscribe((told := []).append)
    other.settings.set("compared", ("red", 1))
    assert (project.refresh(), other.refresh(), project.settings.get("compared")) == (True, False, ["red", 1])
    finish(other.models.train("senses", "paper"))
    assert (project.refresh(), project.refresh()) == (True, False)
    assert project.models.tagger()
    assert told == [Change(settings=True), Change(models=True)]


@pytest.mark.parametrize(
    ("line", "speaker", "text"),
    [
        ("A: 嗯 我觉得 不行", "A", "嗯 我觉得 不行"),
        ("他说：明天再去", "", "他说：明天再去"),
        ("#话题# 很火", "", "#话题# 很火"),
    ],
)
def test_a_typed_line_keeps_its_text_and_confirms_nothing(project, line, speaker, text):
    inserted = project.turns.get(project.turns.insert(turn(project, 0).dialog, None, line))
    [typed] = project.dialogs.get(project.dialogs.new("typed", line)).turns
    for found in (inserted, typed):
        assert (found.speaker, found.text) == (speaker, text)
        assert {word.status for word in found.words} == {Status.SUGGESTED}


def test_a_dialog_is_confirmed_in_one_step_as_it_was_shown(path):
    with Project(path) as project:
        dialog = project.dialogs.new("raw", "我明天行\n你明天去")
        second = project.turns.ids(dialog)[1]
        project.words.confirm_dialog(dialog, doubtful=False, shown={second: {Place(second): ("n", "")}})
        assert (tagged(project, 6), tagged(project, 7)) == ("我/r/person 明天/t/date 行", "你/n 明天 去")
        project.words.confirm_dialog(dialog)
        assert (project.turns.ids(dialog, "unconfirmed"), len(project.history())) == ([], 3)
