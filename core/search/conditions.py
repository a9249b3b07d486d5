"""Tests a condition on every word of a batch of turns at once."""

import time
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Flags, Ints
from hualun.core.search.query import Condition, Join, Near, Same, Test
from hualun.core.search.turn_batch import SEVERAL, TurnBatch, column_of, not_yet_known
from hualun.core.search.values import QueryValue, too_slow

SECONDS_A_BATCH = 2.0


def near(flags: Flags, starts: Ints, low: int, high: int) -> Flags:
    """For each cell, whether another of its turn has the flag, from `low` to `high` places further on."""
    cells, sizes = np.arange(len(flags)), np.diff(starts)
    bounds = np.repeat(starts[:-1], sizes), np.repeat(starts[1:], sizes)
    before = np.append(0, np.cumsum(flags))
    in_window = before[np.clip(cells + high + 1, *bounds)] - before[np.clip(cells + low, *bounds)]
    found: Flags = in_window > (flags & (low <= 0 <= high))
    return found


class Tester:
    """Tests words in one batch after another. A value is tried once in a search, when it turns up."""

    def __init__(self) -> None:
        self._by_code: dict[Test, NDArray[np.int8]] = {}

    def start(self, batch: TurnBatch) -> None:
        """Goes on to a batch, with a new allowance of time."""
        self._batch, self._deadline = batch, time.thread_time() + SECONDS_A_BATCH
        self._is_word = np.ones(batch.starts[-1], np.bool_)
        self._is_word[batch.starts[1:] - 1] = False

    def holds(self, condition: Condition) -> Flags:
        """For each cell. Tests of columns that the batch has not read yet are taken to hold."""
        match condition:
            case Test(attribute):
                codes = self._batch.columns.get(column_of(attribute))
                return self._is_word if codes is None else self._passes(condition, codes)
            case Near(other, low, high):
                return self._is_word & near(self.holds(other), self._batch.starts, low, high)
            case Join(parts, every):
                holds = self._is_word & every
                for part in parts:
                    holds = holds & self.holds(part) if every else holds | self.holds(part)
                return holds
            case Same():
                raise TypeError("Only a constraint compares words.")

    def verdicts(self, value: QueryValue, texts: Sequence[str]) -> Flags:
        """Whether each text matches. Of several values in one text, one is enough."""
        verdicts = {}
        for count, text in enumerate(set(texts)):
            if not count % 10:
                self.check_time()
            several = SEVERAL in text
            verdicts[text] = any(map(value.matches, text.split(SEVERAL))) if several else value.matches(text)
        return np.fromiter(map(verdicts.__getitem__, texts), np.bool_)

    def check_time(self) -> None:
        if time.thread_time() > self._deadline:
            raise too_slow()

    def _passes(self, test: Test, codes: Ints) -> Flags:
        # 1 for a code that passes, -1 for one that fails, 0 for one not yet tried. A GAP is the last.
        known = self._by_code.get(test, np.zeros(0, np.int8))[:-1]
        untried = np.zeros(max(codes.max() + 1 - len(known), 0), np.int8)
        self._by_code[test] = known = np.concatenate([known, untried, [-1]], dtype=np.int8)
        new = np.flatnonzero(np.bincount(codes[known[codes] == 0]))
        source = self._batch.source
        verdicts = self.verdicts(test.value, source.values(test.attribute, new))
        if test.negated:
            verdicts = ~(verdicts | not_yet_known(source, test.attribute, new))
        known[new] = np.where(verdicts, 1, -1)
        passes: Flags = known[codes] > 0
        return passes
