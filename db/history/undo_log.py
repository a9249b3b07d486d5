"""The undo log, which records the rows of every edited table as they were.

The back end's triggers copy each row that a revision touches into the table's `past_` table, under the
revision that stands in `state`. Only the first touch counts, and of a new row only the key is kept, with
`existed` false. The words and phrases of a turn that the same revision made are not recorded, which keeps a
large import from doubling the file.

Undoing a step puts those rows back, which is itself recorded; that record is the redo.
"""

from functools import cache
from itertools import compress
from typing import Any

from sqlalchemy import (
    Connection,
    Select,
    Subquery,
    Table,
    and_,
    bindparam,
    select,
    tuple_,
    union_all,
)

from hualun.db.backend import backend_of
from hualun.db.schema import EDITED, TURN_PARTS, UNDO_LOG, Int64, discarded, turn

REVISION = bindparam("revision", type_=Int64)
NEW_TURNS = select(UNDO_LOG[turn].c.id).where(
    UNDO_LOG[turn].c.revision == REVISION, ~UNDO_LOG[turn].c.existed
)
"""The turns that the revision made."""


def touched(table: Table) -> Select[Any]:
    """The keys of the rows recorded for the revision that is bound as `revision`."""
    past = UNDO_LOG[table]
    return select(*(past.c[c.name] for c in table.primary_key)).where(past.c.revision == REVISION)


def touched_ids(table: Table) -> Select[Any]:
    """Like `touched`, with only the first column of each key: for a word, its turn."""
    keys = touched(table)
    return keys.with_only_columns(keys.selected_columns[0]).distinct() if len(table.primary_key) > 1 else keys


def before(table: Table) -> Subquery:
    """The rows that the revision changed or deleted, as they were."""
    past = UNDO_LOG[table]
    rows = select(*(past.c[column.name] for column in table.c))
    return rows.where(past.c.revision == REVISION, past.c.existed).subquery()


def after(table: Table) -> Subquery:
    """The rows that the revision changed or added, as they are now."""
    past = UNDO_LOG[table]
    same = and_(*(column == past.c[column.name] for column in table.primary_key))
    recorded = select(table).join_from(past, table, same).where(past.c.revision == REVISION)
    if table not in TURN_PARTS:
        return recorded.subquery()
    born = select(table).where(table.c.turn.in_(NEW_TURNS))
    return union_all(recorded.where(past.c.turn.not_in(NEW_TURNS)), born).subquery()


def restore(connection: Connection, revision: int) -> None:
    """Puts back the rows as they were before the revision, and deletes its record.

    No other table is written to, since on a server the annotator may have no right to it.
    """
    bound = {"revision": revision}
    recorded = connection.execute(_ANY_RECORDED, bound).one()
    statements = _restoring(tuple(compress(EDITED, recorded)))
    for number, statement in enumerate(statements):
        with backend_of(connection).cancellable(connection, 0.9 * number / len(statements)):
            connection.execute(statement, bound)


def sweep(connection: Connection, rows: int) -> None:
    """Deletes up to this many discarded rows a table, so that no keystroke pays for a large undo."""
    if connection.scalar(ANY_DISCARDED) is None:
        return
    deleted = [connection.execute(statement, {"rows": rows}) for statement in _sweeping()]
    if all(result.rowcount < rows for result in deleted):
        connection.execute(discarded.delete())


ANY_DISCARDED = select(discarded).limit(1)
_ANY_RECORDED = select(*(touched(table).exists() for table in EDITED))


@cache
def _restoring(tables: tuple[Table, ...]) -> list[Any]:
    return [
        *(part.delete().where(part.c.turn.in_(NEW_TURNS)) for part in TURN_PARTS if turn in tables),
        *(table.delete().where(tuple_(*table.primary_key).in_(touched(table))) for table in tables),
        *(table.insert().from_select(list(table.c), select(before(table))) for table in tables),
        *(past.delete().where(past.c.revision == REVISION) for past in map(UNDO_LOG.__getitem__, tables)),
    ]


@cache
def _sweeping() -> list[Any]:
    def some(past: Table) -> Select[Any]:
        return (
            select(*past.primary_key).where(past.c.revision.in_(select(discarded))).limit(bindparam("rows"))
        )

    return [past.delete().where(tuple_(*past.primary_key).in_(some(past))) for past in UNDO_LOG.values()]
