"""How far the work on each dialog has got."""

from collections.abc import Iterable
from contextlib import suppress

from hualun.db import Change, OfflineError
from hualun.gui.pages.annotate.grid import Grid


class DialogProgress:
    """A dialog is finished once its words are confirmed, and its turns in the layers that show."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._project = grid, grid.project
        self._layers: list[str] = []
        self._waiting: dict[int, bool] = {}
        """For the dialogs whose words are all confirmed, whether those layers still want work."""

    def share(self, dialog: int) -> float:
        """The share of its words that are confirmed."""
        counts = self._project.dialogs.counts(dialog)
        return counts.confirmed / max(counts.words, 1)

    def is_finished(self, dialog: int) -> bool:
        self.read_ahead([dialog])
        return self.share(dialog) == 1 and not self._waiting.get(dialog)

    def read_ahead(self, dialogs: Iterable[int]) -> None:
        """Asks about many dialogs in one query."""
        if self._layers != (shown := [layer.name for layer in self._grid.layers.shown()]):
            self._layers, self._waiting = shown, {}
        if shown and (
            unknown := [key for key in dialogs if key not in self._waiting and self.share(key) == 1]
        ):
            with suppress(OfflineError):
                waiting = self._project.layers.dialogs_waiting(unknown, shown)
                self._waiting |= {key: key in waiting for key in unknown}

    def follow(self, change: Change) -> None:
        """Takes in an edit."""
        for key in list(self._waiting) if change.everything else change.dialogs:
            self._waiting.pop(key, None)
