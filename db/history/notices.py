"""Finds what a revision touched, and leaves a notice of it in the file for other programs."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from operator import or_
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, bindparam, case, except_, exists, func, select, union, union_all

from hualun.core.learning.contract import Job
from hualun.core.turns import Status
from hualun.db.backend import BoundQuery, backend_of
from hualun.db.history import undo_log
from hualun.db.history.counters import Counters
from hualun.db.schema import EDITED, annotation, field, notice, phrase, sense, tag, turn, word
from hualun.db.sql import JsonList

_NOTICES_KEPT = 1000
_LARGE_NOTICE = 20_000
_MANY_TURNS = 1000
_TURN_COUNT = select(func.count()).select_from(turn)


@dataclass(frozen=True)
class Change:
    """What an edit, an undo or a redo touched."""

    turns: frozenset[int] = frozenset()
    dialogs: frozenset[int] = frozenset()
    """The dialogs whose turns or words changed."""
    reordered_dialogs: frozenset[int] = frozenset()
    """The dialogs that gained, lost or reordered turns."""
    dialog_list: bool = False
    """Whether a dialog was made, renamed or deleted, or its fields or assignment changed."""
    forms: frozenset[str] = frozenset()
    """The lexicon entries that changed."""
    tags: bool = False
    jobs: frozenset[Job] = frozenset()
    """The jobs whose training data changed."""
    everything: bool = False
    """Whether another program has made too many edits to tell them apart."""
    models: bool = False
    """Whether another program trained, switched, renamed or deleted a model."""
    settings: bool = False
    """Whether another program changed one of the project's settings."""
    layers: frozenset[int] = frozenset()
    """The ids of the project's own layers whose values changed."""

    def __or__(self, other: "Change") -> "Change":
        return Change(*map(or_, vars(self).values(), vars(other).values()))


EVERYTHING = Change(dialog_list=True, tags=True, everything=True)


class RevisionDiff(NamedTuple):
    """All that one revision did. It is stored as a notice, from which other programs catch up."""

    change: Change
    senses: list[int]
    counts: Counters
    """What it added to the counts."""
    altered_turns: list[int]
    """The turns that were changed or deleted, rather than added."""
    altered_forms: list[str]
    """The entries of which a sense was changed or deleted, rather than added."""
    tags_altered: bool
    size: int
    """About how many words, turns, phrases and senses it touched."""

    def to_json(self) -> dict[str, Any]:
        change = {name: value for name, value in vars(self.change).items() if value}
        return self._asdict() | {"change": change, "counts": self.counts.to_json()}

    @staticmethod
    def from_json(record: dict[str, Any]) -> "RevisionDiff":
        change: dict[str, Any] = {
            name: frozenset(value) if isinstance(value, list) else value
            for name, value in record["change"].items()
        }
        parts: dict[str, Any] = {"change": Change(**change), "counts": Counters.from_json(record["counts"])}
        return RevisionDiff(**record | parts)


def _differing(table: Table, columns: Any, shown: str) -> Any:
    """A column of the touched rows that are not the same before and after, in the given columns."""
    was, now = (select(*columns(side(table).c)) for side in (undo_log.before, undo_log.after))
    return union(*(select(except_(*pair).subquery().c[shown]) for pair in ((was, now), (now, was))))


REORDERED_DIALOGS = select(_differing(turn, lambda c: (c.id, c.dialog, c.position), "dialog").subquery())


def _as_arrays(**lists: Any) -> Any:
    """One row of JSON arrays, by name: one statement costs a keystroke less than a dozen."""
    arrays = {name: select(JsonList(query.subquery().c[0])) for name, query in lists.items()}
    return select(*(array.scalar_subquery().label(name) for name, array in arrays.items()))


@cache
def _lists() -> Any:
    """The ids that the revision touched in each table, and the spellings and tags that it changed."""
    return _as_arrays(
        **{table.name: undo_log.touched_ids(table) for table in EDITED},
        old_forms=select(undo_log.before(sense).c.form),
        new_forms=select(undo_log.after(sense).c.form),
        old_tags=select(undo_log.before(tag).c.id),
    )


@cache
def _turn_lists() -> Any:
    return _as_arrays(reordered=REORDERED_DIALOGS, new_turns=undo_log.NEW_TURNS)


@cache
def _recut() -> Any:
    """Finds a row if a word is no longer what it was to the segmenter."""
    was = undo_log.before(word).c
    same = (word.c[name] == was[name] for name in ("turn", "position", "start", "form"))
    settled_alike = (word.c.status > Status.SUGGESTED) == (was.status > Status.SUGGESTED)
    return select(was.turn).where(~exists().where(*same, settled_alike)).limit(1)


@cache
def _in_tree() -> Any:
    """Finds a row if the revision touched the words or brackets of a complete tree."""
    turns = union_all(*map(undo_log.touched_ids, (word, phrase)))
    return select(turn.c.id).where(turn.c.complete, turn.c.id.in_(turns)).limit(1)


