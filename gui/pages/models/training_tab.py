"""Settings, loss curves and the saved runs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.learning import jobs
from hualun.db import Change, Run
from hualun.gui.pages.base import Page
from hualun.gui.pages.models.settings import FIELDS, SettingsForm, applies
from hualun.gui.pages.shared.plots import Curve, Plot
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.drawing import time_text
from hualun.gui.widgets.picker import Choice, menu
from hualun.gui.widgets.tables import Column, Table

_COMPARED = 4


class RunsPage(Page):
    """The Training tab."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        columns = [
            Column("", 24, "strong"),
            Column(tr("Saved run"), 190),
            Column(tr("When"), 124, "muted"),
            Column(tr("Learnt from"), 104, right=True),
            Column(tr("Held-out scores")),
            Column(tr("State"), 120, "muted"),
        ]
        self.table = Table[Run](tr("Runs"), columns, self._line, tr("No model is trained yet. F5 trains."))
        self.table.setSelectionMode(self.table.SelectionMode.ExtendedSelection)
        self.form, self.plot = SettingsForm(session), Plot(tr("Loss curves"))
        self.heading, self.details = controls.label(role="heading"), controls.label(role="muted", wrap=True)
        curves = controls.panel(controls.shrinkable(self.heading), self.plot)
        runs = controls.column(
            self.table, controls.row(controls.shrinkable(self.details), margin=8), grow=self.table, paper=True
        )
        right = controls.split("curves", {curves: 330, runs: 260}, curves, vertical=True)
        controls.set_content(
            self,
            controls.split(
                "runs", {controls.scrolling(self.form, tr("Model to train")): 510, right: 850}, right
            ),
        )
        self.setFocusProxy(self.table)
        self.menus = {tr("&Runs"): session.bind(self, self)}
        # Drawing takes longer than an epoch may.
        self._drawing = QTimer(self, singleShot=True, interval=150)
        self._drawing.timeout.connect(self._draw)
        session.training.changed.connect(self._draw_soon)
        self.table.selectionModel().selectionChanged.connect(self._draw_soon)
        self.table.chosen.connect(lambda: session.attempt(self.use))

    def refresh(self, change: Change) -> None:
        self.resuggest()

    def resuggest(self) -> None:
        if (runs := self.project.models.runs()) != self.table.items:
            self.table.show_keeping(runs)
        self.table.redraw()

    @command("Suggest with this run", typed="Enter", hint="use", needs="annotator")
    def use(self) -> None:
        self.project.models.use(self._run)
        self.session.training.stop()
        self.session.suggestions.set_alpha(None)
        if self.session.training.automatic:
            self.session.say(
                tr("It is in use until learning as you work makes one that is as good. F4 turns that off.")
            )

    @command("Compare with the next run", typed="Shift+Down", hint="compare")
    def compare(self) -> None:
        self.table.selectionModel().select(self.table.model().index(self.table.row + 1, 0), self.table.ADDING)

    @command("Name the run, and so keep it…", "F2", hint="name", needs="annotator")
    def rename(self) -> None:
        def rename(run: Run, name: str) -> None:
            self.project.models.rename(run, name)
            self.resuggest()

        self.session.prompts.ask_text(tr("The run's name"), partial(rename, self._run), self._run.name)

    @command("Delete the run…", "Del", hint="delete", needs="annotator")
    def delete(self) -> None:
        def delete(run: Run) -> None:
            self.project.models.delete(run)
            self.session.suggestions.renew()

        choice = Choice(tr("Delete it. This cannot be undone."), partial(delete, self._run))
        self.session.prompts.ask(menu(tr("Delete {tag}?", tag=self._name(self._run)), [choice]))

    @command("Train the next family of model", "Ctrl+M", hint="other model", needs="annotator")
    def next_family(self) -> None:
        controls.cycle(self.form.family)

    @command("Learn as you work, or stop doing so", "F4", needs="annotator")
    def toggle_automatic(self) -> None:
        self.form.automatic.click()

    @command("Between the runs and the settings", "F6", hint="settings")
    def swap_focus(self) -> None:
        controls.swap_focus(self.table, self.form.boxes["senses", "hidden"])

    @command("Save the plot as a picture…", "Ctrl+Shift+S")
    def save_plot(self) -> None:
        self.plot.save(self.session, "loss")

    @property
    def _run(self) -> Run:
        if not self.table.current:
            raise HualunError(tr("No run is selected."))
        return self.table.current

    @staticmethod
    def _name(run: Run) -> str:
        kind = tr("{job}, {family}", job=tr(jobs.TITLES[run.job]), family=tr(jobs.TITLES[run.family]))
        return f"{run.name} · {kind}" if run.name else kind

    def _line(self, run: Run) -> Sequence[str]:
        models = self.project.models
        used = (chosen := models.chosen(run.job)) is not None and chosen.id == run.id
        tick = "✓" if used else ""
        return tick, self._name(run), time_text(run.at), run.amount, run.score_text or "–", self._state(run)

    def _state(self, run: Run) -> str:
        if self.project.models.lost_attempt(run):
            return tr("still the best")
        if self.project.models.is_behind(run):
            return tr("behind the data")
        return tr("automatic") if run.automatic else ""

    def _draw_soon(self) -> None:
        if self.isVisible() and not self._drawing.isActive():
            self._drawing.start()

    def _draw(self) -> None:
        training, runs = self.session.training, self.table.selected[:_COMPARED]
        named = [(f"{n}. {self._name(run)}", run.curve) for n, run in enumerate(runs, 1)]
        heading = tr("The selected runs")
        if training.job:
            heading = tr("Training {job} now", job=tr(jobs.TITLES[training.job]))
            named = [(tr(jobs.TITLES[training.job]), list(training.curve.points))]
        curves = []
        for group, (name, epochs) in enumerate(named):
            trained = [(epoch or 0, loss) for epoch, loss, _ in epochs if loss is not None]
            held_out = [(epoch or 0, loss) for epoch, _, loss in epochs if loss is not None]
            curves += [
                Curve(f"{name} · {tr('training')}", trained, group),
                Curve(f"{name} · {tr('held out')}", held_out, group, dashed=True),
            ]
        self.heading.setText(heading)
        self.plot.show_curves(tr("epoch"), tr("loss"), curves)
        self.details.setText("\n".join(f"{n}. {self._settings(run, runs)}" for n, run in enumerate(runs, 1)))

    @staticmethod
    def _settings(run: Run, runs: Sequence[Run]) -> str:
        """Beside other runs, only the settings in which they differ."""
        names = [name for name in FIELDS if applies(name, run.job, run.family)]
        differing = [name for name in names if len({getattr(other.settings, name) for other in runs}) > 1]
        values = ((name, getattr(run.settings, name)) for name in differing or names)
        return " · ".join(
            f"{tr(FIELDS[name].title)} {value or (tr('auto') if name.endswith('hidden') else 0)}"
            for name, value in values
        )
