"""The background work of one window: look-ups, long edits and the workers that run them."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from hualun.db import Project
from hualun.gui.session.progress_box import ProgressBox
from hualun.gui.session.prompts import Prompts
from hualun.gui.session.worker import Worker

Result = TypeVar("Result")

QUICK = 3000
"""This many words can be edited without the window seeming to hang."""
LARGE = QUICK + 1


class Tasks(QObject):
    """Makes the window's workers, and watches, cancels and closes them together."""

    progressed = Signal()
    """Some work has got further, or ended."""
    failed = Signal(object)
    failed_quietly = Signal(object)
    """Carries the failure of work that the user has not asked for."""

    def __init__(self, project: Project, window: QWidget, prompts: Prompts) -> None:
        super().__init__(window)
        self._project, self._window, self._prompts = project, window, prompts
        self._workers: list[Worker] = []
        # Its box is modal, so the user cannot move on.
        self._editor = self._add(Worker(self))

    @property
    def idle(self) -> bool:
        return not any(worker.busy for worker in self._workers)

    @property
    def editing(self) -> bool:
        """Whether a long edit is under way."""
        return self._editor.busy

    @property
    def occupied(self) -> bool:
        """Whether others' edits must wait to be shown.

        An open question stays as it was asked; its answer is refused if its turn has changed.
        """
        return self.editing or self._prompts.picker.isVisible() or bool(QApplication.activePopupWidget())

    @property
    def shown(self) -> list[Worker]:
        """The busy workers that the user is told of, and can cancel."""
        return [worker for worker in self._workers if worker.title and worker.busy]

    def worker(self, title: str = "", quiet: bool = False) -> Worker:
        """Makes a worker whose failures are reported, and for which closing waits.

        A `quiet` one works unasked, and so says nothing of a lost connection.
        """
        return self._add(Worker(self, title, self._prompts.awaiting, quiet), quiet)

    def with_own_project(self, call: Callable[[Project], Result]) -> Callable[[], Result]:
        """Makes a call fit for another thread, by giving it a connection of its own to the project."""
        twin = self._project.twin()

        def run() -> Result:
            with twin() as own:
                return call(own)

        return run

    def look_up(
        self, worker: Worker, quick: bool, call: Callable[[Project], Result], done: Callable[[Result], object]
    ) -> None:
        """Reads from the project: here and now if that is `quick`, and otherwise on the worker's thread."""
        worker.compute(partial(call, self._project) if quick else self.with_own_project(call), done, quick)

    def edit(
        self,
        title: str,
        size: int,
        call: Callable[[Project], Result],
        done: Callable[[Result], object] | None = None,
    ) -> None:
        """Makes an edit to about `size` words. A large one runs on a thread, with progress and Cancel."""
        if size <= QUICK:
            result = call(self._project)
            if done:
                done(result)
            return

        def take(outcome: tuple[Project, Result]) -> None:
            own, result = outcome
            waiting.accept()
            self._project.refresh(ahead=own)
            if done:
                done(result)

        waiting = ProgressBox(self._editor, title, self._window)
        waiting.show()
        self._editor.compute(self.with_own_project(lambda own: (own, call(own))), take)

    def cancel(self) -> None:
        for worker in self.shown:
            worker.stop()

    def close(self) -> None:
        for worker in self._workers:
            worker.close()

    def _add(self, worker: Worker, quiet: bool = False) -> Worker:
        self._workers.append(worker)
        worker.failed.connect(self.failed_quietly if quiet else self.failed)
        worker.progressed.connect(self.progressed)
        worker.ended.connect(self.progressed)
        return worker
