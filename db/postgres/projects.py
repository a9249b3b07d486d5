"""Makes a project on a server, and checks and upgrades one that is being opened."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from psycopg.sql import Identifier
from sqlalchemy import Connection

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.db import schema
from hualun.db.backend import ROLES, ForbiddenError, OfflineError, Role
from hualun.db.postgres import errors, layout
from hualun.db.postgres.address import ServerAddress
from hualun.db.postgres.dialect import link_of
from hualun.db.postgres.server import Server, transaction

_OLDEST_SERVER = 130000


class Membership(NamedTuple):
    """Who has connected, and as what."""

    user: str
    role: Role
    team: str


def quoted(name: str) -> str:
    """A name as it stands in SQL that has no parameters."""
    return Identifier(name).as_string()


def admit(connection: Connection, address: ServerAddress) -> Membership:
    """Refuses a stranger and a project of another format, except that a manager upgrades an older one."""
    link = link_of(connection)
    [(user, allowed)] = link.query(
        "SELECT current_user, (SELECT has_schema_privilege(oid, 'USAGE') FROM pg_namespace"
        " WHERE nspname = 'hualun')"
    )
    if allowed is None:
        raise HualunError(tr("There is no project at {path}. To make one: hualun new {path}", path=address))
    if not allowed:
        raise ForbiddenError(
            tr("{user} is not in the team of {address}. Ask a manager.", user=user, address=address)
        )
    tests = ", ".join(f"pg_has_role(team || '_{role}', 'USAGE')" for role in ROLES[1:])
    [(version, team, *held)] = link.query(f"SELECT format, team, {tests} FROM project")
    member = Membership(user, ROLES[sum(held)], team)
    if version > schema.FORMAT_VERSION:
        raise HualunError(tr(errors.NEWER, address=address))
    if version < schema.FORMAT_VERSION:
        if member.role != "manager":
            raise HualunError(
                tr(
                    "{address} must be upgraded first. Ask a manager to open it with this Hualun.",
                    address=address,
                )
            )
        _upgrade(connection, team)
    return member


def create(address: ServerAddress, fill: Callable[[Connection], None]) -> None:
    """Makes a project, and its database if there is none, wholly or not at all. Never overwrites."""
    with (
        closing(Server(address)) as server,
        _database(server) as connection,
        transaction(connection),
    ):
        link = link_of(connection)
        [(taken, encoding, version, may)] = link.query(
            "SELECT to_regnamespace('hualun') IS NOT NULL, current_setting('server_encoding'),"
            " current_setting('server_version_num')::int, rolsuper OR rolcreaterole"
            " FROM pg_roles WHERE rolname = current_user"
        )
        if taken:
            raise HualunError(tr("{address} holds a project already. It was left as it is.", address=address))
        if encoding != "UTF8" or version < _OLDEST_SERVER:
            raise HualunError(tr("A project needs PostgreSQL 13 or newer, and a database in UTF8."))
        if not may:
            raise _not_an_administrator()
        team = layout.create_tables(connection)
        fill(connection)
        layout.finish_tables(connection)
        layout.add_rules(connection, team)
        link.defer("RESET ROLE")
        link.defer(
            f"GRANT CONNECT ON DATABASE {quoted(address.database)} TO {layout.role_name(team, 'reader')}"
        )


def _not_an_administrator() -> ForbiddenError:
    return ForbiddenError(tr("To make a project on a server, your user needs CREATEDB and CREATEROLE."))


@contextmanager
def _database(server: Server) -> Iterator[Connection]:
    """A connection to the database. One that had to be made is private, and is dropped after a failure."""
    with ExitStack() as stack:
        try:
            existing = stack.enter_context(server.engine.connect())
        except OfflineError as unreachable:
            main = stack.enter_context(closing(Server(replace(server.address, database="postgres"))))
            try:
                lobby = link_of(stack.enter_context(main.engine.connect()))
            except OfflineError:
                raise unreachable from None
        else:
            yield existing
            return
        name = quoted(server.address.database)
        try:
            lobby.defer(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'")
        except ForbiddenError:
            raise _not_an_administrator() from None
        try:
            lobby.defer(f"REVOKE ALL ON DATABASE {name} FROM PUBLIC")
            with server.engine.connect() as connection:
                yield connection
        except BaseException:
            server.close()
            with suppress(HualunError):
                lobby.defer(f"DROP DATABASE {name}")
            raise


def _upgrade(connection: Connection, team: str) -> None:
    """Migrates in one transaction. From then on, older programs that are connected can write nothing."""
    from hualun.db import migrations

    link = link_of(connection)
    with transaction(connection):
        link.defer(f"SELECT pg_advisory_xact_lock({layout.WRITE_LOCK})")
        [(version,)] = link.query("SELECT format FROM project")
        if version < schema.FORMAT_VERSION:  # unless another manager came first
            link.defer(f"SET LOCAL ROLE {layout.role_name(team, 'manager')}")
            layout.drop_rules(connection)
            migrations.upgrade(connection, version)
            layout.add_rules(connection, team)
            link.defer(f"UPDATE project SET format = {schema.FORMAT_VERSION}")
            link.defer(f"NOTIFY {layout.CHANNEL}")
