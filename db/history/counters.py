"""Counts of turns and words, which each revision keeps up in the file and in memory."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, FromClause, Integer, Table, cast, func, select

from hualun.core.tokens import MarkKind, TokenRules
from hualun.core.turns import Status
from hualun.db.backend import BoundQuery, Values, backend_of
from hualun.db.history import undo_log
from hualun.db.schema import UNDO_LOG, dialog_count, sense_count, turn, word
from hualun.db.sql import among, json_array

Side = Literal["now", "before", "after"]


@dataclass
class Counts:
    """How much a dialog or a project holds. The fields are the columns of the table `dialog_count`."""

    turns: int = 0
    trees: int = 0
    words: int = 0
    segmented: int = 0
    confirmed: int = 0
    punctuation: int = 0
    """The tokens of punctuation that have no tags."""
    sounds: int = 0
    """The marks of sounds that have no tags."""

    def without_bare_marks(self, rules: TokenRules) -> "Counts":
        """The counts as users see them, where a mark that needs no tag is no word."""
        untagged = {MarkKind.PUNCTUATION: self.punctuation, MarkKind.SOUND: self.sounds}
        return replace(self, words=self.words - sum(untagged[kind] for kind in rules.bare_kinds))

    def add(self, other: "Counts", sign: int = 1) -> None:
        for name, value in vars(other).items():
            vars(self)[name] += sign * value

    def __bool__(self) -> bool:
        return any(vars(self).values())


class Counters:
    """The counts of each dialog and each sense, or what one revision adds to them."""

    def __init__(
        self, dialogs: Iterable[tuple[int, Counts]] = (), uses: Iterable[Sequence[int]] = ()
    ) -> None:
        self.total = Counts()
        self.dialogs: defaultdict[int, Counts] = defaultdict(Counts)
        self.uses: Counter[int] = Counter({sense: count for sense, count in uses})  # noqa: C416 - rows
        """The confirmed words of each sense."""
        self._add_dialogs(dialogs, 1)

    @staticmethod
    def count(
        connection: Connection, side: Side = "now", revision: int = 0, turns: bool = True
    ) -> "Counters":
        """Counts all rows, or those that a revision touched as they were `before` or are `after` it.

        Without `turns`, only words are counted.
        """
        queries, bound = _queries(side), {"revision": revision}
        dialogs = [(key, Counts(0, 0, *counts)) for key, *counts in connection.execute(queries.words, bound)]
        if turns:
            dialogs += [(key, Counts(*counts)) for key, *counts in connection.execute(queries.turns, bound)]
        return Counters(dialogs, connection.execute(queries.uses, bound).all())

    @staticmethod
    def after_large_edit(connection: Connection, before: "Counters") -> "Counters":
        """What `count` gives after a revision, worked out from all rows, which need no sorting."""
        counted, stored = Counters.count(connection), Counters()
        stored.load(connection)
        counted.add(before)
        counted.add(stored, -1)
        return Counters(((key, each) for key, each in counted.dialogs.items() if each), counted.uses.items())

    @staticmethod
    def queries(revision: int, turns: bool) -> list[BoundQuery]:
        """What counting both sides of a revision asks."""
        sides = _queries("before"), _queries("after")
        asked = [query for side in sides for query in (side if turns else (side.words, side.uses))]
        return [(query, {"revision": revision}) for query in asked]

    @staticmethod
    def from_json(record: Mapping[str, Any]) -> "Counters":
        return Counters(((key, Counts(**counts)) for key, counts in record["dialogs"]), record["uses"])

    def to_json(self) -> dict[str, Any]:
        dialogs = [(key, vars(counts)) for key, counts in self.dialogs.items() if counts]
        return {"dialogs": dialogs, "uses": list(self.uses.items())}

    def load(self, connection: Connection) -> None:
        """Reads the counts that the file keeps. In place, since suggesters hold on to `uses`."""
        dialogs = [(key, Counts(*counts)) for key, *counts in connection.execute(select(dialog_count))]
        stored = Counters(dialogs, connection.execute(select(sense_count)).all())
        self.add(self.copy(), -1)
        self.add(stored)

    def copy(self) -> "Counters":
        copy = Counters()
        copy.total, copy.uses = Counts(**vars(self.total)), self.uses.copy()
        copy.dialogs.update({key: Counts(**vars(counts)) for key, counts in self.dialogs.items()})
        return copy

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Counters)
            and self.uses == other.uses
            and set(self._dialog_rows()) == set(other._dialog_rows())
        )

    def add(self, other: "Counters", sign: int = 1) -> None:
        self._add_dialogs(other.dialogs.items(), sign)
        uses = self.uses
        for sense, added in other.uses.items():
            if count := uses.get(sense, 0) + sign * added:
                uses[sense] = count
            else:
                uses.pop(sense, None)

    def add_to_file(self, connection: Connection) -> None:
        """Adds these counts to those that the file keeps, and deletes the rows that come to nothing."""
        for table, added in ((dialog_count, self._dialog_rows()), (sense_count, list(self.uses.items()))):
            if added:
                backend_of(connection).add_counts(connection, table, added)
                if fewer := [key for key, first, *_ in added if first < 0]:
                    connection.execute(_dropping_empty(table), {"ids": json_array(fewer)})

    def _add_dialogs(self, dialogs: Iterable[tuple[int, Counts]], sign: int) -> None:
        for key, counts in dialogs:
            self.dialogs[key].add(counts, sign)
            self.total.add(counts, sign)

    def _dialog_rows(self) -> list[Values]:
        return [(key, *vars(counts).values()) for key, counts in self.dialogs.items() if counts]


@cache
def _dropping_empty(table: Table) -> Any:
    key, first_count, *_ = table.c
    return table.delete().where(among(key), first_count == 0)


def _how_many(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.sum(cast(condition, Integer))


class _CountQueries(NamedTuple):
    turns: Any
    """Each dialog's turns and trees."""
    words: Any
    """Each dialog's other counts."""
    uses: Any


