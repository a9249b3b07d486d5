"""Every POS and class in groups, from which two clicks choose any sense."""

from collections.abc import Callable
from functools import partial
from math import ceil

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from hualun.core.i18n import tr
from hualun.core.tags import Layer, TagPair, TagSets
from hualun.db import Change
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, tag_texts, theme
from hualun.gui.widgets.drawing import face, fill, scaled, tooltip
from hualun.gui.widgets.overrides import safe_overrides
from hualun.gui.widgets.tables import Index
from hualun.gui.widgets.tag_questions import LAYER_TITLES, group_title, guideline

MOST_TAGS = 300
"""Of a layer. More than this are better found group by group."""
_ROWS = 17
_MOST_COLUMNS = 3
_NAME = Qt.ItemDataRole.UserRole


@safe_overrides
class _TagDelegate(QStyledItemDelegate):
    """Paints a group's title, or a tag's name with its long name beside it."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, rect, name = theme.colours(), QRectF(option.rect), index.data(_NAME)
        x, middle, text = rect.x() + 4, rect.center().y(), index.data()
        if name is None:
            bold = face(0.9, bold=True)
            bold.draw(painter, colours.accent, x, middle + 1, bold.elided(text, rect.width() - 8))
            return
        if option.state & QStyle.StateFlag.State_Selected:
            fill(painter, rect, colours.selected)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            fill(painter, rect, colours.idle)
        face().draw(painter, colours.ink, x, middle, face().elided(name, rect.width() - 8))
        x += max(face().width(name) + 7, scaled(22))
        title = face(0.92).elided(text.removeprefix(name).strip(), max(rect.right() - x - 2, 0))
        face(0.92).draw(painter, colours.muted, x, middle, title)


class _TagList(QListWidget):
    """One tag set, in columns under the titles of its groups."""

    def __init__(self, tags: TagSets, layer: Layer, current: str) -> None:
        super().__init__()
        self._cell = QSize(scaled(164), round(face().height) + 1)
        self.setAccessibleName(tr(LAYER_TITLES[layer]))
        self.setWrapping(True)
        self.setItemDelegate(_TagDelegate(self))
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setUniformItemSizes(True)
        # Tags with no parent come first, or they would seem to belong to the group above them.
        for parent, members in sorted(tags.groups(layer).items(), key=lambda group: bool(group[0])):
            if parent and members:
                self._add_heading(group_title(tags, layer, parent))
            for tag in members:
                item = self._add(f"{tag.name}  {tag_texts.title_of(tag)}", tag.name)
                item.setToolTip(tooltip(guideline(tag)))
                if tag.name == current:
                    self.setCurrentItem(item)
        if layer == "sem":
            self._add(tr("(none)"), "")
        columns = ceil(self.count() / _ROWS)
        # With a bar that shows as needed, Qt would keep room for it and so break the columns a row early.
        scrolls, policy = columns > _MOST_COLUMNS, Qt.ScrollBarPolicy
        self.setHorizontalScrollBarPolicy(policy.ScrollBarAlwaysOn if scrolls else policy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOff)
        bar = self.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent) if scrolls else 0
        width, height = min(columns, _MOST_COLUMNS) * self._cell.width(), _ROWS * self._cell.height()
        self.setFixedSize(width + 4, height + bar + 4)

    @property
    def chosen(self) -> str:
        return next((item.data(_NAME) for item in self.selectedItems()), "")

    def _add(self, text: str, name: str | None) -> QListWidgetItem:
        item = QListWidgetItem(text, self)
        item.setData(_NAME, name)
        item.setSizeHint(self._cell)
        if name is None:
            item.setFlags(Qt.ItemFlag.NoItemFlags)
        return item

    def _add_heading(self, title: str) -> None:
        if self.count() % _ROWS == _ROWS - 1:
            # A heading does not end a column.
            self._add("", None)
        self._add(title, None)


class TagBoard(QFrame):
    """A popup with the tag sets side by side. A click in the last one confirms the sense."""

    def __init__(
        self,
        session: Session,
        window: QWidget,
        form: str,
        shown: TagPair,
        chosen: Callable[[str, str], object],
    ) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self._session, self._chosen, tags = session, chosen, session.project.tags
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "picker")
        self.pos_list = _TagList(tags, "pos", shown.pos)
        self.sem_list = _TagList(tags, "sem", shown.sem) if tags.of("sem") else None
        title = tr("Click the POS of {form}.", form=form)
        if self.sem_list:
            title = tr("Click the POS of {form}, and then its class.", form=form)
        lists = list(filter(None, (self.pos_list, self.sem_list)))
        columns = [
            controls.column(controls.label(each.accessibleName(), "muted"), each, spacing=4) for each in lists
        ]
        heading = controls.shrinkable(controls.label(title, "heading"))
        controls.set_content(
            self, controls.column(heading, controls.row(*columns, spacing=16), margin=10, spacing=6)
        )
        self.pos_list.itemActivated.connect(lambda _: lists[-1].setFocus())
        lists[-1].itemClicked.connect(self._choose)
        lists[-1].itemActivated.connect(self._choose)
        session.events.about_to_act.connect(self.close)
        session.events.changed.connect(self._follow)

    def open_near(self, word: QRect | None) -> None:
        """Opens below or above the word, given in global coordinates, and within the screen."""
        self.adjustSize()
        screen = self.screen().availableGeometry()
        word = word or QRect(screen.center(), QSize())
        below = word.bottom() + 4 + self.height() <= screen.bottom()
        x = min(word.center().x() - self.width() // 2, screen.right() - self.width())
        y = word.bottom() + 4 if below else word.top() - 4 - self.height()
        self.move(QPoint(max(x, screen.left()), max(y, screen.top())))
        self.show()
        self.pos_list.setFocus()

    def _choose(self, item: QListWidgetItem) -> None:
        if self.isVisible() and item.data(_NAME) is not None:
            sem = self.sem_list.chosen if self.sem_list else ""
            self._session.attempt(partial(self._chosen, self.pos_list.chosen, sem))

    def _follow(self, change: Change) -> None:
        """Closes when the word that it is about may have changed."""
        if change.turns or change.tags or change.everything:
            self.close()
