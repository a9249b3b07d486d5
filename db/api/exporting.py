"""Exports a project's dialogs or lexicon to a file."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import chain, islice
from pathlib import Path

from hualun.core.editing.turn_edits import segmented
from hualun.core.errors import HualunError, TooLargeWarning
from hualun.core.formats import file_names, files
from hualun.core.formats.document import ExportContents
from hualun.core.gc_pause import gc_paused
from hualun.core.i18n import tr
from hualun.core.lexicon import Sense
from hualun.core.progress import in_batches, part, stage
from hualun.core.suggest.suggester import Suggester
from hualun.core.turns import Dialog, Status, Turn
from hualun.db.api.dialogs import Dialogs
from hualun.db.sqlite.file import format_version
from hualun.db.store.store import Store

Warn = Callable[[TooLargeWarning], object]
"""Is told before a file is written. To stop the export, it raises."""
_LEXICON_NAME = re.compile(
    r"(?<![a-z])lex(?:icons?)?(?![a-z])|[词詞][典表](?![\u3400-\u9fff])", re.IGNORECASE
)
"""Whole words only: neither flexitime nor 动词表达 names a lexicon."""
_TAGSET_NAME = re.compile(r"(?<![a-z])tag[-_ ]?sets?(?![a-z])|标记集|標記集", re.IGNORECASE)


class Exporter:
    """Writes a project, or some of it, in any format."""

    def __init__(
        self,
        store: Store,
        dialogs: Dialogs,
        suggester: Callable[[], Suggester],
        fill_layers: Callable[[Sequence[Turn]], list[Turn]],
    ) -> None:
        self._store, self._dialogs, self._suggester = store, dialogs, suggester
        self._fill_layers = fill_layers

    def format_for(self, path: Path, selection: bool = False) -> str:
        """The format that a file's extension names.

        A table is the transcript, unless its name says lexicon or tagset, or there are no turns.
        A `selection` of dialogs or turns is always the transcript.
        """
        from hualun.core.formats import catalog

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
        suggester: Suggester | None,
        warn: Warn,
    ) -> dict[str, int]:
        """Writes everything, or these dialogs and turns. Gives counts of what the format cannot hold."""
        from hualun.core.formats import catalog, losses

        format = format or self.format_for(path, selection=dialogs is not None or turns is not None)
        suffix = path.suffix.lower()
        with files.errors_naming_file(path, tr("Nothing was written.")):
            catalog.writer(format)
            if suffix == ".xlsx" and suffix not in catalog.FORMATS[format].extensions:
                raise HualunError(tr("a workbook holds a transcript or a lexicon, not {name}", name=format))
            refuse_project(path)
        with stage(0, 0.6):
            without_dialogs = format in catalog.WITHOUT_DIALOGS
            chosen = [] if without_dialogs else self._chosen(dialogs, turns, suggestions, suggester)
        with stage(0.6, 1):
            data = self._data(path, format, chosen, self._senses(), suggestions, warn)
        files.write_file(path, data)
        return losses.left_out(format, chosen, suggestions)

    @gc_paused()
    def export_each(
        self,
        folder: Path,
        format: str,
        suggestions: bool,
        dialogs: Collection[int] | None,
        suggester: Suggester | None,
        warn: Warn,
    ) -> dict[str, int]:
        """Writes a file for each dialog, named by its title. The user chose no name, so none is replaced."""
        from hualun.core.formats import catalog, losses

        with files.errors_naming_file(folder, tr("Nothing was written.")):
            catalog.writer(format)
            with stage(0, 0.6):
                chosen = self._chosen(dialogs, None, suggestions, suggester)
            held = [dialog for dialog in chosen if losses.held_turns(format, dialog.turns)]
            if not held or format in catalog.WITHOUT_DIALOGS:
                raise HualunError(tr("no dialog has anything that the format {name} holds", name=format))
            suffix = catalog.FORMATS[format].extensions[0]
            paths = [folder / f"{stem}{suffix}" for stem in file_names.stems_for(d.title for d in held)]
            if taken := next((path for path in paths if path.exists()), None):
                raise HualunError(tr("{name} is there already; choose another folder", name=taken.name))
        senses_of, contents = defaultdict(list), []
        for sense in self._senses():
            senses_of[sense.form].append(sense)
        with stage(0.6, 1):
            for index, (path, dialog) in enumerate(zip(paths, held, strict=True)):
                forms = dict.fromkeys(form for turn in dialog.turns for form in turn.forms)
                senses = [sense for form in forms for sense in senses_of[form]]
                with part(index, len(paths)):
                    contents.append(self._data(path, format, [dialog], senses, suggestions, warn))
        with files.errors_naming_file(folder, tr("Nothing was written.")):
            folder.mkdir(exist_ok=True)
        for path, data in zip(paths, contents, strict=True):
            files.write_file(path, data)
        left_out = sum((Counter(losses.left_out(format, [d], suggestions)) for d in chosen), Counter[str]())
        return {what: count for what, count in left_out.items() if what != "titles"}

    def _chosen(
        self,
        dialogs: Collection[int] | None,
        turns: Collection[int] | None,
        suggestions: bool,
        suggester: Suggester | None,
    ) -> list[Dialog]:
        with stage(0, 0.5 if suggestions else 1):
            chosen = self._dialogs.many(dialogs, turns)
        if not suggestions:
            return chosen
        with stage(0.5, 0.8):
            chosen = _as_suggested(chosen, suggester or self._suggester())
        with stage(0.8, 1):
            filled = iter(self._fill_layers([turn for dialog in chosen for turn in dialog.turns]))
        return [dialog._replace(turns=list(islice(filled, len(dialog.turns)))) for dialog in chosen]

    def _senses(self) -> list[Sense]:
        return sorted(self._store.lexicon.by_id.values(), key=lambda sense: sense.id)

    def _data(
        self,
        path: Path,
        format: str,
        dialogs: Sequence[Dialog],
        senses: Sequence[Sense],
        suggestions: bool,
        warn: Warn,
    ) -> bytes:
        """What a file at this path is to hold."""
        from hualun.core.formats import catalog, unchecked

        dialogs = [files.with_recording_from(dialog, self._dialogs.folder, path.parent) for dialog in dialogs]
        notice, marking = "", catalog.FORMATS[format].marks_unchecked
        if suggestions and marking != "words":
            if marking == "file" and any(map(unchecked.has_unchecked_tags, dialogs)):
                notice = f"{unchecked.NOTICE}\n"
            dialogs = list(map(unchecked.as_confirmed, dialogs))
        contents = ExportContents(dialogs, senses, self._store.lexicon.tags, path.suffix.lower(), suggestions)
        with files.errors_naming_file(path, tr("Nothing was written.")):
            data = notice.encode() + catalog.writer(format)(contents)
        if files.is_too_large_to_read(data):
            problem = tr(
                "{name} will be too large for Hualun to read back. Export fewer dialogs, or a file for each.",
                name=path.name,
            )
            warn(TooLargeWarning(problem))
        return data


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
