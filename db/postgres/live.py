"""Hears of others' edits as they happen, and of who is where.

A program shows its place as the name of its connection. So it needs no right to write, and a program that
is killed leaves nothing behind.
"""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from select import select
from threading import Event, Thread, Timer

import psycopg

from hualun.core.errors import HualunError
from hualun.db.backend import LiveEvent, Presence
from hualun.db.postgres import link, receipts
from hualun.db.postgres.layout import CHANNEL
from hualun.db.postgres.server import Server

SILENCE = 2.0
"""A server that takes more seconds than this to answer the watcher counts as gone."""
HEARTBEAT = 1.0
"""The others' places are read once in this many seconds, which also shows that the server is there."""
_TICK = 0.2
"""Notices are taken in once in this many seconds, so that a busy team costs no more than a quiet one."""
_RETRY = 1
_PLACE = re.compile(r"hualun at (\d+) (\d+)")
_OTHERS = (
    "SELECT pg_get_userbyid(usesysid), application_name FROM pg_stat_get_activity(NULL)"
    " WHERE application_name LIKE 'hualun at %' AND pid <> pg_backend_pid()"
    " AND datid = (SELECT oid FROM pg_database WHERE datname = current_database()) ORDER BY 1, pid"
)


class Live:
    """`project.live`: watches the server from a thread of its own. No call here waits for the server."""

    def __init__(self, server: Server, program: str) -> None:
        self._server, self._program = server, program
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
            self._server.watched = True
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
            self._thread.join(3 * _TICK)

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
        with self._expecting_answer(driver):
            driver.execute(f"LISTEN {CHANNEL}")
        self._set_online(True)
        self._tell("changed")  # whatever happened while nobody listened
        shown, due = None, 0.0
        while not self._stop.is_set():
            if time.monotonic() >= due:
                with self._expecting_answer(driver):
                    if shown != self._place:
                        _show(driver, "hualun at {} {}".format(*(shown := self._place)))
                    others = _others(driver)
                    self._settle(driver)
                self._set_others(others)
                due = time.monotonic() + HEARTBEAT
            if {notice.payload for notice in driver.notifies(timeout=0)} - {self._program}:
                self._tell("changed")
            self._stop.wait(_TICK)

    @contextmanager
    def _expecting_answer(self, driver: link.Driver) -> Iterator[None]:
        """Gives the connection up if the network has fallen silent, which TCP takes long to notice."""

        socket = driver.fileno()

        def give_up() -> None:
            # If the answer is there, it was this program that stood still.
            if not select([socket], [], [], 0)[0]:
                self._set_online(False)
                link.cut(driver)

        (alarm := Timer(SILENCE, give_up)).daemon = True
        alarm.start()
        try:
            yield
        finally:
            alarm.cancel()
            alarm.join()

    def _settle(self, driver: link.Driver) -> None:
        for receipt in self._server.unanswered.copy():
            if (arrived := receipts.arrived(driver, receipt)) is not None:
                self._server.unanswered.remove(receipt)
                self._tell("changed")
                self._tell("stored" if arrived else "not stored")

    def _set_online(self, online: bool) -> None:
        if online != self.online:
            if online:
                self._server.offline = False
            else:
                self._server.go_offline()
            self._tell("online" if online else "offline")

    def _set_others(self, others: list[Presence]) -> None:
        if others != self.others:
            self.others = others
            self._tell("presence")

    def _tell(self, event: LiveEvent) -> None:
        for listener in self._listeners.copy():
            listener(event)


def _show(driver: link.Driver, name: str) -> None:
    driver.execute("SELECT set_config('application_name', %s, false)", [name])


def _others(driver: link.Driver) -> list[Presence]:
    places = ((who, _PLACE.fullmatch(name)) for who, name in driver.execute(_OTHERS))
    return [Presence(who, int(at[1]) or None, int(at[2]) or None) for who, at in places if at]
