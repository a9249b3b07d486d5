"""Makes hand-outs, and plans and writes their merges.

A hand-out carries its own ancestor, so handing out changes nothing in the project. The project keeps only
how the ancestor has moved on since, for each copy of the hand-out that was merged. Both are in the table
`ancestor`: a copy's records under the copy's id, and each `MergedCopy` under the hand-out's.
"""

import os
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from hualun.core.errors import HualunError
from hualun.core.formats.files import displayable_name, errors_naming_file, relative_link
from hualun.core.i18n import tr
from hualun.core.progress import stage
from hualun.core.team.differences import Difference
from hualun.core.team.merge import records
from hualun.core.team.merge.conflicts import ConflictResolver
from hualun.core.team.merge.entries import Background
from hualun.core.team.merge.lineage import ORIGINAL, Ancestry, MergedCopy, Use, find_ancestry, last_settled
from hualun.core.team.merge.merging import Merge, incoming_text
from hualun.core.team.sides import Record, Side
from hualun.db import schema
from hualun.db.history import steps
from hualun.db.ids import new_ids
from hualun.db.opening import visiting
from hualun.db.schema import AS_HANDED_OUT, ancestor
from hualun.db.sql import among
from hualun.db.sqlite.backend import SQLiteBackend
from hualun.db.sqlite.file import create_file
from hualun.db.store import provisional, rows, writing
from hualun.db.store.store import Store
from hualun.db.team import redirects, sides
from hualun.db.team.revision_log import RevisionLog

SETTING = "handout"


class Handout(NamedTuple):
    """A hand-out as it was read from its file."""

    path: Path
    id: int
    made: int
    original: Side
    """As it was handed out."""
    side: Side
    """As it is now."""
    log: RevisionLog


class _Base(NamedTuple):
    """The common ancestor of a project and a hand-out, and how it was found."""

    side: Side
    background: Background
    ancestry: Ancestry
    copies: dict[int, MergedCopy]
    settled: int
    """The hand-out's last revision that this holds in full."""


@dataclass(frozen=True)
class MergePlan:
    """What a merge will do with the choices that it was given."""

    handout: Handout
    incoming: dict[str, int]
    conflicts: list[Difference]
    """The conflicts that are open."""
    settled: int
    merge: Merge
    base: _Base
    revision: int | None
    """The project's revision when this was planned. None once it has been carried out."""

    @property
    def who(self) -> str:
        return self.handout.side.who

    @property
    def summary(self) -> str:
        return incoming_text(self.incoming)


def make_project(path: Path, side: Side, settings: Mapping[str, Any], ancestral: bool = False) -> None:
    """Writes a new file that holds no more than this side: no history, and no models."""
    create_file(path)
    store = Store(SQLiteBackend(path))
    try:
        with store.edit(""), stage(0, 0.7):
            sides.write_side(store, Side(), side)
        with store.writing():
            if ancestral:
                values = [(AS_HANDED_OUT, key, records.encode(each)) for key, each in side.records().items()]
                rows.insert(store.connection, ancestor, values)
            store.connection.execute(
                schema.setting.insert(), [{"name": n, "value": v} for n, v in settings.items()]
            )
            steps.clear(store.connection)
    finally:
        store.close()


def make_handout(path: Path, side: Side, tags: bool, settings: Mapping[str, Any]) -> None:
    about = {
        "id": new_ids(1)[0],
        "made": int(time.time()),
        "tags": tags,
        "provisional": sorted(side.provisional),
    }
    side = side.with_own_examples()
    make_project(path, side if tags else side.blinded(), {**settings, SETTING: about}, ancestral=True)


def read_handout(path: Path) -> Handout:
    with visiting(path) as connection, errors_naming_file(path, tr("Nothing was merged.")):
        setting = schema.setting.c
        if not (about := connection.scalar(select(setting.value).where(setting.name == SETTING))):
            raise HualunError(
                tr("this is no hand-out, so what is new in it is unknown; compare the files instead")
            )
        with stage(0, 0.5):
            original = Side().overlaid(records.decode(_ancestors(connection, AS_HANDED_OUT)))
        original.provisional = set(about.get("provisional", ()))
        with stage(0.5, 1):
            side = sides.read_side(connection)
        sides.count_uses(connection, side)
        sides.find_editors(connection, side, 0, displayable_name(path.stem))
        return Handout(path, int(about["id"]), int(about["made"]), original, side, RevisionLog(connection))


def plan(
    store: Store,
    connection: Connection,
    handout: Handout,
    choices: Mapping[int, int],
    prefer: int | None = None,
) -> MergePlan:
    with stage(0, 0.1):
        base = _find_base(connection, handout)
    with stage(0.1, 0.4):
        ours = sides.read_side(connection, base.side.dialogs.keys() | handout.side.dialogs.keys())
    if not base.copies and ours.records().keys().isdisjoint(handout.original.records()):
        raise HualunError(tr("it was handed out from another project"))
    sides.count_uses(connection, ours)
    sides.find_editors(connection, ours, handout.made, displayable_name(store.backend.name))
    questions = ConflictResolver(choices, prefer)
    relink = partial(_link_for_project, handout.path.resolve().parent, store.backend.folder)
    background = base.background._replace(lapsed=_lapsed(handout, ours))
    with stage(0.4, 1):
        merge = Merge(base.side, ours, handout.side, questions, background, relink)
    return MergePlan(
        handout, merge.incoming(), merge.conflicts(), questions.settled, merge, base, _revision(connection)
    )


