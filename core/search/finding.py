"""From a query and a project's turns to hits, a batch at a time."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from hualun.core.corpus import Flags, Ints
from hualun.core.progress import report
from hualun.core.search.hits import Hit
from hualun.core.search.matching import NO_TARGET, Matcher
from hualun.core.search.query import Cql, Need, Query, attributes, needs
from hualun.core.search.stretch import GAP, SPAN_BITS, Source, TurnBatch, column_of
from hualun.core.turns import joint

# In characters. The first stretch fills a screen soon; the largest keeps no other thread waiting.
_FIRST_STRETCH = 6000
_LARGEST_STRETCH = 64_000
_OPENING_TURNS = 1000
_END = (1 << SPAN_BITS) - 1

Finder = Callable[[TurnBatch], list[Hit]]


def find(query: Query, source: Source) -> Iterator[list[Hit]]:
    """Yields the hits in reading order, in batches that are never empty."""
    if isinstance(query, Cql):
        finder, parts = _cql_finder(query), _parts(source, needs(query.pattern), bool(query.label))
    else:
        finder, parts = (
            _text_finder(query),
            _parts(source, [Need(frozenset([p]), "text") for p in query.split()]),
        )
    return filter(None, (finder(TurnBatch(source, turns)) for turns in parts if len(turns)))


def _parts(source: Source, needed: list[Need], bracketed: bool = False) -> Iterator[Ints]:
    # A frequent word fills a screen from the opening turns, sooner than all its turns could be listed.
    turns, lengths = source.turns([], False, _OPENING_TURNS)
    yield (opening := turns[np.cumsum(lengths) <= _FIRST_STRETCH])
    turns, lengths = source.turns(needed, bracketed)
    before, start, size = np.cumsum(lengths) - lengths, int(np.isin(turns, opening).sum()), _FIRST_STRETCH
    while start < len(turns):
        report(start / len(turns))
        end = int(np.searchsorted(before, before[start] + size))
        yield turns[start:end]
        start, size = end, min(2 * size, _LARGEST_STRETCH)


def _cql_finder(query: Cql) -> Finder:
    matcher = Matcher(query)
    # Each column narrows down the turns for which the next is read.
    columns = sorted({column_of(name) for name in attributes(query.pattern)}) or ["entry"]

    def finder(stretch: TurnBatch) -> list[Hit]:
        for column in columns:
            stretch.column(column)
            found = matcher.match(stretch)
            if not len(found.turn):
                return []
            stretch = stretch.keep(found.turn)
        turn = np.unique(found.turn, return_inverse=True)[1]
        spans, first = stretch.column("span"), stretch.starts[turn]
        start, end = spans[first + found.start] >> SPAN_BITS, spans[first + found.end - 1] & _END
        lacking = found.target == NO_TARGET
        word = np.where(lacking, found.start, found.target)
        return _hits(stretch, turn, start, end, word, ~(lacking & query.marked))

    return finder


def _text_finder(text: str) -> Finder:
    pieces = text.split()
    # Between Chinese words a space is a pause, which the text may or may not have.
    gaps = [r"\s+" if joint(left, right) else r"\s*" for left, right in pairwise(pieces)]
    pattern = re.compile(
        "".join(re.escape(piece) + gap for piece, gap in zip(pieces, [*gaps, ""], strict=True))
    )

    def finder(stretch: TurnBatch) -> list[Hit]:
        found = [
            (at, *match.span())
            for at, (_, _, line) in enumerate(stretch.headings)
            for match in pattern.finditer(line)
        ]
        if not found:
            return []
        turn, start, end = np.array(found, np.int64).T
        spans = stretch.column("span")
        owner = np.repeat(np.arange(len(stretch.turns)), np.diff(stretch.starts))
        ends = (owner << SPAN_BITS) + np.where(spans == GAP, _END, spans & _END)
        cell = np.searchsorted(ends, (turn << SPAN_BITS) + start, side="right")
        cell = np.minimum(cell, stretch.starts[turn + 1] - 2)
        return _hits(
            stretch, turn, start, end, cell - stretch.starts[turn], spans[cell] == (start << SPAN_BITS) + end
        )

    return finder


def _hits(stretch: TurnBatch, turn: Ints, start: Ints, end: Ints, word: Ints, targeted: Flags) -> list[Hit]:
    cell = stretch.starts[turn] + word
    spans, entries = stretch.column("span")[cell], stretch.column("entry")[cell]
    headings = map(stretch.headings.__getitem__, turn.tolist())
    numbers = (column.tolist() for column in (start, end, word, spans >> SPAN_BITS, spans & _END))
    tags = (stretch.source.values(attribute, entries) for attribute in ("pos", "sem"))
    columns = stretch.turns[turn].tolist(), *zip(*headings, strict=True), *numbers, *tags, targeted.tolist()
    return list(map(Hit._make, zip(*columns, strict=True)))
