"""The lines of text under a turn's words: its texts in layers, and its note."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from hualun.core.i18n import tr
from hualun.core.turns import Turn
from hualun.gui.pages.annotate.suggestions.shown_layers import ShownLayer
from hualun.gui.pages.annotate.word_cell import SIGNS, LayoutStyle, ink_of
from hualun.gui.widgets import theme
from hualun.gui.widgets.drawing import face, scaled

_WRAPPING = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
_MOST_LINES = 4
"""A longer text is cut off. The editor and the tooltip have all of it."""
_INDENT = 5


class Caption(NamedTuple):
    """A text under a turn. That of a layer has the layer's name before it, and wraps."""

    text: str
    area: QRectF
    layer: ShownLayer | None = None
    indent: float = 0


def place_captions(
    turn: Turn, layers: Sequence[ShownLayer], left: float, top: float, width: float, style: LayoutStyle
) -> Iterator[Caption]:
    line = style.row_height + 4
    texts = [layer for layer in layers if layer.definition.kind == "text"]
    widest = max((style.row_face.width(layer.definition.name) for layer in texts), default=0)
    indent = min(widest, scaled(110)) + 2 * _INDENT + 12
    for layer in texts:
        room, font = max(width - indent, 20), face(0.95)
        whole = " ".join(layer.values[0].annotation.text.split()) if layer.values else ""
        text = font.elided(whole[:2000], room * (_MOST_LINES - 0.5))
        needed = QFontMetricsF(font.font).boundingRect(QRectF(0, 0, room, 0), _WRAPPING, text).height()
        height = max(round(needed) + 2, line)
        yield Caption(text, QRectF(left, top, width, height), layer, indent)
        top += height
    if turn.note:
        note = style.row_face.elided(tr("Note: {note}", note=turn.note), width)
        yield Caption(note, QRectF(left, top, width, line))


def paint_caption(painter: QPainter, caption: Caption, style: LayoutStyle, current: bool) -> None:
    colours, area, small = theme.colours(), caption.area, style.row_face
    if not (layer := caption.layer):
        small.draw(painter, colours.muted, area.x() + _INDENT, area.center().y(), caption.text)
        return
    if current:
        painter.setPen(QPen(colours.accent, 2))
        painter.drawRoundedRect(area.adjusted(0, 1, 0, -1), 5, 5)
    state = layer.values[0].state if layer.values else "hidden"
    name = small.elided(layer.definition.name, scaled(110))
    middle = area.y() + min(area.height(), face(0.95).height + 2) / 2
    small.draw(painter, ink_of(state), area.x() + _INDENT, middle, f"{name} {SIGNS.get(state, '')}")
    painter.setFont(face(0.95).font)
    painter.setPen(colours.ink if state == "confirmed" else colours.muted)
    painter.drawText(area.adjusted(caption.indent, 0, 0, 0), _WRAPPING, caption.text or "…")
