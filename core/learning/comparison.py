"""Compares a model in use with what training on today's data would give, on the same unseen turns.

The held-out scores of two runs cannot decide that: they come from different turns, and a small run has none.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple, cast

import numpy as np

from hualun.core.corpus import Corpus, Flags, Listing
from hualun.core.learning.characters.scores import gold_cuts
from hualun.core.learning.contract import CutModel, Job, Model, SenseModel, TreeModel
from hualun.core.learning.evaluation import EvaluationSetup, choices, right_words
from hualun.core.learning.mistakes import listing_before
from hualun.core.learning.trees.scores import TreeScores
from hualun.core.progress import report

_FEWEST_TURNS, _MOST_TURNS = 20, 500
_STANDARD_ERRORS = 2


class HeadToHead(NamedTuple):
    """How many words or cuts only one of the two models got right."""

    old_only: int = 0
    new_only: int = 0

    @property
    def new_is_clearly_better(self) -> bool:
        return self.new_only - self.old_only > self._noise

    @property
    def old_is_clearly_better(self) -> bool:
        return self.old_only - self.new_only > self._noise

    @property
    def _noise(self) -> float:
        """The difference that chance could make, by McNemar's test."""
        return _STANDARD_ERRORS * sqrt(self.old_only + self.new_only)


def compare(old: Model, job: Job, setup: EvaluationSetup, unseen_turns: Sequence[int]) -> HeadToHead:
    """Trains a new model without some turns, and tests both on those.

    They are drawn from the ids of turns that the old model never saw, of which half are left for the new one
    to learn from. Where those are too few, others make up the number, which favours the old model.
    """
    corpus = setup.training_turns(job)
    unseen = np.isin(corpus.turn_ids, unseen_turns)
    count = min(max(int(unseen.sum()) // 2, _FEWEST_TURNS), len(corpus) // 3, _MOST_TURNS)
    if not count:
        return HeadToHead()
    drawn = np.random.default_rng(setup.seed).permutation(len(corpus))
    tested = np.zeros(len(corpus), np.bool_)
    tested[drawn[np.argsort(~unseen[drawn], kind="stable")][:count]] = True
    training, testing = corpus.take(np.flatnonzero(~tested)), corpus.take(np.flatnonzero(tested))
    listing = listing_before(testing, training, setup.listing, setup.senses_from_dialogs)
    new = setup.fit(job, training, listing)
    old_right = _right_decisions(old, job, testing, listing)
    report(1)
    new_right = _right_decisions(new, job, testing, listing)
    return HeadToHead(int((old_right & ~new_right).sum()), int((new_right & ~old_right).sum()))


def _right_decisions(model: Model, job: Job, corpus: Corpus, listing: Listing) -> Flags:
    """Whether the model is right about each confirmed word, each phrase, or each place between characters."""
    if job == "senses":
        right: Flags = right_words(corpus, choices(cast(SenseModel, model), corpus, listing))
        return right.compress(corpus.confirmed)
    if job == "trees":
        return TreeScores.of(cast(TreeModel, model), corpus, listing).found
    texts, gold = gold_cuts(corpus, job)
    found = cast(CutModel, model).cut(texts, listing)
    return np.concatenate(
        [
            ~np.isin(np.arange(1, len(text)), np.setxor1d(gold_ends, found_ends))
            for text, gold_ends, found_ends in zip(texts, gold, found, strict=True)
        ]
    )
