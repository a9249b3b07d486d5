"""Puts the Treebank page together."""

from functools import partial

from hualun.core.i18n import mark
from hualun.gui.pages.base import Pages
from hualun.gui.pages.treebank.banks import BankPage
from hualun.gui.pages.treebank.trees import TreesPage
from hualun.gui.session.session import Session


class TreebankPage(Pages):
    """The tabs of trees and of the two banks."""

    def __init__(self, session: Session) -> None:
        makers = {
            mark("Word bank"): partial(BankPage, phrases=False),
            mark("Phrase bank"): partial(BankPage, phrases=True),
        }
        super().__init__(session, {mark("Trees"): TreesPage, **makers})
