"""Turns the weight of the evidence against an annotation into the chance that it is wrong."""

from typing import NamedTuple

import numpy as np

from hualun.core.review.votes import Doubles

LIKELY = 0.5
"""Above this chance, a suspect is more likely wrong than right."""
USUAL_RATE = 0.005
"""The share of its annotations that a project is taken to have wrong, until they show otherwise."""
_USUAL_WORDS = 1000
"""How many words it takes to show otherwise."""
_PLANTED_RATE = 0.02
_ROUNDS = 30


class ChanceCurve(NamedTuple):
    """A logistic curve from a score to a chance, fitted on corpora with 2% of their tags made wrong."""

    slope: float
    intercept: float

    def chances(self, scores: Doubles, rate: float = USUAL_RATE) -> Doubles:
        """In a project that has this share wrong."""
        log_odds = self.slope * scores + self.intercept + _log_odds(rate) - _log_odds(_PLANTED_RATE)
        chances: Doubles = 1 / (1 + np.exp(-log_odds))
        return chances

    def error_rate(self, scores: Doubles, words: int) -> float:
        """The share of so many words that are wrong, given the scores of the suspects among them.

        The rate and the chances follow from each other, so expectation-maximisation finds both.
        """
        rate = USUAL_RATE
        for _ in range(_ROUNDS):
            rate = (self.chances(scores, rate).sum() + _USUAL_WORDS * USUAL_RATE) / (words + _USUAL_WORDS)
        return rate


COUNTS_ALONE = ChanceCurve(1.47, -2.7)
WITH_MODEL = ChanceCurve(1.15, -3.3)


def _log_odds(chance: float) -> float:
    return float(np.log(chance / (1 - chance)))
