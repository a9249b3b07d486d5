"""Lays out and paints one turn: its words in wrapped lines, with their tags beneath."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hualun.core.i18n import mark, tr
from hualun.core.suggest.suggester import Suggester, Suggestion
from hualun.core.tags import TagPair
from hualun.core.turns import Status, Turn, Word
from hualun.gui.widgets import theme
from hualun.gui.widgets.drawing import Face, face, fill

WordState = Literal["confirmed", "suggested", "doubtful", "new", "unchecked", "hidden"]
STATES: dict[WordState, str] = {
    "suggested": mark("Suggested"),
    "doubtful": mark("Doubtful"),
    "new": mark("New to the lexicon"),
    "unchecked": mark("Unchecked: another program's tags"),
    "hidden": mark("Unconfirmed"),
}
_SIGNS: dict[WordState, str] = {"doubtful": "?", "new": "+", "unchecked": "~"}
GUTTER = 72
_MARGIN = 7
_GAP = 4


class ShownTags(NamedTuple):
    """What stands under a word."""

    pos: str
    sem: str
    state: WordState
    changed: bool = False
    """Whether it has replaced a suggestion that the user may have read."""

    @staticmethod
    def of(word: Word, suggestion: Suggestion | None) -> "ShownTags":
        """With no suggestion, as in blind mode, an unconfirmed word shows nothing."""
        if word.confirmed:
            return ShownTags(word.pos, word.sem, "confirmed")
        if not suggestion or not (best := suggestion.best):
            return ShownTags("", "", "hidden")
        if word.status == Status.UNCHECKED:
            return ShownTags(word.pos, word.sem, "unchecked")
        if suggestion.new:
            return ShownTags(best.pos, best.sem, "new")
        return ShownTags(best.pos, best.sem, "doubtful" if suggestion.doubtful else "suggested")

    @property
    def pair(self) -> TagPair:
        return TagPair(self.pos, self.sem)

    @property
    def description(self) -> str:
        """The state of an unconfirmed word, in words."""
        state = tr(STATES[self.state])
        return tr("{state} (just changed)", state=state) if self.changed else state

    def after(self, earlier: "ShownTags") -> "ShownTags":
        """This, marked if it replaces another suggestion."""
        suggestions = {self.state, earlier.state}.isdisjoint(("confirmed", "hidden"))
        return self._replace(changed=True) if suggestions and self.pair != earlier.pair else self

    @property
    def needs_a_look(self) -> bool:
        return self.state not in ("confirmed", "suggested")


def shown_for(turns: Sequence[Turn], suggester: Suggester | None) -> list[list[ShownTags]]:
    """What would stand under these turns' words now. With no suggester, only confirmed tags do."""
    asked = [turn for turn in turns if not all(word.confirmed for word in turn.words)]
    suggested = zip(asked, suggester.suggest(asked, guesses=0), strict=True) if suggester else ()
    found = {turn.id: suggestions for turn, suggestions in suggested}
    return [
        list(map(ShownTags.of, turn.words, found.get(turn.id, [None] * len(turn.words)))) for turn in turns
    ]


class LayoutStyle(NamedTuple):
    """The width that a turn is laid out in, and whether it has room for classes and chunks."""

    width: int
    classes: bool
    chunks: bool

    @property
    def word_face(self) -> Face:
        return face(1.55)

    def tag_face(self, confirmed: bool = True) -> Face:
        return face(0.92, italic=not confirmed)


