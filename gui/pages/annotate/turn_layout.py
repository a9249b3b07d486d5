"""Lays out and paints one turn: a gutter, its words in wrapped lines, and captions beneath them."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from hualun.core.i18n import tr
from hualun.core.tokens import MarkKind, mark_kind
from hualun.core.turns import Turn
from hualun.gui.pages.annotate.suggestions.sections import SECTION, made_so_far
from hualun.gui.pages.annotate.suggestions.shown_tags import ShownTags
from hualun.gui.pages.annotate.word_cell import LayoutStyle, paint_word
from hualun.gui.widgets import theme
from hualun.gui.widgets.drawing import face, scaled

_GUTTER = 64
_RIGHT_MARGIN = 44
"""Room for a hanging mark, and for the button that confirms the turn."""
_HANGING = 20
"""A cell as narrow as this is a comma or the like, which hangs in the margin rather than start a line."""
_MARGIN = 4
_GAP = 2
_CHUNK_HEIGHT = 10


def _captions(turn: Turn) -> list[str]:
    """The lines of text that stand under a turn's words."""
    return [tr("Note: {note}", note=turn.note)] if turn.note else []


@lru_cache(16)
def _wrap(widths: tuple[int, ...], room: int) -> tuple[list[int], list[int]]:
    """The first word of each line, and each word's distance from the start of its line."""
    line_starts, lefts, x = [0], [], 0
    for index, width in enumerate(widths):
        if x and x + (0 if width <= scaled(_HANGING) else width) > room + _GAP:
            line_starts.append(index)
            x = 0
        lefts.append(x)
        x += width + _GAP
    return line_starts, lefts


@lru_cache(4)
def _form_widths(
    forms: tuple[str, ...], style: LayoutStyle, bare_kinds: frozenset[MarkKind]
) -> tuple[int, ...]:
    """The widths of a long turn's cells. Most of it is never ranked, so its tags have no say in them."""
    widths = {form: style.form_width(form, mark_kind(form) in bare_kinds) for form in set(forms)}
    return tuple(map(widths.__getitem__, forms))


