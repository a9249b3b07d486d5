"""Where a pattern may match, and which of its overlapping matches are hits."""

from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Ints
from hualun.core.search.query import Cql
from hualun.core.search.turn_batch import TurnBatch

BITS = 16
"""Enough for a word's index in its turn."""
NO_TARGET = 0xFFFF


class MatchScopes:
    """The turns, phrases or spans to match in, laid end to end.

    Each has a place for each of its words, and one more where a match that reaches its end stops.
    """

    def __init__(self, batch: TurnBatch, turn: Ints, start: Ints, end: Ints) -> None:
        sizes = end - start + 1
        self.firsts = np.cumsum(sizes) - sizes
        """Each scope's first place. The other arrays have a value for each place."""
        self.turn = np.repeat(turn, sizes)
        self.word = np.arange(len(self.turn)) - np.repeat(self.firsts - start, sizes)
        self.cells = batch.starts[self.turn] + self.word
        self.inside = self.word < np.repeat(end, sizes)


class Matches(NamedTuple):
    """The matches in a batch. Words are counted within their turn."""

    turn: Ints
    """Its index in the batch."""
    start: Ints
    end: Ints
    target: Ints

    def take(self, indices: Ints) -> "Matches":
        return Matches(*(column[indices] for column in self))


def hits_among(found: Matches, query: Cql) -> Matches:
    """The matches that the query's strategy keeps, in reading order.

    A whole phrase or span is always kept, and matches in which @ marks different words do not compete.
    """
    starts = (found.turn << BITS) + found.start
    if query.at_start and query.at_end:
        found = _first_of_each(found, (starts << BITS) + found.end, found.target)
    else:
        ends = -found.end if query.strategy == "longest" else found.end
        found = _first_of_each(found, starts, (ends << BITS) + found.target)
        found = _without_rivals(found, query)
    return found.take(np.lexsort((-found.end, found.start, found.turn)))


def _without_rivals(found: Matches, query: Cql) -> Matches:
    """Chooses among matches that start at different words."""
    group = (found.turn << BITS) + (found.target if query.marked else 0)
    match query.strategy:
        case "traditional":
            return found
        case "standard":
            return _first_of_each(found, (group << BITS) + found.end, found.start)
        case "longest":
            return _reaching_further(found, group, found.start, found.end)
        case "shortest":
            return _reaching_further(found, group, -found.start, NO_TARGET - found.end)


def _first_of_each(found: Matches, group: Ints, rank: Ints) -> Matches:
    order = np.lexsort((rank, group))
    return found.take(order[np.diff(group[order], prepend=-1) > 0])


def _reaching_further(found: Matches, group: Ints, rank: Ints, reach: Ints) -> Matches:
    """The matches that reach further than all those of their group that rank before them."""
    order = np.lexsort((rank, group))
    rising = ((group << BITS) + reach)[order]
    return found.take(order[np.diff(np.maximum.accumulate(rising), prepend=-1) > 0])
