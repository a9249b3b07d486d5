"""The main window: its pages, its menus and what it remembers."""

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar, QWidget

from hualun.core.errors import HualunError
from hualun.core.i18n import mark, tr
from hualun.core.presets import STARTER_NOTICE
from hualun.db import Project
from hualun.gui.app.encoder_offer import EncoderOffer
from hualun.gui.app.key_hints import KeyHints
from hualun.gui.app.maintenance import Maintenance
from hualun.gui.app.status import StatusBar
from hualun.gui.menus.edit_menu import EditMenu
from hualun.gui.menus.file_menu import FileMenu
from hualun.gui.menus.import_export import ImportExportMenu
from hualun.gui.menus.navigation import Navigation, WordJumps
from hualun.gui.menus.view_menu import ViewMenu
from hualun.gui.pages.base import Page, Pages
from hualun.gui.session import file_dialogs
from hualun.gui.session.chores import Steps
from hualun.gui.session.commands import Action, add_in_sections
from hualun.gui.session.position import View
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.drawing import tooltip
from hualun.gui.widgets.overrides import safe_overrides

PAGES = mark("Annotate"), mark("Lexicon"), mark("Treebank"), mark("Search"), mark("Review"), mark("Models")
_VIEWS: dict[str, View] = {"Annotate": "word", "Treebank": "tree"}


def _maker(name: str) -> Callable[[Session], Page]:
    """Imports a page only when it is wanted, so that the window opens sooner."""
    module = f"hualun.gui.pages.{name.lower()}.page"
    return lambda session: getattr(import_module(module), f"{name}Page")(session)


def _making(pages: Pages) -> Steps:
    """Makes each page, and each tab inside it."""
    for name in pages.names:
        page = pages.page(name)
        yield
        page.ensurePolished()
        yield
        if isinstance(page, Pages):
            yield from _making(page)


def _corner(session: Session) -> QWidget:
    """What stands beside the tabs: the Train button, and in the starter a notice."""
    # It stays when it is empty, to take up the room that the button would otherwise fill.
    notice = controls.shrinkable(controls.label(role="muted"))
    notice.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    if session.project.settings.get("starter", False):
        notice.setText(tr("Starter data: a model-written, model-labelled stand-in"))
        notice.setToolTip(tooltip(tr(STARTER_NOTICE)))
    train = controls.button(tr("Train"), session.guarded(session.training.train), primary=True)
    train.setEnabled(session.project.role != "reader")
    return controls.row(notice, train, margin=3, spacing=12, grow=notice)


@safe_overrides
class _MenuBar(QMenuBar):
    """A menu bar that keeps all keys to itself while it has the focus."""

    def event(self, event: QEvent) -> bool:
        # Qt counts the menu bar into each command's scope, so Enter on it would confirm a word.
        if event.type() == QEvent.Type.ShortcutOverride and self.hasFocus():
            event.accept()
            return True
        return super().event(event)


@safe_overrides
class Window(QMainWindow):
    """The main window on one project."""

    switched = Signal(object)
    """Carries a project that needs a new window in place of this one."""

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.project, self.session = project, Session(project, self)
        session = self.session
        read_only = tr(" (read-only)") if project.read_only else ""
        server = f" – {project.path.parent}" if project.live else ""
        self.setWindowTitle(f"{project.path.stem}{read_only}{server} – Hualun 话轮")
        self.setAcceptDrops(True)
        self.setMenuBar(_MenuBar())
        self.pages = Pages(session, {name: _maker(name) for name in PAGES}, _corner(session))
        self.hints = KeyHints()
        self.encoder_offer = EncoderOffer(session, lambda: self.pages.front.setFocus())

        self.files = FileMenu(session, self, self.switched.emit)
        self.transfer = ImportExportMenu(session, self)
        *opening, about, quitting = session.bind(self.files, self)
        preferences = ViewMenu(session, self.switched.emit)
        session.word_jumps = session.bind(WordJumps(session, self.pages), self)
        self._menus = {
            tr("&File"): [
                *opening,
                *session.bind(self.transfer, self),
                *session.bind(self.encoder_offer, self),
                about,
                quitting,
            ],
            tr("&Edit"): session.bind(EditMenu(session, self.pages), self),
            tr("&View"): session.bind(preferences, self),
            tr("&Go"): [
                *session.bind(Navigation(session, self.pages, self.menus), self),
                *session.word_jumps,
            ],
        }
        self._page_menus: list[QMenu] = []
        for title, actions in self._menus.items():
            add_in_sections(self.menuBar().addMenu(title), actions)
        self.status = StatusBar(session, session.guarded(preferences.change_annotator))
        self.setStatusBar(self.status)
        foot = self.encoder_offer, self.status.offline, self.status.banner, self.hints
        self.setCentralWidget(controls.column(self.pages, *foot, grow=self.pages))
        self.status.offline.hide()
        self.status.banner.hide()
        self.pages.page_changed.connect(self._follow_page)

        self.maintenance = Maintenance(session, self._making_pages())
        self.resize(1366, 768)
        if isinstance(geometry := QSettings().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        elif self.screen().availableGeometry().height() < 840:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.pages.show_page(self._first_page())
        self.pages.front.setFocus()

    def menus(self) -> dict[str, list[Action]]:
        return {**self.pages.front.menus, **self._menus}

    def _making_pages(self) -> Steps:
        """Makes the other pages, which do no work until they are shown. A server is not asked for that."""
        if self.project.live:
            return
        for load in (self.project.prepare_for_edits, self.project.models.chunker, self.project.parser):
            with suppress(HualunError):
                load()
            yield
        yield from _making(self.pages)

    def _first_page(self) -> str:
        """The page to open on. Never one that would start work that the user has not asked for."""
        if self.project.settings.get("compared"):
            return "Review"
        return "Treebank" if self.project.settings.get("page") == "Treebank" else "Annotate"

    def _follow_page(self) -> None:
        self.session.position.view = _VIEWS.get(self.pages.name)
        for menu in self._page_menus:
            self.menuBar().removeAction(menu.menuAction())
            menu.deleteLater()
        menus = self.pages.front.menus
        self._page_menus = [self.menuBar().addMenu(title) for title in menus]
        for menu, actions in zip(self._page_menus, menus.values(), strict=True):
            add_in_sections(menu, actions)
        self.hints.show_hints(action for menu in self.menus().values() for action in menu)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) == 1 and paths[0].suffix in file_dialogs.PROJECTS:
            self.session.events.open_requested.emit(paths[0])
        else:
            self.session.attempt(lambda: self.transfer.offer(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.maintenance.isActive():
            self.session.events.about_to_act.emit()
            for timer in self.findChildren(QTimer):
                # Closing itself may start one again.
                timer.blockSignals(True)
                timer.stop()
            QSettings().setValue("geometry", self.saveGeometry())
            with suppress(HualunError):
                self.project.settings.set("page", self.pages.name)
            self.encoder_offer.worker.close()
            self.session.close()
