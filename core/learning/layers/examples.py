"""What the models of a project's own layers read, learn from and answer."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from hualun.core import layers
from hualun.core.tags import Layer, LayerDefinition, TagSets
from hualun.core.turns import Turn

LabelChances = dict[int, float]
"""By the label's id."""
_OFFERED_CHANCE = 0.4
"""A span is offered from this chance on. About half of the F1 that can be reached is the best threshold."""
_RARE_OVERLAPS = 0.02
"""If no more than this share of the spans is left out, they are taken for slips."""


class LabelledRange(NamedTuple):
    """A range of the text of one of several turns."""

    turn: int
    start: int
    end: int
    marking: int = 0
    """Which of a layer's `markings` it was found in."""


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


def markings(spans: Sequence[Sequence[LabelledSpan]]) -> list[list[LabelledRange]]:
    """Ways to mark these turns' spans without overlaps, which together hold nearly all of them.

    The first has the outermost spans. Each other has those left out so far, and any others that fit.
    """
    ranges = {LabelledRange(turn, s.start, s.end) for turn, own in enumerate(spans) for s in own}
    found: list[list[LabelledRange]] = []
    left_out = set(ranges)
    while not found or len(left_out) > _RARE_OVERLAPS * len(ranges):
        found.append(_apart(sorted(ranges, key=lambda span: (span not in left_out, span.start, -span.end))))
        left_out.difference_update(found[-1])
    return found


def likeliest_spans(found: Mapping[LabelledRange, LabelChances]) -> list[tuple[LabelledRange, int, float]]:
    """The spans to offer, in order, each with its best label and that one's chance."""
    chances = {span: sum(labels.values()) for span, labels in found.items()}
    likely = (span for span in found if chances[span] >= _OFFERED_CHANCE)
    offered: dict[LabelledRange, LabelChances] = {}
    for span in _apart(sorted(likely, key=lambda span: -chances[span])):
        offered.setdefault(span._replace(marking=0), found[span])
    best = ((span, max(labels, key=labels.__getitem__)) for span, labels in offered.items())
    return sorted((span, label, offered[span][label]) for span, label in best)


def _apart(spans: Iterable[LabelledRange]) -> list[LabelledRange]:
    """Leaves out each span that overlaps an earlier one of its marking."""
    kept, taken = [], set[tuple[int, int, int]]()
    for span in spans:
        characters = {(span.marking, span.turn, at) for at in range(span.start, span.end)}
        if taken.isdisjoint(characters):
            taken |= characters
            kept.append(span)
    return kept


def _spans_of(turn: Turn, layer: Layer, tags: TagSets) -> list[LabelledSpan]:
    offsets = character_offsets(turn.text)
    spans = (
        LabelledSpan(bisect_left(offsets, s.start), bisect_left(offsets, s.end), tags.id(layer, s.label))
        for s in layers.spans(turn, layer)
    )
    return [span for span in spans if span.start < span.end]
