"""Exports a project's dialogs or lexicon to a file."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import chain
from pathlib import Path

from hualun.core.editing.turn_edits import segmented
from hualun.core.errors import HualunError
from hualun.core.formats import catalog, files, losses
from hualun.core.formats.document import ExportContents
from hualun.core.gc_pause import gc_paused
from hualun.core.i18n import tr
from hualun.core.progress import in_batches, stage
from hualun.core.suggest.suggester import Suggester
from hualun.core.turns import Dialog, Status, Turn, Word
from hualun.db.api.dialogs import Dialogs
from hualun.db.sqlite.file import format_version
from hualun.db.store.store import Store

_LEXICON_NAME = re.compile(
    r"(?<![a-z])lex(?:icons?)?(?![a-z])|[词詞][典表](?![\u3400-\u9fff])", re.IGNORECASE
)
"""Whole words only: neither flexitime nor 动词表达 names a lexicon."""
_TAGSET_NAME = re.compile(r"(?<![a-z])tag[-_ ]?sets?(?![a-z])|标记集|標記集", re.IGNORECASE)


class Exporter:
    """Writes a project, or some of it, in any format."""

    def __init__(self, store: Store, dialogs: Dialogs, suggester: Callable[[], Suggester]) -> None:
        self._store, self._dialogs, self._suggester = store, dialogs, suggester

    def format_for(self, path: Path, selection: bool = False) -> str:
        """The format that a file's extension names.

        A table is the transcript, unless its name says lexicon or tagset, or there are no turns.
        A `selection` of dialogs or turns is always the transcript.
        """
        if not (format := catalog.by_extension(path.suffix)):
            formats = ", ".join(catalog.WRITABLE)
            raise HualunError(
                tr(
                    "The name {name} does not tell a format. Name one of {formats}.",
                    name=path.name,
                    formats=formats,
                )
            )
        if format != "spreadsheet" or selection:
            return format
        if _TAGSET_NAME.search(path.stem):
            return "tagset"
        return (
            "lexicon" if _LEXICON_NAME.search(path.stem) or not self._store.counters.total.turns else format
        )

    @gc_paused()
    def export(
        self,
        path: Path,
        format: str | None,
        suggestions: bool,
        dialogs: Collection[int] | None,
        turns: Collection[int] | None,
        suggester: Suggester | None = None,
    ) -> dict[str, int]:
        """Writes everything, or these dialogs and turns. Gives counts of what the format cannot hold."""
        format = format or self.format_for(path, selection=dialogs is not None or turns is not None)
        suffix = path.suffix.lower()
        with files.errors_naming_file(path, tr("Nothing was written.")):
            write = catalog.writer(format)
            if suffix == ".xlsx" and suffix not in catalog.FORMATS[format].extensions:
                raise HualunError(tr("a workbook holds a transcript or a lexicon, not {name}", name=format))
            refuse_project(path)
        with stage(0, 0.3 if suggestions else 0.6):
            chosen = [] if format in catalog.WITHOUT_DIALOGS else self._dialogs.many(dialogs, turns)
        if suggestions:
            with stage(0.3, 0.6):
                chosen = _as_suggested(chosen, suggester or self._suggester())
        chosen = [files.with_recording_from(dialog, self._dialogs.folder, path.parent) for dialog in chosen]
        senses = sorted(self._store.lexicon.by_id.values(), key=lambda sense: sense.id)
        with stage(0.6, 1), files.errors_naming_file(path, tr("Nothing was written.")):
            unmarked = suggestions and not catalog.FORMATS[format].marks_unchecked
            written = list(map(_as_confirmed, chosen)) if unmarked else chosen
            data = write(
                ExportContents(written, senses, self._store.lexicon.tags, suffix, unchecked=suggestions)
            )
        files.write_file(path, data)
        return losses.left_out(format, chosen, suggestions)


def refuse_project(path: Path) -> None:
    """Refuses a path that is a project, or the log that holds a project's latest edits."""
    owner = Path(re.sub(r"-(wal|shm|journal|lock)$", "", str(path)))
    if any(format_version(each) is not None for each in {path, owner}):
        raise HualunError(tr("this is a project file; export under another name"))


def _as_suggested(dialogs: Sequence[Dialog], suggester: Suggester) -> list[Dialog]:
    """The dialogs, with each untagged word's best suggestion as its unchecked tags."""
    turns = [turn for dialog in dialogs for turn in dialog.turns]
    best = chain.from_iterable(map(suggester.best, in_batches(turns)))

    def tagged(turn: Turn) -> Turn:
        words = (
            word._replace(pos=pos, sem=sem, status=Status.UNCHECKED)
            if (pos or sem) and not word.confirmed
            else segmented(word)  # so a mark that needs no tag is still written as a word
            for word, (pos, sem) in zip(turn.words, next(best), strict=True)
        )
        return turn._replace(words=tuple(words))

    return [dialog._replace(turns=list(map(tagged, dialog.turns))) for dialog in dialogs]


def _as_confirmed(dialog: Dialog) -> Dialog:
    """The dialog for a format that has no mark for an unchecked tag, and so writes it like any other."""

    def confirmed(word: Word) -> Word:
        return word._replace(status=Status.CONFIRMED) if word.status == Status.UNCHECKED else word

    turns = [turn._replace(words=tuple(map(confirmed, turn.words))) for turn in dialog.turns]
    return dialog._replace(turns=turns)
