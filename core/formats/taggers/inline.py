"""Reads a turn a line in other taggers' notations, such as `明天_t`, `明天(Nd)` and `明天/ 见`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from hualun.core.formats.document import HAN, Document
from hualun.core.formats.text import tagged
from hualun.core.formats.text.escapes import hide, restore
from hualun.core.formats.text.text_lines import Line, scan
from hualun.core.formats.text.tokens import item_text
from hualun.core.formats.unchecked import uncheck_tags

TaggedWords = list[tuple[str, str]]
"""The forms of a line's words, each with its POS or the empty string."""
Notation = Callable[[str], TaggedWords]

_POS = r"(?P<pos>[A-Za-z][\w$+-]{0,24}|[.,:;$#`']{1,2}|-[LR]RB-)"
_AFTER_SIGN = {"(": rf"{_POS}\)(?:\[\+\w+\])*"} | dict.fromkeys("_#|\\", _POS)
_WITH_TAGS = {
    sign: re.compile(rf"(?P<form>[^/]+|/|\d+/\d+){re.escape(sign)}{tag}", re.ASCII)
    for sign, tag in _AFTER_SIGN.items()
}
_SEPARATORS = [re.compile(mark) for mark in (r"\s*/(?:\s+|$)", r"\s*\|\s*", "/")]
_LIST = re.compile(r"\[(?:\S+/[A-Za-z]\w*, )*\S+/[A-Za-z]\w*\]")
_TOP = 20_000


def recognises(text: str) -> bool:
    return _notation(scan(text[:_TOP], Document())) is not None


def read(text: str, document: Document) -> None:
    lines = scan(text, document)
    tagged.read_lines(in_own_notation(lines), document)
    if _notation(lines) is _listed_words:  # the other notations are also those of checked corpora
        uncheck_tags(document)


def in_own_notation(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines as tagged text, if they are in another tagger's notation."""
    if not (words_of := _notation(lines)):
        return lines

    def body(line: Line) -> str:
        return hide(
            " ".join(item_text(form, [pos], marked=True) for form, pos in words_of(restore(line.body)))
        )

    return [line._replace(body=body(line)) if line.body else line for line in lines]


def _notation(lines: Sequence[Line]) -> Notation | None:
    bodies = [restore(line.body[:1000]) for line in lines[:200] if line.body]
    return next(_fitting_notations(bodies), None) if bodies else None


def _fitting_notations(bodies: Sequence[str]) -> Iterator[Notation]:
    items = [item for body in bodies for item in body.split()]
    if len(items) > len(bodies):
        for sign, pattern in _WITH_TAGS.items():
            if sum(bool(pattern.fullmatch(item)) for item in items if sign in item) >= max(
                2, 0.8 * len(items)
            ):
                yield partial(_tagged_words, pattern)
        if sum(bool(_LIST.fullmatch(body)) for body in bodies) >= 0.8 * len(bodies):
            yield _listed_words
    for separator in _SEPARATORS:
        if _separates_words(separator, bodies):
            yield partial(_separated_words, separator)


def _separates_words(separator: re.Pattern[str], bodies: Sequence[str]) -> bool:
    lines = list(map(separator.split, bodies))
    pieces = [piece for line in lines for piece in line if piece]
    several = max(map(len, lines)) > 3 and len(pieces) >= 2 * len(lines)
    if not several or sum(" " in piece for piece in pieces) > 0.05 * len(pieces):
        return False
    chinese = sum(bool(HAN.search(piece)) and len(piece) <= 4 for piece in pieces)
    latin = sum(piece.isascii() and piece.isalnum() for piece in pieces)
    return chinese > max(3 * latin, len(pieces) / 2)


def _tagged_words(pattern: re.Pattern[str], body: str) -> TaggedWords:
    matches = ((item, pattern.fullmatch(item)) for item in body.split())
    return [(match["form"], match["pos"]) if match else (item, "") for item, match in matches]


def _listed_words(body: str) -> TaggedWords:
    """Reads a list as Java prints it: `[明天/t, 见/v]`."""
    items = (item.rpartition("/") for item in body.removeprefix("[").removesuffix("]").split(", "))
    return [
        (form.strip(), pos) if slash else (pos, "") for form, slash, pos in items if form.strip() or not slash
    ]


def _separated_words(separator: re.Pattern[str], body: str) -> TaggedWords:
    return [(form, "") for piece in separator.split(body) for form in piece.split()]
