"""Changes that keep a table and its history alike. Each takes its definition from the schema."""

from typing import Any

from alembic.operations import Operations
from sqlalchemy import Column, Table
from sqlalchemy.schema import CreateColumn

from hualun.db.schema import UNDO_LOG


def add_table(op: Operations, table: Table) -> None:
    """Creates the table, its indexes and, if it is undoable, its `past_` table."""
    for each in _with_past(table):
        each.create(op.get_bind())


def add_column(op: Operations, column: Column[Any]) -> None:
    """Adds the column. Old rows, and those that undo will put back, get its `server_default` or NULL."""
    dialect = op.get_bind().dialect
    for table in _with_past(column.table):
        definition = str(CreateColumn(added := table.c[column.name]).compile(dialect=dialect))
        # Alembic would add a foreign key as a constraint of its own, for which SQLite must copy the table.
        for key in added.foreign_keys:
            definition += (
                f" REFERENCES {key.column.table.name} ({key.column.name}) DEFERRABLE INITIALLY DEFERRED"
            )
        op.execute(f"ALTER TABLE {table.name} ADD COLUMN {definition}")


def _with_past(table: Table) -> list[Table]:
    return [table, UNDO_LOG[table]] if table in UNDO_LOG else [table]
