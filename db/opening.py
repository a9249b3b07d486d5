"""Chooses the back end for a path or a server's address, and copies a project between any two."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from importlib import import_module

from sqlalchemy import Connection

from hualun.core.errors import HualunError
from hualun.core.formats.files import AnyPath
from hualun.core.i18n import tr
from hualun.db.backend import Backend, PasswordError
from hualun.db.postgres.address import Location, ServerAddress, locate
from hualun.db.sqlite.backend import SQLiteBackend


def open_backend(location: Location, user: str | None = None, read_only: bool = False) -> Backend:
    """On a server, `user` is who connects if the address names nobody. `read_only` is for a file."""
    if not isinstance(location, ServerAddress):
        return SQLiteBackend(location, user, read_only)
    _require_driver()
    from hualun.db.postgres.backend import PostgresBackend

    return PostgresBackend(as_user(location, user))


def wants_password(address: ServerAddress, user: str | None = None) -> bool:
    """Whether the server asks for a password that neither the address nor libpq's usual places hold."""
    if address.password:
        return False
    _require_driver()
    from hualun.db.postgres.link import connect

    try:
        connect(as_user(address, user)).close()
    except HualunError as error:
        return isinstance(error, PasswordError)
    return False


def as_user(address: ServerAddress, user: str | None) -> ServerAddress:
    return replace(address, user=address.user or user or "")


@contextmanager
def visiting(location: Location) -> Iterator[Connection]:
    """Reads somebody else's project as it is at one moment, with the guards of opening and no write."""
    with closing(open_backend(location, read_only=True)) as other, other.reading() as seen, other.trusting():
        yield seen


def copy_project(source: AnyPath | ServerAddress, target: AnyPath | ServerAddress) -> None:
    """Copies a whole project, with its history and models. Either may be on a server. Never overwrites."""
    destination = locate(target)
    with closing(open_backend(locate(source), read_only=True)) as backend:
        save_copy(backend, destination)


def save_copy(backend: Backend, target: Location, overwrite: bool = False) -> None:
    """Only a file can be overwritten."""
    if isinstance(target, ServerAddress):
        _require_driver()
        from hualun.db.postgres.copies import upload

        upload(backend, target)
    else:
        backend.save_copy(target, overwrite)


def _require_driver() -> None:
    try:
        import_module("psycopg")
    except ImportError as error:
        raise HualunError(
            tr("A project on a server needs the extra postgres: pip install 'hualun[postgres]'")
        ) from error
