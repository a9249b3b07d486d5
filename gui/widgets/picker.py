"""Asks for a choice or a line of text, in place and without a modal box."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget
from shiboken6 import isValid

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.gui.widgets import controls
from hualun.gui.widgets.drawing import scaled
from hualun.gui.widgets.input_method import InputMethodSwitch
from hualun.gui.widgets.overrides import safe_overrides
from hualun.gui.widgets.tables import Column, Table

_ROWS = 9
Item = TypeVar("Item")


class Choice(NamedTuple):
    """One row of a question's list, and what choosing it does."""

    text: str
    act: Callable[[], object]
    """If it gives a `Question`, that is asked next, in the same place."""
    detail: str = ""
    right_text: str = ""
    help: str = ""
    alias: str = ""
    """Other words by which it is found."""
    loose: bool = False
    """Whether it only loosely fits what was typed, so that it is never selected unasked."""


class LazyChoices(Sequence[Choice], Generic[Item]):
    """Choices that are made only as they are shown, since there may be thousands."""

    def __init__(self, items: Sequence[Item], choice: Callable[[Item], Choice]) -> None:
        self._items, self._choice = items, choice

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        found = self._items[index]
        return list(map(self._choice, found)) if isinstance(index, slice) else self._choice(found)


class Question(NamedTuple):
    """What the picker asks: a choice from a list, or a line of text."""

    title: str
    choices: Callable[[str], Sequence[Choice]] | None = None
    """Given what has been typed."""
    answer: Callable[[str], object] | None = None
    """Takes the text, where there is nothing to choose from."""
    text: str = ""
    select: bool = True
    """Whether typing replaces that text."""
    near: QRect | None = None
    """In global coordinates."""
    widths: tuple[int, int, int] = (260, 260, 110)
    preselect: bool = True
    """Whether the first choice is selected before anything is typed."""
    take_last_choice: bool = False
    """Whether typing that leaves one choice takes it, with no Enter."""
    latin: bool = False
    """Whether a tag's name is asked for, so that the input method stays off until the user wants it."""
    browse: "Callable[[], Question] | None" = None
    """Asks the same by group, for those who would rather click than type."""
    rows: int = _ROWS
    """The most choices in view at once."""
    guide: str = ""
    """Guidelines that hold for every choice, under the title."""
    keyed: Mapping[str, Choice] | None = None
    """The choices that one key takes, if it is the first that is typed."""


def among(choices: Sequence[Choice]) -> Callable[[str], list[Choice]]:
    """Keeps the choices that hold every typed word, those that start so first."""

    def matching(typed: str) -> list[Choice]:
        words = typed.lower().split()
        found = [
            c
            for c in choices
            if all(word in f"{c.text} {c.detail} {c.right_text} {c.alias}".lower() for word in words)
        ]
        return sorted(found, key=lambda c: (c.text != typed, not c.text.lower().startswith(typed.lower())))

    return matching


def menu(title: str, choices: Sequence[Choice], widths: tuple[int, int, int] = (420, 0, 0)) -> Question:
    """A question with fixed choices, which typing narrows down."""
    return Question(title, among(choices), widths=widths)


def _is_browse_key(event: QEvent) -> bool:
    return isinstance(event, QKeyEvent) and QKeySequence(event.keyCombination()) == QKeySequence("Ctrl+G")


