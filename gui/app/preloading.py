"""Loads the other pages' code ahead of need, without holding up a key."""

import gc
from collections.abc import Callable, Iterator
from importlib import import_module
from pkgutil import walk_packages

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

PACKAGES = (
    "core.formats",
    "core.search",
    "core.statistics",
    "core.review",
    "core.explain",
    "core.team",
    "db.team",
    "db.api",
    "gui.menus",
    "gui.pages",
)
"""Each comes after those that it imports, so that no one step loads much."""
_STEP_MS = 5


class Preloader(QTimer):
    """Imports one module at a time on the window's thread, the only one that may make Qt classes."""

    def __init__(self, parent: QObject, paused: Callable[[], bool]) -> None:
        """Once started, it goes on for as long as the user has `paused`."""
        super().__init__(parent, interval=_STEP_MS)
        self._paused, self._modules = paused, _modules()
        self.timeout.connect(self._step)

    def _step(self) -> None:
        if not self._paused():
            self.stop()
        elif name := next(self._modules, None):
            import_module(name)
        else:
            self.stop()
            # The chart library loads in one long step, so it waits until the keys go to another program.
            if QGuiApplication.applicationState() != Qt.ApplicationState.ApplicationActive:
                import_module("pyqtgraph")


def _modules() -> Iterator[str]:
    for name in PACKAGES:
        package = import_module(f"hualun.{name}")
        yield from (module.name for module in walk_packages(package.__path__, f"{package.__name__}."))
    # Modules stay, and a collection that walked them all would cost several frames.
    gc.freeze()
