"""The line of main keys at the foot of the window, which also serves as its buttons."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hualun.core.i18n import tr
from hualun.gui.session.commands import Action
from hualun.gui.widgets import theme
from hualun.gui.widgets.drawing import Face, face, fill, tooltip
from hualun.gui.widgets.overrides import safe_overrides

_MARGIN, _PADDING, _GAP = 5, 5, 2


def _face() -> Face:
    return face(0.92)


def _width(action: Action) -> float:
    """Of the key's cap and the hint, with the padding in and around them."""
    return _face().width(action.command.key_text) + _face().width(tr(action.command.hint)) + 5 * _PADDING


@safe_overrides
class KeyHints(QWidget):
    """Shows as many of the page's main keys as fit, and always the last. A click on one runs its command."""

    def __init__(self) -> None:
        super().__init__()
        self.hinted: list[Action] = []
        self._pointed: Action | None = None
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_hints(self, actions: Iterable[Action]) -> None:
        self.hinted = [action for action in actions if action.command.hint and action.isEnabled()]
        self.update()

    def areas(self) -> dict[Action, QRectF]:
        """Where each hint that fits stands."""
        areas, x = {}, float(_MARGIN)
        for action in self.hinted:
            last, width = self.hinted[-1], _width(action)
            if action is last or x + width + _GAP + _width(last) < self.width():
                areas[action] = QRectF(x, 3, width, self.height() - 6)
                x += width + _GAP
        return areas

    def sizeHint(self) -> QSize:
        return QSize(0, round(face().height) + 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, font, middle = theme.colours(), _face(), self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(0, 0, self.width(), 1), colours.line)
            for action, area in self.areas().items():
                if action is self._pointed:
                    fill(painter, area, colours.selected, 5)
                key, hint = action.command.key_text, tr(action.command.hint)
                cap = QRectF(area.x() + _PADDING, 0, font.width(key) + 2 * _PADDING, font.height + 4)
                cap.moveTop(middle - cap.height() / 2)
                fill(painter, cap, colours.line)
                font.draw(painter, colours.ink, cap.x() + _PADDING, middle, key)
                font.draw(painter, colours.muted, cap.right() + _PADDING, middle, hint)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._clickable_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (action := self._clickable_at(event.position())):
            action.trigger()

    def _clickable_at(self, point: QPointF) -> Action | None:
        """A hint such as 1–9 stands for several keys, and a click could not say which."""
        under = (action for action, area in self.areas().items() if area.contains(point))
        return next((action for action in under if not action.command.typed), None)

    def _point_at(self, action: Action | None) -> None:
        if action is not self._pointed:
            self._pointed = action
            self.setCursor(Qt.CursorShape.PointingHandCursor if action else Qt.CursorShape.ArrowCursor)
            self.setToolTip(tooltip(action.text()) if action else "")
            self.update()
