"""Starts Qt, and keeps one window open on one project."""

import gc
import logging
import signal
import sys
from dataclasses import replace
from importlib.resources import files
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.db import DamagedError, Location, PasswordError, Project, ServerAddress
from hualun.gui.app.window import Window
from hualun.gui.menus import recovery
from hualun.gui.menus.connect_box import ConnectBox
from hualun.gui.menus.new_project import Opening
from hualun.gui.session import preferences


def prepare() -> QApplication:
    """Sets the process up so that training never holds the window back."""
    application = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(application, QApplication)
    application.setOrganizationName("Hualun")
    application.setApplicationName("Hualun")
    application.setWindowIcon(QIcon(str(files("hualun.resources") / "icon.svg")))
    preferences.apply_look()
    preferences.apply_language()
    threadpool_limits(1)
    # Every SQLite row and Qt call gives the interpreter away; this is how long it may take to get it back.
    sys.setswitchinterval(0.00005)
    return application


def own_folder() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def first_project(annotator: str | None) -> tuple[Project, str]:
    """The last project, or else the user's own copy of the starter, and why if that needs saying."""
    problem, starter = "", own_folder() / "starter.hualun"
    for last in preferences.recent_projects()[:1]:
        try:
            return _opened(last, annotator), ""
        except HualunError as error:
            problem = str(error)
    if starter.exists():
        return _opened(starter, annotator), problem
    return Project.create(starter, starter=True, annotator=annotator or preferences.name_for_files()), problem


def _opened(path: Location, annotator: str | None) -> Project:
    if isinstance(path, ServerAddress):
        return _connected(replace(path, user=path.user or annotator or ""))
    annotator = annotator or preferences.name_for_files()
    try:
        return Project(path, annotator)
    except DamagedError as error:
        if restored := recovery.offer_backups(error, None):
            return Project(restored, annotator)
        raise


def _connected(address: ServerAddress) -> Project:
    try:
        return Project(address)
    except PasswordError:
        (box := ConnectBox(None, address)).start()
        box.exec()
        box.deleteLater()
        if box.project:
            return box.project
        raise


class Application:
    """Owns the window, and replaces it when the user opens another project."""

    def __init__(self, project: Project) -> None:
        self.window = self._open(project)

    def _open(self, project: Project) -> Window:
        preferences.note_project(project)
        window = Window(project)
        window.switched.connect(self._switch, Qt.ConnectionType.QueuedConnection)
        window.show()
        # What is loaded by now stays; a full collection that walked it all would cost several frames.
        gc.freeze()
        return window

    def _switch(self, opening: Project | Opening) -> None:
        project, message = opening if isinstance(opening, Opening) else Opening(opening)
        old = self.window
        QApplication.setQuitOnLastWindowClosed(False)
        old.close()
        self.window = self._open(project)
        self.window.session.say(message)
        if project.opening_warning:
            self.window.session.warn(project.opening_warning)
        QApplication.setQuitOnLastWindowClosed(True)
        old.deleteLater()

    def report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Takes whatever nothing else has caught, and lets the work go on."""
        if isinstance(error, HualunError):
            self.window.session.report_unasked(error)
            return
        log = own_folder() / "hualun.log"
        handler = RotatingFileHandler(log, maxBytes=10**6, backupCount=1, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handler.emit(logging.makeLogRecord({"msg": "Unexpected", "exc_info": (kind, error, trace)}))
        handler.close()
        message = tr(
            "A fault in Hualun: {error}. Your edits are saved. The details are in {log}.",
            error=repr(error),
            log=log,
        )
        self.window.session.warn(message)


def run(path: Location | None, annotator: str | None) -> int:
    application = prepare()
    project, problem = (_opened(path, annotator), "") if path else first_project(annotator)
    running = Application(project)
    # Qt's objects must not be collected on a worker's thread, so the window collects, in its pauses.
    gc.disable()
    running.window.session.warn(problem or project.opening_warning)
    sys.excepthook = running.report
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: application.quit())
    status = application.exec()
    running.window.close()
    return status
