"""Makes and inserts the rows of words. They are nearly all of an import, so they go a column at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import lru_cache
from itertools import chain, repeat
from operator import attrgetter, itemgetter
from typing import Any

from sqlalchemy import func, select

from hualun.core import progress
from hualun.core.tokens import mark_kind
from hualun.core.turns import Status, Turn, Word, plain_tokens
from hualun.db import schema
from hualun.db.backend import Columns, Values
from hualun.db.store.store import Store

SenseKey = tuple[str, str, str, Status]
"""A word's form, POS, class and status, as in a `Token`."""
_STATUS_NUMBERS = {status: int(status) for status in Status}
MANY = 50_000
"""More new words than this are loaded in bulk, if they make the project a quarter larger."""
_WORDS_A_BATCH = 20_000
_BATCHES_QUEUED = 50
_TURN_COUNT = select(func.count()).select_from(schema.turn)
_DETAILS = "note", "flagged", "start_ms", "end_ms", "extra"
_form = itemgetter(0)


class WordQueue:
    """The words of many small files, which wait to be inserted together. Call `flush` inside the edit."""

    def __init__(self, store: Store) -> None:
        self._store, self._turns = store, 0
        self._batches: list[list[list[Any]]] = []

    def add(self, columns: Columns, turns: int) -> None:
        if not columns:
            return
        if not self._batches or len(self._batches[-1][0]) > _WORDS_A_BATCH:
            if len(self._batches) == _BATCHES_QUEUED:
                with progress.stage(1, 1):
                    self.flush()
            self._batches.append([[] for _ in columns])
        for queued, column in zip(self._batches[-1], columns, strict=True):
            queued += column
        self._turns += turns

    def flush(self) -> None:
        words = sum(len(columns[0]) for columns in self._batches)
        insert(self._store, progress.tracked(self._batches), words, self._turns)
        self._batches, self._turns = [], 0


def insert(store: Store, batches: Iterable[Columns], words: int, turns: int) -> None:
    """Inserts so many words of so many turns, which the edit under way has added."""
    connection = store.connection
    in_bulk = words > MANY and 5 * turns > connection.execute(_TURN_COUNT).scalar_one()
    with store.backend.bulk_loading(connection) if in_bulk else nullcontext():
        for columns in batches:
            store.backend.insert_columns(connection, schema.word, columns)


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
