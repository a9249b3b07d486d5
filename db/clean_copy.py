"""Takes the history, and all other text that the project no longer shows, out of a copy."""

from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Connection, Text, bindparam, select

from hualun.core.progress import tracked
from hualun.core.team.merge import records
from hualun.db import schema
from hualun.db.history import steps
from hualun.db.schema import ancestor, revision_log, sense, turn
from hualun.db.sqlite.copies import rewriting
from hualun.db.store import dismissals, rows

_SHOWN = (schema.tag, sense, schema.dialog, turn, schema.word, schema.annotation, schema.field)


def erase_history(path: Path) -> None:
    """Takes a file that nobody else has open."""
    with rewriting(path) as connection:
        steps.clear(connection)
        dismissals.delete_outdated(connection)
        _unpin_outdated(connection)
        _blank_records(connection)


def _unpin_outdated(connection: Connection) -> None:
    """A pinned example outlives the text that it quotes."""
    if not (pinned := connection.execute(select(sense).where(sense.c.examples != "")).all()):
        return
    corpus = "\n".join(connection.scalars(select(turn.c.text)))
    for row in pinned:
        kept = [e for e in rows.examples_from(row.examples) if not e.turn or e.wording(row.form) in corpus]
        connection.execute(sense.update().where(sense.c.id == row.id), {"examples": rows.examples_text(kept)})


def _blank_records(connection: Connection) -> None:
    """Blanks the lost text in the earlier states that merges start from.

    A merge then sees a change on both sides, so it asks wherever they differ. A hand-out keeps its dialogs
    as it was given them, since its project no longer knows those.
    """
    merged = connection.execute(select(ancestor).where(ancestor.c.handout != schema.AS_HANDED_OUT)).all()
    logged = connection.execute(select(revision_log).where(revision_log.c.records.is_not(None))).all()
    if not (merged or logged):
        return
    shown = set(_shown_texts(connection))
    same_row = ancestor.c.handout == bindparam("owner"), ancestor.c.id == bindparam("key")
    if changed := [
        {"owner": r.handout, "key": r.id, "value": records.blanked(r.value, shown)} for r in merged
    ]:
        connection.execute(ancestor.update().where(*same_row), changed)
    for entry in tracked(logged):
        texts = records.unpack(entry.records)
        packed = records.pack({key: records.blanked(text, shown) for key, text in texts.items()})
        this = revision_log.update().where(revision_log.c.revision == entry.revision)
        connection.execute(this, {"records": packed})


def _shown_texts(connection: Connection) -> Iterator[str]:
    for column in (column for table in _SHOWN for column in table.c if isinstance(column.type, Text)):
        yield from connection.scalars(select(column).distinct())
    for text in connection.scalars(select(sense.c.examples).where(sense.c.examples != "")):
        yield from (part for example in rows.examples_from(text) for part in (example.before, example.after))
    for text in connection.scalars(
        select(ancestor.c.value).where(ancestor.c.handout == schema.AS_HANDED_OUT)
    ):
        yield from records.texts_in(text)
