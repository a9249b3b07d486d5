import re

import pytest
from PySide6.QtCore import QLocale, QSettings
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QMenu, QTabBar, QWidget

from hualun.core import i18n
from hualun.gui.app.key_hints import KeyHints
from hualun.gui.session import preferences
from hualun.gui.widgets.tables import Table
from tests.translations import translations

KEYS = r"\(&.\)|(Ctrl|Shift)\+[\w+]+|\b(Enter|Esc|Space)\b"
NAMES = (
    "Hualun Language CQL CHAT CoNLL ELAN Praat TextGrid JSON Lines UTF utf GBK Big XPOS UPOS Cohen Fleiss"
    " HKSCS CC CEDICT SRT SubStation WebVTT Toolbox XML jieba logDice"
)
QUERIES = r"^.*[\[\"].*[\]\"]( :: .*)?"


def texts_of(widget):
    yield from (widget.windowTitle(), widget.accessibleName(), re.sub("<.*?>", "", widget.toolTip()))
    match widget:
        case QLabel() | QAbstractButton():
            yield widget.text()
        case QLineEdit():
            yield widget.placeholderText()
        case QMenu():
            yield from (widget.title(), *(action.text() for action in widget.actions()))
        case QTabBar():
            yield from map(widget.tabText, range(widget.count()))
        case QComboBox():
            yield from map(widget.itemText, range(widget.count()))
        case Table():
            yield from (widget.empty, *(column.title for column in widget.model().columns))
        case KeyHints():
            yield from (i18n.tr(action.command.hint) for action in widget.hinted)


def english_in(user):
    """The window's texts that have an English word, other than keys, queries, names and the user's own."""
    own = {*NAMES.split(), "ann", *(tag.name for tag in user.project.tags.by_id.values())}
    readings = {sense.reading for sense in user.project.lexicon.by_id.values()}
    widgets = user.window, *user.window.findChildren(QWidget)
    return {
        text
        for widget in widgets
        for text in texts_of(widget)
        if set(re.findall("[A-Za-z]{2,}", re.sub(f"(?am){KEYS}|{QUERIES}", "", text))) - own
        and text not in readings
    }


def switch(user, command, language):
    old = user.window
    user.command(command)
    user.answer(language)
    user.wait_until(lambda: user.window is not old)


def first_menu(user):
    return user.window.menuBar().actions()[0].text()


def test_the_language_is_switched_by_keyboard_and_remembered(user, open_window, new_project):
    switch(user, "language", "zh")
    assert first_menu(user) == "文件(&F)"
    switch(user, "language", "en")
    assert first_menu(user) == "&File"
    switch(user, "语言", "中文")

    # As at the next start.
    i18n.translate_with(str)
    preferences.apply_language()
    assert first_menu(open_window(new_project(name="next"))) == "文件(&F)"


def test_switching_keeps_the_users_place(user):
    user.press("Down", "Right")
    place = user.page.place()
    switch(user, "language", "zh")
    assert user.page.place() == place


def test_qts_own_menus_follow(user):
    switch(user, "language", "zh")
    field = user.window.findChild(QLineEdit)
    assert field.createStandardContextMenu().actions()[0].text().startswith("撤")


@pytest.mark.parametrize(("system", "menu"), [("zh_CN", "文件(&F)"), ("en_GB", "&File"), ("de_DE", "&File")])
def test_the_systems_language_is_followed_by_default(open_window, new_project, monkeypatch, system, menu):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    QSettings().remove("language")
    preferences.apply_language()
    assert first_menu(open_window(new_project())) == menu


def test_no_page_has_english_left(user):
    assert {"&File", "Annotate", "Train", "next doubtful", "No dialogs."} <= english_in(user)
    switch(user, "language", "zh")
    assert {text for _ in user.every_page() for text in english_in(user)} == set()


def test_the_boxes_have_no_english_left(user, choose_files, tmp_path):
    switch(user, "language", "zh")
    choose_files(tmp_path / "三").write_text("A: 我/r 来/x\nB: 好/a\n", "utf-8")
    for key, title in (("Ctrl+Shift+O", "导入"), ("Ctrl+N", "新建对话")):
        user.press(key)
        user.wait()
        assert (user.box.windowTitle(), english_in(user)) == (title, set())
        user.press("Esc")


def test_texts_that_come_through_variables_are_in_the_catalogue(trained):
    """Such as the names of scores and layers, which only trained models show."""
    asked = set()
    i18n.translate_with(lambda text: asked.add(text) or text)
    trained.press("Ctrl+G")
    for _ in trained.every_page():
        trained.window.grab()
    assert {"accuracy", "chunk F1", "word F1", "hidden", "character"} <= asked
    assert {text for text in asked if not text.isdigit()} - translations().keys() == set()
