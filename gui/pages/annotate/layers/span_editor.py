"""What confirming, choosing and removing mean in a span layer."""

from collections.abc import Callable, Sequence
from functools import partial

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.tags import LayerDefinition
from hualun.core.turns import Annotation
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.layers.editors import Editor, confirm_as_shown
from hualun.gui.pages.annotate.layers.questions import (
    LayerOption,
    label_options,
    label_question,
    with_guidelines,
)
from hualun.gui.pages.annotate.layers.selection import TextSelection, within
from hualun.gui.pages.annotate.suggestions.shown_layers import ShownValue
from hualun.gui.widgets.picker import Choice, Question

_LONGEST_QUOTED = 30


class SpanEditor(Editor):
    """Labels the selection, or else edits the span at the cursor, or else labels the cursor's word.

    Any edit confirms the layer's other spans in the turn as they show.
    """

    def __init__(
        self, grid: Grid, layer: LayerDefinition, go_on: Callable[[], object], selection: TextSelection
    ) -> None:
        super().__init__(grid, layer, go_on)
        self._selection = selection
        if selection.range:
            self._values = [value for value in self.shown.values if _range(value) == selection.range][:1]

    @property
    def description(self) -> str:
        if self.value:
            return f"{self._quoted(self._range)} · {self.value.description}"
        if self._selection.range:
            return tr("Selected: {text}", text=self._quoted(self._range))
        return tr("The turn is checked") if self.shown.checked else tr("The turn is not checked yet")

    def pick(self, value: ShownValue | None) -> None:
        """Turns to one of the turn's spans, or with None to a new one."""
        self._values = [value] if value else []

    def options(self) -> Sequence[LayerOption]:
        name, suggested = self.layer.name, self.shown.suggestion
        ranked = self._project.labeller.span_labels(self._turn, name, *self._range) if suggested else ()
        return label_options(self._project.tags, self.layer, ranked) or [LayerOption(name)]

    def question(self) -> Question:
        others = []
        if self.value:
            others = [
                ("=", Choice(tr("Value…"), self._value_question, self._text)),
                ("-", Choice(tr("Remove the span"), self.remove)),
            ]
        if self.value and not self._selection.range:
            others += [("", self._other_span(value)) for value in self._values[1:]]
            others.append(("+", Choice(tr("Another span here…"), partial(self._question_on, None))))
        title = f"{self.layer.name}: {self._quoted(self._range)}"
        return label_question(title, self._project.tags, self.layer, self.options(), self.store, others)

    def ask_for_value(self) -> None:
        self._grid.session.prompts.ask(self._value_question()._replace(near=self._grid.cursor_rect()))

    def _question_on(self, value: ShownValue | None) -> Question:
        self.pick(value)
        return self.question()

    def _value_question(self) -> Question:
        span = self._span()
        title = tr("Value of {text}", text=self._quoted(self._range))
        asked = Question(title, answer=lambda text: self._replace(span._replace(text=text)), text=span.text)
        return with_guidelines(asked, self.layer)

    def store(self, value: str) -> None:
        self._replace(Annotation(self.layer.name, value, self._text, *self._range))

    def confirm(self) -> None:
        if self._selection.range:
            self.ask()
            return
        if self.shown.waiting:
            confirm_as_shown(self._project, self._turn, self.shown)
        self._go_on()

    def toggle_checked(self) -> None:
        """Confirms the turn's spans. If it is checked and has none, takes that back."""
        if self.shown.waiting:
            self.confirm()
        elif not self.shown.values:
            self.remove()

    def remove(self) -> None:
        """With no span in the turn, takes back that it was checked."""
        if self.shown.values:
            self._span()
            self._replace()
        else:
            super().remove()

    def move_edges(self, start: int, end: int) -> None:
        """Moves the start and the end of the span by so many characters."""
        span = self._span()
        self.set_range(span.start + start, span.end + end)

    def set_range(self, start: int, end: int) -> None:
        if within(self._turn.text, start, end):
            self._replace(self._span()._replace(start=start, end=end))
            layout = self._grid.current
            if (word := layout.turn.words[self._grid.word]).end <= start or end <= word.start:
                # The cursor stays on the span, so that the next key reaches it too.
                offset = start if word.end <= start else end - 1
                self._grid.move_to(self._grid.row, layout.word_of(offset))

    @property
    def _range(self) -> tuple[int, int]:
        return _range(self.value) if self.value else self._selection.range_or_word

    def _span(self) -> Annotation:
        if not self.value:
            raise HualunError(tr("There is no span of {layer} on this word.", layer=self.layer.name))
        return self.value.annotation

    def _other_span(self, value: ShownValue) -> Choice:
        label = value.annotation.label
        return Choice(f"› {label}", partial(self._question_on, value), self._quoted(_range(value)))

    def _quoted(self, where: tuple[int, int]) -> str:
        text = self._turn.text[slice(*where)]
        return text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "…"

    def _replace(self, *new: Annotation) -> None:
        kept = [value.annotation for value in self.shown.values if value != self.value]
        texts = {(span.start, span.end, span.label): span.text.strip() for span in (*kept, *new)}
        spans = [(*key, text) for key, text in texts.items()]
        self._project.layers.set_spans(self._turn.id, self.layer.name, spans)
        self._selection.clear()


def _range(value: ShownValue) -> tuple[int, int]:
    return value.annotation.start, value.annotation.end
