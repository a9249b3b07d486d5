"""One queue of everything suspect."""

from hualun.core.corpus import Corpus, Listing
from hualun.core.one_core import one_core
from hualun.core.progress import report, stage
from hualun.core.review.brackets import suspect_brackets
from hualun.core.review.cross_validation import cross_validate
from hualun.core.review.missing_senses import suspect_entries
from hualun.core.review.segmentation import suspect_cuts
from hualun.core.review.suspects import PairNamer, Suspect
from hualun.core.review.tags import suspect_tags


@one_core()
def suspects(corpus: Corpus, listing: Listing, names: PairNamer, limit: int) -> list[Suspect]:
    """The suspects, the worst first. Up to `limit` are taken from each of tags, cuts and brackets."""
    if not len(corpus):
        return []
    with stage(0.05, 0.8):
        opinions = cross_validate(corpus, listing)
    with stage(0.8, 0.85):
        found = suspect_tags(corpus, listing, opinions, names, limit)
    doubted = {suspect.place for suspect in found}
    with stage(0.85, 0.92):
        found += [each for each in suspect_entries(corpus, listing, names) if each.place not in doubted]
    report(0.92)
    found += suspect_cuts(corpus, names, limit)
    with stage(0.95, 1):
        found += suspect_brackets(corpus, limit)
    return sorted(found, key=lambda suspect: -suspect.score)
