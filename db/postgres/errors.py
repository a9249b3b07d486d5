"""What can go wrong with a server, in plain words. No message has the password."""

import psycopg

from hualun.core.errors import HualunError
from hualun.core.i18n import mark, tr
from hualun.db.backend import ClashError, ForbiddenError, OfflineError, PasswordError
from hualun.db.postgres.address import ServerAddress

FORMAT_CHANGED = "HL001"
"""The SQLSTATE with which a write is refused after another Hualun has migrated the project."""
NEWER = mark("{address} was upgraded by a newer Hualun. Upgrade yours to work in it.")
_ODD_TEXT = mark(
    "That text holds a NUL or half a character, which a server cannot store. Nothing was changed."
)
_PROBLEMS = {
    FORMAT_CHANGED: NEWER,
    "55P03": mark("Another program is writing to {address}. Try again when it has finished."),
    "53100": mark("The server's disk is full, so nothing was changed."),
    "22P05": _ODD_TEXT,
    "22021": _ODD_TEXT,
}


def offline(address: ServerAddress) -> OfflineError:
    return OfflineError(
        tr(
            "The connection to {address} is lost, so nothing was changed. Try again when it is back.",
            address=address,
        )
    )


def unanswered(address: ServerAddress, watched: bool) -> OfflineError:
    """The error of a commit that got no answer. If the server is `watched`, an event will settle it."""
    if watched:
        return OfflineError(
            tr(
                "The connection was lost while that edit was being stored."
                " You will be told whether it arrived."
            )
        )
    return OfflineError(
        tr(
            "The connection to {address} was lost while that edit was being stored. When it is back,"
            " look whether the edit is there before you make it again.",
            address=address,
        )
    )


def refused_connection(error: psycopg.Error, address: ServerAddress) -> HualunError:
    """libpq gives no code for a failure to connect, and the server's message may be in any language."""
    reason = " ".join(str(error).partition("\n")[0].rpartition(" failed: ")[2].split())
    attempt = error.pgconn
    if attempt and attempt.needs_password:
        return PasswordError(tr("{address} asks for a password.", address=address))
    if attempt and attempt.used_password and ("password" in reason or address.database not in reason):
        message = tr(
            "{address} did not accept that user and password ({reason}).", address=address, reason=reason
        )
        return PasswordError(message)
    if "server does not support SSL" in reason:
        return HualunError(
            tr(
                "{address} offers no encryption, so no password was sent. Turn on ssl on the server or,"
                " on a network that you trust, add ?sslmode=prefer to the address.",
                address=address,
            )
        )
    if "channel binding" in reason:
        return HualunError(
            tr(
                "{address} did not prove that it is your server, so no password was sent. Have it ask for"
                " scram-sha-256, or add ?sslmode=verify-full&sslrootcert=FILE to the address.",
                address=address,
            )
        )
    return OfflineError(tr("{address} could not be reached: {reason}", address=address, reason=reason))


def explained(error: Exception, address: ServerAddress) -> HualunError:
    """The error of a statement as a message for users."""
    code, reason = getattr(error, "sqlstate", None) or "", str(error).partition("\n")[0]
    if isinstance(error, UnicodeError) or (isinstance(error, psycopg.DataError) and "NUL" in reason):
        return HualunError(tr(_ODD_TEXT))
    if isinstance(error, psycopg.errors.InsufficientPrivilege):
        return ForbiddenError(
            tr(
                "Your role in {address} does not allow that ({reason}). Ask a manager.",
                address=address,
                reason=reason,
            )
        )
    if isinstance(error, psycopg.IntegrityError):
        return ClashError(
            tr("That would leave the project inconsistent ({error}), so nothing was changed.", error=reason)
        )
    if code in _PROBLEMS:
        return HualunError(tr(_PROBLEMS[code], address=address))
    return HualunError(tr("{path} could not be read or written: {error}.", path=address, error=reason))
