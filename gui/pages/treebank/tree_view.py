"""Shows a tree with a selection, which the mouse can change."""

from bisect import bisect_right
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from hualun.core.editing.selection import Cursor, Selection, TreeMoves
from hualun.core.editing.tree_edits import Edge
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.turns import Turn
from hualun.gui.pages.treebank.tree_layout import TreeLayout
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import face, paint_notice
from hualun.gui.widgets.overrides import safe_overrides

_GRIP = 7


@safe_overrides
class TreeView(QAbstractScrollArea):
    """The scrolling view of one tree."""

    typed = Signal(str)
    dragged = Signal(str, int)
    """An edge of the selected phrase, and the place between words where it was dropped."""

    def __init__(self) -> None:
        super().__init__()
        self.describe: Callable[[str], str] = str
        """Says what a phrase label means."""
        self.figure: TreeLayout | None = None
        self.caret = Cursor(Selection(0, 1), 0, 0)
        self._dragged_edge: Edge | None = None
        self._drop_at = 0
        self.setAccessibleName(tr("Tree"))
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.horizontalScrollBar().setSingleStep(30)
        self.verticalScrollBar().setSingleStep(30)

    @property
    def turn(self) -> Turn:
        return self._shown.turn

    @property
    def moves(self) -> TreeMoves:
        return self._shown.moves

    @property
    def selection(self) -> Selection:
        return self.caret.selection

    @property
    def caption(self) -> str:
        """What the selected phrase's label means."""
        index = self.selection.phrase
        return "" if index is None else self.describe(self.turn.phrases[index].label)

    @property
    def _shown(self) -> TreeLayout:
        if not self.figure:
            raise HualunError(tr("There is no turn here yet."))
        return self.figure

    def show_figure(self, figure: TreeLayout | None) -> None:
        """Shows a tree. In the same turn the selection stays, as far as it still fits."""
        same = figure and self.figure and figure.turn.id == self.figure.turn.id
        self.figure, old = figure, self.selection
        self._fit()
        self.viewport().update()
        if not figure:
            return
        if not same or old.end > len(figure.forms):
            self.select_words(0, 0)
        elif old in (Selection(p.start, p.end, index) for index, p in enumerate(self.turn.phrases)):
            self.select(self.caret)
        else:
            self.select_words(old.start, old.end - 1)

    def select(self, cursor: Cursor) -> None:
        """Moves the selection, and scrolls to where it has reached."""
        self.caret, figure, bar = cursor, self._shown, self.horizontalScrollBar()
        index = cursor.selection.phrase
        cell = figure.words(cursor.head, cursor.head + 1) if index is None else figure.node(index)
        lowest = cell.right() + 60 - self.viewport().width()
        bar.setValue(round(min(max(bar.value(), lowest), cell.left() - figure.edges[0] - 2)))
        down = self.verticalScrollBar()
        down.setValue(down.maximum() if index is None else round(cell.top()) - 8)
        self.viewport().update()

    def select_words(self, anchor: int, head: int) -> None:
        self.select(self.moves.words(anchor, head))

    def select_phrase(self, index: int) -> None:
        self.select(self.moves.phrase(index))

    def point_of(self, point: QPointF) -> QPointF:
        """Maps a point of the figure to the viewport. The words stay put as the tree grows above them."""
        assert self.figure
        spare = self.viewport().height() - self.figure.size.height()
        top = (
            spare - min(spare, self.viewport().height() // 8)
            if spare > 0
            else -self.verticalScrollBar().value()
        )
        return point + QPointF(-self.horizontalScrollBar().value(), top)

    def selection_rect(self) -> QRect:
        """Where the selection shows, in global coordinates."""
        assert self.figure
        origin = self.viewport().mapToGlobal(self.point_of(QPointF()))
        return self.figure.words(self.selection.start, self.selection.end).translated(origin).toRect()

    def _fit(self) -> None:
        if self.figure:
            # Not the viewport's size, which changes as the scroll bars come and go.
            bar = self.verticalScrollBar().sizeHint().width()
            self.figure.fit(QSizeF(self.width() - bar, self.height() - bar))
        size = self.figure.size.toSize() if self.figure else self.viewport().size()
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        across.setRange(0, size.width() - min(self.viewport().width(), size.width()))
        down.setRange(0, size.height() - min(self.viewport().height(), size.height()))
        across.setPageStep(self.viewport().width())
        down.setPageStep(self.viewport().height())
        down.setValue(down.maximum())

    def _in_figure(self, event: QMouseEvent) -> QPointF:
        return event.position() - self.point_of(QPointF())

    def _word_at(self, x: float) -> int:
        assert self.figure
        return bisect_right(self.figure.edges, x) - 1

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            whole = QRectF(self.viewport().rect())
            if not self.figure:
                notice = tr("No turn is here. Change the filter, or type a dialog on the Annotate page.")
                paint_notice(painter, whole, notice)
                return
            if not self.turn.phrases:
                notice = tr("No tree yet. Select words and type a label.")
                if self.figure.chunking.proposed:
                    notice = tr("No tree yet. Space proposes one; or select words and type a label.")
                paint_notice(painter, QRectF(0, 0, whole.width(), self.point_of(QPointF()).y()), notice)
            self._paint_caption(painter, self.figure, whole)
            origin = self.point_of(QPointF())
            painter.translate(origin)
            self.figure.paint(painter, theme.colours(), whole.translated(-origin), self.selection)
            if self._dragged_edge:
                band = self.figure.words(0, 1)
                x = self.figure.edges[self._drop_at]
                painter.fillRect(QRectF(x - 1, band.y() - 8, 2, band.height() + 16), theme.colours().doubt)

    def _paint_caption(self, painter: QPainter, figure: TreeLayout, whole: QRectF) -> None:
        """At the foot, unless the row of dropped brackets reaches down there."""
        small = face(0.92)
        room = whole.bottom() - self.point_of(QPointF(0, figure.size.height())).y()
        if room >= small.height / 2 or not figure.proposal.dropped:
            caption = small.elided(self.caption, whole.width() - 16)
            small.draw(painter, theme.colours().muted, 8, whole.bottom() - small.height / 2 - 2, caption)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not (figure := self.figure):
            return
        point, (start, end, phrase) = self._in_figure(event), self.selection
        nodes = [n for n in range(len(self.turn.phrases)) if figure.node(n).contains(point)]
        edges: dict[Edge, int] = {"start": start, "end": end}
        gripped = [edge for edge, at in edges.items() if abs(figure.edges[at] - point.x()) < _GRIP]
        if nodes:
            self.select_phrase(nodes[0])
        elif gripped and phrase is not None:
            self._dragged_edge, self._drop_at = gripped[0], edges[gripped[0]]
        elif event.button() == Qt.MouseButton.LeftButton or not start <= self._word_at(point.x()) < end:
            word, extending = self._word_at(point.x()), event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.select_words(self.caret.anchor if extending else word, word)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.figure and self._dragged_edge:
            x, edges = self._in_figure(event).x(), self.figure.edges
            self._drop_at = min(range(len(edges)), key=lambda at: abs(edges[at] - x))
            self.viewport().update()
        elif self.figure and self.selection.phrase is None and event.buttons() & Qt.MouseButton.LeftButton:
            self.select_words(self.caret.anchor, self._word_at(self._in_figure(event).x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if edge := self._dragged_edge:
            self._dragged_edge = None
            self.viewport().update()
            self.dragged.emit(edge, self._drop_at)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.typed.emit("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if text := controls.typed_text(event):
            self.typed.emit(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
