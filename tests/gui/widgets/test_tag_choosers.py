"""Typing a tag's name gives that tag."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QInputMethodQueryEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui import stored


@pytest.fixture
def user(open_window, new_project):
    project = new_project("张/nr/person", "# 二\n甲 乙 丙")
    project.tagsets.add_preset("meeting")
    project.tagsets.lock("pos", False)
    return open_window(project)


def takes_input_method():
    """Asks the focused widget, as the platform does."""
    query = QInputMethodQueryEvent(Qt.InputMethodQuery.ImEnabled)
    QApplication.sendEvent(QApplication.focusWidget(), query)
    return bool(query.value(Qt.InputMethodQuery.ImEnabled))


def type_with_input_method_on(user, letters):
    for letter in letters:
        if takes_input_method():
            QApplication.sendEvent(QApplication.focusWidget(), QInputMethodEvent(letter, []))
        else:
            user.type(letter)


@pytest.mark.parametrize(("typed", "tag"), [("w", "w"), ("NR", "nr/person"), ("pers", "nr/person")])
def test_a_name_beats_a_description_however_fast_it_is_typed(user, typed, tag):
    for key in typed:
        QTest.keyClick(QApplication.focusWidget(), key)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert stored.lines(user)[1] == f"甲/{tag} 乙 丙"


def test_a_short_name_is_not_taken_for_the_start_of_another(open_window, new_project):
    user = open_window(new_project("张/nr", "# 二\n书 本"))
    user.answer("n")
    assert stored.lines(user)[1] == "书/n 本"


def test_part_of_a_chinese_name_finds_a_tag_which_has_to_be_chosen(user):
    user.press("+", "Ctrl+F")
    assert takes_input_method()
    user.answer("时间")
    assert stored.lines(user)[1] == "甲 乙 丙"
    user.press("Down", "Return", "+", "Ctrl+F")
    user.answer("时间词")
    assert stored.lines(user)[1] == "甲/t 乙/t 丙"


@pytest.mark.parametrize(
    "keys",
    [
        "",
        "+",
        "Ctrl+3",
        "Ctrl+3 [",
        "Ctrl+2",
        "Ctrl+2 Ctrl+I",
        "Ctrl+2 Ctrl+Tab Ctrl+N",
        "Ctrl+2 Ctrl+Tab F2",
    ],
)
def test_a_tags_name_is_typed_past_the_input_method(user, keys):
    user.press(*keys.split())
    type_with_input_method_on(user, "nr")
    assert QApplication.focusWidget().text() == "nr"


@pytest.mark.parametrize("keys", ["n Esc Ctrl+M", "n Esc F2", "Ctrl+2 n Ctrl+F", "Ctrl+2 n Return Ctrl+F"])
def test_text_fields_take_an_input_method(user, keys):
    user.press(*keys.split())
    assert takes_input_method()
