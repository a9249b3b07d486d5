"""Runs a plain call on a thread, and passes on its progress and its result."""

import time
from collections.abc import Callable
from math import inf
from threading import Event, Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from hualun.core import priority
from hualun.core.errors import HualunError
from hualun.core.one_core import one_core
from hualun.core.progress import watching

Result = TypeVar("Result")
Handler = Callable[[Any], object]
_SECONDS_BETWEEN_REPORTS = 0.1


class _Stopped(Exception):
    """Ends a worker's thread at its next report of progress."""


class Worker(QObject):
    """Runs one call at a time. Starting another stops the last, whose result never arrives."""

    progressed = Signal()
    """The call has got further, and `fraction` says how far."""
    failed = Signal(object)
    ended = Signal()
    """After the result or the failure, and after a stop."""
    abandoned = Signal()
    """After a stop or a failure."""
    _posted = Signal(object, object)

    def __init__(
        self,
        parent: QObject,
        title: str = "",
        wrap: Callable[[Handler], Handler] | None = None,
        unasked: bool = False,
    ) -> None:
        """With a title, its work shows in the status bar. `wrap` is put round each handler as work starts.

        Work gives way to the keys: from its start if it is `unasked`, or else once the user goes on typing.
        """
        super().__init__(parent)
        self._wrap, self._unasked = wrap, unasked
        self.title = title
        self.fraction = 0.0
        self._current: Event | None = None
        self._threads: list[Thread] = []
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._current is not None

    def compute(
        self, call: Callable[[], Result], done: Callable[[Result], object] | None = None, quick: bool = False
    ) -> None:
        """Makes a call on a thread and gives `done` the result. A `quick` one is made here and now."""
        if quick:
            self.stop()
            result = call()
            if done:
                done(result)
            return
        if done and self._wrap:
            done = self._wrap(done)
        if self._current:
            self._current.set()
        stop = self._current = Event()
        self.fraction = 0.0
        since, posted_at = -inf if self._unasked else time.monotonic(), -inf

        def watch(fraction: float) -> None:
            nonlocal posted_at
            if stop.is_set():
                raise _Stopped
            priority.give_way_if_wanted(since)
            if (now := time.monotonic()) > posted_at + _SECONDS_BETWEEN_REPORTS:
                posted_at = now
                self._posted.emit(stop, lambda: self._note(fraction))

        def run() -> None:
            try:
                watch(0)
                with one_core(), watching(watch):
                    result = call()
                self._posted.emit(stop, lambda: self._end(done, result))
            except _Stopped:
                self._posted.emit(stop, lambda: self._end(None, None))
            except Exception as error:
                self._posted.emit(stop, lambda error=error: self._end(self._fail, error))

        self._threads = [*filter(Thread.is_alive, self._threads), Thread(target=run)]
        self._threads[-1].start()

    def interrupt(self) -> None:
        """Asks the work to stop, and goes on waiting for it. If it is too late, the result arrives."""
        if self._current:
            self._current.set()

    def stop(self) -> None:
        if self._current:
            self._current.set()
            self._current = None
            self.ended.emit()
            self.abandoned.emit()

    def close(self) -> None:
        self.blockSignals(True)
        self.stop()
        for thread in self._threads:
            thread.join()

    def _deliver(self, stop: Event, news: Callable[[], None]) -> None:
        if stop is self._current:
            news()

    def _fail(self, error: Exception) -> None:
        self.abandoned.emit()
        self.failed.emit(error)

    def _note(self, fraction: float) -> None:
        self.fraction = fraction
        self.progressed.emit()

    def _end(self, take: Handler | None, result: object) -> None:
        self._current = None
        try:
            if take:
                take(result)
        except HualunError as error:
            self.failed.emit(error)
        finally:
            self.ended.emit()
