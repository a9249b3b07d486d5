"""Pinyin, with tones for showing and without them for finding."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice, product
from threading import Event
from unicodedata import normalize

OR = "/"
"""Stands between the readings of a word that the dictionary cannot choose among."""
_MOST_READINGS = 4
_TONE_MARKS = "\u0304\u0301\u030c\u0300"
_WITHOUT_SANDHI = {("一", "yí"): "yī", ("一", "yì"): "yī", ("不", "bú"): "bù"}
_IN_COMPOUNDS = frozenset("长長行重调調传傳乐樂弹彈藏朝曲")
"""The characters whose readings are all common in compounds, so that an unlisted word may have any."""
_OTHER_TAG_SETS = {
    "n": "NOUN NN",
    "nr": "PROPN NR",
    "v": "VERB VV",
    "a": "ADJ VA JJ",
    "d": "ADV AD",
    "p": "ADP P",
    "q": "M",
    "u": "PART AS DEV DER",
    "y": "SP",
}
_PLAIN_POS = {name: pos for pos, names in _OTHER_TAG_SETS.items() for name in names.split()}
_loaded = Event()


def load_dictionary() -> None:
    """Takes a third of a second, so a window does it on another thread."""
    pinyin_of("一")


def dictionary_is_loaded() -> bool:
    return _loaded.is_set()


def pinyin_of(form: str, pos: str = "") -> str:
    """The dictionary's reading of a word's Chinese characters, or all that it may have, as in xíng/háng."""
    if readings := _listed_readings(form, pos):
        return OR.join(readings)
    if len(form) > 1 and form[-1] == "儿" and form not in _words("full-er"):
        return OR.join(f"{stem}r" for stem in pinyin_of(form[:-1]).split(OR))
    if len(form) == 2 and form[0] == form[1] and pos.lower().startswith("v"):
        return OR.join(joined_syllables([stem, _neutral(stem)]) for stem in pinyin_of(form[0], pos).split(OR))
    choices = _syllables(form)
    if form in _words("neutral-endings"):
        choices[-1] = [_neutral(choices[-1][0])]
    return OR.join(map(joined_syllables, islice(product(*choices), _MOST_READINGS)))


def _syllables(form: str) -> list[Sequence[str]]:
    """What each character may be read as."""
    from pypinyin.seg.mmseg import seg

    _loaded.set()
    return [choices for piece in seg.cut(form) for choices in _piece_syllables(piece)]


@lru_cache(1 << 14)
def _piece_syllables(piece: str) -> Sequence[Sequence[str]]:
    """Takes a word that the dictionary lists, or one character. Its tone sandhi is taken out."""
    from pypinyin import Style, lazy_pinyin

    if piece in _IN_COMPOUNDS:
        return [_listed_readings(piece)]
    syllables = lazy_pinyin(piece, Style.TONE, errors="ignore")
    return [[_WITHOUT_SANDHI.get(pair, pair[1])] for pair in zip(piece, syllables, strict=False)]


def _listed_readings(form: str, pos: str = "") -> list[str]:
    """The readings that a word of `readings.txt` may have with this POS. Empty for any other word."""
    readings, pos = _readings().get(form, {}), _PLAIN_POS.get(pos, pos)
    # A tag such as vq is a kind of v.
    for tag in (pos, pos[:1]):
        if fitting := [reading for reading, tags in readings.items() if tag in tags]:
            return fitting
    return list(readings)


@cache
def _readings() -> dict[str, dict[str, list[str]]]:
    words: dict[str, dict[str, list[str]]] = {}
    for spellings, *cells in _lines("readings"):
        readings = {reading: tags.split(",") for reading, tags in (cell.split(":") for cell in cells)}
        words |= dict.fromkeys(spellings.split(","), readings)
    return words


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(word for line in _lines(name) for word in line)


def _lines(name: str) -> list[list[str]]:
    text = files("hualun.resources").joinpath(f"pinyin/{name}.txt").read_text("utf-8")
    return [line.split() for line in text.splitlines() if not line.startswith("#")]


def _neutral(syllable: str) -> str:
    return normalize("NFC", "".join(c for c in normalize("NFD", syllable) if c not in _TONE_MARKS))


def joined_syllables(syllables: Sequence[str]) -> str:
    """A word's pinyin. An apostrophe tells xī'ān from xiān."""
    return "".join(f"'{s}" if n and toneless(s)[:1] in "aeo" else s for n, s in enumerate(syllables))


def toneless(pinyin: str) -> str:
    """děi, dei3 and DEI are all dei; ü is u, as is the v that people type for it."""
    return "".join(filter(str.isalpha, normalize("NFD", pinyin.lower()))).replace("v", "u")


@cache
def toneless_readings(pinyin: str, form: str, pos: str = "") -> tuple[str, ...]:
    """Each reading of the given pinyin without tones, or else of the dictionary's."""
    return tuple(map(toneless, (pinyin or ("" if form.isascii() else pinyin_of(form, pos))).split(OR)))
