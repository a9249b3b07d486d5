"""The commands that bring files in and write them out."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from hualun.core.formats.catalog import FORMATS
from hualun.core.formats.losses import left_out_text
from hualun.core.i18n import tr
from hualun.db import Project, files_in
from hualun.gui.menus.import_box import ImportBox
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command
from hualun.gui.session.dialog_choice import ask_dialogs
from hualun.gui.session.session import Session
from hualun.gui.widgets.picker import Choice, menu


class ImportExportMenu:
    """The Import and Export commands of a window."""

    def __init__(self, session: Session, window: QWidget) -> None:
        self._session, self._window = session, window
        self._worker = session.tasks.worker(tr("Exporting"))

    @command("Import files…", "Ctrl+Shift+O")
    def import_files(self) -> None:
        self.offer(file_dialogs.ask_paths(self._window, tr("Import")))

    @command("Import a folder…")
    def import_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(
            self._window, tr("Import"), str(file_dialogs.last_folder())
        ):
            self.offer([Path(name)])

    @command("Export…", "Ctrl+Shift+E")
    def export(self, suggestions: bool = False) -> None:
        def ask_scope(name: str) -> None:
            write = partial(self._export, name, suggestions)
            if name in ("lexicon", "tagset"):
                write(None)
            else:
                ask_dialogs(self._session, tr("Export which dialogs?"), write)

        choices = [
            Choice(tr(format.title), partial(ask_scope, name), " ".join(format.extensions))
            for name, format in FORMATS.items()
            if format.write
        ]
        self._session.prompts.ask(menu(tr("Export as"), choices, (240, 200, 0)))

    @command("Export with the suggestions as tags…")
    def export_suggested(self) -> None:
        self.export(suggestions=True)

    def offer(self, paths: Sequence[Path]) -> None:
        if paths:
            ImportBox(self._session, list(files_in(paths)), self._window).open()

    def _export(self, name: str, suggestions: bool, dialogs: Sequence[int] | None) -> None:
        kinds = dict.fromkeys(FORMATS[name].extensions, tr(FORMATS[name].title))
        if not (path := file_dialogs.ask_beside(self._session, self._window, name, kinds)):
            return
        whole = dialogs is None or set(dialogs) == set(self._session.project.dialogs.titles())

        shown = self._session.suggestions.suggester if suggestions else None

        def write(own: Project) -> str:
            # The model and α on screen, with this thread's own lexicon.
            suggester = shown and shown.for_project(own.lexicon, own.uses)
            left_out = own.export(path, name, suggestions, None if whole else dialogs, suggester=suggester)
            return f"{tr('Wrote {path}.', path=path.name)} {left_out_text(left_out)}"

        self._session.tasks.look_up(self._worker, False, write, self._session.say)
