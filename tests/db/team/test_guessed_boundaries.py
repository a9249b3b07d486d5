"""Each side's segmenter moves guessed boundaries by itself. That is nobody's work, and no conflict."""

import pytest

from hualun.core.lexicon import Sense
from hualun.core.turns import Place


@pytest.fixture
def turn_id(project):
    return project.turns.ids(project.dialogs.new("三", "A: 我有一个问题"))[0]


def guess_again(project, turn_id):
    project.senses.add(Sense("有一个", "v"))
    assert project.boundaries.catch_up([turn_id]) == [turn_id]


def merge(project, other):
    assert project.team.merge(project.team.plan(other.path)).conflicts == []
    assert project.check() == []


@pytest.mark.parametrize("guesser", [0, 1])
def test_a_confirmed_word_wins_over_a_new_guess(project, turn_id, hand_out, guesser):
    sides = [project, other := hand_out()]
    guessing, working = sides[guesser], sides[1 - guesser]
    guess_again(guessing, turn_id)
    guessing.words.confirm([Place(turn_id, 0)], "r")
    working.words.confirm([Place(turn_id, 2)], "m")
    merge(project, other)
    turn = project.turns.get(turn_id)
    assert (turn.forms, [word.pos for word in turn.words]) == (
        ["我", "有", "一个", "问题"],
        ["r", "", "m", ""],
    )


def test_new_guesses_in_a_hand_out_bring_nothing_back(project, turn_id, hand_out):
    other = hand_out()
    guess_again(other, turn_id)
    assert "turn" not in project.team.plan(other.path).summary
    project.turns.delete(turn_id)
    merge(project, other)
    assert project.turns.find(turn_id) is None
