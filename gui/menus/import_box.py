"""Previews files as they will be read, lets the user override that, and imports them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QPlainTextEdit, QWidget

from hualun.core.formats.catalog import FORMATS
from hualun.core.formats.document import ImportOptions, PosColumn, Style
from hualun.core.i18n import count_of, mark, tr
from hualun.core.turns import Place
from hualun.db import ImportOutcome, ImportPreview, Project
from hualun.gui.menus.import_preview import PreviewPanel
from hualun.gui.session.session import Session
from hualun.gui.session.tasks import LARGE
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import scaled

_ENCODINGS = {
    "utf-8": "UTF-8",
    "gb18030": "GBK",
    "cp950": "Big5",
    "big5hkscs": "Big5-HKSCS",
    "utf-16": "UTF-16",
}
_STYLES: dict[Style, str] = {"raw": mark("Spaces are pauses"), "segmented": mark("Spaces mark words")}
_POS_COLUMNS: dict[PosColumn, str] = {"xpos": "XPOS", "upos": "UPOS"}


def _with_tiers(
    project: Project, paths: Sequence[Path], options: ImportOptions, toggled: Mapping[str, bool]
) -> ImportOptions:
    """Each file keeps its own tiers of speech, apart from those that the user has toggled."""
    if not toggled:
        return options
    found = (tier for path in paths for tier in project.preview(path, options).tiers.items())
    return replace(options, tiers={name for name, taken in found if toggled.get(name, taken)})


class ImportBox(QDialog):
    """The Import window: it previews each file, imports them all and shows the report."""

    def __init__(self, session: Session, paths: Sequence[Path], parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._paths, self._worker = session, paths, session.tasks.worker()
        self.setWindowTitle(tr("Import"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.file = controls.combo(tr("File"), (), self._preview)
        self.file.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        readable = {name: tr(format.title) for name, format in FORMATS.items() if format.read}
        self.format = self._override(tr("Format"), readable)
        self.encoding = self._override(tr("Encoding"), _ENCODINGS)
        self.spaces = self._override(tr("Spaces"), {key: tr(title) for key, title in _STYLES.items()})
        self.pos_column = self._override(tr("POS"), _POS_COLUMNS)
        self.unchecked = QCheckBox(tr("Take the tags as &unchecked"))
        self.skip, self.again = QCheckBox(tr("&Skip bad lines")), QCheckBox(tr("Import &again"))
        self.panel, self.report = PreviewPanel(session, self), QPlainTextEdit(readOnly=True)
        self.report.setAccessibleName(tr("Report"))
        self.go = controls.button(tr("Import"), self._start, primary=True)
        self.leave = controls.button(tr("Cancel"), self.reject)

        overrides = self.format, self.encoding, self.spaces, self.pos_column
        self._choices = controls.row(self.file, *overrides, grow=self.file)
        self._boxes = controls.row(self.unchecked, self.skip, self.again, spacing=16)
        body = controls.column(self.panel, self.report)
        foot = controls.row(self._boxes, None, self.leave, self.go)
        controls.set_content(
            self, controls.column(self._choices, body, foot, margin=12, spacing=10, grow=body)
        )
        for hidden in (self.report, self.again, self.pos_column):
            hidden.hide()
        self.resize(scaled(1080), scaled(600))
        self.go.setDefault(True)
        self.go.setFocus()
        self.skip.toggled.connect(self._preview)
        self.panel.changed.connect(self._preview)
        self.finished.connect(self._worker.stop)
        self._offer(paths)

    def _offer(self, paths: Sequence[Path]) -> None:
        self._paths, count = paths, len(paths)
        with QSignalBlocker(self.file):
            self.file.clear()
            self.file.addItems(
                [f"{n}/{count}  {path.name}" if count > 1 else path.name for n, path in enumerate(paths, 1)]
            )
        self.go.setText(tr("Import {files}", files=count_of(count, "file")))
        self._preview()

    def _override(self, name: str, choices: Mapping[Any, str]) -> QComboBox:
        made = controls.combo(name, [tr("{name}: automatic", name=name)], self._preview)
        for key, title in choices.items():
            made.addItem(title, key)
        return made

    def _options(self) -> ImportOptions:
        return ImportOptions(
            format=self.format.currentData(),
            encoding=self.encoding.currentData(),
            style=self.spaces.currentData(),
            pos_column=self.pos_column.currentData(),
            tag_map={layer: dict(names) for layer, names in self.panel.tag_map.items()},
            skip_bad_lines=self.skip.isChecked(),
            unchecked=self.unchecked.isChecked(),
            again=self.again.isChecked(),
            layer_kinds=dict(self.panel.columns.kinds),
            columns=dict(self.panel.columns.roles),
        )

    def _preview(self) -> None:
        path, options = self._paths[self.file.currentIndex()], self._options()
        toggled = dict(self.panel.toggled)
        self.panel.summary.setText(tr("Reading…"))
        self._session.tasks.look_up(
            self._worker,
            False,
            lambda own: own.preview(path, _with_tiers(own, [path], options, toggled)),
            self._show,
        )

    def _show(self, preview: ImportPreview) -> None:
        self.panel.show_preview(preview)
        self.pos_column.setVisible(preview.format == "conllu")
        self.again.setVisible(self.again.isVisible() or bool(preview.repeats))

    def _start(self) -> None:
        paths, options, toggled = self._paths, self._options(), self.panel.toggled
        self._worker.stop()
        self._session.tasks.edit(
            tr("Importing"),
            LARGE,
            lambda own: own.import_files(paths, _with_tiers(own, paths, options, toggled)),
            self._tell,
        )

    def _tell(self, outcomes: Sequence[ImportOutcome]) -> None:
        """Closes the box, unless the report may hold something that the preview has not shown."""
        self.finished.connect(lambda _: self._show_first_turn(outcomes))
        several = len(outcomes) > 1
        if any(each.error or (several and len(each.report) > 1) for each in outcomes):
            self._show_report(outcomes)
            return
        counts = count_of(len(outcomes), "file") if several else tr("; ").join(outcomes[0].report)
        self.finished.connect(lambda _: self._session.say(tr("Imported: {counts}.", counts=counts)))
        # While a result is being handled, an open box keeps the window from going anywhere.
        QTimer.singleShot(0, self, self.accept)

    def _show_report(self, outcomes: Sequence[ImportOutcome]) -> None:
        """Failures come first, and stay on offer: the user may yet skip lines, or name another format."""
        failed = [each for each in outcomes if each.error]
        self.report.clear()
        for each in (*failed, *(each for each in outcomes if not each.error)):
            style = QTextCharFormat()
            style.setForeground(theme.colours().error if each.error else theme.colours().ink)
            text = "\n      ".join([each.error or f"{each.path.name}:", *each.report])
            self.report.textCursor().insertText(f"{text}\n", style)
        self.report.moveCursor(QTextCursor.MoveOperation.Start)
        self.report.show()
        self.report.setMaximumHeight(scaled(150) if failed else self.maximumHeight())
        self.leave.setText(tr("Close"))
        if failed:
            self._offer([each.path for each in failed])
        else:
            for widget in (self._choices, self.panel, self._boxes, self.go):
                widget.hide()
            self.resize(scaled(720), scaled(360))
        self.leave.setFocus()

    def _show_first_turn(self, outcomes: Sequence[ImportOutcome]) -> None:
        scan = self._session.project.turns.scan
        batches = (
            batch for each in outcomes for dialog in each.dialogs for batch in scan(dialog, "anything")
        )
        if turns := next(batches, None):
            self._session.jump("Annotate", Place(turns[0].id))
