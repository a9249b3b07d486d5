"""Shows a long edit's progress. It is modal, since the edit holds the project's write lock."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget

from hualun.core.learning.contract import Progress
from hualun.core.wording import tr
from hualun.gui import widgets
from hualun.gui.background import Worker
from hualun.gui.overrides import safe_overrides


@safe_overrides
class ProgressBox(QDialog):
    def __init__(self, worker: Worker, title: str, window: QWidget) -> None:
        super().__init__(QApplication.activeModalWidget() or window)
        self._worker = worker
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setWindowTitle("Hualun")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(380)
        self._title, self._bar = widgets.label(title, "heading", wrap=True), QProgressBar(textVisible=False)
        foot = widgets.row(None, widgets.button(tr("Cancel"), self.reject))
        widgets.set_content(self, widgets.column(self._title, self._bar, foot, margin=16, spacing=12))
        worker.progressed.connect(self._show_progress)
        worker.ended.connect(self.accept)

    def _show_progress(self, progress: Progress) -> None:
        self._bar.setValue(round(100 * progress.done))

    def reject(self) -> None:
        """Stays until the edit has been rolled back."""
        self._title.setText(tr("Cancelling…"))
        self._worker.interrupt()
