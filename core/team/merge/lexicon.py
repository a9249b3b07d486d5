"""Merges the layers, the tag sets and then the lexicon, and tells the turns what their tags have become."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache

from hualun.core.formats.layer_columns import free_name
from hualun.core.i18n import tr
from hualun.core.lexicon import Sense
from hualun.core.tags import DEFINITIONS, LAYERS, Tag, TagPair, tag_in_circle
from hualun.core.team.differences import Version, entry_text
from hualun.core.team.merge.conflicts import OURS, THEIRS, ConflictResolver
from hualun.core.team.merge.entries import Background, E, EntryMerge
from hualun.core.team.sides import Side, redirected, redirected_fields
from hualun.core.turns import Field, Turn


def _uses(side: Side, follow: Callable[[str], str] | None = None) -> Counter[tuple[str, Hashable]]:
    """The uses of senses, labels and layers, each with what tells it from a later one."""
    uses: Counter[tuple[str, Hashable]] = Counter()
    for key, head in side.dialogs.items():
        uses.update((each.layer, (key, each)) for each in redirected_fields(head.fields, follow or str))
    for turn in side.turns.values():
        turn = redirected(turn, follow) if follow else turn
        for each in turn.annotations:
            uses.update((key, (each.label, each.text, each.stamp)) for key in (each.layer, each.label) if key)
        uses.update((word.pos, word.stamp) for word in turn.words if word.pos)
        uses.update((phrase.label, None) for phrase in turn.phrases)
    return uses


def _definitions(side: Side) -> dict[int, Tag]:
    return {key: tag for key, tag in side.tags.items() if tag.layer == DEFINITIONS}


def _tags_of(sense: Sense) -> TagPair:
    return TagPair(sense.pos, sense.sem)


class LexiconMerge:
    """The merged tags and senses, and what each id of any side has become."""

    def __init__(
        self, base: Side, ours: Side, theirs: Side, questions: ConflictResolver, background: Background
    ) -> None:
        self._base, self._sides, self._questions = base, (ours, theirs), questions
        self._new_uses = cache(self._find_new_uses)
        shared = ours.heirs, theirs.heirs, self._ask, self._newly_used, background
        self.layers = EntryMerge(_definitions(base), _definitions(ours), _definitions(theirs), *shared)
        self.layers.run(fold_twins=False)
        self._number_namesakes()
        self.tags = EntryMerge(self._relayered(base), self._relayered(ours), self._relayered(theirs), *shared)
        labels = {key: [tag.layer] for key, tag in (theirs.tags | base.tags).items()}
        self._inherit_disputes(self.layers, self.tags, labels)
        self.tags.run()
        self._mend_parents()
        old, mine, new = (self._retagged(side) for side in (base, ours, theirs))
        self.senses = EntryMerge(old, mine, new, *shared)
        senses = {key: _tags_of(sense) for key, sense in (theirs.senses | base.senses).items()}
        self._inherit_disputes(self.tags, self.senses, senses)
        self.senses.run()
        self._disputes = self.layers.disputes | self.tags.disputes | self.senses.disputes
        self.follow = cache(self._follow)
        """What a sense, a label or a layer has become."""
        self.awaited = {
            str(key) for key, choice in self._disputes.items() if choice is None and not self.follow(str(key))
        }
        """What the project has deleted and may yet take back. Turns that use it have to wait."""

    def follow_in_base(self, key: str) -> str:
        """Where the project keeps what the hand-out has dropped, the words that lost it are no new work."""
        if key and int(key) in self._disputes and not self._kept_by_them(int(key)):
            key = str(self._sides[THEIRS].heirs.get(int(key), ""))
        return self.follow(key)

    def named(self, turn: Turn) -> Turn:
        """The turn with the names of its tags instead of ids, to be shown."""
        words = []
        for word in turn.words:
            if word.pos:
                sense = self._named_sense(self.senses.merged[int(word.pos)])
                word = word._replace(pos=sense.pos, sem=sense.sem)
            words.append(word)
        phrases = tuple(phrase._replace(label=self._name(phrase.label)) for phrase in turn.phrases)
        values = (a._replace(layer=self._name(a.layer), label=self._name(a.label)) for a in turn.annotations)
        return turn._replace(words=tuple(words), phrases=phrases, annotations=tuple(values))

    def named_field(self, field: Field) -> Field:
        return field._replace(layer=self._name(field.layer))

    def _number_namesakes(self) -> None:
        """Two layers that have come to have one name stay apart. The project's keeps the name."""
        merged, ours = self.layers.merged, self._sides[OURS].tags
        taken: list[str] = []
        for tag in sorted(
            merged.values(), key=lambda tag: tag.id not in ours or ours[tag.id].name != tag.name
        ):
            taken.append(free_name(tag.name, taken))
            merged[tag.id] = tag._replace(name=taken[-1])

    def _relayered(self, side: Side) -> dict[int, Tag]:
        """The side's tags in the merged layers. A label goes with its layer."""
        tags = {}
        for key, tag in side.tags.items():
            if tag.layer in LAYERS:
                tags[key] = tag
            elif tag.layer != DEFINITIONS and (layer := self.layers.follow(int(tag.layer))):
                tags[key] = tag._replace(layer=str(layer))
        return tags

    def _mend_parents(self) -> None:
        """A child follows a parent that the other side renamed, merged or deleted. Circles are broken."""
        merged, ours = self.tags.merged, self._sides[OURS].tags
        names = {(tag.layer, tag.name) for tag in merged.values()}
        former = {(t.layer, t.name): t for side in (self._base, *self._sides) for t in side.tags.values()}
        for key, tag in merged.items():
            name = tag.layer, tag.parent
            if name not in names and name in former:
                heir = self.tags.follow(former[name].id)
                merged[key] = tag._replace(parent=merged[heir].name if heir else former[name].parent)
        while circular := tag_in_circle(merged.values()):
            by_name = {tag.name: tag for tag in merged.values() if tag.layer == circular.layer}
            circle = [circular]
            while circle[-1].parent != circular.name:
                circle.append(by_name[circle[-1].parent])
            # The project's own arrangement stands.
            moved = next((t for t in circle if t.parent != ours.get(t.id, t).parent), circular)
            merged[moved.id] = moved._replace(parent="")

    def _kept_by_them(self, key: int) -> bool:
        return key in self._sides[THEIRS].senses or key in self._sides[THEIRS].tags

    def _follow(self, key: str) -> str:
        heirs = (entries.follow(int(key)) for entries in (self.senses, self.tags, self.layers))
        return key and str(next(filter(None, heirs), ""))

    def _name(self, tag: str) -> str:
        return (self.tags.merged.get(int(tag)) or self.layers.merged[int(tag)]).name if tag else ""

    def _named_sense(self, sense: Sense) -> Sense:
        return sense._replace(pos=self._name(sense.pos), sem=self._name(sense.sem))

    def _retagged(self, side: Side) -> dict[int, Sense]:
        """The side's senses under the merged tags. A sense goes with its POS, but outlives its class."""
        follow = cache(lambda tag: tag and str(self.tags.follow(int(tag)) or ""))
        senses = {}
        for key, sense in side.senses.items():
            pos, sem = follow(sense.pos), follow(sense.sem)
            if pos or (sem and not sense.pos):
                senses[key] = sense if (pos, sem) == _tags_of(sense) else sense._replace(pos=pos, sem=sem)
        return senses

    def _inherit_disputes(
        self, owners: EntryMerge[Tag], entries: EntryMerge[E], owners_of: Mapping[int, Iterable[str]]
    ) -> None:
        """What dropping a tag did to its senses, or a layer to its labels, follows the choice about that."""
        disputed = {str(key) for key in owners.disputes}
        for key, own in owners_of.items():
            if not (owner := next((int(tag) for tag in own if tag in disputed), 0)):
                continue
            choice = owners.disputes[owner]
            if choice == THEIRS and self._kept_by_them(owner):
                _copy(key, entries.ours, entries.base)
            elif choice is None or (choice != THEIRS and not self._kept_by_them(owner)):
                _copy(key, entries.base, entries.theirs)
                entries.disputes[key] = choice
                if choice is None:
                    entries.unsettled[key] = None

    def _newly_used(self, side: int, key: int) -> bool:
        return str(key) in self._new_uses(side)

    def _find_new_uses(self, which: int) -> set[str]:
        side, old = self._sides[which], Counter[str]()

        def own(key: str) -> str:
            """The project may have an entry of the hand-out's under an id of its own."""
            return str(side.heirs.get(int(key), key)) if key and which == OURS else key

        before = _uses(self._base, own)
        for (name, _), count in (_uses(side) & before).items():
            old[name] += count
        used = set(side.uses - old)
        known = {
            (own(str(key)), own(tag)) for key, sense in self._base.senses.items() for tag in _tags_of(sense)
        }
        for key, sense in side.senses.items():
            used.update([tag for tag in _tags_of(sense) if str(key) in used or (str(key), tag) not in known])
        old_tags = {own(str(key)) for key in self._base.tags}
        used.update(tag.layer for key, tag in side.tags.items() if str(key) not in old_tags)
        return used

    def _ask(self, topic: str, key: int, ours: Tag | Sense | int, theirs: Tag | Sense | int) -> int | None:
        entry = theirs if isinstance(ours, int) else ours
        versions = []
        for side, held in zip(self._sides, (ours, theirs), strict=True):
            who = side.editors.get(entry.form, side.who) if isinstance(entry, Sense) else side.who
            if not isinstance(held, int):
                versions.append(Version(who, entry_text(self._shown(held)), entry=self._shown(held)))
            elif held:
                heir = self._shown(self._merged_entry(held))
                versions.append(Version(who, tr("(merged into {heir})", heir=entry_text(heir)), entry=heir))
            else:
                versions.append(Version(who, tr("(deleted)")))
        return self._questions.ask("sense" if isinstance(entry, Sense) else "tag", (topic, key), *versions)

    def _merged_entry(self, key: int) -> Tag | Sense:
        return self.layers.merged.get(key) or self.tags.merged.get(key) or self.senses.merged[key]

    def _shown(self, entry: Tag | Sense) -> Tag | Sense:
        return self._named_sense(entry) if isinstance(entry, Sense) else entry


def _copy(key: int, source: dict[int, E], target: dict[int, E]) -> None:
    if key in source:
        target[key] = source[key]
    else:
        target.pop(key, None)
