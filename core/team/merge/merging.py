"""Merges a hand-out into its project, three-way. Nothing is written here."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from typing import Any

from hualun.core.i18n import count_of, tr
from hualun.core.progress import tracked
from hualun.core.team.differences import Difference, Version, field_text, turns_text
from hualun.core.team.merge.conflicts import THEIRS, ConflictResolver, disputed, newer, outcome
from hualun.core.team.merge.entries import Background
from hualun.core.team.merge.layers import merge_fields
from hualun.core.team.merge.lexicon import LexiconMerge
from hualun.core.team.merge.turns import Stretch, merge_stretch, same_work, stretches, woven
from hualun.core.team.sides import DialogRecord, Record, Side, redirected, redirected_fields
from hualun.core.turns import Field, Place, Turn

_DIALOG_FIELDS = [name for name in DialogRecord._fields if name not in ("recording", "order", "fields")]
_COUNTED: dict[str, Callable[[int], str]] = {
    "confirmed_words": lambda n: count_of(n, "confirmed word"),
    "unconfirmed_words": lambda n: count_of(n, "unconfirmed word"),
    "trees": lambda n: count_of(n, "tree"),
    "layer_values": lambda n: count_of(n, "layer value"),
    "new_turns": lambda n: count_of(n, "new turn"),
    "changed_turns": lambda n: count_of(n, "changed turn"),
    "deleted_turns": lambda n: count_of(n, "deleted turn"),
    "new_dialogs": lambda n: count_of(n, "new dialog"),
    "changed_dialogs": lambda n: count_of(n, "changed dialog"),
    "deleted_dialogs": lambda n: count_of(n, "deleted dialog"),
    "new_senses": lambda n: count_of(n, "new sense"),
    "changed_senses": lambda n: count_of(n, "changed sense"),
    "deleted_senses": lambda n: count_of(n, "deleted sense"),
    "new_tags": lambda n: count_of(n, "new tag"),
    "changed_tags": lambda n: count_of(n, "changed tag"),
    "deleted_tags": lambda n: count_of(n, "deleted tag"),
}


class Merge:
    """A three-way merge of a project, ours, and a hand-out, theirs.

    `merged` is the project as it shall be, with only the turns to write. `ancestor` is the next base.
    `relink` turns the hand-out's link to a recording into one for the project, or into none.
    """

    def __init__(
        self,
        base: Side,
        ours: Side,
        theirs: Side,
        questions: ConflictResolver,
        background: Background,
        relink: Callable[[str], str],
    ) -> None:
        self.base, self.ours, self.theirs = base, ours, theirs
        self._questions, self._rivals, self._relink = questions, background.rivals, relink
        self.vocabulary = vocabulary = LexiconMerge(base, ours, theirs, questions, background)
        layers, tags, senses = vocabulary.layers, vocabulary.tags, vocabulary.senses
        heirs = layers.moved | tags.moved | senses.moved
        self.merged = Side(layers.merged | tags.merged, senses.merged, dict(ours.dialogs), heirs=heirs)
        self.ancestor = Side(
            layers.ancestors(base.tags, tags.ancestors(base.tags, theirs.tags)),
            senses.ancestors(base.senses, theirs.senses),
            dict(theirs.dialogs),
            dict(theirs.turns),
        )
        self.deleted: list[int] = []
        """The turns that leave the project."""
        self.undecided = {*layers.unsettled, *tags.unsettled, *senses.unsettled}
        """The ids of the records that an open conflict holds up."""
        for dialog in tracked(sorted(base.dialogs.keys() | theirs.dialogs.keys())):
            if self._may_have_changed(dialog):
                head = ours.dialogs.get(dialog) or theirs.dialogs.get(dialog) or base.dialogs[dialog]
                questions.title = head.title
                self._dialog(dialog)
        self._check_senses()
        for key, head in self.merged.dialogs.items():
            self.merged.dialogs[key] = head._replace(fields=redirected_fields(head.fields, vocabulary.follow))

    def conflicts(self) -> list[Difference]:
        """The open conflicts: the tag sets', the lexicon's, and then the dialogs' in reading order."""
        named = cache(self.vocabulary.named)
        conflicts = []
        for conflict in self._questions.open:
            anywhere = [turn.id for version in conflict.versions for turn in version.turns]
            versions = []
            for side, version in zip((self.ours, self.theirs), conflict.versions, strict=True):
                turns = tuple(map(named, version.turns))
                who = version.who or next((side.editors[k] for k in anywhere if k in side.editors), side.who)
                text = version.text or turns_text(conflict.kind, turns, version.span)
                versions.append(version._replace(who=who, text=text, turns=turns))
            mine, place = versions[0], None
            if mine.turns and mine.turns[0].id in self.ours.turns:
                first = mine.turns[0]
                place = Place(first.id, min(mine.span[0], len(first.words) - 1) if mine.span else 0)
            conflicts.append(conflict._replace(versions=tuple(versions), place=place))
        return conflicts

    def incoming(self) -> dict[str, int]:
        """How much of each kind of work comes in, without the kinds that have none."""
        ours, merged = self.ours, self.merged
        touched = (key for key in (*merged.turns, *self.deleted) if key in ours.turns)
        old = [redirected(ours.turns[key], self.vocabulary.follow) for key in touched]
        was, now = _confirmed(old), _confirmed(merged.turns.values())
        trees = Counter((t.phrases, t.complete) for t in merged.turns.values() if t.phrases)
        heads = [{key: head.without_turns() for key, head in side.dialogs.items()} for side in (ours, merged)]
        kept = merged.turns.keys() & ours.turns.keys()
        counts = {
            "confirmed_words": (now - was).total(),
            "unconfirmed_words": max(was.total() - now.total(), 0),
            "trees": (trees - Counter((turn.phrases, turn.complete) for turn in old)).total(),
            "layer_values": (_layer_values(merged.turns.values()) - _layer_values(old)).total(),
            "new_turns": len(merged.turns.keys() - ours.turns.keys()),
            "changed_turns": sum(_reworded(ours.turns[key], merged.turns[key]) for key in kept),
            "deleted_turns": len(self.deleted),
            **_changes("dialogs", *heads),
            **_changes("senses", ours.senses, merged.senses),
            **_changes("tags", ours.tags, merged.tags),
        }
        if not any(counts.values()):
            # Such as a tree that was cleared, which has no count of its own.
            counts["changed_turns"] = len(kept)
        return {name: count for name, count in counts.items() if count}

    def needed_later(self) -> set[int]:
        """The senses and labels of their turns that an open conflict holds up."""
        turns = [self.theirs.turns[key] for key in self.undecided & self.theirs.turns.keys()]
        for dialog in self.undecided & (self.theirs.dialogs.keys() - self.merged.dialogs.keys()):
            turns += self.theirs.turns_of(dialog)
        return {int(key) for key in map(self.vocabulary.follow, _references(turns)) if key}

    def _check_senses(self) -> None:
        """A sense that gains confirmed words is no longer only another program's."""
        senses, follow = self.merged.senses, self.vocabulary.follow
        gained = {word.pos for turn in self.merged.turns.values() for word in turn.words if word.confirmed}
        gone = (sense for key, sense in self.ours.senses.items() if key not in senses)
        gained.update(follow(str(sense.id)) for sense in gone if not sense.unchecked)
        for key in map(int, gained - {""}):
            senses[key] = senses[key]._replace(unchecked=False)

    def _may_have_changed(self, dialog: int) -> bool:
        """Whether the hand-out has, or for all that is known may have, worked on the dialog."""
        old, new = self.base.dialogs.get(dialog), self.theirs.dialogs.get(dialog)
        if not old or old != new or not self._rivals.keys().isdisjoint([dialog, *old.order]):
            return True
        return self.base.turns_of(dialog) != self.theirs.turns_of(dialog)

    def _dialog(self, dialog: int) -> None:
        old, mine, new = (side.dialogs.get(dialog) for side in (self.base, self.ours, self.theirs))
        follow = self.vocabulary.follow
        base = [redirected(turn, self.vocabulary.follow_in_base) for turn in self.base.turns_of(dialog)]
        ours, theirs = (
            [redirected(t, follow) for t in side.turns_of(dialog)] for side in (self.ours, self.theirs)
        )
        if old and not (mine and new):
            # An annotator may delete a dialog just to be rid of it, so that is always asked about.
            worked_on = new and not (self._same_head(old, new) and same_work(base, theirs))
            maybe_restored = new and None in self._rivals.get(dialog, ())
            if not (mine or worked_on or maybe_restored):
                return
            versions = (Version("", h.title if h else "", tuple(t)) for h, t in ((mine, ours), (new, theirs)))
            choice = self._questions.ask("dialog", dialog, *versions)
            if choice is None:
                self.ancestor.dialogs[dialog] = old
                self.undecided.add(dialog)
                self._keep_ancestors(self.theirs.turns_of(dialog), self.base.turns_of(dialog))
            elif choice == THEIRS and mine:
                del self.merged.dialogs[dialog]
                self.deleted += mine.order
            if choice != THEIRS:
                return
            base = []
        if new:
            heads = self._head(dialog, old, mine, new)
            orders = self._turns(stretches(base, ours, theirs), mine.order if mine else (), new.order, old)
            for side, head, order in zip((self.merged, self.ancestor), heads, orders, strict=True):
                side.dialogs[dialog] = head._replace(order=tuple(order))

    def _head(
        self, dialog: int, base: DialogRecord | None, ours: DialogRecord | None, theirs: DialogRecord
    ) -> tuple[DialogRecord, DialogRecord]:
        """Gives the project's dialog and its new ancestor, but for their turns."""
        # A link holds on one computer only, so theirs never replaces or removes the project's.
        recording = ours.recording if ours else ""
        if not recording and not (base and ours and base.recording == theirs.recording):
            recording = self._relink(theirs.recording)
        merged, ancestor = {}, {}
        rivals = [rival for rival in self._rivals.get(dialog, ()) if rival]
        for name in _DIALOG_FIELDS:
            old, mine, new = (getattr(head or theirs, name) for head in (base, ours, theirs))
            if disputed(old, mine, new, doubtful=any(getattr(rival, name) != old for rival in rivals)):
                versions = (Version("", text or tr("(none)")) for text in (mine, new))
                choice = self._questions.ask("dialog", (dialog, name), *versions)
                merged[name], ancestor[name] = outcome(choice, old, mine, new)
                if choice is None:
                    self.undecided.add(dialog)
            else:
                merged[name], ancestor[name] = newer(old, mine, new), new
        merged["fields"], ancestor["fields"] = self._fields(dialog, base if ours else None, ours, theirs)
        return theirs._replace(recording=recording, **merged), theirs._replace(**ancestor)

    def _fields(
        self, dialog: int, base: DialogRecord | None, ours: DialogRecord | None, theirs: DialogRecord
    ) -> tuple[tuple[Field, ...], tuple[Field, ...]]:
        vocabulary = self.vocabulary

        def fields(head: Record | None, follow: Callable[[str], str]) -> tuple[Field, ...]:
            old = head.fields if isinstance(head, DialogRecord) else ()
            return redirected_fields(old, lambda key: key if key in vocabulary.awaited else follow(key))

        def ask(*sides: Field) -> int | None:
            versions = (Version("", field_text(vocabulary.named_field(each))) for each in sides)
            choice = self._questions.ask("field", (dialog, sides[0].layer, sides[0].speaker), *versions)
            if choice is None:
                self.undecided.add(dialog)
            return choice

        old, *rivals = (fields(h, vocabulary.follow_in_base) for h in (base, *self._rivals.get(dialog, ())))
        mine, new = (fields(head, vocabulary.follow) for head in (ours, theirs))
        return merge_fields([old, mine, new, *rivals], vocabulary.awaited, ask)

    def _same_head(self, base: DialogRecord, theirs: DialogRecord) -> bool:
        old = redirected_fields(base.fields, self.vocabulary.follow_in_base)
        same_fields = old == redirected_fields(theirs.fields, self.vocabulary.follow)
        return same_fields and all(getattr(base, name) == getattr(theirs, name) for name in _DIALOG_FIELDS)

    def _turns(
        self, found: list[Stretch], mine: tuple[int, ...], new: tuple[int, ...], old: DialogRecord | None
    ) -> tuple[list[int], list[int]]:
        """Gives the order of the project's turns, and of their ancestors."""
        kept, glued = set[int](), set[int]()
        for stretch in found:
            if self._has_to_wait(stretch):
                merged, ancestors = stretch.ours, stretch.base
                self.undecided |= stretch.ids
                self._keep_ancestors(stretch.theirs, [self.base.turns[turn.id] for turn in ancestors])
            else:
                asked = len(self._questions.open)
                merged, ancestors = merge_stretch(stretch, self._questions, self._rival_turns(stretch))
                if len(self._questions.open) > asked:
                    self.undecided |= stretch.ids
                    self._keep_ancestors(stretch.theirs, ancestors)
            self.merged.turns.update((turn.id, turn) for turn in merged if turn not in stretch.ours)
            kept.update(turn.id for turn in merged)
            glued.update(turn.id for turn in (*merged[1:], *ancestors[1:]))
        self.deleted += (key for key in mine if key not in kept)
        ancestral = self.ancestor.turns
        return (
            woven([key for key in mine if key in kept], new, kept, glued),
            woven([key for key in new if key in ancestral], old.order if old else (), ancestral, glued),
        )

    def _rival_turns(self, stretch: Stretch) -> list[Turn | None]:
        rivals = (rival for key in stretch.ids for rival in self._rivals.get(key, ()))
        follow = self.vocabulary.follow_in_base
        turns = (redirected(rival, follow) if isinstance(rival, Turn) else None for rival in rivals)
        return [turn for turn in turns if turn not in stretch.base]

    def _has_to_wait(self, stretch: Stretch) -> bool:
        """Whether their work here needs a tag or sense that an open conflict keeps out of the project."""
        if not self.vocabulary.awaited:
            return False
        turns = [self.theirs.turns[turn.id] for turn in stretch.theirs]
        changed = turns != [self.base.turns[turn.id] for turn in stretch.base]
        return changed and not self.vocabulary.awaited.isdisjoint(_references(turns))

    def _keep_ancestors(self, instead_of: Iterable[Turn], turns: Iterable[Turn]) -> None:
        for turn in instead_of:
            del self.ancestor.turns[turn.id]
        self.ancestor.turns.update((turn.id, turn) for turn in turns)