@cache
def _changed_clauses() -> Any:
    clauses = _differing(tag, lambda c: (case((c.clause, c.id), else_=0).label("id"),), "id").subquery()
    return select(clauses).where(clauses.c.id != 0).limit(1)


def queries(revision: int) -> list[BoundQuery]:
    """What `diff_of` asks about an edit of words."""
    own = [(query, {"revision": revision}) for query in (_lists(), _recut(), _in_tree())]
    return [*own, *Counters.queries(revision, turns=False)]


def diff_of(connection: Connection, revision: int) -> RevisionDiff | None:
    """Works out what a revision did from its undo log. None if it touched nothing."""
    bound = {"revision": revision}

    def lists(query: Any) -> dict[str, list[Any]]:
        row = connection.execute(query, bound).one()
        return {name: json.loads(array) for name, array in row._asdict().items()}

    def finds(query: Any) -> bool:
        return connection.scalar(query, bound) is not None

    touched = defaultdict(list, lists(_lists()))
    if not any(touched[table.name] for table in EDITED):
        return None
    if turns := bool(touched["turn"]):
        backend_of(connection).expect(connection, Counters.queries(revision, turns))
        touched.update(lists(_turn_lists()))
    forms = frozenset(touched["old_forms"] + touched["new_forms"])
    was, added = Counters.count(connection, "before", revision, turns), len(touched["new_turns"])
    if added > _MANY_TURNS and 4 * added > connection.execute(_TURN_COUNT).scalar_one():
        now = Counters.after_large_edit(connection, was)
    else:
        now = Counters.count(connection, "after", revision, turns)
    dialogs = frozenset(was.dialogs) | frozenset(now.dialogs)
    for part in (phrase, annotation):
        if touched[part.name]:
            dialogs |= frozenset(connection.scalars(_dialogs_of(part), bound))
    layers = frozenset[int]()
    if touched["annotation"] or touched["field"] or touched["new_turns"]:
        layers = frozenset(connection.scalars(_changed_layers(), bound))
    before, after = was.total, now.total
    affected: dict[Job, object] = {
        "senses": forms or before.confirmed or after.confirmed,
        "words": before.segmented != after.segmented
        or (after.segmented and (before.words != after.words or finds(_recut()))),
        "chunks": before.trees != after.trees
        or finds(_in_tree())
        or (touched["tag"] and finds(_changed_clauses())),
        "layers": layers,
    }
    change = Change(
        turns=frozenset(touched["turn"] + touched["word"] + touched["phrase"] + touched["annotation"]),
        dialogs=dialogs,
        reordered_dialogs=frozenset(touched["reordered"]),
        dialog_list=bool(touched["dialog"] or touched["field"] or touched["assignment"]),
        forms=forms,
        tags=bool(touched["tag"]),
        jobs=frozenset(job for job in affected if affected[job]),
        layers=layers,
    )
    size = max(before.words, after.words) + sum(len(touched[t.name]) for t in EDITED if t is not word)
    now.add(was, -1)
    return RevisionDiff(
        change,
        senses=touched["sense"],
        counts=now,
        altered_turns=list(change.turns.difference(touched["new_turns"])),
        altered_forms=touched["old_forms"],
        tags_altered=bool(touched["old_tags"]),
        size=size,
    )


@cache
def _changed_layers() -> Any:
    sides = (side(table) for side in (undo_log.before, undo_log.after) for table in (annotation, field))
    return union(*(select(rows.c.layer) for rows in sides))


@cache
def _dialogs_of(part: Table) -> Any:
    """The dialogs in which the revision touched this part of a turn."""
    return select(turn.c.dialog).where(turn.c.id.in_(undo_log.touched_ids(part))).distinct()


_ADD_NOTICE = notice.insert()


def write_notice(connection: Connection, revision: int, diff: RevisionDiff) -> None:
    """Stores the diff for other programs, and now and then deletes old or large notices."""
    text = json.dumps(diff.to_json(), default=list, ensure_ascii=False, separators=(",", ":"))
    if len(text) > _LARGE_NOTICE or not revision % 100:
        large = func.length(notice.c.diff) > _LARGE_NOTICE
        oldest_kept = case((large, revision - 2), else_=revision - _NOTICES_KEPT + 1)
        connection.execute(notice.delete().where(notice.c.revision < oldest_kept))
    connection.execute(_ADD_NOTICE, {"revision": revision, "diff": text})


_SINCE = select(notice.c.diff).where(notice.c.revision > bindparam("known")).order_by(notice.c.revision)


def since(known: int) -> BoundQuery:
    return _SINCE, {"known": known}


def read_notices(connection: Connection, known: int, latest: int) -> list[RevisionDiff] | None:
    """The diffs of the revisions after the known one, or None if some are no longer kept."""
    if len(texts := connection.execute(*since(known)).scalars().all()) != latest - known:
        return None
    return [RevisionDiff.from_json(json.loads(text)) for text in texts]
