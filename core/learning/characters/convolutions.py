"""The character network: features, and any encoder's vectors, summed into one layer; then convolutions."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hualun.core.corpus import Floats, Ints
from hualun.core.learning.characters.features import CharacterFeatures
from hualun.core.learning.characters.string_counts import UNIT
from hualun.core.learning.characters.targets import MOST_HELD_OUT, PLACES, Gold
from hualun.core.learning.characters.window import THRESHOLD
from hualun.core.learning.contract import PREPARING, Arrays, Settings, Work
from hualun.core.learning.network import saved
from hualun.core.learning.network.convolution import convolution, taps
from hualun.core.learning.network.layers import (
    Gradients,
    Weights,
    bag,
    dense,
    dropout,
    new_dense,
    random_weights,
    relu,
)
from hualun.core.learning.network.losses import softmax, softmax_loss
from hualun.core.learning.network.optimisers import Adaptive
from hualun.core.learning.network.recurrence import Sequences
from hualun.core.learning.network.training import Schedule, fit, hold_out

if TYPE_CHECKING:
    from hualun.core.learning.encoder.vectors import Vectors

_GAPS = (1, 2, 1)
"""How far each convolution's neighbours are."""
_DROPOUT = 0.1
_VECTOR_DROPOUT = 0.2
_VECTOR_SCALE = np.float32(0.6)
_VECTORS_ALONE = 0.4
"""In training, this share of characters has only its vector. The network would else lean on the banks."""
_SIDE_WEIGHT = 0.4
_MOST_POS = 64
_MOST_LABELS = 8
_BATCH = 512
_BATCH_WITH_VECTORS = 256
_SMALLEST_BATCH = 32
_FEWEST_BATCHES = 48
_SYMBOL_RATE = 4
"""The symbols' vectors learn this many times as fast as the other weights."""
_DAMPING = 1e-6
_PATIENCE = 3


class Batch(NamedTuple):
    """The network's input for some texts."""

    inputs: Floats
    symbols: Ints
    """Rows of the table of vectors."""
    sequences: Sequences
    vectors: Floats | None = None
    """The encoder's, for a network that was trained with them."""


class Target(NamedTuple):
    """A class for each character to learn, or -1 where there is none."""

    classes: Ints
    width: int
    weight: float


def targets(gold: Gold) -> list[Target]:
    """Each character's place in its piece. Its word's POS and its phrases are learnt too, as guides."""
    *lower, main = (np.where(gold.confirmed, places, -1) for places in gold.levels.T)
    sides = [(places, PLACES) for places in lower]
    sides.append((np.where(gold.confirmed & (gold.pos > 0), gold.pos, -1), _MOST_POS))
    if gold.job == "chunks":
        sides += [(labels, _MOST_LABELS) for labels in gold.labels.T]
    return [Target(main, PLACES, 1), *(_side_target(side, most) for side, most in sides if side.max() >= 0)]


def _side_target(values: Ints, most: int) -> Target:
    """The rarest values share a class, so that a large tag set costs no more time."""
    ranks = (-np.bincount(values[values >= 0])).argsort(kind="stable").argsort()
    classes = np.where(values >= 0, np.minimum(ranks[values], most - 1), -1)
    return Target(classes, int(classes.max()) + 1, _SIDE_WEIGHT)


def _shapes(inputs: int, hidden: int, outputs: int, vector_width: int) -> dict[str, tuple[int, int]]:
    """How many inputs and outputs each dense layer has."""
    vectors = {"vectors": (vector_width, hidden)} if vector_width else {}
    mixing = {f"convolution {depth}": (3 * hidden, hidden) for depth in range(len(_GAPS))}
    return {"input": (inputs, hidden), **vectors, **mixing, "output": (hidden, outputs)}


def new_weights(
    rng: np.random.Generator, inputs: int, symbols: int, hidden: int, outputs: int, vector_width: int = 0
) -> Weights:
    weights = {"symbols": random_weights(rng, symbols, hidden, 0.05)}
    for layer, shape in _shapes(inputs, hidden, outputs, vector_width).items():
        weights |= {name: values / np.float32(2) for name, values in new_dense(rng, layer, *shape).items()}
    return weights


def saved_weights(arrays: Arrays, inputs: int, symbols: int, vector_width: int = 0) -> Weights:
    """The weights of a saved network, checked."""
    table = saved.array(arrays, "symbols", np.float32, symbols, None)
    return saved.layers(arrays, _shapes(inputs, table.shape[1], PLACES, vector_width)) | {"symbols": table}


def _first_layer(
    weights: Weights, batch: Batch, rng: np.random.Generator | None
) -> tuple[Floats, Callable[[Floats, Gradients], None]]:
    """The sum of all inputs, and its backward pass. With the encoder's vectors it is rectified."""
    scales = dropout(np.ones(batch.symbols.shape, np.float32), _DROPOUT, rng)[0]
    inputs = dropout(batch.inputs, _DROPOUT, rng)[0]
    if rng and batch.vectors is not None:
        shown = rng.random((len(inputs), 1)) > _VECTORS_ALONE
        scales, inputs = scales * shown, inputs * shown
    symbols, from_symbols = bag(weights, "symbols", batch.symbols, scales)
    measures, from_measures = dense(weights, "input", inputs, first=True)
    layer = measures + symbols
    if batch.vectors is not None:
        thinned = dropout(batch.vectors * _VECTOR_SCALE, _VECTOR_DROPOUT, rng)[0]
        vectors, from_vectors = dense(weights, "vectors", thinned, first=True)
        layer, from_layer = relu(layer + vectors)

    def backward(delta: Floats, gradients: Gradients) -> None:
        if batch.vectors is not None:
            delta = from_layer(delta, gradients)
            from_vectors(delta, gradients)
        from_measures(delta, gradients)
        from_symbols(delta, gradients)

    return layer, backward


