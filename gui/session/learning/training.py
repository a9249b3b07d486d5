"""Trains in the background: when asked, and by itself as the user works."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.learning import jobs
from hualun.core.learning.contract import Family, Job, LossCurve
from hualun.db import Change, Learner, OfflineError, Outcome, Project, TrainerBusyError
from hualun.gui.session.worker import Worker

_SETTLE_MS = 120
_PAUSE_MS = 30_000
_SAVE_MS = 5_000


class Training(QObject):
    """Runs the learner's work on threads. Quick updates have their own, and never wait for a retraining."""

    changed = Signal()
    """What is running, or how far it has got."""
    model_changed = Signal(str)
    """A job has another model."""
    failed = Signal(object)

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self._project, self._learner = project, Learner(project)
        self.job: Job | None = None
        self.curve = LossCurve()
        """The losses of the running job. Each run has its own, so a stopped one cannot add to the next."""
        self._asked: list[tuple[Job, Family]] = []
        self._held = self._paused = False
        self._trainer, self._updater, self._saver = (Worker(self, unasked=True) for _ in range(3))
        self.settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        """Keeps learning out of the way of the key that called for it."""
        self._pausing = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._saving = QTimer(self, singleShot=True, interval=_SAVE_MS)
        """Gathers the quick updates of several keys into one write."""
        self._saving.timeout.connect(self._save_updates)
        self.settling.timeout.connect(self._advance)
        self._pausing.timeout.connect(self._pause)
        self._trainer.progressed.connect(self.changed)
        for worker in (self._trainer, self._updater):
            worker.failed.connect(self._fail)
        self._trainer.ended.connect(self._advance)
        self._updater.ended.connect(self._update)
        project.subscribe(self._note_change)
        self.settling.start()
        self._pausing.start()

    @property
    def automatic(self) -> bool:
        return bool(self._project.settings.get("learn as you work", True)) and not self._project.read_only

    @automatic.setter
    def automatic(self, on: bool) -> None:
        self._project.settings.set("learn as you work", on)
        self.reconsider()

    @property
    def family(self) -> Family:
        """The family that Train uses."""
        return self._project.models.families.selected

    @property
    def fraction(self) -> float:
        """How much of the running job is done."""
        return self._trainer.fraction

    @property
    def idle(self) -> bool:
        return not (self._trainer.busy or self._updater.busy or self._saver.busy or self.settling.isActive())

    def train(self) -> None:
        if who := None if self._trainer.busy else self._project.models.trainer():
            raise TrainerBusyError(who)
        self._asked = [(job, self.family) for job in jobs.jobs_of(self.family) if self._learner.amount(job)]
        if not self._asked:
            raise HualunError(tr("There is nothing to train on yet. Confirm some words, or complete a tree."))
        self._held = False
        if self._trainer.busy:
            self._trainer.stop()
        else:
            self._advance()

    def reconsider(self) -> None:
        """Looks again at what is due, after a change outside the project's data."""
        self._held = False
        self._advance()

    def stop(self) -> None:
        """Stops training. Nothing starts by itself again before the next edit."""
        self._asked, self._held = [], True
        self._trainer.stop()

    def close(self) -> None:
        self._trainer.close()
        self._updater.close()
        self._saving.stop()
        self._saver.close()

    def _note_change(self, change: Change) -> None:
        self._paused = False
        self._pausing.start()
        if change.jobs or change.everything or change.settings or change.models:
            self._held = False
            if not self.settling.isActive():
                self.settling.start()

    def _pause(self) -> None:
        self._paused = True
        self._advance()

    @property
    def _learning(self) -> bool:
        return self.automatic and not self._held

    def _advance(self) -> None:
        self._attempt(self._start_what_is_due)

    def _update(self) -> None:
        self._attempt(self._start_update)

    def _attempt(self, start: Callable[[], None]) -> None:
        try:
            start()
        except OfflineError as error:
            self._fail(error)
            self.job = self.job if self._trainer.busy else None
            self.changed.emit()

    def _start_update(self) -> None:
        if self._learning and not self._updater.busy and (update := self._learner.update()):
            self._updater.compute(update, lambda outcome: self._adopt("senses", outcome))

    def _start_what_is_due(self) -> None:
        self._start_update()
        if self._trainer.busy:
            return
        family = None
        if self._asked:
            self.job, family = self._asked.pop(0)
        else:
            self.job = self._learner.due(self._paused) if self._learning else None
        if job := self.job:
            self.curve = LossCurve()
            self._trainer.compute(
                self._learner.retraining(job, family, self.curve.note),
                lambda outcome: self._adopt(job, outcome),
            )
        self.changed.emit()

    def _adopt(self, job: Job, outcome: Outcome) -> None:
        outcome()
        if not self._saving.isActive():
            self._saving.start()
        self.model_changed.emit(job)

    def _save_updates(self) -> None:
        self._saver.compute(self._project.models.save_updates)

    def _fail(self, error: Exception) -> None:
        self._asked, self._held = [], True
        self.failed.emit(error)
