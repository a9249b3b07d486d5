import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hualun.db.api.inspector import Inspector


def settle(user):
    user.wait_until(lambda: not user.page.resting.isActive())
    user.wait()


@pytest.fixture
def user(trained):
    """At 行 in a typed 明天行吗."""
    trained.press("Ctrl+G", "F2")
    trained.answer("明天行吗")
    trained.press("Right")
    settle(trained)
    return trained


def stored_pair(user, example):
    return user.project.turns.get(example.turn.id).words[example.word].pair


def test_the_answer_comes_first_and_its_rows_add_up(user):
    page = user.page
    assert page.strip.forms == ["明天", "行", "吗"]
    assert page.verdict.text().startswith("行 is a/agree (")
    *rows, total = page.shares.items
    assert sum(row.value for row in rows) == pytest.approx(total.value, abs=0.01)
    assert "the word after, 吗" in [row.title for row in rows]
    assert {(each.form, each.pair) for each in page.examples.of_sense.table.items} == {("行", ("a", "agree"))}


def test_a_digit_or_a_click_chooses_the_rival_or_the_word(user):
    page = user.page
    user.press("2")
    assert page.answer.rival == page.answer.options[1]
    QTest.mouseClick(
        page.strip.viewport(), Qt.MouseButton.LeftButton, pos=page.strip.cell(0).center().toPoint()
    )
    assert page.answer.form == "明天"


def test_one_key_corrects_an_example_and_undo_takes_that_back(user):
    user.press("F6")
    example, rival = user.page.examples.of_sense.table.current, user.page.answer.rival
    user.press("Space")
    assert stored_pair(user, example) == rival.pair
    settle(user)
    assert example.place in [each.place for each in user.page.examples.of_rival.table.items]
    user.press("Ctrl+Z")
    assert stored_pair(user, example) == example.pair


def test_an_example_takes_any_sense_and_leads_to_its_dialog(user):
    user.press("F6")
    example = user.page.examples.of_sense.table.current
    user.answer("v/go")
    assert stored_pair(user, example) == ("v", "go")
    settle(user)
    example = user.page.examples.of_sense.table.current
    user.press("Return")
    assert user.page.place() == example.place


def test_a_trial_changes_the_answer_and_not_the_corpus(user):
    page, revision, real = user.page, user.project.revision, user.page.answer
    user.press("F3")
    user.answer("吗")
    user.answer("业")
    assert page.strip.forms == ["明天", "行", "业"]
    user.press("F4")
    user.answer("明天")
    user.answer("v/go")
    assert page.strip.tags[0] == "v/go"
    assert page.answer.difference != real.difference
    user.press("Backspace", "F7")
    assert page.answer == real
    settle(user)
    user.press("F6")
    effect = page.what_if.current
    user.press("Return")
    assert page.answer.sense == effect.best
    assert user.project.revision == revision


def test_the_activations_follow_the_word_and_alpha(user):
    user.press("F7", "F7")
    assert (user.page.activations.forms, user.page.activations.cursor_at) == (["明天", "行", "吗"], 1)
    before = [option.fused for option in user.page.answer.options]
    user.press("Alt+Right")
    assert [option.fused for option in user.page.answer.options] != before


def test_examples_found_for_the_last_word_never_show_for_the_next(user, monkeypatch):
    searching, moved, what_if = threading.Event(), threading.Event(), Inspector.what_if

    def held(*arguments, **options):
        found = what_if(*arguments, **options)
        searching.set()
        assert moved.wait(30)
        return found

    monkeypatch.setattr(Inspector, "what_if", held)
    user.press("Left")
    user.wait_until(searching.is_set)
    user.page.resting.setInterval(60_000)
    user.press("Right")
    moved.set()
    user.wait_until(lambda: not any(thread.is_alive() for thread in user.page._worker._threads))
    assert not user.page.examples.of_sense.table.items


@pytest.mark.parametrize("keys", [[], ["Ctrl+Tab"]])
@pytest.mark.parametrize("text", ["A:", "，", " "])
def test_a_text_with_nothing_to_explain_is_no_error(trained, keys, text):
    trained.press("Ctrl+G", *keys, "F2")
    trained.type(text)
    assert not trained.message


def test_blind_mode_hides_the_answer_and_the_changes(trained):
    trained.project.settings.set("blind", True)
    trained.press("Ctrl+G")
    assert (trained.page.answer, trained.page.strip.forms) == (None, ())
    trained.press("Ctrl+Tab", "Ctrl+Tab")
    assert "blind" in trained.page.changes.empty


def test_after_a_retraining_the_changed_suggestions_lead_to_their_words(trained):
    project = trained.project
    trained.press("Ctrl+G", "Ctrl+Tab", "Ctrl+Tab")
    trained.wait()
    assert not trained.page.changes.items
    project.dialogs.delete(next(iter(project.dialogs.titles())))
    trained.press("F5")
    trained.wait()
    [curve], change = trained.page.plot.curves, trained.page.changes.current
    assert [size for size, _ in curve.points] == sorted(run.size for run in project.inspector.history())
    assert project.suggester().best([change.turn])[0][change.word] == change.after != change.before
    trained.press("Return")
    assert trained.page.place() == change.place
