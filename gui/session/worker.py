"""Drives a generator of progress on a thread."""

from collections.abc import Callable
from threading import Event, Thread
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from hualun.core.errors import HualunError
from hualun.core.learning.contract import Progress, T, Work, finish
from hualun.core.progress import watching

Handler = Callable[[Any], object]


class _Stopped(Exception):
    """Ends a worker's thread at its next report of progress."""


class Worker(QObject):
    """Runs one piece of work at a time. Starting another stops the last, whose result never arrives."""

    progressed = Signal(object)
    failed = Signal(object)
    ended = Signal()
    """After the result or the failure, and after a stop."""
    abandoned = Signal()
    """After a stop or a failure."""
    _posted = Signal(object, object)

    def __init__(
        self, parent: QObject, title: str = "", wrap: Callable[[Handler], Handler] | None = None
    ) -> None:
        """With a title, its work shows in the status bar. `wrap` is put round each handler as work starts."""
        super().__init__(parent)
        self._wrap = wrap
        self.title, self.done = title, 0.0
        self._current: Event | None = None
        self._threads: list[Thread] = []
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._current is not None

    def start(self, work: Work[T], done: Callable[[T], object] | None = None) -> None:
        if done and self._wrap:
            done = self._wrap(done)
        if self._current:
            self._current.set()
        stop = self._current = Event()
        self.done = 0

        def report(progress: Progress) -> None:
            if stop.is_set():
                raise _Stopped
            self._posted.emit(stop, lambda: self._note(progress))

        def run() -> None:
            try:
                with watching(lambda done: report(Progress(0, done))):
                    result = finish(work, report)
                self._posted.emit(stop, lambda: self._end(done, result))
            except _Stopped:
                self._posted.emit(stop, lambda: self._end(None, None))
            except Exception as error:
                self._posted.emit(stop, lambda error=error: self._end(self._fail, error))

        self._threads = [*filter(Thread.is_alive, self._threads), Thread(target=run)]
        self._threads[-1].start()

    def compute(
        self, call: Callable[[], T], done: Callable[[T], object] | None = None, quick: bool = False
    ) -> None:
        """Runs a plain call. One that is known to be `quick` is made here and now."""
        if quick:
            self.stop()
            result = call()
            if done:
                done(result)
        else:
            self.start(_at_once(call), done)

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

    def _note(self, progress: Progress) -> None:
        self.done = progress.done
        self.progressed.emit(progress)

    def _end(self, take: Handler | None, result: object) -> None:
        self._current = None
        try:
            if take:
                take(result)
        except HualunError as error:
            self.failed.emit(error)
        finally:
            self.ended.emit()


def _at_once(compute: Callable[[], T]) -> Work[T]:
    yield Progress(0, 0)
    return compute()
