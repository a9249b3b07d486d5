"""Guesses at a new word from the entries that are spelt like it, by naive Bayes.

Counting needs far fewer examples than gradient descent does, and it learns from entries that no text uses.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from hualun.core.corpus import Floats, Ints, Listing
from hualun.core.learning.contract import PREPARING, Work
from hualun.core.learning.network.keys import Keys
from hualun.core.learning.network.training import spans
from hualun.core.learning.senses.inventory import Inventory
from hualun.core.learning.senses.scoring.feature_keys import WORD, spell_all
from hualun.core.learning.senses.scoring.usage import KeyTable

_MOST_ENTRIES = 20_000
_SMOOTHING = 2
_TRUST = 0.15
"""Well below 1, since a word's features say much the same thing several times."""
_SENSE = np.uint64(1 << 31)
"""A key is a feature times this, plus a sense, so that a feature's senses lie together."""


def teaching_forms(listing: Listing, inventory: Inventory) -> list[str]:
    """The entries to learn from: an even sample of those that have a sense of the inventory."""
    known = inventory.numbers.keys()
    forms = sorted(form for form, pairs in listing.items() if not known.isdisjoint(pairs))
    return forms[:: len(forms) // _MOST_ENTRIES + 1]


def learn(forms: Sequence[str], listing: Listing, inventory: Inventory, unused: float) -> Work[KeyTable]:
    """How strongly each feature of these listed words speaks for each sense.

    The larger the share of entries `unused` in the text, the more they know that the networks do not.
    """
    spellings = np.delete((yield from spell_all(forms)), WORD, axis=1)
    numbers = [[inventory.numbers[p] for p in listing[form] if p in inventory.numbers] for form in forms]
    senses = np.array(list(chain.from_iterable(numbers)), np.uint64)
    rows = spellings.repeat([len(entry) for entry in numbers], axis=0)
    yield PREPARING
    keys, counts = KeyTable.counting([(rows * _SENSE + senses[:, None]).ravel()])
    prior = (np.bincount(senses.astype(np.int64), minlength=len(inventory)) + 0.5) / (len(senses) + 1)
    strengths = _TRUST * (1 + 2 * unused) * np.log1p(counts / (_SMOOTHING * prior[senses_of(keys)]))
    return KeyTable(keys, strengths.astype(np.float32))


def scores(table: KeyTable, spellings: Keys, senses: int) -> Floats:
    """A row for each of these spellings and a column for each sense."""
    features, which = np.unique(spellings.ravel(), return_inverse=True)
    first, after = (table.keys.searchsorted((features + more) * _SENSE)[which] for more in (0, 1))
    places = spans(first, after - first)
    words = np.arange(len(spellings)).repeat(spellings.shape[1]).repeat(after - first)
    cells = words * senses + senses_of(table.keys[places])
    summed = np.bincount(cells, table.values[places], len(spellings) * senses)
    return summed.astype(np.float32).reshape(-1, senses)


def senses_of(keys: Keys) -> Ints:
    return (keys & (_SENSE - 1)).view(np.int64)
