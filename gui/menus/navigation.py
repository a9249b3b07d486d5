"""The commands that go to another page, with or without the current word."""

from collections.abc import Callable

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.turns import Place
from hualun.gui.menus.palette import Menus, Palette
from hualun.gui.pages.base import Pages
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session


class Navigation:
    """The commands of the Go menu."""

    def __init__(self, session: Session, pages: Pages, menus: Callable[[], Menus]) -> None:
        self._session, self._pages, self._palette = session, pages, Palette(session, pages, menus)
        session.events.jump_requested.connect(self._follow)

    @command("Annotate page", "Ctrl+1")
    def annotate(self) -> None:
        self._show("Annotate")

    @command("Lexicon page", "Ctrl+2")
    def lexicon(self) -> None:
        self._show("Lexicon")

    @command("Treebank page", "Ctrl+3")
    def treebank(self) -> None:
        self._show("Treebank")

    @command("Search page", "Ctrl+4")
    def search(self) -> None:
        self._show("Search")

    @command("Review page", "Ctrl+5")
    def review(self) -> None:
        self._show("Review")

    @command("Models page", "Ctrl+6")
    def models(self) -> None:
        self._show("Models")

    @command("Next tab of this page", "Ctrl+Tab")
    def next_tab(self) -> None:
        self._step_page(1)

    @command("Previous tab of this page", "Ctrl+Shift+Tab", "Ctrl+Shift+Backtab")
    def previous_tab(self) -> None:
        self._step_page(-1)

    @command("All commands…", "Ctrl+K", "Ctrl+Shift+P", "F1", hint="all commands")
    def palette(self) -> None:
        self._session.prompts.ask(self._palette.question())

    def _step_page(self, step: int) -> None:
        if isinstance(page := self._pages.page(self._pages.name), Pages):
            page.step_page(step)

    def _show(self, name: str, place: Place | None = None) -> None:
        turn = self._session.turn_cache.find(place.turn) if place else None
        if place and not (turn and place.word < len(turn.words)):
            raise HualunError(tr("That word is no longer there."))
        page = self._pages.show_page(name)
        if place:
            page.show_place(place)

    def _follow(self, name: str, place: Place | None) -> None:
        if place:
            self._session.attempt(lambda: self._show(name, place))


class WordJumps:
    """The commands that show the current word on another page."""

    def __init__(self, session: Session, pages: Pages) -> None:
        self._session, self._pages = session, pages

    @command("Show the word in its dialog", "Ctrl+D")
    def show_in_dialog(self) -> None:
        self._show_word("Annotate")

    @command("Show the word's lexicon entry", "Ctrl+L")
    def show_entry(self) -> None:
        self._show_word("Lexicon")

    @command("Show the word's tree", "Ctrl+T")
    def show_tree(self) -> None:
        self._show_word("Treebank")

    @command("Search for the word", "Ctrl+Shift+F")
    def search_word(self) -> None:
        self._show_word("Search")

    @command("Explain the word's suggestion", "Ctrl+G")
    def inspect(self) -> None:
        self._show_word("Models")

    def _show_word(self, name: str) -> None:
        if not (place := self._pages.front.place()):
            raise HualunError(tr("No word of a dialog is selected here."))
        self._session.jump(name, place)
