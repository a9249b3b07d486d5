"""One queue of everything suspect, made in rounds of which each knows more than the last."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from hualun.core.corpus import Corpus, Listing
from hualun.core.learning.contract import Family
from hualun.core.one_core import one_core
from hualun.core.progress import report, stage
from hualun.core.review.brackets import suspect_brackets
from hualun.core.review.cross_validation import cross_validate
from hualun.core.review.missing_senses import suspect_entries
from hualun.core.review.segmentation import suspect_cuts
from hualun.core.review.suspects import PairNamer, Suspect
from hualun.core.review.tags import TagReview

MOST_ENCODED_WORDS = 100_000
"""The `pretrained` model judges no more, since each word has to be encoded first."""


def rounds(
    corpus: Corpus, listing: Listing, names: PairNamer, limit: int, family: Family = "default"
) -> Iterator[list[Suspect]]:
    """Whole queues, the worst suspect first: from counts at once, and last with the opinion of a model.

    Up to `limit` are taken from each of tags, cuts and brackets.
    """
    if not len(spoken := corpus.without_untagged_marks()):
        yield []
        return
    with stage(0.05, 0.1):
        review = TagReview(spoken, listing, names)
    yield _worst_first(tags := review.suspects(limit))

    report(0.1)
    cuts = suspect_cuts(corpus, names, limit)
    with stage(0.12, 0.15):
        brackets = suspect_brackets(corpus, limit)
    with stage(0.15, 0.2):
        entries = suspect_entries(spoken, listing, names)

    def with_the_rest(tags: list[Suspect]) -> list[Suspect]:
        doubted = {suspect.place for suspect in tags}
        return _worst_first(tags, [each for each in entries if each.place not in doubted], cuts, brackets)

    yield with_the_rest(tags)

    too_long = family == "pretrained" and len(spoken.form) > MOST_ENCODED_WORDS
    with stage(0.2, 0.5 if too_long else 1), one_core():
        opinions = cross_validate(spoken, listing, "default" if too_long else family)
    yield with_the_rest(review.suspects(limit, opinions))

    if too_long:
        worst = np.argsort(-review.turn_scores(opinions), kind="stable")
        turns = worst[: spoken.lengths[worst].cumsum().searchsorted(MOST_ENCODED_WORDS) + 1]
        with stage(0.5, 1), one_core():
            better = cross_validate(spoken, listing, family, turns)
        yield with_the_rest(review.suspects(limit, better.or_else(opinions)))


def _worst_first(*kinds: list[Suspect]) -> list[Suspect]:
    return sorted(chain(*kinds), key=lambda suspect: (-suspect.chance, -suspect.score))
