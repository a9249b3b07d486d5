"""Migrates a SQLite file of an older format, wholly or not at all."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.db import migrations, schema
from hualun.db.sqlite import copies, integrity, wal
from hualun.db.sqlite.connections import connect, engine_over
from hualun.db.sqlite.copies import DamagedError
from hualun.db.sqlite.errors import code_of
from hualun.db.store.consistency import VALUE_ERRORS

WAIT = 5
"""For how many seconds an upgrade waits for other programs to close the file."""


def upgrade_in_place(path: Path) -> None:
    """Takes a backup, then migrates in one transaction, while no other program has the file open."""
    deadline = time.monotonic() + WAIT
    while True:
        try:
            with closing(connect(path, "mode=rw", timeout=0)) as connection:
                if _version(connection) == schema.FORMAT_VERSION:  # another program came first
                    return
                # An older Hualun that has the file open would go on writing the old format into it.
                connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; COMMIT")
                _refuse_code(connection, path)
                copies.take_before_upgrade(connection, path, _version(connection))
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
                _migrate(connection, path)
                return
        except sqlite3.OperationalError as error:
            if code_of(error) != "BUSY":
                raise
            if time.monotonic() > deadline:
                message = tr(
                    "{path} must be upgraded, but is open in another program. Close it there, and try again.",
                    path=path,
                )
                raise HualunError(message) from error
        time.sleep(0.05)


def upgrade_copy(path: Path, mode: str, copy: Path) -> None:
    """Migrates a copy of a file that must stay as it is."""
    with closing(connect(path, mode)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
    with closing(connect(copy, "mode=rw")) as connection:
        _refuse_code(connection, path)
        _migrate(connection, path)


def _version(connection: sqlite3.Connection) -> int:
    [(version,)] = connection.execute("PRAGMA user_version")
    return int(version)


def _refuse_code(connection: sqlite3.Connection, path: Path) -> None:
    if fault := integrity.foreign_part(connection, older=True):
        raise DamagedError(path, fault)


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Closes the connection, which rolls back whatever was not committed."""
    with engine_over(connection).connect() as wrapped:
        # With foreign keys on, a table that others refer to could not be rebuilt.
        connection.executescript("PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE")
        try:
            migrations.upgrade(wrapped, _version(connection))
        except DBAPIError as error:
            if code_of(cause := error.orig or error) == "ERROR":  # such as a table that is missing
                raise DamagedError(path, str(cause)) from error
            raise cause from None
        except VALUE_ERRORS as error:
            raise DamagedError(
                path, tr("it holds a value that makes no sense: {error}", error=error)
            ) from error
        if fault := integrity.foreign_part(connection):
            raise DamagedError(path, fault)
        connection.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
        wal.reseal(connection)
        connection.execute("COMMIT")
