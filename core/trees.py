"""Trees over a turn's words, and the chunks that follow from them."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple
from unicodedata import category

from hualun.core.turns import Phrase, Turn

MAX_DEPTH = 100
Span = tuple[int, int]
"""The indices of a first word, and of the word after the last."""


class WalkEvent(NamedTuple):
    kind: Literal["open", "word", "close"]
    at: int
    """The index of the phrase, or of the word."""


def walk(phrases: Sequence[Phrase], length: int) -> Iterator[WalkEvent]:
    """Reads a tree over `length` words from left to right, as its bracket text does."""
    opened: list[int] = []
    following = 0
    for word in range(length):
        while following < len(phrases) and phrases[following].start == word:
            opened.append(following)
            yield WalkEvent("open", following)
            following += 1
        yield WalkEvent("word", word)
        while opened and phrases[opened[-1]].end == word + 1:
            yield WalkEvent("close", opened.pop())


def spans_cross(a: Span, b: Span) -> bool:
    return a[0] < b[0] < a[1] < b[1] or b[0] < a[0] < b[1] < a[1]


def chunk_spans(phrases: Sequence[Phrase], length: int, clauses: Collection[str]) -> list[Span]:
    """Cuts at every bracket, and round each word that is directly under a clause or under nothing."""
    cuts = {0, length}
    joining = [False]
    for kind, at in walk(phrases, length):
        if kind == "open":
            joining.append(phrases[at].label not in clauses)
            cuts.update((phrases[at].start, phrases[at].end))
        elif kind == "close":
            joining.pop()
        elif not joining[-1]:
            cuts.update((at, at + 1))
    return list(pairwise(sorted(cuts)))


def is_punctuation(text: str) -> bool:
    return all(category(character).startswith("P") for character in text)


def span_text(turn: Turn, start: int, end: int) -> str:
    return turn.text[turn.words[start].start : turn.words[end - 1].end]


def chunks(turn: Turn, clauses: Collection[str]) -> list[str]:
    """The chunks of a turn's tree. Punctuation that stands alone is none."""
    pieces = (span_text(turn, *span) for span in chunk_spans(turn.phrases, len(turn.words), clauses))
    return [piece for piece in pieces if not is_punctuation(piece)]