def run(
    weights: Weights, batch: Batch, rng: np.random.Generator | None = None
) -> tuple[list[Floats], Floats, Callable[[Floats, Gradients], None]]:
    """The hidden layers, the scores of all classes, and the backward pass. An `rng` turns dropout on."""
    first, from_first = _first_layer(weights, batch, rng)
    layers, backward_steps = [first], []
    neighbours = {gap: taps(batch.sequences, gap) for gap in set(_GAPS)}
    for depth, gap in enumerate(_GAPS):
        thinned, from_thinned = dropout(layers[-1], _DROPOUT, rng)
        mixed, from_mixed = convolution(weights, f"convolution {depth}", thinned, neighbours[gap])
        change, from_change = relu(mixed)
        layers.append(layers[-1] + change)
        backward_steps.append((from_change, from_mixed, from_thinned))
    last, from_last = dropout(layers[-1], _DROPOUT, rng)
    scores, from_scores = dense(weights, "output", last)

    def backward(delta: Floats, gradients: Gradients) -> None:
        delta = from_last(from_scores(delta, gradients), gradients)
        for from_change, from_mixed, from_thinned in reversed(backward_steps):
            delta += from_thinned(from_mixed(from_change(delta, gradients), gradients), gradients)
        from_first(delta, gradients)

    return layers, scores, backward


def losses(scores: Floats, all_targets: list[Target], rows: Ints) -> tuple[list[float], Floats]:
    """Each target's mean loss over these characters, and the gradient of their weighted sum."""
    # Sums over a few classes are several times faster with each class's column in one piece.
    delta = np.asfortranarray(scores)
    found, first = [], 0
    for classes, width, weight in all_targets:
        columns = delta[:, first : first + width]
        loss, gradient = softmax_loss(columns, classes[rows])
        np.multiply(gradient, weight / len(rows), out=columns)
        found.append(loss / len(rows))
        first += width
    return found, delta


def three_outputs(scores: Floats) -> Floats:
    """The chances that a piece starts at each character, that it goes on through it, and that it ends."""
    inside, first, last, alone = softmax(scores[:, :PLACES]).T
    return np.stack([first + alone, inside, last + alone], axis=1)


def cut_chances(outputs: Floats) -> Floats:
    """A cut after a character is the mean of its ending a piece and the next one's starting one."""
    chances: Floats = (outputs[:, 2] + np.roll(outputs[:, 0], -1)) / 2
    return chances


def train(
    gold: Gold,
    features: CharacterFeatures,
    symbols: int,
    settings: Settings,
    rng: np.random.Generator,
    vectors: "Vectors | None" = None,
) -> Work[tuple[Weights, dict[str, float]]]:
    """The weights, and their scores on the held-out text."""
    yield PREPARING
    all_targets = targets(gold)
    yield PREPARING
    count, inputs = features.measures.shape
    outputs = sum(target.width for target in all_targets)
    weights = new_weights(rng, inputs, symbols, settings.hidden, outputs, vectors.width if vectors else 0)
    kept, out = hold_out(len(gold.stretches), min(settings.held_out, MOST_HELD_OUT / count), rng)

    def batch(stretches: Ints) -> tuple[Ints, Batch]:
        rows = gold.rows(stretches)
        measures, ids = features.measures.take(rows, axis=0), features.symbols.take(rows, axis=0)
        encoded = vectors.characters(rows) if vectors else None
        return rows, Batch(
            measures * np.float32(1 / UNIT), ids, Sequences(gold.stretches[stretches]), encoded
        )

    def step(stretches: Ints, gradients: Gradients) -> float:
        rows, taken = batch(kept[stretches])
        _, scores, backward = run(weights, taken, rng)
        found, delta = losses(scores, all_targets, rows)
        backward(delta, gradients)
        return found[0]

    held_rows, held = batch(out)

    def held_out_loss() -> float:
        return losses(run(weights, held)[1], all_targets[:1], held_rows)[0][0]

    optimiser = Adaptive(
        settings.rate, {"symbols": settings.rate * _SYMBOL_RATE}, settings.momentum, _DAMPING
    )
    size = int(np.clip(count // _FEWEST_BATCHES, _SMALLEST_BATCH, _BATCH_WITH_VECTORS if vectors else _BATCH))
    schedule = Schedule(settings.epochs, size, _PATIENCE, anneal=True, cooling=1)
    watch = held_out_loss if len(out) else None
    yield from fit(weights, step, gold.stretches[kept], optimiser, schedule, rng, watch)
    # The guides have done their work.
    weights |= {name: weights[name][..., :PLACES].copy() for name in ("output", "output.bias")}
    return weights, gold.scores(held_rows, cut_chances(three_outputs(run(weights, held)[1])) > THRESHOLD)
