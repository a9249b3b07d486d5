"""Writes many rows at once, with statements built by hand for speed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import sqlite

from hualun.db import schema
from hualun.db.backend import Columns, Values
from hualun.db.sqlite import triggers

_ROWS_A_STATEMENT = (2048, 256, 32)
"""A statement of each length is compiled anew, which costs more than to run it."""
_SORTING_CACHE = -2000
"""In KiB, as SQLite takes a negative size. It sorts so much at once, which fits a processor's cache."""


@contextmanager
def loading(connection: Connection) -> Iterator[None]:
    """Takes words in without their index and their trigger. After a failure, the rollback restores both."""
    schema.word_by_sense.drop(connection)
    triggers.drop(connection, schema.word, "INSERT")  # it records nothing of a new turn's words
    yield
    triggers.create(connection, schema.word, "INSERT")
    cache_size = connection.exec_driver_sql("PRAGMA cache_size").scalar_one()
    connection.exec_driver_sql(f"PRAGMA cache_size = {_SORTING_CACHE}")
    try:
        schema.word_by_sense.create(connection)
    finally:
        connection.exec_driver_sql(f"PRAGMA cache_size = {cache_size}")


def insert(connection: Connection, table: Table, columns: Columns) -> None:
    # OR FAIL spares each statement its journal. The edit is rolled back after a failure anyway.
    _execute_for(connection, f"INSERT OR FAIL INTO {table.name} {{rows}}", columns)


def update(connection: Connection, table: Table, columns: Sequence[str], rows: Sequence[Values]) -> None:
    """Sets some columns of many rows. Each row is these columns' values, and then its key."""
    given = [f'"{name}" = given.c{n}' for n, name in enumerate([*columns, *table.primary_key.c.keys()])]
    values, key = ", ".join(given[: len(columns)]), " AND ".join(given[len(columns) :])
    statement = f"UPDATE {table.name} SET {values} FROM ({{rows}}) AS given WHERE {key}"
    _execute_for(connection, statement, list(zip(*rows, strict=True)))


def add_counts(connection: Connection, table: Table, rows: Sequence[Values]) -> None:
    connection.exec_driver_sql(_adding_counts(table), list(rows))


@cache
def _adding_counts(table: Table) -> str:
    key, *counts = table.c
    new = sqlite.insert(table)
    adding = new.on_conflict_do_update([key], set_={c.name: c + new.excluded[c.name] for c in counts})
    return str(adding.compile(dialect=sqlite.dialect()))


def _execute_for(connection: Connection, statement: str, columns: Columns) -> None:
    """Runs the statement over hundreds of rows at a time, and binds a value that they all share once.

    With triggers on the table, that is nearly three times as fast as a statement for each row.
    """
    if not columns or not (length := len(columns[0])):
        return
    shown, shared, varying = [], [], []
    for n, column in enumerate(columns):
        if n and column[0] == column[-1] and column.count(column[0]) == length:
            shared.append(column[0])
            shown.append(f"? AS c{n}")
        else:
            varying.append(column)
            shown.append(f"column{len(varying)} AS c{n}")
    start, width = 0, len(varying)
    while left := length - start:
        count = next((count for count in _ROWS_A_STATEMENT if count <= left), left)
        cells: list[Any] = [None] * (count * width)
        for n, column in enumerate(varying):
            cells[n::width] = column[start : start + count]
        values = ", ".join([f"({', '.join('?' * width)})"] * count)
        rows = f"SELECT {', '.join(shown)} FROM (VALUES {values})"
        connection.exec_driver_sql(statement.format(rows=rows), (*shared, *cells))
        start += count
