"""The document that a reader fills, the contents that a writer is given, and helpers for both."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, NamedTuple

from hualun.core.errors import HualunError, InputError
from hualun.core.examples import distinct, parse_example
from hualun.core.i18n import mark, tr
from hualun.core.lexicon import Sense
from hualun.core.progress import tracked
from hualun.core.tags import Layer, LayerDefinition, LayerKind, Tag, TagSets
from hualun.core.turns import MAX_TURN_LENGTH, Dialog, Field, Status, Token, Turn, Word

Style = Literal["raw", "segmented"]
PosColumn = Literal["xpos", "upos"]
ColumnKind = LayerKind | Literal["skip"]
"""What a column, key or tier becomes: a layer of some kind, or none."""
COLUMN_ROLES = {
    "text": mark("Text"),
    "speaker": mark("Speaker"),
    "dialog": mark("Dialog"),
    "start": mark("Start time"),
    "end": mark("End time"),
    "duration": mark("Duration"),
    "number": mark("Number of the turn"),
    "note": mark("Note"),
    "word": mark("Word"),
    "pos": mark("POS"),
    "sem": mark("Semantic class"),
    "last_word": mark("Marks a turn's last word"),
    "tagged": mark("Tagged words"),
    "unchecked_words": mark("Unchecked words"),
    "unchecked_layers": mark("Unchecked layers"),
    "dialog_index": mark("Number of the dialog"),
    "keep": mark("Kept unseen, for export"),
}
"""What a column or key can hold, other than a layer."""

MAX_PROBLEMS = 100_000
_TOP = 10_000
DECIDED = frozenset({Status.SEGMENTED, Status.CONFIRMED})
_status = attrgetter("status")
BOM = "\ufeff"
HAN = re.compile(r"[\u3400-\u9fff\U00020000-\U0003ffff]")

NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class ImportOptions:
    """The user's choices for an import. What is left as None is told from the file."""

    format: str | None = None
    encoding: str | None = None
    style: Style | None = None
    """Whether spaces are pauses or mark words."""
    tiers: Collection[str] | None = None
    """The ELAN or TextGrid tiers that hold speech."""
    pos_column: PosColumn | None = None
    tag_map: Mapping[Layer, Mapping[str, str]] = field(default_factory=dict)
    """For each layer, the project's name for a tag of the file."""
    skip_bad_lines: bool = False
    unchecked: bool = False
    """The tags are another program's."""
    again: bool = False
    """Also add the dialogs that were imported before."""
    layer_kinds: Mapping[str, ColumnKind] = field(default_factory=dict)
    """The kind of layer that some columns, keys or tiers become, by their headings."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """What some columns or keys hold, by their headings: one of `COLUMN_ROLES`."""


class MappedColumn(NamedTuple):
    """How a column of a table, or a key of JSON, was read."""

    role: str
    """One of `COLUMN_ROLES`, or empty for a column that may become a layer."""
    example: str


@dataclass
class Document:
    """A file being read: what its reader is told, and what it has found so far."""

    title: str = ""
    """For the turns that come before any title line."""
    options: ImportOptions = field(default_factory=ImportOptions)
    known_pos: Collection[str] = ()
    """The project's tags, which tell 明天/t from 元/kg among untagged words."""
    problems: list[InputError] | None = None
    """Given a list, a reader sets bad lines aside in it rather than stopping at the first."""
    format: str = ""
    encoding: str = ""
    dialogs: list[Dialog] = field(default_factory=list)
    senses: list[Sense] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    tiers: dict[str, bool] = field(default_factory=dict)
    """Each tier, and whether it was taken as speech."""
    remarks: list[str] = field(default_factory=list)
    known_speakers: Collection[str] = ()
    """The project's speakers, which tell 王老师：好 from 他说：好 in a line or two."""
    known_layers: Mapping[Layer, LayerDefinition] = field(default_factory=dict)
    """The project's layers, which columns of the same name go into."""
    known_senses: Mapping[str, Mapping[tuple[str, str], Sense]] = field(default_factory=dict)
    """The project's lexicon by word, POS and class, which a dictionary without tags describes."""
    layers: list[LayerDefinition] = field(default_factory=list)
    """The layers of the turns' annotations and the dialogs' fields."""
    layer_columns: dict[str, ColumnKind] = field(default_factory=dict)
    """What each column, key or tier has become, by its heading."""
    columns: dict[str, MappedColumn] = field(default_factory=dict)
    """The columns or keys of a transcript, by their headings."""
    _turns: list[Turn] | None = None

    def start_dialog(
        self, title: str, recording: str = "", extra: str = "", fields: tuple[Field, ...] = ()
    ) -> list[Turn]:
        self._turns = []
        self.dialogs.append(Dialog(title or self.title, self._turns, recording, extra, fields=fields))
        return self._turns

    def add_turn(self, turn: Turn, line: int) -> None:
        check_length(len(turn.text), line)
        if not turn.words:
            raise InputError(tr("this turn has no words"), line)
        (self.start_dialog("") if self._turns is None else self._turns).append(turn)

    @property
    def last_turn(self) -> tuple[int, int]:
        """The indices of the last dialog and of its last turn."""
        return len(self.dialogs) - 1, len(self.dialogs[-1].turns) - 1

    def line(self) -> AbstractContextManager[None, bool]:
        """A context for reading one line, which sets the line aside if it is bad."""
        return _ProblemCollector(self.problems)


