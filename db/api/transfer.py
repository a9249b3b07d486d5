"""The part of `Project` that imports and exports files."""

import warnings
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from hualun.core.formats.document import Document, ImportOptions
from hualun.core.formats.files import AnyPath
from hualun.core.suggest.suggester import Suggester
from hualun.db.api.exporting import Exporter, Warn
from hualun.db.api.importing import Importer, ImportOutcome, ImportPreview
from hualun.db.postgres.backups import ServerBackups
from hualun.db.sqlite.backups import Backups
from hualun.db.store.store import Store


class ImportAndExport:
    """A base of `Project`, which sets these attributes."""

    backups: Backups | ServerBackups
    _store: Store
    _importer: Importer
    _exporter: Exporter

    def blank_document(self) -> Document:
        """A document to read text into, which knows the project's POS tags and speakers."""
        return self._importer.blank_document()

    def preview(self, path: AnyPath, options: ImportOptions | None = None) -> ImportPreview:
        """What importing the file would bring in."""
        return self._importer.preview(Path(path), options or ImportOptions())

    def import_files(
        self, paths: Iterable[AnyPath], options: ImportOptions | None = None
    ) -> list[ImportOutcome]:
        """Imports files as one step, and gives a report for each, good or bad."""
        self.backups.before_change()
        return self._importer.import_files(map(Path, paths), options or ImportOptions())

    def import_file(self, path: AnyPath, **options: Any) -> ImportOutcome:
        """Imports one file, and raises if it is bad. The options are the fields of `ImportOptions`."""
        self.backups.before_change()
        return self._importer.import_file(Path(path), ImportOptions(**options))

    def format_for(self, path: AnyPath, selection: bool = False) -> str:
        """The format that `export` takes from this name. A `selection` of dialogs is never the lexicon."""
        return self._exporter.format_for(Path(path), selection)

    def export(
        self,
        path: AnyPath,
        format: str | None = None,
        suggestions: bool = False,
        dialogs: Collection[int] | None = None,
        turns: Collection[int] | None = None,
        suggester: Suggester | None = None,
        warn: Warn = warnings.warn,
    ) -> dict[str, int]:
        """Writes the project, or some of it, and gives what the format could not hold, with counts.

        `suggester` makes the suggestions, in place of the project's own. `warn` is told before a file is
        written that is too large to import.
        """
        with self._store.reading():
            return self._exporter.export(Path(path), format, suggestions, dialogs, turns, suggester, warn)

    def export_each(
        self,
        folder: AnyPath,
        format: str = "tagged",
        suggestions: bool = False,
        dialogs: Collection[int] | None = None,
        suggester: Suggester | None = None,
        warn: Warn = warnings.warn,
    ) -> dict[str, int]:
        """Like `export`, but writes a file for each dialog into a folder. Replaces no file."""
        with self._store.reading():
            return self._exporter.export_each(Path(folder), format, suggestions, dialogs, suggester, warn)
