"""Imports files into a project."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from hualun.core.errors import HualunError, InputError
from hualun.core.formats import file_names, files, preparing
from hualun.core.formats.document import ColumnKind, Document, ImportOptions, MappedColumn
from hualun.core.gc_pause import gc_paused
from hualun.core.i18n import count_of, mark, tr
from hualun.core.lexicon import DESCRIPTION, Sense
from hualun.core.progress import report, stage
from hualun.core.tags import Layer, Tag, tag_in_circle
from hualun.core.turns import Dialog, Status, Turn
from hualun.db.api.dialogs import Dialogs
from hualun.db.api.senses import Senses
from hualun.db.api.tagsets import TagSetEditor
from hualun.db.api.turns import Turns
from hualun.db.sqlite.file import format_version
from hualun.db.store.repeats import Repeats
from hualun.db.store.store import Store

SHOWN = 30
_LISTED = 20
"""A report lists at most this many bad lines, and this many remarks."""
_NAMED = 100
"""A report names at most this many new tags of a layer."""
_NEW_TAGS: dict[Layer, str] = {
    "pos": mark("new POS tags: {names}"),
    "sem": mark("new semantic classes: {names}"),
    "phrase": mark("new phrase labels: {names}"),
}
_BESIDE_TRANSCRIPTS = {*files.RECORDINGS, ".pfsx"}


class ImportPreview(NamedTuple):
    """What an import of one file would bring in."""

    format: str
    encoding: str
    turns: list[Turn]
    """The first few, as they would come in. Raw text is still one suggested word."""
    senses: list[Sense]
    counts: str
    new_tags: dict[Layer, list[str]]
    """As the file names them, so that they can be mapped."""
    tiers: dict[str, bool]
    """Each tier, and whether it is taken as speech."""
    problems: list[InputError]
    remarks: list[str]
    repeats: list[str]
    """The titles, in the project, of the dialogs that were imported before."""
    error: str
    """Why the file would not be imported with these options."""
    layer_columns: Mapping[str, ColumnKind] = {}
    """What each column, key or tier becomes."""
    columns: Mapping[str, MappedColumn] = {}
    """A table's columns or JSON's keys, with their roles."""


class ImportOutcome(NamedTuple):
    """The outcome of importing one file."""

    path: Path
    dialogs: list[int]
    report: list[str]
    """What came in, the new tags, and anything that was passed over."""
    error: str = ""


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """The files to import. A folder stands for those in it, less hidden ones, recordings and projects.

    A recording that is given with its transcript is passed over too.
    """
    paths = list(paths)
    transcripts = {path.parent / path.stem for path in paths if path.suffix.lower() not in files.RECORDINGS}
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a path that cannot be reached
            found = [p for p in path.rglob("*") if p.is_file() and _wanted(p.relative_to(path))]
            yield from sorted(found, key=file_names.natural_order) or [path]
        elif path.suffix.lower() not in files.RECORDINGS or path.parent / path.stem not in transcripts:
            yield path


def _wanted(path: Path) -> bool:
    hidden = any(part.startswith((".", "~$")) or ".hualun" in part for part in path.parts)
    return not hidden and path.suffix.lower() not in _BESIDE_TRANSCRIPTS


class Importer:
    """Reads files, and adds what they hold to a project."""

    def __init__(
        self, store: Store, dialogs: Dialogs, turns: Turns, senses: Senses, tagsets: TagSetEditor
    ) -> None:
        self._store, self._dialogs, self._turns = store, dialogs, turns
        self._senses, self._tagsets = senses, tagsets

    @gc_paused()
    def preview(self, path: Path, options: ImportOptions) -> ImportPreview:
        """Tells what a file would bring in. Changes nothing, and raises nothing for a bad file."""
        document, error = self._read(path, options, self._turns.speakers())
        tags = preparing.tags_in(document)
        new_tags = {
            layer: [n for n in names if not self._store.lexicon.tags.find(layer, n)]
            for layer, names in tags.items()
        }
        preparing.prepare(document)
        repeats = Repeats(self._store.connection)
        return ImportPreview(
            document.format,
            document.encoding,
            list(islice(chain.from_iterable(dialog.turns for dialog in document.dialogs), SHOWN)),
            document.senses[:SHOWN],
            _counts(document.dialogs, _entry_count(document)),
            new_tags,
            document.tiers,
            document.problems or [],
            [*repeats.remarks(document.dialogs), *document.remarks],
            repeats.titles(document),
            error,
            document.layer_columns,
            document.columns,
        )

    @gc_paused()
    def import_files(self, paths: Iterable[Path], options: ImportOptions) -> list[ImportOutcome]:
        """Imports as one undo step. A file with an error is left out whole, and the others come in."""
        found, outcomes = list(files_in(paths)), []
        name = found[0].name if len(found) == 1 else count_of(len(found), "file")
        with self._dialogs.adding(tr("Import {files}", files=files.displayable_name(name))) as add:
            repeats, speakers = Repeats(self._store.connection), self._turns.speakers()
            titles = file_names.titles_for(found, self._dialogs.titles().values())
            for index, (path, title) in enumerate(zip(found, titles, strict=True)):
                with stage(index / len(found), (index + 1) / len(found)):
                    with stage(0, 0.4):
                        report(0)
                        document, error = self._read(path, options, speakers)
                    document.dialogs = [
                        dialog._replace(title=title) if dialog.title == document.title else dialog
                        for dialog in document.dialogs
                    ]
                    with stage(0.4, 1):
                        ids, lines = ([], _problems(document)) if error else self._add(document, repeats, add)
                    if ids:
                        speakers |= {turn.speaker for d in document.dialogs for turn in d.turns} - {""}
                    outcomes.append(ImportOutcome(path, ids, lines, error))
        return outcomes

    def import_file(self, path: Path, options: ImportOptions) -> ImportOutcome:
        """Imports one file, and raises the error that `import_files` would report."""
        if os.path.isdir(path):  # noqa: PTH112
            raise HualunError(tr("{path} is a folder, not a file.", path=path))
        if (imported := self.import_files([path], options)[0]).error:
            raise HualunError(imported.error)
        return imported

    def blank_document(self, speakers: Collection[str] | None = None) -> Document:
        """A document to read into, which knows the project's POS tags, speakers, layers and senses."""
        tags = self._store.lexicon.tags
        known_pos = {tag.name for tag in tags.of("pos")}
        return Document(
            known_pos=known_pos,
            known_speakers=self._turns.speakers() if speakers is None else speakers,
            known_layers=tags.layers,
            known_senses=self._store.lexicon.entries,
        )

    def add_document(self, document: Document, name: str) -> None:
        with self._store.edit(name):
            self._add(document, None, self._dialogs.add)

    def _read(self, path: Path, options: ImportOptions, speakers: Collection[str]) -> tuple[Document, str]:
        problems: list[InputError] = []
        title = file_names.title_of(path)
        document = replace(self.blank_document(speakers), title=title, options=options, problems=problems)
        try:
            with files.errors_naming_file(path, tr("Nothing was imported from it.")):
                if format_version(path) is not None:  # reading it as a file would drop SQLite's locks
                    raise HualunError(tr("this is a project, which is opened and not imported"))
                files.read_file(path, document)
                problems.sort(key=lambda problem: problem.line)
                empty = not (
                    document.senses or document.tags or any(dialog.turns for dialog in document.dialogs)
                )
                if problems and (empty or not options.skip_bad_lines):
                    raise problems[0]
                if empty:
                    raise HualunError(tr("it holds no turns or senses"))
                self._refuse_circles(document)
        except HualunError as error:
            return document, str(error)
        return document, ""

    def _tags_from(self, document: Document) -> list[Tag]:
        """A tag table describes the project's tags anew. Any other file only adds those that it lacks."""
        known = self._store.lexicon.tags
        tags = preparing.new_tags(document)
        return [t for t in tags if document.format == "tagset" or not known.find(t.layer, t.name)]

    def _refuse_circles(self, document: Document) -> None:
        brought = preparing.mapped_tags(self._tags_from(document), document.options)
        if brought and (circular := tag_in_circle([*self._store.lexicon.tags.by_id.values(), *brought])):
            raise HualunError(tr("the parents of {name} lead back to it", name=circular.name))

    def _is_described_anew(self, sense: Sense) -> bool:
        old = self._store.lexicon.find(*sense.key)
        return bool(old) and any(getattr(sense, key) not in ("", getattr(old, key)) for key in DESCRIPTION)

    def _add(
        self, document: Document, repeats: Repeats | None, add: Callable[[Sequence[Dialog]], list[int]]
    ) -> tuple[list[int], list[str]]:
        preparing.prepare(document)
        dialogs, remarks = repeats.unrepeated(document) if repeats else (document.dialogs, [])
        tags, senses = self._store.lexicon.tags, len(self._store.lexicon.by_id)
        old_tags = {layer: len(tags.of(layer)) for layer in _NEW_TAGS}
        new_layers = [layer.name for layer in document.layers if layer.name not in tags.layers]
        updated = self._tagsets.update(brought) if (brought := self._tags_from(document)) else 0
        described = sum(map(self._is_described_anew, document.senses))
        if entries := [s for s in document.senses if not (s.unchecked and self._store.lexicon.find(*s.key))]:
            self._senses.update(entries)
        folder = self._dialogs.folder
        ids = add([files.with_recording_from(dialog, Path(), folder) for dialog in dialogs])
        if repeats:
            repeats.add(dialogs)
        added = len(self._store.lexicon.by_id) - senses
        lines = [_counts(dialogs, count_of(added, "new sense") if added else "")]
        if updated:
            lines.append(tr("tags described anew: {n:,}", n=updated))
        if described:
            lines.append(tr("senses described anew: {n:,}", n=described))
        if new_layers:
            lines.append(tr("new layers: {names}", names=" ".join(new_layers)))
        for layer, wording in _NEW_TAGS.items():
            if new := self._store.lexicon.tags.of(layer)[old_tags[layer] :]:
                lines.append(tr(wording, names=_names(new)))
        lines = list(filter(None, lines)) or [tr("nothing new")]
        skipped = [tr("skipped {problem}", problem=problem) for problem in document.problems or ()]
        return ids, [*lines, *remarks, *_first(document.remarks), *_first(skipped)]