@cache
def _queries(side: Side) -> _CountQueries:
    sided = {"now": lambda table: table, "before": undo_log.before, "after": undo_log.after}[side]
    turns: FromClause = sided(turn)
    words: FromClause = sided(word)
    confirmed = words.c.status == Status.CONFIRMED
    segmented = confirmed | ((words.c.status != Status.SUGGESTED) & (words.c.mark == MarkKind.NONE))
    untagged = words.c.status < Status.UNCHECKED
    marks = (untagged & (words.c.mark == kind) for kind in (MarkKind.PUNCTUATION, MarkKind.SOUND))
    counts = func.count(), *map(_how_many, (segmented, confirmed, *marks))
    # Counted by turn first, so that a dialog is looked up for each turn and not for each word.
    by_turn = select(words.c.turn, *(count.label(f"n{at}") for at, count in enumerate(counts)))
    key, *subtotals = by_turn.group_by(words.c.turn).subquery().c
    dialog: ColumnElement[Any] = select(turn.c.dialog).where(turn.c.id == key).scalar_subquery()
    if side == "before":
        gone = UNDO_LOG[turn]
        was = select(gone.c.dialog).where(gone.c.revision == undo_log.REVISION, gone.c.id == key)
        dialog = func.coalesce(was.scalar_subquery(), dialog)
    dialog = dialog.label("owner")
    return _CountQueries(
        select(turns.c.dialog, func.count(), _how_many(turns.c.complete)).group_by(turns.c.dialog),
        select(dialog, *(cast(func.sum(count), Integer) for count in subtotals)).group_by(dialog),
        select(words.c.sense, func.count())
        .where(words.c.sense.is_not(None), confirmed)
        .group_by(words.c.sense),
    )
