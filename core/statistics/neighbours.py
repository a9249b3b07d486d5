"""What goes with what: the collocates of a word, and which kind of turn follows which."""

from typing import Literal, get_args

import numpy as np

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, tr
from hualun.core.search.conditions import near
from hualun.core.search.query import PREVIOUS
from hualun.core.search.turn_batch import ColumnSource
from hualun.core.statistics import measures
from hualun.core.statistics.listing import Collocate, CountTable, Transition
from hualun.core.statistics.selection import CorpusPart, word_or_condition
from hualun.core.statistics.words import all_of, check_choice, turn_kinds, word_units

Measure = Literal["log_dice", "mi", "log_likelihood", "frequency"]
WIDEST_WINDOW = 20


def collocations(
    source: ColumnSource, selection: CorpusPart, node: str, left: int, right: int, sort: Measure, minimum: int
) -> CountTable[Collocate]:
    """A word counts once, however many nodes it stands near."""
    check_choice(selection.unit, word_units(source.tags))
    check_choice(sort, get_args(Measure))
    if not (node := word_or_condition(node)):
        raise HualunError(tr('Give a word, or a test such as pos="v", to find its collocates.'))
    if not 0 <= min(left, right) <= max(left, right) <= WIDEST_WINDOW or not left + right:
        raise HualunError(tr("The window has 0 to {n} words a side, and one at least.", n=WIDEST_WINDOW))
    words = selection.read(source, conditions=[node])
    items = words.items(selection.unit)
    base, nodes = selection.counted_words(words, items), words.passing(node) & words.passing(selection.where)
    # Seen from the collocate, the window is the other way round.
    in_window = base & near(nodes, words.starts, -right, left)
    all_counts = np.bincount(items.codes[in_window])
    item = np.flatnonzero(all_counts >= max(minimum, 1))
    counts, totals = all_counts[item], np.bincount(items.codes[base])[item]
    size, window_size, node_count = int(base.sum()), int(in_window.sum()), int(nodes.sum())
    scores = {
        "log_dice": measures.log_dice(counts, totals, node_count),
        "mi": measures.mutual_information(counts, totals, window_size, size),
        "log_likelihood": measures.log_likelihood(counts, totals, window_size, size),
    }
    order = np.lexsort((-counts, -scores.get(sort, counts)))

    def row(index: int) -> Collocate:
        at = order[index]
        collocate = selection.word_query(items.condition(item[at]))
        return Collocate(
            item=items.name(item[at]),
            frequency=int(counts[at]),
            total=int(totals[at]),
            **{name: float(values[at]) for name, values in scores.items()},
            query=f"(meet {collocate} [{all_of(node, selection.where)}] {-right} {left})",
        )

    counted = selection.describe(words, base)
    counted = tr("The node has {hits}. {counted}", hits=count_of(node_count, "hit"), counted=counted)
    return CountTable(len(order), row, Collocate._fields, counted, {"item": selection.unit})


def transitions(source: ColumnSource, selection: CorpusPart) -> CountTable[Transition]:
    """Counts the turns that have a label and directly follow one that has, in the same dialog."""
    layer, before = selection.unit, PREVIOUS + selection.unit
    check_choice(layer, turn_kinds(source.tags))
    words = selection.read(source, [before])
    labels, previous = words.items(layer), words.items(before)
    turns = labels.present & previous.present & words.whole_turns(words.passing(selection.where))
    firsts, seconds = previous.codes[turns], labels.codes[turns]
    pairs, counts = np.unique(np.stack([firsts, seconds]), axis=1, return_counts=True)
    first, second = pairs
    after_first, totals = np.bincount(firsts)[first], np.bincount(seconds)[second]
    scores = measures.log_likelihood(counts, totals, after_first, len(firsts))
    order = np.argsort(-counts, kind="stable")

    def row(index: int) -> Transition:
        at = order[index]
        one, other = previous.name(first[at]), labels.name(second[at])
        query = selection.turn_query(previous.condition(first[at]), labels.condition(second[at]))
        percent = float(100 * counts[at] / after_first[at])
        return Transition(one, other, int(counts[at]), percent, float(scores[at]), query)

    counted = tr(
        "Counted {turns} with a label, each straight after another.", turns=count_of(len(firsts), "turn")
    )
    counted = selection.describe_turns(counted, words, labels.present & previous.present)
    return CountTable(len(order), row, Transition._fields, counted, {})
