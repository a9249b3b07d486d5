"""A conditional random field over the ways to mark spans in a text, none of which overlap."""

from itertools import pairwise

import numpy as np

from hualun.core.corpus import Floats, Ints
from hualun.core.learning.network.losses import softmax
from hualun.core.learning.network.recurrence import Sequences

INSIDE, FIRST, LAST, ALONE, OUTSIDE = range(STATES := 5)
"""A character's place in a span."""
EDGES = FIRST, LAST, ALONE
_CLOSED = np.isin(range(STATES), (LAST, ALONE, OUTSIDE)).astype(np.float32)
_OPENING = np.isin(range(STATES), (FIRST, ALONE, OUTSIDE)).astype(np.float32)
_MAY_FOLLOW = (_CLOSED[:, None] == _OPENING).astype(np.float32)
_TINY = np.float32(1e-30)


class SpanChart:
    """The chances of states and of spans, given each character's score for each state."""

    def __init__(self, scores: Floats, sequences: Sequences) -> None:
        self._odds = softmax(scores)
        self._odds[sequences.step == 0] *= _OPENING
        self._odds[sequences.remaining == 0] *= _CLOSED
        self._before, self._after = self._sweep(sequences)
        self.states: Floats = self._before * self._odds * self._after + _TINY
        """A row of chances for each character."""
        self.states /= self.states.sum(axis=1, keepdims=True)

    def spans(self, least: float) -> tuple[Ints, Ints, Floats]:
        """The first row, last row and chance of each span that has at least this chance."""
        ahead = self._odds * self._after
        # Given that a span is open before a character, the chances that it ends there and that it goes on.
        still_open = ahead[:, LAST] + ahead[:, INSIDE] + _TINY
        ends, goes_on = ahead[:, LAST] / still_open, ahead[:, INSIDE] / still_open
        alone = np.flatnonzero(self.states[:, ALONE] >= least)
        found = [(alone, alone, self.states[alone, ALONE])]
        first = last = np.flatnonzero(self.states[:, FIRST] >= least)
        chance = self.states[first, FIRST]
        while len(first):
            last = last + 1
            ending, chance = chance * ends[last], chance * goes_on[last]
            found.append((first[ending >= least], last[ending >= least], ending[ending >= least]))
            first, last, chance = first[chance >= least], last[chance >= least], chance[chance >= least]
        firsts, lasts, chances = map(np.concatenate, zip(*found, strict=True))
        return firsts, lasts, chances

    def _sweep(self, sequences: Sequences) -> tuple[Floats, Floats]:
        """The forward and the backward pass at once: the weight of each state from either side."""
        places, starts = sequences.packing
        directions = np.arange(2)[:, None]
        odds = np.empty((2, *self._odds.shape), self._odds.dtype)
        odds[directions, places] = self._odds
        links, weights = np.stack([_MAY_FOLLOW, _MAY_FOLLOW.T]), np.ones_like(odds)
        for (previous, begin), end in zip(pairwise(starts), starts[2:], strict=False):
            rows = slice(previous, previous + end - begin)
            now = (weights[:, rows] * odds[:, rows]) @ links
            np.divide(now, now.sum(axis=2, keepdims=True), out=weights[:, begin:end])
        before, after = weights[directions, places]
        return before, after


def states_of(firsts: Ints, lasts: Ints, rows: int) -> Ints:
    """Each character's state, given the first and last rows of spans that do not overlap."""
    is_first, is_last = np.bincount(firsts, minlength=rows), np.bincount(lasts, minlength=rows)
    covered = is_first.cumsum() - is_last.cumsum() + is_last > 0
    return np.where(covered, FIRST * is_first + LAST * is_last, OUTSIDE)
