"""The page by mouse alone."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from hualun.gui.pages.annotate.handles import handles
from tests.gui import stored

LEFT = Qt.MouseButton.LeftButton


def click(user, row, point, how=QTest.mouseClick):
    """Clicks at a point in a turn's own coordinates."""
    grid = user.page.grid
    top = sum(grid.turn_layout(above).height for above in range(row))
    how(grid.viewport(), LEFT, pos=point.toPoint() + QPoint(0, top))
    user.look()


def click_word(user, row, word):
    click(user, row, user.page.grid.turn_layout(row).cell(word).center())


def spots(user, kind, row, word=None):
    found = handles(user.page.grid.turn_layout(row), word)
    return [handle.area.center() for handle in found if handle.kind == kind]


def click_button(user, text):
    QTest.mouseClick(next(b for b in user.page.senses.findChildren(QPushButton) if b.text() == text), LEFT)
    user.look()


def click_tag(tags, text):
    item = tags.findItems(text, Qt.MatchFlag.MatchStartsWith)[0]
    tags.scrollToItem(item)
    QTest.mouseClick(tags.viewport(), LEFT, pos=tags.visualItemRect(item).center())


def test_buttons_confirm_the_word_and_the_turn(user):
    click_word(user, 0, 1)
    click_button(user, "Confirm the word")
    assert stored.lines(user)[3] == "我 明天/t/date 行 吗"
    click_button(user, "Confirm the turn")
    assert stored.lines(user)[3] == "我/r/person 明天/t/date 行/a/agree 吗/y/ask"
    assert user.page.grid.hasFocus()


def test_a_turns_tick_confirms_that_turn(user):
    click_word(user, 2, 0)
    click(user, 0, *spots(user, "confirm turn", 0))
    assert stored.lines(user)[3::2] == ["我/r/person 明天/t/date 行/a/agree 吗/y/ask", "我 去 𠮷 家"]


def test_only_the_cursors_word_is_split_and_never_by_a_double_click(user):
    between = spots(user, "split", 1, 1)[1]
    click(user, 1, between)
    click(user, 1, between, QTest.mouseDClick)
    assert stored.lines(user)[4] == "行 研究生 命"
    click(user, 1, between)
    assert stored.lines(user)[4] == "行 研究 生 命"


@pytest.mark.parametrize(("side", "merged"), [(0, "我 去𠮷 家"), (1, "我 去 𠮷家")])
def test_a_word_is_merged_with_either_neighbour(user, side, merged):
    click_word(user, 2, 2)
    click(user, 2, spots(user, "merge", 2, 2)[side])
    assert stored.lines(user)[5] == merged


def test_no_split_is_offered_inside_a_character(open_window, new_project):
    user = open_window(new_project("𠮷e\u0301家"))
    if (count := len(user.page.grid.current.forms)) > 1:
        user.project.words.merge(user.page.grid.here, count)
    assert [handle.offset for handle in handles(user.page.grid.current, 0) if handle.kind == "split"] == [
        1,
        3,
    ]


def test_any_sense_is_two_clicks_away_on_the_board(user):
    click(user, 0, *spots(user, "choose", 0, 0))
    board = QApplication.activePopupWidget()
    click_tag(board.pos_list, "y")
    assert stored.lines(user)[3] == "我 明天 行 吗"
    click_tag(board.sem_list, "date")
    assert stored.lines(user)[3] == "我/y/date 明天 行 吗"
    assert not QApplication.activePopupWidget()


def test_without_classes_one_click_chooses_the_last_of_200_tags(open_window, new_project):
    user = open_window(new_project(" ".join(f"字/T{n:03}" for n in range(200)), "# 二\n新 词"))
    click_button(user, "All tags…")
    click_tag(QApplication.activePopupWidget().pos_list, "T199")
    assert stored.lines(user)[1] == "新/T199 词"


def test_the_board_does_not_outlive_its_word(user):
    click_button(user, "All tags…")
    user.project.words.merge(user.page.grid.here)
    assert not QApplication.activePopupWidget()


def test_the_context_menu_is_short_and_holds_every_command_on_words(user):
    items = [action for action in user.page.context_menu.actions() if not action.isSeparator()]
    offered = {inner for item in items for inner in (item.menu().actions() if item.menu() else [item])}
    commands = user.page.menus["&Senses"] + user.page.menus["&Text"] + user.page.menus["&Layers"]
    assert sum(item.isVisible() for item in items) <= 13
    jumps = user.window.session.word_jumps
    assert offered == {action for action in commands + jumps if not action.command.typed}


def test_a_clicked_word_stays_under_the_pointer(open_window, new_project):
    user = open_window(new_project("A: 我 去\n" * 40))
    grid = user.page.grid
    row = grid.viewport().height() // grid.turn_layout(0).height - 1
    click_word(user, row, 0)
    click_word(user, row, 1)
    assert (grid.row, grid.word) == (row, 1)


def test_a_click_on_a_turns_label_leaves_the_cursor_on_its_word(user):
    user.project.layers.add("act", "label")
    user.look()
    click_word(user, 0, 1)
    [(_, badge)] = user.page.grid.current.badges
    click(user, 0, badge.center())
    assert (user.page.grid.word, user.window.session.prompts.picker.isVisible()) == (1, True)


@pytest.mark.parametrize(("keys", "line"), [(["Return"], "好 ， 行"), (["Down", "Return"], "好 ，/a 行")])
def test_a_first_mark_is_tagged_only_after_a_question(open_window, new_project, keys, line):
    user = open_window(new_project("好/a 行/a", "# 二\n好 ， 行"))
    click_word(user, 0, 1)
    click_button(user, "All tags…")
    click_tag(QApplication.activePopupWidget().pos_list, "a")
    user.look()
    assert stored.lines(user)[1] == "好 ， 行"
    user.press(*keys)
    assert stored.lines(user)[1] == line
