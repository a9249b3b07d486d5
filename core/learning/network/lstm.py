"""A long short-term memory that reads many sequences at once, in both directions, with no padding."""

from itertools import pairwise

import numpy as np

from hualun.core.corpus import Floats
from hualun.core.learning.network.layers import Backward, Gradients, Weights, random_weights
from hualun.core.learning.network.recurrence import Sequences

GATES = 3
"""Forget, output and candidate. The input gate is one minus the forget gate."""


def new_lstm(rng: np.random.Generator, name: str, units: int) -> Weights:
    """The weights from the previous hidden layer to the gates, for each gate and direction."""
    matrices = random_weights(rng, GATES * 2 * units, units, units**-0.5)
    return {name: matrices.reshape(GATES, 2, units, units)}


def lstm(weights: Weights, name: str, drive: Floats, sequences: Sequences) -> tuple[Floats, Backward]:
    """The hidden layers of the two directions, side by side.

    `drive` is the input's contribution to the gates, from a dense layer: 2 * GATES * units columns.
    """
    matrix = weights[name]
    count, units = len(drive), matrix.shape[-1]
    places, starts = sequences.packing
    steps = list(pairwise(starts))
    rows, directions = places.argsort(axis=1), np.arange(2)

    # Each gate's values lie together, since arithmetic on strided arrays is several times slower.
    gate_rows = (rows * 2 + directions[:, None]) * GATES + np.arange(GATES)[:, None, None]
    gates = drive.reshape(-1, units).take(gate_rows, axis=0)
    cells, hidden = np.empty((2, 2, count, units), drive.dtype)
    last = 0
    for begin, end in steps:
        now, before = gates[:, :, begin:end], slice(last, last + end - begin)
        if begin:
            now += hidden[:, before] @ matrix
        np.tanh(now, out=now)
        now[:2] *= 0.5
        now[:2] += 0.5
        forget, output, candidate = now
        cell = np.subtract(cells[:, before] if begin else 0, candidate, out=cells[:, begin:end])
        cell *= forget
        cell += candidate
        # A cell is a mean of candidates, so it lies in (-1, 1) without another tanh.
        np.multiply(cell, output, out=hidden[:, begin:end])
        last = begin

    def backward(dy: Floats, gradients: Gradients) -> Floats:
        forget, output, candidate = gates
        delta = np.empty_like(gates)
        np.multiply(cells - candidate, 2 - 2 * forget, out=delta[0])
        np.multiply(hidden, 2 - 2 * output, out=delta[1])
        np.multiply(1 - forget, 1 - candidate * candidate, out=delta[2])
        at_hidden = dy.reshape(-1, units).take(rows * 2 + directions[:, None], axis=0)
        transposed = np.ascontiguousarray(matrix.swapaxes(2, 3))
        carried = at_hidden[:, :0]
        for number in reversed(range(len(steps))):
            begin, end = steps[number]
            now, at_cell = delta[:, :, begin:end], at_hidden[:, begin:end] * output[:, begin:end]
            at_cell[:, : carried.shape[1]] += carried
            now[::2] *= at_cell
            now[1] *= at_hidden[:, begin:end]
            if begin:
                earlier = starts[number - 1]
                at_hidden[:, earlier : earlier + end - begin] += (now @ transposed).sum(axis=0)
                carried = at_cell * forget[:, begin:end]
        contexts = hidden.take(sequences.previous[starts[1] :], axis=1)
        gradients[name] = contexts.swapaxes(1, 2) @ delta[:, :, starts[1] :]
        at_drive = np.empty_like(drive)
        at_drive.reshape(-1, units)[gate_rows] = delta
        return at_drive

    by_row = hidden.reshape(-1, units).take(places.T + directions * count, axis=0)
    return by_row.reshape(count, 2 * units), backward
