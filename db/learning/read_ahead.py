"""Encodes a project's turns before they are needed."""

from sqlalchemy import select

from hualun.core.learning.encoder.vectors import Encoder, texts_of
from hualun.core.progress import report
from hualun.db.backend import Backend
from hualun.db.learning.snapshot import read_corpus
from hualun.db.schema import turn

MOST_CHARACTERS = 1_600_000
"""About what the cache holds. Reading further would push out the turns that were read first."""
_TURNS_AT_ONCE = 1000


class ReadAhead:
    """The turns still to encode: in reading order from one turn on, and then those before it."""

    def __init__(self, backend: Backend, encoder: Encoder, first_turn: int) -> None:
        self._backend, self._encoder = backend, encoder
        self._first_turn = first_turn
        self._turns: list[int] | None = None
        self._read = self._characters = 0

    @property
    def finished(self) -> bool:
        return self._turns is not None and (
            self._read >= len(self._turns) or self._characters > MOST_CHARACTERS
        )

    def run(self) -> None:
        """Safe on another thread. After a cancel, the next call goes on from there."""
        if self._turns is None:
            with self._backend.reading() as connection:
                turns = list(connection.scalars(select(turn.c.id).order_by(turn.c.dialog, turn.c.position)))
            start = turns.index(self._first_turn) if self._first_turn in turns else 0
            self._turns = turns[start:] + turns[:start]
        while not self.finished:
            start = self._read
            # The first few turns come by themselves, since the user is about to reach them.
            end = start + (_TURNS_AT_ONCE if start else _TURNS_AT_ONCE // 10)
            with self._backend.reading() as connection:
                texts = texts_of(read_corpus(connection, self._turns[start:end]))
            missing = [text for text in dict.fromkeys(texts) if text not in self._encoder.cache]
            report(0)
            for _ in self._encoder.encode_into_cache(missing):
                report(0)
            self._read, self._characters = end, self._characters + sum(map(len, texts))
