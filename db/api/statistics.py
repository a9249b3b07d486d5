"""Counts words and turns, and saves the counts."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import select

from hualun.core.formats.files import AnyPath
from hualun.core.statistics import counting, neighbours
from hualun.core.statistics.listing import Collocate, CountTable, Frequency, Keyword, Transition
from hualun.core.statistics.neighbours import Measure
from hualun.core.statistics.selection import CorpusPart
from hualun.core.statistics.words import turn_kinds
from hualun.db.api.search import save_table
from hualun.db.schema import turn
from hualun.db.store.search_columns import Columns
from hualun.db.store.store import Store
from hualun.db.store.turn_columns import unique_speaker, unique_titles


class Statistics:
    """`project.statistics`: frequencies, collocations, keywords and sequences. Any thread may ask for them.

    `unit` is word, sense, pos, sem or a layer. `where` is a CQL test, such as speaker="A", that every counted
    word passes. `marks` has punctuation and sounds counted too, and `unconfirmed` suggested word
    boundaries and unchecked tags and labels.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def frequencies(
        self,
        unit: str = "word",
        *,
        n: int = 1,
        by: str = "",
        where: str = "",
        marks: bool = False,
        unconfirmed: bool = False,
        minimum: int = 1,
    ) -> CountTable[Frequency]:
        """Items or their n-grams, the commonest first.

        `by` is speaker, speaker_name, dialog, a field or a layer.
        """
        with self._reading() as source:
            return counting.frequencies(source, CorpusPart(unit, where, marks, unconfirmed), n, by, minimum)

    def collocations(
        self,
        node: str,
        unit: str = "word",
        *,
        left: int = 3,
        right: int = 3,
        sort: Measure = "log_dice",
        where: str = "",
        marks: bool = False,
        unconfirmed: bool = False,
        minimum: int = 2,
    ) -> CountTable[Collocate]:
        """What stands within so many words of the node, which is a word or a CQL test."""
        with self._reading() as source:
            selection = CorpusPart(unit, where, marks, unconfirmed)
            return neighbours.collocations(source, selection, node, left, right, sort, minimum)

    def keywords(
        self,
        part: str,
        unit: str = "word",
        *,
        n: int = 1,
        where: str = "",
        marks: bool = False,
        unconfirmed: bool = False,
        minimum: int = 2,
    ) -> CountTable[Keyword]:
        """From the most to the least typical of the words that pass the CQL test `part`, against the rest."""
        with self._reading() as source:
            return counting.keywords(source, CorpusPart(unit, where, marks, unconfirmed), n, part, minimum)

    def sequences(
        self, layer: str = "", *, where: str = "", unconfirmed: bool = False
    ) -> CountTable[Transition]:
        """Which label follows which from turn to turn. By default the first label layer's, else speakers."""
        with self._reading() as source:
            selection = CorpusPart(layer or turn_kinds(source.tags)[0], where, unconfirmed=unconfirmed)
            return neighbours.transitions(source, selection)

    def parts(self, by: str) -> list[str]:
        """The dialogs, or the speakers within them, by the names that a count gives them."""
        with self._store.backend.reading() as connection:
            titles = unique_titles(connection)
            if by == "dialog":
                return list(titles.values())
            speakers = select(turn.c.dialog, turn.c.speaker).where(turn.c.speaker != "").distinct()
            return [unique_speaker(titles[key], name) for key, name in sorted(connection.execute(speakers))]

    def export(self, listing: CountTable[Any], path: AnyPath) -> None:
        """Saves a result as CSV, TSV or xlsx, by the name's ending."""
        save_table(listing.table(), len(listing), path)

    @contextmanager
    def _reading(self) -> Iterator[Columns]:
        with self._store.backend.reading() as connection:
            yield Columns(connection)
