"""A word's senses with both networks' outputs, and the α that fuses them."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter
from PySide6.QtWidgets import QSlider, QToolTip, QWidget

from hualun.core.i18n import tr
from hualun.core.suggest.suggester import OPTIONS, Option
from hualun.core.tags import TagPair, pair_name
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, tag_texts, theme
from hualun.gui.widgets.drawing import face, fill, tooltip
from hualun.gui.widgets.overrides import safe_overrides
from hualun.gui.widgets.tables import Column, Table

_HOPELESS = 0.002
"""A guess that is less likely than this is not offered."""
_MOST_LINES = 13
"""Glosses get lines of their own only as long as every sense that has a digit stays in view."""
_SENSE, _LIKELY, _FUSED = 1, 2, 5


def plausible(options: Sequence[Option]) -> list[Option]:
    """The options without the hopeless guesses. Where nothing has a probability, none is hopeless."""
    rated = any(option.probability for option in options)
    return [
        option
        for n, option in enumerate(options)
        if not n or not rated or option.known or option.probability >= _HOPELESS
    ]


def _ordering_column(options: Sequence[Option]) -> int:
    """The paper's model, and any model under an α set by hand, ranks by the fused score."""
    chances = [option.probability for option in options]
    fused = [option.fused or 0 for option in options if option.listed == options[0].listed]
    by_chance, by_fused = (values == sorted(values, reverse=True) for values in (chances, fused))
    return _FUSED if by_fused and any(fused) and not by_chance else _LIKELY


def _columns(ordered_by: int) -> list[Column]:
    """The figure that gives the order stands out, with an arrow on its title."""
    columns = [Column("", 22, "muted"), Column(tr("Sense"))]
    figures = (tr("likely"), 44), (tr("POS"), 38), (tr("sem"), 38), (tr("fused"), 46)
    columns += [Column(title, width, "muted", right=True) for title, width in figures]
    leading = columns[ordered_by]
    columns[ordered_by] = leading._replace(title=f"↓{leading.title}", width=leading.width + 12, tone="plain")
    return columns


def _figure(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".removeprefix("0")


def _percentage(option: Option) -> str:
    if option.probability >= 0.01:
        return f"{option.probability:.0%}"
    return "<1%" if option.probability or option.fused is not None else ""


def _paint_bar(painter: QPainter, track: QRectF, share: float) -> None:
    """A bar that is pale enough to stand behind its figure."""
    shade = QColor(theme.colours().accent)
    for part, opacity in ((1, 0.08), (share, 0.22)):
        shade.setAlphaF(opacity)
        fill(painter, QRectF(track.x(), track.y(), track.width() * part, track.height()), shade, 2)


@safe_overrides
class OptionTable(Table[tuple[int, Option]]):
    """A word's senses, each with its gloss on a line below. A mere guess has a + before it."""

    def __init__(self, session: Session, empty: str) -> None:
        super().__init__(tr("Senses"), _columns(_LIKELY), self._line, empty)
        self.ordered_by = _LIKELY
        self._project = session.project
        self.glosses: list[str] = []
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)

    def show_options(
        self, form: str, options: Sequence[Option], chosen: TagPair | None, room: int | None = None
    ) -> None:
        """Glosses get lines of their own only as far as the table then fits into the `room`, in pixels."""
        options, find = plausible(options), self._project.lexicon.find
        self.glosses = [
            sense.gloss if (sense := find(form, *option.pair)) else option.gloss for option in options
        ]
        if self.ordered_by != (column := _ordering_column(options)):
            self.ordered_by = column
            self.set_columns(_columns(column))
        row = next((n for n, option in enumerate(options) if option.pair == chosen), -1)
        self.show_items(list(enumerate(options, 1)), row)
        glossed = [row for row, gloss in enumerate(self.glosses) if gloss]
        numbered, usual, extra = min(len(options), OPTIONS), self.row_height(), round(face(0.92).height) - 1
        spare = _MOST_LINES - numbered
        if room is not None:
            spare = min(spare, max(room - self._header_height() - numbered * usual, 0) // extra)
        for row in range(len(options)):
            self.setRowHeight(row, usual + (extra if row in glossed[:spare] else 0))

    def row_height(self) -> int:
        return round(face().height) + 5

    def full_height(self) -> int:
        """The height at which every sense that has a digit shows."""
        rows = sum(map(self.rowHeight, range(min(len(self.items), OPTIONS))))
        return self._header_height() + (rows or 2 * self.row_height())

    def _header_height(self) -> int:
        return self.horizontalHeader().sizeHint().height()

    def _line(self, item: tuple[int, Option]) -> Sequence[str]:
        number, option = item
        name = ("" if option.known else "+ ") + pair_name(*option.pair)
        outputs = option.pos_output, option.sem_output if option.sem else None, option.fused
        return str(number) if number <= OPTIONS else "", name, _percentage(option), *map(_figure, outputs)

    def paint_cell(self, painter: QPainter, rect: QRectF, row: int, column: int) -> None:
        option = self.items[row][1]
        line = QRectF(rect)
        line.setHeight(self.verticalHeader().defaultSectionSize())
        if column == self.ordered_by and (share := option.probability if column == _LIKELY else option.fused):
            _paint_bar(painter, line.adjusted(4, 4, -2, -4), share)
        super().paint_cell(painter, line, row, column)
        if column == _SENSE:
            self._paint_meaning(painter, rect, row)

    def _paint_meaning(self, painter: QPainter, rect: QRectF, row: int) -> None:
        """Paints a sense's gloss on its second line, and beside its name as many tag titles as fit."""
        colours, small, middle = theme.colours(), face(0.92), rect.y() + self.row_height() / 2
        x = rect.x() + 13 + face().width(self.cells(row)[_SENSE])
        pair = self.items[row][1].pair
        titles = (tag_texts.titles(self._project.tags, each) for each in (pair, pair._replace(pos="")))
        fitting = next((text for text in titles if x + small.width(text) <= rect.right()), "")
        if rect.height() > self.row_height():
            gloss = small.elided(self.glosses[row], self.viewport().width() - rect.x() - 12)
            small.draw(painter, colours.muted, rect.x() + 6, middle + small.height, gloss)
        elif self.glosses[row]:
            fitting = small.elided(self.glosses[row], max(rect.right() - x, 0))
        small.draw(painter, colours.muted, x, middle, fitting)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (row := self.rowAt(event.pos().y())) >= 0:
            titles = tag_texts.titles(self._project.tags, self.items[row][1].pair)
            QToolTip.showText(event.globalPos(), tooltip(titles, self.glosses[row]), self)
            return True
        return super().viewportEvent(event)


class AlphaSlider(QWidget):
    """Sets α, the weight of the POS network against the semantic one, and says what the figures mean."""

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
        controls.set_role(self._reset, "small")
        self.legend = controls.label(
            tr("POS, sem: how well a sense's POS and class fit here. fused: their mix, α×POS + (1−α)×sem."),
            "small",
            wrap=True,
        )
        setting = controls.row(self._value, ends[0], self.slider, ends[1], self._reset, grow=self.slider)
        controls.set_content(self, controls.column(setting, self.legend, spacing=2))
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
