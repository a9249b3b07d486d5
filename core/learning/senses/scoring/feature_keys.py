"""What the default sense model is told about a word and its neighbours, as hashed keys."""

import re
from collections.abc import Sequence
from functools import lru_cache
from struct import pack
from typing import NamedTuple
from unicodedata import category
from zlib import crc32

import numpy as np

from hualun.core.corpus import Ints
from hualun.core.learning.characters.dictionary import simplify
from hualun.core.learning.contract import PREPARING, Work
from hualun.core.learning.network.keys import MIXER, Keys
from hualun.core.learning.senses.turn_arrays import TurnArrays
from hualun.core.tokens import shape

WORD, _DICTIONARY_TAG = 0, 1
"""Columns of a spelling."""
_SPELLING = 14
CONTEXTS = 6
CONTEXT_SIDES = {-1: (1, 1, 0, 0, 0.5), 1: (0, 0, 1, 1, 0.5)}
"""For the word before and the word after, its part in each context but the first."""
_FORMS_AT_ONCE = 500
_DIGIT = re.compile(r"\d")


class FeatureKeys(NamedTuple):
    """Hashed features of the context, with a row for each word."""

    around: Keys
    """The words of the window, and the dictionary's tags for the nearest."""
    contexts: Keys
    """The word alone, and then joined with its neighbours."""

    @staticmethod
    def of(passage: TurnArrays, spellings: Keys, window: Ints) -> "FeatureKeys":
        """`spellings` has a row for each of the passage's entries, and `window` is L and R."""
        own = spellings[passage.form[:, None], [WORD, _DICTIONARY_TAG]]
        seen = np.concatenate([own, np.ones((1, 2), np.uint64)])
        offsets = _offsets(window)
        near = {
            offset: join(seen[passage.sequences.neighbours(offset)], np.int64(offset).astype(np.uint64))
            for offset in {-1, 1, *offsets}
        }
        around = [near[offset][:, : _columns(offset)] for offset in offsets]
        word = own[:, :1]
        left, right = join(near[-1], word), join(near[1], word)
        contexts = np.concatenate([word, left, right, join(left[:, :1], right[:, :1])], axis=1)
        return FeatureKeys(np.concatenate([own[:, :0], *around], axis=1), contexts)


def around_offsets(window: Ints) -> list[int]:
    """For each column of `FeatureKeys.around`, how far on its word is."""
    return [offset for offset in _offsets(window) for _ in range(_columns(offset))]


def _offsets(window: Ints) -> list[int]:
    return [offset for offset in range(-window[0], window[1] + 1) if offset]


def _columns(offset: int) -> int:
    return 2 if abs(offset) == 1 else 1


def join(first: Keys, second: Keys | np.uint64) -> Keys:
    """A key for the two together."""
    mixed = first * MIXER
    joined: Keys = (mixed ^ (mixed >> 29)) * MIXER + second
    return joined


def spell(forms: Sequence[str]) -> Keys:
    """A row for each word: itself, its characters, and what rjieba's dictionary says of them."""
    return np.frombuffer(b"".join(map(_spelling, forms)), np.uint64).reshape(-1, _SPELLING)


def spell_all(forms: Sequence[str]) -> Work[Keys]:
    parts = [spell([])]
    for first in range(0, len(forms), _FORMS_AT_ONCE):
        parts.append(spell(forms[first : first + _FORMS_AT_ONCE]))
        yield PREPARING
    return np.concatenate(parts)


@lru_cache(maxsize=1 << 17)
def _spelling(form: str) -> bytes:
    import rjieba

    simple = simplify(form)
    # One number is as good as another of its shape, so a number's digits are not looked at.
    number_shape = shape(form) if any(map(str.isdecimal, form)) else None
    text, length = _DIGIT.sub("0", simple.lower()) if number_shape else simple.lower(), min(len(simple), 5)
    parts = [tag for _, tag in rjieba.tag(simple, False)]
    coined = [tag for _, tag in rjieba.tag(simple, True)] if len(parts) > 1 else parts
    tag = parts[0] if len(parts) == 1 else f"+{parts[-1]}"
    commonness = rjieba.suggest_freq(simple).bit_length() // 3 if rjieba.has_word(simple) else -1
    first_tag, last_tag = _character_tag(simple[0]), _character_tag(simple[-1])
    categories = "".join(dict.fromkeys(map(category, simple)))
    facts = (
        *(form.lower(), tag, f"{tag} {length} {commonness}", f"{parts[:3]} {coined[0] * (len(coined) == 1)}"),
        *(text[0], text[:2], number_shape or text[:4], text[-1], text[-2:], text[-3:]),
        *(f"{categories} {length}", f"{first_tag} {last_tag} {min(length, 3)}"),
    )
    # The last two share their keys: a character hints at a meaning whichever end it is at.
    keys = [crc32(f"{kind} {fact}".encode()) for kind, fact in enumerate(facts)]
    return pack(f"{_SPELLING}Q", *keys, crc32(text[0].encode()), crc32(text[-1].encode()))


@lru_cache(maxsize=1 << 14)
def _character_tag(character: str) -> str:
    import rjieba

    return str(rjieba.tag(character, False)[0][1])
