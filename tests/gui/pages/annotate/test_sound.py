"""Playing a recording, and timing turns by it."""

import sys
import wave

import pytest
from PySide6.QtCore import QPoint, Qt

from tests.gui import stored

pytestmark = pytest.mark.no_qt_log


@pytest.fixture
def recording(choose_files, tmp_path):
    with wave.open(str(path := choose_files(tmp_path / "二.wav")), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * 8000 * 20))
    return path


@pytest.fixture
def linked(user, recording):
    assert user.page.sound.isHidden()
    user.command("link the dialog")
    assert user.page.sound.isVisible()
    return user


@pytest.fixture
def timed(linked):
    linked.project.turns.set_times(linked.page.place().turn, 1000, 1300)
    return linked


def times(user):
    return [(turn.start_ms, turn.end_ms) for turn in stored.turns(user)[-3:]]


def test_the_recording_is_linked_and_the_missing_extra_is_explained(user, recording, monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", None)
    user.press("Ctrl+P")
    assert user.project.dialogs.recording(user.page.grid.dialog) == recording
    assert "pip install PySide6-Addons" in user.message


def test_one_key_plays_just_the_turn_and_a_loop_plays_it_again(timed):
    player, positions = timed.page.sound.commands.player, []
    player.moved.connect(lambda: positions.append(player.position))
    timed.press("Ctrl+P")
    timed.wait_until(lambda: not player.playing)
    assert 1000 <= min(positions) < 1300 <= max(positions) < 2900
    timed.press("Alt+O", "Alt+W")
    positions.clear()
    timed.press("Ctrl+P")
    timed.wait_until(lambda: max(positions) >= 1300 > positions[-1])
    assert (player.playing, player.speed) == (True, 0.75)


def test_edges_are_keyed_dragged_and_undone(timed, qtbot):
    view = timed.page.sound.commands.view

    def at(time):
        return QPoint(round(view.x_of(time)), 30)

    timed.press("Alt+[", "Alt+.")
    assert times(timed)[0] == (950, 1350)
    qtbot.mousePress(view, Qt.MouseButton.LeftButton, pos=at(1350))
    qtbot.mouseMove(view, at(3000))
    qtbot.mouseRelease(view, Qt.MouseButton.LeftButton, pos=at(3000))
    assert times(timed)[0] == (950, pytest.approx(3000, abs=20))
    qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=at(2000))
    timed.press("Ctrl+[")
    assert times(timed)[0] == pytest.approx((2000, 3000), abs=20)
    timed.press("Ctrl+Z", "Ctrl+Z")
    assert times(timed)[0] == (950, 1350)


def test_an_untimed_dialog_is_aligned_with_one_key_a_turn(linked):
    player = linked.page.sound.commands.player

    def mark_at(time):
        player.seek(time)
        linked.press("Space")

    linked.press("Alt+K")
    for time in (1200, 3200):
        mark_at(time)
    linked.press("Backspace")
    for time in (4200, 7200, 9200):
        mark_at(time)
    assert times(linked) == [(1000, 4000), (4000, 7000), (7000, 9000)]
    assert (player.playing, linked.focus) == (False, linked.page.grid)


def test_another_recording_starts_at_its_beginning(linked, recording):
    linked.project.dialogs.set_recording(next(iter(linked.project.dialogs.titles())), recording)
    commands = linked.page.sound.commands
    commands.player.seek(9000)
    linked.press("Alt+Up")
    assert commands.view.playhead == 0
