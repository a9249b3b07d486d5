from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hualun.gui.menus.import_export import ImportExportMenu
from tests.gui import stored


def offer(user, path, text):
    path.write_text(text, "utf-8")
    ImportExportMenu(user.window.session, user.window).offer([path])
    user.wait()
    return user.box


def import_all(user):
    user.box.go.setFocus()
    user.press("Return")
    user.wait()


def test_the_user_changes_a_guessed_layer_by_keyboard(user, tmp_path):
    box = offer(user, tmp_path / "a.csv", "speaker,start,text,mood\n甲,61.5,后天见,glad\n")
    assert box.panel.turns.items == [("甲", "后天见", "glad", "1:01.5")]
    box.panel.columns.table.setFocus()
    user.press("Down", "Down", "Down", "Return")
    user.answer("field speaker")
    user.wait()
    import_all(user)
    assert user.window.session.project.layers.get("mood").kind == "speaker"


def test_the_user_names_the_columns_of_a_table_without_a_header_by_mouse(user, tmp_path):
    box = offer(user, tmp_path / "a.csv", "7,x,后天见\n8,x,好的\n")
    box.format.setCurrentIndex(box.format.findData("spreadsheet"))
    user.wait()
    table = box.panel.columns.table
    for row, role in ((2, "Text"), (1, "Speaker")):
        cell = table.visualRect(table.model().index(row, 2))
        QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
        user.answer(role)
        user.wait()
    import_all(user)
    assert [(turn.speaker, turn.text) for turn in stored.turns(user)[6:]] == [("x", "后天见"), ("x", "好的")]
