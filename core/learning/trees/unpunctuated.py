"""Lets a parser that has never seen punctuation read a punctuated turn: it reads the words between."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hualun.core.corpus import Corpus, Flags, Labels
from hualun.core.learning.contract import Bracket, Chart
from hualun.core.trees import Span

_ENOUGH_MARKS, _ENOUGH_SHARE = 30, 0.01


def has_marks(corpus: Corpus) -> bool:
    """Whether its trees have enough punctuation and other marks to show where those belong."""
    return int(corpus.marks.sum()) >= min(_ENOUGH_MARKS, _ENOUGH_SHARE * len(corpus.form))


def words_to_read(corpus: Corpus) -> Flags:
    """All but the marks. A turn of nothing but marks is read whole."""
    only_marks = np.logical_and.reduceat(corpus.marks, corpus.starts[:-1])
    read: Flags = ~corpus.marks | only_marks.repeat(corpus.lengths)
    return read


def narrowed(corpus: Corpus, read: Flags) -> Corpus:
    """The same turns, with only these words."""
    return replace(
        corpus,
        form=corpus.form[read],
        pos=corpus.pos[read],
        sem=corpus.sem[read],
        segmented=corpus.segmented[read],
        lengths=np.add.reduceat(read, corpus.starts[:-1], dtype=np.int64),
    )


@dataclass(frozen=True)
class ChartRoundMarks:
    """The chart of a turn's words, as one of the whole turn. Only the root begins or ends with a mark."""

    chart: Chart
    places: Sequence[int]
    """Where each word that was read stands in the turn."""
    length: int

    def brackets(self, kept: Collection[Span] = (), removed: Collection[Span] = ()) -> list[Bracket]:
        own = {span: self._inner(span) for span in kept if self._has_words(span)}
        inner_kept = set(own.values())
        exact = (span for span in removed if self._has_words(span) and self._outer(self._inner(span)) == span)
        with_edge_marks = [(span, inner) for span, inner in own.items() if span != self._outer(inner)]
        found = []
        for bracket in self.chart.brackets(inner_kept, set(map(self._inner, exact)) - inner_kept):
            start, end = self._outer((bracket.start, bracket.end))
            # A phrase that holds a kept one must hold the marks at that one's edges too.
            for (first, last), (inner_first, inner_last) in with_edge_marks:
                if bracket.start <= inner_first and inner_last <= bracket.end:
                    start, end = min(start, first), max(end, last)
            if (start, end) not in removed:
                found.append(bracket._replace(start=start, end=end))
        return found

    def labels(self, start: int, end: int) -> dict[Labels, float]:
        return self.chart.labels(*self._inner((start, end)))

    def _inner(self, span: Span) -> Span:
        return bisect_left(self.places, span[0]), bisect_left(self.places, span[1])

    def _outer(self, span: Span) -> Span:
        start, end = span
        return (
            (0, self.length)
            if end - start == len(self.places)
            else (self.places[start], self.places[end - 1] + 1)
        )

    def _has_words(self, span: Span) -> bool:
        start, end = self._inner(span)
        return start < end
