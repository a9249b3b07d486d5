"""Turns a field's input method off while Latin letters are wanted, as in a tag's name."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodQueryEvent
from PySide6.QtWidgets import QLineEdit

from hualun.gui.widgets.overrides import safe_overrides


@safe_overrides
class InputMethodSwitch(QObject):
    """Decides whether a field's keys go through the input method. It starts on."""

    def __init__(self, field: QLineEdit) -> None:
        super().__init__(field)
        self._field, self.on, self._temporary = field, True, False
        field.installEventFilter(self)

    def turn(self, on: bool) -> None:
        self._temporary = False
        if on != self.on:
            self.on = on
            self._field.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, on)
            QGuiApplication.inputMethod().update(Qt.InputMethodQuery.ImEnabled)

    def turn_off_while_focused(self) -> None:
        self.turn(False)
        self._temporary = True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self._temporary:
            self.turn(True)
        # A QLineEdit tells the platform that it takes an input method, whatever its attribute says.
        if isinstance(event, QInputMethodQueryEvent) and not self.on:
            event.setValue(Qt.InputMethodQuery.ImEnabled, False)
            return True
        return False
