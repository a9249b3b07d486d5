"""Stacks a turn's spans in lanes over its words, and paints them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hualun.gui.pages.annotate.suggestions.shown_layers import ShownLayer, ShownValue
from hualun.gui.pages.annotate.word_cell import SIGNS, LayoutStyle, ink_of
from hualun.gui.widgets import theme
from hualun.gui.widgets.drawing import Face, face, fill, scaled

_WIDEST_CAPTION = 220
_HOOK = 4


class LaneStretch(NamedTuple):
    """Where a range of text lies within one line of words."""

    line: int
    left: float
    right: float
    opens: bool
    closes: bool


class LaneBracket(NamedTuple):
    """The part of a span that stands over one line."""

    layer: ShownLayer
    value: ShownValue
    stretch: LaneStretch
    lane: int
    caption: str
    end: float
    """The right edge of the bracket or of its caption, whichever is further."""


def _face() -> Face:
    return face(0.82)


def lane_height(style: LayoutStyle) -> int:
    return style.row_height + _HOOK - 1


def _caption(value: ShownValue, style: LayoutStyle) -> str:
    span = value.annotation
    label = " ".join(filter(None, (style.label_text(span.layer, span.label), SIGNS.get(value.state))))
    return _face().elided(f"{label} = {span.text}" if span.text else label, scaled(_WIDEST_CAPTION))


def place_spans(
    layers: Sequence[ShownLayer], stretches: Callable[[int, int], Iterable[LaneStretch]], style: LayoutStyle
) -> dict[int, list[LaneBracket]]:
    """The brackets over each line. Shorter spans lie nearer to the words."""
    spans = [(layer, value) for layer in layers if layer.definition.kind == "span" for value in layer.values]
    lines: dict[int, list[LaneBracket]] = defaultdict(list)
    for layer, value in sorted(spans, key=lambda pair: pair[1].annotation.end - pair[1].annotation.start):
        caption = _caption(value, style)
        for stretch in stretches(value.annotation.start, value.annotation.end):
            end = max(stretch.right, stretch.left + _face().width(caption) + 6)
            others = lines[stretch.line]
            taken = {other.lane for other in others if other.stretch.left < end and stretch.left < other.end}
            lane = min(set(range(len(taken) + 1)) - taken)
            others.append(LaneBracket(layer, value, stretch, lane, caption, end))
    return dict(lines)


def bracket_areas(
    brackets: Iterable[LaneBracket], floor: float, style: LayoutStyle
) -> Iterator[tuple[LaneBracket, QRectF]]:
    """Each bracket of a line with its area, given where the lowest lane ends."""
    height = lane_height(style)
    for each in brackets:
        left = each.stretch.left
        yield each, QRectF(left, floor - (each.lane + 1) * height, each.end - left, height)


def paint_bracket(painter: QPainter, bracket: LaneBracket, area: QRectF) -> None:
    """Solid if confirmed. A span that wraps is open at that end."""
    state, stretch, y = bracket.value.state, bracket.stretch, area.bottom() - _HOOK + 0.5
    ink = ink_of(state)
    if state == "doubtful":
        ground = QRectF(area.x(), area.y(), _face().width(bracket.caption) + 6, y - area.y())
        fill(painter, ground, theme.colours().doubt_fill, 3)
    _face().draw(painter, ink, stretch.left + 3, (area.y() + y) / 2 - 0.5, bracket.caption)
    painter.setPen(QPen(ink, 1, Qt.PenStyle.SolidLine if state == "confirmed" else Qt.PenStyle.DotLine))
    left, right = QPointF(round(stretch.left) + 0.5, y), QPointF(round(stretch.right) - 0.5, y)
    left_hook, right_hook = (QPointF(0, _HOOK if closed else 0) for closed in (stretch.opens, stretch.closes))
    painter.drawPolyline([left + left_hook, left, right, right + right_hook])


def tint(painter: QPainter, area: QRectF, colour: QColor, opacity: float) -> None:
    """Colours the characters of a range, which stay legible."""
    shade = QColor(colour)
    shade.setAlphaF(opacity)
    fill(painter, area, shade, 3)
