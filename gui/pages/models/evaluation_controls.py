"""The choices for a test of the models, which never touches those that the project uses."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from PySide6.QtWidgets import QSpinBox, QWidget

from hualun.core.i18n import tr
from hualun.core.learning import jobs
from hualun.core.learning.evaluation import TRAINING_SHARE, EvaluationSetup
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls

Result = TypeVar("Result")


class EvaluationControls(QWidget):
    """The model, the training share and the Run button of a test."""

    def __init__(self, session: Session, start: Callable[[], object], *more: QWidget) -> None:
        super().__init__()
        self._models, self.worker = session.project.models, session.tasks.worker(tr("Testing"))
        self._families = self._models.families.available()
        self.family = controls.combo(
            tr("Model"), (tr(jobs.TITLES[name]) for name in self._families), lambda: None
        )
        self.family.setCurrentIndex(self._families.index(self._models.families.selected))
        self.share = controls.named(QSpinBox(minimum=5, maximum=95, suffix="%"), tr("Train on"))
        self.share.setValue(round(100 * TRAINING_SHARE))
        model, train_on = controls.label(tr("Model"), "muted"), controls.label(tr("Train on"), "muted")
        run = controls.button(tr("Run"), session.guarded(start))
        controls.set_content(self, controls.row(model, self.family, train_on, self.share, *more, run))

    def run(self, test: Callable[[EvaluationSetup], Result], done: Callable[[Result], object]) -> None:
        family, percent = self._families[self.family.currentIndex()], self.share.value()
        share = TRAINING_SHARE if percent == round(100 * TRAINING_SHARE) else percent / 100
        self.worker.compute(lambda: test(replace(self._models.setup(family), share=share)), done)
