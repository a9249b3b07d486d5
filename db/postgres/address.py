"""The address of a project on a server, which keeps its password out of sight."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from ipaddress import ip_address
from pathlib import Path
from typing import Self
from urllib.parse import quote, unquote

from hualun.core.errors import HualunError
from hualun.core.formats.files import AnyPath
from hualun.core.i18n import tr

_SCHEME = re.compile(r"\s*postgres(?:ql)?(?:\+\w+)?:[/\\]", re.IGNORECASE)
_URL = re.compile(
    r"postgres(?:ql)?://(?:(?P<user>[^:/?]*?)(?::(?P<password>[^/?]*))?@)?"
    r"(?P<host>\[[^]@/]+]|[^:/?@]*)(?::(?P<port>\d+))?/(?P<database>[^/?@]+)/?(?:\?(?P<query>[^@]*))?",
    re.IGNORECASE,
)
_PARTS = {"user": "user", "password": "password", "dbname": "database"}


@dataclass(frozen=True, repr=False)
class ServerAddress:
    """A `postgresql://` URL. As text it never has the password, so it is safe to show and to store."""

    database: str
    host: str = ""
    port: str = ""
    user: str = ""
    options: tuple[tuple[str, str], ...] = ()
    """Any of libpq's parameters, such as `sslmode`."""
    password: str = field(default="", compare=False)

    @classmethod
    def parse(cls, url: str) -> Self:
        if not (match := _URL.fullmatch(url.strip())):
            # The URL is not quoted, since there is no telling which part of it is a password.
            raise HualunError(
                tr(
                    "A server's address looks like postgresql://user@host/project."
                    " Inside a name or password, write @ as %40, / as %2F and ? as %3F."
                )
            )
        parts = {name: unquote(value) for name, value in match.groupdict("").items() if name != "query"}
        pairs = (each.partition("=") for each in (match["query"] or "").split("&") if each)
        options = {unquote(name): unquote(value) for name, _, value in pairs}
        parts |= {part: options.pop(name) for name, part in _PARTS.items() if name in options}
        parts["host"] = parts["host"].strip("[]")
        return cls(options=tuple(options.items()), **parts)

    def __str__(self) -> str:
        user = f"{_escaped(self.user)}@" if self.user else ""
        host = f"[{self.host}]" if ":" in self.host else _escaped(self.host)
        port = f":{self.port}" if self.port else ""
        shown = [f"{name}={_escaped(value)}" for name, value in self.options if not _is_secret(name)]
        query = f"?{'&'.join(shown)}" if shown else ""
        return f"postgresql://{user}{host}{port}/{_escaped(self.database)}{query}"

    def __repr__(self) -> str:
        return f"ServerAddress({str(self)!r})"

    @property
    def stem(self) -> str:
        """The project's name, as for a path."""
        return self.database

    @property
    def parent(self) -> str:
        """Where it is, as a path's folder is: the address without the project's name."""
        return str(replace(self, database="", options=())).removesuffix("/")

    def resolve(self) -> Self:
        """Itself: unlike a path, it means the same in every folder."""
        return self

    def with_password(self, password: str) -> Self:
        return replace(self, password=password)

    def parameters(self) -> dict[str, str]:
        """What to connect with. Unless told otherwise, another computer must encrypt and prove who it is.

        With channel binding, the proof is that it knows the user's password, so a lab needs no certificates.
        """
        named = {"dbname": self.database, "host": self.host, "port": self.port, "user": self.user}
        given = {name: value for name, value in named.items() if value} | dict(self.options)
        if not given.get("sslmode"):
            if given.get("service") or os.environ.get("PGSERVICE"):
                # Its host is unknown here, and a default of ours could override a stricter one of its own.
                raise HualunError(tr("With a connection service, the address must name an sslmode."))
            if not os.environ.get("PGSSLMODE") and not _is_this_computer(given):
                given["sslmode"] = "require"
                given.setdefault("channel_binding", os.environ.get("PGCHANNELBINDING") or "require")
        return given | ({"password": self.password} if self.password else {})


Location = Path | ServerAddress
"""Where a project is."""


def locate(where: AnyPath | ServerAddress) -> Location:
    """Tells a server's URL from a file's path."""
    if isinstance(where, ServerAddress):
        return where
    return ServerAddress.parse(os.fspath(where)) if _SCHEME.match(os.fspath(where)) else Path(where)


def _escaped(text: str) -> str:
    """Only what would be misread is escaped, so that a Chinese name stays readable."""
    return re.sub(r"[\s%:/?@&=#\[\]]", lambda match: quote(match[0], safe=""), text)


def _is_secret(name: str) -> bool:
    return any(word in name.lower() for word in ("password", "secret", "scram_"))


def _is_this_computer(given: Mapping[str, str]) -> bool:
    hosts = (given.get(name) or os.environ.get(f"PG{name.upper()}", "") for name in ("host", "hostaddr"))
    return all(_is_local(host) for listed in hosts for host in listed.split(","))


def _is_local(host: str) -> bool:
    try:
        return host in ("", "localhost") or host.startswith("/") or ip_address(host).is_loopback
    except ValueError:
        return False
