"""Re-cuts words in bulk: one split or merge wherever it applies, and guessed boundaries afresh."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from hualun.core.editing.turn_edits import replace_words
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.segmenting import Cutter, cut_texts
from hualun.core.trees import Span
from hualun.core.turns import Place, Status, Turn, Word

Precedents = Mapping[str, Sequence[str]]
"""For some texts, the words that a person has cut them into."""
LONGEST_PRECEDENT = 4
"""In words."""


class Occurrence(NamedTuple):
    """Some words that spell a text, but are cut otherwise than it should be."""

    place: Place
    dialog: int
    start: int
    """Where the first word starts in the turn's text."""
    forms: tuple[str, ...]
    confirmed: bool
    """Whether somebody has settled any of them: by a tag, a cut or an import."""


def check_words(words: Sequence[str]) -> None:
    if isinstance(words, str) or not words or any(not word or word != word.strip() for word in words):
        raise HualunError(tr("Give the words as they should be, such as 一 个."))


def occurrences(turn: Turn, words: Sequence[str]) -> Iterator[Occurrence]:
    """Where whole words of the turn spell these words and differ from them. No two overlap."""
    ends = {word.end: index for index, word in enumerate(turn.words)}
    done = 0
    for index, word in enumerate(turn.words):
        if index >= done and (spans := _spans(turn.text, word.start, words)) and spans[-1][1] in ends:
            done = ends[spans[-1][1]] + 1
            old = turn.words[index:done]
            if [(each.start, each.end) for each in old] != spans:
                forms = tuple(turn.text[each.start : each.end] for each in old)
                confirmed = any(each.status != Status.SUGGESTED for each in old)
                yield Occurrence(Place(turn.id, index), turn.dialog, word.start, forms, confirmed)


def recut(turn: Turn, found: Sequence[Occurrence], words: Sequence[str]) -> Turn:
    """The turn with each of its occurrences cut into these words, whose boundaries are then confirmed."""
    for each in sorted(found, reverse=True):
        first = each.place.word
        spans = _spans(turn.text, each.start, words)
        turn = replace_words(turn, first, first + len(each.forms), spans, Status.SEGMENTED)
    return turn


def _spans(text: str, start: int, words: Sequence[str]) -> list[Span]:
    """Where the words stand if the text goes on with them, perhaps with white space between."""
    spans = []
    for word in words:
        while text[start : start + 1].isspace():
            start += 1
        if not text.startswith(word, start):
            return []
        spans.append((start, start := start + len(word)))
    return spans


def guessed_afresh(turns: Sequence[Turn], cutter: Cutter, precedents: Precedents) -> list[Turn]:
    """Cuts each run of guessed words anew, except in a turn with brackets, which count on its words."""
    runs = [[] if turn.phrases else _runs(turn) for turn in turns]
    texts = [
        turn.text[run[0].start : run[-1].end]
        for turn, found in zip(turns, runs, strict=True)
        for run in found
        if run[0].guessed
    ]
    cuts = (_following(*cut, precedents) for cut in zip(texts, cut_texts(texts, cutter), strict=True))

    def afresh(run: Sequence[Word]) -> Sequence[Word]:
        return [Word(run[0].start + a, run[0].start + b) for a, b in next(cuts)] if run[0].guessed else run

    return [
        turn._replace(words=tuple(chain.from_iterable(map(afresh, found)))) if found else turn
        for turn, found in zip(turns, runs, strict=True)
    ]


def _runs(turn: Turn) -> list[list[Word]]:
    return [list(run) for _, run in groupby(turn.words, lambda word: word.guessed)]


def _following(text: str, spans: list[Span], precedents: Precedents) -> list[Span]:
    """The spans, cut as a person did wherever some of them spell a precedent. The longest goes first."""
    result: list[Span] = []
    first = 0
    while first < len(spans):
        start = spans[first][0]
        for last in reversed(range(first, min(first + LONGEST_PRECEDENT, len(spans)))):
            if words := precedents.get(text[start : spans[last][1]]):
                result += _spans(text, start, words)
                break
        else:
            result.append(spans[first])
        first = last + 1
    return result
