"""A model for each label or span layer of a project."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count, takewhile
from typing import NamedTuple, Self

import numpy as np

from hualun.core.corpus import Floats, Ints
from hualun.core.learning.contract import Arrays
from hualun.core.learning.encoder import vectors as encoder
from hualun.core.learning.encoder.vectors import Vectors
from hualun.core.learning.layers import features
from hualun.core.learning.layers.classifier import Classifier, ItemFeatures
from hualun.core.learning.layers.examples import LabelChances, LabelledRange, LayerExamples, TurnText
from hualun.core.learning.layers.span_chart import SpanChart
from hualun.core.learning.layers.span_finder import SpanFinder
from hualun.core.learning.network import saved
from hualun.core.learning.network.losses import softmax
from hualun.core.learning.network.saved import named, part

_LEAST_SPAN_CHANCE = 0.1


class LayerCalibration(NamedTuple):
    """Turns scores into chances that come true about as often as they say."""

    label_sharpness: float
    span_sharpness: float
    coverage: float
    """The chance that the right label is one that the model has seen."""


@dataclass(frozen=True)
class Network:
    """What one layer is suggested by. The classifier labels turns, or the spans that the finders find."""

    classifier: Classifier
    finders: Sequence[SpanFinder]
    """One for each of a span layer's `markings`; none for a label layer."""
    calibration: LayerCalibration

    @classmethod
    def load(cls, arrays: Arrays) -> Self:
        finders = takewhile(bool, (part(arrays, f"finder {number}") for number in count()))
        return cls(
            Classifier.load(part(arrays, "classifier")),
            list(map(SpanFinder.load, finders)),
            LayerCalibration(*saved.array(arrays, "calibration", np.float64, 3).tolist()),
        )

    def arrays(self) -> Arrays:
        arrays = named("classifier", self.classifier.arrays())
        for number, finder in enumerate(self.finders):
            arrays |= named(f"finder {number}", finder.arrays())
        return arrays | {"calibration": np.array(self.calibration, np.float64)}

    def chances(self, items: ItemFeatures) -> list[LabelChances]:
        labels = self.classifier.labels.tolist()
        rows = softmax(self.classifier.scores(items) * self.calibration.label_sharpness)
        return [dict(zip(labels, row, strict=True)) for row in (rows * self.calibration.coverage).tolist()]

    def spans(self, turns: Sequence[TurnText], vectors: Vectors | None) -> dict[LabelledRange, LabelChances]:
        """The spans that are at all likely, each with the chance that it is there with each label."""
        characters, found = features.CharacterInputs.of(turns), dict[LabelledRange, float]()
        sequences = characters.sequences
        owners = np.arange(len(turns)).repeat(sequences.lengths)
        for marking, finder in enumerate(self.finders):
            chart = SpanChart(finder.scores(characters, vectors) * self.calibration.span_sharpness, sequences)
            firsts, lasts, chances = chart.spans(_LEAST_SPAN_CHANCE)
            places = np.stack([owners[firsts], sequences.step[firsts], sequences.step[lasts] + 1], axis=1)
            for (turn, start, end), chance in zip(places.tolist(), chances.tolist(), strict=True):
                found[LabelledRange(turn, start, end, marking)] = chance
        labelled = self.chances(span_items(turns, list(found), vectors)) if found else []
        return {
            span: {label: chance * share for label, share in labels.items()}
            for (span, chance), labels in zip(found.items(), labelled, strict=True)
        }


