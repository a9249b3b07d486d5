"""Frequency lists and keywords."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Flags, Ints
from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, tr
from hualun.core.search.turn_batch import ColumnSource
from hualun.core.statistics import measures
from hualun.core.statistics.listing import CountTable, Frequency, Keyword
from hualun.core.statistics.selection import CorpusPart, condition_of
from hualun.core.statistics.words import (
    CountedWords,
    check_choice,
    groupings,
    turn_labels,
    word_units,
)

LONGEST_NGRAM = 5


class Occurrences(NamedTuple):
    """Every occurrence of a kind of item: of a word, an n-gram or a turn's label."""

    cells: Ints
    """Where each starts."""
    items: Ints
    """Each one's item, from 0 and in sorted order."""
    base: Flags
    """The cells that rates are taken over."""
    name: Callable[[int], str]
    query: Callable[[int, str], str]
    """Given an item and a further condition."""
    counted: str


def frequencies(
    source: ColumnSource, selection: CorpusPart, n: int, by: str, minimum: int
) -> CountTable[Frequency]:
    if by:
        check_choice(by, groupings(source.tags))
    words, found = _occurrences(source, selection, n, [by] if by else [], [])
    groups = words.items(by) if by else None
    group_of = groups.codes if groups else np.zeros(len(found.base), np.int64)
    sizes = np.bincount(group_of[found.base], minlength=1)
    keys, counts = np.unique(found.items * len(sizes) + group_of[found.cells], return_counts=True)
    item, group = np.divmod(keys, len(sizes))
    totals = np.bincount(found.items)[item]
    order = np.lexsort((-counts, item, -totals))
    order = order[totals[order] >= minimum]
    rates = measures.per_thousand(counts, sizes[group])

    def row(index: int) -> Frequency:
        at = order[index]
        name, condition = (groups.name(group[at]), groups.condition(group[at])) if groups else ("", "")
        query = found.query(item[at], condition)
        return Frequency(found.name(item[at]), name, int(counts[at]), float(rates[at]), query)

    fields = [name for name in Frequency._fields if by or name != "group"]
    return CountTable(len(order), row, fields, found.counted, {"item": selection.unit, "group": by})


def keywords(
    source: ColumnSource, selection: CorpusPart, n: int, part: str, minimum: int
) -> CountTable[Keyword]:
    if not (part := condition_of(part)):
        raise HualunError(tr('Say which part to compare with the rest, such as speaker="A".'))
    words, found = _occurrences(source, selection, n, [], [part])
    in_part = words.passing(part)
    size, part_size = int(found.base.sum()), int((found.base & in_part).sum())
    if part_size in (0, size):
        problem = tr("The rest has nothing to count.") if part_size else tr("This part has nothing to count.")
        raise HualunError(problem)
    # An n-gram or a turn is in the part if all its words are.
    whole = words.whole_turns(in_part) if selection.unit in turn_labels(source.tags) else _runs(in_part, n)
    totals = np.bincount(found.items)
    counts = np.bincount(found.items[whole[found.cells]], minlength=len(totals))
    rates, rest = measures.per_thousand(counts, part_size), totals - counts
    rest_rates = measures.per_thousand(rest, size - part_size)
    ratios = measures.log_ratio(counts, totals, part_size, size)
    scores = measures.log_likelihood(counts, totals, part_size, size)
    order = np.argsort(-scores, kind="stable")
    order = order[totals[order] >= minimum]

    def row(index: int) -> Keyword:
        at = order[index]
        return Keyword(
            item=found.name(at),
            frequency=int(counts[at]),
            per_thousand=float(rates[at]),
            rest=int(rest[at]),
            rest_per_thousand=float(rest_rates[at]),
            log_ratio=float(ratios[at]),
            log_likelihood=float(scores[at]),
            query=found.query(at, part),
        )

    counted = tr("{counted} The part has {n:,} of them.", counted=found.counted, n=part_size)
    return CountTable(len(order), row, Keyword._fields, counted, {"item": selection.unit})


def _occurrences(
    source: ColumnSource, selection: CorpusPart, n: int, units: list[str], conditions: list[str]
) -> tuple[CountedWords, Occurrences]:
    """Also reads what these other units and conditions need."""
    labels = turn_labels(source.tags)
    check_choice(selection.unit, [*word_units(source.tags), *labels])
    if not 1 <= n <= (1 if selection.unit in labels else LONGEST_NGRAM):
        raise HualunError(tr("An n-gram has 1 to {n} words, and turns are counted singly.", n=LONGEST_NGRAM))
    words = selection.read(source, units, conditions)
    return words, _turns(words, selection) if selection.unit in labels else _ngrams(words, selection, n)


def _ngrams(words: CountedWords, selection: CorpusPart, n: int) -> Occurrences:
    units = words.items(selection.unit)
    base = selection.counted_words(words, units)
    cells = np.flatnonzero(_runs(base, n))
    keys = np.zeros(len(cells), np.int64)
    for offset in range(n):
        if int(keys.max(initial=0) + 1) * len(units.values) >= 2**63:
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * len(units.values) + units.codes[cells + offset]
    distinct, items = np.unique(keys, return_inverse=True)
    examples = np.zeros(len(distinct), np.int64)
    examples[items] = cells

    def codes(item: int) -> Ints:
        return units.codes[examples[item] : examples[item] + n]

    return Occurrences(
        cells,
        items,
        base,
        lambda item: " ".join(map(units.name, codes(item))),
        lambda item, more: " ".join(selection.word_query(units.condition(c), more) for c in codes(item)),
        selection.describe(words, base),
    )


def _turns(words: CountedWords, selection: CorpusPart) -> Occurrences:
    labels = words.items(selection.unit)
    base = labels.present & words.whole_turns(words.passing(selection.where))
    cells = np.flatnonzero(base)
    used, items = np.unique(labels.codes[cells], return_inverse=True)
    counted = tr("Counted {turns} with a label.", turns=count_of(len(cells), "turn"))
    return Occurrences(
        cells,
        items,
        base,
        lambda item: labels.name(used[item]),
        lambda item, more: selection.turn_query(labels.condition(used[item]), more),
        selection.describe_turns(counted, words, labels.present),
    )


def _runs(flags: Flags, n: int) -> Flags:
    """Where n in a row start."""
    runs = flags.copy()
    for offset in range(1, n):
        runs &= np.roll(flags, -offset)
    return runs
