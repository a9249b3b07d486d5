"""The characters that a search may treat as one: Simplified and Traditional, and full and half width."""

from functools import cache
from itertools import product
from math import prod

HALF_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
"""A table for `str.translate`."""
_HAN = (*range(0x3400, 0xA000), *range(0xF900, 0xFB00))


def fold(text: str) -> str:
    """The text in Simplified and half-width characters, one for one."""
    return text.translate(_folding())


def variants(character: str) -> str:
    """All the characters that fold to the same one as this."""
    return _classes().get(fold(character), character)


def count_spellings(text: str) -> int:
    return prod(len(variants(character)) for character in text)


def spellings(text: str) -> frozenset[str]:
    """All the strings that fold to the same one as this. Their number grows exponentially."""
    return frozenset(map("".join, product(*map(variants, text))))


@cache
def _folding() -> dict[int, int]:
    from opencc import OpenCC

    # One to a line, so that no two are read as a word.
    simplified = OpenCC("t2s").convert("\n".join(map(chr, _HAN))).split("\n")
    table = {code: new for code, new in zip(_HAN, map(ord, simplified), strict=True) if code != new}
    # Taiwan writes the particle 着 as 著.
    table[ord("著")] = ord("着")
    return {code: table.get(new, new) for code, new in table.items()} | HALF_WIDTH


@cache
def _classes() -> dict[str, str]:
    classes: dict[str, str] = {}
    for code, new in _folding().items():
        classes[chr(new)] = classes.get(chr(new), chr(new)) + chr(code)
    return classes
