"""Lays out and paints a tree: its phrases above its words, and its chunks below."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from hualun.core.editing.selection import Selection
from hualun.core.editing.tree_edits import label_text
from hualun.core.i18n import tr
from hualun.core.suggest.segmenting import Span
from hualun.core.trees import walk
from hualun.core.turns import Turn
from hualun.gui.widgets.drawing import face, fill, scaled
from hualun.gui.widgets.theme import Colours


class Chunking(NamedTuple):
    """A turn's chunks by its own tree, and by the chunker."""

    own: Sequence[Span]
    proposed: Sequence[Span]


class TreeLayout:
    """One turn's tree, laid out for painting."""

    def __init__(self, turn: Turn, pos: Sequence[str], chunking: Chunking, clauses: frozenset[str]) -> None:
        """`pos` holds the suggestions for unconfirmed words too."""
        self.turn, self.pos, self.chunking, self._clauses = turn, pos, chunking, clauses
        self.forms, self._word_face = turn.forms, face(1.55)
        widths = [
            max(self._word_face.width(f), face().width(p), scaled(28)) + 20
            for f, p in zip(self.forms, pos, strict=True)
        ]
        self.edges = list(accumulate(widths, initial=float(scaled(84))))
        self._children: list[list[tuple[bool, int]]] = [[] for _ in turn.phrases]
        self._levels, self._middles = [1] * len(turn.phrases), [0.0] * len(turn.phrases)
        opened: list[int] = []
        for kind, at in walk(turn.phrases, len(turn.words)):
            if kind == "open":
                opened.append(at)
                continue
            if kind == "close":
                children = self._children[opened.pop()]
                self._levels[at] += max((self._levels[n] for phrase, n in children if phrase), default=0)
                self._middles[at] = (self._middle(*children[0]) + self._middle(*children[-1])) / 2
            if opened:
                self._children[opened[-1]].append((kind == "close", at))
        self._pitch, self._line_height = scaled(44), round(face().height)
        self._words_top = max(self._levels, default=0) * self._pitch + 16
        self._words_bottom = self._words_top + round(self._word_face.height) + self._line_height + 8
        self.size = QSizeF(self.edges[-1] + 24, self._words_bottom + 2 * (self._line_height + 8) + 14)

    def words(self, start: int, end: int) -> QRectF:
        return QRectF(
            QPointF(self.edges[start] + 2, self._words_top), QPointF(self.edges[end] - 2, self._words_bottom)
        )

    def node(self, phrase: int) -> QRectF:
        width = face(bold=True).width(label_text(self.turn.phrases[phrase])) + 16
        top = self._words_top - self._levels[phrase] * self._pitch
        return QRectF(self._middles[phrase] - width / 2, top, width, self._line_height + 4)

    def paint(self, painter: QPainter, colours: Colours, shown: QRectF, selection: Selection | None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selection:
            self._paint_selection(painter, colours, selection)
        for index, phrase in enumerate(self.turn.phrases):
            if self.edges[phrase.start] < shown.right() and self.edges[phrase.end] > shown.left():
                self._paint_phrase(painter, colours, index, bool(selection and selection.phrase == index))
        for index, (form, pos, word) in enumerate(zip(self.forms, self.pos, self.turn.words, strict=True)):
            if (cell := self.words(index, index + 1)).intersects(shown):
                x = cell.center().x()
                self._word_face.draw(
                    painter, colours.ink, x, cell.y() + self._word_face.height / 2 + 2, form, 0.5
                )
                colour = colours.good if word.confirmed else colours.muted
                face(0.92, italic=not word.confirmed).draw(
                    painter, colour, x, cell.bottom() - self._line_height / 2 - 4, pos, 0.5
                )
        own, proposed = self.chunking
        self._paint_chunks(painter, colours, 0, tr("chunks"), dict.fromkeys(own, colours.accent))
        agreed = set(own or proposed)
        self._paint_chunks(
            painter,
            colours,
            1,
            tr("chunker"),
            {s: colours.muted if s in agreed else colours.doubt for s in proposed},
        )

    def _middle(self, phrase: bool, index: int) -> float:
        return self._middles[index] if phrase else (self.edges[index] + self.edges[index + 1]) / 2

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
        fork = node.bottom() + 7
        xs = [self._middle(*child) for child in self._children[index]]
        lines = [
            QLineF(node.center().x(), node.bottom(), node.center().x(), fork),
            QLineF(xs[0], fork, xs[-1], fork),
        ]
        for x, (is_phrase, child) in zip(xs, self._children[index], strict=True):
            lines.append(QLineF(x, fork, x, self.node(child).top() if is_phrase else self._words_top))
        painter.drawLines(lines)
        clause = phrase.label in self._clauses
        fill(painter, node, colours.accent if selected else colours.window if clause else colours.selected, 6)
        colour = colours.paper if selected else colours.ink if clause else colours.accent
        face(bold=True).draw(painter, colour, node.center().x(), node.center().y(), label_text(phrase), 0.5)

    def _paint_chunks(
        self, painter: QPainter, colours: Colours, row: int, title: str, spans: dict[Span, QColor]
    ) -> None:
        y = self._words_bottom + (row + 0.5) * (self._line_height + 8) + 6
        if spans:
            face(0.88).draw(painter, colours.muted, self.edges[0] - 10, y, title, 1)
        for (start, end), colour in spans.items():
            left, right = self.edges[start] + 6, self.edges[end] - 6
            painter.setPen(QPen(colour, 1.6, Qt.PenStyle.DashLine if row else Qt.PenStyle.SolidLine))
            corners = (left, y - 5), (left, y + 3), (right, y + 3), (right, y - 5)
            painter.drawPolyline([QPointF(*corner) for corner in corners])
            if colour == colours.doubt:
                face(0.88).draw(painter, colour, (left + right) / 2, y - 5, "≠", 0.5)
