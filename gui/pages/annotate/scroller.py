"""Scrolls through turns whose heights are known only once they are on screen."""

from collections.abc import Iterator, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea

from hualun.gui.pages.annotate.turn_layout import TurnLayout
from hualun.gui.widgets.overrides import safe_overrides

_SCROLL_STEPS = 1000
"""The scroll bar's steps for each turn, since the heights of turns off screen are not known."""


@safe_overrides
class TurnScroller(QAbstractScrollArea):
    """A column of turns, a row for each id. Its position is the top row and how much of that is cut off."""

    def __init__(self) -> None:
        super().__init__()
        self.ids: list[int] = []
        self._top = self._offset = 0
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        # Qt then scrolls by moving pixels, and asks only for the strip that comes into view.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.verticalScrollBar().valueChanged.connect(self._follow_bar)

    def turn_layout(self, row: int) -> TurnLayout:
        raise NotImplementedError

    def _visible(self) -> Iterator[tuple[int, int]]:
        """Each row on screen, with its top."""
        row, y = self._top, -self._offset
        while row < len(self.ids) and y < self.viewport().height():
            yield row, y
            row, y = row + 1, y + self.turn_layout(row).height

    def repaint_turn(self, target: int) -> None:
        for row, y in self._visible():
            if row == target:
                self.viewport().update(0, y, self.viewport().width(), self.turn_layout(row).height)

    def _repaint_area(self, area: QRectF, y: int) -> None:
        """Takes an area in the coordinates of the turn whose top is at `y`."""
        self.viewport().update(area.translated(0, y).toAlignedRect())

    def _repaint_line(self, row: int, word: int) -> None:
        if (y := dict(self._visible()).get(row)) is not None:
            layout = self.turn_layout(row)
            self._repaint_area(layout.line_area(layout.line_of(word)), y)

    def _repaint_changes(self, before: Mapping[int, TurnLayout]) -> None:
        """Repaints the lines that differ from these earlier layouts, which are given by their turns' ids."""
        for row, y in self._visible():
            layout, old = self.turn_layout(row), before.get(self.ids[row])
            if not old or old.height != layout.height:
                self.viewport().update()
                return
            if old is not layout:
                for area in layout.changed_areas(old, -y, self.viewport().height() - y):
                    self._repaint_area(area, y)

    def _reveal(self, row: int, word: int) -> None:
        """Scrolls so that a word shows, with a line of what follows."""
        layout, height = self.turn_layout(row), self.viewport().height()
        cell, y = layout.cell(word), dict(self._visible()).get(row)
        lowest = max(height - cell.height() - min(layout.pitch + 20, height // 4), 10)
        if y is None:
            self._top, self._offset = row, 0
            self.viewport().update()
            self._scroll_by(round(cell.y() - height / 3))
        elif y + cell.y() < 0:
            self._scroll_by(round(y + cell.y()) - 20)
        elif y + cell.y() > lowest:
            self._scroll_by(round(y + cell.y() - lowest))

    def _scroll_by(self, pixels: int) -> None:
        self._offset += pixels
        while self._offset < 0 and self._top:
            self._top -= 1
            self._offset += self.turn_layout(self._top).height
        while self._top < len(self.ids) - 1 and self._offset >= self.turn_layout(self._top).height:
            self._offset -= self.turn_layout(self._top).height
            self._top += 1
        last = self.turn_layout(self._top)
        wanted = self._offset
        self._offset = max(
            min(wanted, last.height - last.pitch) if self._top == len(self.ids) - 1 else wanted, 0
        )
        self._set_bar()
        self.viewport().scroll(0, wanted - self._offset - pixels)

    def _set_bar(self) -> None:
        bar = self.verticalScrollBar()
        bar.blockSignals(True)
        bar.setRange(0, max(len(self.ids) * _SCROLL_STEPS - 1, 0))
        bar.setSingleStep(_SCROLL_STEPS)
        bar.setPageStep(5 * _SCROLL_STEPS)
        if self.ids:
            bar.setValue(
                self._top * _SCROLL_STEPS + self._offset * _SCROLL_STEPS // self.turn_layout(self._top).height
            )
        bar.blockSignals(False)

    def _follow_bar(self, value: int) -> None:
        self._top, part = divmod(value, _SCROLL_STEPS)
        self._offset = 0
        self.viewport().update()
        self._scroll_by(part * self.turn_layout(self._top).height // _SCROLL_STEPS)

    def row_at(self, point: QPointF) -> tuple[int, QPointF] | None:
        """The row under a point, and the point in that turn's coordinates."""
        for row, y in self._visible():
            if y <= point.y() < y + self.turn_layout(row).height:
                return row, point - QPointF(0, y)
        return None

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.ids:
            self._scroll_by(-(event.pixelDelta().y() or event.angleDelta().y() * 2 // 3))
