"""How well a parser's trees match the right ones."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Corpus, Flags, Label, Labels, Listing
from hualun.core.learning.contract import TreeModel
from hualun.core.learning.trees.targets import labels_by_span
from hualun.core.trees import Span

LabelledSpans = Counter[tuple[int, Span, Label]]
"""Phrases by turn, span and label."""


class TreeScores(NamedTuple):
    """The right and the proposed phrases below the roots of some trees."""

    right: LabelledSpans
    proposed: LabelledSpans

    @staticmethod
    def of(model: TreeModel, corpus: Corpus, listing: Listing) -> "TreeScores":
        scores = TreeScores(Counter(), Counter())
        for turn, (chart, tree) in enumerate(zip(model.charts(corpus, listing), corpus.trees, strict=True)):
            whole = 0, int(corpus.lengths[turn])
            proposed = (((bracket.start, bracket.end), bracket.labels) for bracket in chart.brackets())
            scores.right.update(_below_root(turn, labels_by_span(tree).items(), whole))
            scores.proposed.update(_below_root(turn, proposed, whole))
        return scores

    @property
    def found(self) -> Flags:
        """For each right phrase, whether it was proposed."""
        return np.array([phrase in self.proposed for phrase in self.right], np.bool_)

    @property
    def f1(self) -> float:
        """Labelled, in per cent."""
        total = self.right.total() + self.proposed.total()
        return 200 * (self.right & self.proposed).total() / total if total else 100.0


def _below_root(turn: int, brackets: Iterable[tuple[Span, Labels]], whole: Span) -> LabelledSpans:
    return Counter((turn, span, label) for span, labels in brackets if span != whole for label in labels)
