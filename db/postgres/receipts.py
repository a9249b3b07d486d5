"""Tells whether a commit arrived when its answer did not. Each write leaves a receipt in its transaction."""

import secrets
from contextlib import suppress
from typing import NamedTuple

from psycopg.errors import LockNotAvailable

from hualun.db.postgres.layout import WRITE_LOCK
from hualun.db.postgres.link import Driver, Link

_WAIT_MS = 500


class Receipt(NamedTuple):
    """The mark of one write. It takes the place of the last one in the same slot."""

    slot: int
    token: int


def new_id() -> int:
    return secrets.randbits(63)


def leave(link: Link, receipt: Receipt) -> None:
    link.defer(
        "INSERT INTO receipt VALUES (%(slot)s, %(token)s)"
        " ON CONFLICT (program) DO UPDATE SET token = excluded.token, at = now()",
        receipt._asdict(),
    )


def arrived(driver: Driver, receipt: Receipt) -> bool | None:
    """None if it is too early to say: only with the write lock is the lost transaction known to have ended.

    It queues for the lock, since in a busy team there is hardly a moment when that is free.
    """
    with suppress(LockNotAvailable), driver.transaction():
        driver.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        driver.execute(f"SET LOCAL lock_timeout = {_WAIT_MS}")
        driver.execute(f"SELECT pg_advisory_xact_lock({WRITE_LOCK})")
        return bool(driver.execute("SELECT FROM receipt WHERE program = %s AND token = %s", receipt).rowcount)
    return None


def tidy(link: Link, slot: int) -> None:
    """Deletes this slot's receipt, and those of programs that ended without closing."""
    link.defer(
        "DELETE FROM receipt WHERE program = %(slot)s OR at < now() - interval '7 days'", {"slot": slot}
    )
