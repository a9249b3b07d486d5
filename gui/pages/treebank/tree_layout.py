"""Lays out and paints a tree: its phrases above its words, and its chunks below."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import inf
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hualun.core.editing.selection import Selection, TreeMoves
from hualun.core.editing.tree_edits import label_text
from hualun.core.i18n import tr
from hualun.core.suggest.parsing import Proposal
from hualun.core.trees import Span, walk
from hualun.core.turns import Phrase, Turn
from hualun.gui.widgets.drawing import Face, face, fill, scaled
from hualun.gui.widgets.theme import Colours


class Chunking(NamedTuple):
    """A turn's chunks by its own tree, and by the chunker."""

    own: Sequence[Span]
    proposed: Sequence[Span]


class Underline(NamedTuple):
    """A bracket drawn below some words."""

    span: Span
    colour: QColor
    text: str = ""


class Child(NamedTuple):
    """A phrase or a word directly below a phrase."""

    is_phrase: bool
    number: int
    """Its index among the turn's phrases, or among its words."""


class Density(NamedTuple):
    """How large a tree is set."""

    word_size: float
    label_size: float
    gap: int
    """The room beside a word or round a label, in pixels."""


_DENSITIES = (
    Density(1.55, 1, 20),
    Density(1.4, 1, 12),
    Density(1.2, 0.95, 8),
    Density(1.05, 0.88, 6),
    Density(0.95, 0.8, 4),
)
"""From the most generous to the tightest that can still be read. A tree that is wider yet scrolls."""
_PITCH, _LEAST_PITCH = 44, 30
_ROWS_BELOW = 3
"""For the tree's chunks, the chunker's, and the brackets that the parser has dropped."""


@lru_cache(8)
def _edges(forms: tuple[str, ...], tags: tuple[str, ...], density: Density, word_face: Face) -> list[float]:
    """Where each word starts, and the last one ends. An edit of the tree moves none of them."""
    pos_face, narrowest = face(density.label_size), scaled(28 * density.label_size)
    widths = (
        max(word_face.width(form), pos_face.width(pos), narrowest) + density.gap
        for form, pos in zip(forms, tags, strict=True)
    )
    return list(accumulate(widths, initial=float(scaled(64) + density.gap)))


