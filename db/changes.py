"""Finds what a revision touched, and leaves a notice of it in the file for other programs."""

import json
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, LargeBinary, Table, cast, except_, func, select, union

from hualun.core.learning.contract import Job
from hualun.core.turns import Status
from hualun.db import past
from hualun.db.schema import EDITED, PAST, notice, phrase, sense, tag, turn, word
from hualun.db.tally import Sums, Tally

_NOTICES_KEPT = 1000
_LARGE_NOTICE = 20_000


@dataclass(frozen=True)
class Change:
    """What an edit, an undo or a redo touched."""

    turns: frozenset[int] = frozenset()
    dialogs: frozenset[int] = frozenset()
    """Those whose turns or words changed."""
    reshaped: frozenset[int] = frozenset()
    """The dialogs that gained, lost or reordered turns."""
    listed: bool = False
    """Whether a dialog was made, renamed or deleted."""
    forms: frozenset[str] = frozenset()
    """The lexicon entries."""
    tags: bool = False
    jobs: frozenset[Job] = frozenset()
    """Those whose training data changed."""
    everything: bool = False
    """Another program has made too many edits to tell them apart."""
    models: bool = False
    """Whether another program trained, switched, renamed or deleted a model."""
    settings: bool = False
    """Whether another program changed one of the project's settings."""

    def __or__(self, other: "Change") -> "Change":
        return Change(*(getattr(self, f.name) | getattr(other, f.name) for f in fields(self)))


EVERYTHING = Change(listed=True, tags=True, everything=True)


class Survey(NamedTuple):
    change: Change
    senses: list[int]
    sums: Sums
    """What it added to the counts."""
    altered: list[str]
    """The entries of which a sense was changed or deleted, rather than added."""
    tags_altered: bool
    size: int


@dataclass
class Unseen:
    """What other programs did that the listeners have not been told of, and so the user has not seen."""

    since: int
    change: Change = field(default_factory=Change)
    altered: set[str] = field(default_factory=set)
    tags_altered: bool = False

    def add(self, found: Survey) -> None:
        self.change |= found.change
        self.altered.update(found.altered)
        self.tags_altered |= found.tags_altered

    def clashes(self, own: Change) -> bool:
        return bool(
            self.change.everything
            or own.turns & self.change.turns
            or own.forms & self.altered
            or (own.tags and self.tags_altered)
        )


def _differing(table: Table, columns: Any, shown: str) -> Any:
    """A column of the touched rows that are not the same before and after, in the given columns."""
    was, now = (select(*columns(side(table).c)) for side in (past.before, past.after))
    return union(*(select(except_(*pair).subquery().c[shown]) for pair in ((was, now), (now, was))))


RESHAPED = select(_differing(turn, lambda c: (c.id, c.dialog, c.position), "dialog").subquery())


@cache
def _lists() -> Any:
    """One row of JSON arrays: one statement costs a keystroke less than a dozen."""
    keys = [select(past.touched(table).subquery().c[0]).distinct() for table in EDITED]
    forms = [select(side(sense).c.form) for side in (past.before, past.after)]
    lists = [*keys, RESHAPED, *forms, select(past.before(tag).c.id)]
    return select(*(select(func.json_group_array(q.subquery().c[0])).scalar_subquery() for q in lists))


@cache
def _bearings() -> dict[str, Any]:
    """Each finds a row if the revision did that."""
    turns = union(*(select(past.touched(table).subquery().c[0]) for table in (word, phrase)))
    recut = _differing(word, lambda c: (c.turn, c.start, c.form, c.status > Status.SUGGESTED), "turn")
    clauses = _differing(tag, lambda c: (func.iif(c.clause, c.id, 0).label("id"),), "id").subquery()
    return {
        "recut": recut.limit(1),
        "in tree": select(turn.c.id).where(turn.c.complete, turn.c.id.in_(turns)).limit(1),
        "clauses": select(clauses).where(clauses.c.id != 0).limit(1),
    }


def survey(connection: Connection, revision: int) -> Survey | None:
    """None if the revision touched nothing."""
    bound = {"revision": revision}
    *keys, reshaped, altered, forms, old_tags = map(json.loads, connection.execute(_lists(), bound).one())
    if not any(keys):
        return None
    touched = {table.name: ids for table, ids in zip(EDITED, keys, strict=True)}
    was, now = (Tally.count(connection, side, revision) for side in ("before", "after"))
    dialogs = frozenset(was.dialogs) | frozenset(now.dialogs)
    size = max(was.total.words, now.total.words) + sum(len(touched[t.name]) for t in EDITED if t is not word)
    before, after = was.total, now.total

    def any_row(name: str) -> bool:
        return connection.scalar(_bearings()[name], bound) is not None

    bearing: dict[Job, object] = {
        "senses": altered or forms or before.confirmed or after.confirmed,
        "words": before.segmented != after.segmented or (after.segmented and any_row("recut")),
        "chunks": before.trees != after.trees
        or any_row("in tree")
        or (touched["tag"] and any_row("clauses")),
    }
    change = Change(
        frozenset(touched["turn"] + touched["word"] + touched["phrase"]),
        dialogs | _owners(connection, revision) if touched["phrase"] else dialogs,
        frozenset(reshaped),
        bool(touched["dialog"]),
        frozenset(altered + forms),
        bool(touched["tag"]),
        frozenset(job for job in bearing if bearing[job]),
    )
    now.add(was.sums(), -1)
    return Survey(change, touched["sense"], now.sums(), altered, bool(old_tags), size)


def _owners(connection: Connection, revision: int) -> frozenset[int]:
    turns = select(PAST[phrase].c.turn).where(PAST[phrase].c.revision == revision)
    return frozenset(connection.scalars(select(turn.c.dialog).where(turn.c.id.in_(turns)).distinct()))


_POST = notice.insert()


def post(connection: Connection, revision: int, found: Survey) -> None:
    text = json.dumps([list(vars(found.change).values()), *found[1:]], default=list, ensure_ascii=False)
    if len(text) > _LARGE_NOTICE or not revision % 100:
        large = (func.length(cast(notice.c.survey, LargeBinary)) > _LARGE_NOTICE) & (
            notice.c.revision < revision - 2
        )
        connection.execute(notice.delete().where(large | (notice.c.revision <= revision - _NOTICES_KEPT)))
    connection.execute(_POST, {"revision": revision, "survey": text})


def posted(connection: Connection, known: int, latest: int) -> list[Survey] | None:
    """The surveys of the revisions after the known one, or None if some are no longer kept."""
    query = select(notice.c.survey).where(notice.c.revision > known).order_by(notice.c.revision)
    if len(texts := connection.scalars(query).all()) != latest - known:
        return None
    surveys = []
    for change, *rest in map(json.loads, texts):
        values: list[Any] = [frozenset(value) if isinstance(value, list) else value for value in change]
        surveys.append(Survey(Change(*values), *rest))
    return surveys
