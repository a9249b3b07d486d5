"""Stray senses: those that slips leave in the entries of frequent words.

In a large corpus they outnumber the true senses several times, and each would cost time at every use of its
word. So the model reads an entry without them, and scores them as it does any guess.
"""

from zlib import crc32

import numpy as np

from hualun.core.corpus import Floats
from hualun.core.learning.network.keys import Keys
from hualun.core.learning.senses.scoring.feature_keys import join
from hualun.core.learning.senses.scoring.usage import KeyTable
from hualun.core.learning.senses.turn_arrays import EntryArrays, TurnArrays

_FEW_USES, _SMALL_SHARE, _TINY_SHARE = 2, 0.01, 0.001
"""A rare sense has under the small share of its word's uses, and at most a few more than the tiny share."""
_FEWEST = 3
"""An entry with fewer rare senses than this has no strays. They cost little, and may be true."""


def find(passage: TurnArrays) -> KeyTable:
    """The strays of a training text, each with the value 1."""
    entries, uses = passage.entries, _uses(passage)
    total = np.bincount(entries.owners, uses)[entries.owners]
    rare = (uses > 0) & (uses < _SMALL_SHARE * total) & (uses <= _FEW_USES + _TINY_SHARE * total)
    stray = rare & (np.bincount(entries.owners, rare)[entries.owners] >= _FEWEST)
    return KeyTable.counting([_keys(entries)[stray]])


def hidden(strays: KeyTable, passage: TurnArrays) -> TurnArrays:
    """The passage with these strays left out of its entries, unless an entry has nothing else left."""
    if len(strays.keys) == 1:
        return passage
    entries = passage.entries
    stray = strays.get(_keys(entries)) > 0
    return passage.listing_only(~stray | (np.bincount(entries.owners, ~stray)[entries.owners] == 0))


def without_confirmed(strays: KeyTable, passage: TurnArrays) -> KeyTable:
    """A sense that has just been confirmed is no stray."""
    keys = np.unique(_keys(passage.entries)[_uses(passage) > 0])
    keys = keys[strays.get(keys) > 0]
    return strays.setting(keys, np.zeros(len(keys), np.float32))


def _uses(passage: TurnArrays) -> Floats:
    """For each sense of each entry, how many words have been confirmed with it."""
    words = join(join(*passage.tags.astype(np.uint64).T), passage.form.astype(np.uint64))
    senses = join(join(*passage.entries.pairs.astype(np.uint64).T), passage.entries.owners.astype(np.uint64))
    return KeyTable.counting([words[passage.tags.any(axis=1)]]).get(senses)


def _keys(entries: EntryArrays) -> Keys:
    forms = np.array([crc32(form.encode()) for form in entries.forms], np.uint64)
    return join(forms[entries.owners], entries.senses.astype(np.uint64))
