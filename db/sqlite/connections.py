"""Connections to a SQLite file, with the settings that every one of them needs."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

import numpy as np
from sqlalchemy import Connection, Engine, NullPool, create_engine

BUSY_TIMEOUT = 60
"""How many seconds a write waits for another program's to end."""
LOG_SIZE = 4_000_000
"""A log of more bytes than this is moved into the file after a commit."""

_SETTINGS = (
    "trusted_schema = OFF",
    "cell_size_check = ON",
    "foreign_keys = ON",
    "synchronous = FULL",
    "fullfsync = ON",  # on macOS a plain fsync leaves the data in the drive's cache
    "cache_size = -16384",
    "temp_store = FILE",  # in memory SQLite sorts all rows at once, which takes twice as long
    "threads = 1",  # a helper for large sorts
    "wal_autocheckpoint = 0",  # SQLite's own checkpoints lack the guards of wal.checkpoint
    f"journal_size_limit = {LOG_SIZE}",
)

# Scripts take ids from arrays. SQLite would bind such a number as bytes, which equal no id.
for _code in np.typecodes["AllInteger"] + "?":
    sqlite3.register_adapter(np.dtype(_code).type, int)


def uri(path: Path, mode: str) -> str:
    """The file's URI. `Path.as_uri` would give a Windows share a host name that SQLite refuses."""
    name = quote(os.fsencode(path.as_posix()), "/:")
    return f"file://{name if name.startswith('/') else '/' + name}?{mode}"


def connect(path: Path, mode: str, timeout: float = BUSY_TIMEOUT) -> sqlite3.Connection:
    """A connection for any thread, which begins no transaction by itself. `mode` is as in SQLite's URIs."""
    connection = sqlite3.connect(
        uri(path, mode), timeout, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        connection.executescript("; ".join(f"PRAGMA {setting}" for setting in _SETTINGS))
    except BaseException:
        connection.close()
        raise
    return connection


def driver_of(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def engine_over(connection: sqlite3.Connection) -> Engine:
    """An engine whose one connection is this."""
    return create_engine(
        "sqlite://", creator=lambda: connection, poolclass=NullPool, isolation_level="AUTOCOMMIT"
    )


def peek(path: Path, *queries: str) -> list[Any]:
    """The first row of each query, from the file alone: no lock, no log, no write.

    Never read a project with `open`. Closing it would drop the locks that SQLite holds for this process.
    """
    with closing(sqlite3.connect(uri(path.resolve(), "immutable=1"), uri=True)) as connection:
        # The second lets SQLite read a file that a checkpoint has not yet brought to its full length.
        connection.executescript("PRAGMA trusted_schema = OFF; PRAGMA writable_schema = ON")
        return [connection.execute(query).fetchone() for query in queries]
