"""Traces a score back through an Elman network to the words of the turn.

With each unit's gain held at what it was for this turn, tanh(z) / z, the network is linear. Its score is then
exactly a sum with one term for each word, and no approximation is left over.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Floats
from hualun.core.learning.explanation import Share
from hualun.core.learning.network.layers import Weights, dense


class Trace(NamedTuple):
    """A score as the sum of `per_input * inputs`, plus a constant."""

    per_input: Floats
    """How much each input of each word counts."""
    constant: float
    """From the biases and the first context."""


def trace(weights: Weights, prefix: str, inputs: Floats, hidden: Floats, word: int, readout: Floats) -> Trace:
    """Of `readout` times a word's outputs, in a network whose layers are named input, context and output."""
    matrices, starts = weights[f"{prefix}context"], weights[f"{prefix}context.start"]
    drive, _ = dense(weights, f"{prefix}input", inputs)
    per_hidden, per_drive = weights[f"{prefix}output"] @ readout, np.zeros_like(drive)
    constant = float(weights[f"{prefix}output.bias"] @ readout)
    for direction, (matrix, start) in enumerate(zip(matrices, starts, strict=True)):
        units = slice(direction * len(start), (direction + 1) * len(start))
        backwards = np.arange(word, len(drive)) if direction else np.arange(word, -1, -1)
        sums = drive[backwards, units] + np.vstack([hidden[backwards[1:], units], start]) @ matrix
        gains = np.divide(np.tanh(sums), sums, out=np.ones_like(sums), where=sums != 0)
        per_context = per_hidden[units]
        for row, gain in zip(backwards, gains, strict=True):
            per_drive[row, units] = per_context * gain
            per_context = matrix @ per_drive[row, units]
        constant += float(per_context @ start)
    constant += float(per_drive.sum(axis=0) @ weights[f"{prefix}input.bias"])
    return Trace(per_drive @ weights[f"{prefix}input"].T, constant)


def neighbour_shares(values: Floats, word: int) -> Iterator[Share]:
    """From a value for each word of the turn, leaving out this one."""
    return (Share("neighbour", value, index) for index, value in enumerate(values.tolist()) if index != word)
