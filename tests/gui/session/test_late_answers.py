"""What comes from the background never takes the keys of a user who has moved on."""

from threading import Event

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from hualun.core.learning import inspection
from hualun.core.learning.contract import finish
from hualun.db import Backup, Project
from tests.gui import stored


@pytest.fixture
def hold(monkeypatch):
    """Makes a function wait until the event that this gives is set."""
    release = Event()

    def held(owner, name):
        call = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: release.wait(20) and call(*given))
        return release

    yield held
    release.set()


def prompt(user):
    picker = user.window.session.prompts.picker
    return picker.title.text() if picker.isVisible() else None


def test_an_answer_that_is_waited_for_is_shown(trained, hold):
    release = hold(inspection, "expected_errors")
    trained.press("Ctrl+U")
    release.set()
    trained.wait()
    assert prompt(trained).startswith("Turns by the number of wrong suggestions")


@pytest.mark.parametrize("key", ["Right", "Return", "F6"])
def test_an_answer_asks_nothing_of_a_user_who_has_gone_on_working(trained, hold, key):
    release = hold(inspection, "expected_errors")
    trained.press("Ctrl+U", key)
    release.set()
    trained.wait()
    assert prompt(trained) is None
    assert "after you had moved on" in trained.message


def test_an_answer_leaves_a_half_typed_note_alone(trained, hold):
    release, place = hold(inspection, "expected_errors"), trained.page.place()
    trained.press("Ctrl+U", "Ctrl+M")
    trained.type("see ")
    release.set()
    trained.wait()
    trained.answer("above")
    assert trained.project.turns.get(place.turn).words[place.word].note == "see above"


def test_the_keys_work_after_an_answer_came_behind_the_import_box(trained, hold, choose_files, tmp_path):
    release, confirmed = hold(inspection, "expected_errors"), trained.project.counts.confirmed
    choose_files(tmp_path / "a.txt").write_text("A: 你好\n", "utf-8")
    trained.press("Ctrl+U", "Ctrl+Shift+O")
    release.set()
    trained.wait()
    assert prompt(trained) is None
    trained.press("Esc")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    trained.press("Return")
    assert trained.project.counts.confirmed == confirmed + 1


def test_a_restored_backup_does_not_replace_a_window_that_is_in_use(user, hold):
    user.project.backups.take()
    release, window = hold(Backup, "restore"), user.window
    user.command("restore")
    user.press("Return", "Ctrl+M")
    release.set()
    user.wait()
    assert user.window is window
    assert user.message.startswith("Wrote")
    user.answer("kept")
    assert stored.turns(user)[3].words[0].note == "kept"


def test_a_model_that_another_program_trained_is_used(user):
    assert user.window.status.model.text() == "no model yet"
    with Project(user.project.path, "bo") as other:
        finish(other.models.train("senses"))
    user.window.maintenance.tick()
    assert user.window.session.suggestions.suggester.model
    user.look()
    assert user.window.status.model.text() == "default model"


def test_a_setting_that_another_program_changed_is_followed_and_closes_no_prompt(user):
    user.press("Ctrl+M")
    with Project(user.project.path, "bo") as other:
        other.settings.set("learn as you work", True)
    assert user.project.refresh()
    user.wait()
    assert user.window.session.suggestions.suggester.model
    assert prompt(user)
