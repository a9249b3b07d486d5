"""The features of turns, spans and characters, as hashed keys."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from unicodedata import category, normalize, numeric
from zlib import crc32

import numpy as np

from hualun.core.corpus import Flags, Ints
from hualun.core.learning.characters import dictionary
from hualun.core.learning.characters.targets import PLACES, places
from hualun.core.learning.layers.examples import LabelledRange, TurnText
from hualun.core.learning.network.keys import MIXER, Keys
from hualun.core.learning.network.recurrence import Sequences
from hualun.core.tokens import MARK

_EDGE = 100
"""Of a longer text, only so many characters at each end are features of the whole."""
_CHARACTER_GRAMS = (
    *((offset,) for offset in range(-3, 4)),
    *((offset, offset + 1) for offset in range(-3, 3)),
    *((offset, offset + 1, offset + 2) for offset in range(-2, 1)),
    (-1, 1),
)


class FeatureGroup(NamedTuple):
    """A text for each item, whose strings of these lengths are its features. With none, the whole text is."""

    texts: Sequence[str]
    lengths: Sequence[int] = ()
    weight: float = 1


def turn_fields(turns: Sequence[TurnText]) -> list[FeatureGroup]:
    texts = [folded(turn.text) for turn in turns]
    return [
        FeatureGroup(texts, (1, 2)),
        FeatureGroup([folded(turn.before) for turn in turns], (1, 2), weight=0.4),
        FeatureGroup([folded(turn.after) for turn in turns], (1, 2), weight=0.3),
        FeatureGroup([text[-8:] for text in texts], (1, 2), weight=0.4),
        FeatureGroup([text[:6] for text in texts], (1, 2), weight=0.4),
        FeatureGroup([turn.speaker for turn in turns], weight=0.25),
        FeatureGroup([f"{not turn.before} {not turn.after}" for turn in turns], weight=0.25),
        FeatureGroup([f"{turn.speaker} {int(len(turn.text) ** 0.5)}" for turn in turns], weight=0.25),
        FeatureGroup(["".join(filter(_is_mark, text)) for text in texts], (1, 2, 3), weight=0.4),
    ]


def span_fields(turns: Sequence[TurnText], spans: Sequence[LabelledRange]) -> list[FeatureGroup]:
    texts, before = [folded(turn.text) for turn in turns], [folded(turn.before) for turn in turns]
    inside = [texts[span.turn][span.start : span.end] for span in spans]
    left = [texts[span.turn][max(0, span.start - _EDGE) : span.start] for span in spans]
    right = [texts[span.turn][span.end : span.end + _EDGE] for span in spans]
    return [
        FeatureGroup(inside, (1, 2)),
        FeatureGroup([text[-2:] for text in inside], (1, 2), weight=0.5),
        FeatureGroup([text[-3:] for text in left], (1, 2), weight=0.5),
        FeatureGroup([text[:3] for text in right], (1, 2), weight=0.5),
        FeatureGroup([text[-10:] for text in left], (1, 2), weight=0.5),
        FeatureGroup(left, (1, 2), weight=0.7),
        FeatureGroup(right, (1, 2), weight=0.4),
        FeatureGroup([before[span.turn] for span in spans], (1, 2, 3), weight=0.8),
        FeatureGroup([turns[span.turn].speaker for span in spans], weight=0.25),
    ]


def field_keys(field: FeatureGroup, salt: int) -> tuple[Ints, Keys]:
    """The item that each feature belongs to, and its key. An empty text has no features."""
    filled = np.flatnonzero([bool(text) for text in field.texts])
    texts = [text for text in field.texts if text]
    if not field.lengths:
        return filled, _mixed(salt, np.array([crc32(text.encode()) for text in texts], np.int64))
    texts = [f"\2{text[:_EDGE]}{text[_EDGE:][-_EDGE:]}\3" for text in texts]
    codes, sequences = _codes("".join(texts)), _sequences(texts)
    owners, keys = [], []
    for length in field.lengths:
        starts = np.flatnonzero(sequences.remaining >= length - 1)
        owners.append(filled.repeat(sequences.lengths)[starts])
        keys.append(_mixed(salt, *(codes[starts + offset] for offset in range(length))))
    return np.concatenate(owners), np.concatenate(keys)


class CharacterInputs(NamedTuple):
    """What a span finder reads of some texts. The arrays have a row for each character."""

    keys: Keys
    in_marks: Flags
    sequences: Sequences

    @staticmethod
    def of(turns: Sequence[TurnText]) -> "CharacterInputs":
        texts = [turn.text for turn in turns]
        return CharacterInputs(_character_keys(texts), _in_marks(texts), _sequences(texts))


def _character_keys(texts: Sequence[str]) -> Keys:
    """A row for each character: the strings round it, their kinds, and the dictionary's words."""
    simplified = [dictionary.simplify(text) for text in texts]
    sequences, text = _sequences(texts), "".join(map(folded, texts))
    codes, kinds = _codes(text), np.array(list(map(_kind, text)), np.int64)
    words = dictionary.guess(simplified, coin=True)
    place = places(words.lengths)
    tags = words.tags.repeat(words.lengths) * PLACES + place
    forms = np.add.reduceat(_mixed(0, codes, Sequences(words.lengths).step), np.flatnonzero(place % 2))
    form = forms.view(np.int64).repeat(words.lengths)
    neighbours = {offset: sequences.neighbours(offset) for offset in range(-3, 4)}

    def at(values: Ints, *offsets: int) -> list[Ints]:
        return [np.append(values, -1)[neighbours[offset]] for offset in offsets]

    columns = [
        *(at(codes, *offsets) for offsets in _CHARACTER_GRAMS),
        *(at(kinds, *offsets) for offsets in ((0,), (-1, 0, 1), (-2, -1, 0), (0, 1, 2))),
        *(at(tags, *offsets) for offsets in ((0,), (-1,), (1,), (-1, 0), (0, 1))),
        *([*at(form, offset), place] for offset in (-1, 0, 1)),
        [place],
    ]
    return np.stack([_mixed(salt, *parts) for salt, parts in enumerate(columns)], axis=1)


def _in_marks(texts: Sequence[str]) -> Flags:
    """For each character, whether it belongs to a pause or a sound, such as (0.8) or <笑>."""
    flags, first = np.zeros(sum(map(len, texts)), np.bool_), 0
    for text in texts:
        for mark in MARK.finditer(text):
            flags[first + mark.start() : first + mark.end()] = any(map(str.isalnum, mark[0]))
        first += len(text)
    return flags


def folded(text: str) -> str:
    """The text with one form for all digits, and for both scripts, cases and widths. Offsets stay."""
    return "".join(map(_folded, text))


@cache
def _folded(character: str) -> str:
    plain = normalize("NFKC", dictionary.simplify(character)).lower()[0]
    return "0" if plain.isdigit() else plain


@cache
def _is_mark(character: str) -> bool:
    return category(character).startswith("P")


@cache
def _kind(character: str) -> int:
    return 2 * crc32(category(character).encode()) + (numeric(character, -1) >= 0)


def _codes(text: str) -> Ints:
    return np.fromiter(map(ord, text), np.int64, len(text))


def _sequences(texts: Sequence[str]) -> Sequences:
    return Sequences(np.array([len(text) for text in texts], np.int64))


def _mixed(salt: int, *parts: Ints) -> Keys:
    keys = np.full(len(parts[0]), salt + 1, np.uint64)
    for part in parts:
        keys = (keys * MIXER + part.astype(np.uint64)) * MIXER
        keys ^= keys >> np.uint64(29)
    return keys
