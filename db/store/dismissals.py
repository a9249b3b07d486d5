"""Remembers what the review queue must not raise again.

A dismissal names some words and their annotation, not the doubt about them, so no retraining revives it.
It keeps the turn's text, from which the words are followed through later edits.
"""

import json
from hashlib import blake2b

from sqlalchemy import Connection, bindparam, select

from hualun.core.editing.relocating import moved
from hualun.core.review.suspects import Suspect
from hualun.core.tags import TagSets
from hualun.db import schema
from hualun.db.sql import among
from hualun.db.store import rows

# An id starts with a hash of what was dismissed, so the table's key finds the few rows that may apply.
_PLACE_BITS = 31
_ALIKE = select(schema.dismissal.c.suspicion).where(
    schema.dismissal.c.id.between(bindparam("low"), bindparam("high"))
)
_TEXT = select(schema.turn.c.text).where(schema.turn.c.id == bindparam("turn"))


def add(connection: Connection, tags: TagSets, suspect: Suspect) -> None:
    what, where = _what(tags, suspect), [suspect.place.turn, suspect.text, suspect.start]
    key = (_hash(what) << _PLACE_BITS) + _hash(where)
    rows.insert(connection, schema.dismissal, [(key, json.dumps([what, *where], ensure_ascii=False))])


def covers(connection: Connection, tags: TagSets, suspect: Suspect) -> bool:
    what, text = _what(tags, suspect), suspect.text
    low = _hash(what) << _PLACE_BITS
    for row in connection.scalars(_ALIKE, {"low": low, "high": low + (1 << _PLACE_BITS) - 1}).all():
        dismissed, turn, old, start = json.loads(row)
        if dismissed != what:
            continue
        if turn == suspect.place.turn:
            if moved(old, start, start + suspect.end - suspect.start, text) == suspect.start:
                return True
        # The end of a turn goes to another when it is split, or merged into the one before.
        elif (
            old[start:] == text[suspect.start :]
            and len(connection.scalar(_TEXT, {"turn": turn}) or "") <= start
        ):
            return True
    return False


def delete_outdated(connection: Connection) -> None:
    """Forgets the dismissals that keep a text which their turn no longer has."""
    outdated = []
    for key, suspicion in connection.execute(select(schema.dismissal)).all():
        _, turn, text, _ = json.loads(suspicion)
        if text != connection.scalar(_TEXT, {"turn": turn}):
            outdated.append(key)
    connection.execute(schema.dismissal.delete().where(among(schema.dismissal.c.id, outdated)))


def _what(tags: TagSets, suspect: Suspect) -> list[object]:
    """Tags go by id, which a rename does not change."""
    found = suspect.found
    ids = [key for pair in found.tags for key in tags.pair(*pair)]
    if suspect.kind == "bracket":
        ids = [tags.id("phrase", found.label)]
    return [suspect.dialog, *found.forms, *ids]


def _hash(value: object) -> int:
    return int.from_bytes(blake2b(json.dumps(value).encode(), digest_size=4).digest()) >> 32 - _PLACE_BITS
