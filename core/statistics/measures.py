"""Measures of association, for many items at once.

Each item has `together` of its `total` occurrences in a part of `part` words, out of `size` in all.
"""

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Ints

Scores = NDArray[np.float64]


def per_thousand(count: Ints, size: Ints | int) -> Scores:
    rates: Scores = 1000.0 * count / np.maximum(size, 1)
    return rates


def log_dice(together: Ints, total: Ints, other_total: int) -> Scores:
    """Rychlý's logDice: 14 for two words that only occur together, and 1 less for each halving."""
    return 14 + np.log2(2.0 * together / (total + other_total))


def mutual_information(together: Ints, total: Ints, part: int, size: int) -> Scores:
    """The binary logarithm of observed over expected."""
    return np.log2(1.0 * together * size / (total * part))


def log_likelihood(together: Ints, total: Ints, part: Ints | int, size: int) -> Scores:
    """Dunning's G² over all four cells. It is negative where there are fewer than expected."""
    cells = (
        (together, total, part),
        (total - together, total, size - part),
        (part - together, size - total, part),
        (size - total - part + together, size - total, size - part),
    )
    g2 = np.zeros(len(together))
    for observed, row, column in cells:
        ratio = 1.0 * observed * size / np.maximum(row * column, 1)
        g2 += 2 * observed * np.log(np.where(observed > 0, ratio, 1))
    return np.where(together * size < total * part, -1, 1) * np.abs(g2)


def log_ratio(together: Ints, total: Ints, part: int, size: int) -> Scores:
    """Hardie's Log Ratio: the binary logarithm of the part's rate over the rest's. No use counts as half."""
    rate, rest_rate = np.maximum(together, 0.5) / part, np.maximum(total - together, 0.5) / (size - part)
    ratios: Scores = np.log2(rate / rest_rate)
    return ratios
