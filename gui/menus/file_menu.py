"""The commands on project files."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from PySide6.QtWidgets import QWidget

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.presets import STARTER
from hualun.db import Backup, DamagedError, Location, Project, ServerAddress
from hualun.gui.menus import recovery
from hualun.gui.menus.connect_box import ConnectBox
from hualun.gui.menus.new_project import NewProjectBox, Opening
from hualun.gui.session import file_dialogs, preferences
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets.drawing import time_text
from hualun.gui.widgets.picker import Choice, menu


class FileMenu:
    """The commands that make, open, copy and restore projects."""

    def __init__(
        self, session: Session, window: QWidget, switch: Callable[[Project | Opening], object]
    ) -> None:
        self._session, self._project, self._window = session, session.project, window
        self._switch, self._offered = switch, set[Path]()
        self._worker = session.tasks.worker(tr("Copying"))
        session.events.damaged.connect(self._recover)
        session.events.open_requested.connect(self._open_if_awaited)

    @command("New project…", "Ctrl+Shift+N")
    def new(self) -> None:
        box = NewProjectBox(self._session, self._window)
        box.made.connect(self._switch)
        box.open()

    @command("Open a project…", "Ctrl+O")
    def open(self) -> None:
        for path in file_dialogs.ask_projects(self._window, tr("Open a project"))[:1]:
            self.open_path(path)

    @command("Connect to a server…")
    def connect(self) -> None:
        servers = (path for path in preferences.recent_projects() if isinstance(path, ServerAddress))
        self._open_connect_box(next(servers, None))

    @command("Open a recent project…", "Ctrl+E")
    def open_recent(self) -> None:
        this = str(preferences.listed_as(self._project))
        paths = [path for path in preferences.recent_projects() if str(path) != this]
        if not (
            choices := [Choice(path.stem, partial(self.open_path, path), str(path.parent)) for path in paths]
        ):
            raise HualunError(tr("You have opened no other project yet."))
        self._session.prompts.ask(menu(tr("Recent projects"), choices, (220, 380, 0)))

    @command("Choose the reference…", needs="annotator")
    def choose_reference(self) -> None:
        """The reference suggests words and senses until the project's own work outweighs it."""
        source = self._project.reference.source
        other = Path(source).stem if source and source != STARTER else ""

        def ask_project() -> None:
            for path in file_dialogs.ask_projects(self._window, tr("Choose the reference"))[:1]:
                self._use_reference(path)

        def state(in_use: object) -> str:
            return tr("in use") if in_use else ""

        starter, none = partial(self._use_reference, STARTER), partial(self._use_reference, None)
        choices = [
            Choice(
                tr("The starter"), starter, tr("model-labelled; Meeting tag sets"), state(source == STARTER)
            ),
            Choice(tr("Another project…"), ask_project, other or tr("it is only read"), state(other)),
            Choice(tr("No reference"), none, tr("suggest from this project alone"), state(not source)),
        ]
        self._session.prompts.ask(menu(tr("Suggest from"), choices, (170, 270, 70)))

    @command("Save a copy…")
    def save_copy(self) -> None:
        def save(history: bool) -> None:
            if path := file_dialogs.ask_beside(self._session, self._window, "copy", file_dialogs.PROJECTS):
                copy = partial(self._project.save_copy, path, overwrite=True, history=history)
                self._worker.compute(copy, lambda _: self._session.say(tr("Wrote {path}.", path=path)))

        choices = [
            Choice(tr("To pass on"), partial(save, False), tr("without the history and deleted text")),
            Choice(tr("To keep"), partial(save, True), tr("with the history, so that undo works")),
        ]
        self._session.prompts.ask(menu(tr("Save a copy"), choices, (130, 320, 0)))

    @command("Restore a backup…")
    def restore(self) -> None:
        def restore(backup: Backup) -> None:
            self._worker.compute(backup.restore, self._open_if_awaited)

        if self._project.live:
            raise HualunError(tr("A server keeps its own backups. Save a copy makes one in a file."))
        if not (backups := self._project.backups.list()):
            raise HualunError(tr("This project has no backups yet. One is made every half hour of work."))
        title = tr("Open a backup as a new project, beside this one")
        self._session.prompts.ask(
            menu(title, [Choice(time_text(b.when), partial(restore, b)) for b in backups])
        )

    @command("About Hualun")
    def about(self) -> None:
        self._session.say(tr("Hualun {version}, under the MIT licence.", version=version("hualun")))

    @command("Quit", "Ctrl+Q")
    def quit(self) -> None:
        self._window.close()

    def open_path(self, path: Location) -> None:
        if isinstance(path, ServerAddress):
            self._open_connect_box(path).start()
            return
        self._offered -= {path}
        try:
            self._switch(Project(path, preferences.name_for_files(self._project)))
        except DamagedError as error:
            self._session.report(error)

    def _open_connect_box(self, address: ServerAddress | None) -> ConnectBox:
        box = ConnectBox(self._window, address)
        box.accepted.connect(lambda: box.project and self._switch(box.project))
        box.finished.connect(box.deleteLater)
        box.open()
        return box

    def _use_reference(self, source: Path | str | None) -> None:
        self._project.reference.choose(source)
        self._session.reference.start()
        self._session.suggestions.renew()
        self._session.say(tr("The reference is changed.") if source else tr("The reference is removed."))

    def _open_if_awaited(self, path: Path) -> None:
        """A project that was made in the background must not replace a window that is in use."""
        if self._session.prompts.late:
            self._session.say(tr("Wrote {path}.", path=path))
        else:
            self._session.attempt(partial(self.open_path, path))

    def _recover(self, error: DamagedError) -> None:
        """Offers the backups, but once: the same error may come again at every key."""
        if error.path not in self._offered:
            self._offered.add(error.path)
            if path := recovery.offer_backups(error, self._window):
                self.open_path(path)