@dataclass(frozen=True)
class LayerModel:
    """One layer's model. It is given a few turns at a time, none of them empty."""

    plain: Network
    pretrained: Network | None
    """Answers in place of the plain one wherever the encoder's vectors are at hand."""
    encoder_id: str
    size: int
    """How many turns were confirmed when it was trained."""
    digest: int
    """That of its examples, which tells whether training again would change anything."""

    @classmethod
    def load(cls, arrays: Arrays) -> Self:
        pretrained = part(arrays, "pretrained")
        size, digest = saved.array(arrays, "examples", np.int64, 2).tolist()
        plain = Network.load(part(arrays, "plain"))
        return cls(
            plain, Network.load(pretrained) if pretrained else None, encoder.saved_id(arrays), size, digest
        )

    def arrays(self) -> Arrays:
        own: Arrays = {
            "encoder": np.array(self.encoder_id),
            "examples": np.array([self.size, self.digest], np.int64),
        }
        pretrained = named("pretrained", self.pretrained.arrays()) if self.pretrained else {}
        return own | named("plain", self.plain.arrays()) | pretrained

    @property
    def labels(self) -> list[int]:
        labels: list[int] = self.plain.classifier.labels.tolist()
        return labels

    def turn_labels(self, turns: Sequence[TurnText]) -> list[LabelChances]:
        network, vectors = self._reading(turns)
        return network.chances(turn_items(turns, vectors))

    def spans(self, turns: Sequence[TurnText]) -> dict[LabelledRange, LabelChances]:
        network, vectors = self._reading(turns)
        return network.spans(turns, vectors)

    def span_labels(self, turn: TurnText, start: int, end: int) -> LabelChances:
        """The chance of each label, given that this range is a span."""
        network, vectors = self._reading([turn])
        return network.chances(span_items([turn], [LabelledRange(0, start, end)], vectors))[0]

    def _reading(self, turns: Sequence[TurnText]) -> tuple[Network, Vectors | None]:
        if self.pretrained and (vectors := encoder.vectors_for([t.text for t in turns], self.encoder_id)):
            return self.pretrained, vectors
        return self.plain, None


@dataclass(frozen=True)
class LayerModels:
    """The model of the job `layers`: one for each layer, by the layer's id."""

    by_layer: Mapping[int, LayerModel]

    @classmethod
    def load(cls, arrays: Arrays) -> Self:
        layers = saved.array(arrays, "layers", np.int64, None).tolist()
        return cls({layer: LayerModel.load(part(arrays, str(layer))) for layer in layers})

    def arrays(self) -> Arrays:
        arrays: Arrays = {"layers": np.array(list(self.by_layer), np.int64)}
        for layer, model in self.by_layer.items():
            arrays |= named(str(layer), model.arrays())
        return arrays


class LayerData(NamedTuple):
    """What the job `layers` is given: the layers to train, and the others' models and held-out scores."""

    examples: Sequence[LayerExamples]
    kept: Mapping[int, LayerModel]
    kept_scores: Mapping[str, float]

    @property
    def size(self) -> int:
        """How many turns are confirmed, summed over the layers."""
        return sum(len(each.turns) for each in self.examples) + sum(m.size for m in self.kept.values())


def lengths_of(turns: Sequence[TurnText]) -> Ints:
    return np.array([len(turn.text) for turn in turns], np.int64)


def turn_items(turns: Sequence[TurnText], vectors: Vectors | None) -> ItemFeatures:
    whole = [LabelledRange(index, 0, len(turn.text)) for index, turn in enumerate(turns)]
    return ItemFeatures.of(features.turn_fields(turns), _means(turns, whole, vectors))


def span_items(
    turns: Sequence[TurnText], spans: Sequence[LabelledRange], vectors: Vectors | None
) -> ItemFeatures:
    return ItemFeatures.of(features.span_fields(turns, spans), _means(turns, spans, vectors))


def _means(
    turns: Sequence[TurnText], spans: Sequence[LabelledRange], vectors: Vectors | None
) -> Floats | None:
    if not vectors:
        return None
    lengths = lengths_of(turns)
    starts = lengths.cumsum() - lengths
    rows = (slice(starts[span.turn] + span.start, starts[span.turn] + span.end) for span in spans)
    return np.array([vectors.characters(each).mean(axis=0) for each in rows])
