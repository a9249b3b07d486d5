"""Loads and makes the other pages ahead of need, without holding up a key."""

import gc
from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import chain
from pkgutil import walk_packages

from PySide6.QtCore import QObject, QTimer

from hualun.gui.session.chores import Steps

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
_QT_MODULES = "QtCore", "QtGui", "QtWidgets"
_LIBRARIES = "xml.etree.ElementTree", "fractions", "conllu", "multiprocessing.connection", "pydoc", "cProfile"
"""The larger of the modules that ours and the chart library import."""
_CLASSES_AT_ONCE = 20
_STEP_MS = 5


class Preloader(QTimer):
    """Loads a little at a time on the window's thread, the only one that may make Qt classes."""

    def __init__(self, parent: QObject, paused: Callable[[], bool], pages: Iterable[None] = ()) -> None:
        """Once started, it goes on for as long as the user has `paused`. Its last steps are `pages`."""
        super().__init__(parent, interval=_STEP_MS)
        self._paused, self._steps = paused, chain(_loading(), pages, _freezing())
        self.timeout.connect(self._step)

    def _step(self) -> None:
        if not self._paused() or next(self._steps, True):
            self.stop()


def _loading() -> Steps:
    for name in _LIBRARIES:
        import_module(name)
        yield
    for name in PACKAGES:
        package = import_module(f"hualun.{name}")
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
            yield
    # PySide makes a class when it is first named, and the chart library names them all in one go.
    for name in _QT_MODULES:
        qt = import_module(f"PySide6.{name}")
        for count, class_name in enumerate(dir(qt)):
            getattr(qt, class_name)
            if not count % _CLASSES_AT_ONCE:
                yield
    import_module("pyqtgraph")
    yield


def _freezing() -> Steps:
    # What has been loaded stays, and a collection that walked it all would cost several frames.
    gc.freeze()
    yield
