"""What the tabs of statistics share: choices above, a table whose rows lead to their hits, and a plot."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.statistics.listing import CountTable, cell_text
from hualun.db import Change
from hualun.gui.pages.base import Page
from hualun.gui.pages.search.charts import Bars, CountChart, HeatMap
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.tables import Column, Table

Count = Callable[[], CountTable[Any]]
_TEXT_FIELDS = ("item", "group", "previous", "following")


def offer(choices: QComboBox, titles: Mapping[Any, str]) -> None:
    """Fills a list with values and their titles. The choice stays if it is among them."""
    with QSignalBlocker(choices):
        chosen = choices.currentData()
        choices.clear()
        for value, title in titles.items():
            choices.addItem(title, value)
        choices.setCurrentIndex(max(choices.findData(chosen), 0))


class ListingPage(Page):
    """Counts on a thread whenever a choice or the project changes."""

    name = ""
    """For the files that it saves."""
    table_width = 820

    def __init__(self, session: Session, search: Callable[[str], object]) -> None:
        super().__init__(session)
        self.listing: CountTable[Any] | None = None
        self._counted_at: int | None = None
        self._worker = session.tasks.worker(tr("Counting"))
        self._typing = QTimer(self, singleShot=True, interval=300)
        self._typing.timeout.connect(self.recount)
        self.table, self.chart = Table[Any](tr("Counts"), [], self._cells), CountChart(tr("Plot"))
        self.where = self.text_field(tr('Only where, such as speaker="A"'))
        self.summary = controls.shrinkable(controls.label(role="muted"))
        self.unconfirmed = QCheckBox(tr("With unconfirmed"))
        self.unconfirmed.setToolTip(tr("Count suggested words, and unchecked tags and labels, too."))
        self.unconfirmed.toggled.connect(lambda _: self.recount())
        self.table.chosen.connect(lambda: self.table.current and search(self.table.current.query))
        self.table.moved.connect(self._draw)
        self._worker.abandoned.connect(self._tell_of_stop)
        self.setFocusProxy(self.table)

    def lay_out(self, *parts: QWidget) -> None:
        """Puts the page's own controls before the shared ones."""
        self.parts = *parts, self.where, self.unconfirmed
        choices = controls.row(*parts, self.where, grow=self.where)
        head = controls.column(
            choices, controls.row(self.summary, self.unconfirmed, grow=self.summary), spacing=6
        )
        body = controls.split(
            self.name, {self.table: self.table_width, self.chart: 1360 - self.table_width}, self.table
        )
        controls.set_content(self, controls.panel(head, body))
        for before, after in zip(self.parts, (*self.parts[1:], self.table), strict=True):
            self.setTabOrder(before, after)
        self.menus = {tr("&Search"): self.session.bind(ListingCommands(self), self)}

    def combo(self, name: str, titles: Mapping[Any, str] | None = None) -> QComboBox:
        made = controls.combo(name, (), self.recount)
        made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        made.setMaximumWidth(260)
        offer(made, titles or {})
        return made

    def text_field(self, hint: str) -> QLineEdit:
        made = controls.search_field(hint, self._typing.start, self.table)
        made.returnPressed.connect(self.recount)
        return made

    @property
    def selection(self) -> dict[str, Any]:
        """The arguments of the count that say what it takes in."""
        return {"where": self.where.text(), "unconfirmed": self.unconfirmed.isChecked()}

    def offer_choices(self) -> None:
        """Fills the lists whose choices come from the project."""

    def count(self) -> Count:
        """The count that the controls ask for, to be made on another thread."""
        raise NotImplementedError

    def plot(self, listing: CountTable[Any]) -> Bars | HeatMap:
        raise NotImplementedError

    def show_step(self, step: object) -> None:
        """The counts follow by themselves."""

    def refresh(self, change: Change) -> None:
        if self._counted_at != self.project.revision:
            self.offer_choices()
            self.recount(row=None)

    def recount(self, row: int | None = 0) -> None:
        """With no `row`, the user keeps their place in the table."""
        self._typing.stop()
        self._counted_at, count = self.project.revision, self.count()

        def attempt() -> CountTable[Any] | HualunError:
            try:
                return count()
            except HualunError as error:
                return error

        self._show(None, tr("Counting") + "…", keep=row is None)
        self._worker.compute(attempt, lambda result: self._take(result, row))

    def _take(self, result: CountTable[Any] | HualunError, row: int | None) -> None:
        if isinstance(result, HualunError):
            self._show(None, "", str(result))
            return
        row = max(self.table.row, 0) if row is None else row
        if self.unconfirmed.isChecked():
            empty = tr("Nothing occurs often enough.")
        else:
            empty = tr("Nothing confirmed occurs often enough. Tick “With unconfirmed” to count the rest.")
        self._show(result, result.counted, empty)
        self.table.go_to(row)

    def _tell_of_stop(self) -> None:
        self._counted_at = None
        self._show(None, tr("This was stopped before it had finished."))

    def _show(
        self, listing: CountTable[Any] | None, summary: str, empty: str = "", keep: bool = False
    ) -> None:
        self.summary.setText(summary)
        if keep:
            return
        self.listing, self.table.empty = listing, empty
        self.table.show_items(())
        self.table.set_columns(
            [] if listing is None else list(map(_column, listing.fields, listing.headings))
        )
        self.table.show_items(listing or ())

    def _cells(self, row: Any) -> Sequence[str]:
        cells = [getattr(row, name) for name in self.listing.fields] if self.listing else []
        return [f"{cell:,}" if isinstance(cell, int) else cell_text(cell) or "–" for cell in cells]

    def _draw(self) -> None:
        self.chart.show_plot(self.plot(self.listing) if self.listing and self.table.current else Bars("", ()))


def _column(field: str, heading: str) -> Column:
    if field in _TEXT_FIELDS:
        return Column(heading, tone="large" if field == "item" else "plain")
    return Column(heading, 110 if field in ("log_likelihood", "rest_per_thousand") else 88, right=True)


class ListingCommands:
    """The commands of a tab of statistics."""

    def __init__(self, page: ListingPage) -> None:
        self._page, self._session = page, page.session
        self._writer = page.session.tasks.worker(tr("Exporting"))

    @command("Show the row's hits", typed="Enter", hint="hits")
    def show_hits(self) -> None:
        self._page.table.chosen.emit()

    @command("Change what is counted", "Ctrl+F", hint="choices")
    def go_to_choices(self) -> None:
        self._page.parts[0].setFocus()

    @command("Between the choices and the counts", "F6")
    def swap_focus(self) -> None:
        controls.swap_focus(self._page.table, self._page.parts[0])

    @command("Count again", "F9")
    def recount(self) -> None:
        self._page.recount()

    @command("Export the counts…", "Ctrl+S", hint="export")
    def export(self) -> None:
        page, listing, statistics = self._page, self._require_listing(), self._page.project.statistics
        if path := file_dialogs.ask_beside(self._session, page, page.name, file_dialogs.TABLES):
            self._writer.compute(
                lambda: statistics.export(listing, path),
                lambda _: self._session.say(tr("Wrote {path}.", path=path)),
            )

    @command("Save the plot…")
    def save_plot(self) -> None:
        self._require_listing()
        self._page.chart.save(self._session, self._page.name)

    def _require_listing(self) -> CountTable[Any]:
        if not self._page.listing:
            raise HualunError(tr("Nothing has been counted."))
        return self._page.listing
