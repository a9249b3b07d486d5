"""A project, a hand-out or their ancestor, as a merge sees it.

Here everything refers by id rather than by name, so that a rename is no change to what uses it: a word's
`pos` holds the id of its sense, and a phrase's label and a sense's `pos` and `sem` hold the ids of tags.
"""

import json
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from hualun.core import editing
from hualun.core.formats.files import relative_link
from hualun.core.lexicon import Lexicon, Sense
from hualun.core.progress import tracked
from hualun.core.tags import Tag, TagSets
from hualun.core.turns import Phrase, Stamp, Status, Turn, Word


class Head(NamedTuple):
    """A dialog, with the ids of its turns."""

    title: str
    recording: str
    extra: str
    digest: str
    order: tuple[int, ...] = ()


Record = Tag | Sense | Head | Turn
R = TypeVar("R")


@dataclass
class Side:
    tags: dict[int, Tag] = field(default_factory=dict)
    senses: dict[int, Sense] = field(default_factory=dict)
    dialogs: dict[int, Head] = field(default_factory=dict)
    turns: dict[int, Turn] = field(default_factory=dict)
    heirs: dict[int, int] = field(default_factory=dict)
    """What each merged tag or sense became."""
    uses: Counter[str] = field(default_factory=Counter)
    """The words of each sense and the phrases of each label, in the whole file."""
    editors: dict[int | str, str] = field(default_factory=dict)
    """Who last edited a turn or a lexicon entry."""
    who: str = ""
    """Who stands for an edit that has no better record."""

    def records(self) -> dict[int, Record]:
        return {**self.tags, **self.senses, **self.dialogs, **self.turns}

    def turns_of(self, dialog: int) -> list[Turn]:
        return [self.turns[key] for key in self.dialogs[dialog].order] if dialog in self.dialogs else []

    def overlaid(self, later: "Side", replaced: Container[int]) -> "Side":
        """The records with these ids give way to the later side's, or to none."""

        def laid(old: dict[int, R], new: dict[int, R]) -> dict[int, R]:
            return {key: record for key, record in old.items() if key not in replaced} | new

        return Side(
            laid(self.tags, later.tags),
            laid(self.senses, later.senses),
            laid(self.dialogs, later.dialogs),
            laid(self.turns, later.turns),
        )

    def relinked(self, old_folder: Path, new_folder: Path) -> "Side":
        """This side with its links to recordings starting from another folder."""
        dialogs = {
            key: head._replace(recording=relative_link(old_folder / head.recording, new_folder))
            for key, head in self.dialogs.items()
            if head.recording
        }
        return replace(self, dialogs=self.dialogs | dialogs)

    def blinded(self) -> "Side":
        """Without tags and trees, and without the notes and imported columns that may repeat them."""

        def blank(word: Word) -> Word:
            return editing.untagged(word)._replace(note="", flagged=False, extra="")

        turns = {
            key: editing.with_tree(turn, ())._replace(
                words=tuple(map(blank, turn.words)), note="", flagged=False, extra=""
            )
            for key, turn in self.turns.items()
        }
        senses = {key: s._replace(added=None) for key, s in self.senses.items() if not s.unchecked}
        return Side(self.tags, senses, {k: d._replace(extra="") for k, d in self.dialogs.items()}, turns)


def keyed_tags(tags: Iterable[Tag]) -> TagSets:
    """Tag sets in which each tag is named by its id."""
    return TagSets(tag._replace(name=str(tag.id)) for tag in tags)


def keyed_lexicon(side: Side) -> Lexicon:
    """A lexicon in which each sense is told by its id alone."""
    senses = (Sense(sense.form, str(key), unchecked=True, id=key) for key, sense in side.senses.items())
    return Lexicon(keyed_tags(side.tags.values()), senses)


def redirected(turn: Turn, follow: Callable[[str], str]) -> Turn:
    """With each sense and label replaced by what it has become, which may be nothing."""
    if any(word.pos and follow(word.pos) != word.pos for word in turn.words):
        words = (
            word._replace(pos=new) if (new := follow(word.pos)) else editing.untagged(word)
            for word in turn.words
        )
        turn = turn._replace(words=tuple(words))
    if any(follow(phrase.label) != phrase.label for phrase in turn.phrases):
        kept = [phrase._replace(label=new) for phrase in turn.phrases if (new := follow(phrase.label))]
        turn = editing.with_tree(turn, kept, turn.complete and len(kept) == len(turn.phrases))
    return turn


_WORD_DEFAULTS = Word(0, 0)[6:]
_STATUSES = list(Status)


def encode(record: Record) -> str:
    if isinstance(record, Turn):
        words: Any = [word[:6] if word[6:] == _WORD_DEFAULTS else word for word in record.words]
        record = record._replace(words=words)
    return json.dumps([type(record).__name__, *record], ensure_ascii=False, separators=(",", ":"))


def decode(values: Mapping[int, str]) -> Side:
    """An empty value stands for a record that is gone."""
    side = Side()
    for key, value in tracked(values.items()):
        match value and json.loads(value):
            case ["Tag", *fields]:
                side.tags[key] = Tag(*fields)
            case ["Sense", *fields, added, _]:
                side.senses[key] = Sense._make([*fields, added and Stamp(*added), key])
            case ["Head", *fields, order]:
                side.dialogs[key] = Head._make([*fields, tuple(order)])
            case ["Turn", text, words, speaker, phrases, complete, stamp, *rest]:
                tree = tuple(map(Phrase._make, phrases)), complete, stamp and Stamp(*stamp)
                side.turns[key] = Turn._make([text, tuple(map(_word, words)), speaker, *tree, *rest])
    return side


def _word(fields: list[Any]) -> Word:
    fields[4:6] = _STATUSES[fields[4]], fields[5] and Stamp(*fields[5])
    return Word(*fields)
