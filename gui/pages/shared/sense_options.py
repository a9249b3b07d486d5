"""A word's senses with both networks' outputs, and the α that fuses them."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSlider, QWidget

from hualun.core.i18n import tr
from hualun.core.suggest.suggester import OPTIONS, Option
from hualun.core.tags import TagPair, pair_name
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import bar
from hualun.gui.widgets.tables import Column, Table

_LIKELY = 6


def _figure(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".removeprefix("0")


class OptionTable(Table[tuple[int, Option]]):
    """A word's senses, with the networks' outputs. One that the lexicon lacks has a + before it."""

    def __init__(self, session: Session, empty: str) -> None:
        columns = [
            Column("", 22, "muted"),
            Column(tr("Sense"), 100),
            Column(tr("Gloss"), 0, "muted"),
            Column(tr("POS"), 40, right=True),
            Column(tr("sem"), 40, right=True),
            Column(tr("fused"), 48, right=True),
            Column(tr("likely"), 48),
        ]
        super().__init__(tr("Senses"), columns, self._line, empty)
        self._project, self._form = session.project, ""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_options(self, form: str, options: Sequence[Option], chosen: TagPair | None) -> None:
        self._form = form
        row = next((n for n, option in enumerate(options) if (option.pos, option.sem) == chosen), -1)
        self.show_items(list(enumerate(options, 1)), row)

    def _line(self, item: tuple[int, Option]) -> Sequence[str]:
        number, option = item
        sense = self._project.lexicon.find(self._form, option.pos, option.sem)
        name = ("" if option.listed else "+ ") + pair_name(option.pos, option.sem)
        sem = option.sem_output if option.sem else None
        outputs = map(_figure, (option.pos_output, sem, option.fused))
        return str(number) if number <= OPTIONS else "", name, sense.gloss if sense else "", *outputs, ""

    def paint_cell(self, painter: QPainter, rect: QRectF, row: int, column: int) -> None:
        option, colours = self.items[row][1], theme.colours()
        painter.setOpacity(1 if option.listed or not self.items[0][1].listed else 0.6)
        super().paint_cell(painter, rect, row, column)
        if column == _LIKELY:
            space = QRectF(rect.x() + 6, rect.center().y() - 3, rect.width() - 12, 6)
            bar(painter, space, option.probability, colours.accent if option.listed else colours.new)
        painter.setOpacity(1)


class AlphaSlider(QWidget):
    """Sets α, the weight of the POS network against the semantic one."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(100)
        self.slider.setAccessibleName("α")
        self.slider.setToolTip(tr("The weight of the POS output against the semantic output"))
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._value = controls.label()
        self._reset = controls.button(tr("Reset"), lambda: session.suggestions.set_alpha(None))
        ends = controls.label(tr("sem"), "muted"), controls.label(tr("POS"), "muted")
        controls.set_content(
            self, controls.row(self._value, ends[0], self.slider, ends[1], self._reset, grow=self.slider)
        )
        self.slider.valueChanged.connect(lambda value: session.suggestions.set_alpha(value / 100))
        session.suggestions.renewed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        model, chosen = self._session.suggestions.suggester.model, self._session.suggestions.alpha
        alpha = chosen if chosen is not None else model.alpha if model else 0.5
        self.setEnabled(bool(model and self._session.project.tags.of("sem")))
        self._reset.setEnabled(chosen is not None)
        self._value.setText(f"α {alpha:.2f}")
        self.slider.blockSignals(True)
        self.slider.setValue(round(alpha * 100))
        self.slider.blockSignals(False)
