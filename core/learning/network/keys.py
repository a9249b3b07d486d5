"""Strings and features as 64-bit hashes, which numpy can look up by the million."""

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Ints

Keys = NDArray[np.uint64]
"""0 stands for none."""
MIXER = np.uint64(0x9E3779B97F4A7C15)


def look_up(known: Keys | Ints, keys: Keys | Ints) -> Ints:
    """Each key's place among the known ones, or else 0. Those are sorted, and the first is 0."""
    if len(known) == 1:
        return np.zeros(keys.shape, np.int64)
    # Searching in order is three times as fast, sorting included.
    order, places = keys.argsort(axis=None), np.empty(keys.shape, np.int64)
    places.put(order, known.searchsorted(keys.take(order)))
    return np.where(known.take(places, mode="clip") == keys, places, 0)


def distinct(keys: Keys) -> Keys:
    """In order and after a 0, as `look_up` needs them. Sorting is several times as fast as np.unique."""
    ordered = np.sort(np.append(keys, np.uint64(0)))
    return ordered.compress(np.append(True, ordered[1:] != ordered[:-1]))
