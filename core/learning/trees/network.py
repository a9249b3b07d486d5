"""The parser's network: LSTM layers read the words, and a span is scored from the fences at its two ends.

A fence is the place before or after a word. To a span's score are added the weights of its own features.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Floats, Ints
from hualun.core.learning.network.layers import (
    Backward,
    Gradients,
    Weights,
    bag,
    dense,
    dropout,
    new_dense,
    random_weights,
    relu,
)
from hualun.core.learning.network.losses import softmax_loss
from hualun.core.learning.network.lstm import GATES, lstm, new_lstm
from hualun.core.learning.trees.features import BUCKET_BITS, Buckets, SpanGrid
from hualun.core.learning.trees.inside_outside import marginals
from hualun.core.learning.trees.pieces import LONGEST

WORD_SIZE, VECTOR_SIZE = 64, 96
"""How many inputs of the first LSTM layer come from a word's features, and from the encoder."""
_LAYERS = 2
_DROPOUT, _VECTOR_DROPOUT, _POS_DROPOUT, _SPAN_DROPOUT = 0.15, 0.1, 0.07, 0.5
_WORD_DROPOUT, _WORD_DROPOUT_BESIDE_VECTORS = 0.5, 0.7

Generator = np.random.Generator | None
"""Given while training, for dropout."""


class TreeBatch(NamedTuple):
    """Some pieces, as the network reads them. Feature 0 is none."""

    grid: SpanGrid
    word_features: Ints
    span_features: Buckets
    vectors: Floats | None
    """The encoder's, for each word. A network that was trained with them can also do without."""


class SpanScores(NamedTuple):
    """What the network makes of a batch."""

    brackets: Floats
    """By piece, start and end."""
    prefixes: Floats
    label_inputs: Floats
    """For each fence, what it adds to the labeller's hidden layer as a span's start, and as its end."""


class Targets(NamedTuple):
    """A batch's right trees. A row is a piece, a start and an end."""

    brackets: Ints
    labels: Ints
    prefixes: Ints


def shapes(units: int, features: int, labels: int, vector_width: int) -> dict[str, tuple[int, ...]]:
    """The shape of every weight. A `vector_width` of 0 is for a network without the encoder."""
    layers = {"fences": (4 * units, 4 * units), "labels": (units, labels)}
    found: dict[str, tuple[int, ...]] = {
        "words": (features, WORD_SIZE),
        "spans": (1 << BUCKET_BITS, 1),
        "pairing": (2, units),
        "label widths": (LONGEST + 1, units),
    }
    inputs = WORD_SIZE
    if vector_width:
        layers["vectors"] = vector_width, VECTOR_SIZE
        inputs += VECTOR_SIZE
    for layer in range(_LAYERS):
        layers[f"gates {layer}"] = 2 * units if layer else inputs, 2 * GATES * units
        found[f"lstm {layer}"] = GATES, 2, units, units
    return found | layers | {f"{name}.bias": (outputs,) for name, (_, outputs) in layers.items()}


def new_weights(rng: np.random.Generator, sizes: dict[str, tuple[int, ...]]) -> Weights:
    weights = {name: np.zeros(shape, np.float32) for name, shape in sizes.items()}
    for name, spread in {"words": 0.1, "pairing": 0.3, "label widths": 0.1}.items():
        weights[name] = random_weights(rng, sizes[name][0], sizes[name][1], spread)
    for name, shape in sizes.items():
        if f"{name}.bias" in sizes:
            weights |= new_dense(rng, name, *shape)
        elif name.startswith("lstm"):
            weights |= new_lstm(rng, name, shape[-1])
    return weights


def run(
    weights: Weights, batch: TreeBatch, rng: Generator = None
) -> tuple[SpanScores, Callable[[SpanScores, Gradients], None]]:
    """The scores, and a function that takes the loss's gradient at them back to the weights."""
    grid = batch.grid
    inputs, inputs_back = _inputs(weights, batch, rng)
    states, states_back = _read(weights, inputs, grid, rng)
    count, size = states.shape
    before = np.arange(count) + np.arange(len(grid.lengths)).repeat(grid.lengths)
    neighbours = np.zeros((count + len(grid.lengths), 2 * size), states.dtype)
    neighbours[before + 1, :size] = neighbours[before, size:] = states
    fences, fences_back = dense(weights, "fences", neighbours)
    ends, ends_back = relu(fences[:, :size])
    pairs, pairs_back = _pair_scores(weights, ends, grid)
    shown = _shown(batch.span_features, _SPAN_DROPOUT, rng) * np.float32(1 - _SPAN_DROPOUT)
    own, own_back = bag(weights, "spans", batch.span_features, shown)
    pairs[0][grid.spans] += own[:, 0]

    def backward(at: SpanScores, gradients: Gradients) -> None:
        own_back(at.brackets[grid.spans][:, None], gradients)
        at_ends = ends_back(pairs_back(np.stack([at.brackets, at.prefixes]), gradients), gradients)
        at_neighbours = fences_back(np.hstack([at_ends, at.label_inputs.reshape(-1, size)]), gradients)
        at_states = at_neighbours[before + 1, :size] + at_neighbours[before, size:]
        inputs_back(states_back(at_states, gradients), gradients)

    return SpanScores(pairs[0], pairs[1], fences[:, size:].reshape(len(fences), 2, -1)), backward


