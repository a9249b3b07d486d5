"""Compares annotators' files, and settles their disagreements in this project."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, tr
from hualun.core.team.compare.agreement import Score
from hualun.core.team.compare.comparing import MEASURES, Comparison
from hualun.core.team.differences import Difference
from hualun.core.turns import Place
from hualun.db import Change, Location, start_adjudication
from hualun.gui.pages.review.differences import DifferencesPage
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.picker import Choice, menu
from hualun.gui.widgets.tables import Column, Table


def _figure(value: float | None, style: str = ".3f") -> str:
    return "–" if value is None else format(value, style)


def _score_rows(comparison: Comparison) -> Iterator[list[str]]:
    def scored(
        who: str, kind: str, scores: Mapping[str, Score], layers: Mapping[str, Score]
    ) -> Iterator[list[str]]:
        named = [*((tr(MEASURES[name]), score) for name, score in scores.items()), *layers.items()]
        for name, (items, percent, kappa) in named:
            yield [who, name, f"{items:,}", _figure(percent, ".1f"), f"{kind} {_figure(kappa)}"]

    for pair in comparison.pairs:
        who = f"{pair.first + 1} · {pair.second + 1}"
        yield from scored(who, tr("Cohen's κ"), pair.scores, pair.layers)
        for name, overlap in (
            (tr("Words"), pair.words),
            (tr("Brackets"), pair.brackets),
            *pair.spans.items(),
        ):
            yield [who, name, f"{max(overlap.first, overlap.second):,}", "", f"F1 {_figure(overlap.f1)}"]
    yield from scored(tr("all"), tr("Fleiss' κ"), comparison.scores, comparison.layer_scores)


class AgreementPage(DifferencesPage):
    """The Agreement tab: the figures, and the disagreements to settle."""

    def __init__(self, session: Session) -> None:
        super().__init__(
            session, tr("Ctrl+R compares two or more annotators' projects, or one with this project.")
        )
        self._comparison: Comparison | None = None
        self._settled: set[int] = set()
        self._taken: dict[int, str] = {}
        self._worker = session.tasks.worker(tr("Comparing"))
        self._headings = tr("Who"), tr("On"), tr("Items"), tr("Agree %"), tr("Score")
        widths = zip(self._headings, (50, 0, 60, 66, 120), strict=True)
        columns = [Column(title, width, right=n > 1) for n, (title, width) in enumerate(widths)]
        self.scores = Table[Sequence[str]](tr("Agreement"), columns, lambda row: row)
        titles = {tr("Compare…"): self.compare, tr("Start an adjudication project…"): self.adjudicate}
        buttons = [controls.button(title, session.guarded(act)) for title, act in titles.items()]
        self.lay_out(
            "agreement", buttons, controls.split("scores", {self.table: 930, self.scores: 430}, self.table)
        )
        self.scores.hide()
        self.menus = {tr("&Team"): session.bind(self, self)}
        if paths := self.project.team.compared:
            self._compare(paths)

    def state(self, difference: Difference) -> str:
        return self._taken.get(difference.key, "✓") if difference.key in self._settled else ""

    def place(self) -> Place | None:
        return self.project.team.place_of(self.table.current) if self.table.current else None

    def settle(self, difference: Difference, version: int | None) -> None:
        if difference.site:
            self.project.team.settle(difference, version)
            self._taken[difference.key] = "✓" if version is None else str(version + 1)
        else:
            title = tr("This cannot be settled here: the annotators' own files are left as they are.")
            self.session.prompts.ask(
                menu(title, [Choice(tr("Start an adjudication project…"), self.adjudicate)])
            )

    def refresh(self, change: Change) -> None:
        if comparison := self._comparison:
            self._settled = self.project.team.settled(comparison.disagreements)
            counts = {
                "turns": count_of(comparison.turns, "turn"),
                "count": count_of(len(comparison.disagreements), "disagreement"),
            }
            text = tr("{turns} compared: {count}, {n} settled.", n=len(self._settled), **counts)
            if left_out := sum(comparison.left_out):
                text += " " + tr(
                    "Left out: {turns} that only one file has.", turns=count_of(left_out, "turn")
                )
            self.summary.setText(text)
            self.table.redraw()

    @command("Compare annotators' projects…", "Ctrl+R", hint="compare")
    def compare(self) -> None:
        if paths := file_dialogs.ask_projects(self, tr("The annotators' projects")):
            if len(paths) == 1 and self.project.live:
                raise HualunError(tr("Choose two files or more. Save a copy makes one of this project."))
            self._compare(paths if len(paths) > 1 else [self.project.path, *paths])

    @command("Take an annotator's version", typed="1–9", hint="settle", needs="annotator")
    def take_first(self) -> None:
        self.take(0)

    @command("Keep what this project has", "0", hint="keep", needs="annotator")
    def keep(self) -> None:
        self.take(None)

    @command("Start an adjudication project…", "Ctrl+N")
    def adjudicate(self) -> None:
        if not (comparison := self._comparison):
            raise HualunError(tr("Compare some projects first."))
        if path := file_dialogs.ask_beside(
            self.session, self, "adjudicated", file_dialogs.PROJECTS, replace=False
        ):
            start = partial(start_adjudication, comparison, path)
            self._worker.compute(start, lambda _: self.session.events.open_requested.emit(path))

    @command("Save the table…", "Ctrl+S", hint="save scores")
    def save_table(self) -> None:
        file_dialogs.save_table(self.session, self, "agreement", [self._headings, *self.scores.items])

    def _compare(self, paths: Sequence[Location]) -> None:
        def take(comparison: Comparison) -> None:
            self._comparison, self.table.empty = comparison, tr("They agree on all that they have confirmed.")
            self.refresh(Change())
            self.scores.show_items(list(_score_rows(comparison)), -1)
            self.scores.show()
            self.show_differences(comparison.disagreements, comparison.names)

        self._worker.compute(partial(self.project.team.compare, paths), take)
