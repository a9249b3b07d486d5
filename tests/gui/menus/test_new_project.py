from importlib.metadata import version

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest

from hualun.db import Project


@pytest.fixture
def box(user, tmp_path):
    (folder := tmp_path / "work").mkdir()
    QSettings().setValue("folder", str(folder))
    user.press("Ctrl+Shift+N")
    return user.box


def create(user):
    old, box = user.window, user.box
    box.name.setFocus()
    user.press("Return")
    user.wait_until(lambda: user.window is not old or box.message.isVisible())


def test_a_name_and_a_file_lead_to_the_first_word_with_suggestions(user, box, tmp_path, choose_files):
    (call := tmp_path / "call.txt").write_text(
        "张伟：王老师，明天开会吗？\n王：对。\n张伟：好。\n王：再见。\n", "gbk"
    )
    choose_files(call)
    user.type("calls")
    user.press("Alt+A")
    user.wait_until(box.files.count)
    create(user)
    assert user.project.path == tmp_path / "work" / "calls.hualun"
    assert "call.txt" in user.message
    assert (user.page.grid.row, user.page.grid.word, user.focus) == (0, 0, user.page.grid)
    user.press(".")
    turn = user.project.turns.get(user.project.turns.ids()[0])
    assert turn.forms == ["王", "老师", "，", "明天", "开", "会", "吗", "？"]
    assert turn.words[3].pair == ("t", "date")


def test_a_treebank_with_a_dot_in_its_name_and_the_way_back(user, box, tmp_path):
    user.type("v1.2")
    box.kinds.button(1).click()
    create(user)
    assert (user.project.path, len(user.project.tags.of("pos"))) == (tmp_path / "work" / "v1.2.hualun", 31)
    user.press("Ctrl+E", "Return")
    assert user.project.path.name == "p.hualun"


def test_a_bad_file_is_named_and_leaves_no_project(user, box, tmp_path):
    (bad := tmp_path / "bad.txt").write_text("[np 书/n]]\n[np 纸/n]\n", "utf-8")
    box.add_files([bad])
    create(user)
    assert "bad.txt" in box.message.text()
    assert not list((tmp_path / "work").iterdir())
    user.press("Esc")


@pytest.mark.parametrize("name", ["", "a/b", "taken"])
def test_a_bad_name_is_refused_in_the_box(user, box, tmp_path, name):
    (taken := tmp_path / "work" / "taken.hualun").write_text("mine")
    user.type(name)
    create(user)
    assert box.message.text()
    assert list(taken.parent.iterdir()) == [taken]
    assert taken.read_text() == "mine"
    user.press("Esc")


def test_a_project_continues_an_earlier_one_and_its_reference_can_be_removed(
    user, box, tmp_path, choose_files
):
    with Project.create(earlier := tmp_path / "earlier.hualun") as project:
        project.dialogs.new("", "A: 我/PN 去/VV\nB: 你/PN 去/VV")
    choose_files(earlier)
    user.type("more")
    box.kinds.button(3).click()
    create(user)
    user.project.dialogs.new("", "A: 你去")
    user.wait()
    [turn] = user.project.turns.many(user.project.turns.ids())
    assert user.window.session.suggestions.suggester.best([turn]) == [[("PN", ""), ("VV", "")]]
    assert user.window.session.suggestions.suggester.reference.tagger
    user.command("Choose the reference")
    user.answer("No ref")
    assert user.project.reference.source is None
    assert user.window.session.suggestions.suggester.reference is None


def test_an_empty_project_offers_to_import_by_a_button(open_window, new_project, choose_files, tmp_path):
    user = open_window(new_project())
    choose_files(tmp_path / "call.txt").write_text("A: 明天行吗？\nB: 行。\n", "utf-8")
    QTest.mouseClick(user.page.first_steps.importing, Qt.MouseButton.LeftButton)
    user.wait()
    user.press("Return")
    user.wait_until(lambda: user.page.grid.dialog)
    user.look()
    assert (len(user.project.turns.ids()), user.page.first_steps.isVisible()) == (2, False)


def test_about_gives_the_version(user):
    user.command("About Hualun")
    assert version("hualun") in user.message
