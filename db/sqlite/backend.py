"""The back end for a project that is one SQLite file."""

import getpass
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Table

from hualun.core.progress import report
from hualun.db.backend import Backend, Columns, Values
from hualun.db.sqlite import bulk_writes, functions, integrity, triggers, wal
from hualun.db.sqlite.connections import driver_of
from hualun.db.sqlite.file import ProjectFile

_SMALL_FILE = 3_000_000
"""A file of at most this many bytes is checked through when it is opened."""

functions.register()


class SQLiteBackend(Backend):
    """A project file as a `Backend`."""

    def __init__(self, path: Path, user: str | None = None, read_only: bool = False) -> None:
        user = "" if read_only else user or getpass.getuser()
        self.file = file = ProjectFile(path, user, read_only)
        super().__init__(
            file.engine, name=path.stem, user=user, folder=path.resolve().parent, read_only=file.read_only
        )

    def connect_for_edits(self) -> Connection:
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(self.engine.connect())
            triggers.start_recording(connection)
            with self.snapshot(connection):
                if faults := integrity.unreadable(connection, self.file.path.stat().st_size <= _SMALL_FILE):
                    raise self.file.damaged(faults[0])
            on_failure.pop_all()
        return connection

    def check_if_large(self) -> None:
        """Makes the check for which opening has no time."""
        self.verify()
        if self.file.path.stat().st_size > _SMALL_FILE:
            with self.reading() as connection, self.cancellable(connection, 0):
                if faults := integrity.unreadable(connection):
                    raise self.file.damaged(faults[0])

    @contextmanager
    def snapshot(self, connection: Connection) -> Iterator[None]:
        with self.file.readers.reading():
            connection.exec_driver_sql("BEGIN")
            try:
                yield
            finally:
                connection.connection.rollback()

    @contextmanager
    def writing(self, connection: Connection) -> Iterator[None]:
        file, driver = self.file, driver_of(connection)
        file.verify(writing=True)
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        changes = driver.total_changes
        try:
            yield
            if driver.total_changes != changes:
                with file.explaining():
                    wal.reseal(driver)
            file.verify()
            connection.exec_driver_sql("COMMIT")
        finally:
            connection.connection.rollback()
        file.verify()
        file.after_commit(driver)

    def set_busy_timeout(self, connection: Connection, seconds: float) -> float:
        before: int = connection.exec_driver_sql("PRAGMA busy_timeout").scalar_one()
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {round(seconds * 1000)}")
        return before / 1000

    @contextmanager
    def cancellable(self, connection: Connection, done: float) -> Iterator[None]:
        raised: list[BaseException] = []

        def should_stop() -> bool:
            try:
                report(done)
            except BaseException as error:
                raised.append(error)
            return bool(raised)

        driver = driver_of(connection)
        driver.set_progress_handler(should_stop, 200_000)
        try:
            yield
        finally:
            driver.set_progress_handler(None, 0)
            if raised:
                raise raised[0]

    def reopen(self, user: str) -> "SQLiteBackend":
        return SQLiteBackend(self.file.path, user)

    def close(self) -> None:
        self.file.close()

    def insert(self, connection: Connection, table: Table, rows: Sequence[Values]) -> None:
        bulk_writes.insert(connection, table, list(zip(*rows, strict=True)))

    def insert_columns(self, connection: Connection, table: Table, columns: Columns) -> None:
        bulk_writes.insert(connection, table, columns)

    def update(
        self, connection: Connection, table: Table, columns: Sequence[str], rows: Sequence[Values]
    ) -> None:
        bulk_writes.update(connection, table, columns, rows)

    def add_counts(self, connection: Connection, table: Table, rows: Sequence[Values]) -> None:
        bulk_writes.add_counts(connection, table, rows)

    def bulk_loading(self, connection: Connection) -> AbstractContextManager[None]:
        return bulk_writes.loading(connection)

    def verify(self) -> None:
        self.file.verify()

    def trusting(self) -> AbstractContextManager[None]:
        return self.file.trusting()

    def faults(self, connection: Connection) -> list[str]:
        return integrity.unreadable(connection)

    def checkpoint(self) -> None:
        self.file.checkpoint()

    def save_copy(self, path: Path, overwrite: bool) -> None:
        self.file.save_copy(path, overwrite)

    def is_at(self, location: object) -> bool:
        return isinstance(location, Path) and location.exists() and location.samefile(self.file.path)


@contextmanager
def visiting(path: Path) -> Iterator[Connection]:
    """Reads somebody else's project as it is at one moment, with the guards of opening and no write."""
    with closing(SQLiteBackend(path, read_only=True)) as other, other.reading() as seen, other.trusting():
        yield seen
