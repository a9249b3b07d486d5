"""How many of a sense model's suggestions are to be expected wrong."""

from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Corpus, Listing
from hualun.core.learning.contract import SenseModel
from hualun.core.learning.network.training import in_groups
from hualun.core.progress import report

_WORDS_AT_ONCE = 2000


class ExpectedErrors(NamedTuple):
    """How many wrong suggestions are to be expected among the unconfirmed words, by id."""

    turns: dict[int, float]
    """The most doubtful first."""
    dialogs: dict[int, float]


def expected_errors(model: SenseModel, corpus: Corpus, listing: Listing) -> ExpectedErrors:
    corpus = corpus.without_untagged_marks()
    corpus = corpus.take(corpus.turns_with(~corpus.confirmed))
    expected = np.zeros(len(corpus))
    for turns in in_groups(np.arange(len(corpus)), corpus.lengths, _WORDS_AT_ONCE):
        part = corpus.take(turns)
        ranking = model.rank(part, listing)
        wrong = (1 - ranking.probability[ranking.starts[:-1]]) * ~part.confirmed
        expected[turns] = np.add.reduceat(wrong, part.starts[:-1])
        report(turns[-1] / len(corpus))
    order = np.argsort(-expected, kind="stable")
    dialogs, dialog = np.unique(corpus.dialog_ids, return_inverse=True)
    return ExpectedErrors(
        dict(zip(corpus.turn_ids[order].tolist(), expected[order].tolist(), strict=True)),
        dict(zip(dialogs.tolist(), np.bincount(dialog, expected).tolist(), strict=True)),
    )
