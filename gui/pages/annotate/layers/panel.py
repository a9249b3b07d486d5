"""The panel for the layer being worked on: its choices and its guidelines."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from hualun.core.i18n import mark, tr
from hualun.core.suggest.suggester import OPTIONS
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.layers.commands import LayerCommands
from hualun.gui.pages.annotate.layers.editors import Editor
from hualun.gui.pages.annotate.layers.questions import LayerOption
from hualun.gui.widgets import controls, tag_texts
from hualun.gui.widgets.tables import Column, Table

_KEYS = {
    "label": mark("A digit or a name labels the turn, Enter confirms it, and Backspace removes the label."),
    "span": mark(
        "Select by dragging or with Shift and the arrows, and give a digit or a name. = sets a value,"
        " Backspace removes a span, and Enter confirms the turn's spans."
    ),
    "text": mark("Type to write the turn's text. Enter goes on, and Backspace removes the text."),
    "word": mark("Type to write the word's text. Enter goes on, and Backspace removes the text."),
}
_ROWS_IN_VIEW = 12


class LayerPanel(QWidget):
    """Stands in for the sense panel while the keys work on a layer."""

    def __init__(self, grid: Grid, commands: LayerCommands) -> None:
        super().__init__()
        self._grid, self._commands, self._numbered = grid, commands, True
        self.name = controls.label(role="headword")
        self.name.setMaximumWidth(200)
        self.title, self.state = (controls.shrinkable(controls.label(role="muted")) for _ in range(2))
        columns = [
            Column("", 22, "muted"),
            Column("", 120),
            Column("", 0, "muted"),
            Column("", 48, right=True),
        ]
        self.table = Table[tuple[int, LayerOption]](tr("Choices"), columns, self._line)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.clicked.connect(lambda index: self._edit(lambda editor: editor.take_option(index.row())))
        self.guide = controls.label(role="muted", wrap=True)
        self.guide.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.keys = controls.shrinkable(controls.label(role="small", wrap=True))
        guide = controls.scrolling(controls.column(self.guide, paper=True), tr("Guidelines"))
        guide.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        edits: dict[str, Callable[[Editor], object]] = {
            tr("Confirm"): lambda editor: editor.confirm(),
            tr("Edit…"): lambda editor: editor.ask(),
            tr("Remove"): lambda editor: editor.remove(),
        }
        buttons = [controls.button(text, partial(self._edit, edit)) for text, edit in edits.items()]
        for button in buttons:
            controls.set_role(button, "small")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        about = controls.column(None, self.title, self.state, None)
        naming = controls.row(self.name, about, spacing=12, grow=about)
        head = controls.column(naming, controls.row(*buttons, spacing=6), margin=8, spacing=4)
        notes = controls.column(guide, self.keys, margin=8, spacing=4, grow=guide)
        controls.set_content(self, controls.column(head, self.table, notes, grow=notes, paper=True))
        commands.selection.changed.connect(self.refresh)

    def refresh(self) -> None:
        if not (layer := self._grid.layers.active) or not self._grid.place:
            return
        editor = self._commands.editor(layer)
        options, value = editor.options(), editor.value
        name = (value.annotation.label or value.annotation.text) if value else None
        row = next((n for n, option in enumerate(options) if option.name == name), -1)
        self.name.setText(layer.name)
        self.title.setText(tag_texts.title_of(layer.tag))
        self.title.setVisible(bool(layer.title))
        self.state.setText(editor.description)
        self._numbered = editor.numbered
        self.table.show_items(list(enumerate(options, 1)), row)
        self.table.setFixedHeight(min(len(options), _ROWS_IN_VIEW) * self.table.row_height())
        texts = options[row].guideline if row >= 0 else "", tag_texts.definition_of(layer.tag)
        self.guide.setText("\n\n".join(filter(None, texts)))
        self.keys.setText(tr(_KEYS[layer.kind]))

    def _line(self, item: tuple[int, LayerOption]) -> Sequence[str]:
        number, option = item
        digit = str(number) if self._numbered and number <= OPTIONS else ""
        return digit, option.name, option.title, option.percentage

    def _edit(self, edit: Callable[[Editor], object]) -> None:
        if layer := self._grid.layers.active:
            self._grid.session.attempt(lambda: edit(self._commands.editor(layer)))
