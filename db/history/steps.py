"""The steps that can be undone. Each annotator undoes and redoes their own."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select, union

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.turns import Place
from hualun.db.backend import BoundQuery, backend_of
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


_UNDONE = select(step).where(step.c.undone == True).order_by(step.c.id)  # noqa: E712
_NEXT_ID = select(func.coalesce(func.max(step.c.id), 0) + 1)
_ADD = step.insert()
_NEXT = {
    redo: select(step)
    .where(step.c.undone == redo, step.c.who == bindparam("who"))
    .order_by(step.c.id if redo else step.c.id.desc())
    .limit(1)
    for redo in (False, True)
}


RECORDING_QUERIES: list[BoundQuery] = [(query, {}) for query in (_NEXT_ID, _UNDONE, undo_log.ANY_DISCARDED)]
"""What `record` always asks."""
_FOOTPRINTS_AT_ONCE = 50


def record(connection: Connection, who: str, revision: int, size: int, **values: Any) -> None:
    """Adds a step. What its annotator had undone can no longer be redone."""
    key, undone = connection.scalar(_NEXT_ID) or 1, _undone(connection)
    undo_log.sweep(connection, max(300, 2 * size))
    _discard_overtaken(connection, [each for each in undone if each.who != who], revision)
    if any(each.who == who for each in undone):
        _discard(connection, step.c.undone == True, step.c.who == who)  # noqa: E712
    connection.execute(
        _ADD, {"id": key, "undone": False, "who": who, "revision": revision, "size": size, **values}
    )
    if size > 1000 or not key % 1000:
        _forget_oldest(connection)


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
    _discard_overtaken(connection, [each for each in _undone(connection) if each.who != taken.who], revision)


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


def of_revision(connection: Connection, revision: int) -> Step | None:
    """The step that the revision made, undid or redid, if that is the last that happened to it."""
    return next(iter(_steps(connection, step.c.revision == revision)), None)


def steps(connection: Connection, limit: int | None, offset: int) -> list[Step]:
    query = select(step).order_by(step.c.id.desc()).limit(limit).offset(offset)
    return list(map(_step, connection.execute(query)))


def _steps(connection: Connection, *which: ColumnElement[bool]) -> list[Step]:
    return list(map(_step, connection.execute(select(step).where(*which).order_by(step.c.id))))


def _undone(connection: Connection) -> list[Step]:
    return list(map(_step, connection.execute(_UNDONE)))


def _step(row: Row[Any]) -> Step:
    place = Place(row.turn, row.word) if row.turn else None
    return Step(row.id, row.name, row.who, row.at, row.undone, place, row.form, row.revision, row.size)


def _discard(connection: Connection, *which: ColumnElement[bool]) -> None:
    connection.execute(discarded.insert().from_select(["revision"], select(step.c.revision).where(*which)))
    connection.execute(step.delete().where(*which))


def _discard_overtaken(connection: Connection, undone: Sequence[Step], revision: int) -> None:
    """Other annotators' undone steps can be redone only while their rows are as the undo left them."""
    if not undone:
        return
    (changed, used), *theirs = _footprints(connection, [revision, *(other.revision for other in undone)])
    for other, (its_changed, its_used) in zip(undone, theirs, strict=True):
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


def _first_dependent(connection: Connection, revision: int, later: Sequence[Step]) -> Step | None:
    if not later:
        return None
    footprints = _footprints(connection, [revision, *(other.revision for other in later)])
    changed, _ = next(footprints)
    pairs = zip(later, footprints, strict=True)
    return next((other for other, theirs in pairs if not all(map(changed.isdisjoint, theirs))), None)


def _footprints(connection: Connection, revisions: Sequence[int]) -> Iterator[tuple[set[int], set[int]]]:
    """For each revision, the ids of what it changed, and of the senses that its words had or have."""
    for start in range(0, len(revisions), _FOOTPRINTS_AT_ONCE):
        bound = [{"revision": revision} for revision in revisions[start : start + _FOOTPRINTS_AT_ONCE]]
        backend_of(connection).expect(connection, product(_footprint_queries(), bound))
        for each in bound:
            changed, used = (set(connection.scalars(query, each)) for query in _footprint_queries())
            yield changed, used


@cache
def _footprint_queries() -> tuple[Any, Any]:
    keys = map(undo_log.touched_ids, EDITED)
    senses = (select(side(word).c.sense) for side in (undo_log.before, undo_log.after))
    return union(*keys, notices.REORDERED_DIALOGS), union(*senses)
