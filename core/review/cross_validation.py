"""What a sense model makes of each confirmed word, having trained on other turns only."""

from typing import NamedTuple, cast

import numpy as np

from hualun.core.corpus import Corpus, Flags, Ints, Listing
from hualun.core.learning import jobs
from hualun.core.learning.contract import Family, Ranking, SenseModel, finish
from hualun.core.learning.network.training import in_groups, spans
from hualun.core.progress import part, report, stage
from hualun.core.review.votes import Doubles

FEWEST_WORDS = 200
"""A model that has seen fewer has no opinion worth hearing."""
MOST_WORDS = 40_000
"""No model trains on more, so that training takes no longer on a huge corpus."""
_FOLDS = 5
_BLOCK = 2000
_GUESSES = 4


class Opinions(NamedTuple):
    """What the models make of each word, a row for each. Both chances are 0 where no model spoke."""

    own: Doubles
    """The chance of the confirmed sense."""
    rival: Doubles
    """The chance of the likeliest other sense."""
    pair: Ints
    """That sense."""

    def or_else(self, others: "Opinions") -> "Opinions":
        """These opinions, and the others where these have none."""
        spoke = (self.own + self.rival) > 0
        return Opinions(
            np.where(spoke, self.own, others.own),
            np.where(spoke, self.rival, others.rival),
            np.where(spoke[:, None], self.pair, others.pair),
        )


def agree(first: Ints, second: Ints) -> Flags:
    """Whether two rows of POS and class are the same sense, though one may be told less fully."""
    same: Flags = ((first == second) | (first == 0) | (second == 0)).all(axis=1)
    return same


def cross_validate(
    corpus: Corpus, listing: Listing, family: Family = "default", judged: Ints | None = None
) -> Opinions:
    """The opinions on every turn that has a confirmed word, or on the `judged` ones among them."""
    size, confirmed = len(corpus.form), int(corpus.confirmed.sum())
    opinions = Opinions(np.zeros(size), np.zeros(size), np.zeros((size, 2), np.int64))
    turns = np.random.default_rng(0).permutation(corpus.turns_with(corpus.confirmed))
    if confirmed < FEWEST_WORDS or len(turns) < 2:
        return opinions
    folds = min(len(turns), _FOLDS if confirmed < 2 * MOST_WORDS else 2)
    for fold in range(folds):
        held = np.arange(len(turns)) % folds == fold
        asked = turns[held] if judged is None else np.intersect1d(turns[held], judged)
        with part(fold, folds):
            _judge(corpus, listing, family, turns[~held], asked, opinions)
    return opinions


def _judge(
    corpus: Corpus, listing: Listing, family: Family, others: Ints, held: Ints, opinions: Opinions
) -> None:
    trainer, heard = jobs.trainer("senses", family), _without_hearsay(listing, corpus.take(others))
    sample = np.sort(others[: corpus.lengths[others].cumsum().searchsorted(MOST_WORDS) + 1])
    with stage(0, 0.5):
        trained = finish(trainer.train(corpus.take(sample), listing, trainer.defaults))
    blocks = in_groups(np.sort(held), corpus.lengths, _BLOCK)
    for number, turns in enumerate(blocks):
        report((1 + number / len(blocks)) / 2)
        block = corpus.take(turns)
        found = _weigh(cast(SenseModel, trained.model).rank(block, heard, _GUESSES), block)
        for column, values in zip(opinions, found, strict=True):
            column[spans(corpus.starts[turns], block.lengths)] = values


def _without_hearsay(listing: Listing, others: Corpus) -> Listing:
    """The lexicon without words whose one sense no other turn backs, since a wrong tag may have added it."""
    used = {others.forms[index] for index in np.unique(others.form[others.confirmed]).tolist()}
    return {form: pairs for form, pairs in listing.items() if len(pairs) > 1 or form in used}


def _weigh(ranking: Ranking, block: Corpus) -> Opinions:
    word = np.repeat(np.arange(len(block.form)), np.diff(ranking.starts))
    pairs = np.stack([ranking.pos, ranking.sem], axis=1)
    agrees = agree(pairs, np.stack([block.pos, block.sem], axis=1)[word])
    against = np.where(agrees, 0, ranking.probability.astype(np.float64))
    rival = np.lexsort((-against, word))[ranking.starts[:-1]]
    # A sense that is not among the guesses has at most the least of their chances, and what they leave.
    left_over = 1 - np.bincount(word, ranking.probability)
    at_most = np.minimum(left_over, np.minimum.reduceat(ranking.probability, ranking.starts[:-1])).clip(0)
    own = np.where(np.bincount(word, agrees) > 0, np.bincount(word, ranking.probability * agrees), at_most)
    return Opinions(own, against[rival], pairs[rival])
