"""Each source's share of the difference between two senses, as bars."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from hualun.core.explain.answer import Answer
from hualun.core.i18n import tr
from hualun.core.tags import pair_name
from hualun.gui.pages.models.inspector.turn_strip import side_colour, signed
from hualun.gui.widgets import theme
from hualun.gui.widgets.drawing import face, fill
from hualun.gui.widgets.tables import Column, Table

_ROWS = 6
_TITLE, _AGAINST, _FOR, _VALUE = range(4)


class ShareRow(NamedTuple):
    title: str
    value: float


class ShareTable(Table[ShareRow]):
    """Bars go left for the rival and right for the first sense. The last row is their sum."""

    def __init__(self) -> None:
        super().__init__(tr("Why"), [], lambda row: (row.title, "", "", signed(row.value)))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(self.SelectionMode.NoSelection)

    def show_answer(self, answer: Answer | None) -> None:
        if not answer or not answer.rival or not answer.shares:
            self.hide()
            self.show_items(())
            return
        rows = [ShareRow(answer.title(share), share.value) for share in answer.shares]
        if len(rows) > _ROWS:
            rows[_ROWS - 1 :] = [ShareRow(tr("all the rest"), sum(row.value for row in rows[_ROWS - 1 :]))]
        self.set_columns(
            [
                Column(tr("Why")),
                Column(f"◂ {pair_name(*answer.rival.pair)}", 104, right=True),
                Column(f"{pair_name(*answer.sense.pair)} ▸", 104),
                Column(tr("Share"), 58, right=True),
            ]
        )
        self.show_items([*rows, ShareRow(tr("The difference in score"), answer.difference)], -1)
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + self.verticalHeader().length() + 2)
        self.show()

    def paint_cell(self, painter: QPainter, rect: QRectF, row: int, column: int) -> None:
        colours, (title, value) = theme.colours(), self.items[row]
        is_sum = row == len(self.items) - 1
        if is_sum:
            painter.fillRect(QRectF(rect.x(), rect.y(), rect.width(), 1), colours.line)
        if is_sum and column == _TITLE:
            bold = face(bold=True)
            bold.draw(painter, colours.ink, rect.x() + 6, rect.center().y(), bold.elided(title, rect.width()))
        else:
            super().paint_cell(painter, rect, row, column)
        if column == (_FOR if value >= 0 else _AGAINST):
            largest = max(abs(item.value) for item in self.items) or 1
            width = max((rect.width() - 8) * abs(value) / largest, 1.5)
            x = rect.x() + 1 if value >= 0 else rect.right() - width
            fill(painter, QRectF(x, rect.center().y() - 5, width, 10), side_colour(value), 2)
        if column == _FOR:
            painter.fillRect(QRectF(rect.x(), rect.y(), 1, rect.height()), colours.track)
