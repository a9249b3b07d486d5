"""What a turn shows in one layer: its stored values, or else the model's suggestion."""

from typing import NamedTuple

from hualun.core import layers
from hualun.core.i18n import tr
from hualun.core.suggest.layer_suggestions import LayerSuggestion
from hualun.core.suggest.suggester import DOUBT
from hualun.core.tags import LayerDefinition
from hualun.core.turns import Annotation, Turn, Word
from hualun.gui.pages.annotate.suggestions.shown_tags import STATES, WordState, describe_confirmation


class ShownValue(NamedTuple):
    """A label, span or text, with how far it can be trusted."""

    annotation: Annotation
    state: WordState
    chance: float = 0

    @staticmethod
    def suggested(annotation: Annotation, chance: float) -> "ShownValue":
        state: WordState = "doubtful" if chance < DOUBT else "suggested"
        return ShownValue(annotation._replace(confirmed=False), state, chance)

    @property
    def description(self) -> str:
        if self.state == "confirmed":
            return describe_confirmation(self.annotation.stamp)
        likelihood = tr(", {probability:.0%} likely", probability=self.chance) if self.chance else ""
        return tr(STATES[self.state]) + likelihood


class ShownLayer(NamedTuple):
    """All that a turn shows in one layer."""

    definition: LayerDefinition
    values: tuple[ShownValue, ...]
    checked: bool
    suggestion: LayerSuggestion | None = None

    @staticmethod
    def of(
        turn: Turn, definition: LayerDefinition, suggestion: LayerSuggestion | None, blind: bool = False
    ) -> "ShownLayer":
        """Blind, another program's labels stay out of sight, as its senses do."""
        name = definition.name
        stored = [each for each in turn.annotations if each.layer == name]
        values = [
            ShownValue(each, "confirmed" if each.confirmed else "unchecked")
            for each in stored
            if (each.label or each.text) and (each.confirmed or not (blind and definition.labelled))
        ]
        if suggestion and not stored:
            values = [
                ShownValue.suggested(Annotation(name, best.label), best.chance)
                for best in suggestion.labels[:1]
            ] + [
                ShownValue.suggested(Annotation(name, span.label, "", span.start, span.end), span.chance)
                for span in suggestion.spans
            ]
        return ShownLayer(definition, tuple(values), layers.is_checked(turn, name), suggestion)

    @property
    def waiting(self) -> bool:
        """Whether confirming the turn would store something. That it has no spans is something."""
        if self.definition.kind == "span":
            return not self.checked
        return any(value.state != "confirmed" for value in self.values)

    @property
    def needs_a_look(self) -> bool:
        """Whether it is doubtful, another program's, or empty with nothing suggested."""
        unknown = not (self.checked or self.values or self.suggestion)
        return unknown or any(value.state in ("doubtful", "unchecked") for value in self.values)

    def at(self, word: Word) -> list[ShownValue]:
        """The turn's one value, or those that touch a word, the shortest first."""
        touching = [
            value
            for value in self.values
            if not value.annotation.end
            or (value.annotation.start < word.end and word.start < value.annotation.end)
        ]
        return sorted(touching, key=lambda value: value.annotation.end - value.annotation.start)
