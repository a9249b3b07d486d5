"""The commands that bring files in and write them out."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from hualun.core.errors import TooLargeWarning
from hualun.core.i18n import tr
from hualun.db import Project, files_in
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command
from hualun.gui.session.dialog_choice import ask_dialogs
from hualun.gui.session.session import Session
from hualun.gui.widgets.picker import Choice, menu


class ImportExportMenu:
    """The Import and Export commands of a window. The formats load when one is first used."""

    def __init__(self, session: Session, window: QWidget) -> None:
        self._session, self._window = session, window
        self._worker = session.tasks.worker(tr("Exporting"))
        session.events.import_wanted.connect(session.guarded(self.import_files))

    @command("Import files…", "Ctrl+Shift+O", needs="annotator")
    def import_files(self) -> None:
        self.offer(file_dialogs.ask_paths(self._window, tr("Import")))

    @command("Import a folder…", needs="annotator")
    def import_folder(self) -> None:
        if folder := self._ask_folder(tr("Import")):
            self.offer([folder])

    @command("Export…", "Ctrl+Shift+E")
    def export(self, suggestions: bool = False, each: bool = False) -> None:
        from hualun.core.formats.catalog import FORMATS, WITHOUT_DIALOGS

        def ask_scope(name: str) -> None:
            write = partial(self._export, name, suggestions, each)
            if name in WITHOUT_DIALOGS:
                write(None)
            else:
                ask_dialogs(self._session, tr("Export which dialogs?"), write)

        choices = [
            Choice(tr(format.title), partial(ask_scope, name), " ".join(format.extensions))
            for name, format in FORMATS.items()
            if format.write and not (each and name in WITHOUT_DIALOGS)
        ]
        self._session.prompts.ask(menu(tr("Export as"), choices, (240, 200, 0)))

    @command("Export with the suggestions as tags…")
    def export_suggested(self) -> None:
        self.export(suggestions=True)

    @command("Export a file for each dialog…")
    def export_each(self) -> None:
        self.export(each=True)

    def offer(self, paths: Sequence[Path]) -> None:
        from hualun.gui.menus.import_box import ImportBox

        if paths:
            ImportBox(self._session, list(files_in(paths)), self._window).open()

    def _ask_folder(self, title: str) -> Path | None:
        name = QFileDialog.getExistingDirectory(self._window, title, str(file_dialogs.last_folder()))
        return Path(name) if name else None

    def _export(self, name: str, suggestions: bool, each: bool, dialogs: Sequence[int] | None) -> None:
        from hualun.core.formats.catalog import FORMATS
        from hualun.core.formats.losses import left_out_text

        if each:
            path = self._ask_folder(tr("Export"))
        else:
            kinds = dict.fromkeys(FORMATS[name].extensions, tr(FORMATS[name].title))
            path = file_dialogs.ask_beside(self._session, self._window, name, kinds)
        if not path:
            return
        whole = dialogs is None or set(dialogs) == set(self._session.project.dialogs.titles())
        shown = self._session.suggestions.suggester if suggestions else None

        def write(own: Project, any_size: bool) -> str | TooLargeWarning:
            def warn(warning: TooLargeWarning) -> None:
                if not any_size:
                    raise warning

            # The model and α on screen, with this thread's own lexicon.
            suggester = shown and shown.for_project(own.lexicon, own.uses)
            export = own.export_each if each else own.export
            try:
                left_out = export(
                    path, name, suggestions, None if whole else dialogs, suggester=suggester, warn=warn
                )
            except TooLargeWarning as warning:
                return warning
            return f"{tr('Wrote {path}.', path=path.name)} {left_out_text(left_out)}"

        def start(any_size: bool) -> None:
            self._session.tasks.look_up(self._worker, False, partial(write, any_size=any_size), report)

        def report(outcome: str | TooLargeWarning) -> None:
            if isinstance(outcome, str):
                self._session.say(outcome)
                return
            self._session.say(f"{outcome} {tr('Nothing was written.')}")
            if not self._session.prompts.late:
                anyway = Choice(tr("Write it anyway"), partial(start, True))
                self._session.prompts.ask(menu(tr("Too large to read back"), [anyway], (300, 0, 0)))

        start(any_size=False)
