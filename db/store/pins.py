"""Keeps pinned examples true to the words that they were pinned from.

An example takes up corrections to its turn's text, and is unpinned when its word gets another sense or none.
If the word itself is gone, as when it is re-cut or its turn is deleted, the example stays as it last read.
"""

from functools import cache
from typing import Any

from sqlalchemy import Connection, select, union_all

from hualun.core.editing.relocating import moved
from hualun.core.examples import Example, distinct, example_at
from hualun.db.backend import BoundQuery
from hualun.db.history import undo_log
from hualun.db.schema import UNDO_LOG, sense, turn, word
from hualun.db.store import rows


def queries(revision: int) -> list[BoundQuery]:
    """What `follow_edits` always asks."""
    return [(_touched_senses(), {"revision": revision})]


def follow_edits(connection: Connection, revision: int) -> None:
    """Updates the examples of the senses whose words the revision has touched."""
    for pinned in connection.execute(_touched_senses(), {"revision": revision}).all():
        old = rows.examples_from(pinned.examples)
        followed = (_followed(connection, revision, pinned.id, pinned.form, example) for example in old)
        if (new := distinct(filter(None, followed))) != old:
            rows.update(connection, sense, ["examples"], [(rows.examples_text(new), pinned.id)])


def _followed(connection: Connection, revision: int, key: int, form: str, example: Example) -> Example | None:
    if not (text := connection.scalar(select(turn.c.text).where(turn.c.id == example.turn))):
        return example
    past = UNDO_LOG[turn].c
    was = (
        connection.scalar(select(past.text).where(past.revision == revision, past.id == example.turn)) or text
    )
    if (found := was.find(example.before + form + example.after)) < 0:
        return example
    old_start = found + len(example.before)
    if (start := moved(was, old_start, old_start + len(form), text)) is None:
        return example
    same_word = word.c.turn == example.turn, word.c.start == start, word.c.form == form
    if not (now := connection.execute(select(word.c.sense).where(*same_word)).first()):
        return example
    return example_at(text, start, start + len(form), example.turn) if now.sense == key else None


@cache
def _touched_senses() -> Any:
    old_words, old_turns = UNDO_LOG[word].c, UNDO_LOG[turn].c
    edited_turns = select(old_turns.id).where(old_turns.revision == undo_log.REVISION, old_turns.existed)
    touched = union_all(
        select(old_words.sense).where(old_words.revision == undo_log.REVISION),
        select(word.c.sense).where(word.c.turn.in_(edited_turns)),
    )
    return select(sense.c.id, sense.c.form, sense.c.examples).where(
        sense.c.id.in_(touched), sense.c.examples != ""
    )
