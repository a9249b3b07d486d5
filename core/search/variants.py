"""The characters that a search may treat as one: Simplified and Traditional, and full and half width."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product
from math import prod

HALF_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
"""A table for `str.translate`."""
_HAN = (*range(0x3400, 0xA000), *range(0xF900, 0xFB00))
_FROM_TRADITIONAL = ("t2s", "tw2s", "t2tw", "t2hk", "tw2t", "hk2t")
"""OpenCC's conversions that go character for character."""
_CONTEXT = 3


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


def may_be_written(character: str, text: str, at: int) -> bool:
    """Whether a variant at this place of a text is this character in the other script.

    That depends on its neighbours: 乾淨 is 干净, but 乾隆 stays 乾隆.
    """
    if text[at] == character or _is_plain(character):
        return True
    start = max(at - _CONTEXT, 0)
    return any(other[at - start] == character for other in _in_each_script(text[start : at + _CONTEXT + 1]))


@cache
def _is_plain(character: str) -> bool:
    """Whether all its variants are one character in any context, as 们 and 們 are."""
    alike = variants(character)
    if fold(character).isascii():
        return True
    return len(alike) <= 2 and set(alike).isdisjoint(_in_both_scripts())


@cache
def _in_both_scripts() -> frozenset[str]:
    """The characters with variants that are themselves in use in both scripts, such as 后 and 乾."""

    def has(encoding: str, character: str) -> bool:
        return bool(character.encode(encoding, "ignore"))

    return frozenset(c for alike in _classes().values() for c in alike if has("gb2312", c) and has("big5", c))


@lru_cache(2**14)
def _in_each_script(text: str) -> list[str]:
    # The other conversions know words only in their Traditional spelling, and would turn 显著 into 显着.
    traditional = _converter("s2t")(text)
    converted = [traditional, *(_converter(name)(traditional) for name in _FROM_TRADITIONAL)]
    return [each for each in converted if len(each) == len(text)]


@cache
def _converter(name: str) -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC(name).convert
    return convert


@cache
def _folding() -> dict[int, int]:
    # One to a line, so that no two are read as a word.
    simplified = _converter("t2s")("\n".join(map(chr, _HAN))).split("\n")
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