class _ProblemCollector(NamedTuple):
    """A context that adds an InputError to the problems, if these are being collected."""

    problems: list[InputError] | None

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        if self.problems is None or not isinstance(error, InputError):
            return False
        if len(self.problems) == MAX_PROBLEMS:
            raise HualunError(tr("over {limit:,} lines are bad; check the format", limit=MAX_PROBLEMS))
        self.problems.append(error.with_traceback(None))
        return True


class ExportContents(NamedTuple):
    """What a writer is given."""

    dialogs: Sequence[Dialog]
    senses: Sequence[Sense] = ()
    tags: TagSets = TagSets()
    """With the definitions of the project's own layers."""
    suffix: str = ""
    """Of the file to be written, which chooses between CSV, TSV and xlsx."""
    unchecked: bool = False
    """Whether unchecked tags are written too, marked as such."""


def check_length(length: int, line: int) -> None:
    if length > MAX_TURN_LENGTH:
        raise InputError(
            tr("this turn is over {limit:,} characters long; break it up", limit=MAX_TURN_LENGTH), line
        )


def check_tags(names: Iterable[str], line: int) -> None:
    for name in names:
        if name and name.split() != [name]:
            raise InputError(tr("the tag “{tag}” holds a space", tag=name), line)


def with_examples(sense: Sense, quotes: Iterable[str], line: int) -> Sense:
    examples = []
    for quote in filter(str.strip, quotes):
        if not (example := parse_example(quote, sense.form)):
            raise InputError(tr("the example “{text}” lacks {word}", text=quote[:40], word=sense.form), line)
        examples.append(example)
    return sense._replace(examples=distinct(examples)) if examples else sense


def split_lines(text: str) -> list[str]:
    """Splits at line ends. Unlike str.splitlines, leaves U+2028 and its kin in their line."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, with their numbers."""
    return ((n, line.strip()) for n, line in enumerate(tracked(split_lines(text)), 1) if line.strip())


def top_lines(text: str, strip: bool = True) -> list[str]:
    """The first whole lines that are not blank, to tell a format by."""
    lines = split_lines(text[:_TOP])[: -1 if len(text) > _TOP else None]
    return [line.strip() if strip else line for line in lines if line.strip()]


def raw_turn(text: str) -> Turn:
    """A turn of unsegmented text, which is one suggested word until a project cuts it up."""
    return Turn(text, (Word(0, len(text)),) if text else ())


def turn_with_words(text: str, tokens: Iterable[Token]) -> Turn | None:
    """The turn with this very text, if these words and white space are all that it consists of."""
    words, end = [], 0
    for form, pos, sem, status in tokens:
        if form := form.strip():
            start = text.find(form, end)
            if start != end and (start < 0 or not text[end:start].isspace()):
                return None
            end = start + len(form)
            words.append(Word(start, end, pos, sem, status))
    return None if text[end:].strip() else Turn(text, tuple(words))


def exported_words(turn: Turn, unchecked: bool = False) -> Sequence[Word]:
    """The turn's words, with each run of suggested ones as one, and with unchecked tags only if asked for."""
    if DECIDED.issuperset(map(_status, turn.words)):
        return turn.words
    words: list[Word] = []
    for word in turn.words:
        if word.status in DECIDED:
            words.append(word)
        elif word.status == Status.UNCHECKED:
            words.append(word if unchecked else word._replace(pos="", sem="", status=Status.SEGMENTED))
        elif words and words[-1].status == Status.SUGGESTED:
            extra = f"{words[-1].extra}\n{word.extra}".strip("\n")
            words[-1] = words[-1]._replace(end=word.end, end_ms=word.end_ms, extra=extra)
        else:
            words.append(word)
    return words
