"""The steps that can be undone. Each annotator undoes and redoes their own."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select, union

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.turns import Place
from hualun.db.history import notices, undo_log
from hualun.db.schema import EDITED, UNDO_LOG, discarded, notice, step, word

MAX_SIZE = 2_000_000
"""The oldest steps are forgotten once all steps together are larger than this."""
_ALWAYS_KEPT = 20


class Step(NamedTuple):
    """One entry of the history: an edit that can be undone, or redone if it is undone."""

    id: int
    name: str
    who: str
    when: int
    undone: bool
    place: Place | None
    form: str | None
    """The lexicon entry that it edited."""
    revision: int
    size: int
    """About how many words, turns, phrases and senses undoing or redoing it changes."""


_ANY_UNDONE = select(step.c.id).where(step.c.undone == True).limit(1)  # noqa: E712
_NEXT_ID = select(func.coalesce(func.max(step.c.id), 0) + 1)
_ADD = step.insert()
_NEXT = {
    redo: select(step)
    .where(step.c.undone == redo, step.c.who == bindparam("who"))
    .order_by(step.c.id if redo else step.c.id.desc())
    .limit(1)
    for redo in (False, True)
}


def record(connection: Connection, who: str, revision: int, size: int, **values: Any) -> None:
    """Adds a step. What its annotator had undone can no longer be redone."""
    key = connection.scalar(_NEXT_ID) or 1
    if connection.scalar(_ANY_UNDONE):
        _discard(connection, step.c.undone == True, step.c.who == who)  # noqa: E712
        _discard_overtaken(connection, who, revision)
    connection.execute(
        _ADD, {"id": key, "undone": False, "who": who, "revision": revision, "size": size, **values}
    )
    if size > 1000 or not key % 1000:
        _forget_oldest(connection)
    undo_log.sweep(connection, max(300, 2 * size))


def undo_or_redo(connection: Connection, taken: Step, revision: int) -> None:
    """Undoes the step, or redoes it if it is undone."""
    if not taken.undone:
        later = _steps(connection, step.c.revision > taken.revision, step.c.who != taken.who, ~step.c.undone)
        if blocker := _first_dependent(connection, taken.revision, later):
            raise HualunError(
                tr(
                    "“{name}” cannot be undone, because {who} has since changed the same place: “{other}”.",
                    name=taken.name,
                    who=blocker.who,
                    other=blocker.name,
                )
            )
    undo_log.restore(connection, taken.revision)
    this = step.update().where(step.c.id == taken.id)
    connection.execute(this, {"undone": not taken.undone, "revision": revision})
    _discard_overtaken(connection, taken.who, revision)


def clear(connection: Connection) -> None:
    """Makes what the project holds its first state."""
    for table in (step, notice, discarded, *UNDO_LOG.values()):
        connection.execute(table.delete())


def next_step(connection: Connection, who: str, redo: bool) -> Step | None:
    """The step that this annotator's undo, or redo, would take."""
    row = connection.execute(_NEXT[redo], {"who": who}).first()
    return _step(row) if row else None


def last_done(connection: Connection) -> Step | None:
    query = select(step).where(step.c.undone == False).order_by(step.c.id.desc())  # noqa: E712
    return next(map(_step, connection.execute(query.limit(1)).all()), None)


def steps(connection: Connection, limit: int | None, offset: int) -> list[Step]:
    query = select(step).order_by(step.c.id.desc()).limit(limit).offset(offset)
    return list(map(_step, connection.execute(query)))


def _steps(connection: Connection, *which: ColumnElement[bool]) -> list[Step]:
    return list(map(_step, connection.execute(select(step).where(*which))))


def _step(row: Row[Any]) -> Step:
    place = Place(row.turn, row.word) if row.turn else None
    return Step(row.id, row.name, row.who, row.at, row.undone, place, row.form, row.revision, row.size)


def _discard(connection: Connection, *which: ColumnElement[bool]) -> None:
    connection.execute(discarded.insert().from_select(["revision"], select(step.c.revision).where(*which)))
    connection.execute(step.delete().where(*which))


def _discard_overtaken(connection: Connection, who: str, revision: int) -> None:
    """Another annotator's undone steps can be redone only while their rows are as the undo left them."""
    undone = _steps(connection, step.c.undone == True, step.c.who != who)  # noqa: E712
    if not undone:
        return
    changed, used = _footprint(connection, revision)
    for other in undone:
        its_changed, its_used = _footprint(connection, other.revision)
        if changed & its_changed or used & its_changed or changed & its_used:
            _discard(connection, step.c.undone, step.c.who == other.who, step.c.id >= other.id)


def _forget_oldest(connection: Connection) -> None:
    newer = {"order_by": step.c.revision.desc()}
    sums = select(
        step.c.revision,
        func.sum(step.c.size).over(**newer).label("size"),  # type: ignore[arg-type]
        func.count().over(**newer).label("count"),  # type: ignore[arg-type]
    ).subquery()
    last = select(func.max(sums.c.revision)).where(sums.c.size > MAX_SIZE, sums.c["count"] > _ALWAYS_KEPT)
    if revision := connection.scalar(last):
        # A later redo builds on an earlier one, so they go together.
        whose = select(step.c.who).where(step.c.undone, step.c.revision <= revision)
        _discard(connection, step.c.undone, step.c.who.in_(list(connection.scalars(whose))))
        _discard(connection, step.c.revision <= revision)


def _first_dependent(connection: Connection, revision: int, later: Iterable[Step]) -> Step | None:
    changed: set[int] | None = None
    for other in later:
        changed = _footprint(connection, revision)[0] if changed is None else changed
        if not all(map(changed.isdisjoint, _footprint(connection, other.revision))):
            return other
    return None


def _footprint(connection: Connection, revision: int) -> tuple[set[int], set[int]]:
    """The ids of what a revision changed, and of the senses that its words had or have."""
    changed, used = (set(connection.scalars(query, {"revision": revision})) for query in _footprints())
    return changed, used


@cache
def _footprints() -> tuple[Any, Any]:
    keys = (select(undo_log.touched(table).subquery().c[0]) for table in EDITED)
    senses = (select(side(word).c.sense) for side in (undo_log.before, undo_log.after))
    return union(*keys, notices.REORDERED_DIALOGS), union(*senses)
