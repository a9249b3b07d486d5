"""The corpus at a glance: Table 1, the tags' frequencies, and progress by dialog and annotator."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hualun.core.i18n import mark, tr
from hualun.core.turns import Place
from hualun.db import Annotator, Change, Overview, Project, Workload
from hualun.gui.pages.base import Page
from hualun.gui.pages.shared.plots import Plot
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.session.tasks import QUICK
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import bar, time_text
from hualun.gui.widgets.tables import Column, Table
from hualun.gui.widgets.tag_questions import LAYER_TITLES

_AMBIGUITY = {
    "ambiguous": mark("with 2+ senses"),
    "pos_ambiguous": mark("POS-ambiguous"),
    "semantic_ambiguous": mark("semantically ambiguous"),
}
_BARS = 40


def _figure(title: str, width: int = 70) -> Column:
    return Column(title, width, right=True)


def _percentage(confirmed: int, words: int) -> str:
    """Rounded down, so that 100% means finished."""
    return f"{100 * confirmed // max(words, 1)}%"


class _Dialogs(Table[int]):
    """The dialogs, each with its counts and a bar for how much is confirmed."""

    def __init__(self, session: Session) -> None:
        figures = map(_figure, (tr("Turns"), tr("Trees"), tr("Words")))
        columns = [Column(tr("Dialog")), *figures, _figure(tr("Confirmed"), 130)]
        super().__init__(tr("Dialogs"), columns, self.line, tr("No dialogs."))
        self._dialogs = session.project.dialogs
        self.titles: dict[int, str] = {}

    def line(self, key: int) -> Sequence[str]:
        counts = self._dialogs.counts(key)
        figures = (f"{figure:,}" for figure in (counts.turns, counts.trees, counts.words))
        return self.titles[key], *figures, _percentage(counts.confirmed, counts.words)

    def paint_cell(self, painter: QPainter, rect: QRectF, row: int, column: int) -> None:
        super().paint_cell(painter, rect, row, column)
        if column == self.model().columnCount() - 1:
            counts = self._dialogs.counts(self.items[row])
            space = QRectF(rect.x() + 16, rect.center().y() - 2, rect.width() / 2, 4)
            bar(painter, space, counts.confirmed / max(counts.words, 1), theme.colours().good)


class _People(Table[Annotator]):
    """What each person has confirmed and, once dialogs are assigned, how far each has got with theirs."""

    def __init__(self) -> None:
        self._columns = [
            Column(tr("Annotator")),
            _figure(tr("Words"), 80),
            _figure(tr("Trees")),
            _figure(tr("Last active"), 130),
        ]
        super().__init__(tr("Annotators"), self._columns, self.line, tr("Nothing is confirmed yet."))
        self._loads: dict[str, Workload] = {}

    def show_people(self, annotators: Sequence[Annotator], loads: Sequence[Workload]) -> None:
        if bool(loads) != bool(self._loads):
            assigned = [_figure(tr("Dialogs done"), 100), _figure(tr("Confirmed"), 90)] if loads else []
            self.set_columns([*self._columns, *assigned])
        self._loads = {load.who: load for load in loads}
        idle = sorted(self._loads.keys() - {one.name for one in annotators})
        scroll = self.verticalScrollBar().value()
        self.show_items([*annotators, *(Annotator(name, words=0, trees=0, last=0) for name in idle)], -1)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scroll)

    def line(self, one: Annotator) -> Sequence[str]:
        done = share = ""
        if load := self._loads.get(one.name):
            done = f"{load.finished} / {load.dialogs}"
            share = _percentage(load.confirmed, load.words)
        last = time_text(one.last) if one.last else ""
        return one.name or tr("(imported)"), f"{one.words:,}", f"{one.trees:,}", last, done, share


class OverviewPage(Page):
    """The Overview tab."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._stats_worker = session.tasks.worker(quiet=True)
        self._worker, self._overview = session.tasks.worker(quiet=True), Overview([], {})
        self._outdated = False
        columns = [Column(), _figure(tr("lexicon"), 120), _figure(tr("corpus"), 130)]
        self.ambiguity = Table[Sequence[str]](tr("Table 1: ambiguity"), columns, lambda row: row)
        self.annotators = _People()
        self.dialogs, self.plot = _Dialogs(session), Plot(tr("Tag frequencies"))
        self.layers = controls.combo(tr("Tag set"), map(tr, LAYER_TITLES.values()), self._draw)

        ambiguity, annotators, dialogs = (
            controls.panel(controls.label(table.accessibleName(), "heading"), table)
            for table in (self.ambiguity, self.annotators, self.dialogs)
        )
        # A team needs room for its people.
        name, height = ("team overview", 230) if session.live.on_server else ("overview", 120)
        left = controls.split(f"{name} left", {ambiguity: 200, annotators: height}, annotators, vertical=True)
        top = controls.split("overview top", {left: 600, dialogs: 760}, dialogs)
        chart = controls.panel(
            controls.row(controls.label(tr("Tag frequencies"), "heading"), self.layers, None), self.plot
        )
        controls.set_content(
            self, controls.split(name, {top: 210 + height, chart: 370 - height}, top, vertical=True)
        )
        self.setFocusProxy(self.dialogs)
        self.menus = {tr("&Overview"): session.bind(self, self)}
        self.dialogs.chosen.connect(lambda: session.jump("Annotate", self.place()))

    def place(self) -> Place | None:
        turns = next(self.project.turns.scan(self.dialogs.current or 0, "anything"), None)
        return Place(turns[0].id) if turns else None

    def refresh(self, change: Change) -> None:
        quick = len(self.project.lexicon.by_id) <= QUICK
        self.session.tasks.look_up(self._stats_worker, quick, Project.stats, self._show_ambiguity)
        self.dialogs.titles = self.project.dialogs.titles()
        self.dialogs.show_items(list(self.dialogs.titles), None)
        # A busy team's edits would start the counting afresh for ever, so they wait their turn.
        self._outdated = self._worker.busy and self.session.live.arriving
        if not self._outdated:
            self._count()

    @command("Next set: POS, semantic classes, phrase labels", "F3", hint="next set")
    def next_layer(self) -> None:
        controls.cycle(self.layers)

    @command("Save the tags' frequencies…", "Ctrl+S", hint="save table")
    def save_table(self) -> None:
        headings = self.layers.currentText(), tr("Uses")
        file_dialogs.save_table(self.session, self, "tags", [headings, *self._frequencies])

    @command("Save the plot as a picture…", "Ctrl+Shift+S", hint="save plot")
    def save_plot(self) -> None:
        self.plot.save(self.session, "tags")

    @property
    def _frequencies(self) -> list[tuple[str, int]]:
        return self._overview.tags.get(list(LAYER_TITLES)[self.layers.currentIndex()], [])

    def _show_ambiguity(self, stats: dict[str, int]) -> None:
        wholes = stats["entries"], stats["confirmed"]
        rows = [[tr("words"), *(f"{whole:,}" for whole in wholes)]]
        for key, title in _AMBIGUITY.items():
            parts = zip((stats[f"{key}_entries"], stats[f"{key}_words"]), wholes, strict=True)
            rows.append([tr(title), *(f"{part:,} ({part / max(whole, 1):.1%})" for part, whole in parts)])
        self.ambiguity.show_items(rows, -1)

    def _count(self) -> None:
        self._outdated = False
        self._worker.compute(self.project.review.overview, self._take)

    def _take(self, overview: Overview) -> None:
        self._overview = overview
        self.annotators.show_people(overview.annotators, self.project.assignments.progress())
        self._draw()
        if self._outdated:
            self._count()

    def _draw(self) -> None:
        cut = tr("the {n} most used", n=_BARS) if len(self._frequencies) > _BARS else ""
        self.plot.show_bars(cut, tr("Uses"), self._frequencies[:_BARS])
