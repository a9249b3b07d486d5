"""Puts the Search page together."""

from hualun.core.i18n import mark
from hualun.gui.pages.base import Pages
from hualun.gui.pages.search.concordance import ConcordancePage
from hualun.gui.session.session import Session


class SearchPage(Pages):
    def __init__(self, session: Session) -> None:
        super().__init__(
            session,
            {
                mark("Concordance"): ConcordancePage,
            },
        )
