"""Locks, parents, tables and pinned examples in the window."""

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest

from hualun.core.tags import Tag
from hualun.gui.session import preferences
from tests.gui import stored


@pytest.fixture
def user(open_window, new_project):
    project = new_project("我/r 明天/t/date 去/v", "# 二\n明天 乙 丙")
    project.tagsets.update([Tag("pos", "v", parent="verbs"), Tag("pos", "vu", parent="v")])
    project.tagsets.update([Tag("sem", "date", parent="time")])
    project.tagsets.lock("pos")
    return open_window(project)


def picker(user):
    return user.window.session.prompts.picker


def click(user, text):
    table = picker(user).list
    cell = table.visualRect(table.model().index(user.offered.index(text), 0))
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
    user.look()


def test_no_slip_adds_a_tag_to_a_locked_set(user):
    user.answer("zz")
    user.press("Return", "Down", "Return", "Return", "Return")
    assert not user.project.tags.find("pos", "zz")
    user.press("Down", "Return")
    assert stored.lines(user)[1] == "明天/zz 乙 丙"


def test_a_sense_is_chosen_by_group_with_the_mouse(user):
    user.press("+")
    QTest.mouseClick(picker(user).by_group, Qt.MouseButton.LeftButton)
    for text in ("verbs", "‹ Back", "verbs", "v", "vu", "time", "date"):
        click(user, text)
    assert stored.lines(user)[1] == "明天/vu/date 乙 丙"


def test_a_set_is_unlocked_grouped_and_searched(user):
    user.press("Ctrl+2", "Ctrl+Tab", "F4", "Ctrl+F")
    assert not user.project.tags.locked("pos")
    user.type("t")
    user.press("Ctrl+M")
    user.answer("nominals")
    assert user.project.tags.descendants("pos", "nominals") == ["t"]


def test_tag_sets_are_imported_from_a_table(user, tmp_path, choose_files):
    (path := tmp_path / "t.csv").write_text("词性,名称\na,形容词\n", "utf-8")
    choose_files(path)
    user.press("Ctrl+2", "Ctrl+Tab")
    user.command("Import tag sets")
    assert user.project.tags.find("pos", "a").chinese == "形容词"


def test_a_use_is_pinned_shown_in_the_chooser_and_unpinned(user):
    user.press("Ctrl+L", "Ctrl+P")
    user.wait_until(lambda: "míngtiān" in user.page.about.text())
    assert user.page.examples.heading.text() == "Pinned examples"
    user.press("Ctrl+1", "+")
    assert "我【明天】去" in picker(user).help.text()
    user.press("Escape", "Ctrl+2", "Ctrl+U")
    assert stored.senses(user, "明天")["t/date"].examples == ()
    assert user.page.examples.heading.text() == "Uses of the sense"


def test_a_ready_made_definition_is_edited_in_the_users_language(open_window, new_project):
    QSettings().setValue("language", "zh")
    preferences.apply_language()
    project = new_project()
    project.tagsets.add_preset("meeting")
    user, original = open_window(project), project.tags.find("pos", "n").definition
    user.press("Ctrl+2", "Ctrl+Tab", *["Right"] * 4, "F2", "Return")
    assert project.tags.find("pos", "n").definition == original
    user.press("F2", "End")
    user.answer("不含人名。")
    assert project.tags.find("pos", "n").definition == "表示事物、事件、某类地方或某类人。不含人名。"
