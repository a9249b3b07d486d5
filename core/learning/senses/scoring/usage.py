"""How often each listed sense has been used, by the word alone and beside the same neighbours."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Flags, Floats, Ints
from hualun.core.learning.contract import Arrays
from hualun.core.learning.network import saved
from hualun.core.learning.network.keys import Keys, look_up
from hualun.core.learning.senses.scoring.feature_keys import CONTEXTS, join
from hualun.core.learning.senses.turn_arrays import TurnArrays

SHARE, LOG_SHARE, LOG_TOTAL, NEVER_USED = 0, 1, 2, 5
"""Columns of the evidence."""
OWN_EVIDENCE = 11
"""So many columns are about the word alone. Two sets with one for each of its other contexts follow."""
EVIDENCE = OWN_EVIDENCE + 2 * (CONTEXTS - 1)


class KeyTable(NamedTuple):
    """A number for each key. The keys are sorted, and the first stands for any that is not there."""

    keys: Keys
    values: Floats

    @staticmethod
    def counting(keys: Sequence[Keys]) -> "KeyTable":
        distinct, counts = np.unique(np.concatenate([np.zeros(1, np.uint64), *keys]), return_counts=True)
        counts[0] = 0
        return KeyTable(distinct, counts.astype(np.float32))

    @staticmethod
    def load(arrays: Arrays, name: str) -> "KeyTable":
        keys = saved.keys(arrays, f"{name}.keys")
        return KeyTable(keys, saved.array(arrays, f"{name}.values", np.float32, len(keys)))

    def get(self, keys: Keys) -> Floats:
        return self.values[look_up(self.keys, keys)]

    def setting(self, keys: Keys, values: Floats) -> "KeyTable":
        """A copy in which these sorted, distinct keys have these values."""
        places = self.keys.searchsorted(keys)
        old = self.keys.take(places, mode="clip") == keys
        changed = self.values.copy()
        changed[places[old]] = values[old]
        places, new = places[~old], ~old
        return KeyTable(np.insert(self.keys, places, keys[new]), np.insert(changed, places, values[new]))


def sense_keys(passage: TurnArrays, contexts: Keys) -> Keys:
    """A row for each listed sense of each word, and a column for each of the word's contexts."""
    words, places = passage.listed
    senses = passage.entries.senses[places].astype(np.uint64)
    # The column of an extra sense may change with the lexicon, so such a sense is known by its tags.
    senses[senses >= len(passage.entries.inventory)] = join(*passage.extras.pairs.astype(np.uint64).T)
    return join(contexts[words], senses[:, None])


def confirmed(passage: TurnArrays) -> Flags:
    """For each listed sense of each word, whether it is the only one that agrees with the word's tags."""
    words, right = passage.listed[0], passage.is_confirmed
    alone: Flags = right & (np.bincount(words, right)[words] == 1)
    return alone


def uses(passage: TurnArrays, keys: Keys) -> Keys:
    """The `sense_keys` that this passage adds a use to. Contexts matter only where there is a choice."""
    right = confirmed(passage)
    return np.append(keys[right, 0], keys[right & passage.is_ambiguous, 1:])


def counts(table: KeyTable, passage: TurnArrays, keys: Keys) -> Floats:
    """The table's `uses` for these `sense_keys`. Contexts that do not matter are not looked up."""
    found, ambiguous = np.zeros(keys.shape, np.float32), passage.is_ambiguous
    found[:, 0], found[ambiguous, 1:] = table.get(keys[:, 0]), table.get(keys[ambiguous, 1:])
    return found


def evidence(words: Ints, counts: Floats) -> NDArray[np.float16]:
    """What speaks for each listed sense, given its word and its uses in each context."""
    firsts = np.flatnonzero(np.diff(words, prepend=-1))
    sizes = np.diff(firsts, append=len(words))
    size, count = sizes.repeat(sizes), counts[:, 0]
    tallies = np.column_stack([count == 0, count, counts[:, 1:] * (size > 1)[:, None]])
    totals = np.add.reduceat(tallies, firsts).repeat(sizes, axis=0)
    unused, total = totals[:, 0], totals[:, 1]
    share = (count + 0.5) / (total + 0.5 * size)
    columns = (
        *(share, np.log(share), np.log1p(total), np.log(size), total == 0),
        *(count == 0, count == 1, count == 2, np.log1p(unused)),
        *((count == 0) * np.log1p(total), (count == 0) / np.maximum(unused, 1)),
        *(np.log1p(tallies[:, 2:]), tallies[:, 2:] / (totals[:, 2:] + 1)),
    )
    return np.column_stack(columns).astype(np.float16)
