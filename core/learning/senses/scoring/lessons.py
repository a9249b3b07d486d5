"""What the default sense model picks up between trainings: an extra score for a sense in a context."""

import numpy as np

from hualun.core.corpus import Floats
from hualun.core.learning.network.keys import Keys
from hualun.core.learning.network.losses import softmax_set_loss
from hualun.core.learning.senses.scoring.usage import KeyTable
from hualun.core.learning.senses.turn_arrays import TurnArrays

_STEPS, _RATE = 12, 0.5
_NO_CHOICE = 3
"""Where a word has one sense, it learns this much more for itself than for any one context."""
_NEGLIGIBLE = 0.01


def learn(lessons: KeyTable, passage: TurnArrays, keys: Keys, scores: Floats) -> KeyTable:
    """Gradient steps from these scores, so a lesson grows only where the model is wrong or unsure."""
    (words, senses), right = passage.listed_cells, passage.right_cells
    distinct, slots, uses = np.unique(keys, return_inverse=True, return_counts=True)
    shares = np.ones(keys.shape)
    shares[~passage.is_ambiguous, 0] = _NO_CHOICE
    change = np.zeros(len(distinct), np.float32)
    for _ in range(_STEPS):
        taught = scores.copy()
        taught[words, senses] += change[slots].sum(axis=1)
        delta = softmax_set_loss(taught, right)[1][words, senses]
        change -= _RATE / uses * np.bincount(slots.ravel(), (delta[:, None] * shares).ravel())
    moved = np.abs(change) > _NEGLIGIBLE
    return lessons.setting(distinct[moved], (lessons.get(distinct) + change)[moved])
