"""The mistakes that an annotator would meet in new dialogs.

Unlike the papers' open test, whose lexicon covers every dialog, this one has new words and new senses.
"""

from collections import Counter
from collections.abc import Set
from typing import NamedTuple, cast

import numpy as np

from hualun.core.corpus import Corpus, Listing
from hualun.core.learning.contract import SenseModel
from hualun.core.learning.evaluation import EvaluationSetup, choices, right_words
from hualun.core.tags import TagIds
from hualun.core.turns import Place


class Mistake(NamedTuple):
    """A confirmed word for which the model chose another sense."""

    place: Place
    form: str
    right: TagIds
    chosen: TagIds
    new_word: bool
    """Whether the lexicon would have lacked the word."""


class ErrorAnalysis(NamedTuple):
    """A model's mistakes in dialogs that it never saw."""

    mistakes: list[Mistake]
    confusions: Counter[tuple[TagIds, TagIds]]
    """How often each right sense got each chosen one."""
    dialogs: int
    """How many were left out whole; 0 where the end of the only one was."""


def analyse_errors(setup: EvaluationSetup) -> ErrorAnalysis:
    """Trains on some dialogs, and tags the others with the lexicon as it would be without them."""
    training, testing = setup.split_whole_dialogs("senses")
    listing = listing_before(testing, training, setup.listing, setup.senses_from_dialogs)
    model = cast(SenseModel, setup.fit("senses", training, listing))
    chosen = choices(model, testing, listing)
    right_pairs = _pairs(testing)
    chosen_pairs = [(pos, sem) for pos, sem in chosen.tolist()]
    mistakes = []
    for word in np.flatnonzero(testing.confirmed & ~right_words(testing, chosen)).tolist():
        form = testing.forms[testing.form[word]]
        mistakes.append(
            Mistake(testing.place(word), form, right_pairs[word], chosen_pairs[word], form not in listing)
        )
    confirmed = np.flatnonzero(testing.confirmed).tolist()
    confusions = Counter((right_pairs[word], chosen_pairs[word]) for word in confirmed)
    return ErrorAnalysis(mistakes, confusions, len(np.setdiff1d(testing.dialog_ids, training.dialog_ids)))


def listing_before(
    testing: Corpus, training: Corpus, listing: Listing, from_dialogs: Set[tuple[str, TagIds]]
) -> Listing:
    """The lexicon without the senses that came from the `testing` turns alone."""
    trained = _used_senses(training)
    later = (_used_senses(testing) & from_dialogs) - trained
    earlier = dict(listing)
    for form in {form for form, _ in later} & earlier.keys():
        earlier[form] = tuple(pair for pair in listing[form] if (form, pair) not in later)
        if not earlier[form]:
            del earlier[form]
    # 我/r is not listed beside 我/r/person, but would have been before that came.
    emptied = listing.keys() - earlier.keys()
    for form, pair in sorted((form, pair) for form, pair in trained if form in emptied):
        earlier[form] = (*earlier.get(form, ()), pair)
    return earlier


def _pairs(corpus: Corpus) -> list[TagIds]:
    return list(zip(corpus.pos.tolist(), corpus.sem.tolist(), strict=True))


def _used_senses(corpus: Corpus) -> set[tuple[str, TagIds]]:
    used = set(zip(corpus.form.tolist(), _pairs(corpus), strict=True))
    return {(corpus.forms[form], pair) for form, pair in used if any(pair)}
