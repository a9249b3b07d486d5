"""Each person's own settings on a server."""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection

from hualun.core.errors import HualunError
from hualun.core.formats.files import write_file
from hualun.db.postgres.dialect import link_of
from hualun.db.postgres.projects import Membership
from hualun.db.postgres.server import Server


def write(connection: Connection, values: Mapping[str, Any]) -> None:
    link_of(connection).defer(
        "INSERT INTO preference (who, name, value)"
        " SELECT session_user, * FROM json_each(CAST(%(all)s AS json))"
        " ON CONFLICT (who, name) DO UPDATE SET value = excluded.value",
        {"all": json.dumps(values)},
    )


def of(server: Server, member: Membership) -> "Preferences":
    return ReaderPreferences(server, member) if member.role == "reader" else Preferences(server)


class Preferences:
    """Stores preferences from a thread of its own, so that remembering the cursor keeps nobody waiting."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._thread = ThreadPoolExecutor(1, "hualun preferences")
        self._unsaved: dict[str, Any] = {}

    def read(self, connection: Connection) -> dict[str, Any]:
        return dict(link_of(connection).query("SELECT name, value FROM preference WHERE who = current_user"))

    def set(self, name: str, value: Any) -> None:
        self._thread.submit(self._save, {name: value})

    def close(self) -> None:
        self._thread.shutdown()
        self._save({})

    def _save(self, values: Mapping[str, Any]) -> None:
        """What cannot be stored now goes with the next."""
        self._unsaved |= values
        if self._unsaved:
            with suppress(HualunError, OSError):
                self._write(self._unsaved)
                self._unsaved = {}

    def _write(self, values: Mapping[str, Any]) -> None:
        with self._server.engine.connect() as connection:
            write(connection, values)


class ReaderPreferences(Preferences):
    """A reader can write nothing on the server, so their preferences stay on their own computer."""

    def __init__(self, server: Server, member: Membership) -> None:
        from platformdirs import user_config_path

        super().__init__(server)
        name = sha256(f"{member.team} {member.user}".encode()).hexdigest()[:16]
        self._path = user_config_path("hualun", appauthor=False) / "readers" / f"{name}.json"

    def read(self, connection: Connection) -> dict[str, Any]:
        return super().read(connection) | self._stored()

    def _stored(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads(self._path.read_bytes()))
        return {}

    def _write(self, values: Mapping[str, Any]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        write_file(self._path, json.dumps(self._stored() | dict(values)).encode())
