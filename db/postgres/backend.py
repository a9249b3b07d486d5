"""The back end for a project on a PostgreSQL server."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from contextvars import copy_context
from dataclasses import replace
from pathlib import Path
from threading import Event, Thread
from typing import Any

import psycopg
from sqlalchemy import Connection, Table

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.progress import report
from hualun.db import schema
from hualun.db.backend import Backend, BoundQuery, OfflineError, TrainerBusyError, Values
from hualun.db.postgres import bulk_writes, copies, errors, preferences, projects, receipts
from hualun.db.postgres.address import ServerAddress
from hualun.db.postgres.dialect import link_of
from hualun.db.postgres.layout import CHANNEL, PLANNING_FOR_EDITS, TRAINING_LOCK
from hualun.db.postgres.link import Link, connect
from hualun.db.postgres.live import Live
from hualun.db.postgres.receipts import Receipt
from hualun.db.postgres.server import Server
from hualun.db.postgres.users import Users
from hualun.db.store.consistency import VALUE_ERRORS

_RETRY = 0.2
_NOTIFY = f"SELECT pg_notify('{CHANNEL}', %(sender)s)"
_TRAINER = (
    "SELECT usename FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory' AND granted"
    f" AND datname = current_database() AND objid = {TRAINING_LOCK}"
)


class PostgresBackend(Backend):
    """A database on a server as a `Backend`."""

    shared = True

    def __init__(self, address: ServerAddress, first: "PostgresBackend | None" = None) -> None:
        """A twin of the `first` opening shares its connections."""
        self._closing = ExitStack()
        self._server: Server = first._server if first else Server(address)
        with ExitStack() as on_failure:
            if not first:
                self._closing.callback(self._server.close)
                on_failure.push(self._closing)
            self._member: projects.Membership = first._member if first else self._admit()
            on_failure.pop_all()
        self.address, self.role = address, self._member.role
        self._program, self._closed = str(receipts.new_id()), False
        self._slot: int | None = None
        """Where this program's last receipt is, if it has written."""
        self.users = Users(self._server, self._member)
        self.live = Live(self._server, self._program)
        self._preferences = preferences.of(self._server, self._member)
        for step in (self._tidy, self._preferences.close, self.live.close):
            self._closing.callback(step)
        super().__init__(
            self._server.engine.execution_options(),
            name=address.database,
            user=self._member.user,
            folder=Path(os.environ.get("HUALUN_RECORDINGS") or Path.home()).resolve(),
            read_only=self.role == "reader",
        )

    def connect_for_edits(self) -> Connection:
        connection = self.engine.connect()
        link_of(connection).patience = 60
        return connection

    @contextmanager
    def snapshot(self, connection: Connection) -> Iterator[None]:
        self.verify()
        (link := link_of(connection)).begin("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            link.end_snapshot()

    @contextmanager
    def writing(self, connection: Connection) -> Iterator[None]:
        self.verify()
        self.require("annotator")
        if self._server.offline:
            raise errors.offline(self.address)
        (link := link_of(connection)).begin("BEGIN ISOLATION LEVEL READ COMMITTED", preparing=True)
        try:
            # To the server, a timeout of 0 is for ever.
            wait = {"format": schema.FORMAT_VERSION, "wait": max(1, round(1000 * link.patience))}
            link.defer("SELECT begin_writing(%(format)s, %(wait)s)", wait)
            yield
            self._commit(link)
        finally:
            link.end()

    @contextmanager
    def rehearsing(self, connection: Connection) -> Iterator[None]:
        (link := link_of(connection)).begin("BEGIN READ ONLY", preparing=True)
        try:
            link.defer(f"SELECT {PLANNING_FOR_EDITS}")
            yield
        finally:
            link.end_snapshot()

    def expect(self, connection: Connection, queries: Iterable[BoundQuery]) -> None:
        for query, parameters in queries:
            connection.execute(query, parameters, execution_options={"expected": True})

    def set_busy_timeout(self, connection: Connection, seconds: float) -> float:
        link = link_of(connection)
        before, link.patience = link.patience, seconds
        return before

    @contextmanager
    def cancellable(self, connection: Connection, done: float) -> Iterator[None]:
        report(done)
        link, ended = link_of(connection), Event()
        raised: list[BaseException] = []

        def keep_reporting() -> None:
            try:
                while not ended.wait(0.1):
                    report(done)
            except BaseException as error:
                raised.append(error)
                link.cancel()

        (reporter := Thread(target=copy_context().run, args=[keep_reporting])).start()
        try:
            yield
            link.send()
        finally:
            ended.set()
            reporter.join()
            if raised:
                raise raised[0]

    def reopen(self, user: str) -> "PostgresBackend":
        return PostgresBackend(self.address, self)

    def close(self) -> None:
        self._closed = True
        self._closing.close()

    def insert(self, connection: Connection, table: Table, rows: Sequence[Values]) -> None:
        if rows and table is schema.tag:
            name = dict(zip(table.c.keys(), rows[0], strict=True))["name"]
            self.require(
                "manager", tr("{name} is not in the tag sets, and only a manager can add it.", name=name)
            )
        bulk_writes.insert(connection, table, rows)

    def update(
        self, connection: Connection, table: Table, columns: Sequence[str], rows: Sequence[Values]
    ) -> None:
        bulk_writes.update(connection, table, columns, rows)

    def add_counts(self, connection: Connection, table: Table, rows: Sequence[Values]) -> None:
        bulk_writes.add_counts(connection, table, rows)

    @contextmanager
    def bulk_loading(self, connection: Connection) -> Iterator[None]:
        yield
        # The planner must learn that the tables have grown. For an annotator, the server soon sees to that.
        if self.role == "manager":
            connection.exec_driver_sql(f"ANALYZE (SKIP_LOCKED) {', '.join(schema.metadata.tables)}")

    def verify(self) -> None:
        if self._closed:
            raise HualunError(tr("{path} has been closed.", path=self.address))

    @contextmanager
    def trusting(self) -> Iterator[None]:
        try:
            yield
        except VALUE_ERRORS as error:
            message = tr(
                "That could not be read from {path} ({error}). Nothing was changed.",
                path=self.address,
                error=error,
            )
            raise HualunError(message) from error

    def faults(self, connection: Connection) -> list[str]:
        """None, since the server itself enforces types and keys."""
        return []

    def checkpoint(self) -> None:
        """Does nothing: a dump always has the latest edits."""

    def save_copy(self, path: Path, overwrite: bool) -> None:
        copies.download(self, path, overwrite)

    def is_at(self, location: object) -> bool:
        return (
            isinstance(location, ServerAddress) and replace(location, user=self.address.user) == self.address
        )

    def annotator_named(self, name: str) -> str:
        name = super().annotator_named(name)
        if name != self.user and self.users.all().get(name, "reader") == "reader":
            raise HualunError(tr("{user} is no annotator or manager of this project.", user=name))
        return name

    def read_preferences(self, connection: Connection) -> dict[str, Any]:
        return self._preferences.read(connection)

    def set_preference(self, name: str, value: Any) -> None:
        if not self._closed:
            self._preferences.set(name, value)

    def trainer(self) -> str | None:
        with self.engine.connect() as connection:
            return _trainer(link_of(connection))

    @contextmanager
    def training(self) -> Iterator[None]:
        self.require("annotator")
        with self.engine.connect() as connection:
            link = link_of(connection)
            [(free,)] = link.query(f"SELECT pg_try_advisory_lock({TRAINING_LOCK})")
            if not free:
                raise TrainerBusyError(_trainer(link) or self.user)
            try:
                yield
            finally:
                # A lost connection has freed the lock already.
                with suppress(HualunError):
                    link.query(f"SELECT pg_advisory_unlock({TRAINING_LOCK}), pg_notify('{CHANNEL}', '')")

    def _admit(self) -> projects.Membership:
        with self._server.engine.connect() as connection:
            return projects.admit(connection, self._server.address)

    def _commit(self, link: Link) -> None:
        self._slot = self._slot or receipts.new_id()
        receipts.leave(link, receipt := Receipt(self._slot, receipts.new_id()))
        commit = link.defer("COMMIT")
        # Afterwards, since the server wakes every listener before it frees a transaction's locks.
        link.defer(_NOTIFY, {"sender": self._program})
        try:
            link.send()
        except HualunError as error:
            link.end()
            lost = isinstance(error, OfflineError)
            if not (commit.succeeded or (lost and self._was_committed(receipt, link.patience))):
                raise

    def _was_committed(self, receipt: Receipt, patience: float) -> bool:
        """Asks on a new connection. If the server stays away, a watcher asks when it is back."""
        deadline = time.monotonic() + patience
        while not self._server.offline:
            with suppress(HualunError, psycopg.Error), closing(connect(self.address)) as driver:
                if (arrived := receipts.arrived(driver, receipt)) is not None:
                    return arrived
            if time.monotonic() > deadline:
                break
            time.sleep(_RETRY)
        self._slot = None  # so that no later write replaces this receipt
        if self._server.watched:
            self._server.unanswered.append(receipt)
        raise errors.unanswered(self.address, self._server.watched)

    def _tidy(self) -> None:
        if self._slot:
            with suppress(HualunError), self.engine.connect() as connection:
                receipts.tidy(link_of(connection), self._slot)


def _trainer(link: Link) -> str | None:
    row = link.query(_TRAINER).fetchone()
    return str(row[0]) if row else None
