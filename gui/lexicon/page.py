"""Puts the Lexicon page together."""

from hualun.core.wording import mark
from hualun.gui.lexicon.senses import SensesPage
from hualun.gui.lexicon.tagsets import TagSetsPage
from hualun.gui.page import Pages
from hualun.gui.session import Session


class LexiconPage(Pages):
    """The tabs of senses and of tag sets."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, {mark("Senses"): SensesPage, mark("Tag sets"): TagSetsPage})
