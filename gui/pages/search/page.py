"""Puts the Search page together."""

from functools import partial
from typing import cast

from hualun.core.i18n import mark
from hualun.gui.pages.base import Pages
from hualun.gui.pages.search.concordance import ConcordancePage
from hualun.gui.pages.search.statistics import CollocationsPage, FrequenciesPage, KeywordsPage, SequencesPage
from hualun.gui.session.session import Session


class SearchPage(Pages):
    def __init__(self, session: Session) -> None:
        super().__init__(
            session,
            {
                mark("Concordance"): ConcordancePage,
                mark("Frequencies"): partial(FrequenciesPage, search=self._search),
                mark("Collocations"): partial(CollocationsPage, search=self._search),
                mark("Keywords"): partial(KeywordsPage, search=self._search),
                mark("Sequences"): partial(SequencesPage, search=self._search),
            },
        )

    def _search(self, query: str) -> None:
        cast(ConcordancePage, self.show_page("Concordance")).search_for(query)
