"""What rjieba and its dictionary say about a text. It knows Simplified characters only."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import category
from zlib import crc32

import numpy as np

from hualun.core.corpus import Floats, Ints


class DictionaryCut(NamedTuple):
    """rjieba's words, through all the texts."""

    lengths: Ints
    tags: Ints
    """A number that stands for the word's POS."""
    commonness: Floats


def simplify(text: str) -> str:
    """The text in Simplified characters, one for one."""
    simplified = "".join(map(_simplified, text))
    # Simplified text has 著 and 乾 too, and only the word tells: 著名 and 乾隆 stay, but 看著 is 看着.
    if "著" not in text and "乾" not in text:
        return simplified
    in_context = _converter("tw2s")(_converter("s2t")(text))
    if len(in_context) != len(text):
        return simplified
    return "".join(in_context[at] if old in "著乾" else simplified[at] for at, old in enumerate(text))


def guess(texts: Sequence[str], *, coin: bool) -> DictionaryCut:
    """Cuts simplified texts. With `coin`, rjieba may join characters into words that it does not know."""
    import rjieba

    words = [word for text in texts for word in rjieba.tag(text, coin)]
    return DictionaryCut(
        np.array([len(form) for form, _ in words], np.int64),
        np.array([crc32(tag.encode()) for _, tag in words], np.int64),
        commonness([form for form, _ in words]),
    )


def commonness(strings: Sequence[str]) -> Floats:
    """How common the dictionary takes each string to be, from 0 for one that it lacks to about 2."""
    import rjieba

    uses = {word: _uses(word) for word in filter(rjieba.has_word, set(strings))}
    return (np.log1p([uses.get(string, 0) for string in strings]) / 8).astype(np.float32)


@lru_cache(1 << 16)
def _uses(word: str) -> int:
    import rjieba

    return int(rjieba.suggest_freq(word)) + 4


@cache
def _simplified(character: str) -> str:
    # In Taiwan 么 stands for 幺, but far more often it is the Simplified 么 of 什么.
    return (
        _converter("tw2s")(character)[0] if category(character) == "Lo" and character != "么" else character
    )


@cache
def _converter(name: str) -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC(name).convert
    return convert
