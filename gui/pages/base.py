"""What the window expects of a page."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from hualun.core.i18n import tr
from hualun.core.turns import Place
from hualun.db import EVERYTHING, Change, Step
from hualun.gui.session.commands import Action, add_in_sections
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.overrides import safe_overrides


@safe_overrides
class Page(QWidget):
    """One view of the project, with its menus. While hidden it does no work; it catches up when shown."""

    shows_words = False
    """Whether a jump to a word can end here."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.project = session, session.project
        self.menus: dict[str, list[Action]] = {}
        self._stale = True
        session.events.changed.connect(self._note_change)
        session.suggestions.renewed.connect(self._note_suggestions)

    def place(self) -> Place | None:
        """The word that the user is at, for a jump to another page."""
        return None

    def show_place(self, place: Place) -> None:
        """Goes to a word."""

    def show_step(self, step: Step) -> None:
        """Shows where an edit in the history was made."""
        if step.place:
            self.show_place(step.place)

    def refresh(self, change: Change) -> None:
        """Redraws what has changed in the project."""

    def resuggest(self) -> None:
        """Redraws what comes from the models."""

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self.refresh(EVERYTHING)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Offers the page's main commands, wherever a part has no menu of its own."""
        main = [action for menu in self.menus.values() for action in menu if action.command.is_main]
        if actions := [*main, *(self.session.word_jumps if self.place() else ())]:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            add_in_sections(menu, actions)
            menu.popup(event.globalPos())

    def _note_change(self, change: Change) -> None:
        if self.isVisible():
            self.refresh(change)
        else:
            self._stale = True

    def _note_suggestions(self) -> None:
        if self.isVisible():
            self.resuggest()
        else:
            self._stale = True


class Pages(Page):
    """Pages behind tabs. Each is made when first wanted, so that nothing is loaded before its time."""

    page_changed = Signal()
    """Another page, or another page inside it, is in front."""

    def __init__(
        self, session: Session, makers: Mapping[str, Callable[[Session], Page]], corner: QWidget | None = None
    ) -> None:
        """The window's own pages have a `corner` beside their tabs."""
        super().__init__(session)
        self._makers, self.names = makers, list(makers)
        self.made: dict[str, Page] = {}
        self._tabs, self._stack = controls.tabs(map(tr, makers), "" if corner else "inner"), QStackedWidget()
        top = controls.row(self._tabs, corner, grow=corner, paper=not corner)
        controls.set_content(self, controls.column(top, controls.rule(), self._stack, grow=self._stack))
        self._tabs.currentChanged.connect(lambda index: self.show_page(self.names[index]))
        session.live.connection_changed.connect(lambda: self._tabs.setEnabled(session.live.online))

    @property
    def name(self) -> str:
        return self.names[self._tabs.currentIndex()]

    @property
    def front(self) -> Page:
        """The innermost page that shows."""
        page = self.page(self.name)
        return page.front if isinstance(page, Pages) else page

    def page(self, name: str) -> Page:
        if name not in self.made:
            self.made[name] = page = self._makers[name](self.session)
            self._stack.addWidget(page)
            if isinstance(page, Pages):
                page.show_page(page.name)
                page.page_changed.connect(self.page_changed)
        return self.made[name]

    def show_page(self, name: str) -> Page:
        if name != self.name:
            # A page reads from the project as it comes to the front.
            self.session.live.require_online()
        page = self.page(name)
        with QSignalBlocker(self._tabs):
            self._tabs.setCurrentIndex(self.names.index(name))
        self._stack.setCurrentWidget(page)
        if self.isVisible():
            self.front.setFocus()
        self.page_changed.emit()
        return page

    def step_page(self, step: int) -> None:
        self.show_page(self.names[(self._tabs.currentIndex() + step) % len(self.names)])

    def show_place(self, place: Place) -> None:
        """Goes to a word: on the page in front if that can show one, or else on the first that can."""
        able = (name for name in (self.name, *self.names) if self.page(name).shows_words)
        self.show_page(next(able)).show_place(place)
