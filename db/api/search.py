"""Finds text and words, and retags what was found."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, get_args

from sqlalchemy import select

from hualun.core.errors import HualunError
from hualun.core.formats import files, interlinear
from hualun.core.formats.interlinear import ExampleStyle, Glossing
from hualun.core.formats.tables import table_files
from hualun.core.i18n import tr
from hualun.core.lexicon import Sense
from hualun.core.progress import tracked
from hualun.core.search import finding, retagging
from hualun.core.search.cql.parser import parse
from hualun.core.search.hits import Hit, table
from hualun.core.search.retagging import RetagPlan
from hualun.core.tags import TagPair
from hualun.db.api.dialogs import Dialogs
from hualun.db.api.exporting import refuse_project
from hualun.db.api.turns import Turns
from hualun.db.api.words import Words
from hualun.db.schema import turn, word
from hualun.db.sql import PLACES, JsonList
from hualun.db.store.search_columns import Columns
from hualun.db.store.store import Store
from hualun.db.store.turn_columns import TurnOrder

_COLUMNS = turn.c.speaker, turn.c.text, word.c.start, word.c.end, word.c.sense
_AS_THEY_ARE = select(*(JsonList(column, PLACES.c.key) for column in _COLUMNS)).select_from(
    PLACES.outerjoin(turn, turn.c.id == PLACES.c.turn).outerjoin(
        word, (word.c.turn == turn.c.id) & (word.c.position == PLACES.c.word)
    )
)


class Retagged(NamedTuple):
    """How many words a retagging changed."""

    words: int
    stale: int
    """Those left alone, because they were re-cut, retagged or deleted after the search."""


def save_table(rows: Iterable[Sequence[object]], count: int, path: files.AnyPath) -> None:
    """Saves `count` rows and their headings as CSV, TSV or xlsx, by the name's ending."""
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".tsv", ".txt", ".xlsx"):
        raise HualunError(
            tr("Tables are saved as .csv, .tsv or .xlsx, and {name} is none of them.", name=path.name)
        )
    if suffix == ".xlsx" and count >= table_files.MAX_ROWS:
        raise HualunError(tr("A workbook cannot hold so many rows. Save them as CSV."))
    with files.errors_naming_file(path, tr("Nothing was written.")):
        refuse_project(path)
        data = table_files.write(rows, suffix)
    files.write_file(path, data)


