import pytest
from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from hualun.db import Project
from hualun.gui.app import application
from hualun.gui.app.window import PAGES
from hualun.gui.widgets import theme
from tests.gui import stored


@pytest.fixture
def own_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(application, "own_folder", lambda: tmp_path)
    return tmp_path


def test_every_command_of_every_page_copes_with_an_empty_project(open_window, new_project, monkeypatch):
    monkeypatch.setattr("hualun.gui.session.file_dialogs.ask_save_path", lambda *_, **__: None)
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getOpenFileNames", lambda *_: ([], ""))
    user, tried = open_window(new_project()), 0
    for page in user.every_page():
        for action in (action for actions in page.menus.values() for action in actions):
            action.trigger()
            user.wait()
            if user.box or user.window.session.prompts.picker.isVisible():
                user.press("Esc")
            tried += 1
    assert tried > 120
    assert not user.project.history()


def test_whatever_takes_the_focus_has_a_name_and_no_label_reads_html(user):
    assert len(list(user.every_page())) > len(PAGES)
    widgets = user.window.findChildren(QWidget)
    focusable = (
        w
        for w in widgets
        if w.focusPolicy() & Qt.FocusPolicy.TabFocus and not w.focusProxy() and w.window() is user.window
    )
    assert [w for w in focusable if not w.accessibleName() and not isinstance(w, QAbstractButton)] == []
    assert {label.textFormat() for label in user.window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    assert user.window.minimumSizeHint().width() < 1200
    assert user.window.minimumSizeHint().height() < 700


def test_the_first_start_opens_a_raw_starter_dialog_and_suggests_with_no_click(open_window, own_folder):
    user = open_window(application.first_project(None)[0])
    user.wait_until(lambda: user.page.activations.layers)
    assert user.page.heading.text().startswith("151")
    assert "suggested" in {shown.state for shown in user.page.grid.current.shown}


def test_the_train_button_is_no_wider_than_its_text_needs(user):
    [train] = (b for b in user.window.findChildren(QAbstractButton) if b.text() == "Train")
    assert train.width() == train.sizeHint().width()


def test_colours_and_the_size_of_text_are_switched_and_remembered(user):
    height = user.page.grid.current.height
    user.command("light or dark")
    user.answer("dark")
    user.press("Ctrl+=", "Ctrl+=")
    assert theme.colours() is theme.DARK
    assert user.page.grid.current.height > height
    assert (QSettings().value("colours"), float(QSettings().value("zoom"))) == ("dark", 1.2)


def test_large_text_fits_a_small_screen_and_goes_back_exactly(user):
    rows = user.page.dialogs.table.verticalHeader()
    usual = rows.defaultSectionSize()
    user.press(*["Ctrl+="] * 5)
    assert len(list(user.every_page())) > len(PAGES)
    assert user.window.minimumSizeHint().boundedTo(QSize(1366, 700)) == user.window.minimumSizeHint()
    user.press("Ctrl+0", "Ctrl+1")
    assert rows.defaultSectionSize() == usual


def test_keys_on_the_menu_bar_edit_nothing(user):
    user.window.menuBar().setFocus()
    user.press("Right", "Backspace", "Return")
    assert (user.page.grid.word, stored.lines(user)[3]) == (0, "我 明天 行 吗")
    if popup := QApplication.activePopupWidget():
        popup.close()


def test_another_windows_edit_neither_closes_a_question_nor_moves_the_cursor(user):
    user.press("Tab", "Ctrl+M")
    user.type("see ")
    with Project(user.project.path, "bo") as other:
        other.words.split(user.page.place()._replace(word=1), 1)
    user.window.maintenance.tick()
    user.answer("1")
    assert "bo has just changed this" in user.message
    assert user.page.grid.current.forms[user.page.grid.word] == "行"
    assert stored.lines(user)[3] == "我 明 天 行 吗"
    assert not any(word.note for word in stored.turns(user)[3].words)


def test_a_typed_answer_can_be_given_with_the_mouse(user, qtbot):
    user.press("Ctrl+M")
    user.type("check")
    qtbot.mouseClick(user.window.session.prompts.picker.ok, Qt.MouseButton.LeftButton)
    assert stored.turns(user)[3].words[0].note == "check"
