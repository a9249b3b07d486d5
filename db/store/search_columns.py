"""Reads words for a search, a column of many turns as one string.

That is ten times as fast as row by row, and the database does the work without the GIL.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import count, islice
from typing import Any

import numpy as np
from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Select,
    case,
    cast,
    func,
    or_,
    select,
)

from hualun.core.corpus import Ints
from hualun.core.search.query import FLAGS, MARKS, STATES, Need
from hualun.core.search.turn_batch import GAP, SPAN_BITS, Heading, Ranges
from hualun.core.tokens import mark_kind
from hualun.db import schema
from hualun.db.schema import phrase, sense, tag, turn, word
from hualun.db.sql import BETWEEN, IDS, PLACES, Joined, JsonList, contains, json_array, numbers
from hualun.db.store import rows
from hualun.db.store.turn_columns import TURNS, TurnColumns, bound_ids

_MOST_FILTERS = 3
_MOST_SUBSTRINGS = 16
_COMMON = 50_000
"""A tag with more uses would cost more to look up than it saves."""
_TAGS = ("pos", "sem")
_TURN_END = b"\xfe"
"""Another byte that UTF-8 never uses."""
_NUMBERS: dict[str, ColumnElement[Any]] = {
    "span": word.c.start * (1 << SPAN_BITS) + word.c.end,
    "sense": word.c.sense,
    "state": word.c.status,
    "flag": cast(word.c.flagged | turn.c.flagged, Integer),
}
_TEXTS: dict[str, ColumnElement[Any]] = {
    "form": word.c.form,
    "annotator": word.c.who,
    "note": word.c.note,
}
_SENSES_AT = select(Joined(func.coalesce(word.c.sense, 0), b",", PLACES.c.key)).outerjoin_from(
    PLACES, word, (word.c.turn == PLACES.c.turn) & (word.c.position == PLACES.c.word)
)


class Columns:
    """The project's words as columns of codes: the `Source` that a search reads.

    An entry's code is the index of its sense. Past the senses, each untagged word has a code for its form.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._codes = {name: defaultdict(count().__next__, {_TURN_END: GAP}) for name in _TEXTS}
        self._values: dict[str, list[str]] = {name: [] for name in _TEXTS}
        self._values |= {"state": list(STATES), "flag": list(FLAGS)}
        self._encodings: dict[str, defaultdict[str, int]] = {}
        self.tags = rows.read_tags(connection)
        self._turn_columns = TurnColumns(connection, self.tags)

    def turns(self, needs: Sequence[Need], bracketed: bool, limit: int | None = None) -> tuple[Ints, Ints]:
        in_order = sorted(dict.fromkeys(needs), key=_filter_order)
        filters = (self._filter(need) for need in in_order[: 2 * _MOST_FILTERS])
        usable = islice((found for found in filters if found is not None), _MOST_FILTERS)
        query = select(turn.c.id, func.length(turn.c.text)).where(*usable)
        if bracketed:
            query = query.where(select(phrase).where(phrase.c.turn == turn.c.id).exists())
        ids, lengths = self._arrays(query.order_by(turn.c.dialog, turn.c.position).limit(limit))
        return ids, lengths

    def codes(self, column: str, turns: Ints) -> Ints:
        if column == "entry":
            return self._entries(turns)
        data = self._connection.scalar(_column_query(column), bound_ids(turns)) or b""
        if column not in _TEXTS:
            return np.append(numbers(data), GAP)
        codes, values = self._codes[column], self._values[column]
        coded = np.fromiter(map(codes.__getitem__, [*data.split(BETWEEN), _TURN_END]), np.int64)
        values += map(bytes.decode, islice(codes, len(values) + 1, None))
        return coded

    def tag_codes(self, turns: Ints, words: Ints) -> Ints:
        places = json_array(zip(turns.tolist(), words.tolist(), strict=True))
        senses, known = numbers(self._connection.scalar(_SENSES_AT, {"places": places})), self._senses["id"]
        return np.where(senses, np.searchsorted(known, senses), len(known))

    def turn_values(self, attribute: str, turns: Ints) -> list[str]:
        return self._turn_columns.values(attribute, turns)

    def ranges(self, layer: str, turns: Ints) -> Ranges:
        return self._turn_columns.ranges(layer, turns)

    def numbers(self, turns: Ints, dialogs: Sequence[int]) -> list[int]:
        return self._turn_columns.order.numbers(turns.tolist(), dialogs)

    def encode(self, attribute: str, values: Sequence[str]) -> Ints:
        codes = self._encodings.setdefault(attribute, defaultdict(count().__next__))
        coded = np.fromiter(map(codes.__getitem__, values), np.int64)
        known = self._values.setdefault(attribute, [])
        known += islice(codes, len(known), None)
        return coded

    def values(self, attribute: str, codes: Ints) -> list[str]:
        if attribute == "mark":
            return [MARKS[mark_kind(form)] for form in self.values("word", codes)]
        if attribute == "word":
            tagged, untagged = self._forms, self._values["form"]
            return [tagged[at] if at < len(tagged) else untagged[at - len(tagged)] for at in codes.tolist()]
        if attribute in ("pos", "sem"):
            codes = np.append(self._senses[attribute], 0).take(codes, mode="clip")
        values = self._values.get(attribute, self._tag_names)
        return [values[code] for code in codes.tolist()]

    def phrases(self, turns: Ints) -> tuple[Ints, Ints, Ints, Ints]:
        columns = IDS.c.key, phrase.c.start, phrase.c.end, phrase.c.label
        query = select(*(Joined(column, b",", IDS.c.key, phrase.c.position) for column in columns))
        query = query.join_from(IDS, phrase, phrase.c.turn == IDS.c.value)
        owner, start, end, label = map(numbers, self._connection.execute(query, bound_ids(turns)).one())
        return owner, start, end, label

    def headings(self, turns: Ints) -> Sequence[Heading]:
        query = select(*(JsonList(column, IDS.c.key) for column in turn.c["dialog", "speaker", "text"]))
        found = self._connection.execute(query.select_from(TURNS), bound_ids(turns)).one()
        return list(zip(*map(json.loads, found), strict=True))

    def _filter(self, need: Need) -> ColumnElement[bool] | None:
        strings = sorted(need.strings)
        if need.kind == "text":
            found = or_(*(contains(turn.c.text, string) for string in strings))
            return found if len(strings) <= _MOST_SUBSTRINGS else None
        if need.kind == "word":
            untagged = select(word.c.turn).where(word.c.form.in_(strings), schema.unconfirmed)
            return turn.c.id.in_(_turns_with(sense.c.form.in_(strings)).union_all(untagged))
        tagged = _turns_with(sense.c[need.kind].in_(select(tag.c.id).where(tag.c.name.in_(strings))))
        return None if self._connection.scalar(tagged.limit(1).offset(_COMMON)) else turn.c.id.in_(tagged)

    def _entries(self, turns: Ints) -> Ints:
        senses, known = self.codes("sense", turns), self._senses["id"]
        # Ids come in runs, which are far fewer to search through.
        runs = np.flatnonzero(np.diff(known, prepend=GAP) != 1)
        shifts = np.append(0, known[runs] - runs)
        entries: Ints = senses - shifts[np.searchsorted(known[runs], senses, side="right")]
        if (untagged := senses == 0).any():
            owner = np.cumsum(senses == GAP) - (senses == GAP)
            having = np.bincount(owner[untagged], minlength=len(turns)) > 0
            entries[untagged] = len(known) + self.codes("form", turns[having])[untagged[having[owner]]]
        return entries

    @cached_property
    def _senses(self) -> dict[str, Ints]:
        query = select(sense.c.id, func.coalesce(sense.c.pos, 0), func.coalesce(sense.c.sem, 0))
        return dict(zip(("id", "pos", "sem"), self._arrays(query.order_by(sense.c.id)), strict=True))

    @cached_property
    def _forms(self) -> list[str]:
        in_order = select(sense.c.form).order_by(sense.c.id).subquery()
        forms: list[str] = json.loads(self._connection.scalar(select(JsonList(*in_order.c))) or "[]")
        return forms

    @cached_property
    def _tag_names(self) -> dict[int, str]:
        return {0: ""} | {key: tag.name for key, tag in self.tags.by_id.items()}

    def _arrays(self, query: Select[Any]) -> list[Ints]:
        joined = select(*(Joined(column, b",") for column in query.subquery().c))
        return [numbers(text) for text in self._connection.execute(joined).one()]


@cache
def _column_query(name: str) -> Select[Any]:
    value, between, gap = (
        (func.coalesce(_TEXTS[name], ""), BETWEEN, _TURN_END)
        if name in _TEXTS
        else (func.coalesce(_NUMBERS[name], 0), b",", b"%d" % GAP)
    )
    turns = TURNS if name == "flag" else IDS
    # Each row chooses the separator that goes before it.
    separator = case((word.c.position > 0, between), else_=between + gap + between)
    joined = Joined(value, separator, IDS.c.key, word.c.position)
    return select(joined).select_from(turns.outerjoin(word, word.c.turn == IDS.c.value))


def _filter_order(need: Need) -> tuple[bool, int, int]:
    """Each substring costs a pass through the text that is left, and longer strings are rarer."""
    return need.kind in _TAGS, len(need.strings) if need.kind == "text" else 1, -min(map(len, need.strings))


def _turns_with(senses: ColumnElement[bool]) -> Select[Any]:
    return select(word.c.turn).where(word.c.sense.in_(select(sense.c.id).where(senses)))