class TurnLayout:
    """Where each word of a turn stands. Coordinates count from the turn's own top left corner."""

    def __init__(
        self, turn: Turn, shown: Sequence[ShownTags], chunks: Sequence[tuple[int, int]], style: LayoutStyle
    ) -> None:
        self.turn, self.shown, self.chunks, self.style = turn, shown, chunks, style
        self.forms = turn.forms
        words, tags = style.word_face, style.tag_face()
        self._word_height, self._tag_height = round(words.height * 1.25), round(tags.height)
        self._chunk_height = 10 if style.chunks else 0
        self._cell_height = self._word_height + self._tag_height * (2 if style.classes else 1) + 6
        self.pitch = self._chunk_height + self._cell_height + _GAP
        # Wide enough for most tags, so that words seldom move when their suggestions change.
        narrowest, widest = tags.width("n" * (6 if style.classes else 4)), max(style.width - GUTTER - 12, 40)
        self.line_starts, self._spans, x = [0], list[tuple[float, float]](), 0.0
        for index, (form, under) in enumerate(zip(self.forms, shown, strict=True)):
            width = min(
                round(max(words.width(form), tags.width(under.pos), tags.width(under.sem), narrowest)) + 14,
                widest,
            )
            if x and x + width > widest:
                self.line_starts.append(index)
                x = 0
            self._spans.append((GUTTER + x, width))
            x += width + _GAP
        self._note_height = self._tag_height + 4 if turn.note else 0
        self.height = 2 * _MARGIN + self.pitch * len(self.line_starts) - _GAP + self._note_height

    def line_of(self, word: int) -> int:
        return bisect_right(self.line_starts, word) - 1

    def words_in(self, line: int) -> range:
        ends = self.line_starts[line + 1 : line + 2] or [len(self.forms)]
        return range(self.line_starts[line], ends[0])

    def cell(self, word: int) -> QRectF:
        x, width = self._spans[word]
        return QRectF(
            x, _MARGIN + self.line_of(word) * self.pitch + self._chunk_height, width, self._cell_height
        )

    def nearest(self, line: int, x: float) -> int:
        words = self.words_in(min(max(line, 0), len(self.line_starts) - 1))
        return next((word for word in words if x < sum(self._spans[word]) + _GAP / 2), words[-1])

    def word_at(self, point: QPointF) -> int:
        return self.nearest(int((point.y() - _MARGIN) // self.pitch), point.x())

    def paint(self, painter: QPainter, top: float, bottom: float, number: int, cursor: int | None) -> None:
        """Paints the lines between `top` and `bottom`."""
        colours, turn = theme.colours(), self.turn
        if cursor is not None:
            painter.fillRect(QRectF(0, 0, self.style.width, self.height), colours.band)
        painter.fillRect(QRectF(0, self.height - 1, self.style.width, 1), colours.window)
        middle = _MARGIN + self._chunk_height + self._word_height / 2
        face(1.05, bold=True).draw(
            painter, colours.ink, 14, middle, face(1.05, bold=True).elided(turn.speaker, GUTTER - 16)
        )
        done = all(word.confirmed for word in turn.words)
        face(0.82).draw(
            painter,
            colours.good if done else colours.muted,
            14,
            middle + self._word_height * 0.75,
            f"{number} ✓" if done else str(number),
        )
        if turn.flagged:
            painter.fillRect(QRectF(0, 4, 4, self.height - 8), colours.error)
        lines = range(
            max(int((top - _MARGIN) // self.pitch), 0),
            min(int(bottom // self.pitch) + 1, len(self.line_starts)),
        )
        for line in lines:
            for word in self.words_in(line):
                self._paint_word(painter, word, word == cursor, colours)
            self._paint_chunks(painter, self.words_in(line), colours)
        if turn.note:
            note = face(0.92).elided(tr("Note: {note}", note=turn.note), self.style.width - GUTTER - 16)
            face(0.92).draw(
                painter, colours.muted, GUTTER + 4, self.height - _MARGIN - self._note_height / 2, note
            )

    def _paint_word(self, painter: QPainter, index: int, current: bool, colours: theme.Colours) -> None:
        cell, word, shown = self.cell(index), self.turn.words[index], self.shown[index]
        state = shown.state
        colour = {"confirmed": colours.good, "doubtful": colours.doubt, "new": colours.new}.get(
            state, colours.muted
        )
        if shown.changed:
            colour = colours.accent
        ground = {"doubtful": colours.doubt_fill, "new": colours.new_fill}.get(
            state, colours.selected if current else None
        )
        if ground:
            fill(painter, cell, ground, 6)
        if current:
            painter.setPen(QPen(colours.accent, 2))
            painter.drawRoundedRect(cell, 6, 6)
        x, y, inner = cell.center().x(), cell.y() + self._word_height, cell.width() - 6
        words, tags = self.style.word_face, self.style.tag_face(state == "confirmed")
        words.draw(
            painter,
            colours.ink,
            x,
            cell.y() + self._word_height / 2,
            words.elided(self.forms[index], inner),
            0.5,
        )
        painter.setPen(
            QPen(colour, 1, Qt.PenStyle.SolidLine if state == "confirmed" else Qt.PenStyle.DotLine)
        )
        painter.drawLine(QPointF(cell.x() + 7, y + 0.5), QPointF(cell.right() - 7, y + 0.5))
        for row, name in enumerate(shown.pair):
            if name:
                tags.draw(
                    painter, colour, x, y + 3 + (row + 0.5) * self._tag_height, tags.elided(name, inner), 0.5
                )
        if sign := _SIGNS.get(state, "") + ("*" if shown.changed else ""):
            face(0.85, bold=True).draw(painter, colour, cell.right() - 3, cell.y() + 8, sign, 1)
        if word.flagged:
            _corner(painter, cell.topLeft() + QPointF(2, 2), colours.error)
        if word.note:
            fill(painter, QRectF(cell.x() + 3, cell.bottom() - 9, 6, 6), colours.accent, 3)

    def _paint_chunks(self, painter: QPainter, words: range, colours: theme.Colours) -> None:
        """Solid from the turn's tree, and dashed from the chunker. A chunk that wraps is open at that end."""
        own = bool(self.turn.phrases)
        painter.setPen(
            QPen(
                colours.accent if own else colours.muted,
                1.2,
                Qt.PenStyle.SolidLine if own else Qt.PenStyle.DashLine,
            )
        )
        for start, end in self.chunks:
            if start < words.stop and end > words.start:
                left = self.cell(max(start, words.start)).topLeft() + QPointF(3, -7.5)
                right = self.cell(min(end, words.stop) - 1).topRight() + QPointF(-3, -7.5)
                left_hook = QPointF(0, 5 if start in words else 0)
                right_hook = QPointF(0, 5 if end - 1 in words else 0)
                painter.drawPolyline([left + left_hook, left, right, right + right_hook])


def _corner(painter: QPainter, point: QPointF, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon([point, point + QPointF(9, 0), point + QPointF(0, 9)])
    painter.setBrush(Qt.BrushStyle.NoBrush)