class TreeLayout:
    """One turn's tree, laid out for painting."""

    def __init__(
        self,
        turn: Turn,
        pos: Sequence[str],
        chunking: Chunking,
        clauses: frozenset[str],
        proposal: Proposal | None = None,
    ) -> None:
        """`pos` holds the suggestions for unconfirmed words too, and `turn` the proposal's phrases."""
        self.turn, self.pos, self.chunking, self._clauses = turn, pos, chunking, clauses
        self.forms, self.proposal = turn.forms, proposal or Proposal(turn.phrases, {})
        marked = [index for index, phrase in enumerate(turn.phrases) if self._mark(phrase)]
        self.moves = TreeMoves(turn.phrases, len(turn.words), self.proposal.kept, marked)
        self._children: list[list[Child]] = [[] for _ in turn.phrases]
        self._levels = [1] * len(turn.phrases)
        opened: list[int] = []
        for kind, at in walk(turn.phrases, len(turn.words)):
            if kind == "open":
                opened.append(at)
                continue
            if kind == "close":
                below = (child.number for child in self._children[opened.pop()] if child.is_phrase)
                self._levels[at] += max((self._levels[number] for number in below), default=0)
            if opened:
                self._children[opened[-1]].append(Child(kind == "close", at))
        self.fit(QSizeF(inf, inf))

    def fit(self, room: QSizeF) -> None:
        """Sets the tree as large as fits. Brackets do not affect where the words stand."""
        # No word is narrower than ten pixels, so a very long turn needs no trials.
        for density in _DENSITIES if len(self.forms) < room.width() / 10 else _DENSITIES[-1:]:
            if self._set_words(density, room.width()):
                break
        self._middles = [0.0] * len(self._children)
        for index, children in reversed(list(enumerate(self._children))):
            self._middles[index] = (self._middle(children[0]) + self._middle(children[-1])) / 2
        self._line_height, levels = round(face().height), max(self._levels, default=0)
        words_height = round(self._word_face.height) + self._line_height + 8
        below = words_height + _ROWS_BELOW * (self._line_height + 8) + 14
        spare = (room.height() - below - 16) / max(levels, 1)
        self._pitch = int(min(max(spare, scaled(_LEAST_PITCH)), scaled(_PITCH)))
        self._words_top = levels * self._pitch + 16
        self._words_bottom = self._words_top + words_height
        self.size = QSizeF(self.edges[-1] + self._density.gap + 4, self._words_top + below)

    def words(self, start: int, end: int) -> QRectF:
        return QRectF(
            QPointF(self.edges[start] + 2, self._words_top), QPointF(self.edges[end] - 2, self._words_bottom)
        )

    def node(self, phrase: int) -> QRectF:
        width = self._label_face(phrase).width(self._node_text(phrase)) + min(self._density.gap + 2, 16)
        top = self._words_top - self._levels[phrase] * self._pitch
        return QRectF(self._middles[phrase] - width / 2, top, width, self._line_height + 4)

    def paint(self, painter: QPainter, colours: Colours, shown: QRectF, selection: Selection | None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selection:
            self._paint_selection(painter, colours, selection)
        for index, phrase in enumerate(self.turn.phrases):
            if self.edges[phrase.start] < shown.right() and self.edges[phrase.end] > shown.left():
                self._paint_phrase(painter, colours, index, bool(selection and selection.phrase == index))
        first, end = (
            max(bisect_right(self.edges, shown.left()) - 1, 0),
            bisect_right(self.edges, shown.right()),
        )
        for index in range(first, min(end, len(self.forms))):
            if (cell := self.words(index, index + 1)).intersects(shown):
                x, form, pos, word = (
                    cell.center().x(),
                    self.forms[index],
                    self.pos[index],
                    self.turn.words[index],
                )
                self._word_face.draw(
                    painter, colours.ink, x, cell.y() + self._word_face.height / 2 + 2, form, 0.5
                )
                colour = colours.good if word.confirmed else colours.muted
                face(0.92 * self._density.label_size, italic=not word.confirmed).draw(
                    painter, colour, x, cell.bottom() - self._line_height / 2 - 4, pos, 0.5
                )
        own, proposed = ([(a, b) for a, b in spans if a < end and b > first] for spans in self.chunking)
        agreed = set(own or proposed)
        rows = {
            tr("chunks"): [Underline(span, colours.accent) for span in own],
            tr("chunker"): [
                Underline(span, colours.muted) if span in agreed else Underline(span, colours.doubt, "≠")
                for span in proposed
            ],
            tr("dropped"): [
                Underline((phrase.start, phrase.end), colours.new, label_text(phrase))
                for phrase in self.proposal.dropped
            ],
        }
        for row, (title, underlines) in enumerate(rows.items()):
            self._paint_row(painter, colours, row, title, underlines, shown)

    def _set_words(self, density: Density, width: float) -> bool:
        """Places the words at this density, and says whether they fit."""
        self._density, self._word_face = density, face(density.word_size)
        self.edges = _edges(tuple(self.forms), tuple(self.pos), density, self._word_face)
        return self.edges[-1] + density.gap + 4 <= width

    def _mark(self, phrase: Phrase) -> str:
        """What says, besides colour, that a phrase is new in the proposal or doubtful."""
        return "+" if self.proposal.is_new(phrase) else "?" if self.proposal.is_doubtful(phrase) else ""

    def _node_text(self, index: int) -> str:
        phrase = self.turn.phrases[index]
        return label_text(phrase) + self._mark(phrase)

    def _label_face(self, index: int) -> Face:
        proposed = self.proposal.is_proposed(self.turn.phrases[index])
        return face(self._density.label_size, bold=not proposed, italic=proposed)

    def _middle(self, child: Child) -> float:
        if child.is_phrase:
            return self._middles[child.number]
        return (self.edges[child.number] + self.edges[child.number + 1]) / 2

    def _paint_selection(self, painter: QPainter, colours: Colours, selection: Selection) -> None:
        band = self.words(selection.start, selection.end)
        fill(painter, band, colours.selected, 6)
        if selection.phrase is None:
            painter.setPen(QPen(colours.accent, 2))
            painter.drawRoundedRect(band, 6, 6)
        else:
            # Handles by which to drag the phrase's edges.
            for x in (band.left(), band.right()):
                fill(painter, QRectF(x - 2, band.center().y() - 12, 4, 24), colours.accent, 2)

    def _paint_phrase(self, painter: QPainter, colours: Colours, index: int, selected: bool) -> None:
        node, phrase = self.node(index), self.turn.phrases[index]
        painter.setPen(QPen(colours.accent if selected else colours.muted, 1.2))
        fork = node.bottom() + min(7, (self._pitch - node.height()) / 2)
        xs = [self._middle(child) for child in self._children[index]]
        lines = [
            QLineF(node.center().x(), node.bottom(), node.center().x(), fork),
            QLineF(xs[0], fork, xs[-1], fork),
        ]
        for x, child in zip(xs, self._children[index], strict=True):
            top = self.node(child.number).top() if child.is_phrase else self._words_top
            lines.append(QLineF(x, fork, x, top))
        painter.drawLines(lines)
        background, ink = (colours.accent, colours.paper) if selected else self._node_colours(phrase, colours)
        fill(painter, node, background, 6)
        if self.proposal.is_proposed(phrase) and not selected:
            painter.setPen(QPen(ink, 1, Qt.PenStyle.DotLine))
            painter.drawRoundedRect(node, 6, 6)
        centre = node.center()
        self._label_face(index).draw(painter, ink, centre.x(), centre.y(), self._node_text(index), 0.5)

    def _node_colours(self, phrase: Phrase, colours: Colours) -> tuple[QColor, QColor]:
        """Its background, and its text's colour."""
        if self.proposal.is_new(phrase):
            return colours.new_fill, colours.new
        if self.proposal.is_doubtful(phrase):
            return colours.doubt_fill, colours.doubt
        if self.proposal.is_proposed(phrase):
            return colours.paper, colours.muted
        return (
            (colours.window, colours.ink)
            if phrase.label in self._clauses
            else (colours.selected, colours.accent)
        )

    def _paint_row(
        self,
        painter: QPainter,
        colours: Colours,
        row: int,
        title: str,
        lines: Sequence[Underline],
        shown: QRectF,
    ) -> None:
        y = self._words_bottom + (row + 0.5) * (self._line_height + 8) + 6
        if lines:
            face(0.88).draw(painter, colours.muted, self.edges[0] - 6, y, title, 1)
        inset = min(self._density.gap / 2 + 1, 6)
        for (start, end), colour, text in lines:
            left, right = self.edges[start] + inset, self.edges[end] - inset
            if left < shown.right() and right > shown.left():
                painter.setPen(QPen(colour, 1.6, Qt.PenStyle.DashLine if row else Qt.PenStyle.SolidLine))
                corners = (left, y - 5), (left, y + 3), (right, y + 3), (right, y - 5)
                painter.drawPolyline([QPointF(*corner) for corner in corners])
                face(0.88).draw(painter, colour, (left + right) / 2, y - 5, text, 0.5)
