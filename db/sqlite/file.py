"""Makes and opens the SQLite file, and keeps watch over it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock

from sqlalchemy import NullPool, create_engine, event
from sqlalchemy.engine import ExceptionContext

from hualun.core.errors import HualunError
from hualun.core.formats.files import errors_naming_file
from hualun.core.i18n import tr
from hualun.core.priority import without_giving_way
from hualun.db import schema
from hualun.db.ids import new_ids
from hualun.db.sqlite import errors, integrity, wal
from hualun.db.sqlite.connections import LOG_SIZE, connect, driver_of, peek
from hualun.db.sqlite.copies import DamagedError, backups_of, save_checked
from hualun.db.sqlite.file_watch import FileWatch
from hualun.db.sqlite.lock_file import LockFile
from hualun.db.sqlite.readers import Readers
from hualun.db.sqlite.wal import beside
from hualun.db.store.consistency import VALUE_ERRORS


def format_version(path: Path) -> int | None:
    """The file's format, or None if it is no project. Never writes to it."""
    with suppress(sqlite3.Error, OSError):
        if not path.is_file():
            return None
        (application,), (version,) = peek(path, "PRAGMA application_id", "PRAGMA user_version")
        return int(version) if application == schema.APPLICATION_ID else None
    return None


def create_file(path: Path) -> None:
    engine = create_engine("sqlite://", creator=lambda: sqlite3.connect(path), poolclass=NullPool)
    event.listen(engine, "handle_error", _refuse_creation)
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql("BEGIN")
        connection.exec_driver_sql(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        connection.exec_driver_sql(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
        schema.metadata.create_all(connection, checkfirst=False)
        state = dict.fromkeys(schema.state.c.keys(), 0) | {"identity": new_ids(1)[0]}
        connection.execute(schema.state.insert(), state)
        wal.reseal(driver_of(connection))
        connection.exec_driver_sql("COMMIT")
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def _refuse_creation(context: ExceptionContext) -> None:
    raise HualunError(str(context.original_exception))


class ProjectFile:
    """An open SQLite file, of today's format. One that may not be written to is opened for reading."""

    def __init__(self, path: Path, user: str = "", read_only: bool = False) -> None:
        self.path, self._real = path, path.resolve()
        self._log = beside(self._real, "-wal")
        self._lock_file = LockFile(self._real, user)
        self.readers = Readers(self._real)
        self._lock = RLock()
        self._lost: str | None = None
        """How the file stopped being ours: a key of `errors.FILE_LOST`."""
        self._damage: str | None = None
        self._closed = False
        self._checkpointed: int | None = None
        self.opening_warning = ""
        """What the user should know about how the file was found, if anything."""
        self._identify()
        self.read_only = read_only or not self._writable()
        self.engine = create_engine(
            "sqlite://",
            creator=self._verified_connection,
            poolclass=NullPool,
            # A read then holds no snapshot open, and the back end decides where transactions start.
            isolation_level="AUTOCOMMIT",
        )
        event.listen(self.engine, "handle_error", lambda context: self._explain(context.original_exception))
        with ExitStack() as undo, self.explaining():
            self._scratch = undo.enter_context(ExitStack())
            self._lock_file.refuse_if_ahead(lambda: wal.latest_revision(self._real))
            if not self.read_only:
                with errors_naming_file(path):
                    self._lock_file.take()
                undo.callback(self._release)
                self.readers.start()
            with errors_naming_file(path):
                self._mode = self._choose_mode()
            self._upgrade_if_older()
            self._reader = undo.enter_context(closing(connect(self._real, self._mode.replace("rw", "ro"))))
            if fault := integrity.foreign_part(self._reader):
                raise self.damaged(fault)
            self._watch = FileWatch(self._real, self._reader)
            if self._watch.file_state():
                raise self.damaged(tr("it does not agree with its log"))
            self._writer = connect(self._real, self._mode)
            # Only a connection that has read counts as one of the log's users.
            self._writer.execute("SELECT * FROM state").fetchall()
            undo.pop_all()

    def close(self) -> None:
        """Closes the file. Every other connection must be closed first."""
        with self._lock:
            if self._closed:
                return
            with suppress(HualunError):
                self.verify()
            self._disconnect()
            self._closed = True
            self._scratch.close()
            self._release()

    def verify(self, writing: bool = False) -> None:
        """Raises unless the file is still the one that was opened. Cheap, and safe on any thread."""
        with without_giving_way(), self._lock:
            if self._closed:
                raise HualunError(tr("{path} has been closed.", path=self.path))
            self._lost = self._lost or self._check_state()
        if self._lost:
            raise HualunError(
                tr(errors.FILE_LOST[self._lost], path=self.path, holder=self._lock_file.other())
            )
        if writing and self._damage:
            raise self.damaged(self._damage)
        if writing and (self.read_only or not self._writable()):
            raise HualunError(tr(errors.READ_ONLY, path=self.path))

    def checkpoint(self) -> None:
        """Moves the log's edits into the file, unless somebody is writing or reading."""
        self.verify()
        if self.read_only or self._damage:
            return
        with self._lock, self.explaining():
            [(commits,)] = self._writer.execute("PRAGMA data_version")
            if commits != self._checkpointed and wal.checkpoint(self._real, self._writer):
                self._checkpointed = commits

    def after_commit(self, connection: sqlite3.Connection) -> None:
        """Notes the revision in the lock file, and checkpoints if the log is large. Never fails."""
        with suppress(sqlite3.Error, OSError), self._lock:
            self._lock_file.note_revision(*connection.execute("SELECT revision FROM state").fetchone())
        with suppress(HualunError, OSError):
            if self._log.stat().st_size > LOG_SIZE:
                self.checkpoint()

    def damaged(self, detail: object) -> DamagedError:
        """The error to raise for damage. From now on nothing is written to the file."""
        self._damage = str(detail)
        return DamagedError(self.path, self._damage)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turns the driver's errors into messages for users."""
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            self._explain(error)
            raise

    @contextmanager
    def trusting(self) -> Iterator[None]:
        """Surrounds code that turns rows into objects. Its failure is damage only if a check agrees."""
        try:
            yield
        except VALUE_ERRORS as error:
            with self.readers.reading(), self.engine.connect() as connection:
                connection.exec_driver_sql("BEGIN")
                fault = self._damage or integrity.first_fault(connection)
            if fault:
                raise self.damaged(fault) from error
            message = tr(
                "That could not be read from {path} ({error}). Nothing was changed.",
                path=self.path,
                error=error,
            )
            raise HualunError(message) from error

    @contextmanager
    def source(self) -> Iterator[sqlite3.Connection]:
        """A connection to copy from, even if the file has gone from its folder."""
        with suppress(HualunError):
            self.verify()
        if self._lost == "moved" and not self._closed:
            with without_giving_way(), self._lock:
                yield self._reader
        else:
            with self.explaining():
                connection = self._verified_connection()
            with self.readers.reading(), closing(connection):
                yield connection

    def save_copy(self, path: Path, overwrite: bool = False) -> None:
        """Copies the project. The copy is checked before it takes its name."""
        save_checked(self.source(), path, overwrite, self.damaged)

    def _identify(self) -> None:
        path = self.path
        with errors_naming_file(path):
            exists = path.exists()
        if not exists:
            raise HualunError(tr("There is no project at {path}. To make one: hualun new {path}", path=path))
        if not os.access(path, os.R_OK):
            raise HualunError(tr(errors.UNREADABLE, path=path))
        self._lock_file.refuse_if_held()
        version = format_version(path)
        if version is None and backups_of(path):
            raise self.damaged(tr("its header is gone"))
        if version is None or version < 1:
            raise HualunError(tr("{path} is not a Hualun project. It was left as it is.", path=path))
        self._refuse_newer(version)

    def _refuse_newer(self, version: int) -> None:
        if version > schema.FORMAT_VERSION:
            raise HualunError(
                tr(
                    "{path} was saved by a newer Hualun. Upgrade to open it. It was left as it is.",
                    path=self.path,
                )
            )

    def _choose_mode(self) -> str:
        """How to connect, once any log that is not this file's has been put out of the way."""
        foreign = wal.has_foreign_log(self._real)
        if self.read_only:
            if foreign:
                self._warn_of_unused(self._log)
            # Without a log the file is all there is, and reading it then leaves nothing beside it.
            return "mode=ro" if self._log.exists() and not foreign else "immutable=1"
        if foreign:
            beside(self._real, "-shm").unlink(missing_ok=True)
            self._warn_of_unused(wal.set_aside(self._real))
        # Hualun writes no rollback journal, but SQLite would play one back.
        self._warn_of_unused(wal.set_aside(self._real, "-journal"))
        return "mode=rw"

    def _warn_of_unused(self, log: Path | None) -> None:
        if log and not self.opening_warning:
            self.opening_warning = tr(
                "The latest edits may be missing: the log beside {name} belongs to another copy of it, "
                "and was not applied. It is kept as {log}.",
                name=self.path.name,
                log=log.name,
            )

    def _upgrade_if_older(self) -> None:
        """A file that is only read stays as it is, and an upgraded copy is read in its place."""
        with closing(connect(self._real, self._mode.replace("rw", "ro"))) as connection:
            [(version,)] = connection.execute("PRAGMA user_version")
        self._refuse_newer(version)
        if version == schema.FORMAT_VERSION:
            return
        from hualun.db.sqlite import upgrading

        if self.read_only:
            copy = Path(self._scratch.enter_context(TemporaryDirectory(prefix="hualun-")), "upgraded")
            upgrading.upgrade_copy(self._real, self._mode, copy)
            self._real, self._mode = copy, "immutable=1"
        else:
            upgrading.upgrade_in_place(self._real)

    def _disconnect(self) -> None:
        """SQLite moves the log into the file when the last connection closes, unless that is read-only."""
        order = [self._reader, self._writer]
        for connection in reversed(order) if self._lost or self._damage else order:
            connection.close()

    def _release(self) -> None:
        """A log that is still there is another program's, unless ours was kept from a damaged file."""
        last = bool(self._damage) or not self._log.exists()
        if last and not self.read_only:
            self.readers.remove()
        self._lock_file.release(last)

    def _writable(self) -> bool:
        return os.access(self._real, os.W_OK) and os.access(self._real.parent, os.W_OK)

    def _check_state(self) -> str | None:
        """Says how the file was lost, if it was, and then keeps its log from harming another."""
        if self.read_only:
            return self._watch.file_state()
        if self._lock_file.other():
            return "taken"
        if state := self._watch.file_state():
            if state == "moved" and not self._damage:
                # Wherever the file is now, it gets the edits that are still in the log.
                with suppress(sqlite3.Error):
                    self._writer.executescript("PRAGMA busy_timeout = 500; PRAGMA wal_checkpoint(TRUNCATE)")
            self._watch.set_log_aside()
        return state

    def _verified_connection(self) -> sqlite3.Connection:
        self.verify()
        return connect(self._real, self._mode)

    def _explain(self, error: BaseException) -> None:
        if errors.shows_damage(error):
            raise self.damaged(error) from error
        if plain := errors.explained(error, self.path):
            raise plain from error
