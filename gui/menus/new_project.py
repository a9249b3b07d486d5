"""The New Project box, which asks for a name, the kind of work and the files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QRadioButton,
    QWidget,
)

from hualun.core.errors import HualunError
from hualun.core.i18n import mark, tr
from hualun.db import Project, files_in
from hualun.gui.session import file_dialogs, preferences
from hualun.gui.session.progress_box import ProgressBox
from hualun.gui.session.session import Session
from hualun.gui.session.worker import Worker
from hualun.gui.widgets import controls
from hualun.gui.widgets.drawing import scaled
from hualun.gui.widgets.overrides import safe_overrides

_NOT_IN_NAMES = '/\\:*?"<>|'


class WorkKind(NamedTuple):
    """One answer to what the project is for, and how a project for that is made."""

    title: str
    detail: str
    tags: str | None = None
    starter: bool = False
    needs_reference: bool = False


KINDS = (
    WorkKind(
        mark("Word senses in conversation"),
        mark("The Meeting tag sets. The starter, which is model-labelled, suggests from the first turn."),
        tags="meeting",
    ),
    WorkKind(
        mark("Syntax trees"),
        mark("The Treebank tag sets: 31 POS tags and the phrase labels."),
        tags="treebank",
    ),
    WorkKind(mark("My own tags"), mark("Tags come with what you import or type.")),
    WorkKind(
        mark("More of an earlier project"),
        mark("Takes that project's tag sets, and suggests from its work."),
        needs_reference=True,
    ),
    WorkKind(
        mark("Trying Hualun out"), mark("A copy of the starter: 160 model-written dialogs."), starter=True
    ),
)


class Opening(NamedTuple):
    """A project that is to replace the one in the window, with a message for the new window."""

    project: Project
    message: str = ""


def _make(
    path: Path, kind: WorkKind, reference: Path | None, files: Sequence[Path], annotator: str | None
) -> str:
    """Makes the project and gives the import's report. If anything fails, no project is left."""
    project = Project.create(path, kind.starter, kind.tags, annotator, reference)
    try:
        with project:
            # The window trains the reference's models afterwards, and the boundaries then catch up.
            project.reference.waits = False
            outcomes = project.import_files(files) if files else []
        if errors := [outcome.error for outcome in outcomes if outcome.error]:
            advice = tr("No project was made. Remove the file here; File > Import has more ways to read it.")
            raise HualunError(f"{errors[0]} {advice}")
    except BaseException:
        path.unlink()
        raise
    return " ".join(f"{outcome.path.name}: {' '.join(outcome.report)}" for outcome in outcomes)


@safe_overrides
class NewProjectBox(QDialog):
    """Makes a project with its files in it. Problems show in the box, which keeps the answers."""

    made = Signal(object)
    """Carries an Opening."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._annotator = preferences.name_for_files(session.project)
        self._folder = file_dialogs.last_folder()
        self._paths: list[Path] = []
        self._worker = Worker(self)
        self._worker.failed.connect(self._fail)
        self.setWindowTitle(tr("New project"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)

        self.name = controls.named(QLineEdit(), tr("Name"))
        self._place = controls.shrinkable(controls.label(role="muted"))
        self.kinds = QButtonGroup(self)
        self.files = controls.named(QListWidget(), tr("Files"))
        self.files.setFixedHeight(scaled(76))
        self._no_files = controls.label(tr("Drop transcripts here, or add them later."), "muted")
        self._remove = self._button(tr("&Remove"), self._remove_file)
        self.message = controls.label(role="error", wrap=True)
        create = controls.button(tr("Create"), self._create, primary=True)
        create.setDefault(True)
        parts = (
            controls.label(tr("Name"), "heading"),
            self.name,
            controls.row(self._place, self._button(tr("&Folder…"), self._ask_folder), grow=self._place),
            controls.label(tr("Kind of work"), "heading"),
            *map(self._kind_row, KINDS),
            controls.label(tr("Files"), "heading"),
            self.files,
            controls.row(
                self._no_files, None, self._remove, self._button(tr("&Add files…"), self._ask_files)
            ),
            self.message,
            None,
            controls.row(None, self._button(tr("Cancel"), self.reject), create),
        )
        controls.set_content(self, controls.column(*parts, margin=16, spacing=8))
        self.setMinimumWidth(scaled(620))
        self.kinds.button(0).setChecked(True)
        self.message.hide()
        self.name.textChanged.connect(self._show_place)
        self._show_place()
        self.add_files([])
        self.name.setFocus()

    def add_files(self, paths: Sequence[Path]) -> None:
        self._paths = list(dict.fromkeys([*self._paths, *files_in(paths)]))
        self.files.clear()
        self.files.addItems([path.name for path in self._paths])
        self.files.setCurrentRow(len(self._paths) - 1)
        for widget in (self.files, self._remove):
            widget.setVisible(bool(self._paths))
        self._no_files.setVisible(not self._paths)
        if paths and not self.name.text():
            self.name.setText(paths[0].stem)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.add_files([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    @staticmethod
    def _button(text: str, pressed: Callable[[], object]) -> QWidget:
        button = controls.button(text, pressed)
        button.setAutoDefault(False)
        return button

    def _kind_row(self, kind: WorkKind) -> QWidget:
        choice, detail = QRadioButton(tr(kind.title)), controls.label(tr(kind.detail), "muted", wrap=True)
        choice.setAccessibleDescription(tr(kind.detail))
        detail.setIndent(scaled(24))
        self.kinds.addButton(choice, KINDS.index(kind))
        return controls.column(choice, detail)

    def _path(self) -> Path:
        return self._folder / f"{self.name.text().strip().removesuffix('.hualun')}.hualun"

    def _show_place(self) -> None:
        self._place.setText(str(self._path() if self.name.text().strip() else self._folder))

    def _ask_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, tr("New project"), str(self._folder)):
            self._folder = Path(name)
            self._show_place()

    def _ask_files(self) -> None:
        self.add_files(file_dialogs.ask_paths(self, tr("Import")))

    def _remove_file(self) -> None:
        del self._paths[self.files.currentRow()]
        self.add_files([])

    def _create(self) -> None:
        name, kind, path = self.name.text().strip(), KINDS[self.kinds.checkedId()], self._path()
        if not name or not set(name).isdisjoint(_NOT_IN_NAMES):
            self._fail(
                HualunError(tr("Give the project a name, without any of {signs}", signs=_NOT_IN_NAMES))
            )
            self.name.setFocus()
            return
        reference = None
        if kind.needs_reference:
            reference = next(iter(file_dialogs.ask_projects(self, tr("Which earlier project?"))), None)
            if not reference:
                return
        waiting = ProgressBox(self._worker, tr("Making the project"), self)
        waiting.show()
        making = partial(_make, path, kind, reference, self._paths, self._annotator)
        self._worker.compute(making, partial(self._open, path))

    def _open(self, path: Path, report: str) -> None:
        self.made.emit(Opening(Project(path, self._annotator), report))
        self.accept()

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, HualunError):
            raise error
        self.message.setText(str(error))
        self.message.show()
