"""The people of a project on a server. Their roles are the database's own."""

from collections.abc import Iterator
from contextlib import contextmanager

from psycopg.sql import Literal

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.db.backend import ROLES, ForbiddenError, Role
from hualun.db.postgres.dialect import link_of
from hualun.db.postgres.layout import WRITE_LOCK, role_name
from hualun.db.postgres.link import Link
from hualun.db.postgres.projects import Membership, quoted
from hualun.db.postgres.server import Server, transaction

_LONGEST_NAME = 63


class Users:
    """`project.users`: lists, adds and removes readers, annotators and managers."""

    def __init__(self, server: Server, member: Membership) -> None:
        self._server, self._member = server, member
        self._groups = {role_name(member.team, role): role for role in ROLES}

    def all(self) -> dict[str, Role]:
        """Each person's role, by name."""
        with self._server.engine.connect() as connection:
            return self._roles(link_of(connection))

    def has_login(self, name: str) -> bool:
        """Whether the server knows this user already, as from another project."""
        with self._server.engine.connect() as connection:
            return _exists(link_of(connection), name)

    def add(self, name: str, role: Role = "annotator", password: str | None = None) -> None:
        """Gives a person this role, in place of any other.

        A login that the server lacks is made with the password, which takes a manager with CREATEROLE.
        """
        if role not in ROLES:
            raise HualunError(tr("A role is reader, annotator or manager."))
        if name != name.strip() or not 0 < len(name.encode()) <= _LONGEST_NAME or name in self._groups:
            raise HualunError(tr("A user's name has 1 to 63 bytes, and no space at either end."))
        with self._changing(name, role) as link:
            if not _exists(link, name):
                with _needing_createrole():
                    link.defer(f"CREATE ROLE {quoted(name)} LOGIN")
                    if password:
                        _set_password(link, name, password)
                    link.send()
            if self._roles(link).get(name) != role:
                self._revoke(link, name)
                right = " WITH ADMIN OPTION" if role == "manager" else ""
                link.defer(f"GRANT {role_name(self._member.team, role)} TO {quoted(name)}{right}")

    def remove(self, name: str) -> None:
        """Takes a person out of the project at once. Their work and their login stay."""
        with self._changing(name, None) as link:
            if name not in self._roles(link):
                raise HualunError(tr("{user} is not in this project.", user=name))
            self._revoke(link, name)

    def set_password(self, password: str, name: str | None = None) -> None:
        """Changes one's own password or, with CREATEROLE, that of somebody in the project."""
        if not password:
            raise HualunError(tr("A password cannot be empty."))
        with self._server.engine.connect() as connection, _needing_createrole():
            if name and name not in self._roles(link_of(connection)):
                raise HualunError(tr("{user} is not in this project.", user=name))
            _set_password(link_of(connection), name or self._member.user, password)

    @contextmanager
    def _changing(self, name: str, role: Role | None) -> Iterator[Link]:
        if self._member.role != "manager":
            raise ForbiddenError(tr("Only a manager can add and remove people."))
        if name == self._member.user and role != "manager":
            raise HualunError(tr("A manager cannot step down alone. Ask another manager."))
        with self._server.engine.connect() as connection, transaction(connection):
            (link := link_of(connection)).defer(f"SELECT pg_advisory_xact_lock({WRITE_LOCK})")
            yield link
            # From version 16, revoking what somebody else has granted is only a warning.
            if self._roles(link).get(name) != role:
                raise ForbiddenError(
                    tr("Only the manager who added {user} can change their role.", user=name)
                )

    def _revoke(self, link: Link, name: str) -> None:
        link.defer(f"REVOKE {', '.join(self._groups)} FROM {quoted(name)}")

    def _roles(self, link: Link) -> dict[str, Role]:
        found = link.query(
            "SELECT pg_get_userbyid(member), pg_get_userbyid(roleid) FROM pg_auth_members"
            " WHERE pg_get_userbyid(roleid) = ANY(%(groups)s)",
            {"groups": list(self._groups)},
        )
        people = [(name, self._groups[group]) for name, group in found if name not in self._groups]
        # Of several roles, the highest comes last and stays.
        return dict(sorted(people, key=lambda person: (person[0], ROLES.index(person[1]))))


@contextmanager
def _needing_createrole() -> Iterator[None]:
    try:
        yield
    except ForbiddenError:
        raise ForbiddenError(
            tr("Only a user with CREATEROLE can make a login or set another's password.")
        ) from None


def _exists(link: Link, name: str) -> bool:
    return bool(link.query("SELECT FROM pg_roles WHERE rolname = %(name)s", {"name": name}).rowcount)


def _set_password(link: Link, name: str, password: str) -> None:
    """Only a salted hash travels, so the password reaches no log of the server's."""
    hashed = link.cursor().connection.pgconn.encrypt_password(
        password.encode(), name.encode(), b"scram-sha-256"
    )
    link.defer(f"ALTER ROLE {quoted(name)} PASSWORD {Literal(hashed.decode()).as_string()}")
