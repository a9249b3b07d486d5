"""Pinyin, with tones for showing and without them for finding."""

from collections.abc import Sequence
from functools import cache
from itertools import islice, product
from threading import Event
from unicodedata import combining, normalize

from hualun.core.heteronyms import FULL_ER, IN_COMPOUNDS, NEUTRAL_ENDINGS, readings_of

OR = "/"
"""Stands between the readings of a word that the dictionary cannot choose among."""
_MOST_READINGS = 4
_TONE_MARKS = "\u0304\u0301\u030c\u0300"
_WITHOUT_SANDHI = {("一", "yí"): "yī", ("一", "yì"): "yī", ("不", "bú"): "bù"}
_loaded = Event()


def load_dictionary() -> None:
    """Takes a third of a second, so a window does it on another thread."""
    pinyin_of("一")


def dictionary_is_loaded() -> bool:
    return _loaded.is_set()


def pinyin_of(form: str, pos: str = "") -> str:
    """The dictionary's reading of a word's Chinese characters, or all that it may have, as in xíng/háng."""
    if readings := readings_of(form, pos):
        return OR.join(readings)
    if len(form) > 1 and form[-1] == "儿" and form not in FULL_ER:
        return OR.join(f"{stem}r" for stem in pinyin_of(form[:-1]).split(OR))
    if len(form) == 2 and form[0] == form[1] and pos.lower().startswith("v"):
        return OR.join(joined_syllables([stem, _neutral(stem)]) for stem in pinyin_of(form[0], pos).split(OR))
    choices = _syllables(form)
    if form in NEUTRAL_ENDINGS:
        choices[-1] = [_neutral(choices[-1][0])]
    return OR.join(map(joined_syllables, islice(product(*choices), _MOST_READINGS)))


def _syllables(form: str) -> list[list[str]]:
    """What each character may be read as, without the tone sandhi that the dictionary has in some words."""
    from pypinyin import Style, lazy_pinyin
    from pypinyin.seg.mmseg import seg

    _loaded.set()
    choices: list[list[str]] = []
    # A piece is a word that the dictionary lists, or else one character.
    for piece in seg.cut(form):
        if piece in IN_COMPOUNDS:
            choices.append(readings_of(piece))
            continue
        syllables = lazy_pinyin(piece, Style.TONE, errors="ignore")
        choices += ([_WITHOUT_SANDHI.get(pair, pair[1])] for pair in zip(piece, syllables, strict=False))
    return choices


def _neutral(syllable: str) -> str:
    return normalize("NFC", "".join(c for c in normalize("NFD", syllable) if c not in _TONE_MARKS))


def joined_syllables(syllables: Sequence[str]) -> str:
    """A word's pinyin. An apostrophe tells xī'ān from xiān."""
    return "".join(f"'{s}" if n and toneless(s)[:1] in "aeo" else s for n, s in enumerate(syllables))


def toneless(pinyin: str) -> str:
    """děi, dei3 and DEI are all dei; ü is u, as is the v that people type for it."""
    letters = (c for c in normalize("NFD", pinyin.lower()) if c.isalpha() and not combining(c))
    return "".join(letters).replace("v", "u")


@cache
def toneless_readings(pinyin: str, form: str, pos: str = "") -> tuple[str, ...]:
    """Each reading of the given pinyin without tones, or else of the dictionary's."""
    return tuple(map(toneless, (pinyin or ("" if form.isascii() else pinyin_of(form, pos))).split(OR)))
