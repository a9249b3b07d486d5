"""Trains the parser, with or without the encoder's vectors."""

from dataclasses import replace
from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Corpus, Floats, Ints, Listing
from hualun.core.learning.contract import PREPARING, Settings, Trained, Trainer, Work, staged
from hualun.core.learning.encoder import vectors as encoder
from hualun.core.learning.network.keys import look_up
from hualun.core.learning.network.layers import Gradients, Weights
from hualun.core.learning.network.optimisers import Adaptive
from hualun.core.learning.network.training import Schedule, fit, hold_out, in_groups, spans
from hualun.core.learning.trees import features, network
from hualun.core.learning.trees.features import SpanGrid, WordFeatures
from hualun.core.learning.trees.model import Parser, VectorScaling, as_saved
from hualun.core.learning.trees.pieces import Pieces, span_counts
from hualun.core.learning.trees.scores import TreeScores
from hualun.core.learning.trees.targets import RightTrees
from hualun.core.learning.trees.unpunctuated import has_marks

DEFAULTS = Settings(hidden=48, rate=0.006, momentum=0.9, epochs=18, held_out=0.02)
_SPANS_AS_COSTLY_AS_A_WORD = 12
_FULL_EPOCHS_UP_TO = 26_000
"""A corpus that costs more than this many words gets fewer epochs, down to `_FEWEST_EPOCHS` of them."""
_FEWEST_EPOCHS = 1 / 3
_MOST_WORDS = 200_000
"""A corpus that costs more is sampled, which bounds time and memory."""
_BATCH, _SMALLEST_BATCH, _FEWEST_BATCHES = 300, 40, 25
_WORDS_AT_ONCE = 3000
_VECTOR_SPREAD = 0.15
_WITHOUT_VECTORS = 0.1
"""The share of pieces that are shown without vectors, so that the parser can do without the encoder."""
_ENCODING_SHARE = 0.3
"""Of the progress that is reported."""
_WEIGHT_DECAY = 0.1


class TableRates(NamedTuple):
    """How fast the features of words and of spans are learnt."""

    words: float
    spans: float


_RATES = TableRates(0.07, 0.03)
_RATES_BESIDE_VECTORS = TableRates(0.02, 0.015)
"""Slower, or the features would learn the trees by heart before the vectors are put to use."""


class TreeExamples:
    """The pieces of some trees, with all that the network reads of them."""

    def __init__(self, corpus: Corpus, listing: Listing, pieces: Pieces) -> None:
        self._lengths, grid = pieces.lengths, SpanGrid(pieces.lengths)
        self.tags = features.known_tags(corpus, listing)
        self._words = WordFeatures.of(corpus, listing, self.tags, pieces)
        self._first_words, self._span_counts = grid.first_word, span_counts(pieces.lengths)
        self._first_spans = self._span_counts.cumsum() - self._span_counts
        keys = features.word_keys(self._words, grid)
        distinct, counts = np.unique(keys, return_counts=True)
        # A feature that occurs once teaches nothing but that example.
        self.word_keys = np.union1d(distinct[counts > 1], np.zeros(1, np.uint64))
        self._word_features = look_up(self.word_keys, keys)
        self._span_features = np.zeros((0, 0), np.int32)
        self.vectors: Floats | None = None

    def read_spans(self) -> Work[None]:
        blocks = []
        for chosen in in_groups(np.arange(len(self._lengths)), self._lengths, _WORDS_AT_ONCE):
            yield PREPARING
            blocks.append(
                features.span_buckets(self._words.take(self._rows(chosen)), SpanGrid(self._lengths[chosen]))
            )
        counts = np.zeros(1 << features.BUCKET_BITS, np.int32)
        for block in blocks:
            np.add.at(counts, block.ravel(), np.int32(1))
        for block in blocks:
            block *= counts[block] > 1
            yield PREPARING
        self._span_features = np.concatenate(blocks)

    def batch(self, chosen: Ints, rng: np.random.Generator | None) -> network.TreeBatch:
        rows, lengths = self._rows(chosen), self._lengths[chosen]
        vectors = None if self.vectors is None else self.vectors[rows]
        if rng and vectors is not None:
            vectors[(rng.random(len(chosen)) < _WITHOUT_VECTORS).repeat(lengths)] = 0
        span_features = self._span_features[spans(self._first_spans[chosen], self._span_counts[chosen])]
        return network.TreeBatch(SpanGrid(lengths), self._word_features[rows], span_features, vectors)

    def _rows(self, chosen: Ints) -> Ints:
        return spans(self._first_words[chosen], self._lengths[chosen])


