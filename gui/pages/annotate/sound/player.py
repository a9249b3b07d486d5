"""Plays stretches of a recording. Qt's multimedia module is loaded on first use."""

import sys
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, QUrl, Signal, qVersion

from hualun.core.errors import HualunError
from hualun.core.i18n import tr


class Player(QObject):
    """A position in a recording, which moves while it plays. Times are milliseconds of the recording."""

    moved = Signal()
    """The position has changed, or playing has started or stopped."""
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.position = 0
        self.looping = False
        self.speed = 1.0
        self._media: Any = None
        self._start = 0
        self._end: int | None = None
        self._loading = False
        # Qt's own signal comes too seldom to stop at the end of a word.
        self._clock = QTimer(self, interval=16)
        self._clock.timeout.connect(self._tick)

    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    def play(self, path: Path, start: int, end: int | None = None) -> None:
        self._media = self._media or self._load_qt()
        self._start, self._end, self.position, self._loading = start, end, start, True
        self._media.setSource(QUrl.fromLocalFile(path))
        self._clock.start()
        self._tick()

    def stop(self) -> None:
        if self.playing:
            self._clock.stop()
            self._media.pause()
            self.moved.emit()

    def seek(self, position: int) -> None:
        """Playing, it goes on from there to the end of the recording."""
        self.position = self._start = max(position, 0)
        self._end, self._loading = None, self.playing
        self.moved.emit()

    def set_looping(self, looping: bool) -> None:
        self.looping = looping
        self.moved.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        if self._media:
            self._media.setPlaybackRate(speed)
        self.moved.emit()

    def _tick(self) -> None:
        media, status = self._media, self._media.MediaStatus
        if not self._loading:
            self.position = media.position()
            at_end = self._end is not None and self.position >= self._end
            if at_end or media.mediaStatus() == status.EndOfMedia:
                self._loading = self.looping and self._end is not None
                if not self._loading:
                    self.stop()
        elif media.mediaStatus() not in (status.NoMedia, status.LoadingMedia):
            self._loading = False
            media.setPosition(self._start)
            media.play()
        self.moved.emit()

    def _fail(self, _: object, text: str) -> None:
        self.stop()
        self.failed.emit(text)

    def _load_qt(self) -> Any:
        try:
            from PySide6.QtMultimedia import QAudioOutput, QMediaPlayer
        except ModuleNotFoundError as error:
            how = f"{sys.executable} -m pip install PySide6-Addons=={qVersion()}"
            raise HualunError(
                tr("Playing needs Hualun's audio extra. To get it: {command}", command=how)
            ) from error
        except ImportError as error:
            raise HualunError(tr("Playing needs a system library: {error}", error=error)) from error
        media = QMediaPlayer(self)
        media.setAudioOutput(QAudioOutput(media))
        media.setPlaybackRate(self.speed)
        media.errorOccurred.connect(self._fail)
        return media
