"""Short ways to make and arrange the standard widgets."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QByteArray, QEvent, QSettings, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QTabBar,
    QToolTip,
    QWidget,
)

from hualun.gui.widgets.drawing import tooltip
from hualun.gui.widgets.overrides import safe_overrides

Widget = TypeVar("Widget", bound=QWidget)
Part = QWidget | None
"""A part of a row or column. None is a gap that stretches."""


def named(widget: Widget, name: str) -> Widget:
    """Gives a widget its name for screen readers."""
    widget.setAccessibleName(name)
    return widget


def text_field(hint: str) -> QLineEdit:
    made = named(QLineEdit(placeholderText=hint), hint)
    made.setProperty("role", "text")
    return made


@safe_overrides
class _Label(QLabel):
    """A label that ends in … when it is cut off, and then gives its whole text as a tooltip."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.wordWrap() or self.sizeHint().width() <= self.width() + 1:
            super().paintEvent(event)
            return
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip():
            cut = (
                self.heightForWidth(self.width()) > self.height()
                if self.wordWrap()
                else self.sizeHint().width() > self.width()
            )
            QToolTip.showText(event.globalPos(), tooltip(*self.text().splitlines()) if cut else "", self)
            return True
        return super().event(event)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label that never takes its text for HTML."""
    made = _Label(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def shrinkable(made: QLabel) -> QLabel:
    """Lets a label of the user's text be cut off, rather than widen the window."""
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


def rule() -> QFrame:
    made = QFrame()
    made.setProperty("role", "rule")
    made.setFixedHeight(1)
    return made


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def button(text: str, pressed: Callable[[], object], primary: bool = False) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", "primary" if primary else "")
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: pressed())
    return made


def combo(name: str, items: Iterable[str], changed: Callable[[], object]) -> QComboBox:
    made = named(QComboBox(), name)
    made.setToolTip(name)
    made.addItems(list(items))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.currentIndexChanged.connect(lambda _: changed())
    return made


def search_field(hint: str, changed: Callable[[], object], results: QWidget) -> QLineEdit:
    made = named(QLineEdit(placeholderText=hint, clearButtonEnabled=True), hint)
    made.textChanged.connect(lambda _: changed())
    made.returnPressed.connect(results.setFocus)
    return made


def focus_and_select(field: QLineEdit) -> None:
    field.setFocus()
    field.selectAll()


def cycle(choices: QComboBox) -> None:
    choices.setCurrentIndex((choices.currentIndex() + 1) % choices.count())


def swap_focus(first: QWidget, second: QWidget) -> None:
    (second if first.hasFocus() else first).setFocus()


def tabs(titles: Iterable[str], role: str = "") -> QTabBar:
    made = QTabBar(drawBase=False, expanding=False)
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    for title in titles:
        made.addTab(title)
    return made


def raw_text(edit: QPlainTextEdit) -> str:
    """The text as typed. toPlainText would change U+2028 and no-break spaces."""
    return edit.document().toRawText().replace("\u2029", "\n")


def typed_text(event: QKeyEvent) -> str:
    """What a key writes, unless it is part of a chord."""
    chord = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
    return event.text().strip() if event.text().isprintable() and not chord else ""


def column(*parts: Part, margin: int = 0, spacing: int = 0, grow: Part = None, paper: bool = False) -> QFrame:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin, spacing, grow, paper)


def row(*parts: Part, margin: int = 0, spacing: int = 8, grow: Part = None, paper: bool = False) -> QFrame:
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin, spacing, grow, paper)


def split(name: str, parts: dict[QWidget, int], grow: QWidget, vertical: bool = False) -> QSplitter:
    """A splitter of parts, each with its first size. The user's sizes are remembered under `name`."""
    made = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    made.setHandleWidth(1)
    made.setChildrenCollapsible(False)
    for index, part in enumerate(parts):
        made.addWidget(part)
        # Side by side, all give way in proportion, so that a narrow window leaves room for the work.
        made.setStretchFactor(index, int(part is grow or not vertical))
    made.setSizes(list(parts.values()))
    if isinstance(state := QSettings().value(f"layout/{name}"), QByteArray):
        made.restoreState(state)
    made.splitterMoved.connect(lambda: QSettings().setValue(f"layout/{name}", made.saveState()))
    return made


def set_content(widget: QWidget, content: QWidget) -> None:
    layout = QBoxLayout(QBoxLayout.Direction.TopToBottom, widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.addWidget(content)


def scrolling(content: QWidget, name: str) -> QScrollArea:
    made = named(QScrollArea(widgetResizable=True), name)
    made.setWidget(content)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


def panel(head: QWidget, body: QWidget) -> QFrame:
    """A body under its heading or its controls."""
    return column(row(head, margin=8), body, grow=body, paper=True)


def _box(
    direction: QBoxLayout.Direction, parts: Iterable[Part], margin: int, spacing: int, grow: Part, paper: bool
) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "paper" if paper else "")
    layout = QBoxLayout(direction, frame)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        else:
            layout.addWidget(part, int(part is grow))
    return frame
