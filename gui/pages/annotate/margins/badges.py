"""The badges at a turn's right: its label in each label layer, and whether its spans are checked."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hualun.gui.pages.annotate.suggestions.shown_layers import ShownLayer
from hualun.gui.pages.annotate.word_cell import SIGNS, LayoutStyle, ink_of
from hualun.gui.widgets import theme
from hualun.gui.widgets.drawing import face, fill, scaled

_WIDTH = 112
_GAP = 3


def column_width(layers: Sequence[ShownLayer]) -> int:
    """The room that the badges take from the words."""
    return scaled(_WIDTH + 10) if any(layer.definition.labelled for layer in layers) else 0


def place_badges(
    layers: Sequence[ShownLayer], right: float, top: float, style: LayoutStyle
) -> Iterator[tuple[ShownLayer, QRectF]]:
    height, width = style.row_height + 5, scaled(_WIDTH)
    for n, layer in enumerate(layer for layer in layers if layer.definition.labelled):
        yield layer, QRectF(right - width, top + n * (height + _GAP), width, height)


def paint_badge(
    painter: QPainter, layer: ShownLayer, area: QRectF, style: LayoutStyle, current: bool
) -> None:
    if current:
        fill(painter, area, theme.colours().selected, area.height() / 2)
    if layer.definition.kind == "label":
        _paint_label(painter, layer, area, style)
    else:
        ink = ink_of("confirmed" if layer.checked else "suggested")
        _write(painter, area, _name(layer, style), "✓" if layer.checked else "", ink, not layer.checked)
    if current:
        _outline(painter, area, QPen(theme.colours().accent, 2))


def _name(layer: ShownLayer, style: LayoutStyle) -> str:
    return (style.chinese_names and layer.definition.chinese) or layer.definition.name


def _paint_label(painter: QPainter, layer: ShownLayer, area: QRectF, style: LayoutStyle) -> None:
    colours, name = theme.colours(), layer.definition.name
    if not layer.values:
        _outline(painter, area, QPen(colours.line, 1, Qt.PenStyle.DashLine))
        _write(painter, area, f"{_name(layer, style)}…", "", colours.muted, True)
        return
    value = layer.values[0]
    ink, confirmed = ink_of(value.state), value.state == "confirmed"
    if value.state == "doubtful":
        fill(painter, area, colours.doubt_fill, area.height() / 2)
    _outline(painter, area, QPen(ink, 1, Qt.PenStyle.SolidLine if confirmed else Qt.PenStyle.DotLine))
    text = style.label_text(name, value.annotation.label)
    _write(painter, area, text, SIGNS.get(value.state, ""), ink, not confirmed)


def _outline(painter: QPainter, area: QRectF, pen: QPen) -> None:
    painter.setPen(pen)
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), area.height() / 2, area.height() / 2)


def _write(painter: QPainter, area: QRectF, text: str, sign: str, ink: QColor, slanted: bool) -> None:
    font, sign = face(0.87, italic=slanted and text.removesuffix("…").isascii()), sign and f" {sign}"
    shown = font.elided(text, area.width() - 12 - font.width(sign)) + sign
    font.draw(painter, ink, area.center().x(), area.center().y(), shown, 0.5)
