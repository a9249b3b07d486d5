"""A table over any sequence, which asks for a row's cells only when it is on screen."""

from collections.abc import Callable, Container, Sequence
from functools import lru_cache
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import face, paint_notice, scaled
from hualun.gui.widgets.overrides import safe_overrides

Item = TypeVar("Item")
Index = QModelIndex | QPersistentModelIndex
_NONE = QModelIndex()


class Column(NamedTuple):
    """How a column of a Table looks."""

    title: str = ""
    width: int = 0
    """With 0 it stretches."""
    tone: Literal["plain", "large", "strong", "muted"] = "plain"
    right: bool = False


@safe_overrides
class _Rows(QAbstractTableModel):
    """Qt's model of a Table, which remembers the cells of recent rows."""

    def __init__(self, cells: Callable[[Any], Sequence[str]], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.items: Sequence[Any] = ()
        self._count = 0
        self.cells = lru_cache(256)(lambda row: cells(self.items[row]))

    def set_items(self, items: Sequence[Any]) -> None:
        """Only adds or removes rows at the end, since a reset would have the header laid out and painted."""
        old, new = self._count, len(items)
        if new > old:
            self.beginInsertRows(_NONE, old, new - 1)
        elif new < old:
            self.beginRemoveRows(_NONE, new, old - 1)
        self.items, self._count = items, new
        self.cells.cache_clear()
        if new > old:
            self.endInsertRows()
        elif new < old:
            self.endRemoveRows()

    def rowCount(self, parent: Index = _NONE) -> int:
        return self._count

    def columnCount(self, parent: Index = _NONE) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        shown = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return self.cells(index.row())[index.column()] if shown else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            right = self.columns[section].right
            return (
                Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
            ) | Qt.AlignmentFlag.AlignVCenter
        return self.columns[section].title if role == Qt.ItemDataRole.DisplayRole else None


@safe_overrides
class Table(QTableView, Generic[Item]):
    """A read-only table with a row for each item, painted by hand for speed."""

    moved = Signal()
    typed = Signal(str)
    chosen = Signal()
    """Enter, Space or a double click. Unlike Qt's `activated` it is the same on every system."""
    ADDING = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows

    def __init__(
        self, name: str, columns: Sequence[Column], cells: Callable[[Item], Sequence[str]], empty: str = ""
    ) -> None:
        """The name is for screen readers, and `empty` is said in place of no rows."""
        super().__init__()
        self.empty, self.by_cell = empty, False
        self._rows = _Rows(cells, self)
        self.setAccessibleName(name)
        self.setModel(self._rows)
        self.setShowGrid(False)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setMinimumSectionSize(20)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.set_columns(columns)
        self.selectionModel().currentRowChanged.connect(self.moved)
        self.doubleClicked.connect(self.chosen)

    @property
    def items(self) -> Sequence[Item]:
        return self._rows.items

    @property
    def current(self) -> Item | None:
        return self.items[self.row] if 0 <= self.row < len(self.items) else None

    @property
    def selected(self) -> list[Item]:
        rows = (
            row
            for part in self.selectionModel().selection().toList()
            for row in range(part.top(), part.bottom() + 1)
        )
        return [self.items[row] for row in sorted(set(rows))]

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    def set_columns(self, columns: Sequence[Column]) -> None:
        self._rows.beginResetModel()
        self._rows.columns = columns
        self._rows.endResetModel()
        self.horizontalHeader().setVisible(any(column.title for column in columns))
        self._measure()

    def row_height(self) -> int:
        """The height of a row, unless it has been made taller."""
        return round(face().height + 11)

    def _measure(self) -> None:
        header = self.horizontalHeader()
        self.verticalHeader().setDefaultSectionSize(self.row_height())
        for index, column in enumerate(self._rows.columns):
            header.setSectionResizeMode(
                index, header.ResizeMode.Interactive if column.width else header.ResizeMode.Stretch
            )
            if column.width:
                header.resizeSection(index, scaled(column.width))

    def show_items(self, items: Sequence[Item], row: int | None = 0) -> None:
        """With no `row`, the user keeps their place in the table."""
        was, scroll = self.currentIndex(), self.verticalScrollBar().value()
        self.selectionModel().reset()
        self._rows.set_items(items)
        self.viewport().update()
        if row is None:
            self.updateGeometries()
            self.verticalScrollBar().setValue(scroll)
        self.go_to(max(was.row(), 0) if row is None else row, was.column())
        if not items:
            self.moved.emit()

    def go_to(self, row: int, column: int | None = None) -> None:
        column = self.currentIndex().column() if column is None else column
        index = self._rows.index(min(row, len(self.items) - 1), max(column, 0))
        self.selectionModel().setCurrentIndex(index, self.ADDING | QItemSelectionModel.SelectionFlag.Clear)

    def show_keeping(self, items: Sequence[Item]) -> None:
        """Stays on the current item if that is among them, and otherwise on its row."""
        current = self.current
        self.show_items(items, None)
        if current is not None and current != self.current and current in items:
            self.go_to(items.index(current))

    def redraw(self, only: Container[Item] | None = None) -> None:
        """The items are the same, but the cells of all or some may not be."""
        self._rows.cells.cache_clear()
        height, first = self.verticalHeader().defaultSectionSize(), max(self.rowAt(0), 0)
        for row in range(first, min(first + self.viewport().height() // height + 2, len(self.items))):
            if only is None or self.items[row] in only:
                self.viewport().update(0, self.rowViewportPosition(row), self.viewport().width(), height)

    def cells(self, row: int) -> Sequence[str]:
        return self._rows.cells(row)

    def paint_cell(self, painter: QPainter, rect: QRectF, row: int, column: int) -> None:
        text = self.cells(row)[column]
        if not text:
            return
        colours, style = theme.colours(), self._rows.columns[column]
        tone, right = style.tone, style.right
        font = face(1.15 if tone in ("large", "strong") else 1)
        mode = Qt.TextElideMode.ElideLeft if right else Qt.TextElideMode.ElideRight
        colour = {"strong": colours.accent, "muted": colours.muted}.get(tone, colours.ink)
        x = rect.right() - 6 if right else rect.x() + 6
        font.draw(painter, colour, x, rect.center().y(), font.elided(text, rect.width() - 10, mode), right)

    def prepare(self, items: Sequence[Item]) -> None:
        """Is told the items about to be painted, whose data it may then read in one go."""

    def paintEvent(self, event: QPaintEvent) -> None:
        """Several times faster than Qt's own, which asks Python for seven roles a cell."""
        colours, usual, area = theme.colours(), self.verticalHeader().defaultSectionSize(), event.rect()
        first = max(self.rowAt(area.top()), 0)
        rows = range(first, min(first + area.height() // usual + 2, len(self.items)))
        spans = [
            (column, x, width)
            for column in range(len(self._rows.columns))
            if (width := self.columnWidth(column))
            and -width < (x := self.columnViewportPosition(column)) < area.right()
        ]
        # Paler in a table that could have the keys but has not.
        idle = self.focusPolicy() != Qt.FocusPolicy.NoFocus and not self.hasFocus()
        selected = [(part.top(), part.bottom()) for part in self.selectionModel().selection().toList()]
        self.prepare([self.items[row] for row in rows])
        with QPainter(self.viewport()) as painter:
            if not self.items:
                paint_notice(painter, QRectF(self.viewport().rect()), self.empty)
            for row in rows:
                y, height = self.rowViewportPosition(row), self.rowHeight(row)
                if any(top <= row <= bottom for top, bottom in selected):
                    painter.fillRect(
                        0, y, area.right() + 1, height, colours.idle if idle else colours.selected
                    )
                    painter.fillRect(0, y, 2, height, colours.accent)
                for column, x, width in spans:
                    self.paint_cell(painter, QRectF(x, y, width, height), row, column)
            if self.by_cell and self.hasFocus():
                painter.fillRect(
                    self.visualRect(self.currentIndex()).adjusted(0, usual - 2, 0, 0), colours.accent
                )

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt would search every row for what is typed.
        if text := controls.typed_text(event):
            self.typed.emit(text)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.chosen.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() != event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def showEvent(self, event: QShowEvent) -> None:
        # Only after the layout has settled does the table know how many rows it shows.
        QTimer.singleShot(0, self, lambda: self.scrollTo(self.currentIndex()))

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 30)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._measure()
