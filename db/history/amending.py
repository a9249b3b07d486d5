"""Fits a revision that is nobody's step into the history, as when guessed word boundaries catch up.

Undo puts rows back by their position, so it must know of every change to a turn that a step has touched.
The revision's record of a turn therefore joins that of the last step in the turn, and is undone with it.
"""

from collections.abc import Collection
from functools import cache
from typing import Any

from sqlalchemy import Connection, Row, select, union

from hualun.db.schema import UNDO_LOG, phrase, step, word
from hualun.db.sql import among, json_array

_WORDS = UNDO_LOG[word]


def awaiting_redo(connection: Connection, turns: Collection[int]) -> set[int]:
    """Those of the turns that must stay as they are for an undone step to be redone."""
    return {row.turn for row in _records(connection, turns, undone=True)}


def join_last_steps(connection: Connection, revision: int) -> None:
    """Hands the revision's record of words over to earlier steps. A turn that has none needs no record."""
    own = _WORDS.c.revision == revision
    turns = connection.scalars(select(_WORDS.c.turn).where(own).distinct()).all()
    last_steps = {row.turn: row.revision for row in sorted(_records(connection, turns, undone=False))}
    for turn, last in last_steps.items():
        # Where the step has recorded a row already, that is the older state.
        recorded = select(_WORDS.c.position).where(_WORDS.c.revision == last, _WORDS.c.turn == turn)
        rest = own, _WORDS.c.turn == turn, _WORDS.c.position.not_in(connection.scalars(recorded).all())
        connection.execute(_WORDS.update().where(*rest).values(revision=last))
    connection.execute(_WORDS.delete().where(own))


def _records(connection: Connection, turns: Collection[int], undone: bool) -> list[Row[int, int]]:
    """Each of the turns, with the revision of each such step that changed its words or brackets."""
    return list(connection.execute(_recorded_turns(undone), {"ids": json_array(turns)}))


@cache
def _recorded_turns(undone: bool) -> Any:
    steps = select(step.c.revision).where(step.c.undone == undone)
    queries = (
        select(past.c.turn, past.c.revision).where(past.c.revision.in_(steps), among(past.c.turn))
        for past in (_WORDS, UNDO_LOG[phrase])
    )
    return union(*queries)
