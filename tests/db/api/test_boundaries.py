"""Splits and merges everywhere, and guessed boundaries that catch up."""

import random
from contextlib import suppress

import pytest

from hualun.core.errors import HualunError
from hualun.core.lexicon import Sense
from hualun.core.turns import Phrase, Place, Status
from hualun.db import Project
from tests.db.sample import dump

RAW = "# 一\nA: 我有一个问题\nB: 一个，一个说，别急\nA: 还差一个\n"


@pytest.fixture
def project(blank):
    blank.dialogs.new("", RAW)
    return blank


def cuts(project):
    return [" ".join(turn.forms) for turn in project.turns.many(project.turns.ids())]


def place_of(project, number, form):
    turn = project.turns.get(project.turns.ids()[number])
    return Place(turn.id, turn.forms.index(form))


def test_a_split_and_a_merge_apply_everywhere_as_one_step(project):
    project.dialogs.new("二", "A: 一个/m 人/n\nB: 统一/v 个人/n 意见/n\n")
    before, found = dump(project), project.boundaries.find(["一", "个"])
    assert [(each.forms, each.confirmed) for each in found] == [(("一个",), False)] * 4 + [(("一个",), True)]
    assert project.boundaries.recut(found, ["一", "个"]) == 5
    assert cuts(project)[1].startswith("一 个 ， 一 个 说")
    assert cuts(project)[3:] == [
        "一 个 人",
        "统一 个人 意见",
    ]
    assert project.boundaries.find(["一", "个"]) == project.check() == []
    assert project.boundaries.recut(project.boundaries.find(["一个"]), ["一个"]) == 5
    project.undo()
    project.undo()
    assert dump(project) == before


def test_words_that_have_changed_since_they_were_found_are_left(project):
    found = project.boundaries.find(["一", "个"])
    project.words.confirm([place_of(project, 0, "一个")], "m")
    assert project.boundaries.recut(found, ["一", "个"]) == 3
    assert "一个" in cuts(project)[0]


def test_words_with_a_space_between_can_be_merged_everywhere(project):
    project.dialogs.new("二", "A: 我去New York开会")
    assert project.boundaries.recut(project.boundaries.find(["New York"]), ["New York"]) == 1
    assert "New York" in project.turns.get(project.turns.ids()[-1]).forms


@pytest.mark.parametrize("words", [[], [""], ["一 ", "个"], "一个"])
def test_words_that_are_none_are_refused(project, words):
    with pytest.raises(HualunError, match="Give the words"):
        project.boundaries.find(words)


def test_guesses_follow_a_split_and_are_no_step(project):
    project.words.split(place_of(project, 0, "一个"), 1)
    history, ids = project.history(), project.turns.ids()
    assert project.boundaries.catch_up(ids) == ids[1:]
    assert not any("一个" in line for line in cuts(project))
    assert {word.status for word in project.turns.get(ids[1]).words} == {Status.SUGGESTED}
    assert (project.history(), project.boundaries.catch_up(ids), project.check()) == (history, [], [])


def test_words_with_remarks_and_turns_with_brackets_stay(project):
    first, second, third = project.turns.ids()
    project.words.set_note(place_of(project, 1, "一个"), "stressed")
    project.trees.set(third, [Phrase(0, 2, "vp")])
    project.words.split(place_of(project, 0, "一个"), 1)
    assert project.boundaries.catch_up([first, second, third]) == [second]
    assert cuts(project)[1].startswith("一个 ， 一 个")
    assert project.turns.get(second).words[0].note == "stressed"


def test_redo_survives_and_keeps_its_turns(project):
    project.words.split(place_of(project, 0, "一个"), 1)
    project.words.confirm([place_of(project, 1, "说")], "v")
    project.undo()
    ids = project.turns.ids()
    assert project.boundaries.catch_up(ids) == [ids[2]]
    project.redo()
    assert project.turns.get(ids[1]).words[place_of(project, 1, "说").word].pos == "v"


def test_nothing_waits_for_another_writer(project):
    project.words.split(place_of(project, 0, "一个"), 1)
    with Project(project.path, "Wang") as other, other.edit("Hold the file"):
        assert project.boundaries.catch_up(project.turns.ids()) == []


def test_confirmed_boundaries_are_training_data_and_stay(project):
    second = project.turns.ids()[1]
    project.boundaries.confirm(second)
    project.words.split(place_of(project, 0, "一个"), 1)
    assert project.models.corpus([second]).segmented.all()
    assert second not in project.boundaries.catch_up([second])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow_on_server
def test_any_edit_can_be_undone_and_redone_after_catching_up(project, seed):
    rng = random.Random(seed)

    def work():
        turns = project.turns.many(project.turns.ids())
        return [(t.text, t.phrases, [w for w in t.words if not w.guessed]) for t in turns]

    def anywhere():
        turn = project.turns.get(rng.choice(project.turns.ids()))
        return Place(turn.id, rng.randrange(len(turn.words)))

    edits = [
        lambda: project.words.confirm([anywhere(), anywhere()], rng.choice("nv")),
        lambda: project.words.split(anywhere(), 1),
        lambda: project.words.merge(anywhere()),
        lambda: project.words.set_flag(anywhere(), rng.random() < 0.5),
        lambda: project.turns.set_text(anywhere().turn, rng.choice(["有一个问题再来", "别急一个个说"])),
        lambda: project.turns.split(anywhere()),
        lambda: project.trees.set(anywhere().turn, rng.choice([[], [Phrase(0, 2, "np")]])),
        lambda: project.senses.add(Sense(rng.choice(["有一", "个问", "再来一", "说", "个一"]), "n")),
        project.undo,
        project.undo,
        project.redo,
    ]
    states, moved = {}, 0
    for _ in range(50):
        with suppress(HualunError):
            edit = rng.choice(edits)
            edit()
            last = getattr(project.next_step(), "id", 0)
            if edit in (project.undo, project.redo):
                assert work() == states.get(last, work())
            states[last] = work()
        before = work()
        moved += len(project.boundaries.catch_up(project.turns.ids()))
        assert (work(), project.check()) == (before, [])
        if not project.counts.turns:
            project.redo()
    assert moved
