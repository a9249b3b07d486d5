import sys
import wave

import pytest

from hualun.core.turns import Place


@pytest.fixture
def timed(user, choose_files, tmp_path):
    with wave.open(str(choose_files(tmp_path / "二.wav")), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * 8000 * 3))
    turn = Place(user.page.place().turn)
    user.project.turns.change("Time it", turn, lambda turn: turn._replace(start_ms=1000, end_ms=1300))
    return user


def test_a_turn_without_times_cannot_be_played(user):
    user.press("Ctrl+P")
    assert "no times" in user.message


def test_the_recording_is_linked_and_the_missing_extra_is_explained(timed, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", None)
    timed.press("Ctrl+P")
    assert timed.project.dialogs.recording(timed.page.grid.dialog) == tmp_path / "二.wav"
    assert "pip install PySide6-Addons" in timed.message


@pytest.mark.no_qt_log
def test_one_key_plays_just_the_turn(timed):
    timed.press("Ctrl+P")
    player, positions = timed.page.listening.player, []
    player.positionChanged.connect(positions.append)
    timed.wait_until(lambda: player.position() >= 1300 and not player.isPlaying())
    assert 1000 <= min(positions) <= max(positions) < 2900
