"""The recording of the dialog on screen, with as much of its waveform as has been looked at."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from hualun.core.corpus import Floats
from hualun.core.errors import HualunError
from hualun.core.formats import waveform
from hualun.core.formats.tiers.tier_source import time_origin
from hualun.core.i18n import tr
from hualun.db import Change
from hualun.gui.pages.annotate.grid import Grid


class Recording(QObject):
    """Follows the grid from dialog to dialog. The waveform is read on a worker, only where it shows."""

    switched = Signal()
    """The dialog, or its link, is another."""
    read = Signal()
    """More of the waveform is there."""

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._grid, self._worker = grid, grid.session.tasks.worker()
        self._dialog: int | None = None
        self._stale = False
        self._tiles: dict[int, Floats] = {}
        self.path: Path | None = None
        self.origin = 0
        """What to add to a turn's time to find it in the recording."""
        self.problem = ""
        """Why there is no waveform."""
        grid.moved.connect(self.follow)
        grid.session.events.changed.connect(self._note_change)

    def follow(self) -> None:
        dialog, dialogs = self._grid.dialog if self._grid.ids else None, self._grid.project.dialogs
        if dialog == self._dialog and not self._stale:
            return
        before, self._dialog, self._stale = (self._dialog, self.path), dialog, False
        try:
            self.path = dialogs.recording(dialog) if dialog else None
            self.origin = time_origin(dialogs.head(dialog)) if dialog and self.path else 0
        except HualunError:  # The dialog has just been deleted, and the grid is about to leave it.
            self.path = None
        if before != (dialog, self.path):
            self._worker.stop()
            missing = self.path and not self.path.is_file()
            self.problem = tr("There is no recording at {path}.", path=self.path) if missing else ""
            self._tiles = {}
            self.switched.emit()

    def outline(self, start: float, end: float, columns: int) -> Floats:
        """The peaks between two of the turns' times. What has not been read is silent, and is asked for."""
        start, end = start + self.origin, end + self.origin
        missing = [index for index in waveform.tiles_of(start, end) if index not in self._tiles]
        if missing and (path := self.path) and not self.problem and not self._worker.busy:
            self._worker.compute(lambda: _read(path, missing), self._take)
        return waveform.outline(self._tiles, start, end, columns)

    def _take(self, found: dict[int, Floats] | HualunError) -> None:
        if isinstance(found, HualunError):
            self.problem = str(found)
        else:
            self._tiles |= found
        self.read.emit()

    def _note_change(self, change: Change) -> None:
        self._stale |= change.dialog_list or change.everything


def _read(path: Path, indices: list[int]) -> dict[int, Floats] | HualunError:
    try:
        return {index: waveform.read_tile(path, index) for index in indices}
    except HualunError as error:
        return error
