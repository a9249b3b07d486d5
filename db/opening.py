"""Chooses the back end for a path or a server's address, and copies a project between any two."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection

from hualun.core.errors import HualunError
from hualun.core.formats.files import AnyPath
from hualun.core.i18n import tr
from hualun.core.progress import stage
from hualun.db.backend import Backend, PasswordError
from hualun.db.postgres.address import Location, ServerAddress, locate
from hualun.db.sqlite.backend import SQLiteBackend
from hualun.db.sqlite.copies import drafting, explaining_copy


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


def copy_project(
    source: AnyPath | ServerAddress, target: AnyPath | ServerAddress, history: bool | None = None
) -> bool:
    """Copies a project with its models, and says whether the history went along. Never overwrites.

    By default it does to or from a server, which is a move or a backup, and does not from file to file.
    """
    origin, destination = locate(source), locate(target)
    if history is None:
        history = isinstance(origin, ServerAddress) or isinstance(destination, ServerAddress)
    with closing(open_backend(origin, read_only=True)) as backend:
        save_copy(backend, destination, history=history)
    return history


def save_copy(backend: Backend, target: Location, overwrite: bool = False, history: bool = False) -> None:
    """Only a file can be overwritten."""
    if not isinstance(target, ServerAddress):
        if history:
            backend.save_copy(target, overwrite)
        else:
            with explaining_copy(target), drafting(target, overwrite) as draft:
                _save_without_history(backend, draft)
        return
    _require_driver()
    from hualun.db.postgres.copies import upload

    if history:
        upload(backend, target)
        return
    with TemporaryDirectory(prefix="hualun-") as folder:
        with stage(0, 0.3):
            save_copy(backend, draft := Path(folder, "draft"))
        with closing(SQLiteBackend(draft, read_only=True)) as clean, stage(0.3, 1):
            upload(clean, target)


def _save_without_history(backend: Backend, draft: Path) -> None:
    from hualun.db.clean_copy import erase_history

    with stage(0, 0.6):
        backend.save_copy(draft, False)
    with stage(0.6, 1):
        erase_history(draft)


def _require_driver() -> None:
    try:
        import_module("psycopg")
    except ImportError as error:
        raise HualunError(
            tr("A project on a server needs the extra postgres: pip install 'hualun[postgres]'")
        ) from error
