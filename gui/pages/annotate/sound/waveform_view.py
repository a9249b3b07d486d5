"""Draws the waveform round the cursor's turn, whose start and end can be dragged."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QWidget

from hualun.core.editing.times import Times, clock_text, times_of
from hualun.core.i18n import tr
from hualun.core.turns import Turn
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.sound.player import Player
from hualun.gui.pages.annotate.sound.recording import Recording
from hualun.gui.widgets import theme
from hualun.gui.widgets.drawing import face, paint_notice, scaled
from hualun.gui.widgets.overrides import safe_overrides

_USUAL_VIEW, _NARROWEST, _WIDEST = 10_000, 500, 300_000
"""Milliseconds across the view."""
_GRIP = 6
"""How many pixels from an edge the pointer takes hold of it."""
_QUIET = 0.05
"""The waveform is scaled to the loudest sound in view, but no further than if that were this loud."""
_RULER_STEPS = 100, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000


@safe_overrides
class WaveformView(QWidget):
    """A stretch of the recording with the turns over it. Its times are the turns', not the recording's."""

    dragged = Signal(object)
    """Carries the new `Times` of the cursor's turn."""
    key_pressed = Signal(int)

    def __init__(self, grid: Grid, recording: Recording, player: Player) -> None:
        super().__init__()
        self._grid, self._recording, self._player = grid, recording, player
        self._left, self._span = 0.0, float(_USUAL_VIEW)
        self._followed = 0
        self._anchor: int | None = None
        """In a drag, the edge that stays where it is."""
        self._dragging: Times | None = None
        self.setAccessibleName(tr("Waveform"))
        self.setMouseTracking(True)
        grid.moved.connect(self._follow_cursor)
        player.moved.connect(self._follow_playing)
        recording.read.connect(self.update)
        recording.switched.connect(self._rewind)

    @property
    def playhead(self) -> int:
        return max(self._player.position - self._recording.origin, 0)

    def x_of(self, time: float) -> float:
        return (time - self._left) / self._span * self.width()

    def _time_at(self, x: float) -> int:
        return max(round(self._left + x / self.width() * self._span), 0)

    def _rewind(self) -> None:
        self._player.stop()
        self._player.seek(self._recording.origin)
        self._left, self._followed = 0, 0
        self._follow_cursor()

    def _follow_cursor(self) -> None:
        if not self._recording.path or not self._grid.ids:
            return
        turn = self._grid.current.turn
        start, end = times_of(turn)
        if turn.id != self._followed and start is not None and not self._player.playing:
            length = (end or start) - start
            self._span = float(np.clip(1.5 * length, _USUAL_VIEW, _WIDEST))
            self._left = max(start - max(self._span - length, 0) / 2, 0)
            self._player.seek(start + self._recording.origin)
        self._followed = turn.id
        self.update()

    def _follow_playing(self) -> None:
        if self._player.playing and not self._left <= self.playhead <= self._left + 0.95 * self._span:
            self._left = max(self.playhead - 0.1 * self._span, 0)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = theme.colours(), scaled(15)
        wave = QRectF(self.rect()).adjusted(0, line, 0, -line)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.paper)
            if not self._grid.ids:
                return
            current = self._grid.current.turn
            for layout in self._grid.on_screen():
                if layout.turn.id != current.id:
                    self._paint_turn(painter, layout.turn, times_of(layout.turn), colours.band, colours.line)
            times = self._dragging or times_of(current)
            self._paint_turn(painter, current, times, colours.selected, colours.accent)
            self._paint_wave(painter, wave)
            self._paint_ruler(painter, wave.bottom())
            painter.fillRect(QRectF(self.x_of(self.playhead), 0, 1.5, self.height()), colours.doubt)
            if self._recording.problem:
                paint_notice(painter, wave, self._recording.problem)

    def _paint_turn(self, painter: QPainter, turn: Turn, times: Times, fill: QColor, edge: QColor) -> None:
        if times.start is None:
            return
        left = self.x_of(times.start)
        right = left + scaled(60) if times.end is None else self.x_of(times.end)
        if right < 0 or left > self.width():
            return
        height, small = self.height() - scaled(15), face(0.85)
        painter.fillRect(QRectF(left, 0, right - left, height), fill)
        for x in [left] if times.end is None else [left, right]:
            painter.fillRect(QRectF(x - 1, 0, 2, height), edge)
        left = max(left, 0) + 5
        text = small.elided(f"{turn.speaker}  {turn.text[:80]}".strip(), right - left - 4)
        small.draw(painter, theme.colours().ink, left, scaled(8), text)

    def _paint_wave(self, painter: QPainter, rect: QRectF) -> None:
        peaks = self._recording.outline(self._left, self._left + self._span, self.width())
        reach, middle = peaks * (rect.height() / 2 / max(peaks.max(), _QUIET)), rect.center().y()
        painter.setPen(QPen(theme.colours().muted, 1))
        painter.drawLines([QLineF(x, middle - y, x, middle + y) for x, y in enumerate(reach.tolist())])

    def _paint_ruler(self, painter: QPainter, top: float) -> None:
        least = self._span * scaled(70) / self.width()
        step = next((step for step in _RULER_STEPS if step >= least), _RULER_STEPS[-1])
        for time in range(int(self._left // step) * step, int(self._left + self._span) + 1, step):
            painter.fillRect(QRectF(self.x_of(time), top, 1, scaled(5)), theme.colours().muted)
            face(0.8).draw(
                painter, theme.colours().muted, self.x_of(time) + 3, top + scaled(8), clock_text(time)
            )

    def _edge_opposite(self, x: float) -> int | None:
        """If the pointer is on an edge of the cursor's turn, the time of its other edge."""
        start, end = times_of(self._grid.current.turn)
        if start is None or end is None:
            return None
        distance, other = min((abs(self.x_of(start) - x), end), (abs(self.x_of(end) - x), start))
        return other if distance <= _GRIP else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self._grid.ids:
            return
        x = event.position().x()
        self._anchor = self._edge_opposite(x)
        if self._anchor is None:
            self._player.seek(self._time_at(x) + self._recording.origin)
            start, end = times_of(self._grid.current.turn)
            # A turn that lacks a time gets it by a drag from anywhere.
            if start is None or end is None:
                self._anchor = self._time_at(x) if start is None else start

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._anchor is None:
            on_edge = self._grid.ids and self._edge_opposite(x) is not None
            self.setCursor(Qt.CursorShape.SplitHCursor if on_edge else Qt.CursorShape.ArrowCursor)
        elif abs(x - self.x_of(self._anchor)) > _GRIP:
            self._dragging = Times(*sorted([self._anchor, self._time_at(x)]))
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        times, self._anchor, self._dragging = self._dragging, None, None
        if times:
            self.dragged.emit(times)
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = (event.angleDelta().y() or event.angleDelta().x()) / 120
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            held, share = self._time_at(event.position().x()), event.position().x() / self.width()
            self._span = float(np.clip(self._span * 0.8**notches, _NARROWEST, _WIDEST))
            self._left = max(held - share * self._span, 0)
        else:
            self._left = max(self._left - notches * self._span / 10, 0)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.key_pressed.emit(event.key())
