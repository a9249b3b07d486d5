"""Gets the reference's models ready in the background, so that the window never waits for them."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from hualun.core.i18n import tr
from hualun.db import Change, Project
from hualun.gui.session.tasks import Tasks


class ReferenceLoading(QObject):
    """Until the models are ready, the reference suggests from its lexicon and its counts."""

    ready = Signal()
    """The reference, or its models, have changed."""
    missing = Signal(str)
    """Carries the reason why the reference cannot be used."""

    def __init__(self, project: Project, tasks: Tasks, parent: QObject) -> None:
        super().__init__(parent)
        self._reference, self._worker = project.reference, tasks.worker(tr("Learning from the reference"))
        self._reference.waits = False
        self._borrowed = project.borrowed
        self._preparing: object = None
        project.subscribe(self._note_change)
        QTimer.singleShot(0, self, self.start)

    def start(self) -> None:
        """Starts whatever work the reference now needs."""
        self._preparing = self._wanted()
        if prepare := self._reference.preparing() or self._borrowed.preparing():
            self._worker.compute(prepare, self._adopt)
        else:
            self._worker.stop()
            self._tell_problem()

    def _adopt(self, outcome: Callable[[], None]) -> None:
        outcome()
        self.ready.emit()
        self.start()

    def _tell_problem(self) -> None:
        if problem := self._reference.problem:
            self.missing.emit(problem)

    def _note_change(self, change: Change) -> None:
        # The family follows the settings, and the language of the first dialogs.
        may_differ = change.settings or change.models or change.reordered_dialogs or change.tags
        if may_differ and self._wanted() != self._preparing:
            self.start()

    def _wanted(self) -> object:
        return self._reference.source, self._reference.family(), self._borrowed.wanted()
