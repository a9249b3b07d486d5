"""The question that finds a command by its name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from hualun.core.i18n import tr
from hualun.gui.pages.base import Page, Pages
from hualun.gui.session.commands import Action, menu_name
from hualun.gui.session.session import Session
from hualun.gui.widgets.picker import Choice, Question, among

Menus = Mapping[str, Sequence[Action]]
Route = tuple[str, ...]
"""The name of a page, and of its tab if it has any."""
_WIDTHS = 360, 170, 150


class Palette:
    """Lists the commands of the page in front, and those of the other pages when none of these fits."""

    def __init__(self, session: Session, pages: Pages, menus: Callable[[], Menus]) -> None:
        self._session, self._pages, self._menus = session, pages, menus

    def question(self, text: str = "") -> Question:
        here = among(
            [
                _choice(action, action.trigger, menu_name(title))
                for title, actions in self._menus().items()
                for action in actions
                if action.isEnabled()
            ]
        )
        # The other pages have to be made before they can name their commands.
        elsewhere = cache(lambda: among(list(self._elsewhere())))
        return Question(
            tr("Commands"), lambda typed: here(typed) or elsewhere()(typed), text=text, widths=_WIDTHS
        )

    def _elsewhere(self) -> Iterator[Choice]:
        if not self._session.live.online:
            return
        for route, page in _tabs(self._pages):
            if page is self._pages.front:
                continue
            where = " › ".join(map(tr, route))
            if len(route) > 1:
                yield Choice(tr(route[-1]), partial(self._go, route), where, alias=route[-1])
            for actions in page.menus.values():
                for action in filter(Action.isEnabled, actions):
                    choice = _choice(action, partial(self._offer_there, route, action), where)
                    yield choice._replace(help=tr("Enter goes to {page}, and offers it there.", page=where))

    def _go(self, route: Route) -> None:
        page: Page = self._pages
        for name in route:
            assert isinstance(page, Pages)
            page = page.show_page(name)

    def _offer_there(self, route: Route, action: Action) -> Question:
        """The command is not run yet, since the user has not seen what it would act on."""
        self._go(route)
        return self.question(action.text())


def _choice(action: Action, act: Callable[[], object], where: str) -> Choice:
    return Choice(action.text(), act, where, action.command.key_text, alias=action.command.title)


def _tabs(pages: Pages, route: Route = ()) -> Iterator[tuple[Route, Page]]:
    """Every innermost page, with the way to it."""
    for name in pages.names:
        if isinstance(page := pages.page(name), Pages):
            yield from _tabs(page, (*route, name))
        else:
            yield (*route, name), page
