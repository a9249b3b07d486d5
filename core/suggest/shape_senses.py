"""Suggests senses for numbers, times and sounds by their shape, since most of them are new words."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from hualun.core.lexicon import Lexicon
from hualun.core.tags import TagPair, TagSets
from hualun.core.tokens import MarkKind, TokenRules, mark_kind, shape

_NUMERAL_TAGS = "m", "CD", "Neu", "NUM"
_TIME_TAGS = "t", "NT", "Nd"
_USUAL_TAGS = {
    "number": (_NUMERAL_TAGS, "number"),
    "phone": (_NUMERAL_TAGS, "number"),
    "clock": (_TIME_TAGS, "clock"),
    "date": (_TIME_TAGS, "date"),
}
"""For each shape, what the common tag sets call its POS, and its class in the Meeting tag sets."""
_NUMERALS = "三", "四", "五", "六", "七", "八", "九", "十"


def senses_by_shape(form: str, lexicon: Lexicon) -> list[TagPair]:
    """The likely senses of a token with a telling shape, best first and all within the tag sets.

    The project's own entries of that shape decide. Until it has any, its Chinese numerals do for a number,
    and then the usual names of tags.
    """
    if not (group := _group(form)):
        return []
    if found := _senses_of(_listed_by_group(lexicon.token_rules).get(group, ()), lexicon):
        return found
    if group not in _USUAL_TAGS:
        return []
    usual = _usual_pair(group, lexicon.tags)
    numerals = _senses_of(_NUMERALS, lexicon)
    return (numerals or usual) if group in ("number", "phone") else (usual or numerals)


def _group(form: str) -> str | None:
    if mark_kind(form) == MarkKind.SOUND:
        return "sound"
    # Latin words are of every part of speech.
    return None if form.isalpha() or (found := shape(form)) == "latin" else found


@lru_cache(4)
def _listed_by_group(rules: TokenRules) -> dict[str | None, list[str]]:
    """A few hundred entries of each group, which tell enough."""
    groups: dict[str | None, list[str]] = {}
    for form in sorted(rules.unusual):
        groups.setdefault(_group(form), []).append(form)
    return {group: forms[:: len(forms) // 200 + 1] for group, forms in groups.items()}


def _senses_of(forms: Iterable[str], lexicon: Lexicon) -> list[TagPair]:
    counts = Counter(pair for form in forms for pair in lexicon.listing.get(form, ()))
    return [lexicon.tags.names(pair) for pair, _ in counts.most_common()]


def _usual_pair(group: str, tags: TagSets) -> list[TagPair]:
    names, sem = _USUAL_TAGS[group]
    return [TagPair(pos, sem if tags.find("sem", sem) else "") for pos in names if tags.find("pos", pos)][:1]
