"""A row of short texts to click on, which wraps."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from hualun.gui.widgets import theme
from hualun.gui.widgets.drawing import Face, face, fill, scaled
from hualun.gui.widgets.overrides import safe_overrides

_MARGIN, _PADDING, _GAP = 4, 8, 2
_WIDEST_TEXT = 180
_MOST_LINES = 3


class Chip(NamedTuple):
    """One text of a `ChipRow`."""

    text: str
    clicked: Callable[[QRect], object]
    """Is given where the chip stands, in global coordinates."""
    name: str = ""
    """Stands before the text, paler."""
    selected: bool = False
    tip: str = ""


def _face() -> Face:
    return face(0.92)


def _texts(chip: Chip) -> tuple[str, str]:
    name, text = (_face().elided(each, scaled(_WIDEST_TEXT)) for each in (chip.name, chip.text))
    return name and f"{name}  ", text


@safe_overrides
class ChipRow(QWidget):
    """Shows up to three lines of chips, and a hint after them if there is room. It is hidden when empty."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.hint = ""
        self.chips: Sequence[Chip] = ()
        self.areas: list[QRectF] = []
        self._pointed: int | None = None
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_chips(self, chips: Sequence[Chip]) -> None:
        self.chips = chips
        self.setVisible(bool(chips))
        self._lay_out()

    def _lay_out(self) -> None:
        height, x, line, self.areas = round(_face().height) + 4, float(_MARGIN), 0, []
        for chip in self.chips:
            width = sum(map(_face().width, _texts(chip))) + 2 * _PADDING
            if x > _MARGIN and x + width > self.width() - _MARGIN:
                x, line = _MARGIN, line + 1
            self.areas.append(QRectF(x, line * (height + _GAP), width, height))
            x += width + _GAP
        self.setFixedHeight(min(line + 1, _MOST_LINES) * (height + _GAP) + _GAP)
        self.update()

    def _index_at(self, point: QPointF) -> int | None:
        return next((n for n, area in enumerate(self.areas) if area.contains(point)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, font = theme.colours(), _face()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for n, (chip, area) in enumerate(zip(self.chips, self.areas, strict=True)):
                if chip.selected or n == self._pointed:
                    fill(painter, area, colours.selected if chip.selected else colours.idle, 5)
                (name, text), x, middle = _texts(chip), area.x() + _PADDING, area.center().y()
                font.draw(painter, colours.muted, x, middle, name)
                ink = colours.ink if chip.selected or name else colours.muted
                font.draw(painter, ink, x + font.width(name), middle, text)
            small, right = face(0.82), self.width() - 8
            if self.areas and (last := self.areas[-1]).right() + small.width(self.hint) < right:
                small.draw(painter, colours.muted, right, last.center().y(), self.hint, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._index_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            event.button() == Qt.MouseButton.LeftButton
            and (n := self._index_at(event.position())) is not None
        ):
            self.chips[n].clicked(self.areas[n].toRect().translated(self.mapToGlobal(QPoint())))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            n = self._index_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), "" if n is None else self.chips[n].tip, self)
            return True
        if event.type() == QEvent.Type.Leave:
            self._point_at(None)
        elif event.type() == QEvent.Type.FontChange:
            self._lay_out()
        return super().event(event)

    def _point_at(self, index: int | None) -> None:
        if index != self._pointed:
            self._pointed = index
            self.setCursor(Qt.CursorShape.ArrowCursor if index is None else Qt.CursorShape.PointingHandCursor)
            self.update()
