"""Merges one kind of entry, tags or senses, three-way."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from hualun.core.examples import Example, distinct
from hualun.core.lexicon import Sense
from hualun.core.tags import Tag
from hualun.core.team.merge.conflicts import OURS, THEIRS, disputed, newer
from hualun.core.team.sides import Record

E = TypeVar("E", Tag, Sense)
_NOT_MERGED = {"layer", "kind", "form", "unchecked", "added", "id"}


class Background(NamedTuple):
    """What the hand-out's past says about the base of a merge, beyond the records in it."""

    rivals: Mapping[int, Collection[Record | None]] = {}
    """Where the common ancestor is not known for certain, the other versions that a record may have had."""
    retired: Collection[int] = ()
    """The tags and senses that the hand-out once had. If it has one that the base lacks, that is an undo."""
    lapsed: Collection[int] = ()
    """The provisional tags and senses that a side lacks. Nobody need have meant to delete them."""


def _identity(entry: Tag | Sense) -> tuple[Any, ...]:
    """What no two entries of a project share."""
    return (entry.layer, entry.name, entry.kind) if isinstance(entry, Tag) else entry.key


def _bare(entry: E) -> E:
    """The entry without its description."""
    if isinstance(entry, Tag):
        return Tag(entry.layer, entry.name, id=entry.id, kind=entry.kind)
    return Sense(*entry.key, id=entry.id)


def _fields(entry: Tag | Sense) -> tuple[str, ...]:
    """The fields that are merged one by one."""
    return tuple(name for name in entry._fields if name not in _NOT_MERGED)


def _changed(old: E, new: E, ignored: str = "") -> bool:
    """Locking a set is no work on each of its tags."""
    return any(
        getattr(old, name) != getattr(new, name) for name in _fields(old) if name not in ("locked", ignored)
    )


def _merged_examples(
    base: Sequence[Example], ours: Sequence[Example], theirs: Sequence[Example]
) -> tuple[Example, ...]:
    """Both sides' pins, less those that either has unpinned. They never conflict."""
    return distinct(e for e in (*ours, *theirs) if e not in base or (e in ours and e in theirs))


