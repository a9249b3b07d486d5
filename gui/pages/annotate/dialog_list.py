"""The list of dialogs, and the commands on whole dialogs."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, mark, tr
from hualun.core.learning import inspection
from hualun.core.turns import Place, Turn
from hualun.db import Change, Project
from hualun.gui.pages.annotate.commands.assigning import AssignmentCommands
from hualun.gui.pages.annotate.dialog_progress import DialogProgress
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.layers.dialog_filter import LayerFilter
from hualun.gui.pages.annotate.new_dialog import NewDialog
from hualun.gui.session.commands import command
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import face
from hualun.gui.widgets.picker import Choice, menu
from hualun.gui.widgets.tables import Column, Table

_ORDERS = [mark("All, in order"), mark("Unfinished"), mark("Most uncertain first"), mark("Assigned to me")]
_ALL, _UNFINISHED, _MOST_UNCERTAIN, _OWN = range(len(_ORDERS))


class _DialogTable(Table[int]):
    """The dialogs' titles, each with the share of its words that are confirmed, or a tick if finished.

    After a title stands who else is in that dialog or, if nobody is, whose it is.
    """

    def __init__(self, title: Callable[[int], str], progress: DialogProgress) -> None:
        super().__init__(
            tr("Dialogs"),
            [Column(), Column("", 48, "muted", True)],
            lambda key: (title(key), f"{int(100 * progress.share(key))}%"),
            tr("No dialogs."),
        )
        self._progress = progress
        self.visitors: dict[int | None, str] = {}
        self.owners: dict[int, str] = {}

    def row_height(self) -> int:
        return super().row_height() - 3

    def prepare(self, items: Sequence[int]) -> None:
        self._progress.read_ahead(items)

    def paint_cell(self, painter: QPainter, rect: QRectF, row: int, column: int) -> None:
        key, colours = self.items[row], theme.colours()
        if not column and (who := self.visitors.get(key) or self.owners.get(key)):
            font, colour = face(0.88), colours.accent if key in self.visitors else colours.muted
            who = font.elided(who, rect.width() / 2, Qt.TextElideMode.ElideRight)
            font.draw(painter, colour, rect.right(), rect.center().y(), who, 1)
            super().paint_cell(painter, rect.adjusted(0, 0, -font.width(who), 0), row, column)
        elif column and self._progress.is_finished(key):
            face().draw(painter, colours.good, rect.right() - 8, rect.center().y(), "✓", 1)
        else:
            super().paint_cell(painter, rect, row, column)


class DialogList(QWidget):
    """The panel that lists, filters and opens dialogs."""

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self._grid, self._session, self._project = grid, grid.session, grid.project
        self.titles: dict[int, str] = {}
        self._doubts: dict[int, float] = {}
        self._following = False
        self._new: NewDialog | None = None
        self._worker = self._session.tasks.worker(tr("Measuring uncertainty"))
        self.progress = DialogProgress(grid)
        self.table = _DialogTable(lambda key: self.titles.get(key, ""), self.progress)
        self.filter = controls.search_field(tr("Filter by title or text"), self._list, grid)
        self.order = controls.combo(tr("Order"), map(tr, _ORDERS[:_OWN]), self._reorder)
        self.by_layer = LayerFilter(self._session, self._list_and_open)
        top = controls.column(self.filter, self.order, self.by_layer, margin=8, spacing=6)
        controls.set_content(self, controls.column(top, self.table, grow=self.table, paper=True))
        self.table.moved.connect(self._open_current)
        self.table.chosen.connect(lambda: grid.setFocus())
        self.table.clicked.connect(lambda _: grid.setFocus())
        self.table.setSelectionMode(self.table.SelectionMode.ExtendedSelection)
        grid.moved.connect(self._follow_grid)
        self._session.live.presence_changed.connect(self._show_visitors)
        self._session.suggestions.renewed.connect(self.table.viewport().update)
        self._show_visitors()
        self.assigning = AssignmentCommands(grid, lambda: self.table.selected)
        self._session.position.take_scopes_from(self._scopes)

    def listed(self) -> Sequence[int]:
        return self.table.items

    def refresh(self, change: Change) -> None:
        self.progress.follow(change)
        filtered_anew = self.by_layer.is_reached_by(change)
        self.by_layer.refresh(change)
        if change.dialog_list:
            self.titles = self._project.dialogs.titles()
            self.table.owners = self._project.assignments.all()
            if self.table.owners and self.order.count() == _OWN:
                self.order.addItem(tr(_ORDERS[_OWN]))
            if self._grid.dialog not in self.titles:
                row = self.table.row
                left = [
                    key
                    for key in (*self.listed()[max(row, 0) :], *reversed(self.titles))
                    if key in self.titles
                ]
                self._grid.open(left[0] if left else None)
            self._list()
        elif filtered_anew:
            self._list()
        elif change.dialogs:
            self.table.redraw(change.dialogs)

    @command("New dialog…", "Ctrl+N", needs="annotator")
    def new(self) -> None:
        if not self._new:
            self._new = NewDialog(self._session, self)
            self._new.made.connect(self._grid.open)
        self._new.open()
        self._new.title.setFocus()

    @command("Rename the dialog…", "Ctrl+R", needs="annotator")
    def rename(self) -> None:
        dialog = self._current()
        self._session.prompts.ask_text(
            tr("Title"), partial(self._project.dialogs.rename, dialog), self.titles[dialog]
        )

    @command("Delete the selected dialogs", "Ctrl+Shift+Del", needs="manager")
    def delete(self) -> None:
        if not (dialogs := self.table.selected):
            raise HualunError(tr("No dialog is selected."))
        title = count_of(len(dialogs), "dialog") if len(dialogs) > 1 else self.titles[dialogs[0]]

        def delete(project: Project) -> None:
            project.dialogs.delete_many(dialogs)

        size = sum(self._project.dialogs.counts(dialog).words for dialog in dialogs)
        message = tr("Deleted {title}. Undo takes that back.", title=title)
        self._session.tasks.edit(tr("Deleting"), size, delete, lambda _: self._session.say(message))

    @command("Filter the dialogs", "Ctrl+F")
    def find_dialog(self) -> None:
        controls.focus_and_select(self.filter)

    @command("Filter the dialogs by a field or a label…", "Shift+F3")
    def filter_by_layer(self) -> None:
        self.by_layer.ask()

    @command("Next dialog", "Alt+Down", "Ctrl+PgDown")
    def next(self) -> None:
        self.table.go_to(self.table.row + 1)

    @command("Previous dialog", "Alt+Up", "Ctrl+PgUp")
    def previous(self) -> None:
        self.table.go_to(max(self.table.row - 1, 0))

    @command("List the most uncertain dialogs first")
    def order_by_doubt(self) -> None:
        self.order.setCurrentIndex(_MOST_UNCERTAIN)

    @command("Go to the most uncertain turns…", "Ctrl+U")
    def doubtful_turns(self) -> None:
        def offer(doubts: inspection.ExpectedErrors) -> None:
            choices = [
                Choice(
                    turn.text,
                    partial(self._show_doubt, turn),
                    self.titles[turn.dialog],
                    f"{doubts.turns[turn.id]:.1f}",
                )
                for turn in self._project.turns.many(list(doubts.turns)[:100])
            ]
            self._session.prompts.ask(
                menu(tr("Turns by the number of wrong suggestions to expect"), choices, (420, 180, 50))
            )

        self._measure_doubts(offer)

    def _show_visitors(self) -> None:
        names = defaultdict[int | None, set[str]](set)
        for other in self._session.live.others:
            names[other.dialog].add(other.who)
        self.table.visitors = {key: f"● {', '.join(sorted(here))}" for key, here in names.items()}
        self.table.redraw()

    def _show_doubt(self, turn: Turn) -> None:
        self._grid.open(turn.dialog, Place(turn.id))
        self._grid.move_to_doubt(self._grid.row)

    def _scopes(self) -> dict[str, list[int]]:
        """The sets of dialogs picked out here, without any deleted while this page was hidden."""
        narrowed = self.filter.text() or self.order.currentIndex() or self.by_layer.in_use
        filtered = self.listed() if narrowed else ()
        scopes = {
            tr("The selected dialogs"): self.table.selected,
            tr("The dialogs in the filtered list"): filtered,
        }
        present = self._project.dialogs.titles()
        return {name: [key for key in keys if key in present] for name, keys in scopes.items()}

    def _measure_doubts(self, done: Callable[[inspection.ExpectedErrors], None]) -> None:
        models = self._project.models
        if not (model := models.tagger()):
            raise HualunError(tr("Uncertainty comes from a model, and none is trained yet."))

        def measure() -> inspection.ExpectedErrors:
            data = models.snapshot(trees=False)
            return inspection.expected_errors(model, data.corpus, data.listing)

        self._worker.compute(measure, lambda doubts: done(doubts) if self.isVisible() else None)

    def _reorder(self) -> None:
        def take(doubts: inspection.ExpectedErrors) -> None:
            self._doubts = doubts.dialogs
            self._list()

        self._list()
        if self.order.currentIndex() == _MOST_UNCERTAIN:
            self._session.attempt(lambda: self._measure_doubts(take))

    def _list(self) -> None:
        typed, order = self.filter.text().strip(), self.order.currentIndex()
        in_text = typed and self._session.live.online
        holding = self._project.turns.dialogs_with(containing=typed) if in_text else set()
        keys = [key for key, title in self.titles.items() if typed.lower() in title.lower() or key in holding]
        keys = self.by_layer.keep(keys)
        if order in (_UNFINISHED, _MOST_UNCERTAIN):
            self.progress.read_ahead(keys)
            keys = [key for key in keys if not self.progress.is_finished(key)]
        if order == _OWN:
            keys = [key for key in keys if self.table.owners.get(key) == self._project.annotator]
        if order == _MOST_UNCERTAIN:
            keys.sort(key=lambda key: -self._doubts.get(key, 0))
        if self._session.live.arriving and keys == self.listed():
            # Somebody else's edit leaves the user's selection alone.
            self.table.redraw()
            return
        self._following = True
        self.table.show_items(keys, -1)
        self._following = False
        if keys and self._grid.dialog not in keys and self.filter.hasFocus():
            self.table.go_to(0)
        self._follow_grid()

    def _list_and_open(self) -> None:
        """Lists the dialogs, and opens the first if the open one is not among them."""
        self._list()
        if self.listed() and self._grid.dialog not in self.listed():
            self.table.go_to(0)

    def _current(self) -> int:
        if not self._grid.dialog:
            raise HualunError(tr("No dialog is open."))
        return self._grid.dialog

    def _open_current(self) -> None:
        if not self._following and self.table.current not in (None, self._grid.dialog):
            if self._session.live.online:
                self._grid.open(self.table.current)
            else:
                self._session.attempt(self._session.live.require_online)
                QTimer.singleShot(0, self, self._follow_grid)

    def _follow_grid(self) -> None:
        if self.table.current != (dialog := self._grid.dialog):
            self.table.go_to(self.listed().index(dialog) if dialog in self.listed() else -1)
