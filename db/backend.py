"""The interface between a project and the database that holds it.

All else is portable SQLAlchemy Core. A back end implements `Backend`, and compiles the functions of `sql.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Engine, Executable, Table
from sqlalchemy.util import LRUCache

from hualun.core.errors import HualunError
from hualun.core.i18n import tr

Values = tuple[Any, ...]
"""A row, as its values in the order of the columns."""
Columns = Sequence[Sequence[Any]]
"""Rows, as a sequence of values for each column."""
BoundQuery = tuple[Executable, Mapping[str, Any]]
"""A statement that only reads, with its parameters."""
Role = Literal["reader", "annotator", "manager"]
ROLES: tuple[Role, ...] = ("reader", "annotator", "manager")
"""Each can do all that the one before can."""
LiveEvent = Literal["changed", "presence", "offline", "online", "stored", "not stored"]
"""The last two tell what became of an edit whose connection was lost while it was being stored."""
SPARES_EXPECTED = {"spares_expected": True}
"""The execution options for a write that changes the result of no expected query."""


class Presence(NamedTuple):
    """Where somebody else is working, if they are in a dialog."""

    who: str
    dialog: int | None
    turn: int | None


class ClashError(HualunError):
    """Rows would break one of the schema's rules."""


class ForbiddenError(HualunError):
    """The user's role on the server does not allow this."""


class OfflineError(HualunError):
    """The server cannot be reached. The project stays open, and works again when it can."""


class PasswordError(HualunError):
    """The server wants a password, or another one."""


class TrainerBusyError(HualunError):
    """Another program is training the project's models."""

    def __init__(self, who: str) -> None:
        super().__init__(tr("{who} is training now. You will get that model when it is done.", who=who))
        self.who = who


class _CompiledStatements(LRUCache[Any, Any]):
    """A cache of compiled SQL for all engines of a kind. SQLAlchemy's keys would tell each engine apart."""

    def get(self, key: Any, default: Any = None) -> Any:
        return super().get(self._shared(key), default)

    def __setitem__(self, key: Any, value: Any) -> None:
        super().__setitem__(self._shared(key), value)

    @staticmethod
    def _shared(key: Any) -> Any:
        dialect, *rest = key
        return type(dialect), *rest


_COMPILED = _CompiledStatements(1000)


class Backend(ABC):
    """An open database that holds one project, in today's format.

    Its connections begin no transaction by themselves, and check foreign keys at commit. They raise a broken
    constraint as `ClashError`, and any other failure that is not the program's fault as `HualunError`.
    A write may be sent late, so its failure may be raised by a later statement of the same transaction.
    """

    shared = False
    """Whether many people work in it at once, each with a role and with preferences of their own."""
    role: Role = "manager"

    def __init__(self, engine: Engine, *, name: str, user: str, folder: Path, read_only: bool) -> None:
        engine.update_execution_options(backend=self, compiled_cache=_COMPILED)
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

    def expect(self, connection: Connection, queries: Iterable[BoundQuery]) -> None:  # noqa: B027
        """A hint that these queries will follow in this transaction, so that one round trip can serve all."""

    def rehearsing(self, connection: Connection) -> AbstractContextManager[None]:
        """A transaction that only reads, and leaves its queries ready for when a write makes them."""
        return self.snapshot(connection)

    @abstractmethod
    def set_busy_timeout(self, connection: Connection, seconds: float) -> float:
        """Sets how long `writing` waits for the lock, and gives what that was before."""

    @abstractmethod
    def cancellable(self, connection: Connection, done: float) -> AbstractContextManager[None]:
        """Keeps reporting this progress while a long statement runs, so that it can be cancelled."""

    @abstractmethod
    def reopen(self, user: str) -> "Backend":
        """Opens the same database once more, for another thread."""

    @abstractmethod
    def close(self) -> None:
        """Closes the database, after the connections to it."""

    # Writing many rows

    @abstractmethod
    def insert(self, connection: Connection, table: Table, rows: Sequence[Values]) -> None:
        """Adds whole rows."""

    def insert_columns(self, connection: Connection, table: Table, columns: Columns) -> None:
        """Adds whole rows that are given column by column, which spares a million words a tuple each."""
        self.insert(connection, table, list(zip(*columns, strict=True)))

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
        """Surrounds the adding of many turns, which may have a quicker way in. No old turn is written to."""

    # Working together. In a file, everybody is a manager and trains for themselves.

    def allows(self, role: Role) -> bool:
        """Whether the user has this role or a higher one."""
        return ROLES.index(self.role) >= ROLES.index(role)

    def require(self, role: Role, refusal: str = "") -> None:
        """Refuses early, in plain words, what the database's grants would refuse anyway."""
        if self.allows(role):
            return
        if role == "annotator":
            raise ForbiddenError(refusal or tr("You are a reader of this project, so nothing was changed."))
        raise ForbiddenError(refusal or tr("Only a manager can do that."))

    def annotator_named(self, name: str) -> str:
        """The name as it is stored. Raises if nobody of this name could make edits."""
        if not name.strip():
            raise HualunError(tr("An annotator needs a name."))
        return name.strip()

    def read_preferences(self, connection: Connection) -> dict[str, Any]:
        """The user's own settings, in a `shared` database."""
        return {}

    def set_preference(self, name: str, value: Any) -> None:  # noqa: B027
        """Stores one of them, without waiting."""

    def training(self) -> AbstractContextManager[None]:
        """Holds the right to train, or raises `TrainerBusyError`. Safe on any thread."""
        return nullcontext()

    def trainer(self) -> str | None:
        """Who holds the right to train now."""
        return None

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
    def is_at(self, location: object) -> bool:
        """Whether this path or address leads to this very project."""


def backend_of(connection: Connection) -> Backend:
    backend: Backend = connection.get_execution_options()["backend"]
    return backend
