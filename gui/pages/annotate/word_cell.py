"""Measures and paints one word, with the rows beneath it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hualun.core.tags import Layer, TagSets
from hualun.core.tokens import TokenRules
from hualun.core.turns import Word
from hualun.gui.pages.annotate.suggestions.shown_tags import ShownTags, WordState
from hualun.gui.widgets import tag_texts, theme
from hualun.gui.widgets.drawing import Face, face, fill, scaled

SIGNS: dict[WordState, str] = {"doubtful": "?", "new": "+", "unchecked": "~"}
_TAG_SCALE = 0.87
_PADDING = 5
_RADIUS = 5
_WIDEST_TEXT = 160
"""A longer text under a word is cut off."""


class WordText(NamedTuple):
    """What a word has in a word layer."""

    text: str = ""
    confirmed: bool = True


def ink_of(state: WordState) -> QColor:
    colours = theme.colours()
    return {"confirmed": colours.good, "doubtful": colours.doubt, "new": colours.new}.get(
        state, colours.muted
    )


@dataclass(frozen=True)
class LayoutStyle:
    """The width that a turn is laid out in, and what it shows besides its words."""

    width: int
    classes: bool
    chunks: bool
    chinese_names: TagSets | None = None
    """The tag sets, if tags are to show by their Chinese names."""
    rules: TokenRules = field(default_factory=TokenRules, compare=False)
    """Tells the marks that need no tag, which are drawn small."""
    word_layers: tuple[Layer, ...] = ()
    """Each has a row under the tags."""
    active: Layer = ""
    """The layer that the keys work on, if not the senses."""
    text_size: float = field(default_factory=theme.text_size)
    """Sets apart styles that were made at different zooms."""

    @cached_property
    def word_face(self) -> Face:
        return face(1.42)

    @cached_property
    def mark_face(self) -> Face:
        return face(1)

    @cached_property
    def row_face(self) -> Face:
        return face(_TAG_SCALE)

    # Heights follow the size of a character, since Chinese fonts claim far more room than they use.
    @cached_property
    def word_height(self) -> int:
        return round(self.word_face.width("字") * 1.45)

    @cached_property
    def row_height(self) -> int:
        return round(self.row_face.width("字") * 1.25)

    @cached_property
    def tags_end(self) -> int:
        """How far below a cell's top its tags end."""
        return self.word_height + self.row_height * (2 if self.classes else 1) + 2

    @cached_property
    def text_height(self) -> int:
        return self.row_height + 2

    @cached_property
    def cell_height(self) -> int:
        return self.tags_end + self.text_height * len(self.word_layers) + 3

    @cached_property
    def _narrowest(self) -> float:
        """Wide enough for most tags, so that words seldom move when their suggestions change."""
        return self.row_face.width("n" * (5 if self.classes else 4)) + 2

    def rows(self, shown: ShownTags) -> tuple[str, ...]:
        """The text of each row under a word."""
        pos, sem = (
            tag_texts.chinese_names(self.chinese_names, shown.pair) if self.chinese_names else shown.pair
        )
        return (pos, sem) if self.classes else (pos,)

    def label_text(self, layer: Layer, label: str) -> str:
        tag = self.chinese_names and self.chinese_names.find(layer, label)
        return (tag and tag.chinese) or label

    def text_area(self, cell: QRectF, row: int) -> QRectF:
        """Where a word's text stands, given which of the word layers it is in."""
        top = cell.y() + self.tags_end + row * self.text_height
        return QRectF(cell.x() + 2, top, cell.width() - 4, self.text_height)

    def texts_width(self, texts: Sequence[WordText]) -> int:
        widest = max(self.row_face.width(_marked(text)) for text in texts)
        return round(min(widest, scaled(_WIDEST_TEXT))) + 2 * _PADDING

    def form_width(self, form: str, bare: bool) -> int:
        """The width of a word's cell, whatever stands under it."""
        if bare:
            return round(self.mark_face.width(form)) + 4
        return round(max(self.word_face.width(form), self._narrowest)) + 2 * _PADDING

    def cell_width(self, form: str, shown: ShownTags) -> int:
        rows = round(max(map(self.row_face.width, self.rows(shown)))) + _PADDING + 1
        return max(self.form_width(form, shown.state == "bare"), rows)


