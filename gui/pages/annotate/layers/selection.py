"""The range of text that is about to become a span."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPainter

from hualun.core.turns import Place
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.margins.span_lanes import tint
from hualun.gui.widgets import theme

Range = tuple[int, int]
"""A start and an end, in code points of a turn's text."""


def within(text: str, start: int, end: int) -> Range | None:
    return (start, end) if 0 <= start < end <= len(text) else None


class TextSelection(QObject):
    """Selected characters of the cursor's turn. Moving the cursor, or editing the text, clears it."""

    changed = Signal()

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._grid = grid
        self._range: Range | None = None
        self._made_at: tuple[Place, str] | None = None
        grid.moved.connect(self._follow_cursor)
        grid.turn_painted.connect(self._paint)

    @property
    def range(self) -> Range | None:
        return self._range

    @property
    def range_or_word(self) -> Range:
        word = self._grid.current.turn.words[self._grid.word]
        return self._range or (word.start, word.end)

    def set(self, start: int, end: int) -> None:
        """A range that is empty, or reaches past the text, leaves the selection as it is."""
        grid = self._grid
        if found := within(grid.current.turn.text, start, end):
            self._range, self._made_at = found, (grid.here, grid.current.turn.text)
            grid.repaint_turn(grid.row)
            self.changed.emit()

    def clear(self) -> None:
        if self._range:
            self._range = None
            self._grid.viewport().update()
            self.changed.emit()

    def extend_right(self) -> None:
        """Grows by a word, or shrinks by one if it has grown to the left of the cursor."""
        (start, end), words = self.range_or_word, self._grid.current.turn.words
        if start < words[self._grid.word].start:
            self.set(next(word.start for word in words if word.start > start), end)
        else:
            self.set(start, next((word.end for word in words if word.end > end), end))

    def extend_left(self) -> None:
        (start, end), words = self.range_or_word, self._grid.current.turn.words
        if end > words[self._grid.word].end:
            self.set(start, next(word.end for word in reversed(words) if word.end < end))
        else:
            self.set(next((word.start for word in reversed(words) if word.start < start), start), end)

    def _follow_cursor(self) -> None:
        grid = self._grid
        if self._range and (not grid.place or self._made_at != (grid.place, grid.current.turn.text)):
            self.clear()

    def _paint(self, painter: QPainter, row: int) -> None:
        if self._range and row == self._grid.row:
            layout = self._grid.current
            for stretch in layout.stretches(*self._range):
                tint(painter, layout.characters_area(stretch), theme.colours().accent, 0.3)
