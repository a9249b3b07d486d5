"""One queue of everything suspect."""

from hualun.core.corpus import Corpus, Listing
from hualun.core.learning.contract import Progress, T, Work, watched
from hualun.core.review.brackets import suspect_brackets
from hualun.core.review.cross_validation import cross_validate
from hualun.core.review.missing_senses import suspect_entries
from hualun.core.review.segmentation import suspect_cuts
from hualun.core.review.suspects import PairNamer, Suspect
from hualun.core.review.tags import suspect_tags


def suspects(corpus: Corpus, listing: Listing, names: PairNamer, limit: int) -> Work[list[Suspect]]:
    """The most suspect first. Up to `limit` are taken from each of tags, cuts and brackets."""
    if not len(corpus):
        return []
    opinions = yield from _between(0.05, 0.8, cross_validate(corpus, listing))
    found = yield from _between(0.8, 0.85, suspect_tags(corpus, listing, opinions, names, limit))
    doubted = {suspect.place for suspect in found}
    lacking = yield from _between(0.85, 0.92, suspect_entries(corpus, listing, names))
    found += [suspect for suspect in lacking if suspect.place not in doubted]
    yield Progress(0, 0.92)
    found += suspect_cuts(corpus, names, limit)
    found += yield from _between(0.95, 1, suspect_brackets(corpus, limit))
    return sorted(found, key=lambda suspect: -suspect.score)


def _between(start: float, end: float, work: Work[T]) -> Work[T]:
    return watched(work, lambda progress: Progress(0, start + progress.done * (end - start)))
