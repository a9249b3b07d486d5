"""A sense or tag that only tagging made leaves with its last use."""

import pytest

from hualun.core.lexicon import Sense
from hualun.core.turns import Dialog, Phrase, Status, Turn, Word
from hualun.db import Project
from tests.db.sample import dump, place, tagged, turn


def slip(project, number=4, word=1):
    project.words.confirm([place(project, number, word)], "tt", "date")
    return project.lexicon.find("明天", "tt", "date")


@pytest.mark.parametrize(
    "correct",
    [
        lambda p: p.words.confirm([place(p, 4, 1)], "t", "date"),
        lambda p: p.words.unconfirm([place(p, 4, 1)]),
        lambda p: p.words.split(place(p, 4, 1), 1),
        lambda p: p.words.merge(place(p, 4, 1)),
        lambda p: p.turns.set_text(turn(p, 4).id, "我行"),
        lambda p: p.turns.delete(turn(p, 4).id),
        lambda p: p.dialogs.delete(turn(p, 4).dialog),
    ],
)
def test_a_slip_leaves_in_the_step_that_corrects_it(project, correct):
    slip(project)
    rows = dump(project)
    correct(project)
    assert [sense.pos for sense in project.lexicon.listed("明天")] == ["t"]
    assert (project.tags.find("pos", "tt"), len(project.history()), project.check()) == (None, 2, [])
    project.undo()
    assert (dump(project), project.check()) == (rows, [])


def test_a_slip_stays_until_its_last_word_goes_even_after_a_restart(project):
    slip(project, 0)
    sense = slip(project)
    project.words.unconfirm([place(project, 0, 1)])
    project.turns.split(place(project, 4, 1))
    assert sense in project.lexicon.listed("明天")
    project.close()
    with Project(project.path) as again:
        again.words.unconfirm([place(again, 5)])
        assert not again.lexicon.find(*sense.key)


@pytest.mark.parametrize(
    "adopt",
    [
        lambda p, sense: p.senses.edit(sense._replace(gloss="tomorrow")),
        lambda p, sense: p.senses.update([Sense(*sense.key)]),
        lambda p, sense: p.senses.merge(p.lexicon.find("明天", "t", "date").id, sense.id),
        lambda p, sense: p.dialogs.new("more", "明天/tt/date 去/v/go"),
    ],
)
def test_a_sense_that_was_since_described_or_imported_stays(project, adopt):
    adopt(project, sense := slip(project))
    project.words.unconfirm(project.words.uses(sense.id))
    assert (project.lexicon.find(*sense.key).id, project.check()) == (sense.id, [])


def test_imported_and_deliberate_senses_and_described_tags_stay(project):
    project.senses.add(Sense("明天", "n", "day"))
    project.words.confirm([place(project, 4, 1)], "n", "day")
    slip(project)
    project.tagsets.edit(project.tags.find("pos", "tt")._replace(english="time"))
    project.words.unconfirm([place(project, 4, 1), place(project, 0, 2)])
    assert [sense.pos for sense in project.lexicon.listed("明天")] == ["t", "n"]
    assert project.lexicon.listed("去")
    assert project.tags.find("pos", "tt")


def test_an_unchecked_sense_that_a_slip_confirmed_is_unchecked_again(project):
    project.dialogs.add([Dialog("theirs", [Turn("明天", (Word(0, 2, "tt", "date", Status.UNCHECKED),))])])
    assert not slip(project).unchecked
    project.words.unconfirm([place(project, 4, 1)])
    assert project.lexicon.find("明天", "tt", "date").unchecked
    assert (tagged(project, 6), project.check()) == ("明天/tt/date", [])


def test_a_mistyped_phrase_label_leaves_too(project):
    project.trees.set(key := turn(project, 0).id, [Phrase(0, 3, "djj")])
    project.trees.set(key, [Phrase(0, 3, "dj")])
    assert (project.tags.find("phrase", "djj"), project.check()) == (None, [])


def test_a_new_tag_or_label_stays_while_anything_else_uses_it(project):
    first, second = project.turns.ids()[:2]
    for key in (first, second):
        project.trees.set(key, [Phrase(0, 3, "fj")])
    project.words.confirm([place(project, 4), place(project, 4, 1)], "X", "Y")
    project.trees.set(first, [])
    project.words.unconfirm([place(project, 4)])
    assert (tagged(project, 4), turn(project, 1).phrases[0].label) == ("我 明天/X/Y 行", "fj")
    assert project.check() == []


def test_a_hand_out_keeps_a_sense_whose_other_uses_it_cannot_see(project, tmp_path):
    slip(project, 0)
    sense = slip(project)
    project.team.hand_out(path := tmp_path / "out.hualun", [turn(project, 4).dialog])
    with Project(path, "Wang") as handout:
        handout.words.confirm([place(handout, 1, 1)], "t", "date")
        handout.words.confirm([place(handout, 1, 0)], "rr")
        handout.words.confirm([place(handout, 1, 0)], "r", "person")
    project.team.merge(project.team.plan(path))
    assert (tagged(project, 0), tagged(project, 4)) == (
        "我/r/person 明天/tt/date 去/v/go",
        "我/r/person 明天/t/date 行",
    )
    assert (project.lexicon.find(*sense.key), project.tags.find("pos", "rr")) == (sense, None)
