"""Finds and sorts the lexicon's senses for a table."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from hualun.core.lexicon import Lexicon, Sense
from hualun.core.pinyin import toneless, toneless_readings
from hualun.core.tags import Layer, TagSets

_LAYERS: tuple[Layer, ...] = "pos", "sem"


def find_senses(
    lexicon: Lexicon, senses: Sequence[Sense], uses: Mapping[int, int], typed: str, kind: str, order: str
) -> list[int]:
    """The ids of the senses for a table. An entry's senses stay together where the order allows."""
    if kind == "ambiguous":
        senses = [sense for sense in senses if len(lexicon.listing.get(sense.form, ())) > 1]
    elif kind == "unused":
        senses = [sense for sense in senses if not uses.get(sense.id)]
    elif kind == "added":
        senses = [sense for sense in senses if sense.added]
    totals: Counter[str] = Counter()
    for sense in senses:
        totals[sense.form] += uses.get(sense.id, 0)
    keys: dict[str, Callable[[Sense], Any]] = {
        "uses": lambda sense: (-totals[sense.form], sense.form, -uses.get(sense.id, 0)),
        "pinyin": lambda sense: (
            toneless_readings(sense.pinyin, sense.form, sense.pos)[0] or sense.form,
            sense.form,
            sense.id,
        ),
        "tags": lambda sense: (sense.pos, sense.sem, -uses.get(sense.id, 0)),
        "newest": lambda sense: -sense.id,
    }
    senses = sorted(senses, key=keys[order])
    return [sense.id for sense in (_matching_senses(lexicon, senses, typed) if typed.strip() else senses)]


def _matching_senses(lexicon: Lexicon, senses: Sequence[Sense], typed: str) -> list[Sense]:
    """By characters, tag, pinyin or gloss, the closest first. `/n` asks for a tag alone.

    A tag or group stands for all the tags below it too.
    """
    typed = typed.strip()
    if typed.startswith("/") and len(typed) > 1:
        pos, sem = (_tags_called(lexicon.tags, layer, typed[1:]) for layer in _LAYERS)
        return [sense for sense in senses if sense.pos in pos or sense.sem in sem]
    lower, sound = typed.lower(), toneless(typed)
    sound = sound if sound.isascii() else ""
    pos, sem = (_tags_called(lexicon.tags, layer, typed) for layer in _LAYERS)
    exact, by_tag, partial = list[Sense](), list[Sense](), list[Sense]()
    for sense in senses:
        readings = toneless_readings(sense.pinyin, sense.form, sense.pos) if sound else ()
        if typed in (sense.form, f"{sense.pos}/{sense.sem}") or sound in readings:
            exact.append(sense)
        elif sense.pos in pos or sense.sem in sem:
            by_tag.append(sense)
        elif (
            lower in sense.form.lower()
            or lower in sense.gloss.lower()
            or any(reading.startswith(sound) for reading in readings)
        ):
            partial.append(sense)
    return exact + by_tag + partial


def _tags_called(tags: TagSets, layer: Layer, typed: str) -> set[str]:
    """The tags with this name or Chinese name, and those below them."""
    names = {typed, *(tag.name for tag in tags.of(layer) if typed == tag.chinese)}
    return names.union(*(tags.descendants(layer, name) for name in names))
