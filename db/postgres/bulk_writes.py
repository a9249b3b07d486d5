"""Writes many rows in one statement. They travel as one JSON value, which Python makes quickest."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Column, Connection, Table
from sqlalchemy.dialects import postgresql

from hualun.db.backend import Values
from hualun.db.postgres.dialect import link_of

_ROWS_A_STATEMENT = 5000


def insert(connection: Connection, table: Table, rows: Sequence[Values]) -> None:
    _execute_for(connection, _inserting(table), rows)


def update(connection: Connection, table: Table, columns: Sequence[str], rows: Sequence[Values]) -> None:
    _execute_for(connection, _updating(table, tuple(columns)), rows)


def add_counts(connection: Connection, table: Table, rows: Sequence[Values]) -> None:
    key, *counts = (f'"{name}"' for name in table.c.keys())  # noqa: SIM118 - no dict
    sums = ", ".join(f"{name} = {table.name}.{name} + excluded.{name}" for name in counts)
    _execute_for(connection, f"{_inserting(table)} ON CONFLICT ({key}) DO UPDATE SET {sums}", rows)


def names(columns: Iterable[Column[Any]]) -> str:
    return ", ".join(f'"{column.name}"' for column in columns)


@cache
def _inserting(table: Table) -> str:
    return f"INSERT INTO {table.name} ({names(table.c)}) {_given(table.c)}"


@cache
def _updating(table: Table, columns: tuple[str, ...]) -> str:
    values = ", ".join(f'"{name}" = given."{name}"' for name in columns)
    key = " AND ".join(f'{table.name}."{c.name}" = given."{c.name}"' for c in table.primary_key)
    given = _given([*(table.c[name] for name in columns), *table.primary_key])
    return f"UPDATE {table.name} SET {values} FROM ({given}) AS given WHERE {key}"


def _given(columns: Iterable[Column[Any]]) -> str:
    dialect = postgresql.dialect()  # type: ignore[no-untyped-call]
    values = (f'CAST(r ->> {n} AS {c.type.compile(dialect)}) AS "{c.name}"' for n, c in enumerate(columns))
    return f"SELECT {', '.join(values)} FROM jsonb_array_elements(CAST(%(rows)s AS jsonb)) AS r"


def _execute_for(connection: Connection, statement: str, rows: Sequence[Values]) -> None:
    link = link_of(connection)
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        part = list(rows[start : start + _ROWS_A_STATEMENT])
        link.defer(statement, {"rows": json.dumps(part, ensure_ascii=False, default=_plain)})
        if len(part) > 100:  # so that progress is true, and the queue stays small
            link.send()


def _plain(value: Any) -> Any:
    """A number of numpy's as one of Python's."""
    return value.item()
