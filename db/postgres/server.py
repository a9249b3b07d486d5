"""The connections to one project on a server, which a project shares with its twins."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from weakref import WeakSet

from sqlalchemy import Connection

from hualun.db.postgres import errors, link
from hualun.db.postgres.address import ServerAddress
from hualun.db.postgres.dialect import engine_over, link_of
from hualun.db.postgres.receipts import Receipt

_IMPATIENT = 5
"""A connection that waits at most this many seconds for the write lock has a person waiting."""


class Server:
    """Makes and pools connections. Safe on any thread."""

    def __init__(self, address: ServerAddress) -> None:
        self.address = address
        self.engine = engine_over(self._new_link)
        self.watched = False
        """Whether a `Live` keeps `offline` true to the facts, and settles what is `unanswered`."""
        self.offline = False
        """Set while the server does not answer, so that no other call waits to find that out."""
        self.unanswered: list[Receipt] = []
        """The writes of which it is not known yet whether they were stored."""
        self._links: WeakSet[link.Link] = WeakSet()
        self._lock = Lock()

    def close(self) -> None:
        self.engine.dispose()

    def go_offline(self) -> None:
        """Frees a window that is waiting. A long job waits on, since the network may only be slow."""
        self.offline = True
        with self._lock:
            for each in self._links:
                if each.patience <= _IMPATIENT:
                    each.cut()

    def _new_link(self) -> link.Link:
        if self.offline:
            raise errors.offline(self.address)
        made = link.Link(self.address, lambda: self.offline)
        with self._lock:
            self._links.add(made)
        return made


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    """A plain transaction, which takes no lock and tells nobody."""
    (own := link_of(connection)).begin("BEGIN")
    try:
        yield
        own.result(own.defer("COMMIT"))
    finally:
        own.end()
