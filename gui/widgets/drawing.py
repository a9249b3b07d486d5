"""Plain text, measured and drawn fast enough for a screen of words on every key."""

from functools import cache, lru_cache
from html import escape
from time import localtime, strftime

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QStaticText, QTransform
from PySide6.QtWidgets import QApplication

from hualun.gui.widgets import theme


class Face:
    """A font that remembers the shapes of the texts set in it."""

    def __init__(self, size: float, bold: bool, italic: bool) -> None:
        self.font = QFont(QApplication.font())
        self.font.setPointSizeF(size)
        self.font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        self.font.setItalic(italic)
        self._metrics = QFontMetricsF(self.font)
        self.height = self._metrics.height()
        self.width = lru_cache(20_000)(self._width)
        self._shaped = lru_cache(5_000)(self._shape)

    def elided(self, text: str, width: float, mode: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> str:
        return text if self.width(text) <= width else self._metrics.elidedText(text, mode, width)

    def draw(
        self, painter: QPainter, colour: QColor, x: float, middle: float, text: str, align: float = 0
    ) -> None:
        """With `align` 0 the text starts at x, with 0.5 it is centred there, and with 1 it ends there."""
        shaped, height = self._shaped(text)
        painter.setFont(self.font)
        painter.setPen(colour)
        painter.drawStaticText(QPointF(x - align * self.width(text), middle - height / 2), shaped)

    def _width(self, text: str) -> float:
        return self._metrics.horizontalAdvance(text)

    def _shape(self, text: str) -> tuple[QStaticText, float]:
        shaped = QStaticText(" ".join(text.split("\t")).replace("\u2028", " "))
        shaped.setTextFormat(Qt.TextFormat.PlainText)
        shaped.prepare(QTransform(), self.font)
        return shaped, shaped.size().height()


_faces = cache(Face)


def face(scale: float = 1, bold: bool = False, italic: bool = False) -> Face:
    return _faces(scale * theme.text_size(), bold, italic)


def scaled(pixels: float) -> int:
    """A length that was chosen for the usual size of text."""
    return round(pixels * max(theme.text_size() / 9.5, 1))


def paint_notice(painter: QPainter, rect: QRectF, text: str) -> None:
    """Says why a panel is empty, and what to do next."""
    painter.setFont(face().font)
    painter.setPen(theme.colours().muted)
    painter.drawText(
        rect.adjusted(20, 4, -20, -4), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text
    )


def utf16_length(text: str) -> int:
    """Qt counts places in text in these units, where Python counts code points."""
    return len(text.encode("utf-16-le")) // 2


def fill(painter: QPainter, rect: QRectF, colour: QColor, radius: float = 4) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(rect, radius, radius)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def bar(painter: QPainter, rect: QRectF, share: float, colour: QColor) -> None:
    fill(painter, rect, theme.colours().line, 2)
    if share > 0.005:
        fill(
            painter,
            QRectF(rect.x(), rect.y(), max(rect.width() * min(share, 1), 2), rect.height()),
            colour,
            2,
        )


def time_text(when: float) -> str:
    return strftime("%Y-%m-%d %H:%M", localtime(when))


def tooltip(*lines: str) -> str:
    """Qt takes a tooltip for HTML whenever it looks like it, so the user's text has to be escaped."""
    body = "<br>".join(escape(line) for line in lines if line)
    return body and f"<qt>{body}</qt>"
