"""The text under a word's senses: the examples and guidelines of the one that shows."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QStaticText, QTransform
from PySide6.QtWidgets import QAbstractScrollArea

from hualun.gui.widgets import theme
from hualun.gui.widgets.drawing import Face, face
from hualun.gui.widgets.overrides import safe_overrides

_GAP = 4


@lru_cache(1000)
def _wrapped(paragraph: str, font: Face, width: int) -> QStaticText:
    """Tags recur, and wrapping their guidelines anew for each word would take a good part of a frame."""
    shaped = QStaticText(paragraph)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.setTextWidth(width)
    shaped.prepare(QTransform(), font.font)
    return shaped


@safe_overrides
class Guide(QAbstractScrollArea):
    """Paragraphs that scroll in whatever room is left. A footnote stands under them if it fits too."""

    def __init__(self, name: str, footnote: str) -> None:
        super().__init__()
        self._text, self._footnote = "", footnote
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(12)

    def text(self) -> str:
        return self._text

    def set_text(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleDescription(text)
            self.verticalScrollBar().setValue(0)
            self._fit()
            self.viewport().update()

    def text_height(self) -> int:
        return ceil(sum(paragraph.size().height() for paragraph in self._paragraphs()))

    def _paragraphs(self) -> list[QStaticText]:
        return [_wrapped(line, face(), self._width()) for line in self._text.splitlines()]

    def _width(self) -> int:
        """It leaves room for the scroll bar, whose coming and going then moves no word."""
        return max(self.width() - 11, 1)

    def _fit(self) -> None:
        self.verticalScrollBar().setPageStep(self.height())
        self.verticalScrollBar().setRange(0, max(self.text_height() - self.height(), 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setPen(theme.colours().muted)
            painter.setFont(face().font)
            y: float = -self.verticalScrollBar().value()
            for paragraph in self._paragraphs():
                painter.drawStaticText(QPointF(0, y), paragraph)
                y += paragraph.size().height()
            footnote = _wrapped(self._footnote, small := face(0.87), self._width())
            if (top := self.height() - footnote.size().height()) > y + _GAP:
                painter.setFont(small.font)
                painter.drawStaticText(QPointF(0, top), footnote)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)
