"""A reference's parser, translated into a project's tag ids."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hualun.core.corpus import Corpus, Labels, Listing
from hualun.core.learning.contract import Arrays, Bracket, Chart, TreeModel
from hualun.core.trees import Span

OWN_TREES = 150
"""A project's own parser takes over at so many complete trees, or at as many as the reference has."""


@dataclass(frozen=True)
class BorrowedParser:
    """A `TreeModel` for a project. `to_ours` gives the project's id for each tag of the reference, or 0."""

    model: TreeModel
    listing: Listing
    to_ours: Mapping[int, int]

    def arrays(self) -> Arrays:
        return self.model.arrays()

    def charts(self, corpus: Corpus, listing: Listing) -> Sequence[Chart]:
        to_theirs = {ours: theirs for theirs, ours in self.to_ours.items() if ours}
        pos = np.array([to_theirs.get(tag, 0) for tag in corpus.pos.tolist()], np.int64)
        charts = self.model.charts(replace(corpus, pos=pos, sem=np.zeros_like(pos)), self.listing)
        return [_TranslatedChart(chart, self.to_ours) for chart in charts]


@dataclass(frozen=True)
class _TranslatedChart:
    """A chart with the project's ids. A label that the project lacks becomes 0, and is never proposed."""

    chart: Chart
    to_ours: Mapping[int, int]

    def brackets(self, kept: Collection[Span] = (), removed: Collection[Span] = ()) -> list[Bracket]:
        return [each._replace(labels=self._ours(each.labels)) for each in self.chart.brackets(kept, removed)]

    def labels(self, start: int, end: int) -> dict[Labels, float]:
        return {self._ours(labels): chance for labels, chance in self.chart.labels(start, end).items()}

    def _ours(self, labels: Labels) -> Labels:
        return tuple((self.to_ours.get(label, 0), role) for label, role in labels)
