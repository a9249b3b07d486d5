"""Brings a long turn up to date after an edit, without reading all its words again."""

from collections.abc import Collection

from sqlalchemy import select

from hualun.core.turns import Turn
from hualun.db.schema import UNDO_LOG, word
from hualun.db.store import rows
from hualun.db.store.store import Store

_MOST_WORDS = 500


def after_edit(store: Store, old: Turn, revision: int, forms: Collection[str]) -> Turn | None:
    """Reads the words that the undo log has for the revision, and those of the forms, if they are few."""
    log = UNDO_LOG[word].c
    logged = select(log.position).where(log.revision == revision, log.turn == old.id).limit(_MOST_WORDS + 1)
    # A revision that is nobody's step leaves no record.
    if store.state["revision"] != revision or not (edited := set(store.connection.scalars(logged))):
        return None
    if forms:
        edited.update(position for position, form in enumerate(old.forms) if form in forms)
    positions = sorted(edited)
    if len(positions) > _MOST_WORDS or positions[-1] >= len(old.words):
        return None
    part = rows.read_turns(store.connection, store.lexicon, [old.id], positions).get(old.id)
    if not part or len(part.words) != len(positions):
        return None
    words = list(old.words)
    for position, new in zip(positions, part.words, strict=True):
        words[position] = new
    return part._replace(words=tuple(words))
