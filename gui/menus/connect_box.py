"""Asks for a server's address and the password, and connects without holding the window up."""

from functools import partial

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.db import PasswordError, Project, ServerAddress
from hualun.gui.session.worker import Worker
from hualun.gui.widgets import controls
from hualun.gui.widgets.drawing import scaled
from hualun.gui.widgets.overrides import safe_overrides


@safe_overrides
class ConnectBox(QDialog):
    """Once it is accepted, `project` is open. Problems show in the box, which keeps the answers."""

    def __init__(self, parent: QWidget | None, address: ServerAddress | None = None) -> None:
        super().__init__(parent)
        self.project: Project | None = None
        self._cancelled = False
        self._worker = Worker(self)
        self._worker.failed.connect(self._fail)
        self._worker.ended.connect(self._end)
        self.setWindowTitle(tr("Connect to a server"))
        self.setMinimumWidth(scaled(520))

        self.address = controls.named(QLineEdit(str(address or "")), tr("Address"))
        self.address.setPlaceholderText("postgresql://user@host/project")
        self.password = controls.named(QLineEdit(address.password if address else ""), tr("Password"))
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.message = controls.label(wrap=True)
        self.message.setMinimumHeight(scaled(40))
        self._connect = controls.button(tr("Connect"), self.start, primary=True)
        parts = (
            controls.label(tr("Address"), "heading"),
            self.address,
            controls.label(tr("Password"), "heading"),
            self.password,
            controls.label(tr("Hualun does not store it. Leave it empty if your .pgpass has it."), "muted"),
            self.message,
            controls.row(None, controls.button(tr("Cancel"), self.reject), self._connect),
        )
        controls.set_content(self, controls.column(*parts, margin=16, spacing=8))
        self._connect.setDefault(True)
        self.address.selectAll()

    def start(self) -> None:
        """Tries the address with the password, if there is one."""
        try:
            address = ServerAddress.parse(self.address.text())
        except HualunError as error:
            self._fail(error)
            return
        # A password that came in the address goes out of sight.
        self.password.setText(address.password or self.password.text())
        self.address.setText(str(address))
        self._connect.setEnabled(False)
        self._say(tr("Connecting…"), "muted")
        self._worker.compute(partial(Project, address.with_password(self.password.text())), self._take)

    def reject(self) -> None:
        """An attempt cannot be broken off, so the box stays until it has ended."""
        if self._worker.busy:
            self._cancelled = True
            self._say(tr("Cancelling…"), "muted")
        else:
            super().reject()

    def _take(self, project: Project) -> None:
        if self._cancelled:
            project.close()
        else:
            self.project = project

    def _end(self) -> None:
        self._connect.setEnabled(True)
        if self.project:
            self.accept()
        elif self._cancelled:
            self.reject()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, HualunError):
            raise error
        about_password = isinstance(error, PasswordError)
        self._say(str(error), "" if about_password and not self.password.text() else "error")
        controls.focus_and_select(self.password if about_password else self.address)

    def _say(self, text: str, role: str) -> None:
        self.message.setText(text)
        controls.set_role(self.message, role)
