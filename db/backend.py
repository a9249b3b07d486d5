"""The interface between a project and the database that holds it.

All else is portable SQLAlchemy Core. A back end implements `Backend`, and compiles the functions of `sql.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, Table

from hualun.core.errors import HualunError

Values = tuple[Any, ...]
"""A row, as its values in the order of the columns."""


class ClashError(HualunError):
    """Rows would break one of the schema's rules."""


class Backend(ABC):
    """An open database that holds one project, in today's format.

    Its connections begin no transaction by themselves, and check foreign keys at commit. They raise a broken
    constraint as `ClashError`, and any other failure that is not the program's fault as `HualunError`.
    """

    def __init__(self, engine: Engine, *, name: str, user: str, folder: Path, read_only: bool) -> None:
        engine.update_execution_options(backend=self)
        self.engine = engine
        self.name = name
        """What messages call the project."""
        self.user = user
        """Who makes the edits, unless another annotator is named."""
        self.folder = folder
        """Where links to recordings start from."""
        self.read_only = read_only

    # Connections and transactions

    @abstractmethod
    def connect_for_edits(self) -> Connection:
        """A connection whose writes fill the undo log, as `history.undo_log` describes."""

    @abstractmethod
    def snapshot(self, connection: Connection) -> AbstractContextManager[None]:
        """A transaction that only reads, sees one moment, and keeps no writer waiting."""

    @abstractmethod
    def writing(self, connection: Connection) -> AbstractContextManager[None]:
        """A transaction that first takes the project's one write lock, and is durable when it ends."""

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A new connection inside a snapshot. Safe on any thread."""
        with self.engine.connect() as connection, self.snapshot(connection):
            yield connection

    @abstractmethod
    def set_busy_timeout(self, connection: Connection, seconds: float) -> float:
        """Sets how long `writing` waits for the lock, and gives what that was before."""

    @abstractmethod
    def cancellable(self, connection: Connection, done: float) -> AbstractContextManager[None]:
        """Keeps reporting this progress while a long statement runs, so that it can be cancelled."""

    @abstractmethod
    def close(self) -> None:
        """Closes the database, after the connections to it."""

    # Writing many rows

    @abstractmethod
    def insert(self, connection: Connection, table: Table, rows: Sequence[Values]) -> None:
        """Adds whole rows."""

    @abstractmethod
    def update(
        self, connection: Connection, table: Table, columns: Sequence[str], rows: Sequence[Values]
    ) -> None:
        """Sets some columns. Each row is these columns' values, and then its key."""

    @abstractmethod
    def add_counts(self, connection: Connection, table: Table, rows: Sequence[Values]) -> None:
        """Adds each row's numbers to those of the row with its id, or inserts it if there is none."""

    @abstractmethod
    def bulk_loading(self, connection: Connection) -> AbstractContextManager[None]:
        """Surrounds an import that at least doubles the project, which may have a quicker way in."""

    # Safety

    @abstractmethod
    def verify(self) -> None:
        """Raises unless the database is still the one that was opened."""

    @abstractmethod
    def trusting(self) -> AbstractContextManager[None]:
        """Surrounds code that turns rows into objects, and makes its failure a message for users."""

    @abstractmethod
    def faults(self, connection: Connection) -> list[str]:
        """What is wrong with the storage itself, such as broken pages or values of the wrong type."""

    @abstractmethod
    def checkpoint(self) -> None:
        """Makes sure that a copy which another program takes has the latest edits."""

    @abstractmethod
    def save_copy(self, path: Path, overwrite: bool) -> None:
        """Copies the project into a file. Safe on any thread."""

    @abstractmethod
    def is_file(self, path: Path) -> bool:
        """Whether the project is this very file."""


def backend_of(connection: Connection) -> Backend:
    backend: Backend = connection.get_execution_options()["backend"]
    return backend
