"""What the page shows, and where it opens."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, QRect, QSettings

from hualun.core.suggest.suggester import Option, Suggester, Suggestion
from hualun.core.tags import Tag
from hualun.db import Project
from hualun.gui.session import preferences
from hualun.gui.widgets import tag_texts
from tests.gui import stored


def cursor(user):
    return user.page.grid.row, user.page.grid.word


@pytest.fixture
def offer(user, monkeypatch):
    """Gives every word these options."""

    def offered(*options):
        def suggest(self, turns, guesses=0):
            return [[Suggestion(options)] * len(turn.words) for turn in turns]

        monkeypatch.setattr(Suggester, "suggest", suggest)
        user.window.session.suggestions.set_alpha(len(options) / 10)
        user.look()
        return user.page.senses.table

    return offered


def test_six_turns_show_with_the_activations(trained):
    trained.wait()
    page = trained.page
    assert sum(page.grid.turn_layout(row).height for row in range(6)) <= page.grid.viewport().height()
    assert page.activations.isVisible()
    assert page.activations.layers


def test_a_hopeless_guess_is_neither_shown_nor_taken_by_a_digit(user, offer):
    table = offer(
        Option("r", "person", True, 0.97), Option("v", "go", False, 0.03), Option("y", "ask", False, 0.001)
    )
    assert [option.pos for _, option in table.items] == ["r", "v"]
    user.press("3")
    assert (stored.lines(user)[3], "no sense 3" in user.message) == ("我 明天 行 吗", True)


@pytest.mark.parametrize(
    ("first", "second", "title"),
    [((0.6, 0.09), (0.4, 0.14), "↓likely"), ((0.4, 0.14), (0.6, 0.09), "↓fused")],
)
def test_the_figure_that_gives_the_order_is_marked(offer, first, second, title):
    table = offer(
        *(
            Option(pos, "go", True, chance, 0, 0, fused)
            for pos, (chance, fused) in (("v", first), ("a", second))
        )
    )
    assert table.model().columns[table.ordered_by].title == title


def test_a_dialog_reopens_where_it_was_left_also_after_a_restart(user, open_window):
    user.press("Down", "Right", "Alt+Up", "Ctrl+End", "Alt+Down")
    assert cursor(user) == (1, 1)
    user.window.close()
    again = open_window(Project(user.project.path, "ann"))
    again.press("Alt+Up")
    assert cursor(again) == (2, 1)


def test_marks_are_small_and_skipped_until_one_is_tagged(open_window, new_project):
    user = open_window(new_project("好/a 行/a", "# 二\n好 ， 行 。\n“ 行 ”"))
    grid = user.page.grid
    assert grid.current.cell(1).width() < grid.current.cell(0).width() / 2
    user.press("Return")
    assert cursor(user) == (0, 2)
    user.press(".")
    assert (cursor(user), stored.lines(user)[1], grid.turn_layout(0).done) == (
        (1, 1),
        "好/a ， 行/a 。",
        True,
    )
    user.project.words.confirm([grid.here._replace(word=0)], "a")
    assert (grid.current.shown[2].waiting, grid.turn_layout(0).done) == (True, False)


def test_of_a_long_turn_only_what_shows_is_ranked(open_window, new_project, monkeypatch):
    ranked, suggest = [], Suggester.suggest

    def counting(self, turns, guesses=0):
        ranked.extend(len(turn.words) for turn in turns)
        return suggest(self, turns, guesses)

    monkeypatch.setattr(Suggester, "suggest", counting)
    user = open_window(new_project("好/a 行/v", "# 二\n" + "好 行 " * 2500))
    user.press("Return", "End", "Return", "Left", "Ctrl+J")
    assert sum(ranked) < 2500
    user.press("Ctrl+Z", "Home", "Ctrl+Return")
    assert stored.lines(user)[1].split() == ["好/a", "行/v"] * 2500


def test_in_chinese_tags_show_by_their_chinese_names_until_that_is_switched_off(open_window, tmp_path):
    QSettings().setValue("language", "zh")
    preferences.apply_language()
    project = Project.create(tmp_path / "p.hualun", tags="meeting")
    project.dialogs.new("", "明天/t/date")
    user = open_window(project)
    grid = user.page.grid
    assert grid.current.style.rows(grid.current.shown[0]) == ("时间词", "日期")
    user.press("Shift+F8")
    assert grid.current.style.rows(grid.current.shown[0]) == ("t", "date")


def test_ready_made_definitions_are_translated_and_a_users_own_are_not(monkeypatch):
    monkeypatch.setattr(tag_texts, "tr", lambda text: f"译 {text}")
    ready = Tag("sem", "date", definition="A day, week, month or year as a place in the calendar.")
    assert tag_texts.definition_of(ready) == f"译 {ready.definition}"
    assert tag_texts.definition_of(ready._replace(definition="Word")) == "Word"


def test_guessed_boundaries_catch_up_ahead_of_the_cursor_and_when_a_dialog_opens(open_window, new_project):
    user = open_window(new_project("# 一\n一个人和一个\n有一个", "# 二\n来一个"))
    user.press("/")
    user.wait()
    assert [line.count("一个") for line in stored.lines(user)] == [1, 0, 1]
    user.press("Alt+Down")
    assert user.page.grid.current.forms == ["来", "一", "个"]


def test_partial_repaints_leave_the_screen_as_a_whole_one_would(open_window, new_project):
    turns = ["我 行 ， 去", "行 我 " * 30, "去 行 " * 150, "甲 行 乙"] * 3
    user = open_window(new_project("行/a 行/v 我/r 去/v", "# 二\n" + "\n".join(turns)))
    viewport, random = user.page.grid.viewport(), Random(1)
    keys = [
        "Down",
        "Down",
        "Up",
        "Right",
        "Tab",
        "Return",
        "2",
        ".",
        "Ctrl+J",
        "Ctrl+Z",
        "PgDown",
        "Ctrl+Shift+B",
    ]
    for step in range(40):
        user.press(key := random.choice(keys))
        area = QRect(viewport.mapTo(user.window, QPoint()), viewport.size())
        shown = user.window.screen().grabWindow(user.window.winId()).toImage().copy(area)
        assert shown == viewport.grab().toImage().convertToFormat(shown.format()), (step, key)


def test_a_pinned_example_shows_where_its_sense_is_suggested(user):
    user.press("Alt+Up", "Ctrl+Shift+K", "Alt+Down", "Right")
    assert "【明天】行吗" in user.page.senses.guide.text().replace(" ", "")


def test_nine_senses_fit_above_the_notes_after_a_word_with_a_gloss(user, offer):
    offer(Option("v", "go", False, 0.9, gloss="go"))
    table = offer(*(Option("v", f"c{n}", False, 0.1) for n in range(9)))
    user.window.resize(1366, 720)
    user.look()
    assert {table.rowHeight(row) for row in range(9)} == {table.row_height()}
    assert table.rowViewportPosition(8) + table.row_height() <= table.viewport().height()
    notes = user.page.senses.guide.parentWidget()
    assert table.geometry().bottom() < notes.y()


def test_glosses_give_up_their_own_lines_before_a_guideline_is_cut_off(user, offer):
    user.project.tagsets.add(Tag("sem", "c0", english="going", definition="Says where somebody goes. " * 6))
    table = offer(*(Option("v", f"c{n}", False, 0.1, gloss="go") for n in range(9)))
    guide, heights = user.page.senses.guide, []
    for window_height in (900, 720):
        user.window.resize(1366, window_height)
        user.look()
        assert "somebody goes" in guide.text()
        assert guide.text_height() <= guide.height()
        heights.append(table.height())
    assert heights[0] > heights[1]
