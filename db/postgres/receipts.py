"""Tells whether a commit arrived when its answer did not. Each write leaves a receipt in its transaction."""

import secrets
from typing import NamedTuple

from hualun.db.postgres.layout import WRITE_LOCK
from hualun.db.postgres.link import Driver, Link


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
    """None if it is too early to say: only once the write lock is free has the lost transaction ended."""
    with driver.transaction():
        driver.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        [(free,)] = driver.execute(f"SELECT pg_try_advisory_xact_lock({WRITE_LOCK})")
        found = driver.execute("SELECT FROM receipt WHERE program = %s AND token = %s", receipt)
        return bool(found.rowcount) if free else None


def tidy(link: Link, slot: int) -> None:
    """Deletes this slot's receipt, and those of programs that ended without closing."""
    link.defer(
        "DELETE FROM receipt WHERE program = %(slot)s OR at < now() - interval '7 days'", {"slot": slot}
    )
