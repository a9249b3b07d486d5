"""Gives the keys that choose and confirm senses to the layer being worked on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.layers.commands import LayerCommands
from hualun.gui.pages.annotate.layers.editors import Editor
from hualun.gui.pages.annotate.layers.span_editor import SpanEditor
from hualun.gui.widgets import controls
from hualun.gui.widgets.overrides import safe_overrides

_CONFIRMING = Qt.Key.Key_Return, Qt.Key.Key_Enter
_REMOVING = Qt.Key.Key_Backspace, Qt.Key.Key_Delete


@safe_overrides
class LayerKeys(QObject):
    """Takes keys before the grid's commands do, while a layer is worked on or text is selected."""

    def __init__(self, grid: Grid, commands: LayerCommands) -> None:
        super().__init__(grid)
        self._grid, self._commands, self._selection = grid, commands, commands.selection
        grid.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if not (self._grid.layers.active or self._selection.range) or not (act := self._act_of(event)):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self._grid.session.attempt(act)
        event.accept()
        return True

    def _act_of(self, event: QKeyEvent) -> Callable[[], object] | None:
        plain = event.modifiers() in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.KeypadModifier)
        key, text = event.key() if plain else None, controls.typed_text(event)
        if key == Qt.Key.Key_Escape:
            return self._selection.clear if self._selection.range else partial(self._commands.work_on, None)
        active = self._grid.layers.active
        if self._selection.range and not (active and active.kind == "span"):
            # Whatever is worked on, typing on a selection labels it.
            if text.isalnum() or key in _CONFIRMING:
                return partial(self._commands.edit_layer, "span", text if text.isalpha() else "")
            return self._selection.clear if key in _REMOVING else None
        if not active or not (edit := _edit_of(key, text)):
            return None
        return lambda: edit(self._commands.editor(active))


def _edit_of(key: int | None, text: str) -> Callable[[Editor], object] | None:
    if key in _CONFIRMING:
        return lambda editor: editor.confirm()
    if key in _REMOVING:
        return lambda editor: editor.remove()
    if text.isalnum() or text in ("+", "="):
        return partial(_type, text)
    return None


def _type(text: str, editor: Editor) -> None:
    if text in "123456789" and editor.numbered:
        editor.take_option(int(text) - 1)
    elif text == "=" and isinstance(editor, SpanEditor):
        editor.ask_for_value()
    else:
        editor.ask(text if text.isalnum() else "")
