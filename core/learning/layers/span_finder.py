"""Scores each character's place in a span, whatever the span's label."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from hualun.core.corpus import Floats, Ints
from hualun.core.learning.contract import PREPARING, Arrays, Settings, Work
from hualun.core.learning.encoder.vectors import Vectors
from hualun.core.learning.layers.features import CharacterInputs
from hualun.core.learning.layers.span_chart import EDGES, STATES, SpanChart
from hualun.core.learning.network import saved
from hualun.core.learning.network.convolution import convolution, taps
from hualun.core.learning.network.keys import Keys, distinct, look_up
from hualun.core.learning.network.layers import Gradients, Weights, bag, dense, dropout, new_dense, relu
from hualun.core.learning.network.optimisers import Adaptive
from hualun.core.learning.network.recurrence import Sequences
from hualun.core.learning.network.training import Schedule, fit, spans

_BATCH = 400
_FEWEST_STEPS = 40
_FEATURE_DROPOUT, _DROPOUT = 0.4, 0.2
_FEATURE_RATE, _DENSE_RATE = 0.25, 0.005
"""As shares of the rate in the settings."""
_DAMPING = 0.1


@dataclass(frozen=True)
class SpanFinder:
    """A linear model of the features, plus a small convolution over the vectors if it was trained on any."""

    keys: Keys
    weights: Weights
    enters_marks: bool
    """Whether a span may begin or end in a pause or a sound, as only one that it has learnt from can show."""

    @classmethod
    def load(cls, arrays: Arrays) -> Self:
        keys = saved.keys(arrays, "keys")
        weights = {"features": saved.array(arrays, "features", np.float32, len(keys), STATES)}
        if "vectors" in arrays:
            weights |= saved.layers(
                arrays, _shapes(*saved.array(arrays, "vectors", np.float32, None, None).shape)
            )
        return cls(keys, weights, bool(saved.array(arrays, "enters marks", np.bool_)))

    def arrays(self) -> Arrays:
        return {"keys": self.keys, "enters marks": np.array(self.enters_marks), **self.weights}

    def scores(self, characters: CharacterInputs, vectors: Vectors | None) -> Floats:
        """A row for each character, and a column for each state."""
        ids, inputs = look_up(self.keys, characters.keys), vectors.characters() if vectors else None
        scores, _ = forward(self.weights, ids, inputs, characters.sequences, None)
        if not self.enters_marks:
            scores[np.flatnonzero(characters.in_marks)[:, None], EDGES] = -np.inf
        return scores


def _shapes(width: int, hidden: int) -> dict[str, tuple[int, int]]:
    return {"vectors": (width, hidden), "window": (3 * hidden, hidden), "states": (hidden, STATES)}


def forward(
    weights: Weights, ids: Ints, vectors: Floats | None, sequences: Sequences, rng: np.random.Generator | None
) -> tuple[Floats, Callable[[Floats, Gradients], None]]:
    """The scores, and the way back. With an `rng`, some inputs are dropped."""
    scales, _ = dropout((ids > 0).astype(np.float32), _FEATURE_DROPOUT, rng)
    scores, back_features = bag(weights, "features", ids, scales)
    if vectors is None:
        return scores, back_features
    x, back_vectors = dense(weights, "vectors", dropout(vectors, _DROPOUT, rng)[0], first=True)
    x, back_window = convolution(weights, "window", x, taps(sequences, 1))
    x, back_relu = relu(x)
    x, back_dropout = dropout(x, _DROPOUT, rng)
    x, back_states = dense(weights, "states", x)

    def backward(delta: Floats, gradients: Gradients) -> None:
        back_features(delta, gradients)
        for back in (back_states, back_dropout, back_relu, back_window, back_vectors):
            delta = back(delta, gradients)

    return scores + x, backward


def train(
    characters: CharacterInputs,
    vectors: Vectors | None,
    states: Ints,
    settings: Settings,
    rng: np.random.Generator,
) -> Work[SpanFinder]:
    """Takes the right state of each character."""
    keys, lengths = characters.keys, characters.sequences.lengths
    known = distinct(keys.ravel())
    yield PREPARING
    ids, starts = look_up(known, keys), lengths.cumsum() - lengths
    weights: Weights = {"features": np.zeros((len(known), STATES), np.float32)}
    if vectors:
        for name, shape in _shapes(vectors.width, settings.hidden).items():
            weights |= new_dense(rng, name, *shape)

    def step(batch: Ints, gradients: Gradients) -> float:
        rows, sequences = spans(starts[batch], lengths[batch]), Sequences(lengths[batch])
        inputs = vectors.characters(rows) if vectors else None
        scores, backward = forward(weights, ids[rows], inputs, sequences, rng)
        delta, right = SpanChart(scores, sequences).states, (np.arange(len(rows)), states[rows])
        loss = -np.log(delta[right]).mean()
        delta[right] -= 1
        backward(delta, gradients)
        return float(loss)

    optimiser = Adaptive(
        settings.rate * _DENSE_RATE, {"features": settings.rate * _FEATURE_RATE}, settings.momentum, _DAMPING
    )
    epochs = max(settings.epochs, _FEWEST_STEPS * _BATCH // max(len(states), _BATCH))
    yield from fit(weights, step, lengths, optimiser, Schedule(epochs, _BATCH, anneal=True), rng)
    return SpanFinder(known, weights, bool(np.isin(states[characters.in_marks], EDGES).any()))
