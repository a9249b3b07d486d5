"""Where data came from, and when. A fair test of a model needs both.

Ids are made from the clock, so they tell the order in which rows of any table were added.
"""

from sqlalchemy import Connection, exists, func, or_, select

from hualun.core.tags import TagIds
from hualun.db.schema import sense, turn, word


def senses_from_dialogs(connection: Connection) -> set[tuple[str, TagIds]]:
    """The senses that the lexicon has only because a word was tagged with them, each with its form.

    A sense is not among them if it is older than every dialog that uses it, or came with an imported lexicon.
    """
    added_by_person = sense.c.at.is_not(None)
    has_imported_use = func.count(word.c.at) < func.count()
    query = (
        select(sense.c.form, sense.c.pos, sense.c.sem)
        .join_from(word, sense, sense.c.id == word.c.sense)
        .join(turn, turn.c.id == word.c.turn)
        .group_by(sense.c.id)
        .having(sense.c.id > func.min(turn.c.dialog), or_(added_by_person, has_imported_use))
    )
    return {(row.form, (row.pos or 0, row.sem or 0)) for row in connection.execute(query)}


def turns_newer_than(connection: Connection, row_id: int, at: int) -> list[int]:
    """The turns added after the row with this id, or confirmed in since this time."""
    confirmed_since = exists().where(word.c.turn == turn.c.id, word.c.at >= at)
    newer = or_(turn.c.id > row_id, turn.c.at >= at, confirmed_since)
    return list(connection.scalars(select(turn.c.id).where(newer)))
