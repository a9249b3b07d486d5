"""Finds the common ancestor of a hand-out and of the copies of it that were merged before.

A hand-out may be copied at any moment, so its states form a tree. Each edit, undo and redo is logged with a
random token, and two files are the same up to the last token that they share.

Format 1 had no such log. There only the steps that could still be undone stand in for it, so that log has
gaps and no records, and the common ancestor may be unknown.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hualun.core.errors import HualunError
from hualun.core.i18n import tr

Lineage = Mapping[int, int]
"""The token of each revision of a file."""
ORIGINAL = 0
"""The revision that stands for the hand-out as it was made."""


class Use(NamedTuple):
    """A word that has a sense, or a phrase that has a label."""

    turn: int
    position: int
    start: int
    end: int


@dataclass
class MergedCopy:
    """What a project remembers of one copy of a hand-out, as it was last merged."""

    lineage: Lineage
    settled: int = ORIGINAL
    """The last revision of which nothing is still in conflict."""
    undecided: Sequence[int] = ()
    """The ids of the records with an open conflict."""
    rivals: Sequence[int] = ()
    """The other copies that may be ancestors of this one."""
    doubtful: Sequence[int] = ()
    """The ids of the records in which those still leave a conflict open."""
    retired: dict[int, list[Use]] = field(default_factory=dict)
    """The tags and senses that it dropped, with the uses that went to their heirs in the project alone."""

    @property
    def revision(self) -> int:
        return max(self.lineage, default=ORIGINAL)

    def to_json(self) -> str:
        retired = {key: [use._asdict() for use in uses] for key, uses in self.retired.items()}
        return json.dumps(vars(self) | {"retired": retired}, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "MergedCopy":
        fields = json.loads(text)
        fields["lineage"] = {int(revision): token for revision, token in fields["lineage"].items()}
        retired = fields.pop("retired", {})
        return cls(**fields, retired={int(key): [Use(**use) for use in retired[key]] for key in retired})


class Ancestry(NamedTuple):
    """Where a file stands among the copies that were merged."""

    revision: int
    """The last of its revisions that is known to have been merged."""
    copy: int | None = None
    """The copy through which it was."""
    continues: bool = False
    """Whether the file is a later state of that copy, rather than a branch off it."""
    rivals: tuple[int, ...] = ()
    """The copies that may share more with the file, though nothing proves it."""


def find_ancestry(lineage: Lineage, replayable: bool, copies: Mapping[int, MergedCopy]) -> Ancestry:
    """`replayable` says whether the file's log is whole, so that any earlier state can be rebuilt from it."""
    found = Ancestry(ORIGINAL)
    for key, copy in copies.items():
        if _precedes(lineage, copy.lineage) and lineage != copy.lineage:
            raise HualunError(tr("a later state of this hand-out has been merged already"))
        if _precedes(copy.lineage, lineage):
            if copy.revision >= found.revision:
                found = Ancestry(copy.revision, key, continues=True)
        elif replayable and (fork := _last_shared(lineage, copy.lineage)) > found.revision:
            found = Ancestry(fork, key)
    if replayable:
        return found
    known = copies[found.copy] if found.copy else MergedCopy({})
    rivals = (
        key
        for key, copy in copies.items()
        if key not in known.rivals and _may_share_more(lineage, copy, known)
    )
    return found._replace(rivals=tuple(rivals))


def last_settled(copy: MergedCopy, fork: int, touched: Mapping[int, Collection[int]]) -> int:
    """The last revision, up to the fork, that holds none of the work which the copy's conflicts keep out.

    `touched` has the ids of the records that each revision changed.
    """
    undecided = set(copy.undecided)
    kept_out = (n for n in touched if copy.settled < n <= fork and not undecided.isdisjoint(touched[n]))
    return min(kept_out, default=fork + 1) - 1


def _precedes(earlier: Lineage, later: Lineage) -> bool:
    """Whether the later file has certainly been in the earlier one's last state."""
    if not earlier:
        return False
    last = max(earlier)
    return later.get(last) == earlier[last] and not _contradicts(later, earlier)


def _contradicts(later: Lineage, earlier: Lineage) -> bool:
    """Whether the later file has a revision that the earlier one should know, and does not."""
    last = max(earlier, default=ORIGINAL)
    return any(earlier.get(revision) != token for revision, token in later.items() if revision <= last)


def _last_shared(one: Lineage, other: Lineage) -> int:
    return max((revision for revision, _ in one.items() & other.items()), default=ORIGINAL)


def _may_share_more(lineage: Lineage, copy: MergedCopy, known: MergedCopy) -> bool:
    if not lineage or copy.revision <= known.revision or _contradicts(copy.lineage, known.lineage):
        return False
    if _contradicts(lineage, copy.lineage):
        # They have parted, so they share only the steps that both have.
        return not (set(lineage.values()) & set(copy.lineage.values())) <= set(known.lineage.values())
    return True