def write(store: Store, planned: MergePlan) -> None:
    """Carries the plan out, inside an edit."""
    merge, connection = planned.merge, store.connection
    changes = merge.ancestor.changes_from(merge.base)
    if not (changes or planned.incoming or planned.settled):
        return
    retired = redirects.find_retired(connection, merge)
    sides.write_side(store, merge.ours, merge.merged, merge.deleted)
    redirects.redirect_uses(store, merge)
    redirects.restore_uses(connection, merge, _retired_by(planned.base.copies))
    _mark_provisional(connection, merge)
    back = merge.ours.heirs.keys() & merge.merged.entries().keys()
    connection.execute(schema.heir.delete().where(among(schema.heir.c.id, back)))
    writing.record_successors(store, dict(merge.merged.heirs.items() - merge.ours.heirs.items()))
    _remember(connection, planned, changes, retired)


def _mark_provisional(connection: Connection, merge: Merge) -> None:
    """What is provisional in the hand-out comes in so, unless an open conflict may yet need it."""
    old, new, needed = merge.ours.entries().keys(), merge.merged.entries().keys(), merge.needed_later()
    provisional.keep(connection, (old - new) | (merge.ours.provisional & needed))
    provisional.mark(connection, (merge.theirs.provisional & (new - old)) - needed)


def _find_base(connection: Connection, handout: Handout) -> _Base:
    copies = {key: MergedCopy.from_json(text) for key, text in _ancestors(connection, handout.id).items()}
    ancestry = find_ancestry(handout.log.lineage, handout.log.replayable, copies)

    def as_merged(copy: int) -> Side:
        return handout.original.overlaid(records.decode(_ancestors(connection, copy)))

    rivals: defaultdict[int, list[Record | None]] = defaultdict(list)
    if not ancestry.copy:
        side, settled = handout.original, ORIGINAL
    elif not ancestry.continues:
        side, settled = _state_at_fork(handout, copies[ancestry.copy], ancestry.revision)
    else:
        known = copies[ancestry.copy]
        side, settled = as_merged(ancestry.copy), known.settled
        for rival in known.rivals if known.doubtful else ():
            changes = as_merged(rival).changes_from(side)
            for key in changes.keys() & known.doubtful:
                rivals[key].append(changes[key])
    for rival in ancestry.rivals:
        for key, record in as_merged(rival).changes_from(side).items():
            rivals[key].append(record)
    retired = handout.original.entries().keys() | _retired_by(copies).keys()
    return _Base(side, Background(dict(rivals), retired), ancestry, copies, settled)


def _state_at_fork(handout: Handout, copy: MergedCopy, fork: int) -> tuple[Side, int]:
    """Replays the log to the last state that came into the project through the other copy."""
    changes = handout.log.changes(fork)
    last = last_settled(copy, fork, changes)
    texts = {key: text for revision in changes if revision <= last for key, text in changes[revision].items()}
    return handout.original.overlaid(records.decode(texts)), last


def _lapsed(handout: Handout, ours: Side) -> set[int]:
    """The provisional tags and senses that one side lacks. What a hand-out was given never lapses in it."""
    in_project = (handout.original.provisional | handout.side.provisional) - ours.entries().keys()
    in_handout = ours.provisional - handout.original.entries().keys() - handout.side.entries().keys()
    return in_project | in_handout


def _retired_by(copies: Mapping[int, MergedCopy]) -> dict[int, list[Use]]:
    retired: dict[int, list[Use]] = {}
    for copy in copies.values():
        for key, uses in copy.retired.items():
            retired.setdefault(key, []).extend(uses)
    return retired


def _remember(
    connection: Connection,
    planned: MergePlan,
    changes: Mapping[int, Record | None],
    retired: dict[int, list[Use]],
) -> None:
    """Stores the base for this copy's next merge. `changes` are those from the base of this one."""
    merge, handout, base = planned.merge, planned.handout, planned.base
    if base.ancestry.copy and base.ancestry.continues:
        key, before = base.ancestry.copy, base.copies[base.ancestry.copy]
    else:
        key, before = new_ids(1)[0], MergedCopy({})
        changes = merge.ancestor.changes_from(handout.original)
    doubtful = set(base.background.rivals)
    # The choice about a tag or sense may yet bear on any turn.
    if merge.undecided.isdisjoint(merge.base.entries()):
        doubtful &= merge.undecided
    copy = MergedCopy(
        lineage=handout.log.lineage,
        settled=base.settled if planned.conflicts else max(handout.log.lineage, default=ORIGINAL),
        undecided=sorted(merge.undecided),
        rivals=[*before.rivals, *base.ancestry.rivals],
        doubtful=sorted(doubtful),
        retired=before.retired | retired,
    )
    _put_ancestors(connection, key, {changed: records.encode(record) for changed, record in changes.items()})
    _put_ancestors(connection, handout.id, {key: copy.to_json()})


def _link_for_project(handout_folder: Path, project_folder: Path, link: str) -> str:
    """The project's link to a hand-out's recording, or none if that is not on this computer."""
    on_a_server = link.replace("\\", "/").startswith("//")
    if on_a_server or not os.path.isfile(handout_folder / link):  # noqa: PTH113 - Path.is_file raises for a long name
        return ""
    return relative_link(handout_folder / link, project_folder)


def _ancestors(connection: Connection, handout: int) -> dict[int, str]:
    found = select(ancestor.c.id, ancestor.c.value).where(ancestor.c.handout == handout)
    return dict(connection.execute(found).all())


def _put_ancestors(connection: Connection, handout: int, values: Mapping[int, str]) -> None:
    connection.execute(ancestor.delete().where(ancestor.c.handout == handout, among(ancestor.c.id, values)))
    rows.insert(connection, ancestor, [(handout, key, value) for key, value in values.items()])


def _revision(connection: Connection) -> int:
    return int(connection.scalars(select(schema.state.c.revision)).one())
