"""Lays out and paints one turn: a gutter, its words in wrapped lines, and its layers round them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from hualun.core.tokens import MarkKind, mark_kind
from hualun.core.turns import Turn
from hualun.gui.pages.annotate.margins import badges, span_lanes
from hualun.gui.pages.annotate.margins.captions import paint_caption, place_captions
from hualun.gui.pages.annotate.margins.span_lanes import LaneBracket, LaneStretch
from hualun.gui.pages.annotate.margins.turn_times import SpeechOverlap, times_text
from hualun.gui.pages.annotate.suggestions.sections import SECTION, made_so_far
from hualun.gui.pages.annotate.suggestions.shown_layers import ShownLayer
from hualun.gui.pages.annotate.suggestions.shown_tags import ShownTags
from hualun.gui.pages.annotate.word_cell import LayoutStyle, WordText, ink_of, paint_word, paint_word_texts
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


def _word_texts(turn: Turn, layers: Sequence[ShownLayer]) -> list[tuple[WordText, ...]]:
    """For each word, what it has in each word layer. Empty if there is no such layer."""
    rows = [
        {
            value.annotation.start: WordText(value.annotation.text, value.annotation.confirmed)
            for value in values
        }
        for values in (layer.values for layer in layers if layer.definition.kind == "word")
    ]
    return [tuple(row.get(word.start, WordText()) for row in rows) for word in turn.words] if rows else []


@lru_cache(16)
def _wrap(widths: tuple[int, ...], room: int) -> tuple[list[int], list[int]]:
    """The first word of each line, and each word's distance from the start of its line."""
    line_starts, lefts, x, hanging = [0], [], 0, scaled(_HANGING)
    for index, width in enumerate(widths):
        if x and x + (0 if width <= hanging else width) > room + _GAP:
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
        self,
        turn: Turn,
        shown: Sequence[ShownTags],
        chunks: Sequence[tuple[int, int]],
        style: LayoutStyle,
        layers: Sequence[ShownLayer] = (),
        overlap: SpeechOverlap | None = None,
        earlier: "TurnLayout | None" = None,
    ) -> None:
        """The turn's `earlier` layout spares it the placing of spans that have not moved."""
        self.turn, self.shown, self.chunks, self.style = turn, shown, chunks, style
        self.layers, self.overlap = layers, overlap
        self.forms, self._texts, self._times = turn.forms, _word_texts(turn, layers), times_text(turn)
        self.done = not any(layer.waiting for layer in layers) and all(
            word.confirmed or style.rules.is_bare(turn, n) for n, word in enumerate(turn.words)
        )
        self.left = scaled(_GUTTER)
        self._room = max(style.width - self.left - scaled(_RIGHT_MARGIN) - badges.column_width(layers), 40)
        self._widths = self._measure()
        self.line_starts, self._lefts = _wrap(self._widths, self._room)
        unmoved = earlier and earlier._under_spans() == self._under_spans()
        self._brackets: dict[int, list[LaneBracket]] = (
            earlier._brackets
            if earlier and unmoved
            else span_lanes.place_spans(layers, self.stretches, style)
        )
        self._above = self._lane_count() * span_lanes.lane_height(style) + self._chunk_height
        self.pitch = self._above + style.cell_height + _GAP
        words_end = _MARGIN + self.pitch * len(self.line_starts) - _GAP
        self.captions = list(place_captions(turn, layers, self.left, words_end, self._room, style))
        right = style.width - scaled(_RIGHT_MARGIN - _HANGING // 2)
        self.badges = list(badges.place_badges(layers, right, _MARGIN + self._above + 3, style))
        areas = [*(caption.area for caption in self.captions), *(area for _, area in self.badges)]
        gutter_end = self._gutter_middle(len(self._times) + 0.5)
        self.height = round(max(words_end, gutter_end, *(area.bottom() for area in areas))) + _MARGIN + 1

    def _under_spans(self) -> object:
        return self.layers, self.style, self.turn.text, self.forms, self._widths

    def _measure(self) -> tuple[int, ...]:
        if len(self.forms) <= SECTION:
            widths = tuple(map(self.style.cell_width, self.forms, self.shown))
        else:
            widths = _form_widths(tuple(self.forms), self.style, self.style.rules.bare_kinds)
        return tuple(map(max, widths, map(self.style.texts_width, self._texts))) if self._texts else widths

    @property
    def _chunk_height(self) -> int:
        return _CHUNK_HEIGHT if self.style.chunks else 0

    def _lane_count(self) -> int:
        """One lane is kept free for spans, so that turns seldom move when their suggestions change."""
        used = [bracket.lane + 1 for line in self._brackets.values() for bracket in line]
        return max(used, default=int(any(layer.definition.kind == "span" for layer in self.layers)))

    def line_of(self, word: int) -> int:
        return bisect_right(self.line_starts, word) - 1

    def words_in(self, line: int) -> range:
        ends = self.line_starts[line + 1 : line + 2] or [len(self.forms)]
        return range(self.line_starts[line], ends[0])

    def cell(self, word: int) -> QRectF:
        top = _MARGIN + self.line_of(word) * self.pitch + self._above
        width = min(self._widths[word], self._room)
        return QRectF(self.left + self._lefts[word], top, width, self.style.cell_height)

    def nearest(self, line: int, x: float) -> int:
        words = self.words_in(min(max(line, 0), len(self.line_starts) - 1))
        return next((word for word in words if x < self.cell(word).right() + _GAP / 2), words[-1])

    def line_at(self, point: QPointF) -> int:
        return int((point.y() - _MARGIN) // self.pitch)

    def word_at(self, point: QPointF) -> int:
        return self.nearest(self.line_at(point), point.x())

    def word_of(self, offset: int) -> int:
        """The word that holds a character of the text, or else the next one."""
        return min(bisect_right(self.turn.words, offset, key=attrgetter("end")), len(self.forms) - 1)

    def x_of(self, word: int, offset: int) -> float:
        """Where a word is cut after so many characters. Its ends are those of its cell."""
        form, font = self.forms[word], self.style.word_face
        left, width = self.left + self._lefts[word], min(self._widths[word], self._room)
        if not 0 < offset < len(form):
            return left + 2 if offset <= 0 else left + width - 2
        return min(left + max(width - font.width(form), 0) / 2 + font.width(form[:offset]), left + width)

    def stretches(self, start: int, end: int) -> Iterator[LaneStretch]:
        """Where a range of the text lies, line by line."""
        words, first = self.turn.words, self.word_of(start)
        last = max(bisect_left(words, end, key=attrgetter("start")) - 1, first)
        for line in range(self.line_of(first), self.line_of(last) + 1):
            inside = self.words_in(line)
            one, other = max(first, inside[0]), min(last, inside[-1])
            left, right = self.x_of(one, start - words[one].start), self.x_of(other, end - words[other].start)
            yield LaneStretch(line, left, max(right, left + 2), one == first, other == last)

    def characters_area(self, stretch: LaneStretch) -> QRectF:
        top = _MARGIN + stretch.line * self.pitch + self._above + 2
        return QRectF(stretch.left, top, stretch.right - stretch.left, self.style.word_height - 4)

    def brackets_over(self, line: int) -> Iterator[tuple[LaneBracket, QRectF]]:
        floor = _MARGIN + line * self.pitch + self._above - self._chunk_height
        return span_lanes.bracket_areas(self._brackets.get(line, ()), floor, self.style)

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
        around = self.chunks, self.layers, self.overlap, self._times
        return self.turn._replace(words=()), self.style, self._widths, self.done, around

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
                if self._texts:
                    paint_word_texts(painter, self.style, self.cell(n), self._texts[n], n == cursor)
            self._paint_chunks(painter, self.words_in(line))
            for bracket, area in self.brackets_over(line):
                span_lanes.tint(
                    painter, self.characters_area(bracket.stretch), ink_of(bracket.value.state), 0.1
                )
                span_lanes.paint_bracket(painter, bracket, area)
        active = self.style.active if cursor is not None else ""
        for caption in self.captions:
            current = bool(caption.layer and caption.layer.definition.name == active)
            paint_caption(painter, caption, self.style, current)
        for layer, area in self.badges:
            badges.paint_badge(painter, layer, area, self.style, layer.definition.name == active)

    def _area(self) -> QRectF:
        return QRectF(0, 0, self.style.width, self.height)

    def _gutter_middle(self, line: float) -> float:
        """The height of a small line under the speaker, from 0."""
        style = self.style
        return _MARGIN + self._above + style.word_height + 2 + (line + 0.5) * style.row_height

    def _paint_gutter(self, painter: QPainter, number: int) -> None:
        colours, style, bold = theme.colours(), self.style, face(bold=True)
        middle = _MARGIN + self._above + style.word_height / 2
        bold.draw(painter, colours.ink, 10, middle, bold.elided(self.turn.speaker, self.left - 12))
        ink, text = (colours.good, f"{number} ✓") if self.done else (colours.muted, str(number))
        face(0.82).draw(painter, ink, 10, self._gutter_middle(0), text)
        for line, time in enumerate(self._times, 1):
            ink = colours.doubt if self.overlap and line == 1 else colours.muted
            face(0.76).draw(painter, ink, 10, self._gutter_middle(line), time)
        if self.overlap:
            # Transcribers open an overlap with a bracket. This one reaches up to the turn before.
            x, foot = self.left - 5.5, middle + style.word_height / 2 - 4
            painter.setPen(QPen(colours.doubt, 1.6))
            painter.drawPolyline([QPointF(x, 0), QPointF(x, foot), QPointF(x + 4, foot)])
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
