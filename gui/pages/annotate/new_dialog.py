"""Takes a typed or pasted dialog."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QWidget

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls


class NewDialog(QDialog):
    """Keeps its text when it is cancelled: Esc is also how one leaves an input method."""

    made = Signal(object)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.setWindowTitle(tr("New dialog"))
        self.title = QLineEdit(placeholderText=tr("Title"))
        self.text = QPlainTextEdit(tabChangesFocus=True, placeholderText="A: 喂你明天有空吗\nB: 下午行")
        self.text.setProperty("role", "text")
        self.text.setAccessibleName(tr("Text"))
        self.title.setAccessibleName(tr("Title"))
        self.message = controls.label(tr("A turn a line: raw, segmented or tagged."), "muted", wrap=True)
        make = controls.button(tr("Make (Ctrl+Enter)"), self._make, primary=True)
        cancel = controls.button(tr("Cancel"), self.reject)
        for button in (make, cancel):
            button.setAutoDefault(False)  # Enter in the title goes on to the text
        foot = controls.row(self.message, cancel, make, grow=self.message)
        controls.set_content(
            self, controls.column(self.title, self.text, foot, margin=12, spacing=8, grow=self.text)
        )
        self.title.returnPressed.connect(self.text.setFocus)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self._make)
        self.resize(640, 420)

    def _make(self) -> None:
        title, text = self.title.text(), controls.raw_text(self.text)

        def take(dialog: int) -> None:
            self.made.emit(dialog)
            self.title.clear()
            self.text.clear()
            self.accept()

        try:
            self._session.tasks.edit(
                self.windowTitle(), len(text), lambda own: own.dialogs.new(title, text), take
            )
        except HualunError as error:
            self.message.setText(str(error))
            controls.set_role(self.message, "error")
