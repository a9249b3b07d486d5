"""The window on a project on a server, while a colleague works in it too."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings

from benchmarks.support.cluster import Proxy
from hualun.core.turns import Place
from hualun.db import Project
from hualun.db.postgres.dialect import link_of
from hualun.gui.session import live_updates, preferences
from tests.gui.conftest import CONFIRMED, TO_DO

LONG = "# 三\n" + "A: 我 明天 去\n" * 40


@pytest.fixture(scope="session")
def file(tmp_path_factory):
    with Project.create(tmp_path_factory.mktemp("team") / "team.hualun", tags="meeting") as project:
        project.reference.choose(None)
        project.settings.set("learn as you work", False)
        for text in (CONFIRMED, TO_DO, LONG):
            project.dialogs.new("", text)
    return project.path


@pytest.fixture
def address(lab, file, monkeypatch):
    monkeypatch.setattr(live_updates, "_PACE_MS", 20)
    with lab.project(file) as address:
        yield address


@pytest.fixture
def wang(address, open_window):
    """A colleague, who leaves before the windows close."""
    with Project(address, "Wang") as project:
        yield project


def confirmed_by(project, place):
    word = project.turns.get(place.turn).words[place.word]
    return word.stamp.who if word.confirmed else None


def test_connecting_asks_for_the_password_and_keeps_it_nowhere(address, user, cluster):
    user.command("Connect to a server")
    box, url = user.box, str(replace(address, user="Qian"))
    box.address.setText(url)
    for typed, said in (("", "asks for a password"), ("wrong", "did not accept")):
        user.answer(typed)
        user.wait_until(lambda said=said: said in box.message.text(), 10)
    user.answer(cluster.password)
    user.wait_until(lambda: user.project.live, 10)
    user.press("Right", "Return")
    assert user.message == "You are a reader of this project, so nothing was changed."
    user.command("Language")
    user.answer("English")
    assert (user.project.annotator, user.page.grid.word) == ("Qian", 1)
    assert str(preferences.recent_projects()[0]) == url
    QSettings().sync()
    assert cluster.password not in Path(QSettings().fileName()).read_text() + user.window.windowTitle()


@pytest.mark.parametrize(("who", "allowed"), [("Qian", []), ("Zhao", ["New dialog…"])])
def test_commands_beyond_ones_role_are_greyed_and_their_keys_say_why(address, open_window, who, allowed):
    user = open_window(Project(address, who))
    actions = {action.text(): action for menu in user.window.menus().values() for action in menu}
    titles = "New dialog…", "Delete the selected dialogs", "Assign the selected dialogs…", "Next dialog"
    assert [title for title in titles if actions[title].isEnabled()] == [*allowed, "Next dialog"]
    user.press("Ctrl+2")
    while not hasattr(user.page, "toggle_lock"):
        user.press("Ctrl+Tab")
    [adding] = (
        action for menu in user.page.menus.values() for action in menu if "Add a tag" in action.text()
    )
    user.press(adding.command.keys[0])
    assert (adding.isEnabled(), user.message) == (False, "Only a manager can do that.")


def test_a_change_to_the_cursors_turn_is_told_and_stops_the_key_on_its_way(wang, open_window, monkeypatch):
    monkeypatch.setattr(live_updates, "_SECONDS_TO_SEE", 60)
    user = open_window(Project(wang.path, "Zhao"))
    user.press("Right")
    grid, here = user.page.grid, user.page.grid.here
    wang.words.confirm([Place(grid.ids[1], 0)], "a", "agree")
    user.wait_until(lambda: grid.turn_layout(1).turn.words[0].confirmed)
    assert not user.message
    wang.words.confirm([Place(here.turn, 0)], "r", "person")
    user.wait_until(lambda: grid.current.turn.words[0].confirmed)
    assert user.message == "Wang has changed the turn that you are in: “Confirm 我 as r/person”."
    user.press("Return")
    assert "Wang has just changed this" in user.message
    assert (grid.here, confirmed_by(wang, here)) == (here, None)
    user.press("Return")
    assert confirmed_by(wang, here) == "Zhao"


def test_a_manager_assigns_and_the_annotator_goes_there_and_moves_with_no_round_trip(wang, open_window):
    dialog = list(wang.dialogs.titles())[2]
    zhao, li = (open_window(Project(wang.path, name)) for name in ("Zhao", "Li"))
    li.press("Alt+Down")
    li.command("Assign the selected")
    assert "Qian" not in li.offered
    li.answer("Zhao")
    assert wang.assignments.all() == {dialog: "Zhao"}
    li.press("Ctrl+5")
    while not hasattr(li.page, "annotators"):
        li.press("Ctrl+Tab")
    li.wait()
    assert ("Zhao", "0", "0", "", "0 / 1", "0%") in map(li.page.annotators.line, li.page.annotators.items)

    zhao.wait_until(lambda: zhao.page.dialogs.table.visitors.get(dialog) == "● Li")
    zhao.wait_until(lambda: zhao.page.dialogs.table.owners)
    zhao.press("Alt+Shift+Down")
    assert zhao.page.grid.dialog == dialog
    zhao.wait()
    link = link_of(zhao.project._store.connection)
    before = link.round_trips
    for key in ("Right", "Down", "PgDown", "Space", "Space", "Space", "Ctrl+End", "Left"):
        zhao.press(key)
        zhao.wait()
    zhao.wait_until(lambda: zhao.page.senses.uses.items)
    assert (zhao.page.grid.row, link.round_trips) == (39, before)


def test_edits_are_refused_while_the_server_is_away_and_work_goes_on_after(wang, open_window, cluster):
    with closing(Proxy(cluster)) as proxy:
        user = open_window(Project(replace(wang.path, port=str(proxy.port)), "Zhao"))
        user.wait()
        grid, banner = user.page.grid, user.window.status.offline
        proxy.down = True
        proxy.cut()
        user.wait_until(banner.isVisible)
        user.window.session.suggestions.renew()
        user.press("F8", "Right", "Return")
        assert "nothing was changed" in user.message
        for key in ("Ctrl+2", "Alt+Down"):
            user.press(key)
            assert user.message == "That has to wait until the connection is back."
        wang.words.confirm([Place(grid.ids[1], 0)], "a", "agree")
        proxy.down = False
        user.wait_until(lambda: grid.turn_layout(1).turn.words[0].confirmed)
        assert not banner.isVisible()
        here = grid.here
        assert (here.word, confirmed_by(wang, here)) == (1, None)
        user.press("Return")
        assert confirmed_by(wang, here) == "Zhao"
        user.window.close()
