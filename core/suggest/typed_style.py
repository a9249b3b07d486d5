"""Rewrites a turn of the starter as people type: with figures and punctuation, which the starter lacks."""

import re
from itertools import groupby
from zlib import crc32

from hualun.core import layers
from hualun.core.turns import Turn

_DIGITS = str.maketrans("零一二两三四五六七八九", "01223456789")
_NUMERAL = re.compile("[零一二两三四五六七八九十]+")
_BEFORE_A_PAUSE = frozenset({"e", "y", "l"})
"""The POS of fillers, final particles and set phrases."""
_OTHER_FIGURES = (
    "电话是139-2468-1357",
    "在1205房间",
    "一共2,400元",
    "涨了3.5%",
    "(1.2)",
    "打010-62345678",
    "A308",
)
_ONE_IN = 10
"""Of so many turns, one gets a figure that is no time, or the models would take every figure for one."""


def as_typed(turn: Turn) -> Turn:
    """The turn's text and layers, without its words. Its spans must cover whole words and not overlap."""
    spans = layers.spans(turn)
    text, annotations = "", [each for each in turn.annotations if not each.is_span]
    for span, words in groupby(
        turn.words, lambda w: next((s for s in spans if s.start <= w.start < s.end), None)
    ):
        piece = ""
        for is_number, group in groupby(words, lambda word: word.sem == "number"):
            run = "".join(
                turn.text[word.start : word.end] + ("，" if word.pos in _BEFORE_A_PAUSE else "")
                for word in group
            )
            piece += _figures(run) if is_number and (span or run not in "一两") else run
        if span:
            piece = re.sub(r"(?<=\d)点(\d\d|半)分?", lambda found: f":{found[1].replace('半', '30')}", piece)
            piece = re.sub(f"{_NUMERAL.pattern}(?=月)", lambda found: _figures(found[0]), piece)
            annotations.append(span._replace(start=len(text), end=len(text) + len(piece)))
        text += piece
    draw, lot = divmod(crc32(turn.text.encode()), _ONE_IN)
    if lot == 0:
        text = f"{text.removesuffix('，')}，{_OTHER_FIGURES[draw % len(_OTHER_FIGURES)]}"
    asks = any(word.sem == "ask" for word in turn.words)
    text = text.removesuffix("，") + ("？" if asks else "。")
    return layers.with_annotations(Turn(text, speaker=turn.speaker), annotations)


def _figures(number: str) -> str:
    """A number below a hundred, or a string of digits, in figures. Anything else stays."""
    if not _NUMERAL.fullmatch(number) or number.count("十") > 1:
        return number
    tens, ten, units = number.translate(_DIGITS).partition("十")
    return f"{tens or 1}{units or 0}" if ten else tens
