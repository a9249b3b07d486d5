"""The window's offer of the encoder, and its encoding in the background."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hualun.core.learning.contract import finish
from hualun.core.learning.encoder.folders import model_folder
from hualun.core.learning.encoder.manifest import GRAPH, is_installed
from hualun.core.learning.encoder.runtime import Runtime
from hualun.core.turns import Status
from hualun.db import Project
from tests.gui.conftest import CONFIRMED, TO_DO


def click(user, button):
    assert button.isVisible()
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    user.look()


def test_the_offer_is_made_once_and_only_for_chinese(open_window, new_project, mirror):
    user = open_window(new_project("I/r go/v"), offer_encoder=True)
    offer = user.window.encoder_offer
    assert not offer.isVisible()
    user.project.dialogs.new("", CONFIRMED)
    user.look()
    assert "3 MB from 127.0.0.1" in offer.text.text()
    click(user, offer.decline)
    user.project.dialogs.new("", TO_DO)
    assert not offer.isVisible()
    assert not open_window(
        new_project(CONFIRMED, name="q"), offer_encoder=True
    ).window.encoder_offer.isVisible()
    assert mirror.requests == []


def test_work_goes_on_during_a_download_which_can_be_cancelled_and_resumed(mirror, open_window, new_project):
    user = open_window(new_project(CONFIRMED, TO_DO), offer_encoder=True)
    user.window.session.training.automatic = True
    offer, confirmed = user.window.encoder_offer, user.project.counts.confirmed
    mirror.flowing.clear()
    click(user, offer.download)
    user.wait_until(lambda: offer.worker.fraction > 0.45)
    assert offer.text.text() == "Downloading the encoder: 2 of 3 MB"
    user.press("Return")
    assert user.project.counts.confirmed > confirmed
    click(user, offer.cancel)
    user.wait_until(lambda: not offer.isVisible(), 10)
    mirror.flowing.set()
    assert not is_installed()

    user.command("Install the encoder")
    user.press("Return")
    user.wait_until(lambda: not offer.worker.busy)
    user.wait()
    assert mirror.requests[-1][1] > 0
    assert user.project.models.chosen("words").family == "pretrained"


def test_a_failure_stays_in_view_beside_the_other_ways(
    mirror, open_window, new_project, bert_folder, choose_files
):
    user = open_window(new_project(CONFIRMED), offer_encoder=True)
    offer = user.window.encoder_offer
    mirror.files.clear()
    click(user, offer.download)
    user.wait_until(lambda: "404" in offer.text.text())
    choose_files(bert_folder)
    click(user, offer.other_ways)
    user.answer("folder")
    user.wait_until(lambda: not offer.isVisible())
    assert is_installed()


def test_the_form_lists_pretrained_once_the_encoder_is_there(encoder_home, user, bert_folder, choose_files):
    user.press("Ctrl+6")
    form = user.page.form
    assert form.family.count() == 2
    choose_files(bert_folder)
    click(user, form.install)
    user.answer("folder")
    user.wait_until(lambda: not form.install.isVisible())
    assert (form.family.count(), form.family.currentText()) == (3, "pretrained")
    user.press("Ctrl+M", "Ctrl+M")
    assert user.project.models.families.selected == "default"


@pytest.fixture
def long_dialog(encoder, new_project):
    """A project with a pretrained sense model, and many turns that are not encoded."""
    with new_project(CONFIRMED, "\n".join(f"我 明天 行 {number}" for number in range(300))) as project:
        finish(project.models.train("senses"))
    return project.path


def test_the_window_never_waits_and_the_turns_on_screen_come_first(
    long_dialog, encoder, open_window, monkeypatch
):
    calls, release, encode = [], threading.Event(), Runtime.encode

    def held(self, texts):
        calls.append((threading.current_thread(), list(texts)))
        assert release.wait(30)
        return encode(self, texts)

    monkeypatch.setattr(Runtime, "encode", held)
    user = open_window(Project(long_dialog))
    user.wait_until(lambda: calls)
    user.press("Return")
    [first] = user.project.turns.many(user.project.turns.ids()[3:4])
    assert first.words[0].status == Status.CONFIRMED
    release.set()
    user.wait_until(lambda: "我明天行299" in encoder.cache)
    assert threading.main_thread() not in [thread for thread, _ in calls]
    assert "我明天行1" in calls[0][1]
    assert len(calls[0][1]) < 60


def test_a_damaged_encoder_is_reported_and_default_goes_on_suggesting(
    long_dialog, encoder, open_window, monkeypatch
):
    (model_folder() / GRAPH).write_bytes(b"junk")
    monkeypatch.setattr(encoder, "_runtime", None)
    user = open_window(Project(long_dialog))
    user.wait_until(lambda: "damaged" in user.message)
    confirmed = user.project.counts.confirmed
    user.press("Return")
    user.wait()
    assert user.project.counts.confirmed > confirmed


def test_the_offer_can_be_declined_by_keyboard(open_window, new_project, mirror):
    user = open_window(new_project(CONFIRMED), offer_encoder=True)
    focus = user.focus
    user.press("Shift+F9")
    user.answer("no")
    assert not user.window.encoder_offer.isVisible()
    assert (user.focus, mirror.requests) == (focus, [])
