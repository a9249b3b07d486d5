"""A connection that makes few round trips, and outlives the loss of its socket.

A statement whose result nobody needs waits in a queue, and travels with the next query. A query that is
`expect`ed does too, and its result is kept until it is asked for or something is written.
"""

import socket
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from threading import RLock, Timer
from typing import Any

import numpy as np
import psycopg
from psycopg.adapt import Buffer, Loader
from psycopg.pq import TransactionStatus
from psycopg.types.numeric import Int8Dumper

from hualun.db.backend import OfflineError
from hualun.db.postgres import errors
from hualun.db.postgres.address import ServerAddress

Driver = psycopg.Connection[Any]
Parameters = Mapping[str, Any] | None

_DEFAULTS = {
    "connect_timeout": "5",
    "application_name": "hualun",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}
_SETTINGS = (
    "search_path = hualun",
    "synchronous_commit = on",
    "jit = off",
    "random_page_cost = 1.1",
    "work_mem = '32MB'",
    # Parallel workers would shuffle the sorted subqueries that `sql.JsonList` takes.
    "max_parallel_workers_per_gather = 0",
    # The server soon notices a computer that has vanished, and frees its locks.
    "tcp_keepalives_idle = 10",
    "tcp_keepalives_interval = 3",
    "tcp_keepalives_count = 3",
    "tcp_user_timeout = 20000",
)
_LONGEST_QUEUE = 500
_LINGER = 0.5
"""For how many seconds the end of a snapshot may wait for a statement to travel with."""


class _SumLoader(Loader):
    """PostgreSQL sums integers as decimals, and Hualun sums nothing else."""

    def load(self, data: Buffer) -> int:
        return int(bytes(data))


def connect(address: ServerAddress) -> Driver:
    """A plain connection, which begins no transaction by itself."""
    parameters: dict[str, Any] = _DEFAULTS | address.parameters() | {"client_encoding": "utf8"}
    try:
        driver = psycopg.connect(autocommit=True, prepare_threshold=1, **parameters)
        driver.execute("; ".join(f"SET {setting}" for setting in _SETTINGS), prepare=False)
    except psycopg.Error as error:
        # The cause holds the connection's parameters.
        raise errors.refused_connection(error, address) from None
    driver.prepared_max = 300
    # With one type for all integers, a statement is prepared once.
    for kind in (int, np.integer):
        driver.adapters.register_dumper(kind, Int8Dumper)
    driver.adapters.register_loader("numeric", _SumLoader)
    return driver


def cut(driver: Driver) -> None:
    """Makes a call that is waiting for the server fail at once. For another thread."""
    with suppress(psycopg.Error, OSError):
        borrowed = socket.socket(fileno=driver.fileno())
        try:
            borrowed.shutdown(socket.SHUT_RDWR)
        finally:
            borrowed.detach()


@dataclass(eq=False)
class Statement:
    """SQL on its way. It has a cursor once it has been sent."""

    sql: str
    parameters: Parameters = None
    cursor: psycopg.Cursor[Any] | None = None

    @property
    def succeeded(self) -> bool:
        return self.cursor is not None and self.cursor.pgresult is not None


