"""Commands that run a model over a text, a line of output for each line of input."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

import click

from hualun.cli import options
from hualun.core.errors import HualunError
from hualun.core.formats import files
from hualun.core.formats.document import Document, Style, check_length
from hualun.core.formats.meetings.meeting import scan
from hualun.core.formats.taggers import inline
from hualun.core.formats.text import brackets, tagged, tagged_writing
from hualun.core.formats.text.escapes import escape, restore
from hualun.core.formats.text.text_lines import Line
from hualun.core.formats.text.tokens import item_text
from hualun.core.learning.contract import Family
from hualun.core.segmenting import Cutter, cut_texts, suggest_words
from hualun.core.tags import TagPair
from hualun.core.turns import Turn
from hualun.db import Location, Project

_file_argument = click.argument("file", type=options.PATH)
_CHARACTERS_AT_ONCE = 200_000
_SPACE = re.compile(r"\s")


@click.command()
@options.project_argument
@_file_argument
@options.raw_option
@options.segmented_option
@options.model_option
@options.encoding_option
def tag(
    project: Location, file: Path, style: Style | None, family: Family | None, encoding: str | None
) -> None:
    """Print word/POS/SEM for a text. Tags that it has are kept. FILE may be -."""
    source = options.open_project(project)
    suggester = source.suggester(family)
    if not suggester.model:
        if family:
            raise HualunError(f"No {family} model is trained. Run: hualun train {project} --model {family}")
        if not suggester.reference:
            click.echo("No model is trained yet, so each word gets its most frequent sense.", err=True)
    if source.reference.problem:
        click.echo(source.reference.problem, err=True)
    classes = any(sense.sem for sense in source.lexicon.by_id.values())
    classes = classes or bool(suggester.reference and source.tags.of("sem"))

    @lru_cache(1 << 17)
    def written(form: str, tags: TagPair) -> str:
        pos, sem = tags
        return item_text(form, [pos, sem] if classes or sem else [pos])

    def tag_turns(turns: Sequence[Turn]) -> Iterator[str]:
        for turn, best in zip(turns, suggester.best(turns), strict=True):
            yield tagged_writing.grouped_text(turn, map(written, turn.forms, best))

    _echo_turns(source, file, encoding, style, tag_turns)


@click.command()
@options.project_argument
@_file_argument
@options.raw_option
@options.segmented_option
@options.model_option
@options.encoding_option
def parse(
    project: Location, file: Path, style: Style | None, family: Family | None, encoding: str | None
) -> None:
    """Print a tree for each line of raw, segmented or tagged text. FILE may be -."""
    source = options.open_project(project)
    if family == "paper":
        raise HualunError("The papers have no parser. Leave out --model.")
    if not (parser := source.parser(family)):
        model = f" --model {family}" if family else ""
        raise HualunError(f"No parser is trained. Run: hualun train {project} --only trees{model}")

    def parse_turns(turns: Sequence[Turn]) -> Iterator[str]:
        for turn, tree in zip(turns, parser.propose(turns), strict=True):
            yield brackets.tree_line(turn._replace(phrases=tree.phrases), tree.pos)

    _echo_turns(source, file, encoding, style, parse_turns)


@click.command()
@options.project_argument
@_file_argument
@options.encoding_option
def segment(project: Location, file: Path, encoding: str | None) -> None:
    """Print a text's words with spaces between. FILE may be -."""
    source = options.open_project(project)
    _cut(_lines(file, encoding, source.blank_document()), source.segmenter())


@click.command()
@options.project_argument
@_file_argument
@options.model_option
@options.encoding_option
def chunk(project: Location, file: Path, family: Family | None, encoding: str | None) -> None:
    """Print a text's chunks with spaces between. FILE may be -."""
    source = options.open_project(project)
    if not (chunker := source.models.chunker(family)):
        model = f" --model {family}" if family else ""
        raise HualunError(f"No chunker is trained. Run: hualun train {project} --only chunks{model}")
    _cut(_lines(file, encoding, source.blank_document()), chunker)


def _echo_turns(
    source: Project,
    file: Path,
    encoding: str | None,
    style: Style | None,
    written: Callable[[Sequence[Turn]], Iterator[str]],
) -> None:
    """Reads each line as a turn, cuts it into words if it is raw, and prints what is `written` for it."""
    document = source.blank_document()
    lines = _lines(file, encoding, document)
    if style != "raw":
        lines = inline.in_own_notation(lines)
    turns = tagged.turns_of(lines, document, style)
    for batch in _batches(lines):
        with files.errors_naming_file(file):
            spoken = list(filter(None, islice(turns, len(batch))))
        _echo(batch, written(suggest_words(spoken, lambda texts: source.segmenter()(texts))))


def _cut(lines: Sequence[Line], cutter: Cutter) -> None:
    for batch in _batches(lines):
        texts = [restore(line.body) for line in batch if line.body]
        pieces = zip(texts, cut_texts(texts, cutter), strict=True)
        _echo(batch, (" ".join(_joined(text[a:b]) for a, b in spans) for text, spans in pieces))


def _joined(piece: str) -> str:
    """A piece with any space in it escaped, so that it reads back as one."""
    return piece if piece.isalnum() else escape(piece, _SPACE)


def _lines(file: Path, encoding: str | None, document: Document) -> Sequence[Line]:
    with files.errors_naming_file(file):
        data = files.read_limited(sys.stdin.buffer) if str(file) == "-" else files.read_bytes(file)
        text, _ = files.decode(data, encoding)
        lines = scan(text, document)
        for line in lines:
            check_length(max(map(len, line.body.split()), default=0), line.number)
    return lines[:-1] if text[-1:] in "\r\n" else lines


def _batches(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    start = size = 0
    for end, line in enumerate(lines, 1):
        size += len(line.body)
        if size > _CHARACTERS_AT_ONCE or end == len(lines):
            yield lines[start:end]
            start, size = end, 0


def _echo(lines: Sequence[Line], bodies: Iterator[str]) -> None:
    """Prints each line with its new body. Titles, stamps and speakers pass through."""
    sys.stdout.write(
        "".join(f"{line.head}{next(bodies) if line.body else ''}{line.tail}\n" for line in lines)
    )
