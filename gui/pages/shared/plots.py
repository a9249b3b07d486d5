"""Curves and bar charts in the window's colours."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from hualun.gui.session import file_dialogs
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import face, tooltip
from hualun.gui.widgets.overrides import safe_overrides

_SYMBOLS = "otsd"
_FEW_POINTS = 25


class Curve(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]
    group: int = 0
    """Curves of one group have the same colour and symbol."""
    dashed: bool = False


@safe_overrides
class Plot(QWidget):
    """A chart of curves or of bars."""

    def __init__(self, name: str) -> None:
        import pyqtgraph  # only now, since it takes as long to load as all the pages

        super().__init__()
        self.setAccessibleName(name)
        self._view = pyqtgraph.PlotWidget(enableMenu=False)
        self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._item = self._view.getPlotItem()
        self._item.setMouseEnabled(False, False)
        self._item.hideButtons()
        for side in ("bottom", "left"):
            self._item.getAxis(side).enableAutoSIPrefix(False)
        self._item.layout.setContentsMargins(8, 8, 16, 6)
        self._legend = self._item.legend = pyqtgraph.LegendItem(colCount=4, horSpacing=14)
        # In the place of a title, where it covers no curve.
        self._item.layout.removeItem(self._item.titleLabel)
        self._item.layout.addItem(self._legend, 0, 1, Qt.AlignmentFlag.AlignRight)
        self._titles = "", ""
        self.curves: Sequence[Curve] = ()
        self.bars: Sequence[tuple[str, int]] = ()
        controls.set_content(self, self._view)

    def show_curves(self, across: str, up: str, curves: Sequence[Curve]) -> None:
        self._titles, self.curves, self.bars = (across, up), curves, ()
        self._draw(theme.colours())

    def show_bars(self, across: str, up: str, bars: Sequence[tuple[str, int]]) -> None:
        self._titles, self.curves, self.bars = (across, up), (), bars
        self._draw(theme.colours())

    def save(self, session: Session, name: str) -> None:
        """Saves the plot as a picture, in light colours for paper."""

        def paint(painter: QPainter) -> None:
            self._draw(theme.LIGHT)
            # With no target, the view fills the picture's pixels, which the painter then scales up again.
            self._view.render(painter, QRectF(self._view.rect()), self._view.viewport().rect())
            self._draw(theme.colours())

        file_dialogs.save_picture(session, self, name, self._view.size(), paint)

    def _draw(self, colours: theme.Colours) -> None:
        import pyqtgraph

        self._view.setBackground(colours.paper)
        self._item.clear()
        self._legend.setLabelTextColor(colours.ink)
        for side, title in zip(("bottom", "left"), self._titles, strict=True):
            axis = self._item.getAxis(side)
            axis.setPen(colours.line)
            axis.setTextPen(colours.muted)
            axis.setStyle(tickFont=face(0.9).font, maxTextLevel=0 if self.bars else 1, maxTickLevel=1)
            axis.setLabel(title, color=colours.muted.name())
        # A few points are each marked where they are, so that no tick stands at epoch 1.5.
        xs = {x for curve in self.curves for x, _ in curve.points}
        ticks: list[tuple[float, str]] = [(n, name) for n, (name, _) in enumerate(self.bars)] or [
            (x, f"{x:g}") for x in xs
        ]
        self._item.getAxis("bottom").setTicks([ticks] if self.bars or 0 < len(xs) < _FEW_POINTS else None)
        if self.bars:
            heights = [count for _, count in self.bars]
            self._item.addItem(
                pyqtgraph.BarGraphItem(
                    x=range(len(heights)),
                    height=heights,
                    width=0.7,
                    brush=colours.accent,
                    pen=pyqtgraph.mkPen(None),
                )
            )
        hues = colours.accent, colours.doubt, colours.good, colours.new
        for name, points, group, dashed in (curve for curve in self.curves if curve.points):
            hue, line = hues[group % len(hues)], Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
            self._item.plot(
                *map(list, zip(*points, strict=True)),
                name=tooltip(name),
                pen=pyqtgraph.mkPen(hue, width=2, style=line),
                symbol=_SYMBOLS[group % len(hues)] if len(points) < _FEW_POINTS else None,
                symbolSize=7,
                symbolPen=hue,
                symbolBrush=colours.paper if dashed else hue,
                antialias=True,
            )
        self._item.layout.setRowFixedHeight(0, 26 * ceil(len(self._legend.items) / 4))
        # At once, since a picture is painted before the event loop would lay the legend out.
        self._item.layout.invalidate()
        self._item.layout.activate()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._draw(theme.colours())
