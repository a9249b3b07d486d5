"""A trained parser, and how it is saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, Self

import numpy as np

from hualun.core.corpus import Corpus, Floats, Ints, Labels, Listing
from hualun.core.learning.contract import Arrays, Chart
from hualun.core.learning.encoder import vectors as encoder
from hualun.core.learning.network import saved
from hualun.core.learning.network.keys import Keys, look_up
from hualun.core.learning.network.layers import Weights
from hualun.core.learning.network.training import in_groups, spans
from hualun.core.learning.trees import features, network
from hualun.core.learning.trees.charts import ScoredPiece, TurnChart, scored_pieces
from hualun.core.learning.trees.features import SpanGrid, WordFeatures
from hualun.core.learning.trees.pieces import Pieces
from hualun.core.learning.trees.unpunctuated import ChartRoundMarks, narrowed, words_to_read

_WORDS_AT_ONCE = 1000
_SMALLEST_SAVED = 0.01
"""Most span features end with a weight below this, and are not worth their place in the file."""


class VectorScaling(NamedTuple):
    """Whose vectors a parser reads, and how it brings their units to one range."""

    encoder_id: str
    means: Floats
    factors: Floats

    def apply(self, vectors: Floats) -> Floats:
        return (vectors - self.means) * self.factors


@dataclass(frozen=True)
class Parser:
    """The trained network, with what its rows and columns stand for."""

    tags: Ints
    word_keys: Keys
    classes: Sequence[Labels]
    root: int
    """The class of the root of a turn that is parsed in pieces."""
    reads_marks: bool
    """Whether it has learnt where punctuation belongs."""
    weights: Weights
    scaling: VectorScaling | None

    @classmethod
    def load(cls, arrays: Arrays) -> Self:
        tags, keys = saved.array(arrays, "tags", np.int64, None), saved.keys(arrays, "words.keys")
        classes = _load_classes(arrays)
        root = int(saved.array(arrays, "root", np.int64))
        saved.require(0 <= root < len(classes), "root")
        scaling = _load_scaling(arrays) if "encoder" in arrays else None
        units = saved.array(arrays, "pairing", np.float32, 2, None).shape[1]
        shapes = network.shapes(units, len(keys), len(classes), len(scaling.means) if scaling else 0)
        table = np.zeros(shapes.pop("spans"), np.float32)
        buckets = saved.array(arrays, "spans.buckets", np.int32, None)
        saved.require(buckets.min() >= 0 and buckets.max() < len(table), "spans.buckets")
        table[buckets] = saved.array(arrays, "spans", np.float16, len(buckets), 1)
        weights = {name: saved.array(arrays, name, np.float32, *shape) for name, shape in shapes.items()}
        reads_marks = bool(saved.array(arrays, "reads marks", np.bool_))
        return cls(tags, keys, classes, root, reads_marks, weights | {"spans": table}, scaling)

    def arrays(self) -> Arrays:
        table = self.weights["spans"]
        # Bucket 0 is always there, since a saved array may not be empty.
        buckets = np.append(0, np.flatnonzero(table)).astype(np.int32)
        labels = [(number, *label) for number, labels in enumerate(self.classes) for label in labels]
        numbers, ids, roles = zip(*labels, strict=True)
        arrays: Arrays = {
            **self.weights,
            "spans": table[buckets].astype(np.float16),
            "spans.buckets": buckets,
            "tags": self.tags,
            "words.keys": self.word_keys,
            "classes": np.array([numbers, ids], np.int64),
            "classes.roles": np.array(roles, np.str_),
            "reads marks": np.array(self.reads_marks),
            "root": np.array(self.root, np.int64),
        }
        if scaling := self.scaling:
            arrays |= {"encoder": np.array(scaling.encoder_id), "scaling": np.stack(scaling[1:])}
        return arrays

    def charts(self, corpus: Corpus, listing: Listing) -> Sequence[Chart]:
        if not len(corpus):
            return []
        vectors = self._vectors(corpus)
        if self.reads_marks or (read := words_to_read(corpus)).all():
            return self._charts(corpus, listing, vectors)
        charts = self._charts(narrowed(corpus, read), listing, None if vectors is None else vectors[read])
        by_turn = zip(charts, np.split(read, corpus.starts[1:-1]), strict=True)
        return [ChartRoundMarks(chart, np.flatnonzero(own).tolist(), len(own)) for chart, own in by_turn]

    def _charts(self, corpus: Corpus, listing: Listing, vectors: Floats | None) -> list[TurnChart]:
        pieces = Pieces.of(corpus, by_trees=False)
        words, first_words = (
            WordFeatures.of(corpus, listing, self.tags, pieces),
            SpanGrid(pieces.lengths).first_word,
        )
        scored: dict[int, ScoredPiece] = {}
        for chosen in in_groups(pieces.lengths.argsort(kind="stable"), pieces.lengths, _WORDS_AT_ONCE):
            grid = SpanGrid(pieces.lengths[chosen])
            rows = spans(first_words[chosen], grid.lengths)
            batch = self._batch(words.take(rows), grid, None if vectors is None else vectors[rows])
            scores, _ = network.run(self.weights, batch)
            scored |= zip(chosen.tolist(), scored_pieces(scores, grid, pieces.offsets[chosen]), strict=True)
        by_turn = groupby(range(len(scored)), pieces.turns.tolist().__getitem__)
        return [
            TurnChart(self.weights, self.classes, self.root, [scored[n] for n in own]) for _, own in by_turn
        ]

    def _batch(self, words: WordFeatures, grid: SpanGrid, vectors: Floats | None) -> network.TreeBatch:
        word_features = look_up(self.word_keys, features.word_keys(words, grid))
        return network.TreeBatch(grid, word_features, features.span_buckets(words, grid), vectors)

    def _vectors(self, corpus: Corpus) -> Floats | None:
        if self.scaling and (found := encoder.vectors_for(encoder.texts_of(corpus), self.scaling.encoder_id)):
            return self.scaling.apply(found.words(encoder.word_lengths(corpus)))
        return None


def as_saved(span_weights: Floats) -> Floats:
    """The weights of span features as they come back from the file."""
    rounded = span_weights.astype(np.float16).astype(np.float32)
    rounded[np.abs(rounded) < _SMALLEST_SAVED] = 0
    return rounded


def _load_classes(arrays: Arrays) -> list[Labels]:
    numbers, ids = saved.array(arrays, "classes", np.int64, 2, None).tolist()
    roles = arrays.get("classes.roles", np.zeros(0))
    saved.require(roles.dtype.kind == "U" and roles.shape == (len(ids),), "classes.roles")
    rows = groupby(zip(numbers, ids, roles.tolist(), strict=True), lambda row: row[0])
    return [tuple((label, role) for _, label, role in labels) for _, labels in rows]


def _load_scaling(arrays: Arrays) -> VectorScaling:
    means, factors = saved.array(arrays, "scaling", np.float32, 2, None)
    return VectorScaling(encoder.saved_id(arrays), means, factors)
