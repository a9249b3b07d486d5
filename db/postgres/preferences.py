"""Each person's own settings on a server."""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection

from hualun.core.errors import HualunError
from hualun.db.postgres.dialect import link_of
from hualun.db.postgres.server import Server


def read(connection: Connection) -> dict[str, Any]:
    return dict(link_of(connection).query("SELECT name, value FROM preference WHERE who = current_user"))


def write(connection: Connection, values: Mapping[str, Any]) -> None:
    link_of(connection).defer(
        "INSERT INTO preference (who, name, value)"
        " SELECT session_user, * FROM json_each(CAST(%(all)s AS json))"
        " ON CONFLICT (who, name) DO UPDATE SET value = excluded.value",
        {"all": json.dumps(values)},
    )


class PreferenceWriter:
    """Stores preferences from a thread of its own, so that remembering the cursor keeps nobody waiting."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._thread = ThreadPoolExecutor(1, "hualun preferences")
        self._unsaved: dict[str, Any] = {}

    def set(self, name: str, value: Any) -> None:
        self._thread.submit(self._save, {name: value})

    def close(self) -> None:
        self._thread.shutdown()
        self._save({})

    def _save(self, values: Mapping[str, Any]) -> None:
        """What the server cannot take now goes with the next."""
        self._unsaved |= values
        if self._unsaved:
            with suppress(HualunError), self._server.engine.connect() as connection:
                write(connection, self._unsaved)
                self._unsaved = {}
