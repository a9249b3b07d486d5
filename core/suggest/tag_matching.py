"""Finds tags and pairs of tags from a few typed letters."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from itertools import islice, product
from operator import attrgetter

from hualun.core.lexicon import Lexicon
from hualun.core.tags import Layer, Tag, TagPair, TagSets

_MOST_CLASSES = 1000
"""Of a thesaurus only the closest are listed. More letters, or the groups, lead to the others."""
_SHORTEST_ABBREVIATION = 3
"""Fewer letters are as likely to be a whole name that the project lacks: n is not short for nr."""


class Closeness(IntEnum):
    """How well what was typed fits a tag, the best first."""

    NAME = 0
    NAME_IN_OTHER_CASE = 1
    ABBREVIATION = 2
    TITLE = 3
    """Its whole Chinese or English name."""
    NEW_NAME = 4
    """No tag: what was typed, as the name of a new one."""
    FIRST_LETTERS = 5
    PART_OF_TITLE = 6
    BELOW = 7
    """The tag is below the one, or in the group, that was typed."""
    NEW_NAME_UNLIKELY = 8
    """In a locked set, or in Chinese, which is more often typed to find a tag than to name one."""

    @property
    def loose(self) -> bool:
        """Whether the match is a guess, which Enter alone must not take."""
        return self in (Closeness.FIRST_LETTERS, Closeness.PART_OF_TITLE, Closeness.BELOW)

    @staticmethod
    def of_new_name(typed: str, locked: bool = False) -> "Closeness":
        return Closeness.NEW_NAME if typed.isascii() and not locked else Closeness.NEW_NAME_UNLIKELY


def closeness(tag: Tag, typed: str) -> Closeness | None:
    """None if the tag does not match. Every tag matches the empty text."""
    lower, name = typed.lower(), tag.name.lower()
    if typed in ("", tag.name):
        return Closeness.NAME
    if lower == name:
        return Closeness.NAME_IN_OTHER_CASE
    if name.startswith(lower):
        return Closeness.ABBREVIATION if len(typed) >= _SHORTEST_ABBREVIATION else Closeness.FIRST_LETTERS
    if lower in (tag.chinese.lower(), tag.english.lower()):
        return Closeness.TITLE
    return Closeness.PART_OF_TITLE if lower in tag.title.lower() else None


def matching_tags(tags: TagSets, layer: Layer, typed: str) -> dict[str, Closeness]:
    """The names of a layer's tags that match, the closest first. With nothing typed, all by group."""
    if not typed:
        return dict.fromkeys(tags.in_outline_order(layer), Closeness.NAME)
    found = {
        tag.name: match
        for tag in tags.containing(layer, typed)
        if (match := closeness(tag, typed)) is not None
    }
    for name in tags.descendants(layer, typed):
        found.setdefault(name, Closeness.BELOW)
    return {name: found[name] for name in sorted(found, key=found.__getitem__)}


def unknown_names(tags: TagSets, pair: TagPair) -> dict[Layer, str]:
    """The names of a pair that the project lacks, by layer."""
    names: dict[Layer, str] = {"pos": pair.pos, "sem": pair.sem}
    return {layer: name for layer, name in names.items() if name and not tags.find(layer, name)}


def common_pairs(lexicon: Lexicon) -> list[TagPair]:
    """The lexicon's pairs of POS and class, those of the most entries first."""
    counts = Counter(map(attrgetter("pos", "sem", "unchecked"), lexicon.by_id.values()))
    return [TagPair(pos, sem) for (pos, sem, unchecked), _ in counts.most_common() if not unchecked]


def pair_matches(tags: TagSets, typed: str, likely: Sequence[TagPair]) -> dict[TagPair, Closeness]:
    """The pairs that match, the closest first, and among equals the `likely` ones.

    `v` or `agr` matches either tag, and `v/agr` both. What was typed is offered too, if it names a tag that
    the project lacks.
    """
    first, slash, second = typed.strip().replace(" ", "/", 1).partition("/")
    by_pos = matching_tags(tags, "pos", first)
    by_sem = matching_tags(tags, "sem", second if slash else first)
    found: dict[TagPair, Closeness] = {}
    if slash:
        if first in by_pos or not by_pos:
            by_pos = {first: Closeness.NAME}
        combinations = product(by_pos, islice(by_sem, _MOST_CLASSES)) if len(by_pos) < 4 else ()
        for pos, sem in (*likely, *combinations):
            if pos in by_pos and sem in by_sem:
                found.setdefault(TagPair(pos, sem), max(by_pos[pos], by_sem[sem]))
    else:
        for pos, sem in (*likely, *((name, "") for name in by_pos)):
            if matches := [match for match in (by_pos.get(pos), by_sem.get(sem)) if match is not None]:
                found.setdefault(TagPair(pos, sem), min(matches))
    if first and " " not in second:
        locked = any(map(tags.locked, unknown_names(tags, pair := TagPair(first, second))))
        found.setdefault(pair, Closeness.of_new_name(typed, locked))
    return {pair: found[pair] for pair in sorted(found, key=found.__getitem__)}
