"""The sense lexicon."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from hualun.core.corpus import Listing
from hualun.core.examples import Example, distinct
from hualun.core.pinyin import pinyin_of
from hualun.core.tags import TagIds, TagPair, TagSets, pair_name
from hualun.core.tokens import TokenRules
from hualun.core.turns import Stamp

DESCRIPTION = ("pinyin", "gloss", "note")


class Sense(NamedTuple):
    """One meaning of a word: its spelling, POS and semantic class, with a description."""

    form: str
    pos: str
    sem: str = ""
    pinyin: str = ""
    gloss: str = ""
    note: str = ""
    unchecked: bool = False
    """Known only from another program's tags."""
    added: Stamp | None = None
    """Set for a sense that a person added, rather than an import."""
    id: int = 0
    examples: tuple[Example, ...] = ()
    """The pinned ones."""

    def __str__(self) -> str:
        return f"{self.form} {pair_name(self.pos, self.sem)}"

    @property
    def key(self) -> tuple[str, str, str]:
        """The spelling, POS and class, which no two senses of a lexicon share."""
        return self.form, self.pos, self.sem

    @property
    def pair(self) -> TagPair:
        """The names of the POS and the class."""
        return TagPair(self.pos, self.sem)

    @property
    def reading(self) -> str:
        """Its pinyin: the one that somebody gave it, or else the dictionary's."""
        return self.pinyin or pinyin_of(self.form, self.pos)

    @property
    def described(self) -> bool:
        return bool(self.pinyin or self.gloss or self.note or self.examples)

    @property
    def quotes(self) -> list[str]:
        """Its examples as text, with the word in 【】."""
        return [example.quote(self.form) for example in self.examples]

    def refines(self, other: "Sense") -> bool:
        """Whether this says all that the other says, and more."""
        return bool(self.pos and self.sem) and other.pair in ((self.pos, ""), ("", self.sem))

    def combined(self, other: "Sense") -> "Sense":
        """This sense, with whatever the other's description adds."""
        pinyin, gloss, note = (
            "; ".join(dict.fromkeys(filter(None, (getattr(self, field), getattr(other, field)))))
            for field in DESCRIPTION
        )
        return self._replace(
            pinyin=pinyin,
            gloss=gloss,
            note=note,
            unchecked=self.unchecked and other.unchecked,
            examples=distinct((*self.examples, *other.examples)),
        )


class Lexicon:
    """The senses of a project, in memory. An entry is all the senses of one word.

    Not every sense is listed. 我/r beside 我/r/person is the same sense told less fully, and an unchecked
    sense is nobody's claim yet. Words can refer to these, but they are never offered or counted.
    """

    def __init__(self, tags: TagSets, senses: Iterable[Sense] = ()) -> None:
        self.tags = tags
        self.by_id: dict[int, Sense] = {}
        self.entries: dict[str, dict[tuple[str, str], Sense]] = {}
        """By form, POS and class. Plain tuples make the opening of a large lexicon quicker."""
        self.listing: dict[str, tuple[TagIds, ...]] = {}
        self._token_rules: TokenRules | None = None
        self.replace((), senses)

    @property
    def token_rules(self) -> TokenRules:
        """Which marks need no tag, as the lexicon now stands."""
        self._token_rules = self._token_rules or TokenRules(self.listing)
        return self._token_rules

    def listed(self, form: str) -> list[Sense]:
        senses = [sense for sense in self.entries.get(form, {}).values() if not sense.unchecked]
        if len(senses) < 2:
            return senses
        # A sense with both tags cannot be told more fully.
        fullest = (s for s in senses if (s.pos and s.sem) or not any(other.refines(s) for other in senses))
        return sorted(fullest, key=lambda sense: sense.id)

    def find(self, form: str, pos: str, sem: str) -> Sense | None:
        return self.entries.get(form, {}).get((pos, sem))

    def replace(self, ids: Iterable[int], senses: Iterable[Sense]) -> None:
        """Forgets the senses with these ids and takes the new ones in."""
        # An entry is replaced and never changed, so that copies of the lexicon can share theirs.
        changed: dict[str, dict[tuple[str, str], Sense]] = {}
        for old in filter(None, (self.by_id.pop(sense_id, None) for sense_id in ids)):
            del changed.setdefault(old.form, dict(self.entries[old.form]))[old.pos, old.sem]
        for sense in senses:
            entry = changed.setdefault(sense.form, dict(self.entries.get(sense.form, ())))
            self.by_id[sense.id] = entry[sense.pos, sense.sem] = sense
        self.entries |= changed
        if not all(map(str.isalpha, changed)):
            self._token_rules = None
        pair = cache(self.tags.pair)
        for form, entry in changed.items():
            if len(entry) == 1 and not (only := next(iter(entry.values()))).unchecked:
                # The common case, kept quick for the opening of a large project.
                self.listing[form] = (pair(only.pos, only.sem),)
            elif listed := self.listed(form):
                self.listing[form] = tuple([pair(sense.pos, sense.sem) for sense in listed])
            else:
                self.listing.pop(form, None)
            if not entry:
                del self.entries[form]

    def retag(self, tags: TagSets) -> None:
        """Takes the tag sets as they now are. Senses follow a renamed tag."""
        renamed: dict[str, dict[str, str]] = {"pos": {}, "sem": {}}
        for key, old in self.tags.by_id.items():
            if old.layer in renamed and tags.name(key) not in ("", old.name):
                renamed[old.layer][old.name] = tags.name(key)
        self.tags, pos, sem = tags, renamed["pos"], renamed["sem"]
        if not pos and not sem:
            return
        for form in {sense.form for sense in self.by_id.values() if sense.pos in pos or sense.sem in sem}:
            entry = {}
            for (old_pos, old_sem), sense in self.entries[form].items():
                new_pos, new_sem = pos.get(old_pos, old_pos), sem.get(old_sem, old_sem)
                if (new_pos, new_sem) != (old_pos, old_sem):
                    sense = self.by_id[sense.id] = sense._replace(pos=new_pos, sem=new_sem)
                entry[new_pos, new_sem] = sense
            self.entries[form] = entry

    def copy(self) -> "Lexicon":
        twin = Lexicon(TagSets(self.tags.by_id.values()))
        twin.by_id, twin.entries, twin.listing = self.by_id.copy(), self.entries.copy(), self.listing.copy()
        return twin

    def replace_with(self, other: "Lexicon") -> None:
        """In place, since suggesters and views hold on to a lexicon. The other must not be used again."""
        vars(self).update(vars(other))


def ambiguous_forms(listing: Listing) -> dict[str, set[str]]:
    """The words that have several POS tags, several semantic classes, and several senses."""
    several = {form: pairs for form, pairs in listing.items() if len(pairs) > 1}
    return {
        "pos": {form for form, pairs in several.items() if len({pos for pos, _ in pairs} - {0}) > 1},
        "semantic": {form for form, pairs in several.items() if len({sem for _, sem in pairs} - {0}) > 1},
        "fused": set(several),
    }
