"""Pinyin, with tones for showing and without them for finding."""

from collections.abc import Sequence
from functools import cache
from threading import Event
from unicodedata import combining, normalize

_BY_POS = {
    "得": {"u": "de", "vu": "děi"},
    "地": {"u": "de"},
    "过": {"u": "guo"},
    "长": {"a": "cháng"},
    "还": {"v": "huán"},
    "只": {"q": "zhī"},
    "行": {"n": "háng", "q": "háng"},
    "空": {"n": "kòng"},
    "了": {"v": "liǎo"},
    "干": {"a": "gān"},
    "种": {"v": "zhòng"},
    "数": {"v": "shǔ"},
    "教": {"v": "jiāo"},
    "重": {"d": "chóng"},
    "假": {"n": "jià"},
}
"""Common words whose POS tells another reading than the dictionary's first."""
_loaded = Event()


def load_dictionary() -> None:
    """Takes a third of a second, so a window does it on another thread."""
    pinyin_of("一")


def dictionary_is_loaded() -> bool:
    return _loaded.is_set()


def pinyin_of(form: str, pos: str = "") -> str:
    """The dictionary's reading of a word's Chinese characters."""
    if pos in _BY_POS.get(form, ()):
        return _BY_POS[form][pos]
    from pypinyin import Style, lazy_pinyin

    _loaded.set()
    return joined_syllables(lazy_pinyin(form, Style.TONE, errors="ignore"))


def joined_syllables(syllables: Sequence[str]) -> str:
    """A word's pinyin. An apostrophe tells xī'ān from xiān."""
    return "".join(f"'{s}" if n and toneless(s)[:1] in "aeo" else s for n, s in enumerate(syllables))


def toneless(pinyin: str) -> str:
    """děi, dei3 and DEI are all dei; ü is u, as is the v that people type for it."""
    letters = (c for c in normalize("NFD", pinyin.lower()) if c.isalpha() and not combining(c))
    return "".join(letters).replace("v", "u")


@cache
def toneless_reading(pinyin: str, form: str, pos: str = "") -> str:
    """The given pinyin without tones, or else the dictionary's."""
    return toneless(pinyin or ("" if form.isascii() else pinyin_of(form, pos)))