def _entry_count(document: Document) -> str:
    if document.senses:
        return count_of(len(document.senses), "sense")
    return count_of(len(document.tags), "tag") if document.tags else ""


def _names(tags: Sequence[Tag]) -> str:
    more = f" … ({len(tags):,})" if len(tags) > _NAMED else ""
    return " ".join(tag.name for tag in tags[:_NAMED]) + more


def _problems(document: Document) -> list[str]:
    """The bad lines after the first, which is the error."""
    return _first(list(map(str, document.problems or ())))[1:]


def _first(lines: list[str]) -> list[str]:
    """The start of a long list in a report, and how long it is."""
    if len(lines) <= _LISTED:
        return lines
    return [
        *lines[:_LISTED],
        tr("… and {more:,} more, {all:,} in all", more=len(lines) - _LISTED, all=len(lines)),
    ]


def _counts(dialogs: Sequence[Dialog], senses: str) -> str:
    turns = [turn for dialog in dialogs for turn in dialog.turns]
    confirmed = [word.status for turn in turns for word in turn.words].count(Status.CONFIRMED)
    trees = sum(turn.complete for turn in turns)
    counts = [
        count_of(len(dialogs), "dialog") if dialogs else "",
        count_of(len(turns), "turn") if turns else "",
        count_of(confirmed, "confirmed word") if confirmed else "",
        count_of(trees, "tree") if trees else "",
    ]
    return tr(", ").join(filter(None, [*counts, senses]))
