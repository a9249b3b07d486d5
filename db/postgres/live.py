"""Hears of others' edits as they happen, and of who is where.

A program shows its place as the name of its connection. So it needs no right to write, and a program that
is killed leaves nothing behind.
"""

import re
import time
from collections.abc import Callable
from contextlib import closing, suppress
from threading import Event, Thread

import psycopg

from hualun.core.errors import HualunError
from hualun.db.backend import LiveEvent, Presence
from hualun.db.postgres import link
from hualun.db.postgres.layout import CHANNEL
from hualun.db.postgres.server import Server

_MOVED = "moved"
_TICK = 0.1
_PACE = 0.5
"""Places are told and read at most once in this many seconds."""
_HEARTBEAT = 3
_RETRY = 1
_PLACE = re.compile(r"hualun at (\d+) (\d+)")
_OTHERS = (
    "SELECT usename, application_name FROM pg_stat_activity"
    " WHERE datname = current_database() AND pid <> pg_backend_pid() ORDER BY usename, pid"
)


class Live:
    """`project.live`: watches the server from a thread of its own. No call here waits for the server."""

    def __init__(self, server: Server, program: int) -> None:
        self._server, self._program = server, str(program)
        self._listeners: list[Callable[[LiveEvent], None]] = []
        self._place = 0, 0
        self._stop = Event()
        self._thread: Thread | None = None
        self.others: list[Presence] = []
        """The other programs that are watching, by their users' names."""

    @property
    def online(self) -> bool:
        return not self._server.offline

    def watch(self, listener: Callable[[LiveEvent], None]) -> None:
        """Calls the listener, on the watching thread, with each event. After `changed`, call `refresh`."""
        self._listeners.append(listener)
        if not self._thread:
            self._thread = Thread(target=self._run, name="hualun live", daemon=True)
            self._thread.start()

    def move_to(self, dialog: int | None, turn: int | None = None) -> None:
        """Shows the others where this annotator is."""
        self._place = int(dialog or 0), int(turn or 0)

    def close(self) -> None:
        self._listeners.clear()
        self._stop.set()
        if self._thread:
            # One that is still trying to connect ends by itself.
            self._thread.join(5 * _TICK)

    def _run(self) -> None:
        while not self._stop.is_set():
            was_connected = False
            with suppress(HualunError, psycopg.Error), closing(link.connect(self._server.address)) as driver:
                was_connected = True
                self._listen(driver)
            if not was_connected:
                self._set_online(False)
                self._set_others([])
            self._stop.wait(_TICK if was_connected else _RETRY)

    def _listen(self, driver: link.Driver) -> None:
        driver.execute(f"LISTEN {CHANNEL}")
        self._set_online(True)
        self._tell("changed")  # whatever happened while nobody listened
        shown, moved, looked = None, True, 0.0
        while not self._stop.is_set():
            since = time.monotonic() - looked
            if since > _HEARTBEAT or (since > _PACE and (moved or shown != self._place)):
                if shown != self._place:
                    _show(driver, "hualun at {} {}".format(*(shown := self._place)))
                places = ((who, _PLACE.fullmatch(name or "")) for who, name in driver.execute(_OTHERS))
                self._set_others(
                    [Presence(who, int(at[1]) or None, int(at[2]) or None) for who, at in places if at]
                )
                moved, looked = False, time.monotonic()
            senders = {notice.payload for notice in driver.notifies(timeout=_TICK)}
            moved |= _MOVED in senders
            if senders - {_MOVED, self._program}:
                self._tell("changed")
        _show(driver, "hualun")

    def _set_online(self, online: bool) -> None:
        if online != self.online:
            self._server.offline = not online
            self._tell("online" if online else "offline")

    def _set_others(self, others: list[Presence]) -> None:
        if others != self.others:
            self.others = others
            self._tell("presence")

    def _tell(self, event: LiveEvent) -> None:
        for listener in self._listeners.copy():
            listener(event)


def _show(driver: link.Driver, name: str) -> None:
    driver.execute(
        "SELECT set_config('application_name', %s, false), pg_notify(%s, %s)", (name, CHANNEL, _MOVED)
    )
