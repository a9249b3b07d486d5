"""A project, a hand-out or their ancestor, as a merge sees it.

Here everything refers by id rather than by name, so that a rename is no change to what uses it: a word's
`pos` holds the id of its sense, and a phrase's label and a sense's `pos` and `sem` hold the ids of tags.
So do the layer and label of an annotation, the layer of a field, and the layer of a label of such a layer.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from hualun.core import layers
from hualun.core.editing import turn_edits
from hualun.core.examples import Example
from hualun.core.formats.files import relative_link
from hualun.core.lexicon import Lexicon, Sense
from hualun.core.tags import DEFINITIONS, Tag, TagSets
from hualun.core.turns import Annotation, Field, Turn, Word


class DialogRecord(NamedTuple):
    """A dialog, with the ids of its turns."""

    title: str
    recording: str
    extra: str
    digest: str
    order: tuple[int, ...] = ()
    fields: tuple[Field, ...] = ()

    def without_turns(self) -> "DialogRecord":
        return self._replace(order=())


Record = Tag | Sense | DialogRecord | Turn


@dataclass
class Side:
    """The records of one file, or of the common ancestor of two, by id."""

    tags: dict[int, Tag] = field(default_factory=dict)
    senses: dict[int, Sense] = field(default_factory=dict)
    dialogs: dict[int, DialogRecord] = field(default_factory=dict)
    turns: dict[int, Turn] = field(default_factory=dict)
    heirs: dict[int, int] = field(default_factory=dict)
    """What each merged tag or sense became."""
    provisional: set[int] = field(default_factory=set)
    """The tags and senses that only tagging brought in, and that leave with their last use."""
    uses: Counter[str] = field(default_factory=Counter)
    """How often each sense, label and layer is used in the whole file."""
    editors: dict[int | str, str] = field(default_factory=dict)
    """Who last edited a turn or a lexicon entry."""
    who: str = ""
    """Who stands for an edit that has no better record."""

    def records(self) -> dict[int, Record]:
        return {**self.tags, **self.senses, **self.dialogs, **self.turns}

    def entries(self) -> dict[int, Tag | Sense]:
        return {**self.tags, **self.senses}

    def turns_of(self, dialog: int) -> list[Turn]:
        return [self.turns[key] for key in self.dialogs[dialog].order] if dialog in self.dialogs else []

    def overlaid(self, changes: Mapping[int, Record | None]) -> "Side":
        """A side with these records in place of its own. None takes a record away."""
        side = Side()
        for key, record in {**self.records(), **changes}.items():
            match record:
                case Tag():
                    side.tags[key] = record
                case Sense():
                    side.senses[key] = record
                case DialogRecord():
                    side.dialogs[key] = record
                case Turn():
                    side.turns[key] = record
        return side

    def changes_from(self, other: "Side") -> dict[int, Record | None]:
        """What has to be laid over the other side to give this one."""
        old, new = other.records(), self.records()
        return {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}

    def relinked(self, old_folder: Path, new_folder: Path) -> "Side":
        """This side with its links to recordings starting from another folder."""
        dialogs = {
            key: head._replace(recording=relative_link(old_folder / head.recording, new_folder))
            for key, head in self.dialogs.items()
            if head.recording
        }
        return replace(self, dialogs=self.dialogs | dialogs)

    def with_own_examples(self) -> "Side":
        """This side without the examples that were pinned from turns which it does not hold."""

        def own(sense: Sense) -> tuple[Example, ...]:
            return tuple(each for each in sense.examples if not each.turn or each.turn in self.turns)

        return replace(self, senses={key: s._replace(examples=own(s)) for key, s in self.senses.items()})

    def blinded(self) -> "Side":
        """This side without tags, trees and annotations, or the notes, pins and columns that repeat them."""

        def blank(word: Word) -> Word:
            return turn_edits.untagged(word)._replace(note="", flagged=False, extra="")

        corpus = "\n".join(turn.text for turn in self.turns.values())

        def unrevealing(sense: Sense) -> tuple[Example, ...]:
            # An example from a file may quote these dialogs too.
            return tuple(e for e in sense.examples if not e.turn and e.wording(sense.form) not in corpus)

        turns = {
            key: turn_edits.with_tree(turn, ())._replace(
                words=tuple(map(blank, turn.words)), note="", flagged=False, extra="", annotations=()
            )
            for key, turn in self.turns.items()
        }
        senses = {
            key: s._replace(added=None, examples=unrevealing(s))
            for key, s in self.senses.items()
            if not s.unchecked
        }
        dialogs = {key: head._replace(extra="") for key, head in self.dialogs.items()}
        return Side(self.tags, senses, dialogs, turns)


def with_layer_ids(tags: Mapping[int, Tag]) -> dict[int, Tag]:
    """A file's tags as a side has them."""
    return _in_layers(tags, {tag.name: str(key) for key, tag in tags.items() if tag.layer == DEFINITIONS})


def with_layer_names(tags: Mapping[int, Tag]) -> dict[int, Tag]:
    """A side's tags as a file has them."""
    return _in_layers(tags, {str(key): tag.name for key, tag in tags.items() if tag.layer == DEFINITIONS})


def _in_layers(tags: Mapping[int, Tag], new: Mapping[str, str]) -> dict[int, Tag]:
    return {key: tag._replace(layer=new[tag.layer]) if tag.layer in new else tag for key, tag in tags.items()}


def keyed_tags(tags: Iterable[Tag]) -> TagSets:
    """Tag sets in which each tag is named by its id."""
    return TagSets(tag._replace(name=str(tag.id)) for tag in tags)


def keyed_lexicon(side: Side) -> Lexicon:
    """A lexicon in which each sense is told by its id alone."""
    senses = (Sense(sense.form, str(key), unchecked=True, id=key) for key, sense in side.senses.items())
    return Lexicon(keyed_tags(side.tags.values()), senses)


def redirected(turn: Turn, follow: Callable[[str], str]) -> Turn:
    """The turn with each sense and label replaced by what it has become, which may be nothing."""
    if any(word.pos and follow(word.pos) != word.pos for word in turn.words):
        words = (
            word._replace(pos=new) if (new := follow(word.pos)) else turn_edits.untagged(word)
            for word in turn.words
        )
        turn = turn._replace(words=tuple(words))
    if any(follow(phrase.label) != phrase.label for phrase in turn.phrases):
        kept = [phrase._replace(label=new) for phrase in turn.phrases if (new := follow(phrase.label))]
        turn = turn_edits.with_tree(turn, kept, turn.complete and len(kept) == len(turn.phrases))
    if any((follow(a.layer), follow(a.label)) != (a.layer, a.label) for a in turn.annotations):
        turn = layers.with_annotations(turn, _redirected_annotations(turn.annotations, follow))
    return turn


def _redirected_annotations(old: Iterable[Annotation], follow: Callable[[str], str]) -> Iterable[Annotation]:
    """Of two spans that become the same, the one that had the label stays."""
    new = {}
    for each in sorted(old, key=lambda each: follow(each.label) == each.label):
        layer, label = follow(each.layer), follow(each.label)
        if layer and bool(label) == bool(each.label):
            new[layer, label, each.text, each.start, each.end] = each._replace(layer=layer, label=label)
    return new.values()


def redirected_fields(fields: Iterable[Field], follow: Callable[[str], str]) -> tuple[Field, ...]:
    return tuple(sorted(each._replace(layer=layer) for each in fields if (layer := follow(each.layer))))
