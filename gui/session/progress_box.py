"""Shows a long edit's progress. It is modal, since the edit holds the project's write lock."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget

from hualun.core.i18n import tr
from hualun.gui.session.worker import Worker
from hualun.gui.widgets import controls
from hualun.gui.widgets.overrides import safe_overrides


@safe_overrides
class ProgressBox(QDialog):
    """A title, a bar and a Cancel button for one worker."""

    def __init__(self, worker: Worker, title: str, window: QWidget) -> None:
        super().__init__(QApplication.activeModalWidget() or window)
        self._worker = worker
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setWindowTitle("Hualun")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(380)
        self._title, self._bar = controls.label(title, "heading", wrap=True), QProgressBar(textVisible=False)
        foot = controls.row(None, controls.button(tr("Cancel"), self.reject))
        controls.set_content(self, controls.column(self._title, self._bar, foot, margin=16, spacing=12))
        worker.progressed.connect(self._show_progress)
        worker.ended.connect(self.accept)

    def _show_progress(self) -> None:
        self._bar.setValue(round(100 * self._worker.fraction))

    def reject(self) -> None:
        """Cancels the edit. The box stays until that has been rolled back."""
        self._title.setText(tr("Cancelling…"))
        self._worker.interrupt()
