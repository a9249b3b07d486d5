"""Senses and tags that only tagging brought in, and that leave the project with their last use.

So a slip leaves no trace once it is corrected. Whatever is imported, added deliberately or described stays.
The pinyin and gloss that a sense brings from a reference are nobody's work, and do not keep it.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, FromClause, case, exists, or_, select, union_all

from hualun.core.turns import Status
from hualun.db.backend import BoundQuery, backend_of
from hualun.db.history import undo_log
from hualun.db.schema import UNDO_LOG, phrase, provisional, sense, tag, word
from hualun.db.sql import among, json_array
from hualun.db.store import rows

_UNMARK = provisional.delete().where(among(provisional.c.id))


def mark(connection: Connection, ids: Iterable[int], imported: bool = False) -> None:
    """Makes these senses or tags provisional. `imported` senses were unchecked, and will be so again."""
    rows.insert(connection, provisional, [(key, imported) for key in ids])


def marked(connection: Connection) -> set[int]:
    """The senses and tags that exist only because of tagging."""
    return set(connection.scalars(select(provisional.c.id).where(~provisional.c.imported)))


def keep(connection: Connection, ids: Iterable[int]) -> None:
    """Makes these senses or tags permanent."""
    if ids := list(ids):
        connection.execute(_UNMARK, {"ids": json_array(ids)})


def queries(revision: int, marked_any: bool, tags_too: bool) -> list[BoundQuery]:
    """What `drop_unused` asks when it finds nothing to remove."""
    asked = [_any_released()]
    if marked_any:
        asked += [_unused_senses(), _unused_tags()] if tags_too else [_unused_senses()]
    return [(query, {"revision": revision}) for query in asked]


def drop_unused(connection: Connection, revision: int, tags_too: bool) -> bool:
    """Removes what the revision has left without a use: first senses and then, if allowed, their tags.

    Says whether it removed anything.
    """
    bound = {"revision": revision}
    if not connection.scalar(_any_released(), bound):
        return False
    backend_of(connection).expect(connection, queries(revision, True, tags_too)[1:])
    senses = connection.execute(_unused_senses(), bound).all()
    if to_uncheck := [row.id for row in senses if row.unchecked]:
        values = {"unchecked": True, "who": None, "at": None}
        connection.execute(sense.update().where(among(sense.c.id, to_uncheck)), values)
    if to_delete := [row.id for row in senses if not row.unchecked]:
        connection.execute(sense.delete().where(among(sense.c.id, to_delete)))
    if tags := connection.scalars(_unused_tags(), bound).all() if tags_too else []:
        connection.execute(tag.delete().where(among(tag.c.id, tags)))
    if senses or tags:
        keep(connection, [*to_uncheck, *to_delete, *tags])
    return bool(senses or tags)


def _released() -> Any:
    """Whether a mark is on something that the revision may have taken a use from, or has just marked."""
    columns = (
        UNDO_LOG[word].c.sense,
        UNDO_LOG[sense].c.pos,
        UNDO_LOG[sense].c.sem,
        UNDO_LOG[phrase].c.label,
        UNDO_LOG[provisional].c.id,
    )
    ids = (select(column).where(column.table.c.revision == undo_log.REVISION) for column in columns)
    return provisional.c.id.in_(union_all(*ids))


@cache
def _any_released() -> Any:
    return select(provisional.c.id).where(_released()).limit(1)


@cache
def _unused_senses() -> Any:
    """The senses that no confirmed word has, each with whether it stays as an unchecked sense."""
    used = word.c.sense == sense.c.id
    return (
        select(sense.c.id, or_(provisional.c.imported, exists().where(used)).label("unchecked"))
        .join_from(provisional, sense, sense.c.id == provisional.c.id)
        .where(_released())
        .where(~exists().where(used, word.c.status == Status.CONFIRMED))
    )


@cache
def _unused_tags() -> Any:
    def in_sense(senses: FromClause) -> ColumnElement[bool]:
        return exists().where(or_(senses.c.pos == tag.c.id, senses.c.sem == tag.c.id))

    def in_tree(phrases: FromClause) -> ColumnElement[bool]:
        return exists().where(phrases.c.label == tag.c.id)

    described = tag.c.chinese + tag.c.english + tag.c.definition + tag.c.examples + tag.c.parent != ""
    # The revision's own rows usually hold a use, which spares a scan of the whole table.
    used = case(
        (in_sense(undo_log.after(sense)), True),
        (in_tree(undo_log.after(phrase)), True),
        (tag.c.layer == "phrase", in_tree(phrase)),
        else_=in_sense(sense),
    )
    return (
        select(tag.c.id)
        .join_from(provisional, tag, tag.c.id == provisional.c.id)
        .where(_released(), ~described, ~used)
    )