def _references(turns: Iterable[Turn]) -> Iterator[str]:
    for turn in turns:
        yield from (word.pos for word in turn.words)
        yield from (phrase.label for phrase in turn.phrases)
        yield from (key for each in turn.annotations for key in (each.layer, each.label))


def _layer_values(turns: Iterable[Turn]) -> Counter[Any]:
    values = (each for turn in turns for each in turn.annotations if each.label or each.text)
    return Counter((each.layer, each.label, each.text, each.stamp) for each in values)


def _confirmed(turns: Collection[Turn]) -> Counter[Any]:
    return Counter((word.pos, word.stamp) for turn in turns for word in turn.words if word.confirmed)


def _reworded(old: Turn, new: Turn) -> bool:
    """Whether a turn has changed in more than its tags, tree and layers, which are counted apart."""

    def rest(turn: Turn) -> object:
        words = [(word.start, word.end, word.note, word.flagged) for word in turn.words]
        return turn.text, turn.speaker, turn.note, turn.flagged, turn.start_ms, turn.end_ms, words

    return rest(old) != rest(new)


def _changes(noun: str, old: dict[int, Any], new: dict[int, Any]) -> dict[str, int]:
    return {
        f"new_{noun}": len(new.keys() - old.keys()),
        f"changed_{noun}": sum(old[key] != new[key] for key in new.keys() & old.keys()),
        f"deleted_{noun}": len(old.keys() - new.keys()),
    }


def incoming_text(incoming: dict[str, int]) -> str:
    texts = (_COUNTED[name](count) for name, count in incoming.items())
    return tr(", ").join(texts) or tr("nothing new")