def paint_word(
    painter: QPainter,
    style: LayoutStyle,
    cell: QRectF,
    form: str,
    word: Word,
    shown: ShownTags,
    current: bool,
) -> None:
    colours, state = theme.colours(), shown.state
    grounds = {"doubtful": colours.doubt_fill, "new": colours.new_fill}
    ink = colours.accent if shown.changed else ink_of(state)
    ground = None if shown.sure else grounds.get(state)
    if ground := ground or (colours.selected if current else None):
        fill(painter, cell, ground, _RADIUS)
    if current:
        # The strong frame is round what the keys work on.
        painter.setPen(QPen(colours.accent, 1 if style.active else 2))
        painter.drawRoundedRect(cell, _RADIUS, _RADIUS)
    bare, middle = state == "bare", cell.y() + style.word_height / 2
    words, colour = (style.mark_face, colours.muted) if bare else (style.word_face, colours.ink)
    words.draw(painter, colour, cell.center().x(), middle, words.elided(form, cell.width() - 2), 0.5)
    if not bare:
        _paint_rows(painter, style, cell.adjusted(0, style.word_height, 0, 0), shown, ink)
    if word.flagged:
        _paint_corner(painter, cell.topLeft() + QPointF(1, 1), colours.error)
    if word.note:
        fill(painter, QRectF(cell.right() - 7, cell.y() + 2, 5, 5), colours.accent, 2.5)


def paint_word_texts(
    painter: QPainter, style: LayoutStyle, cell: QRectF, texts: Sequence[WordText], current: bool
) -> None:
    colours, font = theme.colours(), style.row_face
    for row, (layer, text) in enumerate(zip(style.word_layers, texts, strict=True)):
        area = style.text_area(cell, row)
        if current and layer == style.active:
            fill(painter, area, colours.paper)
            painter.setPen(QPen(colours.accent, 2))
            painter.drawRoundedRect(area, 4, 4)
        if shown := font.elided(_marked(text), area.width()) or ("…" if current else ""):
            ink = colours.ink if text.text and text.confirmed else colours.muted
            font.draw(painter, ink, area.center().x(), area.center().y(), shown, 0.5)


def _marked(text: WordText) -> str:
    return text.text if text.confirmed else f"{text.text} {SIGNS['unchecked']}"


def _paint_rows(painter: QPainter, style: LayoutStyle, area: QRectF, shown: ShownTags, ink: QColor) -> None:
    confirmed, rule = shown.state == "confirmed", area.y() + 0.5
    end = area.right() - _PADDING
    if sign := SIGNS.get(shown.state, "") + ("*" if shown.changed else ""):
        bold = face(0.8, bold=True)
        bold.draw(painter, ink, area.right() - 3, rule - 1, sign, 1)
        end -= bold.width(sign)
    painter.setPen(QPen(ink, 1, Qt.PenStyle.SolidLine if confirmed else Qt.PenStyle.DotLine))
    painter.drawLine(QPointF(area.x() + _PADDING, rule), QPointF(end, rule))
    for row, text in enumerate(style.rows(shown)):
        if text:
            # Chinese has no italics, and slanted characters are hard to read at this size.
            font = face(_TAG_SCALE, italic=not confirmed and text.isascii())
            middle = area.y() + 2 + (row + 0.5) * style.row_height
            font.draw(painter, ink, area.center().x(), middle, font.elided(text, area.width() - 2), 0.5)


def _paint_corner(painter: QPainter, point: QPointF, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon([point, point + QPointF(8, 0), point + QPointF(0, 8)])
    painter.setBrush(Qt.BrushStyle.NoBrush)
