"""A query, its concordance and its counts."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, mark, tr
from hualun.core.progress import report
from hualun.core.search.cql.lexer import is_cql, quoted
from hualun.core.search.hits import GROUPINGS, Grouping, Hit, Order, count_hits, sorted_hits
from hualun.core.search.query import QueryError
from hualun.core.turns import Place
from hualun.db import Change
from hualun.gui.pages.base import Page
from hualun.gui.pages.search.recut_commands import RecutCommands
from hualun.gui.pages.search.results import Results
from hualun.gui.pages.search.retag_commands import RetagCommands
from hualun.gui.pages.shared.examples import ExampleCommands
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.session.tasks import QUICK
from hualun.gui.widgets import controls
from hualun.gui.widgets.drawing import tooltip, utf16_length
from hualun.gui.widgets.tables import Column, Table

_ORDERS: dict[Order | None, str] = {
    None: mark("In reading order"),
    "left": mark("By left context"),
    "hit": mark("By the hit"),
    "right": mark("By right context"),
}
_GROUPINGS: dict[Grouping, str] = {
    "tag": mark("Count by sense"),
    "word": mark("Count by word"),
    "hit": mark("Count by the hit"),
    "pos": mark("Count by POS"),
    "sem": mark("Count by class"),
    "speaker": mark("Count by speaker"),
}
_EXAMPLES = """
明天下午
[word="行" & pos="a"]
[pos="t"] []{0,2} @[word="点|号"]
a:[] "不" b:[] :: a.word=b.word
"""


class ConcordancePage(Page):
    """The hits of a query, which is run as the user types."""

    shows_words = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._found: list[Hit] = []
        """In reading order. The search adds to it from its thread."""
        self._searched_at = self.project.revision
        self._searcher, self._sorter = session.tasks.worker(tr("Searching")), session.tasks.worker()
        self._counter, self._writer = session.tasks.worker(), session.tasks.worker(tr("Exporting"))
        self.field, self.results = controls.text_field(tr("Any text, or a CQL query")), Results(session)
        self.order = controls.combo(tr("Order"), map(tr, _ORDERS.values()), self._sort)
        self.grouping = controls.combo(tr("Counts"), map(tr, _GROUPINGS.values()), self._count)
        self.exact = QCheckBox(tr("Exact characters"))
        self.exact.setToolTip(tooltip(tr("Tells Simplified from Traditional, and full from half width.")))
        self.exact.toggled.connect(lambda _: self._search())
        self.summary = controls.shrinkable(controls.label(role="muted"))
        columns = [Column(), Column("", 70, "muted", right=True)]
        self.counts = Table[tuple[str, int]](
            tr("Counts"), columns, lambda row: (row[0] or "–", f"{row[1]:,}")
        )
        head = controls.column(
            controls.row(self.field, self.exact, self.order, grow=self.field), self.summary, spacing=6
        )
        left, right = controls.panel(head, self.results), controls.panel(self.grouping, self.counts)
        controls.set_content(self, controls.split("search", {left: 1130, right: 230}, left))
        self.setFocusProxy(self.field)
        self.menus = {
            tr("&Search"): [
                *session.bind(self, self),
                *session.bind(ExampleCommands(session, self, self.results.ticked_or_current), self),
            ],
            tr("&Retag"): [
                *session.bind(RetagCommands(session, self.results, self._summarise), self.results),
                *session.bind(RecutCommands(session, self.results, self._search), self.results),
            ],
        }
        self._typing = QTimer(self, singleShot=True, interval=200)
        self._typing.timeout.connect(self._search)
        self.field.textEdited.connect(lambda _: self._typing.start())
        self.field.returnPressed.connect(self.search)
        self._searcher.progressed.connect(self._show_found)
        self._searcher.abandoned.connect(self._tell_of_stop)
        self.results.chosen.connect(lambda: session.jump("Annotate", self.place()))
        self.counts.chosen.connect(self._tick_group)
        self._search()

    def place(self) -> Place | None:
        hit = self.results.current
        return now.place if hit and (now := self.results.now(hit)) else None

    def show_place(self, place: Place) -> None:
        form = self.project.turns.get(place.turn).form(place.word)
        self.search_for(f"[word{'=' if form.isalnum() else '=='}{quoted(form)}]")

    def search_for(self, query: str) -> None:
        self.field.setText(query)
        self.search()

    def show_step(self, step: object) -> None:
        """The hits stay as they are."""

    def refresh(self, change: Change) -> None:
        if change.dialog_list:
            self.results.titles = self.project.dialogs.titles()
        if change.reordered_dialogs or change.everything:
            self.results.renumber()
        self.results.redraw()
        if change.turns or change.tags or change.forms:
            self._count()

    @command("Search again", "F9")
    def search(self) -> None:
        if error := self._search():
            text = self.field.text()
            start, end = (utf16_length(text[:column]) for column in (error.column - 1, error.column))
            self.field.setFocus()
            self.field.setSelection(start, end - start)
        elif self.field.text().strip():
            self.results.setFocus()
            self.setFocusProxy(self.results)

    @command("Change the query", "Ctrl+F", hint="query")
    def edit_query(self) -> None:
        controls.focus_and_select(self.field)

    @command("Exact characters, or any variants")
    def toggle_exact(self) -> None:
        self.exact.toggle()

    @command("Next order of the hits", "F3", hint="sort")
    def next_order(self) -> None:
        controls.cycle(self.order)

    @command("Next way of counting", "F4", hint="count by")
    def next_grouping(self) -> None:
        controls.cycle(self.grouping)

    @command("Between the hits and the counts", "F6")
    def swap_focus(self) -> None:
        controls.swap_focus(self.results, self.counts)

    @command("Export the hits…", "Ctrl+S", hint="export")
    def export(self) -> None:
        if not (hits := self.results.items):
            raise HualunError(tr("There are no hits to export."))
        if path := file_dialogs.ask_beside(self.session, self, "hits", file_dialogs.TABLES):
            write = self.session.tasks.with_own_project(
                lambda own: own.search.export(list(filter(None, own.search.current(hits))), path)
            )
            self._writer.compute(write, lambda _: self.session.say(tr("Wrote {path}.", path=path)))

    @command("Save the counts…")
    def save_counts(self) -> None:
        file_dialogs.save_table(
            self.session, self, "counts", [(self.grouping.currentText(), tr("Hits")), *self.counts.items]
        )

    @property
    def _grouping(self) -> Grouping:
        return list(_GROUPINGS)[self.grouping.currentIndex()]

    def _search(self) -> QueryError | None:
        self._typing.stop()
        found = self._found = []
        self._searched_at = self.project.revision
        for worker in (self._searcher, self._sorter, self._counter):
            worker.stop()
        self.results.ticked = set()
        self._show([])
        self.counts.show_items(())
        self.exact.setEnabled(not is_cql(query := self.field.text()))
        if not query.strip():
            self.results.empty = tr("Type any text, or CQL. For example:") + "\n" + _EXAMPLES
            return None
        try:
            batches = self.project.search.batches(query, self.exact.isChecked())
        except QueryError as error:
            self.results.empty = ""
            self.summary.setText(str(error))
            controls.set_role(self.summary, "error")
            return error

        def gather() -> None:
            for batch in batches:
                found.extend(batch)
                # The search reports its own fraction. This report has the new hits shown.
                report(self._searcher.fraction)

        self.results.empty = tr("Searching")
        self._searcher.compute(gather, lambda _: self._sort())
        return None

    def _tell_of_stop(self) -> None:
        self.results.empty = ""
        self.summary.setText(tr("This was stopped before it had finished."))
        self.results.redraw()

    def _show_found(self) -> None:
        if len(self._found) > len(self.results.items):
            self._show(self._found[:])

    def _show(self, hits: Sequence[Hit]) -> None:
        self.results.show_keeping(hits)
        self._summarise()

    def _summarise(self) -> None:
        hits, ticked = count_of(len(self.results.items), "hit"), len(self.results.ticked)
        text = tr("{hits}, {ticked:,} ticked", hits=hits, ticked=ticked) if ticked else hits
        self.summary.setText(text if self.field.text().strip() else "")
        controls.set_role(self.summary, "muted")
        self.results.redraw()

    def _sort(self) -> None:
        self.results.empty = tr("Nothing matches.") if self.field.text().strip() else self.results.empty
        hits, order = self._found[:], list(_ORDERS)[self.order.currentIndex()]
        sort = partial(sorted_hits, hits, order) if order else lambda: hits
        self._sorter.compute(sort, self._show, quick=not order or len(hits) < QUICK)
        self._count()

    def _count(self) -> None:
        hits, by = self._found[:], self._grouping
        quick, show = len(hits) < QUICK // 10, self.counts.show_keeping
        if self._searched_at == self.project.revision:
            self._counter.compute(partial(count_hits, hits, by), show, quick)
        else:
            self.session.tasks.look_up(
                self._counter, quick, lambda p: count_hits(filter(None, p.search.current(hits)), by), show
            )

    def _tick_group(self) -> None:
        if group := self.counts.current:
            hits, key = self.results.items, GROUPINGS[self._grouping]
            pairs = zip(hits, self.project.search.current(hits), strict=True)
            self.results.ticked = {hit for hit, now in pairs if now and key(now) == group[0]}
            self._summarise()
            self.results.setFocus()
