"""Pinyin, with tones for showing and without them for finding."""

from functools import cache
from unicodedata import combining, normalize


def pinyin_of(form: str) -> str:
    from pypinyin import Style, lazy_pinyin

    return "".join(lazy_pinyin(form, Style.TONE, errors="ignore"))


def toneless(pinyin: str) -> str:
    """děi, dei3 and DEI are all dei; ü is u, as is the v that people type for it."""
    letters = (c for c in normalize("NFD", pinyin.lower()) if c.isalpha() and not combining(c))
    return "".join(letters).replace("v", "u")


@cache
def toneless_reading(pinyin: str, form: str) -> str:
    return toneless(pinyin) if pinyin else "".join(map(_toneless_syllable, form))


@cache
def _toneless_syllable(character: str) -> str:
    return "" if character.isascii() else toneless(pinyin_of(character))
