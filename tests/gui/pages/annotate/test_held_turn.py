"""What is confirmed is what was read."""

import shutil

import pytest

from hualun.core.editing.turn_edits import untagged
from hualun.core.learning.contract import finish
from hualun.core.suggest.suggester import Option, Suggester, Suggestion
from hualun.db import Project
from tests.gui import stored


@pytest.fixture
def learn(monkeypatch):
    """Stands in for background learning that changes its mind about every word."""

    def suggest(self, turns, guesses=0):
        return [[Suggestion([Option("e", "fill", True, 0.9)])] * len(turn.words) for turn in turns]

    def learnt(user):
        monkeypatch.setattr(Suggester, "suggest", suggest)
        user.window.session.training.model_changed.emit("senses")
        user.look()

    return learnt


def test_learning_changes_neither_the_tags_nor_the_digits_of_the_cursors_turn(user, learn):
    user.press("Return")
    learn(user)
    user.press("Right", "2", ".")
    assert stored.lines(user)[3] == "我/r/person 明天/t/date 行/v/go 吗/y/ask"


def test_a_turn_is_held_from_the_moment_that_it_is_entered(user, learn):
    grid = user.page.grid
    read = grid.turn_layout(1).shown
    user.press(".")
    learn(user)
    assert grid.current.shown == read
    user.press(".")
    assert [(word.pos, word.sem) for word in stored.turns(user)[4].words] == [word.pair for word in read]


def test_the_next_turn_follows_learning_with_its_changes_marked(user, learn):
    learn(user)
    user.press(".")
    assert {(word.pair, word.changed) for word in user.page.grid.current.shown} == {(("e", "fill"), True)}
    assert "just changed" in user.page.senses.state.text()
    assert user.page.grid.turn_layout(2).shown[0].pos == "e"


def test_a_turn_that_was_left_catches_up(user, learn):
    learn(user)
    user.press("Down")
    assert user.page.grid.turn_layout(0).shown[0].pair == ("e", "fill")


def test_a_recut_leaves_the_other_words_suggestions_alone(user, learn):
    learn(user)
    user.press("Ctrl+J", ".")
    assert stored.lines(user)[3] == "我明天/e/fill 行/a/agree 吗/y/ask"


def test_a_correction_reaches_the_same_word_at_once_and_marked_and_undo_takes_it_back(
    open_window, new_project
):
    user = open_window(new_project("行/a 行/v 我/r", "# 二\n行 甲 我 行 甲"))
    grid = user.page.grid
    before = grid.current.shown
    user.press("2")
    user.answer("nr")
    reached = [(word.pos, word.changed) for word in grid.current.shown[2:]]
    assert reached == [("r", False), ("v", True), ("nr", True)]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert grid.current.shown == before


def test_real_learning_leaves_the_turn_alone(trained):
    trained.window.session.training.automatic = True
    trained.press("5")
    read, options = trained.page.grid.current.shown, trained.page.senses.options()
    trained.wait()
    assert (trained.page.grid.current.shown, trained.page.senses.options()) == (read, options)


def test_confirming_a_dialog_takes_what_is_on_screen(user, learn):
    learn(user)
    user.press("Ctrl+Shift+Return", "Down", "Return")
    assert stored.lines(user)[3] == "我/r/person 明天/t/date 行/a/agree 吗/y/ask"


def test_space_takes_the_proposal_that_was_shown(trained, monkeypatch):
    monkeypatch.setattr(trained.project, "parser", lambda: None)
    trained.press("Ctrl+T")
    read = trained.page.canvas.figure.chunking.proposed
    assert len(read) > 1
    monkeypatch.setattr(trained.project.models, "chunker", lambda: lambda texts: [[len(texts[0])]])
    trained.window.session.training.model_changed.emit("chunks")
    trained.project.turns.set_flag(trained.page.place().turn, True)
    trained.press("Space")
    assert trained.page.canvas.figure.chunking.own == read


@pytest.mark.parametrize("family", ["default", "paper"])
@pytest.mark.parametrize("deleted", [None, ("pos", "n"), ("pos", "v"), ("sem", "person")])
def test_best_is_the_first_option_of_suggest(trained_file, tmp_path, family, deleted):
    with Project(shutil.copy(trained_file, tmp_path), "ann") as project:
        if family == "paper":
            finish(project.models.train("senses", family))
        if deleted:
            project.tagsets.delete(project.tags.find(*deleted).id)
        turns = project.turns.many(project.turns.ids()[-120:])
        turns = [turn._replace(words=tuple(map(untagged, turn.words))) for turn in turns]
        model = project.models.tagger(family)
        for suggester in (
            Suggester(project.lexicon, project.uses, model),
            Suggester(project.lexicon, {}, model, alpha=0.1),
            Suggester(project.lexicon, project.uses, None),
        ):
            for guesses in (0, 9):
                suggested = [[word.best.pair for word in turn] for turn in suggester.suggest(turns, guesses)]
                assert suggested == suggester.best(turns)
