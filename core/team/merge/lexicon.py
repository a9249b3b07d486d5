"""Merges the tag sets and then the lexicon, and tells the turns what their tags have become."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from hualun.core.i18n import tr
from hualun.core.lexicon import Sense
from hualun.core.tags import Tag, TagPair, tag_in_circle
from hualun.core.team.differences import Version, entry_text
from hualun.core.team.merge.conflicts import OURS, THEIRS, ConflictResolver
from hualun.core.team.merge.entries import Background, EntryMerge
from hualun.core.team.sides import Side, redirected
from hualun.core.turns import Stamp, Turn


def _uses(turns: Iterable[Turn]) -> Counter[tuple[str, Stamp | None]]:
    uses: Counter[tuple[str, Stamp | None]] = Counter()
    for turn in turns:
        uses.update((word.pos, word.stamp) for word in turn.words if word.pos)
        uses.update((phrase.label, None) for phrase in turn.phrases)
    return uses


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
        self.tags = EntryMerge(base.tags, ours.tags, theirs.tags, *shared)
        self.tags.run()
        self._mend_parents()
        old, mine, new = (self._retagged(side) for side in (base, ours, theirs))
        self.senses = EntryMerge(old, mine, new, *shared)
        self._inherit_disputes()
        self.senses.run()
        self._disputes = self.tags.disputes | self.senses.disputes
        self.follow = cache(self._follow)
        """What a word's sense, or a phrase's label, has become."""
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
        return turn._replace(words=tuple(words), phrases=phrases)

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
        return key and str(self.senses.follow(int(key)) or self.tags.follow(int(key)) or "")

    def _name(self, tag: str) -> str:
        return self.tags.merged[int(tag)].name if tag else ""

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

    def _inherit_disputes(self) -> None:
        """What dropping a tag did to its senses stands or falls with the choice about that tag."""
        senses, disputed = self.senses, {str(key) for key in self.tags.disputes}
        for key, sense in (self._sides[THEIRS].senses | self._base.senses).items():
            if not (tags := [int(tag) for tag in _tags_of(sense) if tag in disputed]):
                continue
            choice = self.tags.disputes[tags[0]]
            if choice == THEIRS and self._kept_by_them(tags[0]):
                _copy(key, senses.ours, senses.base)
            elif choice is None or (choice != THEIRS and not self._kept_by_them(tags[0])):
                _copy(key, senses.base, senses.theirs)
                senses.disputes[key] = choice
                if choice is None:
                    senses.unsettled[key] = None

    def _newly_used(self, side: int, key: int) -> bool:
        return str(key) in self._new_uses(side)

    def _find_new_uses(self, which: int) -> set[str]:
        side, old = self._sides[which], Counter[str]()

        def own(key: str) -> str:
            """The project may have an entry of the hand-out's under an id of its own."""
            return str(side.heirs.get(int(key), key)) if key and which == OURS else key

        before = _uses(redirected(turn, own) for turn in self._base.turns.values())
        for (name, _), count in (_uses(side.turns.values()) & before).items():
            old[name] += count
        used = set(side.uses - old)
        known = {
            (own(str(key)), own(tag)) for key, sense in self._base.senses.items() for tag in _tags_of(sense)
        }
        for key, sense in side.senses.items():
            used.update([tag for tag in _tags_of(sense) if str(key) in used or (str(key), tag) not in known])
        return used

    def _ask(self, topic: str, key: int, ours: Tag | Sense | int, theirs: Tag | Sense | int) -> int | None:
        entry = theirs if isinstance(ours, int) else ours
        versions = []
        for side, held in zip(self._sides, (ours, theirs), strict=True):
            who = side.editors.get(entry.form, side.who) if isinstance(entry, Sense) else side.who
            if not isinstance(held, int):
                versions.append(Version(who, entry_text(self._shown(held)), entry=self._shown(held)))
            elif held:
                heir = self._shown(self.tags.merged.get(held) or self.senses.merged[held])
                versions.append(Version(who, tr("(merged into {heir})", heir=entry_text(heir)), entry=heir))
            else:
                versions.append(Version(who, tr("(deleted)")))
        return self._questions.ask("sense" if isinstance(entry, Sense) else "tag", (topic, key), *versions)

    def _shown(self, entry: Tag | Sense) -> Tag | Sense:
        return self._named_sense(entry) if isinstance(entry, Sense) else entry


def _copy(key: int, source: dict[int, Sense], target: dict[int, Sense]) -> None:
    if key in source:
        target[key] = source[key]
    else:
        target.pop(key, None)
