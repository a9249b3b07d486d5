"""One record for a conflict in a merge and for a disagreement between annotators."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Literal, NamedTuple

from hualun.core.formats.text.brackets import tree_text
from hualun.core.i18n import mark, tr
from hualun.core.lexicon import Sense
from hualun.core.tags import Tag, pair_name
from hualun.core.trees import Span
from hualun.core.turns import Field, Place, Stamp, Turn

Passage = dict[int, list[Turn]]
"""The shortest run of turns that starts and ends at the same place in every file, by the index of the file.

As a rule that is one turn in each. A file that has deleted the passage has no turns, and one that was never
given it has no entry.
"""
DifferenceKind = Literal[
    "tags",
    "segmentation",
    "brackets",
    "text",
    "speaker",
    "note",
    "details",
    "turns",
    "dialog",
    "sense",
    "tag",
    "layer",
    "field",
]
DIFFERENCE_TITLES: dict[DifferenceKind, str] = {
    "tags": mark("Tags"),
    "segmentation": mark("Segmentation"),
    "brackets": mark("Brackets"),
    "text": mark("Text"),
    "speaker": mark("Speaker"),
    "note": mark("Note"),
    "details": mark("Times or imported columns"),
    "turns": mark("Turns"),
    "dialog": mark("Dialog"),
    "sense": mark("Sense"),
    "tag": mark("Tag set"),
    "layer": mark("Layer"),
    "field": mark("Field"),
}


class Version(NamedTuple):
    """One side of a difference."""

    who: str
    text: str = ""
    """What this side says, in one line."""
    turns: tuple[Turn, ...] = ()
    """One turn as a rule; several where turns were split or merged; none where this side lacks it."""
    span: tuple[int, int] | None = None
    """The words concerned in the first turn, as a slice. None stands for whole turns."""
    entry: Sense | Tag | None = None
    """For a sense or a tag. None on the side that has deleted it."""
    offered: bool = True
    """False for an annotator who has confirmed nothing here."""
    field: Field | None = None
    """For a field of a dialog or a speaker."""


class Site(NamedTuple):
    """Where a disagreement is in the annotators' files, by which it is found again after any edit."""

    passages: Sequence[Passage]
    """All those of its dialog."""
    position: int
    """The index of its own among them."""
    columns: Span
    dialogs: tuple[int, ...]
    """The ids of the open project's dialogs that hold these passages."""
    layer: str = ""
    """If it is in one of the project's own layers."""


class Difference(NamedTuple):
    """A conflict in a merge, or a disagreement between annotators."""

    key: int
    """The same whenever the same difference is found."""
    kind: DifferenceKind
    versions: tuple[Version, ...]
    """In a merge, the project's and then the hand-out's. In a comparison, one for each file."""
    title: str = ""
    """Of its dialog."""
    place: Place | None = None
    """Where the open project has it."""
    site: Site | None = None
    """For a disagreement in a dialog that the open project has."""


def key_of(*parts: object) -> int:
    """A digest that fits an integer column."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=7).digest())


def authors(stamps: Iterable[Stamp | None]) -> str:
    return ", ".join(dict.fromkeys(stamp.who for stamp in stamps if stamp))


def letters(text: str) -> str:
    """The text without white space, since copies of it may be spaced differently."""
    return "".join(text.split())


def letters_of(turns: Iterable[Turn]) -> str:
    return letters("".join(turn.text for turn in turns))


def words_text(turn: Turn, span: tuple[int, int] | None = None) -> str:
    return " ".join(
        turn.text[word.start : word.end]
        + (f"/{pair_name(word.pos, word.sem)}" if word.pos or word.sem else "")
        for word in (turn.words[slice(*span)] if span else turn.words)
    )


def annotations_text(turn: Turn) -> str:
    """Such as `act: suggest`, or `time: 明天 date = 03-02`."""
    texts = []
    for each in turn.annotations:
        value = " = ".join(filter(None, (each.label, each.text))) or "✓"
        texts.append(f"{each.layer}: {turn.text[each.start : each.end]} {value}".replace(":  ", ": ", 1))
    return "; ".join(texts)


def field_text(field: Field) -> str:
    owner = f" ({field.speaker})" if field.speaker else ""
    return f"{field.layer}{owner}: {field.value}"


def turns_text(kind: DifferenceKind, turns: Sequence[Turn], span: tuple[int, int] | None) -> str:
    if kind == "layer":
        return " | ".join(filter(None, map(annotations_text, turns))) or tr("(none)")
    if kind == "brackets":
        return tree_text(turns[0]) if turns[0].phrases else tr("(no tree)")
    return " | ".join(words_text(turn, span) for turn in turns) or tr("(deleted)")


def entry_text(entry: Sense | Tag) -> str:
    """A sense or a tag, with its description, in one line."""
    if isinstance(entry, Sense):
        fields = [str(entry), entry.pinyin, entry.gloss, entry.note, *entry.quotes]
    else:
        fields = [entry.name, entry.chinese, entry.english, entry.definition, entry.examples]
        fields.append(entry.parent and tr("under {parent}", parent=entry.parent))
    return " · ".join(filter(None, fields))
