"""The status bar: messages, progress and the state of training."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QProgressBar, QStatusBar, QWidget

from hualun.core.i18n import mark, tr
from hualun.core.learning.jobs import TITLES
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import face, tooltip
from hualun.gui.widgets.overrides import safe_overrides

_ROLES = {"reader": mark("reader"), "annotator": mark("annotator"), "manager": mark("manager")}


@safe_overrides
class LossLine(QWidget):
    """A small plot of the loss of the training that is running."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._training = session.training
        self.setFixedSize(QSize(70, 18))
        self.setToolTip(tr("The training loss by epoch"))

    def paintEvent(self, event: QPaintEvent) -> None:
        losses = [point.loss for point in self._training.curve.points]
        if len(losses) > 1 and (top := max(losses)):
            step = self.width() / (len(losses) - 1)
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(theme.colours().accent, 1.5))
                painter.drawPolyline(
                    [QPointF(n * step, 17 - 16 * loss / top) for n, loss in enumerate(losses)]
                )


class _Running(QWidget):
    """What is running, how far it has got, and a button to end it."""

    def __init__(self, button: QWidget, *details: QWidget) -> None:
        super().__init__()
        self._title, self._bar = controls.label(role="muted"), QProgressBar(textVisible=False)
        self._bar.setFixedWidth(90)
        controls.set_content(self, controls.row(self._title, *details, self._bar, button))

    def show_progress(self, title: str, done: float) -> None:
        self.setVisible(bool(title))
        self._title.setText(title)
        self._bar.setValue(round(100 * done))


class StatusBar(QStatusBar):
    """The status bar: the last message, running work, the totals, the model and the annotator."""

    def __init__(self, session: Session, rename: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self.setSizeGripEnabled(False)
        self.message, self.totals = controls.shrinkable(controls.label()), controls.label(role="muted")
        self.model, self._loss = controls.label(role="muted"), LossLine(session)
        self.training = _Running(controls.button(tr("Stop"), session.training.stop), self._loss)
        self.task = _Running(controls.button(tr("Cancel"), session.tasks.cancel))
        self.banner = controls.label(role="banner", wrap=True)
        """Above the key hints, for a problem that is too long for the bar."""
        lost = tr(
            "The connection to the server is lost. Your edits so far are saved, and new ones are refused"
            " until it is back. Hualun keeps trying."
        )
        self.offline = controls.label(lost, "banner", wrap=True)
        """Above the key hints, for as long as the server is away."""
        self.company = controls.label(role="muted")
        self.annotator = controls.button("", rename)
        self.annotator.setToolTip(tr("Your name, which is kept with each confirmation"))
        self.addWidget(controls.row(self.message, margin=4), 1)
        self.addPermanentWidget(
            controls.row(
                self.task, self.totals, self.model, self.training, self.company, self.annotator, spacing=14
            )
        )
        session.live.connection_changed.connect(self._show_connection)
        session.live.presence_changed.connect(self._show_company)
        self._show_company()
        session.events.message.connect(self._say)
        session.tasks.progressed.connect(self._show_task)
        for signal in (session.events.changed, session.training.changed, session.suggestions.renewed):
            signal.connect(lambda *_: session.chores.do(self.refresh))
        self.refresh()
        self._show_task()

    def refresh(self) -> None:
        project, training = self._session.project, self._session.training
        done, total = project.counts.confirmed, project.counts.words
        self.totals.setText(tr("{done:,} of {total:,} words confirmed", done=done, total=total))
        role = f" · {tr(_ROLES[project.role])}" if project.live else ""
        self.annotator.setText(project.annotator.replace("&", "&&") + role)
        self.model.setVisible(not training.job)
        title = ""
        if training.job:
            epoch = max(training.curve.epoch, 1)
            title = tr("training {job}: epoch {epoch}", job=tr(TITLES[training.job]), epoch=epoch)
            self._loss.update()
        elif not (found := project.models.in_use("senses")):
            self.model.setText(tr("no model yet"))
        else:
            run = found[0]._replace(revision=max(found[0].revision, found[0].updated))
            name = tr("{family} model", family=tr(TITLES[project.models.families.in_effect(run)]))
            behind = training.idle and project.models.is_behind(run)
            self.model.setText(tr("{model}, behind the data", model=name) if behind else name)
        self.training.show_progress(title, training.fraction)

    def _show_connection(self) -> None:
        online = self._session.live.online
        self.offline.setVisible(not online)
        if online:
            self._session.say(tr("The connection is back."))

    def _show_company(self) -> None:
        names = sorted({other.who for other in self._session.live.others})
        self.company.setVisible(bool(names))
        self.company.setText(tr("{n} more online", n=len(names)))
        self.company.setToolTip(tooltip(*names))

    def _show_task(self) -> None:
        if workers := self._session.tasks.shown:
            self.task.show_progress(workers[0].title, workers[0].fraction)
        else:
            self.task.hide()

    def _say(self, message: str, problem: bool) -> None:
        self.message.setText(message)
        self.banner.setText(message)
        self.banner.setVisible(problem and face().width(message) > self.message.width())
        controls.set_role(self.message, "error" if problem else "")
