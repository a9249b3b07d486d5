"""Dialog, turn, word and phrase: the one shape of transcripts and treebanks.

All are immutable, and name their tags; a missing tag is the empty string.
"""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from hualun.core.tags import TagPair

MAX_TURN_LENGTH = 20_000
NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class Status(IntEnum):
    """How much of a word has been decided. Suggested tags are never stored, so they have none."""

    SUGGESTED = 0
    """Even its boundaries are a guess."""
    SEGMENTED = 1
    """Its boundaries are confirmed, and it has no tags."""
    UNCHECKED = 2
    """It has another program's tags."""
    CONFIRMED = 3


class Stamp(NamedTuple):
    """Who confirmed something, and when in Unix seconds."""

    who: str
    when: int


class Word(NamedTuple):
    """A span of its turn's text, in code points."""

    start: int
    end: int
    pos: str = ""
    sem: str = ""
    status: Status = Status.SUGGESTED
    stamp: Stamp | None = None
    note: str = ""
    flagged: bool = False
    start_ms: int | None = None
    end_ms: int | None = None
    extra: str = ""
    """What an import brought that is not edited here. Only the formats read it."""

    @property
    def confirmed(self) -> bool:
        return self.status == Status.CONFIRMED

    @property
    def guessed(self) -> bool:
        """Whether it is a segmenter's guess and no more: nobody has confirmed it or left anything on it."""
        return self.status == Status.SUGGESTED and self == Word(self.start, self.end)

    @property
    def pair(self) -> TagPair:
        return TagPair(self.pos, self.sem)


class Phrase(NamedTuple):
    """A bracket round words[start:end]. In `[np-DZ`, np is the label and DZ the role."""

    start: int
    end: int
    label: str
    role: str = ""


class Annotation(NamedTuple):
    """A value in one of the project's own layers: on a whole turn, or on text[start:end].

    On a range it is a span if it has a label, and otherwise a word's text. With no range, label or text, it
    says that the turn has been checked for a span layer.
    """

    layer: str
    label: str = ""
    text: str = ""
    """Free text, or a span's value."""
    start: int = 0
    end: int = 0
    confirmed: bool = True
    """False if it is another program's, or if an edit has changed what it stands on."""
    stamp: Stamp | None = None

    @property
    def is_span(self) -> bool:
        return bool(self.end and self.label)

    @property
    def on_word(self) -> bool:
        return bool(self.end) and not self.label


class Field(NamedTuple):
    """A dialog's value in one of the project's own layers, or that of one of its speakers."""

    layer: str
    value: str
    speaker: str = ""


class Turn(NamedTuple):
    """What one speaker says uninterrupted. Its tree is its phrases, in the order that they open."""

    text: str
    words: tuple[Word, ...] = ()
    speaker: str = ""
    phrases: tuple[Phrase, ...] = ()
    complete: bool = False
    """Whether the tree is complete rather than a draft."""
    tree_stamp: Stamp | None = None
    number: str = ""
    """The sentence number or line id that it was imported with."""
    note: str = ""
    flagged: bool = False
    start_ms: int | None = None
    end_ms: int | None = None
    extra: str = ""
    id: int = 0
    dialog: int = 0
    annotations: tuple[Annotation, ...] = ()

    @property
    def forms(self) -> list[str]:
        return [self.text[word.start : word.end] for word in self.words]

    def form(self, index: int) -> str:
        return self.text[self.words[index].start : self.words[index].end]


class Dialog(NamedTuple):
    title: str
    turns: Sequence[Turn]
    recording: str = ""
    """The path of its sound file."""
    extra: str = ""
    digest: str = ""
    """Of what it was imported as, by which a second import is recognised."""
    id: int = 0
    fields: tuple[Field, ...] = ()


class Place(NamedTuple):
    """A word's address: its turn's id and its index there."""

    turn: int
    word: int = 0


class Token(NamedTuple):
    """A word as a file gives it, before it has a place in a text."""

    form: str
    pos: str = ""
    sem: str = ""
    status: Status = Status.SEGMENTED


def joint(left: str, right: str) -> str:
    """What stands between two words in running text: a space only where scripts use one."""
    a, b = left[-1:], right[:1]
    return " " if a.isalnum() and b.isalnum() and max(a, b) < "\u2e80" else ""


class _PlainWords(tuple[Word, ...]):
    """Words as `spell_out` makes them, with nothing but tags. Any edit gives an ordinary tuple.

    An import need not look at a million of them for notes or times, nor cut their forms out of the text.
    """

    text: str
    tokens: Sequence[Token]


class _SharedWords(dict[tuple[int, int, str, str, Status], Word]):
    """Equal words as one object, which spares a large file most of its time and memory."""

    def __missing__(self, fields: tuple[int, int, str, str, Status]) -> Word:
        if len(self) > 1 << 17:
            self.clear()
        self[fields] = word = Word(*fields)
        return word


_shared_words = _SharedWords()
_LATIN_NEIGHBOURS = re.compile(r"[0-9A-Za-z\xaa-\u2e7f]\0[0-9A-Za-z\xaa-\u2e7f]")


def spell_out(tokens: Iterable[Token]) -> Turn:
    """The turn that consists of these words. A token of white space is a gap between two."""
    if not (tokens := list(tokens)):
        return Turn("")
    forms, pos, sem, statuses = zip(*tokens, strict=True)
    if _LATIN_NEIGHBOURS.search("\0".join(forms)) or any(map(str.isspace, forms)):
        return _spelt_with_gaps(tokens)
    edges = list(accumulate(map(len, forms), initial=0))
    words = map(_shared_words.__getitem__, zip(edges, edges[1:], pos, sem, statuses, strict=False))
    return _plain_turn("".join(forms), words, tokens)


def _spelt_with_gaps(tokens: Sequence[Token]) -> Turn:
    text, words = "", []
    for form, pos, sem, status in tokens:
        if form < "\u2e80":
            text += joint(text, form)
        if not form.isspace():
            words.append(_shared_words[len(text), len(text) + len(form), pos, sem, status])
        text += form
    return _plain_turn(text, words, [token for token in tokens if not token.form.isspace()])


def _plain_turn(text: str, words: Iterable[Word], tokens: Sequence[Token]) -> Turn:
    plain = _PlainWords(words)
    plain.text, plain.tokens = text, tokens
    return Turn(text, plain)


def plain_tokens(turn: Turn) -> Sequence[Token] | None:
    """The tokens that say all there is to say of a turn's words, if it is as `spell_out` made it."""
    words = turn.words
    return words.tokens if isinstance(words, _PlainWords) and words.text is turn.text else None
