"""The sense networks' activations for the words round the cursor."""

from PySide6.QtCore import Qt

from hualun.core.i18n import tr
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.pages.annotate.suggestions.sections import excerpt, section_of
from hualun.gui.widgets.activations import ActivationView


class ActivationStrip(ActivationView):
    """The compact heat maps under the grid. Of a long turn they show the cursor's section."""

    def __init__(self, grid: Grid) -> None:
        super().__init__(lambda: grid.project.tags, column=70, compact=True)
        self._grid, self._first = grid, 0
        self._showing: object = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.picked.connect(lambda column: grid.move_to(grid.row, self._first + column))

    def follow_cursor(self) -> None:
        grid, suggester = self._grid, self._grid.session.suggestions.suggester
        if not grid.ids or not suggester.model:
            self._showing = None
            self.show_notice(tr("Activations appear once a model has been trained on some confirmed words."))
            return
        section = section_of(grid.word, len(grid.current.forms))
        if (grid.current, section) != self._showing:
            self._showing = grid.current, section
            part, self._first = excerpt(grid.current.turn, section)
            self.show_layers(part.forms, suggester.activations(part))
        self.move_to(grid.word - self._first)
