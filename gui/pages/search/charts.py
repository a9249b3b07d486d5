"""Plots of counts, whose labels are words: bars that lie on their side, and a heat map."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hualun.core.statistics.listing import cell_text
from hualun.gui.session import file_dialogs
from hualun.gui.session.session import Session
from hualun.gui.widgets import theme
from hualun.gui.widgets.drawing import face, scaled
from hualun.gui.widgets.overrides import safe_overrides

MOST_BARS = 20
MOST_LABELS = 16
_MARGIN = 14


class Bars(NamedTuple):
    """Named values. Those below 0 go to the left."""

    title: str
    bars: Sequence[tuple[str, float]]

    def paint(self, painter: QPainter, area: QRectF, colours: theme.Colours) -> None:
        if not self.bars:
            return
        font, small = face(), face(0.85)
        names = min(max(font.width(name) for name, _ in self.bars), area.width() * 0.4) + 10
        values = [value for _, value in self.bars]
        room = area.width() - names - max(small.width(cell_text(value)) for value in values) - 6
        lowest = min(*values, 0)
        scale = max(room, 0) / (max(*values, 0) - lowest or 1)
        zero, step = area.x() + names - lowest * scale, min(area.height() / len(values), font.height + 11)
        for index, (name, value) in enumerate(self.bars):
            middle = area.y() + (index + 0.5) * step
            font.draw(painter, colours.ink, area.x() + names - 10, middle, font.elided(name, names - 9), 1)
            bar = QRectF(zero, middle - 0.3 * step, value * scale, 0.6 * step).normalized()
            painter.fillRect(bar, colours.doubt if value < 0 else colours.accent)
            small.draw(painter, colours.muted, bar.right() + 6, middle, cell_text(value))
        painter.fillRect(QRectF(zero, area.y(), 1, step * len(values)), colours.line)


class HeatMap(NamedTuple):
    """Percentages by row and column, which have the same labels."""

    title: str
    labels: Sequence[str]
    cells: Mapping[tuple[str, str], float]

    def paint(self, painter: QPainter, area: QRectF, colours: theme.Colours) -> None:
        if not self.labels:
            return
        font = face(0.85)
        names = min(max(map(font.width, self.labels)), area.width() * 0.25) + 10
        side = min((min(area.width(), area.height()) - names) / len(self.labels), scaled(64))
        left, top, most = area.x() + names, area.y() + names, max(self.cells.values())
        for row, label in enumerate(self.labels):
            shown, middle = font.elided(label, names - 9), (row + 0.5) * side
            font.draw(painter, colours.ink, left - 8, top + middle, shown, 1)
            painter.save()
            painter.translate(left + middle, top - 8)
            # Short labels stay upright.
            if all(font.width(each) < side for each in self.labels):
                font.draw(painter, colours.ink, 0, -font.height / 3, shown, 0.5)
            else:
                painter.rotate(-90)
                font.draw(painter, colours.ink, 0, 0, shown)
            painter.restore()
            for column, other in enumerate(self.labels):
                cell = QRectF(left + column * side, top + row * side, side - 1, side - 1)
                percent, shade = self.cells.get((label, other), 0), QColor(colours.accent)
                shade.setAlphaF(0.04 + 0.96 * percent / most)
                painter.fillRect(cell, shade)
                if percent:
                    ink = colours.paper if percent > 0.7 * most else colours.ink
                    font.draw(painter, ink, cell.center().x(), cell.center().y(), f"{percent:.0f}", 0.5)


@safe_overrides
class CountChart(QWidget):
    """Shows bars or a heat map under its title."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumWidth(scaled(160))
        self.plot: Bars | HeatMap = Bars("", ())

    def show_plot(self, plot: Bars | HeatMap) -> None:
        self.plot = plot
        self.update()

    def save(self, session: Session, name: str) -> None:
        """Saves the plot as a picture, in light colours for paper."""
        file_dialogs.save_picture(session, self, name, self.size(), lambda p: self._paint(p, theme.LIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint(painter, theme.colours())

    def _paint(self, painter: QPainter, colours: theme.Colours) -> None:
        painter.fillRect(self.rect(), colours.paper)
        font, area = face(), QRectF(self.rect()).adjusted(_MARGIN, 0, -_MARGIN, -_MARGIN)
        title = font.elided(self.plot.title, area.width(), Qt.TextElideMode.ElideMiddle)
        font.draw(painter, colours.muted, area.x(), font.height / 2 + 6, title)
        self.plot.paint(painter, area.adjusted(0, font.height + 12, 0, 0), colours)
