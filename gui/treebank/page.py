"""Puts the Treebank page together."""

from functools import partial

from hualun.core.wording import mark
from hualun.gui.page import Pages
from hualun.gui.session import Session
from hualun.gui.treebank.banks import BankPage
from hualun.gui.treebank.trees import TreesPage


class TreebankPage(Pages):
    """The tabs of trees and of the two banks."""

    def __init__(self, session: Session) -> None:
        makers = {
            mark("Word bank"): partial(BankPage, phrases=False),
            mark("Phrase bank"): partial(BankPage, phrases=True),
        }
        super().__init__(session, {mark("Trees"): TreesPage, **makers})