class Link:
    """What SQLAlchemy takes for a connection. Every failure is raised as a `HualunError`."""

    def __init__(self, address: ServerAddress, offline: Callable[[], bool]) -> None:
        """While it is known to be `offline`, nothing new is tried."""
        self._address, self._offline = address, offline
        self._driver = connect(address)
        self._queue: list[Statement] = []
        self._expected: list[Statement] = []
        self._begun = False
        """Whether the server has seen the start of the transaction, which a new socket could not continue."""
        self._in_transaction = self._preparing = False
        self._ending: Timer | None = None
        """Set while the server has yet to hear that a snapshot is over."""
        self._lock = RLock()
        self.patience = 60.0
        """How many seconds a write waits for the project's lock."""
        self.round_trips = 0

    def begin(self, sql: str, preparing: bool = False) -> None:
        """With `preparing`, statements are prepared at their first use and not at their second."""
        self._in_transaction, self._preparing = True, preparing
        self.defer(sql)

    def defer(self, sql: str, parameters: Parameters = None, spares_expected: bool = False) -> Statement:
        """Queues a statement that writes. Its failure is raised by whichever call sends it."""
        if not spares_expected:
            self._expected.clear()
        self._queue.append(statement := Statement(sql, parameters))
        if not self._in_transaction or len(self._queue) > _LONGEST_QUEUE:
            self.send()
        return statement

    def expect(self, sql: str, parameters: Parameters) -> None:
        if self._in_transaction and not self._find_expected(sql, parameters):
            self._queue.append(statement := Statement(sql, parameters))
            self._expected.append(statement)

    def query(self, sql: str, parameters: Parameters = None) -> psycopg.Cursor[Any]:
        if statement := self._find_expected(sql, parameters):
            self._expected.remove(statement)
        else:
            self._queue.append(statement := Statement(sql, parameters))
        return self.result(statement)

    def result(self, statement: Statement) -> psycopg.Cursor[Any]:
        if statement.cursor is None:
            self.send()
        assert statement.cursor is not None
        return statement.cursor

    def send(self) -> None:
        """Sends the queue in one round trip."""
        if not self._queue:
            return
        queue, self._queue = self._queue, []
        with self._lock:
            try:
                self._send(queue)
            except BaseException:
                self._expected.clear()
                raise
            finally:
                self._begun = self._in_transaction

    def end_snapshot(self) -> None:
        """Ends a transaction that only read, without waiting for the server."""
        with self._lock:
            if self._forget_transaction() and not self._ending:
                self._ending = Timer(_LINGER, self._end_lingering)
                self._ending.daemon = True
                self._ending.start()

    def end(self) -> None:
        """Ends the transaction, and rolls it back unless it was committed."""
        with self._lock, suppress(psycopg.Error):
            self._forget_transaction()
            status = self._driver.pgconn.transaction_status
            if status == TransactionStatus.INTRANS:
                # Past psycopg, which would forget all prepared statements. Only an error calls for that.
                self._driver.pgconn.exec_(b"ROLLBACK")
            elif status != TransactionStatus.IDLE and not self._driver.closed:
                self._driver.execute("ROLLBACK")

    def cancel(self) -> None:
        """Stops the statement that is running. For another thread."""
        with suppress(psycopg.Error):
            self._driver.cancel_safe(timeout=5)

    def cut(self) -> None:
        """Gives the socket up. For another thread."""
        cut(self._driver)

    def cursor(self) -> psycopg.Cursor[Any]:
        """An empty cursor, for SQLAlchemy to hold until there is a result."""
        return psycopg.Cursor(self._driver)

    def commit(self) -> None:
        """Does nothing, since the back end decides where transactions end."""

    rollback = commit

    def close(self) -> None:
        with self._lock:
            self._take_ending()
            self._driver.close()

    def _find_expected(self, sql: str, parameters: Parameters) -> Statement | None:
        return next(
            (each for each in self._expected if (each.sql, each.parameters) == (sql, parameters)), None
        )

    def _forget_transaction(self) -> bool:
        begun, self._begun, self._in_transaction = self._begun, False, False
        self._preparing = False
        self._queue.clear()
        self._expected.clear()
        return begun

    def _take_ending(self) -> bool:
        ending, self._ending = self._ending, None
        if ending:
            ending.cancel()
        return ending is not None

    def _end_lingering(self) -> None:
        with self._lock, suppress(psycopg.Error):
            if self._take_ending():
                self._driver.execute("COMMIT")

    def _send(self, queue: list[Statement]) -> None:
        if self._offline() and not self._begun:
            raise errors.offline(self._address)
        # COMMIT, since after a ROLLBACK psycopg prepares every statement anew.
        first = [Statement("COMMIT")] if self._take_ending() else []
        # What has not begun can start again on a new socket, unless it may have been committed.
        repeatable = not self._begun and all(each.sql != "COMMIT" for each in queue)
        while True:
            if fresh := self._driver.closed:
                if self._begun:
                    raise errors.offline(self._address)
                self._driver, first = self._connect_again(), []
            try:
                return self._pipeline([*first, *queue])
            except (psycopg.Error, UnicodeError) as error:
                if not self._driver.closed:
                    self._abort()
                    raise errors.explained(error, self._address) from error
                if fresh or not repeatable or self._offline():
                    raise errors.offline(self._address) from None

    def _connect_again(self) -> Driver:
        try:
            return connect(self._address)
        except OfflineError as error:
            raise errors.offline(self._address) from error

    def _pipeline(self, statements: list[Statement]) -> None:
        self.round_trips += 1
        driver, failure = self._driver, None
        with suppress(psycopg.errors.PipelineAborted), driver.pipeline() if statements[1:] else nullcontext():
            try:
                for each in statements:
                    each.cursor = driver.execute(each.sql, each.parameters, prepare=self._preparing or None)
            except (psycopg.Error, UnicodeError) as error:
                # If the first error left the block, psycopg would log those that follow from it.
                failure = error
        if failure:
            raise failure

    def _abort(self) -> None:
        """A statement that could not even be sent must spoil the transaction, as any other failure does."""
        if self._driver.info.transaction_status == TransactionStatus.INTRANS:
            with suppress(psycopg.Error):
                self._driver.execute("SELECT 1 / 0")
