"""Conflicts or disagreements, listed, with the current one's versions side by side."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.team.differences import DIFFERENCE_TITLES, Difference, Version
from hualun.core.turns import Place
from hualun.db import Step
from hualun.gui.pages.annotate.suggestions.shown_tags import ShownTags
from hualun.gui.pages.annotate.turn_layout import TurnLayout
from hualun.gui.pages.annotate.word_cell import LayoutStyle
from hualun.gui.pages.base import Page
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import face, fill
from hualun.gui.widgets.overrides import safe_overrides
from hualun.gui.widgets.tables import Column, Table

_INTERLINEAR_KINDS = ("tags", "segmentation", "text", "turns")
"""The kinds that show best as words with their tags."""
_KINDS_WITH_CONTEXT = ("layer", "speaker", "note", "details")
"""The kinds that are about a turn, and say nothing of its words."""


@safe_overrides
class SideBySide(QWidget):
    """Shows the versions of one difference in columns. A click picks one."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.difference: Difference | None = None
        self.names: Sequence[str] = ()
        self.context = ""
        """The turn that the difference is in, for versions that do not show their words."""
        self.state = ""
        """The number of the version that was taken, if one was."""
        self.setAccessibleName(tr("Versions"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), colours.paper)
            for n, version in enumerate(self.difference.versions if self.difference else ()):
                width, head = self.width() / len(self.names), face().height + 20
                painter.save()
                painter.translate(n * width, 0)
                painter.fillRect(QRectF(width - 1, 0, 1, self.height()), colours.line)
                self._paint_head(painter, n, version, QRectF(0, 0, width - 1, head))
                painter.translate(0, head)
                painter.setClipRect(area := QRectF(0, 0, width - 1, self.height() - head))
                self._paint_version(painter, version, area)
                painter.restore()

    def _paint_head(self, painter: QPainter, index: int, version: Version, area: QRectF) -> None:
        """The version's key and its author, with a tick if it was taken."""
        colours, bold, number = theme.colours(), face(bold=True), str(index + 1)
        name = " · ".join(dict.fromkeys(filter(None, (self.names[index], version.who))))
        if self.state == number:
            painter.fillRect(area, colours.selected)
            name = f"✓ {name}"
        key = QRectF(10, 8, area.height() - 14, area.height() - 16)
        fill(painter, key, colours.accent if version.offered else colours.line)
        bold.draw(painter, colours.paper, key.center().x(), key.center().y(), number, 0.5)
        left = key.right() + 8
        bold.draw(painter, colours.ink, left, key.center().y(), bold.elided(name, area.width() - left - 8))

    def _paint_version(self, painter: QPainter, version: Version, area: QRectF) -> None:
        if not (version.turns and self.difference and self.difference.kind in _INTERLINEAR_KINDS):
            self._paint_text(painter, version.text, area.adjusted(12, 4, -12, 0))
            return
        for number, turn in enumerate(version.turns, 1):
            style = LayoutStyle(round(area.width()), any(word.sem for word in turn.words), chunks=False)
            tags = [
                ShownTags.of(word, None, style.rules.is_bare(turn, n)) for n, word in enumerate(turn.words)
            ]
            layout = TurnLayout(turn, tags, (), style)
            concerned = range(*version.span) if version.span and number == 1 else ()
            top = max(layout.cell(concerned[0]).bottom() + 10 - area.height(), 0) if concerned else 0
            painter.translate(QPointF(0, -top))
            for word in concerned:
                fill(painter, layout.cell(word), theme.colours().doubt_fill, 6)
            layout.paint(painter, top, top + area.height(), number, None)
            painter.translate(0, layout.height)

    def _paint_text(self, painter: QPainter, text: str, area: QRectF) -> None:
        painter.setFont(face(1.2).font)
        painter.setPen(theme.colours().ink)
        painter.drawText(area, Qt.TextFlag.TextWordWrap, text)
        area.setTop(painter.boundingRect(area, Qt.TextFlag.TextWordWrap, text).bottom() + 8)
        painter.setPen(theme.colours().muted)
        painter.drawText(area, Qt.TextFlag.TextWordWrap, self.context)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.difference and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(int(event.position().x() * len(self.names) // self.width()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Does nothing, since the first click has gone on to another difference."""


class DifferencesPage(Page):
    """A page that lists differences. A digit settles the current difference for that version."""

    def __init__(self, session: Session, empty: str) -> None:
        super().__init__(session)
        self.table, self.sides = Table[Difference](tr("Differences"), [], self._line, empty), SideBySide()
        self.summary = controls.shrinkable(controls.label(role="muted", wrap=True))
        self.setFocusProxy(self.table)
        self.table.moved.connect(self._show_sides)
        self.table.typed.connect(self._take_key)
        self.table.chosen.connect(self._show_in_dialog)
        self.sides.picked.connect(lambda version: session.attempt(lambda: self.take(version)))

    def settle(self, difference: Difference, version: int | None) -> None:
        raise NotImplementedError

    def state(self, difference: Difference) -> str:
        """The mark that shows how it was settled, which is empty while it is open."""
        raise NotImplementedError

    def lay_out(self, name: str, buttons: Sequence[QWidget], top: QWidget) -> None:
        body = controls.split(name, {top: 330, self.sides: 220}, top, vertical=True)
        self.sides.hide()
        controls.set_content(
            self, controls.panel(controls.row(self.summary, *buttons, grow=self.summary), body)
        )

    def show_differences(self, differences: Sequence[Difference], names: Sequence[str]) -> None:
        self.table.show_items(())
        self.sides.names = names
        first = Column("", 28, "strong"), Column(tr("Dialog"), 130, "muted"), Column(tr("Kind"), 104, "muted")
        self.table.set_columns([*first, *(Column(f"{n} {name}") for n, name in enumerate(names, 1))])
        self.table.show_items(
            differences, next((n for n, d in enumerate(differences) if not self.state(d)), 0)
        )

    def place(self) -> Place | None:
        return self.table.current.place if self.table.current else None

    def show_step(self, step: Step) -> None:
        for row, difference in enumerate(self.table.items):
            if step.place and difference.place == step.place:
                self.table.go_to(row)

    def take(self, version: int | None) -> None:
        """Settles the current difference and moves on. With None, what the project has stands."""
        table = self.table
        if not (difference := table.current):
            raise HualunError(tr("There is nothing to settle."))
        if version is not None and not (
            0 <= version < len(difference.versions) and difference.versions[version].offered
        ):
            raise HualunError(tr("There is no version {n} to take here.", n=version + 1))
        self.settle(difference, version)
        table.redraw()
        later = (row for row in range(table.row + 1, len(table.items)) if not self.state(table.items[row]))
        table.go_to(next(later, table.row))
        self._show_sides()

    def _show_in_dialog(self) -> None:
        if place := self.place():
            self.session.jump("Annotate", place)

    def _take_key(self, key: str) -> None:
        if key.isdecimal():
            self.session.attempt(lambda: self.take(int(key) - 1))

    def _line(self, difference: Difference) -> Sequence[str]:
        texts = (version.text for version in difference.versions)
        return self.state(difference), difference.title, tr(DIFFERENCE_TITLES[difference.kind]), *texts

    def _context(self) -> str:
        difference = self.table.current
        if not (difference and difference.place and difference.kind in _KINDS_WITH_CONTEXT):
            return ""
        turn = self.session.turn_cache.find(difference.place.turn)
        return ": ".join(filter(None, (turn.speaker, turn.text))) if turn else ""

    def _show_sides(self) -> None:
        self.sides.difference = self.table.current
        self.sides.context = self._context()
        self.sides.state = self.state(self.table.current) if self.table.current else ""
        self.sides.setVisible(bool(self.table.current))
        self.sides.update()
