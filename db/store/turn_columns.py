"""Reads for a search what turns have as a whole: their numbers, speakers, fields and annotations."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Connection, FromClause, case, func, select

from hualun.core.corpus import Ints
from hualun.core.search.query import OF_STATE, PREVIOUS
from hualun.core.search.turn_batch import Ranges
from hualun.core.tags import TagSets
from hualun.db.schema import annotation, dialog, field, turn
from hualun.db.sql import IDS, JsonList, among

TURNS = IDS.outerjoin(turn, turn.c.id == IDS.c.value)
"""The turns whose ids are bound by `bound_ids`, in that order."""

_STATE = case((annotation.c.confirmed, "confirmed"), (~annotation.c.confirmed, "unchecked"), else_="")


def unique_titles(connection: Connection) -> dict[int, str]:
    """Each dialog's title, with a number if an earlier dialog has the same."""
    titles = dict(connection.execute(select(dialog.c.id, dialog.c.title).order_by(dialog.c.id)).all())
    taken, seen = set(titles.values()), Counter[str]()
    for key, title in titles.items():
        seen[title] += 1
        if seen[title] > 1:
            while f"{title} ({seen[title]})" in taken:
                seen[title] += 1
            titles[key] = f"{title} ({seen[title]})"
    return titles


def unique_speaker(title: str, speaker: str) -> str:
    """A speaker within one dialog, since A is not the same person in each."""
    return f"{speaker} ({title})" if speaker else ""


def bound_ids(turns: Ints) -> dict[str, str]:
    return {"ids": json.dumps(turns.tolist())}


class TurnOrder:
    """Where turns stand in their dialogs. Each dialog is read once, when it is first asked about."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._turns: dict[int, list[int]] = {}
        self._numbers: dict[int, int] = {}

    def numbers(self, turns: Iterable[int], dialogs: Iterable[int]) -> list[int]:
        """Each turn's number from 1, or 0 if it is gone. `dialogs` are those that the turns are in."""
        if unread := set(dialogs) - self._turns.keys():
            query = select(turn.c.dialog, turn.c.id).where(among(turn.c.dialog, unread))
            in_order = query.order_by(turn.c.dialog, turn.c.position).subquery()
            columns = self._connection.execute(select(*map(JsonList, in_order.c))).one()
            for key, rows in groupby(zip(*map(json.loads, columns), strict=True), itemgetter(0)):
                self._turns[key] = ids = list(map(itemgetter(1), rows))
                self._numbers.update(zip(ids, range(1, len(ids) + 1), strict=True))
        return [self._numbers.get(key, 0) for key in turns]

    def previous(self, turns: Iterable[int], dialogs: Sequence[int]) -> list[int]:
        """The id of the turn before each, or 0 for a dialog's first."""
        places = zip(dialogs, self.numbers(turns, dialogs), strict=True)
        return [self._turns[key][number - 2] if number > 1 else 0 for key, number in places]


class TurnColumns:
    """Reads one attribute or layer of many turns at a time."""

    def __init__(self, connection: Connection, tags: TagSets) -> None:
        self._connection, self._tags = connection, tags
        self.order = TurnOrder(connection)

    def values(self, attribute: str, turns: Ints) -> list[str]:
        """Each turn's value, which is empty if it has none."""
        if attribute.startswith(PREVIOUS):
            before = self.order.previous(turns.tolist(), self._column(turn.c.dialog, TURNS, turns))
            return self.values(attribute.removeprefix(PREVIOUS), np.array(before, np.int64))
        if attribute == "unique_dialog":
            return [self._titles.get(key, "") for key in self._column(turn.c.dialog, TURNS, turns)]
        if attribute == "unique_speaker":
            pairs = (self.values(name, turns) for name in ("unique_dialog", "speaker"))
            return list(map(unique_speaker, *pairs))
        if not (layer := self._tags.layers.get(attribute.removesuffix(OF_STATE))):
            column = {"speaker": turn.c.speaker, "turn_note": turn.c.note, "dialog": dialog.c.title}[
                attribute
            ]
            tables = TURNS.outerjoin(dialog) if attribute == "dialog" else TURNS
            return self._column(func.coalesce(column, ""), tables, turns)
        if layer.kind in ("dialog", "speaker"):
            speaker = turn.c.speaker if layer.kind == "speaker" else ""
            its = (
                (field.c.dialog == turn.c.dialog) & (field.c.speaker == speaker) & _of_layer(field, layer.id)
            )
            return self._column(func.coalesce(field.c.value, ""), TURNS.outerjoin(field, its), turns)
        tables = IDS.outerjoin(
            annotation, (annotation.c.turn == IDS.c.value) & _of_layer(annotation, layer.id)
        )
        if attribute.endswith(OF_STATE):
            return self._column(_STATE, tables, turns)
        if layer.kind == "label":
            return list(map(self._tags.name, self._column(annotation.c.label, tables, turns)))
        return self._column(func.coalesce(annotation.c.text, ""), tables, turns)

    def ranges(self, layer: str, turns: Ints) -> Ranges:
        """For a layer's state, that stands in place of each label."""
        of_state, layer = layer.endswith(OF_STATE), layer.removesuffix(OF_STATE)
        label = _STATE if of_state else annotation.c.label
        columns = IDS.c.key, annotation.c.start, annotation.c.end, label, annotation.c.text
        query = (
            select(*(JsonList(column, IDS.c.key, annotation.c.position) for column in columns))
            .join_from(IDS, annotation, annotation.c.turn == IDS.c.value)
            .where(_of_layer(annotation, self._tags.layers[layer].id), annotation.c.start < annotation.c.end)
        )
        *places, labels, texts = map(json.loads, self._connection.execute(query, bound_ids(turns)).one())
        owner, start, end = np.array(places, np.int64)
        return Ranges(owner, start, end, labels if of_state else list(map(self._tags.name, labels)), texts)

    @cached_property
    def _titles(self) -> dict[int, str]:
        return unique_titles(self._connection)

    def _column(self, value: ColumnElement[Any], tables: FromClause, turns: Ints) -> list[Any]:
        query = select(JsonList(value, IDS.c.key)).select_from(tables)
        values: list[Any] = json.loads(self._connection.scalar(query, bound_ids(turns)) or "[]")
        return values


def _of_layer(table: FromClause, layer: int) -> ColumnElement[bool]:
    # The sum keeps the database off the index by layer, through which it would read all of it for each turn.
    return table.c.layer + 0 == layer
