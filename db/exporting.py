"""Exports a project's dialogs or lexicon to a file."""

import re
from collections.abc import Collection, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from hualun.core.collector import collector_paused
from hualun.core.errors import HualunError
from hualun.core.formats import catalog, exporting, files
from hualun.core.formats.document import Contents
from hualun.core.progress import in_batches, stage
from hualun.core.suggesting import Suggester
from hualun.core.turns import Dialog, Status, Turn
from hualun.core.wording import tr
from hualun.db.file import format_version

if TYPE_CHECKING:
    from hualun.db.project import Project


def format_for(project: "Project", path: Path) -> str:
    """By extension. A table is the transcript, unless its name says lexicon or there are no turns."""
    if not (format := catalog.by_extension(path.suffix)):
        formats = ", ".join(catalog.WRITTEN)
        raise HualunError(
            tr(
                "The name {name} does not tell a format. Name one of {formats}.",
                name=path.name,
                formats=formats,
            )
        )
    if format == "spreadsheet" and (
        re.search("lex|词典|词表|詞典|詞表", path.stem.lower()) or not project.counts.turns
    ):
        return "lexicon"
    return format


@collector_paused()
def export(
    project: "Project",
    path: Path,
    format: str | None,
    suggestions: bool,
    dialogs: Collection[int] | None,
    turns: Collection[int] | None,
    suggester: Suggester | None = None,
) -> dict[str, int]:
    """Writes everything, or these dialogs and turns. Gives what the format could not hold, with counts."""
    format, suffix = format or format_for(project, path), path.suffix.lower()
    with files.naming(path, tr("Nothing was written.")):
        write = catalog.writer(format)
        if suffix == ".xlsx" and suffix not in catalog.FORMATS[format].extensions:
            raise HualunError(tr("a workbook holds a transcript or a lexicon, not {name}", name=format))
        refuse_project(path)
    with stage(0, 0.3 if suggestions else 0.6):
        chosen = [] if format == "lexicon" else project.dialogs.many(dialogs, turns)
    if suggestions:
        with stage(0.3, 0.6):
            chosen = _as_suggested(chosen, suggester or project.suggester())
    chosen = [files.relinked(dialog, project.dialogs.folder, path.parent) for dialog in chosen]
    senses = sorted(project.lexicon.by_id.values(), key=lambda sense: sense.id)
    with stage(0.6, 1), files.naming(path, tr("Nothing was written.")):
        data = write(Contents(chosen, senses, project.tags, suffix))
    files.write_file(path, data)
    return exporting.left_out(format, chosen)


def refuse_project(path: Path) -> None:
    """Nothing is ever exported over a project, nor over the log that holds its latest edits."""
    owner = Path(re.sub(r"-(wal|shm|lock)$", "", str(path)))
    if any(format_version(each) is not None for each in {path, owner}):
        raise HualunError(tr("this is a project file; export under another name"))


def _as_suggested(dialogs: Sequence[Dialog], suggester: Suggester) -> list[Dialog]:
    turns = [turn for dialog in dialogs for turn in dialog.turns]
    best = chain.from_iterable(map(suggester.best, in_batches(turns)))

    def tagged(turn: Turn) -> Turn:
        words = (
            word._replace(pos=pos, sem=sem, status=Status.CONFIRMED if pos or sem else Status.SEGMENTED)
            for word, (pos, sem) in zip(turn.words, next(best), strict=True)
        )
        return turn._replace(words=tuple(words))

    return [dialog._replace(turns=list(map(tagged, dialog.turns))) for dialog in dialogs]
