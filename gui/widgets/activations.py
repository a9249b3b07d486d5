"""A network's layers as heat maps, with a column for each word or character."""

from collections.abc import Callable, Collection, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from hualun.core.i18n import tr
from hualun.core.learning.contract import Activation
from hualun.core.tags import TagSets
from hualun.gui.widgets import theme
from hualun.gui.widgets.drawing import face, fill, paint_notice, tooltip
from hualun.gui.widgets.overrides import safe_overrides

_GAP = 6
_UNITS_ACROSS = 40


class _Sizes(NamedTuple):
    """The room for the layers' names and for the words, in pixels, and the scales of their text."""

    gutter: int
    header: int
    name_scale: float
    word_scale: float


_FULL, _COMPACT = _Sizes(132, 30, 0.88, 1.15), _Sizes(92, 22, 0.76, 0.95)


@safe_overrides
class ActivationView(QAbstractScrollArea):
    """Heat maps of a network's layers.

    Blue is positive and amber negative. A layer's units run left to right, in rows if they are many.
    """

    picked = Signal(int)

    def __init__(self, tags: Callable[[], TagSets], column: int = 100, compact: bool = False) -> None:
        super().__init__()
        self._tags, self._column = tags, column
        self._sizes = _COMPACT if compact else _FULL
        self.forms: Sequence[str] = ()
        self.layers: Sequence[Activation] = ()
        self.marked: Collection[int] = ()
        self.cursor_at = 0
        self.title = ""
        """Stands above the layers' names, to say whose they are."""
        self._notice = ""
        self._images: list[QImage] = []
        self._palette: theme.Colours | None = None
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if compact:
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName(tr("Activations"))

    def show_layers(
        self, forms: Sequence[str], layers: Sequence[Activation], marked: Collection[int] = ()
    ) -> None:
        self.forms, self.layers, self.marked, self._palette = forms, layers, marked, None
        self._fit()
        self.viewport().update()

    def show_notice(self, notice: str) -> None:
        self._notice = notice
        self.show_layers((), ())

    def move_to(self, index: int) -> None:
        bar = self.horizontalScrollBar()
        for word in (self.cursor_at, index):
            self.viewport().update(self._band(word).toAlignedRect())
        self.cursor_at = index
        bar.setValue(min(max(bar.value(), index - bar.pageStep() + 1), index))

    def describe(self, point: QPointF) -> list[str]:
        """The unit under a point: its layer, its tag if it stands for one, and its value."""
        word, row = self._word_at(point), int((point.y() - self._sizes.header) // self._row_height())
        if word is None or not 0 <= row < len(self.layers):
            return []
        layer, cell = self.layers[row], self.cell(word, row)
        down, across = _shape(layer)
        x, y = (point.x() - cell.x()) / cell.width(), (point.y() - cell.y()) / cell.height()
        unit = int(y * down) * across + int(x * across)
        if not cell.contains(point) or unit >= layer.values.shape[1]:
            return []
        tag = self._tags().by_id.get(layer.tags[unit]) if layer.tags else None
        name = f"{tag.name} {tag.title}" if tag else tr("unit {n}", n=unit + 1)
        return [
            f"{self.forms[word]} · {layer_name(layer)}",
            f"{name}: {layer.values[word, unit]:.3f}",
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            if not self.layers:
                paint_notice(painter, QRectF(self.viewport().rect()), self._notice)
                return
            colours, small = theme.colours(), face(self._sizes.name_scale)
            if colours is not self._palette:
                self._palette, self._images = colours, [heat_map(layer, colours) for layer in self.layers]
            for row, layer in enumerate(self.layers if event.rect().x() < self._sizes.gutter - 4 else ()):
                name = small.elided(layer_name(layer), self._sizes.gutter - 14)
                small.draw(
                    painter, colours.muted, self._sizes.gutter - 10, self.cell(0, row).center().y(), name, 1
                )
            title = small.elided(self.title, self._sizes.gutter - 14)
            small.draw(painter, colours.ink, self._sizes.gutter - 10, self._sizes.header / 2, title, 1)
            first = self.horizontalScrollBar().value()
            for word in range(first, min(first + self.horizontalScrollBar().pageStep() + 1, len(self.forms))):
                if event.region().intersects(self._band(word).toRect()):
                    self._paint_word(painter, word, colours)

    def _paint_word(self, painter: QPainter, word: int, colours: theme.Colours) -> None:
        top = self.cell(word, 0)
        if word == self.cursor_at:
            fill(painter, self._band(word), colours.selected)
        marked, font, small = word in self.marked, face(self._sizes.word_scale), face(self._sizes.name_scale)
        heading = font.elided(f"{self.forms[word]} ≠" if marked else self.forms[word], top.width())
        font.draw(
            painter,
            colours.doubt if marked else colours.ink,
            top.center().x(),
            self._sizes.header / 2,
            heading,
            0.5,
        )
        for row, (layer, image) in enumerate(zip(self.layers, self._images, strict=True)):
            cell, (down, across) = top.translated(0, row * (top.height() + 1)), _shape(layer)
            painter.drawImage(cell, image, QRectF(0, word * down, across, down))
            if layer.tags and layer.layer == "output" and layer.values[word].any():
                best = int(layer.values[word].argmax())
                # The name stands in the half that its own unit is not in.
                right = best % across < across / 2
                x = cell.right() - 3 if right else cell.x() + 3
                name = small.elided(self._tags().name(layer.tags[best]), cell.width() * 0.6)
                small.draw(painter, colours.ink, x, cell.center().y(), name, right)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip(*self.describe(QPointF(event.pos()))), self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (word := self._word_at(event.position())) is not None:
            self.picked.emit(word)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        if 0 <= (word := self.cursor_at + steps.get(event.key(), 0)) < len(self.forms):
            self.picked.emit(word)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        across = max((self.viewport().width() - self._sizes.gutter) // self._column, 1)
        self.horizontalScrollBar().setPageStep(across)
        self.horizontalScrollBar().setRange(0, max(len(self.forms) - across, 0))

    def _row_height(self) -> float:
        return max(
            min((self.viewport().height() - self._sizes.header - 4) // max(len(self.layers), 1), 48), 4
        )

    def cell(self, word: int, row: int) -> QRectF:
        x = self._sizes.gutter + (word - self.horizontalScrollBar().value()) * self._column
        return QRectF(
            x, self._sizes.header + row * self._row_height(), self._column - _GAP, self._row_height() - 1
        )

    def _band(self, word: int) -> QRectF:
        return QRectF(self.cell(word, 0).x() - 3, 3, self._column, self.viewport().height() - 5)

    def _word_at(self, point: QPointF) -> int | None:
        word = int((point.x() - self._sizes.gutter) // self._column) + self.horizontalScrollBar().value()
        return word if point.x() >= self._sizes.gutter and word < len(self.forms) else None


def layer_name(layer: Activation) -> str:
    return " ".join(tr(word) for word in (*layer.network.split(), *layer.layer.split()))


def _shape(layer: Activation) -> tuple[int, int]:
    units = max(layer.values.shape[1], 1)
    down = ceil(units / _UNITS_ACROSS)
    return down, ceil(units / down)


def heat_map(layer: Activation, colours: theme.Colours) -> QImage:
    """Each word's grid of units, one below another."""
    down, across = _shape(layer)
    values = np.pad(layer.values, [(0, 0), (0, down * across - layer.values.shape[1])]).reshape(-1, across, 1)

    def rgb(colour: QColor) -> "np.ndarray[tuple[int], np.dtype[np.float32]]":
        return np.array([colour.red(), colour.green(), colour.blue()], np.float32)

    rest, hue = rgb(colours.window), np.where(values > 0, rgb(colours.accent), rgb(colours.doubt))
    pixels = (rest + (hue - rest) * np.minimum(np.abs(values), 1)).astype(np.uint8)
    return QImage(pixels.tobytes(), across, len(pixels), across * 3, QImage.Format.Format_RGB888).copy()
