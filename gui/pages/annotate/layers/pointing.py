"""What the mouse does in layers: a click on a value edits it, and a drag selects a span or stretches one."""

from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from hualun.core.tags import TagSets
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.layers.commands import LayerCommands
from hualun.gui.pages.annotate.layers.selection import Range
from hualun.gui.pages.annotate.suggestions.shown_layers import ShownLayer, ShownValue
from hualun.gui.pages.annotate.turn_layout import TurnLayout
from hualun.gui.widgets import tag_texts
from hualun.gui.widgets.drawing import tooltip
from hualun.gui.widgets.tag_questions import guideline_if_any


class Spot(NamedTuple):
    """A place where a turn shows a layer, with the value there if any."""

    layer: ShownLayer
    value: ShownValue | None

    def tip(self, tags: TagSets) -> str:
        definition = self.layer.definition
        heading = f"{definition.name} {tag_texts.title_of(definition.tag)}"
        if not self.value:
            return tooltip(heading, tag_texts.definition_of(definition.tag))
        annotation = self.value.annotation
        label = tags.find(definition.name, annotation.label)
        about = (guideline_if_any(label) or label.name) if label else ""
        return tooltip(heading, about, annotation.text[:2000], self.value.description)


def spot_at(layout: TurnLayout, point: QPointF) -> Spot | None:
    if not layout.layers:
        return None
    for bracket, area in layout.brackets_over(layout.line_at(point)):
        if area.contains(point):
            return Spot(bracket.layer, bracket.value)
    word = layout.word_at(point)
    on_words = [layer for layer in layout.layers if layer.definition.kind == "word"]
    places = [
        *layout.badges,
        *((caption.layer, caption.area) for caption in layout.captions if caption.layer),
        *((layer, layout.style.text_area(layout.cell(word), row)) for row, layer in enumerate(on_words)),
    ]
    for layer, area in places:
        if area.contains(point):
            values = [] if layer.definition.kind == "span" else layer.at(layout.turn.words[word])
            return Spot(layer, values[0] if values else None)
    return None


def _characters_at(layout: TurnLayout, point: QPointF) -> Range:
    """The character at a point. Below the characters, among the tags, it is the whole word."""
    index = layout.word_at(point)
    word = layout.turn.words[index]
    if point.y() > layout.cell(index).y() + layout.style.word_height:
        return word.start, word.end
    before = sum(layout.x_of(index, offset) <= point.x() for offset in range(1, word.end - word.start))
    return word.start + before, word.start + before + 1


class _Press(NamedTuple):
    """Where the button went down."""

    turn: int
    position: QPointF
    """In the viewport."""
    anchor: Range
    """The characters that a drag keeps selected."""
    spot: Spot | None


class LayerPointing:
    """Follows the left button from press to release."""

    def __init__(self, grid: Grid, commands: LayerCommands) -> None:
        self._grid, self._commands, self._selection = grid, commands, commands.selection
        self._press: _Press | None = None
        self._dragged = False

    def press(self, position: QPointF) -> None:
        self._press, self._dragged = None, False
        self._selection.clear()
        if not (found := self._grid.row_at(position)):
            return
        layout, point = self._grid.turn_layout(found[0]), found[1]
        spot, anchor = spot_at(layout, point), _characters_at(layout, point)
        if spot and spot.value and (span := spot.value.annotation).is_span:
            # The nearer end follows the pointer.
            near_start = sum(anchor) < span.start + span.end
            anchor = (span.end - 1, span.end) if near_start else (span.start, span.start + 1)
        self._press = _Press(layout.turn.id, position, anchor, spot)

    def drag(self, position: QPointF) -> None:
        grid, press = self._grid, self._press
        if not press or not grid.layers.shown("span") or not (found := grid.row_at(position)):
            return
        far = (position - press.position).manhattanLength() >= QApplication.startDragDistance()
        draggable = not press.spot or (press.spot.value and press.spot.value.annotation.is_span)
        if (far or self._dragged) and draggable and found[0] == grid.row and grid.here.turn == press.turn:
            self._dragged = True
            start, end = _characters_at(grid.current, found[1])
            self._selection.set(min(start, press.anchor[0]), max(end, press.anchor[1]))

    def release(self) -> bool:
        """Says whether the click or the drag was a layer's."""
        press, self._press = self._press, None
        if not press or not (press.spot or self._dragged):
            return False
        if self._grid.place and self._grid.place.turn == press.turn:
            self._grid.session.attempt(lambda: self._edit(press.spot))
        return True

    def _edit(self, spot: Spot | None) -> None:
        commands, selected = self._commands, self._selection.range
        if not spot:
            commands.edit_layer("span")
            return
        layer = spot.layer.definition
        if layer.kind != "span":
            commands.editor(layer).ask()
        elif not spot.value:
            commands.span_editor(layer).toggle_checked()
        else:
            editor = commands.span_editor(layer)
            editor.pick(spot.value)
            if selected:
                editor.set_range(*selected)
            else:
                editor.ask()