class Search:
    """`project.search`: runs queries, and retags or exports their hits."""

    def __init__(self, store: Store, dialogs: Dialogs, turns: Turns, words: Words) -> None:
        self._store, self._dialogs, self._turns, self._words = store, dialogs, turns, words

    def batches(self, query: str, exact: bool = False) -> Iterator[list[Hit]]:
        """The hits in reading order, found as they are asked for. A faulty query is refused at once.

        Any thread may read them. They show the file as it was when the first was asked for.
        Plain text finds Simplified and Traditional, and full and half width alike, unless it is `exact`.
        """
        parse(query, self._store.lexicon.tags)
        return self._batches(query, exact)

    def find(self, query: str, limit: int | None = None, exact: bool = False) -> list[Hit]:
        hits = list(islice(chain.from_iterable(self.batches(query, exact)), limit))
        self._store.cache.mark_seen(hit.turn for hit in hits)
        return hits

    def current(self, hits: Sequence[Hit]) -> list[Hit | None]:
        """Each hit with its text, place and tags as they are now, whether or not it would still match."""
        places = json.dumps([(hit.turn, hit.word) for hit in hits])
        columns = self._store.connection.execute(_AS_THEY_ARE, {"places": places}).one()
        found = zip(*map(json.loads, columns), strict=True)
        senses, blank = self._store.lexicon.by_id, Sense("", "")
        find = lru_cache(1)(self._turns.find)
        now: list[Hit | None] = []
        for hit, (speaker, text, start, end, key) in zip(hits, found, strict=True):
            if (speaker, text, start, end) != (hit.speaker, hit.text, hit.word_start, hit.word_end):
                edited = None if text is None else find(hit.turn)
                now.append(hit.within(edited) if edited else None)
            else:
                pos, sem = senses.get(key, blank).pair
                now.append(hit if (pos, sem) == (hit.pos, hit.sem) else hit._replace(pos=pos, sem=sem))
        numbers = self._numbers([hit.turn for hit in hits], (hit.dialog for hit in hits))
        return [
            hit._replace(number=number) if hit and hit.number != number else hit
            for hit, number in zip(now, numbers, strict=True)
        ]

    def plan(self, hits: Iterable[Hit], pos: str | None = None, sem: str | None = None) -> RetagPlan:
        """What giving the hits' targets this POS, this class or both would change. Nothing is written."""
        return retagging.plan(hits, self._store.lexicon, pos, sem)

    def retag(self, plan: RetagPlan) -> Retagged:
        """Confirms the planned tags, as one undo step."""
        # Checked inside the edit, where no other program can move a word.
        with self._store.edit(tr("Retag the hits of a search")):
            now = self.current([retag.hit for retag in plan.retags])
            choices = {
                hit.place: TagPair(pos, sem)
                for hit, (was, pos, sem) in zip(now, plan.retags, strict=True)
                if hit and (hit.pos, hit.sem) == (was.pos, was.sem)
            }
            self._store.cache.mark_seen(place.turn for place in choices)
            self._store.show_step_at(next(iter(choices), None))
            self._words.tag(choices)
        return Retagged(len(choices), len(plan.retags) - len(choices))

    def export(self, hits: Collection[Hit], path: files.AnyPath) -> None:
        """Saves hits as CSV, TSV or xlsx, by the name's ending."""
        save_table(table(tracked(hits), self._dialogs.titles()), len(hits), path)

    def examples(
        self,
        chosen: Iterable[Hit | int],
        style: ExampleStyle = "text",
        gloss: Glossing = "gloss",
        first: int = 1,
    ) -> str:
        """Hits, or turns by their ids, as interlinear examples. Each turn comes once, with its hits in bold.

        The style `word` is HTML, which word processors open and paste. Numbers start at `first`.
        """
        if style not in get_args(ExampleStyle) or gloss not in get_args(Glossing):
            raise HualunError(tr("The style is text, word or latex, and the gloss is gloss or tags."))
        chosen = list(chosen)
        ranges: dict[int, list[tuple[int, int]]] = {}
        with self._store.reading():
            hits = iter(self.current([each for each in chosen if isinstance(each, Hit)]))
            for each in chosen:
                if not isinstance(each, Hit):
                    ranges.setdefault(each, [])
                elif hit := next(hits):
                    ranges.setdefault(hit.turn, []).append((hit.start, hit.end))
            if not ranges:
                raise HualunError(tr("There is nothing to make an example of."))
            turns, titles = self._turns.read(ranges), self._dialogs.titles()
            numbers = self._numbers([turn.id for turn in turns], (turn.dialog for turn in turns))
        examples = []
        for found, number in zip(tracked(turns), numbers, strict=True):
            source = interlinear.citation(titles[found.dialog], number, found.speaker)
            examples.append(interlinear.glossed(found, self._store.lexicon, gloss, ranges[found.id], source))
        return interlinear.write(examples, style, first)

    def export_examples(
        self, chosen: Iterable[Hit | int], path: files.AnyPath, gloss: Glossing = "gloss", first: int = 1
    ) -> None:
        """Saves examples as .html for a word processor, .tex or .txt, by the name's ending."""
        path = Path(path)
        if not (style := interlinear.SUFFIXES.get(path.suffix.lower())):
            problem = tr(
                "Examples are saved as .html, .tex or .txt, and {name} is none of them.", name=path.name
            )
            raise HualunError(problem)
        with files.errors_naming_file(path, tr("Nothing was written.")):
            refuse_project(path)
        files.write_file(path, self.examples(chosen, style, gloss, first).encode())

    def _numbers(self, turns: Sequence[int], dialogs: Iterable[int]) -> list[int]:
        return TurnOrder(self._store.connection).numbers(turns, dialogs)

    def _batches(self, query: str, exact: bool) -> Iterator[list[Hit]]:
        with self._store.backend.reading() as connection:
            # Read again, since a layer may have been renamed or deleted meanwhile.
            source = Columns(connection)
            yield from finding.find(parse(query, source.tags, exact), source)
