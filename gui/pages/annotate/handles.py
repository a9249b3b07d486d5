"""The spots in a turn where a click edits: between characters, between words, on the tags and on the tick."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, QTextBoundaryFinder
from PySide6.QtGui import QPainter, QPen

from hualun.core.i18n import mark
from hualun.gui.pages.annotate.turn_layout import TurnLayout
from hualun.gui.widgets import theme
from hualun.gui.widgets.drawing import fill, scaled, utf16_length

HandleKind = Literal["split", "merge", "choose", "confirm turn"]
TIPS: dict[HandleKind, str] = {
    "split": mark("Split the word"),
    "merge": mark("Merge words"),
    "choose": mark("Choose from all tags…"),
    "confirm turn": mark("Confirm the turn"),
}


class Handle(NamedTuple):
    """A spot to click on, in its turn's coordinates."""

    kind: HandleKind
    area: QRectF
    word: int = 0
    """For a merge, the first of the two."""
    offset: int = 0
    """For a split, how many characters come before it."""


def handles(layout: TurnLayout, cursor: int | None) -> Iterator[Handle]:
    """A turn's handles. Only the cursor's word has any, so a click on another word just goes to it."""
    if not layout.done:
        side, middle = scaled(22), layout.cell(0).center().y()
        yield Handle("confirm turn", QRectF(layout.style.width - side - 5, middle - side / 2, side, side))
    if cursor is None:
        return
    cell, height, reach = layout.cell(cursor), layout.style.word_height, scaled(5)
    for first, x in ((cursor - 1, cell.left() - 1), (cursor, cell.right() + 1)):
        if 0 <= first < len(layout.forms) - 1:
            yield Handle("merge", QRectF(x - reach, cell.y(), 2 * reach, height), first)
    if layout.shown[cursor].state == "bare":
        return
    form, font = layout.forms[cursor], layout.style.word_face
    if (width := font.width(form)) <= cell.width():
        for offset in _between_characters(form):
            x = cell.center().x() - width / 2 + font.width(form[:offset])
            yield Handle("split", QRectF(x - reach, cell.y(), 2 * reach, height), cursor, offset)
    texts = layout.style.text_height * len(layout.style.word_layers)
    yield Handle("choose", cell.adjusted(0, height, 0, -texts), cursor)


def handle_at(layout: TurnLayout, cursor: int | None, point: QPointF) -> Handle | None:
    """The nearest, where narrow letters make handles overlap."""
    under = (handle for handle in handles(layout, cursor) if handle.area.contains(point))
    return min(under, key=lambda handle: abs(handle.area.center().x() - point.x()), default=None)


def _between_characters(form: str) -> Iterator[int]:
    """The places where a word can be cut without parting an accent from its letter, or a joined emoji."""
    finder = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Grapheme, form)
    for offset in range(1, len(form)):
        finder.setPosition(utf16_length(form[:offset]))
        if finder.isAtBoundary():
            yield offset


def paint_handle(painter: QPainter, handle: Handle, pointed: bool) -> None:
    colours, area, centre = theme.colours(), handle.area, handle.area.center()
    if handle.kind == "split":
        style = Qt.PenStyle.SolidLine if pointed else Qt.PenStyle.DotLine
        painter.setPen(QPen(colours.error if pointed else colours.muted, 2 if pointed else 1, style))
        painter.drawLine(QPointF(centre.x(), area.top() + 3), QPointF(centre.x(), area.bottom() - 2))
    elif handle.kind == "merge":
        radius = area.width() / 2 + (2 if pointed else 0)
        painter.setPen(QPen(colours.accent, 1))
        painter.setBrush(colours.accent if pointed else colours.paper)
        painter.drawEllipse(centre, radius, radius)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(colours.paper if pointed else colours.accent, 1.2))
        for arm in (QPointF(radius / 2, 0), QPointF(0, radius / 2)):
            painter.drawLine(centre - arm, centre + arm)
    elif handle.kind == "confirm turn":
        fill(painter, area, colours.good if pointed else colours.selected, area.width() / 2)
        painter.setPen(QPen(colours.paper if pointed else colours.accent, 1.6))
        unit = area.width() / 22
        painter.drawPolyline(
            [centre + QPointF(x, y) * unit for x, y in ((-4.5, 0), (-1.5, 3.5), (4.5, -3.5))]
        )