class TurnLayout:
    """Where each word of a turn stands. Coordinates count from the turn's own top left corner."""

    def __init__(
        self, turn: Turn, shown: Sequence[ShownTags], chunks: Sequence[tuple[int, int]], style: LayoutStyle
    ) -> None:
        self.turn, self.shown, self.chunks, self.style = turn, shown, chunks, style
        self.forms, self._captions = turn.forms, _captions(turn)
        self.done = all(word.confirmed or style.rules.is_bare(turn, n) for n, word in enumerate(turn.words))
        self._left = scaled(_GUTTER)
        self._room = max(style.width - self._left - scaled(_RIGHT_MARGIN), 40)
        self._widths = self._measure()
        self.line_starts, self._lefts = _wrap(self._widths, self._room)
        self._above = _CHUNK_HEIGHT if style.chunks else 0
        self.pitch = self._above + style.cell_height + _GAP
        self._words_end = _MARGIN + self.pitch * len(self.line_starts) - _GAP
        self._caption_height = style.row_height + 4
        self.height = self._words_end + self._caption_height * len(self._captions) + _MARGIN + 1

    def _measure(self) -> tuple[int, ...]:
        if len(self.forms) <= SECTION:
            return tuple(map(self.style.cell_width, self.forms, self.shown))
        return _form_widths(tuple(self.forms), self.style, self.style.rules.bare_kinds)

    def line_of(self, word: int) -> int:
        return bisect_right(self.line_starts, word) - 1

    def words_in(self, line: int) -> range:
        ends = self.line_starts[line + 1 : line + 2] or [len(self.forms)]
        return range(self.line_starts[line], ends[0])

    def cell(self, word: int) -> QRectF:
        top = _MARGIN + self.line_of(word) * self.pitch + self._above
        width = min(self._widths[word], self._room)
        return QRectF(self._left + self._lefts[word], top, width, self.style.cell_height)

    def nearest(self, line: int, x: float) -> int:
        words = self.words_in(min(max(line, 0), len(self.line_starts) - 1))
        return next((word for word in words if x < self.cell(word).right() + _GAP / 2), words[-1])

    def word_at(self, point: QPointF) -> int:
        return self.nearest(int((point.y() - _MARGIN) // self.pitch), point.x())

    def line_area(self, line: int) -> QRectF:
        """The strip that a line of words is painted in, with the cursor's frame."""
        return QRectF(0, _MARGIN + line * self.pitch - _GAP, self.style.width, self.pitch + _GAP)

    def changed_areas(self, old: "TurnLayout", top: float, bottom: float) -> list[QRectF]:
        """What must be painted again between `top` and `bottom`, when this takes an old layout's place."""
        if self._frame() != old._frame():
            return [self._area()]
        painted = made_so_far(old.shown)
        return [
            self.line_area(line)
            for line in self._lines_between(top, bottom)
            if any(
                (self.turn.words[n], self.shown[n]) != (old.turn.words[n], painted.get(n))
                for n in self.words_in(line)
            )
        ]

    def _lines_between(self, top: float, bottom: float) -> range:
        first, last = (int((y - _MARGIN) // self.pitch) for y in (top, bottom + _GAP))
        return range(max(first, 0), min(last + 1, len(self.line_starts)))

    def _frame(self) -> object:
        """All that shows, apart from each word's own state."""
        return self.turn._replace(words=()), self.style, self._widths, self.chunks, self.done

    def paint(self, painter: QPainter, top: float, bottom: float, number: int, cursor: int | None) -> None:
        """Paints what lies between `top` and `bottom`."""
        colours = theme.colours()
        if cursor is not None:
            painter.fillRect(QRectF(0, top, self.style.width, bottom - top + 1) & self._area(), colours.band)
        painter.fillRect(QRectF(0, self.height - 1, self.style.width, 1), colours.hairline)
        self._paint_gutter(painter, number)
        for line in self._lines_between(top, bottom):
            for n in self.words_in(line):
                word, shown = self.turn.words[n], self.shown[n]
                paint_word(painter, self.style, self.cell(n), self.forms[n], word, shown, n == cursor)
            self._paint_chunks(painter, self.words_in(line))
        font = self.style.row_face
        for n, caption in enumerate(self._captions):
            middle = self._words_end + (n + 0.5) * self._caption_height
            font.draw(painter, colours.muted, self._left + 5, middle, font.elided(caption, self._room))

    def _area(self) -> QRectF:
        return QRectF(0, 0, self.style.width, self.height)

    def _paint_gutter(self, painter: QPainter, number: int) -> None:
        colours, style, bold = theme.colours(), self.style, face(bold=True)
        middle = _MARGIN + self._above + style.word_height / 2
        bold.draw(painter, colours.ink, 10, middle, bold.elided(self.turn.speaker, self._left - 12))
        below = middle + (style.word_height + style.row_height) / 2 + 2
        ink, text = (colours.good, f"{number} ✓") if self.done else (colours.muted, str(number))
        face(0.82).draw(painter, ink, 10, below, text)
        if self.turn.flagged:
            painter.fillRect(QRectF(0, 4, 4, self.height - 8), colours.error)

    def _paint_chunks(self, painter: QPainter, words: range) -> None:
        """Solid from the turn's tree, and dashed from the chunker. A chunk that wraps is open at that end."""
        colours = theme.colours()
        own = QPen(colours.accent, 1.2)
        painter.setPen(own if self.turn.phrases else QPen(colours.muted, 1.2, Qt.PenStyle.DashLine))
        for start, end in self.chunks:
            if start < words.stop and end > words.start:
                left = self.cell(max(start, words.start)).topLeft() + QPointF(3, -7.5)
                right = self.cell(min(end, words.stop) - 1).topRight() + QPointF(-3, -7.5)
                left_hook = QPointF(0, 5 if start in words else 0)
                right_hook = QPointF(0, 5 if end - 1 in words else 0)
                painter.drawPolyline([left + left_hook, left, right, right + right_hook])
