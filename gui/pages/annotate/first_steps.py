"""The buttons of a project that has no dialog yet."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from hualun.core.i18n import tr
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.widgets import controls
from hualun.gui.widgets.drawing import scaled


class FirstSteps(QWidget):
    """They stand in the empty grid, under its notice."""

    def __init__(self, grid: Grid, new_dialog: Callable[[], object]) -> None:
        super().__init__()
        session = grid.session
        self.importing = controls.button(tr("Import files…"), session.events.import_wanted.emit, primary=True)
        self.typing = controls.button(tr("New dialog…"), session.guarded(new_dialog))
        controls.set_content(self, controls.row(self.importing, self.typing, paper=True))
        layout = QVBoxLayout(grid.viewport())
        layout.setContentsMargins(0, scaled(100), 0, 0)
        layout.addWidget(self, alignment=Qt.AlignmentFlag.AlignCenter)
