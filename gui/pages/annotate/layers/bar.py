"""The bar over the words: which layers show, which one is worked on, and the dialog's fields."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from hualun.core.i18n import tr
from hualun.core.tags import LAYER_KINDS, LayerDefinition
from hualun.db import Change
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.layers.commands import LayerCommands
from hualun.gui.pages.annotate.layers.fields import FieldSlot, field_slots, value_question
from hualun.gui.widgets import controls, tag_texts
from hualun.gui.widgets.chips import Chip, ChipRow
from hualun.gui.widgets.drawing import tooltip


class LayerBar(QWidget):
    """Takes no room while every layer is hidden. Its `button` belongs beside the dialog's title."""

    def __init__(self, grid: Grid, commands: LayerCommands) -> None:
        super().__init__()
        self._grid, self._session, self._project = grid, grid.session, grid.project
        self._commands = commands
        self._filled_for: object = None
        self.button = controls.button("", self._session.guarded(commands.toggle_layer))
        controls.set_role(self.button, "small")
        self.button.setToolTip(tr("Show or hide a layer…"))
        self.layers, self.fields = ChipRow(tr("Layers")), ChipRow(tr("Fields"))
        controls.set_content(self, controls.column(self.layers, self.fields, controls.rule(), paper=True))
        self.button.hide()
        self.hide()

    def note_change(self, change: Change) -> None:
        # An edit of a turn may have brought in a speaker.
        if change.dialog_list or (change.turns and self._grid.layers.shown("speaker")):
            self._filled_for = None

    def refresh(self) -> None:
        grid, defined = self._grid, self._project.layers.all()
        shown, fields, active = (
            grid.layers.shown(),
            grid.layers.shown("dialog", "speaker"),
            grid.layers.active,
        )
        in_chinese = tag_texts.shows_chinese_names()
        if self._filled_for == (state := (grid.dialog, defined, shown, fields, active, in_chinese)):
            return
        self._filled_for = state
        hidden = len(defined) - len(shown) - len(fields)
        self.button.setText(tr("Layers ({n} hidden)…", n=hidden) if hidden else tr("Layers…"))
        self.button.setVisible(bool(defined))
        slots = field_slots(self._project, grid.dialog, fields) if grid.dialog and fields else []
        self.layers.show_chips([self._layer_chip(each, active) for each in (None, *shown)] if shown else [])
        self.layers.hint = tr("Ctrl+↓ next layer, Esc senses") if active else tr("Ctrl+↓ next layer")
        self.fields.show_chips(list(map(self._field_chip, slots)))
        self.setVisible(bool(shown or slots))

    def _layer_chip(self, layer: LayerDefinition | None, active: LayerDefinition | None) -> Chip:
        def work_on(_: QRect) -> None:
            self._session.attempt(partial(self._commands.work_on, layer))
            self._grid.setFocus()

        if not layer:
            return Chip(tr("Senses"), work_on, selected=not active)
        name = f"{layer.name} {tag_texts.title_of(layer.tag)}"
        about = name, tr(LAYER_KINDS[layer.kind]), tag_texts.definition_of(layer.tag)
        return Chip(tag_texts.layer_name(layer), work_on, selected=layer == active, tip=tooltip(*about))

    def _field_chip(self, slot: FieldSlot) -> Chip:
        def ask(near: QRect) -> None:
            prompts = self._session.prompts
            self._session.attempt(
                lambda: prompts.ask(value_question(self._project, slot)._replace(near=near))
            )

        tip = tooltip(tag_texts.title_of(slot.layer.tag), slot.value, tag_texts.definition_of(slot.layer.tag))
        return Chip(slot.value or "…", ask, name=slot.name, tip=tip)
