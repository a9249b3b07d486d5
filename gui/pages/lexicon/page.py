"""Puts the Lexicon page together."""

from hualun.core.i18n import mark
from hualun.gui.pages.base import Pages
from hualun.gui.pages.lexicon.senses import SensesPage
from hualun.gui.pages.lexicon.tagsets import TagSetsPage
from hualun.gui.session.session import Session


class LexiconPage(Pages):
    """The tabs of senses and of tag sets."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, {mark("Senses"): SensesPage, mark("Tag sets"): TagSetsPage})
