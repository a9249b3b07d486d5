"""Puts the work of the window's thread in order: a key, its repaint, and only then whatever can wait."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from hualun.core import priority
from hualun.core.errors import HualunError
from hualun.gui.widgets.overrides import safe_overrides

Steps = Iterator[None]
"""A chore, which yields after every few milliseconds of work. A key waits for one step at most."""
_KEY, _REPAINT = QEvent.Type.ShortcutOverride, QEvent.Type.UpdateRequest
_BETWEEN_KEYS = 0.5
"""In seconds. For so long after a key, another is likely."""


def _in_one_step(call: Callable[[], object]) -> Steps:
    call()
    yield from ()


@safe_overrides
class Chores(QObject):
    """Does chores a step at a time between keys. Workers stand still for each key and each step."""

    _repaint_is_due = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._chores: dict[object, Steps] = {}
        self._owed: list[Callable[[], object]] = []
        """The calls to make before the window closes, if they are still waiting."""
        self.last_key = 0.0
        """When the last key was pressed, by `time.monotonic`."""
        self._before_repaint: dict[Callable[[], object], None] = {}
        self._repainted = QTimer(self, singleShot=True, interval=0)
        self._next_step = QTimer(self, singleShot=True, interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._repainted.timeout.connect(self._go_on)
        self._next_step.timeout.connect(self._step)
        # Qt repaints after all other posted events.
        self._repaint_is_due.connect(self._prepare_repaint, Qt.ConnectionType.QueuedConnection)
        window.installEventFilter(self)

    @property
    def idle(self) -> bool:
        return not (self._chores or self._before_repaint)

    def before_repaint(self, call: Callable[[], object]) -> None:
        """Makes a call once, after all that the key does and in time for its repaint."""
        self._before_repaint[call] = None
        self._repaint_is_due.emit()

    def start(self, chore: Callable[[], Steps]) -> None:
        """Starts a chore after the next repaint. One that is under way starts again."""
        self._chores[chore] = chore()
        self._wait_for_repaint()

    def do(self, call: Callable[[], object], even_on_closing: bool = False) -> None:
        """Makes a short call after the next repaint."""
        self._chores[call] = _in_one_step(call)
        if even_on_closing:
            self._owed = [*(each for each in self._owed if each in self._chores), call]
        self._wait_for_repaint()

    def cancel(self, chore: Callable[[], Steps]) -> None:
        self._chores.pop(chore, None)

    def finish(self) -> None:
        """Does all that is left now."""
        while self._chores:
            self._step()
        priority.release()

    def close(self) -> None:
        for call in self._owed:
            if call in self._chores:
                with suppress(HualunError):
                    call()
        self._chores.clear()
        self._before_repaint.clear()
        priority.release()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The window is asked about each key before that is acted on.
        if event.type() == _KEY:
            self.last_key = time.monotonic()
            self._claim()
        elif event.type() == _REPAINT and time.monotonic() < self.last_key + _BETWEEN_KEYS:
            # Beside a worker, painting is slow enough to hold up the next key.
            self._claim()
        return False

    def _prepare_repaint(self) -> None:
        while self._before_repaint:
            del self._before_repaint[call := next(iter(self._before_repaint))]
            call()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _claim(self) -> None:
        priority.claim()
        self._wait_for_repaint()

    def _wait_for_repaint(self) -> None:
        self._next_step.stop()
        self._repainted.start()

    def _go_on(self) -> None:
        priority.release()
        if self._chores:
            self._next_step.start()

    def _step(self) -> None:
        for chore, steps in list(self._chores.items())[:1]:
            self._claim()
            # Chores take turns.
            self._chores[chore] = self._chores.pop(chore)
            try:
                next(steps)
            except StopIteration:
                if self._chores.get(chore) is steps:
                    del self._chores[chore]
