"""Commands that link a dialog to its recording and play its turns."""

import sys
from pathlib import Path
from typing import Any

from PySide6.QtCore import QUrl, qVersion

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command


class Playback:
    """The commands on a dialog's recording, and its player."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._session, self._project = grid, grid.session, grid.project
        self.player: Any = None
        self._start: int | None = None
        """Where to begin, once the recording has loaded."""
        self._end: int | None = None

    @command("Play the turn, or stop", "Ctrl+P", "`")
    def play(self) -> None:
        if self.player and self.player.isPlaying():
            self.player.pause()
            return
        turn = self._grid.current.turn
        start = turn.words[0].start_ms if turn.start_ms is None else turn.start_ms
        if start is None:
            raise HualunError(
                tr("This turn has no times. They come with CHAT, ELAN, TextGrid and spreadsheets.")
            )
        path = self._project.dialogs.recording(turn.dialog)
        if not (path := path if path and path.is_file() else self.link()):
            return
        self.player = self.player or self._make_player()
        self._start, self._end = start, turn.end_ms or turn.words[-1].end_ms
        self.player.setSource(QUrl.fromLocalFile(path))
        self._begin()

    @command("Link the dialog to its recording…")
    def link(self) -> Path | None:
        dialog, kinds = self._grid.current.turn.dialog, "(*.wav *.mp3 *.flac *.ogg *.m4a *.mp4 *.mov);;(*)"
        path = next(iter(file_dialogs.ask_paths(self._grid, tr("The dialog's recording"), kinds)), None)
        if path:
            self._project.dialogs.set_recording(dialog, path)
        return path

    def _make_player(self) -> Any:
        try:
            from PySide6.QtMultimedia import QAudioOutput, QMediaPlayer
        except ModuleNotFoundError as error:
            how = f"{sys.executable} -m pip install PySide6-Addons=={qVersion()}"
            raise HualunError(
                tr("Playing needs Hualun's audio extra. To get it: {command}", command=how)
            ) from error
        except ImportError as error:
            raise HualunError(tr("Playing needs a system library: {error}", error=error)) from error
        player = QMediaPlayer(self._grid)
        player.setAudioOutput(QAudioOutput(player))
        player.mediaStatusChanged.connect(lambda _: self._begin())
        player.positionChanged.connect(self._watch)
        player.errorOccurred.connect(lambda _, text: self._session.warn(text))
        return player

    def _begin(self) -> None:
        status = self.player.MediaStatus
        if self._start is not None and self.player.mediaStatus() not in (status.NoMedia, status.LoadingMedia):
            start, self._start = self._start, None
            self.player.setPosition(start)
            self.player.play()

    def _watch(self, position: int) -> None:
        if self._end is not None and position >= self._end and self._start is None:
            self.player.pause()
