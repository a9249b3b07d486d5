"""Makes the rows of words. They are nearly all of an import's rows, so they are made a column at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import chain, repeat
from operator import attrgetter, itemgetter
from typing import Any

from hualun.core import progress
from hualun.core.tokens import mark_kind
from hualun.core.turns import Status, Turn, Word, plain_tokens
from hualun.db.backend import Columns, Values

SenseKey = tuple[str, str, str, Status]
"""A word's form, POS, class and status, as in a `Token`."""
_STATUS_NUMBERS = {status: int(status) for status in Status}
_WORDS_A_BATCH = 20_000
_DETAILS = "note", "flagged", "start_ms", "end_ms", "extra"
_form = itemgetter(0)


def columns_of(turns: Sequence[Turn], sense_ids: Mapping[SenseKey, int | None]) -> Columns:
    """The columns of the table `word` for these turns."""
    if not (words := _joined(turn.words for turn in turns)):
        return []
    plain = list(map(plain_tokens, turns))
    keys = _joined(tokens or _keys(turn) for turn, tokens in zip(turns, plain, strict=True))
    forms = list(map(_form, keys))
    if all(plain):
        details = [column * len(words) for column in _stamps_and_details(words[:1])]
    else:
        details = _stamps_and_details(words)
    return [
        _joined(repeat(turn.id, len(turn.words)) for turn in turns),
        _joined(range(len(turn.words)) for turn in turns),
        [word.start for word in words],
        [word.end for word in words],
        forms,
        list(map(sense_ids.__getitem__, keys)),
        [_STATUS_NUMBERS[word.status] for word in words],
        *details,
        [0 if form.isalnum() else _mark(form) for form in forms],
    ]


def in_batches(turns: Sequence[Turn], sense_ids: Mapping[SenseKey, int | None]) -> Iterator[Columns]:
    """The columns for some turns at a time. A thread makes the next while the database takes the last."""
    size = 1 + _WORDS_A_BATCH * len(turns) // (1 + sum(len(turn.words) for turn in turns))
    columns = columns_of(turns[:size], sense_ids)
    with ThreadPoolExecutor(1) as thread:
        for start in range(size, len(turns), size):
            following = thread.submit(columns_of, turns[start : start + size], sense_ids)
            yield columns
            progress.report(0.9 * start / len(turns))
            columns = following.result()
    yield columns


def rows_of(turns: Sequence[Turn], sense_ids: Mapping[SenseKey, int | None]) -> list[Values]:
    return list(zip(*columns_of(turns, sense_ids), strict=True))


def _joined(parts: Iterable[Iterable[Any]]) -> list[Any]:
    return list(chain.from_iterable(parts))


def _keys(turn: Turn) -> list[SenseKey]:
    text = turn.text
    return [(text[word.start : word.end], word.pos, word.sem, word.status) for word in turn.words]


def _stamps_and_details(words: Sequence[Word]) -> list[list[Any]]:
    return [
        [word.stamp.who if word.stamp else None for word in words],
        [word.stamp.when if word.stamp else None for word in words],
        *(list(map(attrgetter(name), words)) for name in _DETAILS),
    ]


@lru_cache(1 << 12)
def _mark(form: str) -> int:
    return int(mark_kind(form))
