"""Matches a CQL pattern at every word of a stretch at once, with no backtracking.

The pattern is read from its end to its start. For each cell an array holds the best way to finish a match
from there, as one number: the word where it ends, then which word is its target. 0 means that there is none.
"""

import time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Flags, Ints
from hualun.core.search.query import Alternatives, Chain, Condition, Cql, Join, Pattern, Repeat, Slot, Test
from hualun.core.search.stretch import TurnBatch, column_of
from hualun.core.search.values import Value, too_slow

SECONDS_A_STRETCH = 2.0
NO_TARGET = 0xFFFF
_BITS = 16


class Matches(NamedTuple):
    """The matches in a batch, in reading order. Words are counted within their turn."""

    turn: Ints
    """Its index in the stretch."""
    start: Ints
    end: Ints
    target: Ints


class Matcher:
    """Finds the matches of one query, in one batch of turns after another."""

    def __init__(self, query: Cql) -> None:
        self._query = query
        self._by_code: dict[Test, NDArray[np.int8]] = {}

    def match(self, stretch: TurnBatch) -> Matches:
        """Tests of columns that the stretch has not read yet are taken to hold."""
        self._deadline = time.thread_time() + SECONDS_A_STRETCH
        self._stretch = stretch
        self._fitting: dict[Condition, Flags] = {}
        turn, low, high = self._scopes()
        # Each scope's words and one more cell, where a match that reaches the scope's end stops.
        sizes = high - low + 1
        firsts, turn = np.cumsum(sizes) - sizes, np.repeat(turn, sizes)
        self._word = word = np.arange(len(turn)) - np.repeat(firsts - low, sizes)
        self._cells, self._inside = stretch.starts[turn] + word, word < np.repeat(high, sizes)
        ends = word << _BITS
        best = self._before(self._query.pattern, ends * ~self._inside if self._query.at_end else ends)
        at = firsts[best[firsts] > 0] if self._query.at_start else np.flatnonzero(best)
        return self._distinct(
            Matches(turn[at], word[at], best[at] >> _BITS, NO_TARGET - (best[at] & NO_TARGET))
        )

    def _scopes(self) -> tuple[Ints, Ints, Ints]:
        stretch = self._stretch
        if not self._query.label:
            lengths = np.diff(stretch.starts) - 1
            return np.arange(len(lengths)), np.zeros_like(lengths), lengths
        turn, start, end, label = stretch.source.phrases(stretch.turns)
        labels, label = np.unique(label, return_inverse=True)
        chosen = self._verdicts("label", self._query.label, labels)[label]
        return turn[chosen], start[chosen], end[chosen]

    def _distinct(self, found: Matches) -> Matches:
        """Drops a match inside another, unless it is a whole phrase or @ marks another word in it."""
        query = self._query
        group = found.turn << _BITS
        if query.at_start and query.at_end:
            group = (group + found.start << _BITS) + found.end
        elif query.marked:
            group += found.target
        order = np.lexsort((found.target, -found.end, found.start, group))
        reach = (np.unique(group, return_inverse=True)[1] << _BITS)[order] + found.end[order]
        kept = order[np.diff(np.maximum.accumulate(reach), prepend=-1) > 0]
        kept = kept[np.lexsort((-found.end[kept], found.start[kept], found.turn[kept]))]
        return Matches(*(column[kept] for column in found))

    def _before(self, pattern: Pattern, after: Ints) -> Ints:
        """From the best ways to finish after the pattern, the best ways to finish from its start."""
        self._check_time()
        if not after.any():
            return after
        match pattern:
            case Slot(condition, target):
                best = np.roll(after, -1) * self._fits(condition)
                return np.where(best > 0, (best | NO_TARGET) - self._word, 0) if target else best
            case Chain(parts):
                for part in reversed(parts):
                    after = self._before(part, after)
                return after
            case Alternatives(parts):
                best = self._before(parts[0], after)
                for part in parts[1:]:
                    best = np.maximum(best, self._before(part, after))
                return best
            case Repeat(part, least, most):
                best = self._optional(part, after, None if most is None else most - least)
                for _ in range(least):
                    best = self._before(part, best)
                return best

    def _optional(self, part: Pattern, after: Ints, times: int | None) -> Ints:
        if times is None and isinstance(part, Slot):
            # A running maximum from the right, which starts anew at each word that does not fit.
            runs = np.cumsum(~self._fits(part.condition)[::-1]) << 2 * _BITS
            return np.maximum(
                after, self._before(part, (np.maximum.accumulate(after[::-1] + runs) - runs)[::-1])
            )
        best = after
        for _ in range(len(after) if times is None else times):
            last, best = best, np.maximum(after, self._before(part, best))
            if np.array_equal(last, best):
                break
        return best

    def _fits(self, condition: Condition) -> Flags:
        if condition not in self._fitting:
            self._fitting[condition] = self._inside & self._holds(condition)
        return self._fitting[condition]

    def _holds(self, condition: Condition) -> Flags:
        if isinstance(condition, Join):
            holds = np.full(len(self._cells), condition.every)
            for part in condition.parts:
                holds = holds & self._fits(part) if condition.every else holds | self._fits(part)
            return holds
        codes = self._stretch.columns.get(column_of(condition.attribute))
        return self._inside if codes is None else self._passes(condition, codes)

    def _passes(self, test: Test, codes: Ints) -> Flags:
        """For each cell. A code is tried once in a search, and only when it turns up."""
        # 1 for a code that passes, -1 for one that fails, 0 for one not yet tried. A GAP is the last.
        known = self._by_code.get(test, np.zeros(0, np.int8))[:-1]
        untried = np.zeros(max(codes.max() + 1 - len(known), 0), np.int8)
        self._by_code[test] = known = np.concatenate([known, untried, [-1]], dtype=np.int8)
        new = np.flatnonzero(np.bincount(codes[known[codes] == 0]))
        known[new] = np.where(self._verdicts(test.attribute, test.value, new) ^ test.negated, 1, -1)
        passes: Flags = known[codes[self._cells]] > 0
        return passes

    def _verdicts(self, attribute: str, value: Value, codes: Ints) -> Flags:
        texts = self._stretch.source.values(attribute, codes)
        verdicts = {}
        for count, text in enumerate(set(texts)):
            if not count % 10:
                self._check_time()
            verdicts[text] = value.matches(text)
        return np.fromiter(map(verdicts.__getitem__, texts), np.bool_)

    def _check_time(self) -> None:
        if time.thread_time() > self._deadline:
            raise too_slow()
