"""Guesses a new word's POS from rjieba's dictionary, for a project that has no model to ask yet."""

from collections import Counter
from functools import lru_cache
from itertools import islice

from hualun.core.learning.characters.dictionary import simplify
from hualun.core.lexicon import Lexicon

_ENTRIES_ASKED = 100


def dictionary_pos(form: str, lexicon: Lexicon) -> str:
    """A POS of the project's, or "" if none fits. Only a project with no POS tags is offered rjieba's own.

    Entries that rjieba tags alike decide. Without any, its tag is taken, or one that begins it: u for uj.
    """
    theirs = _rjieba_tag(form)
    if not lexicon.tags.of("pos"):
        return theirs
    alike = Counter(
        sense.pos
        for other in islice(lexicon.listing, _ENTRIES_ASKED)
        if _rjieba_tag(other) == theirs
        for sense in lexicon.listed(other)
    )
    names = [pos for pos, _ in alike.most_common(1)]
    names += ["nx"] if theirs == "eng" else [theirs, theirs[:1]]
    names += [] if lexicon.listing else ["n"]
    return next((name for name in names if lexicon.tags.find("pos", name)), "")


@lru_cache(1 << 14)
def _rjieba_tag(form: str) -> str:
    """rjieba's tag for the word, or for its last part, which is usually its head."""
    import rjieba

    pos: str = rjieba.tag(simplify(form))[-1][1]
    return pos