class ParserOptimiser:
    """Adam with weight decay for the layers, and Adagrad for the tables of features."""

    def __init__(self, settings: Settings, rates: TableRates) -> None:
        self._decay = _WEIGHT_DECAY * settings.rate
        tables = dict.fromkeys(("words", "label widths"), rates.words)
        self._network = Adaptive(settings.rate, tables, settings.momentum, damping=1e-3)
        # Most spans are plainly no phrases, and their tiny gradients must make tiny steps.
        self._spans = Adaptive(settings.rate, {"spans": rates.spans}, damping=1)

    def step(self, weights: Weights, gradients: Gradients, pace: float = 1.0) -> None:
        self._spans.step(weights, {"spans": gradients.pop("spans")})
        self._network.step(weights, gradients, pace)
        for name, gradient in gradients.items():
            if isinstance(gradient, np.ndarray) and gradient.ndim > 1:
                weights[name] *= 1 - self._decay * pace


def train(corpus: Corpus, listing: Listing, settings: Settings, *, pretrained: bool) -> Work[Trained]:
    rng = np.random.default_rng(settings.seed)
    if pretrained:
        corpus = encoder.training_sample(corpus)
    pieces = _sample(Pieces.of(corpus, by_trees=True), rng)
    _, held_turns = hold_out(len(corpus), settings.held_out, rng)
    is_held = np.isin(pieces.turns, held_turns)
    taught, held = np.flatnonzero(~is_held), np.flatnonzero(is_held)
    yield PREPARING
    right = RightTrees(corpus, pieces)
    yield PREPARING
    examples, scaling = TreeExamples(corpus, listing, pieces), None
    yield from examples.read_spans()
    if pretrained:
        scaling, examples.vectors = yield from staged(_scaled_vectors(corpus, pieces), 0, _ENCODING_SHARE)
    units, vector_width = settings.hidden or DEFAULTS.hidden, len(scaling.means) if scaling else 0
    shapes = network.shapes(units, len(examples.word_keys), len(right.labels), vector_width)
    weights = network.new_weights(rng, shapes)

    def step(chosen: Ints, gradients: Gradients) -> float:
        batch = examples.batch(taught[chosen], rng)
        loss = network.loss(weights, batch, right.targets(taught[chosen]), gradients, rng)
        return loss / len(batch.word_features)

    def held_out_loss() -> float:
        groups = in_groups(held[pieces.lengths[held].argsort()], pieces.lengths, _BATCH)
        losses = (
            network.loss(weights, examples.batch(group, None), right.targets(group), None) for group in groups
        )
        return sum(losses) / int(pieces.lengths[held].sum())

    lengths = pieces.lengths[taught]
    schedule = _schedule(lengths, settings)
    optimiser = ParserOptimiser(settings, _RATES_BESIDE_VECTORS if pretrained else _RATES)
    fitting = fit(weights, step, lengths, optimiser, schedule, rng, held_out_loss if len(held) else None)
    yield from staged(fitting, _ENCODING_SHARE if pretrained else 0, 1)
    weights["spans"] = as_saved(weights["spans"])
    parser = Parser(
        examples.tags, examples.word_keys, right.labels, right.root, has_marks(corpus), weights, scaling
    )
    tested = corpus.take(held_turns[corpus.lengths[held_turns].cumsum() <= _WORDS_AT_ONCE])
    return Trained(parser, {"F1": TreeScores.of(parser, tested, listing).f1} if len(tested) else {})


def _costs(lengths: Ints) -> Ints:
    """What each piece costs to learn from, in words."""
    return lengths + span_counts(lengths) // _SPANS_AS_COSTLY_AS_A_WORD


def _sample(pieces: Pieces, rng: np.random.Generator) -> Pieces:
    order = rng.permutation(len(pieces.lengths))
    return pieces.take(np.sort(order[_costs(pieces.lengths)[order].cumsum() <= _MOST_WORDS]))


def _schedule(lengths: Ints, settings: Settings) -> Schedule:
    share = min(max(_FULL_EPOCHS_UP_TO / int(_costs(lengths).sum()), _FEWEST_EPOCHS), 1)
    epochs = ceil(settings.epochs * share)
    batch = min(max(int(lengths.sum()) // _FEWEST_BATCHES, _SMALLEST_BATCH), _BATCH)
    return Schedule(epochs, batch, patience=epochs, anneal=True)


def _scaled_vectors(corpus: Corpus, pieces: Pieces) -> Work[tuple[VectorScaling, Floats]]:
    found = yield from encoder.encode(encoder.texts_of(corpus))
    vectors = found.words(encoder.word_lengths(corpus))[features.word_rows(corpus, pieces)]
    # The constant keeps a unit that hardly varies, as all do in a tiny corpus, from being blown up.
    scaling = VectorScaling(
        found.encoder_id, vectors.mean(axis=0), _VECTOR_SPREAD / (vectors.std(axis=0) + 0.05)
    )
    return scaling, scaling.apply(vectors)


DEFAULT = Trainer(DEFAULTS, partial(train, pretrained=False), Parser.load)
PRETRAINED = Trainer(replace(DEFAULTS, epochs=24), partial(train, pretrained=True), Parser.load)
