"""Matches a query whose labelled words must meet a constraint.

The constraint may refuse the best match and accept another, so every way through the pattern is followed.
A way is a row of places: where it has got to, its target, and then its labelled words.
"""

from collections import defaultdict
from itertools import count

import numpy as np

from hualun.core.corpus import Flags, Ints
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.search.conditions import Tester
from hualun.core.search.matches import NO_TARGET, Matches, MatchScopes
from hualun.core.search.query import (
    FIRST_WORD,
    Alternatives,
    Chain,
    Condition,
    Cql,
    Join,
    Pattern,
    Repeat,
    Same,
    Test,
    WordPattern,
    attributes,
    shortest,
)
from hualun.core.search.turn_batch import GAP, TurnBatch, column_of, not_yet_known

MOST_PLACES = 20_000_000
"""In all the ways through one batch, which bounds their memory."""
_AT, _TARGET, _FIRST = range(3)
_ABSENT = -1


class LabelledMatcher:
    """Finds all the matches in one batch."""

    def __init__(self, batch: TurnBatch, scopes: MatchScopes, tester: Tester) -> None:
        self._batch, self._scopes, self._tester = batch, scopes, tester
        self._fitting: dict[Condition, Flags] = {}
        self._identities: dict[str, int] = defaultdict(count().__next__)

    def match(self, query: Cql, constraint: Condition, starts: Ints) -> Matches:
        """The matches that start at these places."""
        labels = dict.fromkeys([FIRST_WORD, *_labels(constraint)])
        self._columns = {label: column for column, label in enumerate(labels, _FIRST)}
        ways = np.full((len(starts), _FIRST + len(labels)), _ABSENT, np.int64)
        ways[:, _AT] = ways[:, _FIRST] = starts
        ways, scopes = self._after(query.pattern, ways), self._scopes
        if query.at_end:
            ways = ways[~scopes.inside[ways[:, _AT]]]
        for attribute in attributes(constraint):
            self._batch.column(column_of(attribute))
        at, target, first = ways[self._meets(constraint, ways), : _FIRST + 1].T
        target = np.where(target == _ABSENT, NO_TARGET, scopes.word[target])
        return Matches(scopes.turn[first], scopes.word[first], scopes.word[at], target)

    def _after(self, pattern: Pattern, ways: Ints) -> Ints:
        """All the ways on from these through the pattern."""
        self._tester.check_time()
        match pattern:
            case WordPattern(condition, target, label):
                ways = ways[self._fits(condition)[ways[:, _AT]]]
                if target:
                    ways[:, _TARGET] = np.where(ways[:, _TARGET] == _ABSENT, ways[:, _AT], ways[:, _TARGET])
                if label in self._columns:
                    ways[:, self._columns[label]] = ways[:, _AT]
                ways[:, _AT] += 1
                return ways
            case Chain(parts):
                for part in parts:
                    ways = self._after(part, ways)
                return ways
            case Alternatives(parts):
                found: list[Ints] = []
                for part in parts:
                    _add(found, self._after(part, ways))
                return _distinct(found)
            case Repeat():
                return self._repeated(pattern, ways)

    def _repeated(self, repeat: Repeat, ways: Ints) -> Ints:
        for _ in range(repeat.least):
            ways = self._after(repeat.part, ways)
        found, may_stay = [ways], not shortest(repeat.part)
        for _ in count() if repeat.most is None else range(repeat.most - repeat.least):
            last, ways = ways, self._after(repeat.part, ways)
            # A part that can match no word keeps all its ways, and has finished when it adds none.
            if not len(ways) or (may_stay and np.array_equal(ways, last)):
                break
            _add(found, ways)
        return _distinct(found)

    def _fits(self, condition: Condition) -> Flags:
        if condition not in self._fitting:
            self._fitting[condition] = self._scopes.inside & self._tester.holds(condition)[self._scopes.cells]
        return self._fitting[condition]

    def _meets(self, condition: Condition, ways: Ints) -> Flags:
        """A test of an optional word that is absent fails, negated or not."""
        if isinstance(condition, Join):
            combine = np.logical_and if condition.every else np.logical_or
            meets: Flags = combine.reduce([self._meets(part, ways) for part in condition.parts])
            return meets
        assert isinstance(condition, Test | Same)
        places = [ways[:, self._columns[label]] for label in _labels(condition)]
        if isinstance(condition, Test):
            meets = self._fits(condition)[places[0]]
        else:
            one, other = map(self._values, (condition.attribute, condition.other_attribute), places)
            meets = ((one == other) ^ condition.negated) & (one != _ABSENT) & (other != _ABSENT)
        for place in places:
            meets &= place != _ABSENT
        return meets

    def _values(self, attribute: str, places: Ints) -> Ints:
        """Numbers that are equal where the words' values are, and `_ABSENT` for those not yet known."""
        codes = self._batch.column(column_of(attribute))[self._scopes.cells[places]]
        used = np.flatnonzero(np.bincount(codes[codes != GAP]))
        identities = np.zeros(used.max(initial=0) + 1, np.int64)
        identities[used] = [self._identities[text] for text in self._batch.source.values(attribute, used)]
        identities[used[not_yet_known(self._batch.source, attribute, used)]] = _ABSENT
        values: Ints = identities[codes]
        return values


def _labels(condition: Condition) -> list[str]:
    match condition:
        case Test():
            return [condition.label]
        case Same():
            return [condition.label, condition.other_label]
        case Join(parts):
            return [label for part in parts for label in _labels(part)]
    return []


def _add(found: list[Ints], ways: Ints) -> None:
    found.append(ways)
    if sum(each.size for each in found) > MOST_PLACES:
        raise HualunError(
            tr("The labelled words can match in too many ways. Limit the gaps, as in []{0,10}.")
        )


def _distinct(found: list[Ints]) -> Ints:
    ways = np.concatenate(found)
    ways = ways[np.lexsort(ways.T)]
    return ways[np.diff(ways, axis=0, prepend=_ABSENT).any(axis=1)]
