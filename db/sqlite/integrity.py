"""Finds damage in a SQLite file: foreign parts, broken pages and values of the wrong type."""

import sqlite3
from functools import cache

from sqlalchemy import Connection, Table

from hualun.core.i18n import tr
from hualun.core.tags import DEFINITIONS, LAYER_KINDS, LAYERS
from hualun.db import schema
from hualun.db.schema import sense, tag, turn
from hualun.db.store import consistency

_STORED_AS = {"BIGINT": "integer", "BOOLEAN": "integer", "FLOAT": "real", "TEXT": "text", "BLOB": "blob"}
_ODD_TAGS = (
    f"layer NOT IN {(*LAYERS, DEFINITIONS)} AND layer NOT IN (SELECT name FROM tag WHERE kind != '')",
    f"layer = '{DEFINITIONS}' AND kind NOT IN {tuple(LAYER_KINDS)}",
)


def foreign_part(connection: sqlite3.Connection, older: bool = False) -> str | None:
    """Names what the file holds or lacks against the schema. In an `older` file, only what could run as code.

    Triggers, views, virtual tables and computed columns would all run when a table is used.
    """
    tables = set()
    for kind, name, page in connection.execute("SELECT type, name, rootpage FROM sqlite_master").fetchall():
        if page and (kind == "index" or str(name).startswith("sqlite_stat")):
            continue
        table = schema.metadata.tables.get(name) if kind == "table" and page else None
        if table is None or not _has_plain_columns(connection, table, older):
            return tr("it holds a {kind}, {name}, that is not Hualun's", kind=kind, name=name)
        tables.add(name)
    missing = schema.metadata.tables.keys() - tables
    return tr("it lacks the table {name}", name=min(missing)) if missing and not older else None


def _has_plain_columns(connection: sqlite3.Connection, table: Table, older: bool) -> bool:
    """The order is free, since a migration adds its columns last."""
    columns = connection.execute(f"PRAGMA table_xinfo({table.name})")
    computed = {name: hidden for _, name, *_, hidden in columns}
    return not any(computed.values()) and (older or computed.keys() == set(table.c.keys()))


def unreadable(connection: Connection, thorough: bool = True) -> list[str]:
    """The faults that could make reading fail. Unless `thorough`, only in the tables that stay small."""
    tables, orphans = [tag, schema.dialog, schema.setting, schema.run], set()
    if thorough:
        if (verdict := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()) != "ok":
            return [verdict.splitlines()[-1]]
        orphans = {row[0] for row in connection.exec_driver_sql("PRAGMA foreign_key_check")}
        tables += [sense, turn, *schema.TURN_PARTS, schema.field, schema.step]
    odd = [table.name for table in tables if connection.exec_driver_sql(_mistyped(table)).first()]
    return [
        *(tr("a row of the table {name} refers to one that is missing", name=n) for n in sorted(orphans)),
        *(tr("the table {name} holds a value of the wrong kind", name=name) for name in odd),
    ]


@cache
def _mistyped(table: Table) -> str:
    tests = list(_ODD_TAGS) if table is tag else []
    for column in table.c:
        if kind := _STORED_AS.get(str(column.type)):
            allowed = f"'{kind}', 'null'" if column.nullable else f"'{kind}'"
            tests.append(f'typeof("{column.name}") NOT IN ({allowed})')
        else:
            tests.append(f'NOT json_valid(ifnull("{column.name}", 0))')
    return f"SELECT 1 FROM {table.name} WHERE {' OR '.join(tests)} LIMIT 1"


def first_fault(connection: Connection) -> str | None:
    """Names the first thing in the file that Hualun would never have written."""
    faults = unreadable(connection)
    return faults[0] if faults else consistency.first_fault(connection)
