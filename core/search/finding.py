"""From a query and a project's turns to hits, a batch at a time."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise, repeat

import numpy as np

from hualun.core.corpus import Flags, Ints
from hualun.core.progress import report
from hualun.core.search.hits import Hit
from hualun.core.search.matches import NO_TARGET
from hualun.core.search.matching import Matcher
from hualun.core.search.query import Cql, Need, PhraseScope, PlainText, Query, attributes, needs
from hualun.core.search.turn_batch import SPAN_BITS, SPAN_END, ColumnSource, TurnBatch, column_of
from hualun.core.search.variants import count_spellings, may_be_written, spellings, variants
from hualun.core.turns import joint

# In characters. The first batch fills a screen soon; the largest keeps no other thread waiting.
_FIRST_BATCH = 6000
_LARGEST_BATCH = 64_000
_OPENING_TURNS = 1000
_MOST_SPELLINGS = 4
"""The database looks through all the text once for each."""

Finder = Callable[[TurnBatch], list[Hit]]


def find(query: Query, source: ColumnSource) -> Iterator[list[Hit]]:
    """Yields the hits in reading order, in batches that are never empty."""
    if isinstance(query, Cql):
        finder, needed = _cql_finder(query), needs(query.pattern)
    else:
        finder, needed = _text_finder(query), list(_text_needs(query))
    bracketed = isinstance(query, Cql) and isinstance(query.scope, PhraseScope)
    return filter(None, map(finder, batches(source, needed, bracketed)))


def batches(source: ColumnSource, needed: list[Need], bracketed: bool = False) -> Iterator[TurnBatch]:
    """The turns that may have what is needed, in reading order."""
    return (TurnBatch(source, turns) for turns in _parts(source, needed, bracketed) if len(turns))


def _text_needs(query: PlainText) -> Iterator[Need]:
    """Asks for each run of characters that have no variants, and for each piece's start in all spellings."""
    for piece in query.text.split():
        for fixed, run in groupby(piece, lambda character: query.exact or len(variants(character)) == 1):
            if fixed:
                yield Need(frozenset(["".join(run)]), "text")
        if not query.exact:
            length = 1
            while length < len(piece) and count_spellings(piece[: length + 1]) <= _MOST_SPELLINGS:
                length += 1
            yield Need(spellings(piece[:length]), "text")


def _parts(source: ColumnSource, needed: list[Need], bracketed: bool) -> Iterator[Ints]:
    # A frequent word fills a screen from the opening turns, sooner than all its turns could be listed.
    turns, lengths = source.turns([], False, _OPENING_TURNS)
    yield (opening := turns[np.cumsum(lengths) <= _FIRST_BATCH])
    turns, lengths = source.turns(needed, bracketed)
    before, start, size = np.cumsum(lengths) - lengths, int(np.isin(turns, opening).sum()), _FIRST_BATCH
    while start < len(turns):
        report(start / len(turns))
        end = int(np.searchsorted(before, before[start] + size))
        yield turns[start:end]
        start, size = end, min(2 * size, _LARGEST_BATCH)


def _cql_finder(query: Cql) -> Finder:
    matcher = Matcher(query)
    # Each column narrows down the turns for which the next is read.
    columns = sorted({column_of(name) for name in attributes(query.pattern)}) or ["entry"]

    def finder(batch: TurnBatch) -> list[Hit]:
        for column in columns:
            batch.column(column)
            found = matcher.match(batch, last=column == columns[-1])
            if not len(found.turn):
                return []
            batch = batch.keep(found.turn)
        turn = np.unique(found.turn, return_inverse=True)[1]
        spans, first = batch.column("span"), batch.starts[turn]
        start, end = spans[first + found.start] >> SPAN_BITS, spans[first + found.end - 1] & SPAN_END
        lacking = found.target == NO_TARGET
        word = np.where(lacking, found.start, found.target)
        return _hits(batch, turn, start, end, word, ~(lacking & query.marked))

    return finder


def _text_finder(query: PlainText) -> Finder:
    pieces = query.text.split()
    # Between Chinese words a space is a pause, which the text may or may not have.
    gaps = [r"\s+" if joint(left, right) else r"\s*" for left, right in pairwise(pieces)]
    # The text is searched as it stands, so its offsets hold whatever the spelling.
    spelt = (
        re.escape(piece) if query.exact else "".join(f"[{re.escape(variants(c))}]" for c in piece)
        for piece in pieces
    )
    pattern = re.compile("".join(piece + gap for piece, gap in zip(spelt, [*gaps, ""], strict=True)))

    typed = "".join(pieces)

    def spans_in(line: str) -> Iterator[tuple[int, int]]:
        at = 0
        while match := pattern.search(line, at):
            places = (place for place in range(*match.span()) if not line[place].isspace())
            if match[0] == typed or all(map(may_be_written, typed, repeat(line), places)):
                yield match.span()
                at = match.end()
            else:
                at = match.start() + 1

    def finder(batch: TurnBatch) -> list[Hit]:
        found = [(at, *span) for at, (_, _, line) in enumerate(batch.headings) for span in spans_in(line)]
        if not found:
            return []
        turn, start, end = np.array(found, np.int64).T
        spans = batch.column("span")
        cell = np.minimum(batch.cells_at(turn, start), batch.starts[turn + 1] - 2)
        return _hits(
            batch, turn, start, end, cell - batch.starts[turn], spans[cell] == (start << SPAN_BITS) + end
        )

    return finder


def _hits(batch: TurnBatch, turn: Ints, start: Ints, end: Ints, word: Ints, targeted: Flags) -> list[Hit]:
    cell = batch.starts[turn] + word
    spans, ids = batch.column("span")[cell], batch.turns[turn]
    # Unless the query needed them all, only the hits' own tags are read.
    entries = batch.column("entry")[cell] if "entry" in batch.columns else batch.source.tag_codes(ids, word)
    dialogs, speakers, texts = zip(*map(batch.headings.__getitem__, turn.tolist()), strict=True)
    offsets = (column.tolist() for column in (start, end, word, spans >> SPAN_BITS, spans & SPAN_END))
    tags = (batch.source.values(attribute, entries) for attribute in ("pos", "sem"))
    numbers = batch.source.numbers(ids, dialogs)
    columns = ids.tolist(), dialogs, speakers, texts, *offsets, *tags, targeted.tolist(), numbers
    return list(map(Hit._make, zip(*columns, strict=True)))
