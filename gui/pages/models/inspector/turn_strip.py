"""The turn under inspection, with each word shaded by how much it matters."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QSizePolicy

from hualun.core.i18n import tr
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import face, fill, paint_notice, scaled
from hualun.gui.widgets.overrides import safe_overrides

_MARGIN, _PADDING, _GAP = 10, 9, 5
_WIDEST_WORD = 320
_STRONGEST_SHADE = 0.42
_NEGLIGIBLE = 0.05


def side_colour(value: float) -> QColor:
    """The colour of what speaks for the first sense, or below 0 for its rival."""
    return theme.colours().accent if value >= 0 else theme.colours().doubt


def signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−")


@safe_overrides
class TurnStrip(QAbstractScrollArea):
    """A line of words, each over its tags and its share. The arrow keys and the mouse pick one."""

    picked = Signal(int)
    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.forms: Sequence[str] = ()
        self.tags: Sequence[str] = ()
        self.shares: Sequence[float] = ()
        self.cursor_at = 0
        self.notice = ""
        self._edges = [_MARGIN]
        self.setAccessibleName(tr("The turn's words"))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_words(self, forms: Sequence[str], tags: Sequence[str], shares: Sequence[float], at: int) -> None:
        self.forms, self.tags, self.shares, self.cursor_at = forms, tags, shares, at
        narrowest = face(0.88).width(signed(0))
        widths = (
            min(max(face(1.45).width(form), face(0.88).width(tag), narrowest), _WIDEST_WORD)
            for form, tag in zip(forms, tags, strict=True)
        )
        self._edges = list(accumulate((round(w) + 2 * _PADDING + _GAP for w in widths), initial=_MARGIN))
        self._fit()
        self.viewport().update()

    def show_notice(self, notice: str) -> None:
        self.notice = notice
        self.show_words((), (), (), 0)

    def cell(self, word: int) -> QRectF:
        x, width = self._edges[word], self._edges[word + 1] - self._edges[word] - _GAP
        return QRectF(x - self.horizontalScrollBar().value(), 1, width, scaled(64))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            if not self.forms:
                paint_notice(painter, QRectF(self.viewport().rect()), self.notice)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            largest = max(map(abs, self.shares)) or 1
            for word in range(self._word_at(0), self._word_at(self.viewport().width()) + 1):
                self._paint_word(painter, word, abs(self.shares[word]) / largest)

    def _paint_word(self, painter: QPainter, word: int, weight: float) -> None:
        colours, cell, share = theme.colours(), self.cell(word), self.shares[word]
        shade = QColor(side_colour(share))
        shade.setAlphaF(_STRONGEST_SHADE * weight**0.7)
        fill(painter, cell, shade, 6)
        if word == self.cursor_at:
            painter.setPen(QPen(colours.ink if self.hasFocus() else colours.muted, 1.5))
            painter.drawRoundedRect(cell, 6, 6)
        lines = (
            (face(1.45), colours.ink, 0.27, self.forms[word]),
            (face(0.88), colours.ink if weight > 0.4 else colours.muted, 0.6, self.tags[word]),
            (face(0.88), colours.ink, 0.83, signed(share) if weight > _NEGLIGIBLE else ""),
        )
        for font, colour, down, text in lines:
            middle = cell.y() + down * cell.height()
            font.draw(painter, colour, cell.center().x(), middle, font.elided(text, cell.width()), 0.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.forms and self.cell(word := self._word_at(event.position().x())).contains(event.position()):
            self.picked.emit(word)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        targets: dict[int, int] = {
            Qt.Key.Key_Left: self.cursor_at - 1,
            Qt.Key.Key_Right: self.cursor_at + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: len(self.forms) - 1,
        }
        if text := controls.typed_text(event):
            self.typed.emit(text)
        elif 0 <= (word := targets.get(event.key(), -1)) < len(self.forms):
            self.picked.emit(word)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def sizeHint(self) -> QSize:
        return QSize(200, scaled(64) + 13)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _fit(self) -> None:
        """Scrolls so that the word under the cursor shows, with its neighbours."""
        bar, width = self.horizontalScrollBar(), self.viewport().width()
        bar.setRange(0, max(self._edges[-1] + _MARGIN - width, 0))
        bar.setPageStep(width)
        bar.setSingleStep(40)
        if self.forms:
            left, right = self._edges[self.cursor_at : self.cursor_at + 2]
            bar.setValue(min(max(bar.value(), right + width // 4 - width), left - width // 4))

    def _word_at(self, x: float) -> int:
        word = bisect(self._edges, x + self.horizontalScrollBar().value()) - 1
        return min(max(word, 0), len(self.forms) - 1)
