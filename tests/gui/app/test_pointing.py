"""What the mouse can do on every page: key hints, context menus and the menu bar."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hualun.core.turns import Phrase
from tests.gui import stored

LEFT = Qt.MouseButton.LeftButton


def click_hint(user, hint):
    hints = user.window.hints
    [area] = (area for action, area in hints.areas().items() if action.command.hint == hint)
    QTest.mouseClick(hints, LEFT, pos=area.center().toPoint())
    user.look()


def right_click(view):
    point = view.viewport().rect().center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, view.viewport().mapToGlobal(point))
    QApplication.sendEvent(view.viewport(), event)
    return QApplication.activePopupWidget()


def choose(user, menu, title):
    [action] = (action for action in menu.actions() if action.text() == title)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    user.look()


def test_a_click_on_a_key_hint_runs_its_command(user):
    click_hint(user, "turn")
    assert stored.lines(user)[3] == "我/r/person 明天/t/date 行/a/agree 吗/y/ask"
    click_hint(user, "undo")
    assert stored.lines(user)[3] == "我 明天 行 吗"
    assert user.page.grid.hasFocus()


def test_a_hint_for_several_keys_takes_no_click(user):
    click_hint(user, "choose")
    assert user.page.grid.hasFocus()
    assert stored.lines(user)[3] == "我 明天 行 吗"


def test_a_dialog_is_renamed_from_the_lists_context_menu(user):
    choose(user, right_click(user.page.dialogs.table), "Rename the dialog…")
    user.answer("改期")
    assert list(user.project.dialogs.titles().values()) == ["一", "改期"]


def test_a_page_without_a_menu_of_its_own_offers_its_commands_and_the_ways_to_its_word(user):
    user.press("Ctrl+2")
    user.wait()
    menu = right_click(user.page.table)
    assert set(user.window.hints.hinted) & set(menu.actions())
    form = user.project.lexicon.by_id[user.page.table.current].form
    choose(user, menu, "Show the word in its dialog")
    assert user.page.grid.current.forms[user.page.grid.word] == form


def test_a_tree_is_completed_by_its_button_or_its_context_menu(user):
    for turn in stored.turns(user)[3:]:
        user.project.trees.set(turn.id, [Phrase(0, len(turn.words), "dj")])
    user.press("Ctrl+T")
    user.wait()
    QTest.mouseClick(user.page.done, LEFT)
    choose(user, right_click(user.page.canvas), "Mark the tree complete and go on")
    assert [turn.complete for turn in stored.turns(user)[3:]] == [True, True, False]


def test_lines_divide_a_menu_into_sections(user):
    [text] = (each.menu() for each in user.window.menuBar().actions() if each.text() == "&Text")
    shape = "".join("|" if action.isSeparator() else "x" for action in text.actions())
    assert [bool(section) for section in shape.split("|")] == [True] * 4
