"""Counts how the same thing was annotated elsewhere."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Corpus, Ints
from hualun.core.learning.network.keys import MIXER

Doubles = NDArray[np.float64]
EDGE = -1
_PRIOR = 0.3
LEAST_SCORE = 0.5
"""Less evidence than this is not worth a look."""


class Votes(NamedTuple):
    """For each item, what the other items with its key say."""

    same: Ints
    """How many have its value."""
    rival: Ints
    """How many have the commonest other value."""
    example: Ints
    """The first of those. Meaningless where there are none."""

    @property
    def against(self) -> Doubles:
        """The log odds of the rival value to the item's own."""
        odds: Doubles = np.log((self.rival + _PRIOR) / (self.same + _PRIOR))
        return odds


def votes(keys: Ints, values: Ints) -> Votes:
    """The items with one key and one value are a camp. Of a key's camps, the largest leads."""
    camp, items = numbered(keys, values), len(keys)
    sizes = np.bincount(camp)
    first = np.full_like(sizes, items)
    np.minimum.at(first, camp, np.arange(items))
    key = numbered(keys[first])
    # One number orders the camps by their size, and then by which came first.
    strength = sizes * items + (items - 1 - first)
    leader = _greatest(strength, key)
    leads = strength == leader
    rival = np.where(leads, _greatest(strength * ~leads, key), leader)[camp]
    return Votes(sizes[camp] - 1, rival // items, items - 1 - rival % items)


def _greatest(values: Ints, group: Ints) -> Ints:
    """For each value, the greatest in its group."""
    greatest = np.zeros_like(values)
    np.maximum.at(greatest, group, values)
    return greatest[group]


def mixed(*columns: Ints) -> Ints:
    """A 64-bit hash of each row."""
    key = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        key = (key + column.astype(np.uint64) + np.uint64(1)) * MIXER
        key ^= key >> np.uint64(29)
    return key.view(np.int64)


def numbered(*columns: Ints) -> Ints:
    """Equal rows get the same small number."""
    return np.unique(mixed(*columns), return_inverse=True)[1]


def neighbours(corpus: Corpus, values: Ints) -> tuple[Ints, Ints]:
    """For each word, the values of the words before and after it in its turn, or EDGE."""
    left, right = np.roll(values, 1), np.roll(values, -1)
    left[corpus.starts[:-1]] = right[corpus.starts[1:] - 1] = EDGE
    return left, right


def room(corpus: Corpus) -> Ints:
    """For each word, how many words its turn has from there on."""
    return np.repeat(corpus.starts[1:], corpus.lengths) - np.arange(len(corpus.form))


def strongest(weights: Doubles, limit: int) -> list[int]:
    """The indices of the greatest weights, without those too slight to be worth a look."""
    heavy = np.flatnonzero(weights > LEAST_SCORE)
    return list(map(int, heavy[np.argsort(-weights[heavy], kind="stable")[:limit]]))
