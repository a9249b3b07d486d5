"""What the last retraining changed, and how the held-out score has moved as the corpus grew."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLabel, QWidget

from hualun.core.explain.retraining import ChangedSuggestion, Retraining
from hualun.core.i18n import tr
from hualun.core.learning import jobs
from hualun.core.tags import pair_name
from hualun.core.turns import Place
from hualun.db import Change, Run
from hualun.gui.pages.base import Page
from hualun.gui.pages.shared.concordance import context_columns, in_context
from hualun.gui.pages.shared.plots import Curve, Plot
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.tables import Column, Table


def _line(change: ChangedSuggestion) -> Sequence[str]:
    word = change.turn.words[change.word]
    context = in_context(change.turn.text, word.start, word.end)
    return *context, pair_name(*change.before), pair_name(*change.after)


def score_curves(history: Sequence[Run]) -> list[Curve]:
    """For each family, its main held-out score against the size of the data. The latest of a size counts."""
    points: dict[str, dict[float, float]] = {}
    for run in history:
        name, score = next(iter(run.scores.items()))
        points.setdefault(f"{tr(jobs.TITLES[run.family])} · {tr(name)}", {})[run.size] = score
    return [Curve(name, sorted(found.items()), group) for group, (name, found) in enumerate(points.items())]


class RetrainingPage(Page):
    """The Progress tab."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._worker = session.tasks.worker(tr("Comparing the last two models"))
        self._compared: int | None = None
        """The run whose changes show."""
        columns = [*context_columns(), Column(tr("Was"), 110, "muted"), Column(tr("Now"), 110)]
        self.changes = Table[ChangedSuggestion](tr("Changed suggestions"), columns, _line)
        self.plot = Plot(tr("The held-out score as the corpus grew"))
        self.job = controls.combo(tr("Model"), (tr(jobs.TITLES[job]) for job in jobs.JOBS), self._draw)
        self.summary, self.trend = (controls.label(role="muted", wrap=True) for _ in range(2))

        def titled(title: str, note: QLabel) -> QWidget:
            return controls.column(controls.label(title, "heading"), controls.shrinkable(note), spacing=2)

        scores = titled(self.plot.accessibleName(), self.trend)
        left = controls.panel(titled(tr("What the last retraining changed"), self.summary), self.changes)
        right = controls.panel(controls.row(scores, self.job, grow=scores), self.plot)
        controls.set_content(self, controls.split("retraining", {left: 780, right: 580}, left))
        self.setFocusProxy(self.changes)
        self.menus = {tr("&Progress"): session.bind(self, self)}
        self.changes.chosen.connect(lambda: session.jump("Annotate", self.place()))
        self._worker.abandoned.connect(self._tell_of_stop)

    def place(self) -> Place | None:
        return self.changes.current.place if self.changes.current else None

    def refresh(self, change: Change) -> None:
        self._draw()
        if change.everything or self._run_in_use() != self._compared:
            self.compare()

    def resuggest(self) -> None:
        self.refresh(Change())

    @command("Compare the last two models again", "Ctrl+R", hint="compare again")
    def compare(self) -> None:
        self._compared = self._run_in_use()
        turn = self.project.turns.find(self.session.position.last("word").turn)
        dialog = turn.dialog if turn else None
        self.summary.clear()
        if self.project.settings.get("blind"):
            self._worker.stop()
            self._show_nothing(tr("Suggestions are hidden in blind mode."))
            return
        self._show_nothing(tr("Comparing the last two models"))
        self.session.tasks.look_up(
            self._worker, False, lambda own: own.inspector.last_retraining(dialog), self._take
        )

    @command("The scores of the next model", "F3", hint="next model")
    def next_job(self) -> None:
        controls.cycle(self.job)

    @command("Save the plot as a picture…", "Ctrl+Shift+S", hint="save the plot")
    def save_plot(self) -> None:
        self.plot.save(self.session, "scores")

    def _run_in_use(self) -> int | None:
        run = self.project.models.chosen("senses")
        return run.id if run else None

    def _take(self, retraining: Retraining | None) -> None:
        if not retraining:
            self._show_nothing(
                tr("The suggestions that change show here, once the model has been retrained.")
            )
            return
        self.summary.setText(retraining.summary)
        self.changes.empty = tr("No suggestion has changed.")
        self.changes.show_items(retraining.changes)

    def _show_nothing(self, why: str) -> None:
        self.changes.empty = why
        self.changes.show_items(())

    def _tell_of_stop(self) -> None:
        self._show_nothing(tr("This was stopped before it had finished."))

    def _draw(self) -> None:
        history = self.project.inspector.history(jobs.JOBS[self.job.currentIndex()])
        self.plot.show_curves(tr("words or trees learnt from"), "%", score_curves(history))
        self.trend.setText(
            tr("Each run is scored on its own held-out turns, so small runs scatter.")
            if history
            else tr("No run has had enough data to hold some out yet.")
        )
