"""What confirming, choosing and removing mean in a label, text or word layer."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.tags import LayerDefinition
from hualun.core.turns import Turn
from hualun.db import Project
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.layers.questions import (
    LayerOption,
    can_be_numbered,
    label_options,
    label_question,
    text_question,
    with_guidelines,
)
from hualun.gui.pages.annotate.suggestions.shown_layers import ShownLayer, ShownValue
from hualun.gui.widgets import tag_texts
from hualun.gui.widgets.picker import Choice, Question


def confirm_as_shown(project: Project, turn: Turn, layer: ShownLayer) -> None:
    """Stores exactly what a turn shows in a layer, as confirmed."""
    name, values = layer.definition.name, [value.annotation for value in layer.values]
    if layer.definition.kind == "span":
        project.layers.set_spans(turn.id, name, [(s.start, s.end, s.label, s.text) for s in values])
    elif layer.definition.kind == "label":
        project.layers.set(turn.id, name, values[0].label)
    else:
        project.layers.confirm(turn.id, name)


class Editor:
    """Edits one shown layer at the place where the cursor is now. `go_on` follows a finished edit."""

    def __init__(self, grid: Grid, layer: LayerDefinition, go_on: Callable[[], object]) -> None:
        self._grid, self._project, self._go_on = grid, grid.project, go_on
        self.layer, self._turn, self._place = layer, grid.current.turn, grid.here
        self.shown = next(each for each in grid.current.layers if each.definition.id == layer.id)
        self._values = self.shown.at(self._turn.words[grid.word])

    @property
    def value(self) -> ShownValue | None:
        """The value at the cursor."""
        return self._values[0] if self._values else None

    @property
    def description(self) -> str:
        """The state of what is at the cursor, in words."""
        return self.value.description if self.value else tr("Empty")

    @property
    def numbered(self) -> bool:
        """Whether a digit takes an option, rather than start a name or a text."""
        return self.layer.labelled and can_be_numbered(t.name for t in self._project.tags.of(self.layer.name))

    def options(self) -> Sequence[LayerOption]:
        """What the panel lists."""
        return ()

    def question(self) -> Question:
        """Asks for a new value."""
        raise NotImplementedError

    def store(self, value: str) -> None:
        self._project.layers.set(self._turn.id, self.layer.name, value)
        self._go_on()

    def ask(self, typed: str = "") -> None:
        question = self.question()
        question = question._replace(near=question.near or self._grid.cursor_rect())
        self._grid.session.prompts.ask(question._replace(text=typed, select=False) if typed else question)

    def take_option(self, index: int) -> None:
        if index >= len(options := self.options()):
            raise HualunError(tr("There is no choice {n}. Type a name to add one.", n=index + 1))
        self.store(options[index].name)

    def confirm(self) -> None:
        """Takes what shows, or asks if nothing does."""
        if not self.value:
            self.ask()
        elif self.value.state == "confirmed":
            self._go_on()
        else:
            self.store(self.value.annotation.label or self.value.annotation.text)

    def remove(self) -> None:
        self._project.layers.clear(self._turn.id, self.layer.name)

    @property
    def _text(self) -> str:
        return self.value.annotation.text if self.value else ""


class LabelEditor(Editor):
    """Edits a turn's label."""

    def options(self) -> Sequence[LayerOption]:
        suggestion = self.shown.suggestion
        return label_options(self._project.tags, self.layer, suggestion.labels if suggestion else ())

    def question(self) -> Question:
        stored = self.value and self.value.state in ("confirmed", "unchecked")
        removing = [("-", Choice(tr("Remove the label"), self.remove, loose=True))] if stored else []
        title = tr("This turn's {layer}", layer=tag_texts.layer_name(self.layer))
        question = label_question(title, self._project.tags, self.layer, self.options(), self.store, removing)
        return question._replace(preselect=bool(self.value), near=self._badge_rect())

    def _badge_rect(self) -> QRect | None:
        """The question stands there, so that the turns round this one can be read."""
        layout, cursor = self._grid.current, self._grid.cursor_rect()
        badge = next(area for layer, area in layout.badges if layer.definition == self.layer)
        offset = badge.topLeft() - layout.cell(self._place.word).topLeft()
        return QRect(cursor.topLeft() + offset.toPoint(), badge.size().toSize()) if cursor else None


class TextEditor(Editor):
    """Edits a turn's free text."""

    def question(self) -> Question:
        title = tr("This turn's {layer}", layer=tag_texts.layer_name(self.layer))
        return with_guidelines(Question(title, answer=self.store, text=self._text), self.layer)


class WordEditor(Editor):
    """Edits the text under a word. It offers what the same word has elsewhere."""

    def options(self) -> Sequence[LayerOption]:
        if self._grid.blind:
            return ()
        texts = self._project.layers.texts_of_form(self.layer.name, self._turn.form(self._place.word))
        return [LayerOption(text, chance=count / texts.total()) for text, count in texts.most_common()]

    def question(self) -> Question:
        title = f"{self.layer.name}: {self._turn.form(self._place.word)}"
        known = [option.name for option in self.options()]
        return with_guidelines(text_question(title, self._text, known, self.store), self.layer)

    def store(self, value: str) -> None:
        self._set(value)
        self._go_on()

    def remove(self) -> None:
        self._set("")

    def _set(self, text: str) -> None:
        self._project.layers.set_word(self._place, self.layer.name, text)
