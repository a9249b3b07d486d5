"""The sense networks' activations for the words round the cursor."""

from bisect import bisect_right

from PySide6.QtCore import Qt

from hualun.core.i18n import tr
from hualun.core.suggest.suggester import Suggester
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.suggestions.sections import excerpt, section_of
from hualun.gui.widgets.activations import ActivationView


class ActivationStrip(ActivationView):
    """The compact heat maps under the grid, from the model that the cursor's suggestion rests on.

    Marks that need no tag are left out, and of a long turn only the cursor's section shows.
    """

    def __init__(self, grid: Grid) -> None:
        super().__init__(lambda: self._source.lexicon.tags, column=70, compact=True)
        self._grid = grid
        self._source = Suggester(grid.project.lexicon, {}, None)
        self._words: list[int] = []
        """The index in the turn of each column's word."""
        self._showing: object = None
        self._model: object = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.picked.connect(lambda column: grid.move_to(grid.row, self._words[column]))

    def follow_cursor(self) -> None:
        grid = self._grid
        if grid.ids:
            self._choose_source()
        if not grid.ids or not self._source.model:
            self._showing = None
            self.show_notice(tr("Activations appear once a model has been trained on some confirmed words."))
            return
        section = section_of(grid.word, len(grid.current.forms))
        if (grid.current.turn, section) != self._showing or self._source.model is not self._model:
            self._showing, self._model = (grid.current.turn, section), self._source.model
            self._show_section(section)
        self.move_to(max(bisect_right(self._words, grid.word) - 1, 0))

    def _choose_source(self) -> None:
        own, options = self._grid.session.suggestions.suggester, self._grid.options()
        # On a mark, which has no options, the source stays as it is.
        borrowed = options[0].from_reference if options else bool(self.title)
        if (reference := own.reference) and reference.tagger and (borrowed or not own.model):
            self._source = Suggester(reference.lexicon, reference.uses, reference.tagger)
            self.title = reference.name or tr("Starter project")
        else:
            self._source, self.title = own, ""

    def _show_section(self, section: range) -> None:
        part, first = excerpt(self._grid.current.turn, section)
        rules = self._grid.project.lexicon.token_rules
        spoken = [n for n in range(len(part.words)) if not rules.is_bare(part, n)]
        self._words = [first + n for n in spoken]
        part = part._replace(words=tuple(part.words[n] for n in spoken), phrases=(), complete=False)
        if spoken:
            self.show_layers(part.forms, self._source.activations(part))
        else:
            self.show_notice("")
