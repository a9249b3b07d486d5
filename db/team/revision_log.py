"""A hand-out's log of every edit, undo and redo, from which any of its earlier states can be rebuilt.

Unlike the undo history it is only ever appended to. See `core.team.merge.lineage` for its use.
"""

import json
import secrets
from collections.abc import Collection

from sqlalchemy import Connection, Table, select

from hualun.core.lexicon import Lexicon, Sense
from hualun.core.tags import LAYERS, Tag, TagSets
from hualun.core.team.merge import records
from hualun.core.team.sides import Side, keyed_tags, with_layer_ids
from hualun.core.turns import Turn
from hualun.db import schema
from hualun.db.history import undo_log
from hualun.db.history.notices import Change
from hualun.db.sql import among
from hualun.db.store import rows
from hualun.db.team import sides

_SENSES = select(schema.word.c.sense).distinct().where(among(schema.word.c.turn))
_LABELS = select(schema.phrase.c.label).distinct().where(among(schema.phrase.c.turn))
_OWN_LAYERS = select(schema.tag).where(schema.tag.c.layer.not_in(list(LAYERS)))
_APPEND = schema.revision_log.insert()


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
        return {revision: records.unpack(data) for revision, data in self._packed.items() if revision <= last}


def append(connection: Connection, revision: int, change: Change) -> None:
    """Logs a revision, inside its transaction."""

    def touched(table: Table) -> set[int]:
        return set(connection.scalars(undo_log.touched(table), {"revision": revision}))

    tags = touched(schema.tag) if change.tags else set()
    senses = touched(schema.sense) if change.forms else set()
    dialogs = change.reordered_dialogs
    if change.dialog_list:
        dialogs |= touched(schema.dialog) | touched(schema.field)
    own_tags = {row.id: Tag(**row._asdict()) for row in connection.execute(_OWN_LAYERS)}
    layers = keyed_tags(with_layer_ids(own_tags).values())
    side = Side(turns=_read_turns(connection, change.turns, layers))
    if tags or senses:
        side.tags = with_layer_ids(rows.read_tags(connection).by_id)
        side.senses = {s.id: s for s in rows.read_senses(connection, keyed_tags(side.tags.values()), senses)}
    if dialogs:
        side.dialogs = sides.read_dialog_records(connection, layers, dialogs)
    found = side.records()
    texts = {key: records.encode(found.get(key)) for key in (*tags, *senses, *dialogs, *change.turns)}
    entry = {"revision": revision, "token": secrets.randbits(63), "records": records.pack(texts)}
    connection.execute(_APPEND, entry)


def _read_turns(connection: Connection, ids: Collection[int], layers: TagSets) -> dict[int, Turn]:
    """The turns as a side has them. That needs only the ids of their senses and labels, which is quick."""
    bound = {"ids": json.dumps(list(ids))}
    labels = (Tag("phrase", str(key), id=key) for key in connection.scalars(_LABELS, bound))
    senses = (
        Sense("", str(key), unchecked=True, id=key) for key in connection.scalars(_SENSES, bound) if key
    )
    return rows.read_turns(connection, Lexicon(TagSets([*labels, *layers.by_id.values()]), senses), list(ids))
