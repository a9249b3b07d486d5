"""The bracket text of a tree, which can be edited."""

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.text import brackets
from hualun.core.i18n import tr
from hualun.core.turns import Turn
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import utf16_length
from hualun.gui.widgets.overrides import safe_overrides

_MOST_WORDS_UNASKED = 500
"""Writing out a longer turn's tree after each edit would hold the window up."""


@safe_overrides
class BracketText(QPlainTextEdit):
    """The editor of bracket text, checked on every key. Enter or leaving stores it, if it is right."""

    finished = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName(tr("Bracket text"))
        self._session, self._project = session, session.project
        self._turn: Turn | None = None
        self._drafts: dict[Turn | None, str] = {}
        self.problem = controls.shrinkable(controls.label(role="error"))
        self.setProperty("role", "text")
        self.textChanged.connect(self._check)
        session.events.about_to_act.connect(self._store)

    def show_turn(self, turn: Turn | None) -> None:
        """Shows a turn's tree. Text with an error is kept for when its turn is shown again."""
        if turn != self._turn:
            if self._turn and self.problem.text():
                self._drafts[self._turn] = controls.raw_text(self)
            self._turn = turn
            self._revert()
            if turn in self._drafts:
                self.selectAll()
                self.insertPlainText(self._drafts.pop(turn))
        self.setEnabled(bool(turn))

    def _revert(self) -> None:
        turn = self._turn
        withheld = bool(turn and len(turn.words) > _MOST_WORDS_UNASKED and not self.hasFocus())
        self.setPlaceholderText(tr("Click here or press F2 for the bracket text.") if withheld else "")
        # What is stored needs no check.
        with QSignalBlocker(self):
            self.setPlainText(brackets.tree_text(turn, bare=True) if turn and not withheld else "")
        self._check()

    def _check(self) -> bool:
        marks, problem = [], ""
        try:
            if self._turn and self.document().isModified():
                labels = [tag.name for tag in self._project.tags.of("phrase")]
                brackets.read_phrases(self._turn, controls.raw_text(self), labels)
        except InputError as error:
            marks = [self._mark(error.line, error.column)]
            problem = tr("Column {column}: {problem}", column=error.column, problem=error.problem)
        except HualunError as error:
            problem = str(error)
        self.setExtraSelections(marks)
        self.problem.setText(problem)
        return not problem

    def _mark(self, line: int, column: int) -> QTextEdit.ExtraSelection:
        block = self.document().findBlockByNumber(line - 1)
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + utf16_length(block.text()[: max(column - 1, 0)]))
        cursor.movePosition(cursor.MoveOperation.NextCharacter, cursor.MoveMode.KeepAnchor)
        mark, style = QTextEdit.ExtraSelection(), QTextCharFormat()
        style.setBackground(theme.colours().error)
        style.setForeground(theme.colours().paper)
        mark.cursor, mark.format = cursor, style
        return mark

    def _store(self) -> None:
        if (turn := self._turn) and self.document().isModified() and self._check():
            text = controls.raw_text(self)
            self.document().setModified(False)
            self._session.attempt(lambda: self._project.trees.set_text(turn.id, text))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self.problem.text():
            # A command would act on the stored tree, which is not the one that shows here.
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.textCursor().block().layout().preeditAreaText():
            return
        if event.key() == Qt.Key.Key_Escape:
            self._revert()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            super().keyPressEvent(event)
        elif self._check():
            self._store()
            self._revert()
            self.finished.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.placeholderText() and not self.document().isModified():
            self._revert()
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self._store()
        super().focusOutEvent(event)
