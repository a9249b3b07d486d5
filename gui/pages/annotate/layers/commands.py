"""Commands that show layers, choose the one that the keys work on, and edit it."""

from functools import partial
from typing import Protocol

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.tags import LayerDefinition, LayerKind
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.layers.editors import Editor, LabelEditor, TextEditor, WordEditor
from hualun.gui.pages.annotate.layers.fields import field_slots, slots_question
from hualun.gui.pages.annotate.layers.questions import layer_question
from hualun.gui.pages.annotate.layers.selection import TextSelection
from hualun.gui.pages.annotate.layers.span_editor import SpanEditor
from hualun.gui.pages.shared.layer_visibility import set_layer_shown
from hualun.gui.session.commands import command
from hualun.gui.widgets.picker import Question


class Moves(Protocol):
    """Where the cursor goes once a value has been given."""

    def after_word(self) -> object: ...

    def next_unconfirmed(self) -> object: ...


class LayerCommands:
    """The commands of the Layers menu."""

    def __init__(self, grid: Grid, moving: Moves) -> None:
        self._grid, self._moving = grid, moving
        self._session, self._project, self._layers = grid.session, grid.project, grid.layers
        self.selection = TextSelection(grid)

    def editor(self, layer: LayerDefinition) -> Editor:
        """An edit moves the cursor on only in the layer that the keys work on."""
        if layer.kind == "span":
            return self.span_editor(layer)
        kind = {"label": LabelEditor, "text": TextEditor, "word": WordEditor}[layer.kind]
        return kind(self._grid, layer, partial(self._go_on, layer))

    def span_editor(self, layer: LayerDefinition) -> SpanEditor:
        return SpanEditor(self._grid, layer, partial(self._go_on, layer), self.selection)

    def set_shown(self, layer: LayerDefinition, shown: bool) -> None:
        set_layer_shown(self._session, layer.name, shown)
        if not shown and layer.id == self._layers.active_id:
            self._layers.active_id = 0
        self._grid.move_to(self._grid.row, self._grid.word)

    def work_on(self, layer: LayerDefinition | None) -> None:
        """Gives the keys to a layer, which then shows, or with None to the senses."""
        self._layers.active_id = layer.id if layer else 0
        if layer and layer not in self._layers.shown():
            self.set_shown(layer, True)
        else:
            self._grid.restyle()

    @command("Show or hide a layer…", "Shift+F7")
    def toggle_layer(self) -> None:
        hidden = self._session.suggestions.hidden_layers

        def toggle(layer: LayerDefinition) -> None:
            self.set_shown(layer, layer.name in hidden)

        defined = self._defined()
        ticked = [layer.name for layer in defined if layer.name not in hidden]
        self._ask(layer_question(tr("Show or hide a layer"), defined, toggle, ticked), near_cursor=False)

    @command("Work on the next layer", "Ctrl+Down", "]")
    def next_layer(self) -> None:
        self._step(1)

    @command("Work on the previous layer", "Ctrl+Up")
    def previous_layer(self) -> None:
        self._step(-1)

    @command("Label the turn…", ";", needs="annotator")
    def label_turn(self) -> None:
        self.edit_layer("label")

    @command("Label the selection, or edit the span…", "[", needs="annotator")
    def label_span(self) -> None:
        self.edit_layer("span")

    @command("Write the text under the word…", "'", needs="annotator")
    def write_on_word(self) -> None:
        self.edit_layer("word")

    @command("Write the text under the turn…", "\\", needs="annotator")
    def write_on_turn(self) -> None:
        self.edit_layer("text")

    @command("Fields of the dialog and its speakers…", "Ctrl+Shift+D")
    def edit_fields(self) -> None:
        fields = self._defined("dialog", "speaker")
        slots = field_slots(self._project, self._grid.current.turn.dialog, fields)
        self._ask(slots_question(self._project, slots), near_cursor=False)

    @command("Extend the selection to the right", "Shift+Right")
    def extend_right(self) -> None:
        self._defined("span")
        self.selection.extend_right()

    @command("Extend the selection to the left", "Shift+Left")
    def extend_left(self) -> None:
        self._defined("span")
        self.selection.extend_left()

    @command("End the span a character later", "Alt+Shift+Right", needs="annotator")
    def end_later(self) -> None:
        self._move_edges(0, 1)

    @command("End the span a character earlier", "Alt+Shift+Left", needs="annotator")
    def end_earlier(self) -> None:
        self._move_edges(0, -1)

    @command("Start the span a character later", "Ctrl+Shift+Right", needs="annotator")
    def start_later(self) -> None:
        self._move_edges(1, 0)

    @command("Start the span a character earlier", "Ctrl+Shift+Left", needs="annotator")
    def start_earlier(self) -> None:
        self._move_edges(-1, 0)

    def edit_layer(self, kind: LayerKind, typed: str = "") -> None:
        """Asks for a value of this kind at the cursor."""
        self._ask(self._question(kind, typed))

    def _question(self, kind: LayerKind, typed: str = "") -> Question:
        """If several layers could take the value, the question is first for the layer."""

        def value_question(layer: LayerDefinition) -> Question:
            if layer.name in self._session.suggestions.hidden_layers:
                self.set_shown(layer, True)
            question = self.editor(layer).question()
            return question._replace(text=typed, select=False) if typed else question

        active = self._layers.active
        if active and active.kind == kind:
            return value_question(active)
        layers = self._layers.shown(kind) or self._defined(kind)
        if len(layers) == 1:
            return value_question(layers[0])
        return layer_question(tr("In which layer?"), layers, value_question)

    def _ask(self, question: Question, near_cursor: bool = True) -> None:
        near = question.near or (self._grid.cursor_rect() if near_cursor else None)
        self._session.prompts.ask(question._replace(near=near))

    def _defined(self, *kinds: LayerKind) -> list[LayerDefinition]:
        if found := [layer for layer in self._project.layers.all() if not kinds or layer.kind in kinds]:
            return found
        raise HualunError(tr("The project has no such layer yet. Add one on the Lexicon page, under Layers."))

    def _step(self, step: int) -> None:
        if not (shown := self._layers.shown()):
            hidden = self._defined("label", "text", "span", "word")
            self._ask(layer_question(tr("Show a layer, and work on it"), hidden, self.work_on))
            return
        cycle = [None, *shown]
        self.work_on(cycle[(cycle.index(self._layers.active) + step) % len(cycle)])

    def _move_edges(self, start: int, end: int) -> None:
        """In a span layer, moves the edges of the span at the cursor. Otherwise, those of the selection."""
        self._defined("span")
        active = self._layers.active
        editor = self.span_editor(active) if active and active.kind == "span" else None
        if editor and editor.value and not self.selection.range:
            editor.move_edges(start, end)
        else:
            first, last = self.selection.range_or_word
            self.selection.set(first + start, last + end)

    def _go_on(self, layer: LayerDefinition) -> None:
        grid = self._grid
        if layer != self._layers.active:
            return
        if layer.kind == "word":
            self._moving.after_word()
        elif grid.row + 1 < len(grid.ids):
            grid.move_to_start(grid.row + 1)
        else:
            self._moving.next_unconfirmed()
