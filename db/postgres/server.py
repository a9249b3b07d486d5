"""The connections to one project on a server, which a project shares with its twins."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from hualun.db.postgres import errors, link
from hualun.db.postgres.address import ServerAddress
from hualun.db.postgres.dialect import engine_over, link_of


class Server:
    """Makes and pools connections. Safe on any thread."""

    def __init__(self, address: ServerAddress) -> None:
        self.address = address
        self.engine = engine_over(lambda: link.Link(address, self._connect))
        self.offline = False
        """Set by a watcher while it cannot connect, so that no other call waits to find that out."""

    def close(self) -> None:
        self.engine.dispose()

    def _connect(self) -> link.Driver:
        if self.offline:
            raise errors.offline(self.address)
        return link.connect(self.address)


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    """A plain transaction, which takes no lock and tells nobody."""
    (own := link_of(connection)).begin("BEGIN")
    try:
        yield
        own.result(own.defer("COMMIT"))
    finally:
        own.end()
