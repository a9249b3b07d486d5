"""From the layers' models to the labels and spans that are offered."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hualun.core import layers
from hualun.core.learning.layers.examples import (
    LabelChances,
    LabelledRange,
    TurnInDialog,
    TurnText,
    character_offsets,
    likeliest_spans,
)
from hualun.core.tags import Layer, LayerDefinition, TagSets
from hualun.core.turns import Turn

if TYPE_CHECKING:
    from hualun.core.learning.layers.model import LayerModel

_OWN_TURN_WORTH = 3
"""A turn of the project counts for so many of the reference's."""


class LabelChance(NamedTuple):
    label: str
    chance: float


class SpanChance(NamedTuple):
    """A range of the turn's text, and the chance that both it and its label are right."""

    start: int
    end: int
    label: str
    chance: float


class LayerSuggestion(NamedTuple):
    """What is offered for one turn in one layer: labels, the best first, or else spans, in order."""

    labels: tuple[LabelChance, ...] = ()
    spans: tuple[SpanChance, ...] = ()


class WeightedModel(NamedTuple):
    """A model that has a say in a layer."""

    model: "LayerModel"
    labels: Mapping[int, int]
    """The project's id for each of the model's labels that it has."""
    weight: float = 1


def blended(own: WeightedModel | None, borrowed: WeightedModel | None) -> list[WeightedModel]:
    """The reference's say falls as the project's own work grows, and with each label that it lacks."""
    if not own or not borrowed:
        return list(filter(None, (own, borrowed)))
    ours, theirs = own.model.size, borrowed.model.size
    shared = len(own.labels.keys() & borrowed.labels.values()) / max(len(own.labels), 1)
    if ours >= theirs or not shared:
        return [own]
    weight = shared * theirs / (theirs + _OWN_TURN_WORTH * ours)
    return [own._replace(weight=1 - weight), borrowed._replace(weight=weight)]


class LayerSuggester:
    """Suggests in one label or span layer."""

    def __init__(self, definition: LayerDefinition, tags: TagSets, sources: Sequence[WeightedModel]) -> None:
        self.definition, self._tags, self._sources = definition, tags, sources

    def suggest(self, turns: Sequence[TurnInDialog]) -> list[LayerSuggestion]:
        from hualun.core.learning.encoder.vectors import in_groups

        texts = [turn.as_read() for turn in turns]
        spoken = [index for index, turn in enumerate(texts) if turn.text]
        found: list[LayerSuggestion] = []
        for group in in_groups([texts[index].text for index in spoken]):
            indices = spoken[len(found) : len(found) + len(group)]
            read = [texts[index] for index in indices]
            if self.definition.kind == "label":
                found += self._labels(read)
            else:
                found += self._spans(read, [turns[index].turn for index in indices])
        by_index = dict(zip(spoken, found, strict=True))
        return [by_index.get(index, LayerSuggestion()) for index in range(len(turns))]

    def span_labels(self, turn: TurnInDialog, start: int, end: int) -> tuple[LabelChance, ...]:
        offsets = character_offsets(turn.turn.text)
        first, last = bisect_left(offsets, start), bisect_left(offsets, end)
        if first >= last:
            return ()
        return self._ranked(
            self._mixed(s.model.span_labels(turn.as_read(), first, last) for s in self._sources)
        )

    def _labels(self, texts: Sequence[TurnText]) -> list[LayerSuggestion]:
        answers = zip(*(source.model.turn_labels(texts) for source in self._sources), strict=True)
        return [LayerSuggestion(labels=self._ranked(self._mixed(each))) for each in answers]

    def _spans(self, texts: Sequence[TurnText], turns: Sequence[Turn]) -> list[LayerSuggestion]:
        answers = [source.model.spans(texts) for source in self._sources]
        candidates: list[LabelledRange] = sorted({span for answer in answers for span in answer})
        mixed = {span: self._mixed(answer.get(span, {}) for answer in answers) for span in candidates}
        offsets = [character_offsets(turn.text) for turn in turns]
        found: list[list[SpanChance]] = [[] for _ in turns]
        for span, label, chance in likeliest_spans(mixed):
            start, end = offsets[span.turn][span.start], offsets[span.turn][span.end - 1] + 1
            found[span.turn].append(SpanChance(start, end, self._tags.name(label), chance))
        return [LayerSuggestion(spans=tuple(spans)) for spans in found]

    def _mixed(self, answers: Iterable[LabelChances]) -> LabelChances:
        """The weighted sum of the sources' answers, by the project's ids."""
        mixed: LabelChances = defaultdict(float)
        for source, chances in zip(self._sources, answers, strict=True):
            for label in chances.keys() & source.labels.keys():
                mixed[source.labels[label]] += source.weight * chances[label]
        return mixed

    def _ranked(self, chances: LabelChances) -> tuple[LabelChance, ...]:
        named = (LabelChance(self._tags.name(label), chance) for label, chance in chances.items())
        return tuple(sorted(named, key=lambda each: (-each.chance, each.label)))


def with_suggestions(turn: Turn, suggestions: Mapping[Layer, LayerSuggestion], tags: TagSets) -> Turn:
    """The turn with these as unchecked values, in each layer in which it has nothing yet."""
    for layer, suggestion in suggestions.items():
        if any(each.layer == layer for each in turn.annotations):
            continue
        if suggestion.labels:
            turn = layers.with_value(turn, tags.layers[layer], suggestion.labels[0].label, confirmed=False)
        elif suggestion.spans:
            ranges = [(span.start, span.end, span.label) for span in suggestion.spans]
            turn = layers.with_spans(turn, layer, ranges, confirmed=False)
    return turn