@safe_overrides
class _Field(QLineEdit):
    """The picker's line of text, which passes on the keys that work the list."""

    pressed = Signal(int)
    find_pressed = Signal()
    browse_pressed = Signal()
    left = Signal()
    _KEYS = (
        Qt.Key.Key_Return,
        Qt.Key.Key_Enter,
        Qt.Key.Key_Escape,
        Qt.Key.Key_Up,
        Qt.Key.Key_Down,
        Qt.Key.Key_PageUp,
        Qt.Key.Key_PageDown,
    )
    _composing = False

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._composing:
            return
        if event.key() in self._KEYS:
            self.pressed.emit(event.key())
        elif event.matches(QKeySequence.StandardKey.Find):
            self.find_pressed.emit()
        elif _is_browse_key(event):
            self.browse_pressed.emit()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and (self._composing or _is_browse_key(event)):
            event.accept()
            return True
        return super().event(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        self.pressed.emit(Qt.Key.Key_Down if forwards else Qt.Key.Key_Up)
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._composing = False
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.left.emit()


class Picker(QFrame):
    """The box that asks a question.

    It is a child of the window rather than a popup, in which input methods do not work.
    """

    refused = Signal(object)
    """An answer's error, where the question cannot be asked again."""

    def __init__(self, window: QWidget, where: Callable[[], object] = tuple) -> None:
        """`where` tells apart questions of the same words, such as the notes of two turns."""
        super().__init__(window)
        self._where, self._outdated = where, False
        self.setProperty("role", "picker")
        self.question: Question | None = None
        self._origin: QWidget | None = None
        self._key: object = None
        self._drafts: dict[object, str] = {}
        """What had been typed into questions that were left unanswered."""
        self.title, self.help = (
            controls.label(role="heading", wrap=True),
            controls.label(role="muted", wrap=True),
        )
        self.guide = controls.label(role="small", wrap=True)
        self.field = _Field()
        self.field.setProperty("role", "text")
        self._input_method = InputMethodSwitch(self.field)
        self.chinese = controls.button(tr("In Chinese (Ctrl+F)"), self._toggle_input_method)
        self.chinese.setCheckable(True)
        self.by_group = controls.button(tr("By group (Ctrl+G)"), self._browse)
        self.ok = controls.button(tr("OK"), self._accept, primary=True)
        for button in (self.chinese, self.by_group, self.ok):
            button.setAutoDefault(False)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._field_row = controls.row(self.field, self.by_group, self.chinese, self.ok, grow=self.field)
        self.list = Table[Choice](
            tr("Choices"), [], lambda c: (c.text, c.detail, c.right_text), tr("Nothing matches.")
        )
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusProxy(self.field)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        parts = self.title, self.guide, self._field_row, self.list, self.help
        controls.set_content(self, controls.column(*parts, margin=10, spacing=6, grow=self.list))
        self.field.textEdited.connect(self._filter)
        self.field.pressed.connect(self._press)
        self.field.find_pressed.connect(self._toggle_input_method)
        self.field.browse_pressed.connect(self._browse)
        self.field.left.connect(self._leave)
        self.list.moved.connect(self._explain)
        self.list.clicked.connect(self._accept)
        self.hide()

    def ask(self, question: Question) -> None:
        if not self.isVisible():
            self._origin = self.window().focusWidget()
        self.question = question
        self.title.setText(question.title)
        self.guide.setText(question.guide)
        self.guide.setVisible(bool(question.guide))
        self.field.setAccessibleName(question.title)
        self._key = question.title, question.text, self._where()
        resumed = self._key in self._drafts
        self.field.setText(self._drafts.pop(self._key, question.text))
        self.field.setModified(resumed)
        if question.select and not resumed:
            self.field.selectAll()
        self._input_method.turn(not question.latin)
        self.chinese.setVisible(question.latin)
        self.chinese.setChecked(False)
        self.by_group.setVisible(bool(question.browse))
        self.ok.setVisible(bool(question.answer))
        self.list.setVisible(bool(question.choices))
        first, _, last = question.widths
        self.list.set_columns(
            [Column("", first), Column("", 0, "muted"), Column("", last or 1, "muted", True)]
        )
        self._filter()
        self._open()

    def dismiss(self) -> None:
        """Closes the question, for when what was asked about may have changed."""
        self._outdated = True
        if self.isVisible():
            if self._origin and isValid(self._origin):
                self._origin.setFocus()
            self._leave()

    def _toggle_input_method(self) -> None:
        if self.question and self.question.latin:
            self._input_method.turn(not self._input_method.on)
            self.chinese.setChecked(self._input_method.on)
            self.field.selectAll()

    def _browse(self) -> None:
        if self.question and self.question.browse:
            self.ask(self.question.browse()._replace(near=self.question.near))

    def _leave(self) -> None:
        if (asked := self.question) and asked.answer and self.field.isModified():
            self._drafts[self._key] = self.field.text()
        self.hide()

    def _open(self) -> None:
        self._place()
        self.show()
        self.raise_()
        self.field.setFocus()

    def _place(self) -> None:
        window, question = self.window(), self.question
        assert question
        width = min(scaled(sum(question.widths) + 40), window.width() - 20)
        line = self.list.verticalHeader().defaultSectionSize()
        texts = sum(label.heightForWidth(width - 24) for label in (self.title, self.help))
        texts += self.guide.heightForWidth(width - 24) + 6 if question.guide else 0
        frame = texts + self._field_row.sizeHint().height() + 42
        near = QRect((window.width() - width) // 2, 80, width, 0)
        if question.near:
            near = question.near.translated(window.mapFromGlobal(QPoint())).adjusted(0, -6, 0, 6)
        # On the side with more room, so that the word asked about stays in sight.
        above, below = near.top(), window.height() - near.bottom()
        fitting = (max(above, below) - frame - 10) // line
        rows = max(min(len(self.list.items), question.rows, fitting), 1) if question.choices else 0
        self.list.setFixedHeight(rows * line)
        self.resize(width, frame + rows * line)
        y = near.bottom() if below >= above else near.top() - self.height()
        self.move(max(min(near.x(), window.width() - width - 10), 10), max(y, 10))

    def _filter(self) -> None:
        question, typed = self.question, self.field.text()
        assert question
        if question.keyed and typed in question.keyed:
            self.list.show_items([question.keyed[typed]])
            self._accept()
            return
        choices = question.choices(typed) if question.choices else ()
        preselect = choices and not choices[0].loose and (typed or question.preselect)
        self.list.show_items(choices, 0 if preselect else -1)
        self._explain()
        if question.take_last_choice and typed and len(self.list.items) == 1:
            self._accept()

    def _explain(self, error: str = "") -> None:
        choice = self.list.current
        keys = tr("Enter accepts, Esc cancels.")
        if self.list.items and not choice:
            keys = tr("Choose with the arrows or the mouse. Esc cancels.")
        self.help.setText(error or (choice and choice.help) or keys)
        controls.set_role(self.help, "error" if error else "muted")
        if self.question:
            self._place()

    def _press(self, key: int) -> None:
        steps: dict[int, int] = {
            Qt.Key.Key_Up: -1,
            Qt.Key.Key_Down: 1,
            Qt.Key.Key_PageUp: -_ROWS,
            Qt.Key.Key_PageDown: _ROWS,
        }
        if key == Qt.Key.Key_Escape:
            self._close()
        elif key not in steps:
            self._accept()
        elif self.list.items:
            row = self.list.row if steps[key] > 0 else max(self.list.row, 0)
            self.list.go_to((row + steps[key]) % len(self.list.items))

    def _accept(self) -> None:
        question, choice = self.question, self.list.current
        if not question or not (choice or question.answer):
            return
        self._close()
        self._outdated = False
        try:
            if choice:
                if isinstance(following := choice.act(), Question):
                    self.ask(following._replace(near=question.near))
            elif question.answer:
                question.answer(self.field.text())
        except HualunError as error:
            if self._outdated:
                self.field.setModified(True)
                self._leave()
                self.refused.emit(error)
            else:
                self._explain(str(error))
                self._open()

    def _close(self) -> None:
        self.field.setModified(False)
        self.dismiss()
