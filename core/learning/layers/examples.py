"""What the models of a project's own layers read, learn from and answer."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from hualun.core import layers
from hualun.core.tags import Layer, LayerDefinition, TagSets
from hualun.core.turns import Turn

LabelChances = dict[int, float]
"""By the label's id."""
_OFFERED_CHANCE = 0.4
"""A span is offered from this chance on. About half of the F1 that can be reached is the best threshold."""


class LabelledRange(NamedTuple):
    """A range of the text of one of several turns."""

    turn: int
    start: int
    end: int


class LabelledSpan(NamedTuple):
    start: int
    end: int
    label: int


class TurnText(NamedTuple):
    """A turn in its dialog. The texts hold no white space, so cutting a turn into words changes nothing."""

    text: str
    speaker: str = ""
    before: str = ""
    """The text of the turn before; empty at a dialog's start."""
    after: str = ""


class TurnInDialog(NamedTuple):
    """A turn, and the texts of its neighbours as they are written."""

    turn: Turn
    before: str = ""
    after: str = ""

    def as_read(self) -> TurnText:
        text, before, after = ("".join(each.split()) for each in (self.turn.text, self.before, self.after))
        return TurnText(text, self.turn.speaker, before, after)


class LayerExamples(NamedTuple):
    """The turns that are confirmed in one label or span layer."""

    layer: int
    name: Layer
    label_names: Mapping[int, str]
    turns: Sequence[TurnText]
    labels: Sequence[int]
    """Each turn's label; empty in a span layer."""
    spans: Sequence[Sequence[LabelledSpan]]
    """Each turn's spans; empty in a label layer."""

    @staticmethod
    def of(definition: LayerDefinition, tags: TagSets, turns: Sequence[TurnInDialog]) -> "LayerExamples":
        """Takes those of the turns that are confirmed in the layer."""
        layer = definition.name
        checked = [each for each in turns if layers.is_checked(each.turn, layer) and each.turn.text.strip()]
        names = {tag.id: tag.name for tag in tags.of(layer)}
        examples = LayerExamples(definition.id, layer, names, [each.as_read() for each in checked], [], [])
        if definition.kind == "label":
            return examples._replace(labels=[tags.id(layer, layers.value(t.turn, layer)) for t in checked])
        return examples._replace(spans=[_spans_of(each.turn, layer, tags) for each in checked])

    @property
    def has_labels(self) -> bool:
        """Whether there is anything to learn. A span layer may so far have only turns without spans."""
        return bool(self.labels) or any(self.spans)

    @property
    def digest(self) -> int:
        return crc32(repr((self.turns, self.labels, self.spans)).encode())

    def take(self, indices: Sequence[int]) -> "LayerExamples":
        return self._replace(
            turns=[self.turns[index] for index in indices],
            labels=[self.labels[index] for index in indices] if self.labels else [],
            spans=[self.spans[index] for index in indices] if self.spans else [],
        )


def in_dialogs(turns: Sequence[Turn]) -> list[TurnInDialog]:
    """Takes turns in reading order. Neighbours with the same `dialog` are each other's context."""

    def text(index: int, beside: Turn) -> str:
        return turns[index].text if 0 <= index < len(turns) and turns[index].dialog == beside.dialog else ""

    return [TurnInDialog(t, text(index - 1, t), text(index + 1, t)) for index, t in enumerate(turns)]


def character_offsets(text: str) -> list[int]:
    """Where each character that a model reads is in the text."""
    return [offset for offset, character in enumerate(text) if not character.isspace()]


def likeliest_spans(found: Mapping[LabelledRange, LabelChances]) -> list[tuple[LabelledRange, int, float]]:
    """The spans to offer, in order, each with its best label and that one's chance. None overlap."""
    offered, taken = [], set[tuple[int, int]]()
    for span in sorted(found, key=lambda span: -sum(found[span].values())):
        labels, characters = found[span], {(span.turn, at) for at in range(span.start, span.end)}
        if sum(labels.values()) >= _OFFERED_CHANCE and taken.isdisjoint(characters):
            taken |= characters
            label = max(labels, key=labels.__getitem__)
            offered.append((span, label, labels[label]))
    return sorted(offered)


def _spans_of(turn: Turn, layer: Layer, tags: TagSets) -> list[LabelledSpan]:
    offsets = character_offsets(turn.text)
    spans = (
        LabelledSpan(bisect_left(offsets, s.start), bisect_left(offsets, s.end), tags.id(layer, s.label))
        for s in layers.spans(turn, layer)
    )
    return [span for span in spans if span.start < span.end]
