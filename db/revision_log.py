"""A hand-out's log of every edit, undo and redo, from which any of its earlier states can be rebuilt.

Unlike the undo history it is only ever appended to. See `core.team.lineage` for its use.
"""

import json
import secrets
import zlib
from collections.abc import Collection

from sqlalchemy import Connection, Table, select

from hualun.core.team import records
from hualun.core.team.sides import Record, Side, keyed_lexicon, keyed_tags
from hualun.db import past, rows, schema, sides
from hualun.db.changes import Change


class RevisionLog:
    """The log as read from a file."""

    def __init__(self, connection: Connection) -> None:
        entries = connection.execute(select(schema.revision_log).order_by("revision")).all()
        self.lineage: dict[int, int] = {entry.revision: entry.token for entry in entries}
        self._packed: dict[int, bytes] = {entry.revision: entry.records for entry in entries}
        self.replayable = all(self._packed.values())
        """False if the hand-out was worked on in format 1, which logged no records."""

    def changes(self, last: int) -> dict[int, dict[int, str]]:
        """For each revision up to this one, the encoded records that it changed, by id."""
        return {
            revision: {int(key): text for key, text in json.loads(zlib.decompress(packed)).items()}
            for revision, packed in self._packed.items()
            if revision <= last
        }


def append(connection: Connection, revision: int, change: Change) -> None:
    """Logs a revision, inside its transaction."""

    def touched(table: Table) -> set[int]:
        return set(connection.scalars(past.touched(table), {"revision": revision}))

    tags = touched(schema.tag) if change.tags else set()
    senses = touched(schema.sense) if change.forms else set()
    dialogs = change.reshaped | touched(schema.dialog) if change.listed else change.reshaped
    found = _read(connection, senses, dialogs, change.turns)
    texts = {key: records.encode(found.get(key)) for key in (*tags, *senses, *dialogs, *change.turns)}
    packed = zlib.compress(json.dumps(texts, ensure_ascii=False).encode(), level=1)
    entry = {"revision": revision, "token": secrets.randbits(63), "records": packed}
    connection.execute(schema.revision_log.insert(), entry)


def _read(
    connection: Connection, senses: set[int], dialogs: Collection[int], turns: Collection[int]
) -> dict[int, Record]:
    """These records, with all tags and with the senses that the turns use."""
    word = schema.word.c
    used = select(word.sense).distinct().where(rows.among(word.turn, turns))
    wanted = senses.union(filter(None, connection.scalars(used)))
    side = Side(dict(rows.read_tags(connection).by_id))
    side.senses = {s.id: s for s in rows.read_senses(connection, keyed_tags(side.tags.values()), wanted)}
    side.dialogs = sides.read_heads(connection, dialogs) if dialogs else {}
    side.turns = rows.read_turns(connection, keyed_lexicon(side), list(turns))
    return side.records()
