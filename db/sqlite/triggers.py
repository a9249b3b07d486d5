"""The triggers that fill the undo log."""

from sqlalchemy import Connection, Table

from hualun.db.schema import EDITED, TURN_PARTS, UNDO_LOG


def start_recording(connection: Connection) -> None:
    """Installs the triggers. They belong to the connection, so a file never needs to bring its own."""
    # Otherwise a row that INSERT OR REPLACE removes would go unrecorded.
    connection.exec_driver_sql("PRAGMA recursive_triggers = ON")
    for table in EDITED:
        for action in ("INSERT", "UPDATE", "DELETE"):
            create(connection, table, action)


def create(connection: Connection, table: Table, action: str) -> None:
    now = "(SELECT revision FROM state)"
    existed = action != "INSERT"
    row = "old" if existed else "new"
    columns = [f'"{column.name}"' for column in (table.c if existed else table.primary_key)]
    born = f"SELECT 1 FROM past_turn WHERE revision = {now} AND id = {row}.turn AND NOT existed"
    connection.exec_driver_sql(
        f"CREATE TEMP TRIGGER record_{table.name}_{action} AFTER {action} ON {table.name}"
        f" {f'WHEN NOT EXISTS ({born})' if table in TURN_PARTS else ''} BEGIN"
        f" INSERT INTO {UNDO_LOG[table].name} (revision, existed, {', '.join(columns)})"
        f" VALUES ({now}, {int(existed)}, {', '.join(f'{row}.{column}' for column in columns)})"
        " ON CONFLICT DO NOTHING; END"
    )


def drop(connection: Connection, table: Table, action: str) -> None:
    connection.exec_driver_sql(f"DROP TRIGGER record_{table.name}_{action}")
