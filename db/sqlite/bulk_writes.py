"""Writes many rows at once, with statements built by hand for speed."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import sqlite

from hualun.db.backend import Values

_ROWS_A_STATEMENT = 500


def insert(connection: Connection, table: Table, rows: Sequence[Values]) -> None:
    _execute_for(connection, f"INSERT INTO {table.name} {{rows}}", rows)


def update(connection: Connection, table: Table, columns: Sequence[str], rows: Sequence[Values]) -> None:
    """Sets some columns of many rows. Each row is these columns' values, and then its key."""
    given = [f'"{name}" = given.c{n}' for n, name in enumerate([*columns, *table.primary_key.c.keys()])]
    values, key = ", ".join(given[: len(columns)]), " AND ".join(given[len(columns) :])
    _execute_for(connection, f"UPDATE {table.name} SET {values} FROM ({{rows}}) AS given WHERE {key}", rows)


def add_counts(connection: Connection, table: Table, rows: Sequence[Values]) -> None:
    connection.exec_driver_sql(_adding_counts(table), list(rows))


@cache
def _adding_counts(table: Table) -> str:
    key, *counts = table.c
    new = sqlite.insert(table)
    adding = new.on_conflict_do_update([key], set_={c.name: c + new.excluded[c.name] for c in counts})
    return str(adding.compile(dialect=sqlite.dialect()))


def _execute_for(connection: Connection, statement: str, rows: Sequence[Values]) -> None:
    """Runs the statement over hundreds of rows at a time, and binds a value that they share once.

    With triggers on the table, that is nearly three times as fast as a statement for each row.
    """
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        part = rows[start : start + _ROWS_A_STATEMENT]
        shown, shared, varying = [], [], []
        for n, column in enumerate(zip(*part, strict=True)):
            if n and column.count(column[0]) == len(part):
                shared.append(column[0])
                shown.append(f"? AS c{n}")
            else:
                varying.append(column)
                shown.append(f"column{len(varying)} AS c{n}")
        values = ", ".join([f"({', '.join('?' * len(varying))})"] * len(part))
        connection.exec_driver_sql(
            statement.format(rows=f"SELECT {', '.join(shown)} FROM (VALUES {values})"),
            (*shared, *chain.from_iterable(zip(*varying, strict=True))),
        )
