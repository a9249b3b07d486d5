"""The undo log, which records the rows of every edited table as they were.

Triggers copy each row that a revision touches into the table's past. Undoing a step puts those rows
back, which is itself recorded; that record is the redo. The words and phrases of a turn that the same
revision made need no record, which keeps a large import from doubling the file.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from sqlalchemy import (
    Connection,
    Integer,
    Select,
    Subquery,
    Table,
    and_,
    bindparam,
    select,
    tuple_,
    union_all,
)

from hualun.core.progress import report
from hualun.db.schema import EDITED, PAST, discarded, phrase, turn, word

REVISION = bindparam("revision", type_=Integer)
_PARTS = (word, phrase)
NEW_TURNS = select(PAST[turn].c.id).where(PAST[turn].c.revision == REVISION, ~PAST[turn].c.existed)
"""The turns that the revision made."""


def start_recording(connection: Connection) -> None:
    """Installs the triggers. They belong to the connection, so a file never needs to bring its own."""
    # Otherwise a row that INSERT OR REPLACE removes would go unrecorded.
    connection.exec_driver_sql("PRAGMA recursive_triggers = ON")
    now = "(SELECT revision FROM state)"
    for table in EDITED:
        for action in ("INSERT", "UPDATE", "DELETE"):
            existed = action != "INSERT"
            row = "old" if existed else "new"
            columns = [f'"{column.name}"' for column in (table.c if existed else table.primary_key)]
            born = f"SELECT 1 FROM past_turn WHERE revision = {now} AND id = {row}.turn AND NOT existed"
            connection.exec_driver_sql(
                f"CREATE TEMP TRIGGER record_{table.name}_{action} AFTER {action} ON {table.name}"
                f" {f'WHEN NOT EXISTS ({born})' if table in _PARTS else ''} BEGIN"
                f" INSERT INTO {PAST[table].name} (revision, existed, {', '.join(columns)})"
                f" VALUES ({now}, {int(existed)}, {', '.join(f'{row}.{column}' for column in columns)})"
                " ON CONFLICT DO NOTHING; END"
            )


def touched(table: Table) -> Select[Any]:
    """The keys of the rows recorded for the revision that is bound as `revision`."""
    past = PAST[table]
    return select(*(past.c[c.name] for c in table.primary_key)).where(past.c.revision == REVISION)


def before(table: Table) -> Subquery:
    """The rows that the revision changed or deleted, as they were."""
    past = PAST[table]
    rows = select(*(past.c[column.name] for column in table.c))
    return rows.where(past.c.revision == REVISION, past.c.existed).subquery()


def after(table: Table) -> Subquery:
    """The rows that the revision changed or added, as they are now."""
    past = PAST[table]
    same = and_(*(column == past.c[column.name] for column in table.primary_key))
    recorded = select(table).join_from(past, table, same).where(past.c.revision == REVISION)
    if table not in _PARTS:
        return recorded.subquery()
    born = select(table).where(table.c.turn.in_(NEW_TURNS))
    return union_all(recorded.where(past.c.turn.not_in(NEW_TURNS)), born).subquery()


def restore(connection: Connection, revision: int) -> None:
    """Puts back the rows as they were before the revision, and deletes its record."""
    for number, statement in enumerate(_restoring()):
        with _reporting(connection, 0.9 * number / len(_restoring())):
            connection.execute(statement, {"revision": revision})


@contextmanager
def _reporting(connection: Connection, done: float) -> Iterator[None]:
    """Reports from inside a long statement, which can thus be cancelled."""
    raised: list[BaseException] = []

    def tell() -> int:
        try:
            report(done)
        except BaseException as error:
            raised.append(error)
        return len(raised)

    connection.connection.set_progress_handler(tell, 200_000)
    try:
        yield
    finally:
        connection.connection.set_progress_handler(None, 0)
        if raised:
            raise raised[0]


def sweep(connection: Connection, rows: int) -> None:
    """Deletes about this many discarded rows, so that no one keystroke pays for a large undone step."""
    if connection.scalar(_ANY_DISCARDED) is None:
        return
    for statement in _sweeping():
        if (rows := rows - connection.execute(statement, {"rows": rows}).rowcount) <= 0:
            return
    connection.execute(discarded.delete())


_ANY_DISCARDED = select(discarded).limit(1)


@cache
def _restoring() -> list[Any]:
    return [
        *(table.delete().where(table.c.turn.in_(NEW_TURNS)) for table in _PARTS),
        *(table.delete().where(tuple_(*table.primary_key).in_(touched(table))) for table in EDITED),
        *(table.insert().from_select(list(table.c), select(before(table))) for table in EDITED),
        *(past.delete().where(past.c.revision == REVISION) for past in PAST.values()),
    ]


@cache
def _sweeping() -> list[Any]:
    def some(past: Table) -> Select[Any]:
        return (
            select(*past.primary_key).where(past.c.revision.in_(select(discarded))).limit(bindparam("rows"))
        )

    return [past.delete().where(tuple_(*past.primary_key).in_(some(past))) for past in PAST.values()]