@dataclass
class EntryMerge(Generic[E]):
    """The three-way merge of the layers, the tags or the senses. `run` fills the fields from `merged` on."""

    base: dict[int, E]
    ours: dict[int, E]
    theirs: dict[int, E]
    our_heirs: Mapping[int, int]
    their_heirs: Mapping[int, int]
    ask: Callable[[str, int, E | int, E | int], int | None]
    """Takes a topic, an id and both sides. A side that lacks the entry gives its heir's id, or 0."""
    newly_used: Callable[[int, int], bool]
    """Whether a side uses an entry where the ancestor does not."""
    background: Background
    merged: dict[int, E] = field(default_factory=dict)
    moved: dict[int, int] = field(default_factory=dict)
    """The heir of each entry that this merge folds into another."""
    disputes: dict[int, int | None] = field(default_factory=dict)
    """The choice for each entry that one side has dropped and the other needs."""
    unsettled: dict[int, tuple[str, ...] | None] = field(default_factory=dict)
    """The fields in open conflict, or None for the whole entry."""

    def run(self, fold_twins: bool = True) -> None:
        self.merged.update(self.ours)
        self._merge_kept()
        self._merge_new()
        remade = {self.follow(key) for key in self.theirs.keys() - self.base.keys()}
        for key in sorted(self.base.keys() - self.theirs.keys() - set(self.moved.values())):
            if self.follow(key) not in remade:
                self._drop(key)
        while fold_twins and self._separate():
            pass

    def follow(self, key: int) -> int:
        """What an id of any side has become; 0 for nothing."""
        seen = set()
        while key and key not in self.merged and key not in seen:
            seen.add(key)
            key = self.moved.get(key) or self.our_heirs.get(key) or self.their_heirs.get(key, 0)
        return key if key in self.merged else 0

    def ancestors(self, base: Mapping[int, E], theirs: Mapping[int, E]) -> dict[int, E]:
        """The next base: their entries, but the old base's wherever a conflict is open."""
        entries = dict(theirs)
        for key, names in self.unsettled.items():
            if names:
                old = base.get(key) or _bare(theirs[key])
                entries[key] = entries[key]._replace(**{name: getattr(old, name) for name in names})
            elif key in base:
                entries[key] = base[key]
            else:
                entries.pop(key, None)
        return entries

    def _merge_kept(self) -> None:
        added = {_identity(entry): key for key, entry in self.ours.items() if key not in self.base}
        for key, theirs in self.theirs.items():
            if not (base := self.base.get(key)):
                continue
            if not self.follow(key) and (twin := added.get(_identity(base))):
                self.moved[key] = twin
            if key not in self.merged and key not in self.moved and self._may_be_undone(key):
                if self._dispute(key, self.follow(key), theirs):
                    self.merged[key] = theirs
            elif self.follow(key):
                self._describe(key, base, theirs)
            else:
                needed = _changed(base, theirs) or self.newly_used(THEIRS, key)
                if needed and (key in self.background.lapsed or self._dispute(key, 0, theirs)):
                    self.merged[key] = theirs

    def _may_be_undone(self, key: int) -> bool:
        """Whether the entry may have left the project through this hand-out, which has it again."""
        return None in self.background.rivals.get(key, ())

    def _merge_new(self) -> None:
        """Both sides may have added the same entry, or theirs may have deleted one and made it anew."""
        known = {_identity(entry): key for key, entry in self.merged.items()}
        dropped = {self.follow(key): entry for key, entry in self.base.items() if key not in self.theirs}
        for key, theirs in self.theirs.items():
            if key in self.base:
                continue
            twin = self.follow(key)
            if key in self.background.retired and twin != key:
                # They have undone its merge into another entry, so it no longer follows that one.
                twin = 0
            twin = twin or known.get(_identity(theirs), 0)
            if not twin or (twin not in self.theirs and self.their_heirs.get(twin, key) != key):
                self.merged[key] = theirs
                continue
            if twin != key:
                self.moved[key] = twin
            self._describe(key, dropped.get(twin) or _bare(theirs), theirs)

    def _describe(self, key: int, base: E, theirs: E) -> None:
        """Merges the fields of an entry that both sides have."""
        rivals = [rival for rival in self.background.rivals.get(key, ()) if rival]
        if base == theirs and not rivals:
            return
        ours = self.merged[self.follow(key)]
        values: dict[str, Any] = {}
        names = []
        for name in _fields(ours):
            old, mine, new = (getattr(entry, name) for entry in (base, ours, theirs))
            if isinstance(ours, Sense) and name == "examples":
                values[name] = _merged_examples(old, mine, new)
            elif disputed(old, mine, new, doubtful=any(getattr(rival, name) != old for rival in rivals)):
                names.append(name)
            else:
                values[name] = newer(old, mine, new)
        merged = ours._replace(**values)
        if isinstance(merged, Sense) and merged.unchecked and not theirs.unchecked:
            merged = merged._replace(unchecked=False, added=theirs.added)
        if names:
            other = merged._replace(**{name: getattr(theirs, name) for name in names})
            choice = self.ask("description", key, merged, other)
            merged = other if choice == THEIRS else merged
            if choice is None:
                self.unsettled[key] = tuple(names)
        self.merged[ours.id] = merged

    def _drop(self, key: int) -> None:
        """Drops an entry that theirs has deleted or merged into another, unless ours needs it."""
        mine = self.follow(key)
        heir = self.follow(self.their_heirs.get(key, 0))
        if not mine or mine == heir:
            return
        base, ours = self.base[key], self.merged[mine]
        needed = _changed(base, ours, "examples" if heir else "") or (
            not heir and self.newly_used(OURS, mine)
        )
        if needed and not heir and key in self.background.lapsed:
            return
        if not needed or self._dispute(key, ours, heir):
            del self.merged[mine]
            if heir:
                self.moved[mine] = heir
                self._pass_on_examples(base, ours, heir)

    def _pass_on_examples(self, base: E, ours: E, heir: int) -> None:
        """A merged sense's heir gets the pins that the hand-out never had."""
        keeper: E = self.merged[heir]
        if isinstance(keeper, Sense):
            unseen: list[Example] = [each for each in ours.examples if each not in base.examples]
            self.merged[heir] = keeper._replace(examples=distinct([*keeper.examples, *unseen]))

    def _dispute(self, key: int, ours: E | int, theirs: E | int) -> bool:
        """Asks whether an entry shall exist, and says whether their side was chosen."""
        choice = self.disputes[key] = self.ask("existence", key, ours, theirs)
        if choice is None:
            self.unsettled[key] = None
        return choice == THEIRS

    def _separate(self) -> bool:
        """Deals with entries that have come to be the same, and says whether there were any."""
        alike: defaultdict[tuple[Any, ...], list[E]] = defaultdict(list)
        for entry in self.merged.values():
            alike[_identity(entry)].append(entry)
        twins = [entries for entries in alike.values() if len(entries) > 1]
        for entries in twins:
            entries.sort(key=self._is_renamed)
            for other in entries[1:]:
                self._fold(other, entries[0].id)
        return bool(twins)

    def _is_renamed(self, entry: E) -> bool:
        return entry.id in self.ours and _identity(self.ours[entry.id]) != _identity(entry)

    def _leave_name_open(self, mine: int) -> None:
        key: int
        for key in self.theirs:
            if self.follow(key) == mine:
                self.unsettled[key] = (*(self.unsettled.get(key) or ()), "name")

    def _fold(self, entry: E, into: int) -> None:
        """Senses with the same tags are one sense, but tags of one name need not mean the same."""
        keeper = self.merged[into]
        if isinstance(entry, Tag) and self._is_renamed(entry):
            old: E = entry._replace(name=self.ours[entry.id].name)
            choice = self.ask("name", entry.id, old, into)
            if choice != THEIRS:
                self.merged[entry.id] = old
                if choice is None:
                    self._leave_name_open(entry.id)
                return
        if isinstance(entry, Sense):
            self.merged[into] = keeper.combined(entry)
        del self.merged[entry.id]
        self.moved[entry.id] = into