def label_scores(weights: Weights, label_inputs: Floats, starts: Ints, ends: Ints) -> tuple[Floats, Backward]:
    """A row of scores for the labels of each span between these fences."""
    by_width, widths_back = bag(weights, "label widths", np.minimum(ends - starts, LONGEST)[:, None])
    hidden, hidden_back = relu(label_inputs[starts, 0] + label_inputs[ends, 1] + by_width)
    scores, scores_back = dense(weights, "labels", hidden)

    def backward(dy: Floats, gradients: Gradients) -> Floats:
        at_hidden = hidden_back(scores_back(dy, gradients), gradients)
        widths_back(at_hidden, gradients)
        at_inputs = np.zeros_like(label_inputs)
        np.add.at(at_inputs[:, 0], starts, at_hidden)
        np.add.at(at_inputs[:, 1], ends, at_hidden)
        return at_inputs

    return scores, backward


def loss(
    weights: Weights, batch: TreeBatch, targets: Targets, gradients: Gradients | None, rng: Generator = None
) -> float:
    """Minus the log chance of the right trees and their labels."""
    scores, backward = run(weights, batch, rng)
    found = marginals(scores.brackets, scores.prefixes, batch.grid.lengths)
    brackets, prefixes = tuple(targets.brackets.T), tuple(targets.prefixes.T)
    piece, start, end = brackets
    first = batch.grid.first_fence[piece]
    labels, labels_back = label_scores(weights, scores.label_inputs, first + start, first + end)
    label_loss, at_labels = softmax_loss(labels, targets.labels)
    if gradients is not None:
        found.brackets[brackets] -= 1
        found.prefixes[prefixes] -= 1
        backward(SpanScores(found.brackets, found.prefixes, labels_back(at_labels, gradients)), gradients)
    right = scores.brackets[brackets].sum() + scores.prefixes[prefixes].sum()
    return label_loss + float(found.log_totals.sum() - right)


def _shown(features: Ints | Buckets, share: float, rng: Generator) -> Floats:
    """The scale of each feature: 0 for none, or for one that dropout hides."""
    return dropout((features > 0).astype(np.float32), share, rng)[0]


def _inputs(
    weights: Weights, batch: TreeBatch, rng: Generator
) -> tuple[Floats, Callable[[Floats, Gradients], None]]:
    features = batch.word_features
    share = _WORD_DROPOUT_BESIDE_VECTORS if "vectors" in weights else _WORD_DROPOUT
    shown = np.hstack([_shown(features[:, :1], _POS_DROPOUT, rng), _shown(features[:, 1:], share, rng)])
    words, words_back = bag(weights, "words", features, shown)
    if "vectors" not in weights:
        return words, words_back
    vectors = batch.vectors
    if vectors is None:
        vectors = np.zeros((len(words), len(weights["vectors"])), words.dtype)
    reduced, vectors_back = dense(weights, "vectors", dropout(vectors, _VECTOR_DROPOUT, rng)[0], first=True)

    def backward(dy: Floats, gradients: Gradients) -> None:
        words_back(dy[:, :WORD_SIZE], gradients)
        vectors_back(dy[:, WORD_SIZE:], gradients)

    return np.hstack([words, reduced]), backward


def _read(weights: Weights, x: Floats, grid: SpanGrid, rng: Generator) -> tuple[Floats, Backward]:
    """The LSTM layers. Each after the first adds to the one below."""
    layers = []
    for layer in range(_LAYERS):
        x, dropout_back = dropout(x, _DROPOUT, rng)
        drive, drive_back = dense(weights, f"gates {layer}", x)
        hidden, hidden_back = lstm(weights, f"lstm {layer}", drive, grid.words)
        x = x + hidden if layer else hidden
        layers.append((dropout_back, drive_back, hidden_back))
    states, states_back = dropout(x, _DROPOUT, rng)

    def backward(dy: Floats, gradients: Gradients) -> Floats:
        dy = states_back(dy, gradients)
        for layer, (dropout_back, drive_back, hidden_back) in reversed(list(enumerate(layers))):
            dx = drive_back(hidden_back(dy, gradients), gradients)
            dy = dropout_back(dx + dy if layer else dx, gradients)
        return dy

    return states, backward


def _pair_scores(weights: Weights, ends: Floats, grid: SpanGrid) -> tuple[Floats, Backward]:
    """For brackets and for prefixes, a weighted product of each fence as a start with each as an end."""
    pairing = weights["pairing"][:, None, None]
    place = np.arange(len(grid.lengths)).repeat(grid.lengths + 1), grid.fences.step
    padded = np.zeros((len(grid.lengths), grid.lengths.max() + 1, ends.shape[1]), ends.dtype)
    padded[place] = ends
    as_start, as_end = np.split(padded, 2, axis=2)
    weighted = as_start * pairing

    def backward(dy: Floats, gradients: Gradients) -> Floats:
        at_weighted = dy @ as_end
        gradients["pairing"] = np.einsum("kpfu,pfu->ku", at_weighted, as_start)
        halves = (at_weighted * pairing).sum(axis=0), (dy.swapaxes(2, 3) @ weighted).sum(axis=0)
        return np.hstack([half[place] for half in halves])

    return weighted @ as_end.swapaxes(1, 2), backward
