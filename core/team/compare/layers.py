"""Compares what annotators have confirmed in a project's own layers."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from hualun.core import layers
from hualun.core.tags import Layer, LayerDefinition, TagSets
from hualun.core.team.compare.agreement import Overlap, Score, cohen, fleiss
from hualun.core.team.compare.collation import Collation
from hualun.core.team.compare.transcripts import Transcript
from hualun.core.team.differences import letters
from hualun.core.team.layer_slots import Slot, SlotValues, content, slots
from hualun.core.trees import Span
from hualun.core.turns import Annotation, Dialog, Field

Definitions = Mapping[Layer, LayerDefinition]


class LayerVersions(NamedTuple):
    """What two or more annotators have confirmed in one slot of a passage. All ranges are columns."""

    slot: Slot
    values: Mapping[int, SlotValues]
    """By file. In a span layer, an annotator may have found nothing there."""

    @property
    def agreed(self) -> bool:
        return len(set(map(content, self.values.values()))) == 1


def shared_layers(tag_sets: Sequence[TagSets]) -> dict[Layer, LayerDefinition]:
    """The layers that at least two files have, and that are of one kind in all."""
    found = defaultdict(list)
    for tags in tag_sets:
        for definition in tags.layers.values():
            found[definition.name].append(definition)
    return {name: same[0] for name, same in found.items() if same[1:] and len({d.kind for d in same}) == 1}


def opinions(collation: Collation, definitions: Definitions) -> list[LayerVersions]:
    """All the slots of a passage on which annotators can be compared."""
    if not definitions or len(collation.transcripts) < 2:
        return []
    found = [*_on_turns(collation, definitions), *_on_ranges(collation.transcripts, definitions)]
    return [each for each in found if len(each.values) > 1]


def turn_spans(transcript: Transcript) -> list[Span]:
    """The columns of each turn."""
    columns = transcript.columns
    return [(columns[start], columns[end - 1] + 1) for start, end in pairwise(transcript.turn_offsets)]


def _on_turns(collation: Collation, definitions: Definitions) -> Iterator[LayerVersions]:
    """The labels and texts of the turns that start and end alike, and their marks of having been checked."""
    found = defaultdict[tuple[Layer, Span], dict[int, tuple[Span, Annotation]]](dict)
    for file, transcript in collation.transcripts.items():
        edges = pairwise([0, *collation.turn_breaks(transcript), len(collation.letters)])
        for turn, place, span in zip(transcript.turns, edges, turn_spans(transcript), strict=True):
            for each in turn.annotations:
                if not each.end and each.layer in definitions and layers.is_checked(turn, each.layer):
                    found[each.layer, place].setdefault(file, (span, each))
    for (layer, _), held in sorted(found.items()):
        starts, ends = zip(*(span for span, _ in held.values()), strict=True)
        yield LayerVersions(
            Slot(layer, (min(starts), max(ends))), {f: (each,) for f, (_, each) in held.items()}
        )


def _on_ranges(transcripts: Mapping[int, Transcript], definitions: Definitions) -> Iterator[LayerVersions]:
    versions = {file: list(_ranges_in_columns(each, definitions)) for file, each in transcripts.items()}
    for slot, held in slots(versions).items():
        if definitions[slot.layer].kind == "span":
            yield LayerVersions(slot, {f: held[f] for f in held if _has_checked(transcripts[f], slot)})
            continue
        # Like tags, the texts of words are compared only where the words are cut alike.
        for span in sorted({(each.start, each.end) for values in held.values() for each in values}):
            same = {file: (each,) for file in held for each in held[file] if (each.start, each.end) == span}
            yield LayerVersions(Slot(slot.layer, span), same)


def _ranges_in_columns(transcript: Transcript, definitions: Definitions) -> Iterator[Annotation]:
    for turn, before in zip(transcript.turns, transcript.turn_offsets, strict=False):
        for each in turn.annotations:
            if each.end and each.confirmed and each.layer in definitions:
                start, end = (before + len(letters(turn.text[:edge])) for edge in (each.start, each.end))
                if start < end:
                    yield each._replace(start=transcript.columns[start], end=transcript.columns[end - 1] + 1)


def _has_checked(transcript: Transcript, slot: Slot) -> bool:
    start, end = slot.span
    turns = zip(transcript.turns, turn_spans(transcript), strict=True)
    touched = [turn for turn, (low, high) in turns if low < end and start < high]
    return bool(touched) and all(layers.is_checked(turn, slot.layer) for turn in touched)


def field_opinions(
    dialogs: Mapping[int, Sequence[Dialog]], definitions: Definitions
) -> list[dict[int, Field]]:
    """For each field of a dialog, what the files that have it say. A file may have the dialog in parts."""
    found = defaultdict[tuple[Layer, str], dict[int, Field]](dict)
    for file, parts in dialogs.items():
        for field in (field for dialog in parts for field in dialog.fields if field.layer in definitions):
            found[field.layer, field.speaker].setdefault(file, field)
    return [found[key] for key in sorted(found)]


class LayerAgreement:
    """Counts the agreement in each layer: κ for labels, F1 for spans, and a percentage for texts."""

    def __init__(self, definitions: Definitions, files: Sequence[int]) -> None:
        self._definitions, self._files = definitions, files
        self._rows = defaultdict[Layer, Counter[tuple[Hashable, ...]]](Counter)
        """How often the files gave each row of values. None stands for a file that gave none."""

    def add(self, found: LayerVersions) -> None:
        given = {file: frozenset(map(_rated, values)) for file, values in found.values.items()}
        self._add(found.slot.layer, given)

    def add_field(self, found: Mapping[int, Field]) -> None:
        self._add(next(iter(found.values())).layer, {file: field.value for file, field in found.items()})

    def scores(self, pair: tuple[int, int] | None = None) -> dict[Layer, Score]:
        """For each layer but those of spans: with Cohen's κ for a pair, or else with Fleiss' for all."""
        scores = {}
        for name, definition in self._definitions.items():
            if definition.kind != "span":
                score = (cohen if pair else fleiss)(self._ratings(name, pair or self._files))
                scores[name] = score if definition.labelled else score._replace(kappa=None)
        return scores

    def overlaps(self, pair: tuple[int, int]) -> dict[Layer, Overlap]:
        """For each span layer, the spans of the same range and label in the turns that both have checked."""
        overlaps = {name: Overlap() for name, each in self._definitions.items() if each.kind == "span"}
        for name, overlap in overlaps.items():
            for row, count in self._ratings(name, pair).items():
                first, second = ({span for span in spans if span.end} for spans in row)
                overlap.add(count * len(first), count * len(second), count * len(first & second))
        return overlaps

    def _add(self, layer: Layer, given: Mapping[int, Hashable]) -> None:
        self._rows[layer][tuple(given.get(file) for file in self._files)] += 1

    def _ratings(self, layer: Layer, files: Sequence[int]) -> Counter[tuple[Any, ...]]:
        ratings = Counter[tuple[Any, ...]]()
        for row, count in self._rows[layer].items():
            if None not in (chosen := tuple(row[file] for file in files)):
                ratings[chosen] += count
        return ratings


def _rated(annotation: Annotation) -> Annotation:
    """What counts for agreement. A span's value does not."""
    return annotation._replace(stamp=None, text="" if annotation.is_span else annotation.text)
