"""Puts the Lexicon page together."""

from functools import partial

from hualun.core.i18n import mark
from hualun.core.tags import Layer
from hualun.gui.pages.base import Pages
from hualun.gui.pages.lexicon.layers import LayersPage
from hualun.gui.pages.lexicon.senses import SensesPage
from hualun.gui.pages.lexicon.tagsets import TagSetsPage
from hualun.gui.session.session import Session


class LexiconPage(Pages):
    """The tabs of senses, tag sets and layers."""

    def __init__(self, session: Session) -> None:
        layers = partial(LayersPage, show_labels=lambda layer: self._show_labels(layer))
        super().__init__(
            session, {mark("Senses"): SensesPage, mark("Tag sets"): TagSetsPage, mark("Layers"): layers}
        )

    def _show_labels(self, layer: Layer) -> None:
        page = self.show_page("Tag sets")
        assert isinstance(page, TagSetsPage)
        page.show_layer(layer)
