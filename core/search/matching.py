"""Matches a CQL pattern at every word of a batch at once, with no backtracking.

The pattern is read from its end to its start. For each cell an array holds the best way to finish a match
from there, as one number: how good its end is, then which word is its target. 0 means that there is none.
"""

import numpy as np

from hualun.core.corpus import Flags, Ints
from hualun.core.search.conditions import Tester
from hualun.core.search.labelled import LabelledMatcher
from hualun.core.search.matches import BITS, NO_TARGET, Matches, MatchScopes, hits_among
from hualun.core.search.query import (
    Alternatives,
    Chain,
    Condition,
    Cql,
    Pattern,
    PhraseScope,
    Repeat,
    Spans,
    WordPattern,
)
from hualun.core.search.turn_batch import TurnBatch

_LARGEST = (1 << BITS) - 1


class Matcher:
    """Finds the matches of one query, in one batch of turns after another."""

    def __init__(self, query: Cql) -> None:
        self._query, self._tester = query, Tester()

    def match(self, batch: TurnBatch, last: bool) -> Matches:
        """Until the `last` call, tests of unread columns are taken to hold, and so is the constraint."""
        query = self._query
        self._tester.start(batch)
        self._scopes = scopes = MatchScopes(batch, *self._scope_ranges(batch))
        self._fitting: dict[Condition, Flags] = {}
        # Flipping the bits makes the nearest end the greatest.
        flip = 0 if query.strategy == "longest" else _LARGEST
        ends = (scopes.word ^ flip) << BITS
        best = self._before(query.pattern, ends * ~scopes.inside if query.at_end else ends)
        at = scopes.firsts[best[scopes.firsts] > 0] if query.at_start else np.flatnonzero(best)
        if query.constraint and last:
            found = LabelledMatcher(batch, scopes, self._tester).match(query, query.constraint, at)
        else:
            end, target = (best[at] >> BITS) ^ flip, NO_TARGET - (best[at] & NO_TARGET)
            found = Matches(scopes.turn[at], scopes.word[at], end, target)
        return hits_among(found, query) if last else found

    def _scope_ranges(self, batch: TurnBatch) -> tuple[Ints, Ints, Ints]:
        match self._query.scope:
            case PhraseScope(wanted):
                turn, start, end, label = batch.source.phrases(batch.turns)
                chosen = self._tester.verdicts(wanted, batch.source.values("label", label))
            case Spans(layer, tests):
                turn, start, end, labels, texts = batch.ranges(layer)
                chosen = start < end
                for test in tests:
                    values = labels if test.attribute == "label" else texts
                    chosen &= self._tester.verdicts(test.value, values) ^ test.negated
            case None:
                lengths = np.diff(batch.starts) - 1
                return np.arange(len(lengths)), np.zeros_like(lengths), lengths
        return turn[chosen], start[chosen], end[chosen]

    def _before(self, pattern: Pattern, after: Ints) -> Ints:
        """From the best ways to finish after the pattern, the best ways to finish from its start."""
        self._tester.check_time()
        if not after.any():
            return after
        match pattern:
            case WordPattern(condition, target):
                best = np.roll(after, -1) * self._fits(condition)
                return np.where(best > 0, (best | NO_TARGET) - self._scopes.word, 0) if target else best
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
        if times is None and isinstance(part, WordPattern):
            # A running maximum from the right, which starts anew at each word that does not fit.
            runs = np.cumsum(~self._fits(part.condition)[::-1]) << 2 * BITS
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
            self._fitting[condition] = self._scopes.inside & self._tester.holds(condition)[self._scopes.cells]
        return self._fitting[condition]
