"""What the mouse does among the words: it moves the cursor, works the handles and asks for tooltips."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from hualun.core.i18n import tr
from hualun.core.turns import Place
from hualun.gui.pages.annotate.commands.senses import SenseCommands
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.handles import TIPS, Handle, handle_at, handles, paint_handle
from hualun.gui.pages.annotate.layers.pointing import LayerPointing, Spot, spot_at
from hualun.gui.pages.annotate.margins.turn_times import times_text
from hualun.gui.pages.annotate.suggestions.shown_tags import describe
from hualun.gui.widgets import tag_texts
from hualun.gui.widgets.drawing import tooltip
from hualun.gui.widgets.overrides import safe_overrides


class _Target(NamedTuple):
    """What the pointer is on."""

    row: int
    word: int
    handle: Handle | None
    spot: Spot | None
    in_gutter: bool


@safe_overrides
class Mouse(QObject):
    """Watches the grid's mouse events, and paints the handles near the pointer."""

    def __init__(self, grid: Grid, tagging: SenseCommands, layers: LayerPointing) -> None:
        super().__init__(grid)
        self._grid, self._tagging, self._layers = grid, tagging, layers
        self._pointed: _Target | None = None
        self._pressed: _Target | None = None
        """A handle works on release, so that a drag can start on it."""
        grid.viewport().setMouseTracking(True)
        grid.viewport().installEventFilter(self)
        grid.turn_painted.connect(self._paint_handles)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
                self._press(event)
            elif event.type() == QEvent.Type.MouseButtonRelease:
                self._release()
            elif event.buttons() & Qt.MouseButton.LeftButton:
                self._layers.drag(event.position())
            self._point_at(self._target(event.position()))
        elif isinstance(event, QHelpEvent):
            target = self._target(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), self._tip(target) if target else "", self._grid)
            return True
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.Wheel):
            self._point_at(None)
        return False

    def _target(self, point: QPointF) -> _Target | None:
        grid = self._grid
        if not (found := grid.row_at(point)):
            return None
        row, inside = found
        layout = grid.turn_layout(row)
        handle, spot = handle_at(layout, self._cursor_in(row), inside), spot_at(layout, inside)
        return _Target(row, layout.word_at(inside), None if spot else handle, spot, inside.x() < layout.left)

    def _cursor_in(self, row: int) -> int | None:
        return self._grid.word if row == self._grid.row else None

    def _point_at(self, target: _Target | None) -> None:
        if target != self._pointed:
            for each in filter(None, (self._pointed, target)):
                self._grid.repaint_turn(each.row)
            self._pointed, shapes = target, Qt.CursorShape
            on_handle = target and (target.handle or target.spot)
            self._grid.viewport().setCursor(shapes.PointingHandCursor if on_handle else shapes.ArrowCursor)

    def _press(self, event: QMouseEvent) -> None:
        self._pressed = None
        if not (target := self._target(event.position())):
            return
        left, single = (
            event.button() == Qt.MouseButton.LeftButton,
            event.type() == QEvent.Type.MouseButtonPress,
        )
        if left and single:
            self._layers.press(event.position())
        if not (target.handle and left):
            # A badge or a caption is the whole turn's, and says nothing of the word that is nearest.
            of_turn = target.spot and target.spot.layer.definition.kind in ("label", "text")
            word = (self._cursor_in(target.row) or 0) if of_turn else target.word
            # What was clicked stays under the pointer, for the next click.
            self._grid.move_to(target.row, word, scroll=False)
        # A double click on the middle of a word must not split it, nor confirm a turn that has scrolled in.
        elif single or target.handle.kind == "choose":
            self._pressed = target

    def _release(self) -> None:
        pressed, self._pressed = self._pressed, None
        if not self._layers.release() and pressed and pressed.handle and pressed == self._pointed:
            self._grid.session.attempt(partial(self._work, pressed.row, pressed.handle))

    def _work(self, row: int, handle: Handle) -> None:
        grid = self._grid
        place = Place(grid.ids[row], handle.word)
        if handle.kind == "split":
            grid.project.words.split(place, handle.offset)
        elif handle.kind == "merge":
            grid.project.words.merge(place)
            grid.move_to(row, handle.word)
        elif handle.kind == "choose":
            self._tagging.open_board()
        else:
            if row != grid.row:
                grid.move_to(row, 0)
            self._tagging.confirm_turn()

    def _tip(self, target: _Target) -> str:
        if target.handle:
            return tooltip(tr(TIPS[target.handle.kind]))
        if target.spot:
            return target.spot.tip(self._grid.project.tags)
        layout = self._grid.turn_layout(target.row)
        if target.in_gutter:
            overlap = layout.overlap.description if layout.overlap else ""
            return tooltip(layout.turn.speaker, "".join(times_text(layout.turn)), overlap)
        word, shown = layout.turn.words[target.word], layout.shown[target.word]
        titles = tag_texts.titles(self._grid.project.tags, shown.pair)
        return tooltip(layout.forms[target.word], titles, describe(word, shown), word.note)

    def _paint_handles(self, painter: QPainter, row: int) -> None:
        """The tick shows on the cursor's turn and the pointer's, and a word's handles under the pointer."""
        pointed = self._pointed if self._pointed and self._pointed.row == row else None
        cursor = self._cursor_in(row)
        if pointed or cursor is not None:
            near = pointed and (pointed.word == cursor or (pointed.handle and pointed.handle.kind == "merge"))
            layout = self._grid.turn_layout(row)
            for handle in handles(layout, cursor if near else None):
                under_pointer = bool(pointed and pointed.handle == handle)
                # A line between every two letters would hide a Latin word.
                if under_pointer or handle.kind != "split" or not layout.forms[handle.word].isascii():
                    paint_handle(painter, handle, under_pointer)
