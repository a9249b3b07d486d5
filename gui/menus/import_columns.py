"""The preview's table of a file's columns, keys or tiers, where the user says what each becomes."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hualun.core.formats.document import COLUMN_ROLES, ColumnKind, MappedColumn
from hualun.core.i18n import mark, tr
from hualun.core.tags import LAYER_KINDS
from hualun.db import ImportPreview
from hualun.gui.widgets import controls
from hualun.gui.widgets.picker import Choice, Picker, menu
from hualun.gui.widgets.tables import Column, Table

_KINDS: dict[ColumnKind, str] = dict([*LAYER_KINDS.items(), ("skip", mark("Left out"))])
_ONLY_IN_EXPORTS = ("unchecked_words", "unchecked_layers", "dialog_index")
_READ_AS = 2
"""The index of the table's column that a single click changes."""


class ColumnChooser(QWidget):
    """Lists the columns with what they are read as, and keeps the user's changes for all the files."""

    changed = Signal()

    def __init__(self, picker: Picker) -> None:
        super().__init__()
        self._picker = picker
        self.roles: dict[str, str] = {}
        self.kinds: dict[str, ColumnKind] = {}
        self._columns: dict[str, MappedColumn] = {}
        self._read_as: dict[str, str] = {}
        columns = [Column(tr("Column"), 96), Column(tr("Example"), 0, "muted"), Column(tr("Read as"), 196)]
        self.table = Table[str](tr("Columns"), columns, self._line)
        self.table.setToolTip(tr("Click what a column is read as, or press Enter on it, to change that"))
        controls.set_content(self, self.table)
        self.table.chosen.connect(self._ask)
        self.table.clicked.connect(lambda index: self._ask() if index.column() == _READ_AS else None)

    def show_preview(self, preview: ImportPreview) -> None:
        self._columns = dict(preview.columns)
        self._read_as = {name: COLUMN_ROLES.get(column.role, "") for name, column in preview.columns.items()}
        self._read_as |= {name: _KINDS[kind] for name, kind in preview.layer_columns.items()}
        self.table.show_items(list(self._read_as), None)
        self.setVisible(bool(self._read_as))

    def _line(self, heading: str) -> Sequence[str]:
        example = self._columns[heading].example if heading in self._columns else ""
        title = self._read_as[heading]
        return heading, " ".join(example.split()), f"{tr(title) if title else '—'} ▾"

    def _ask(self) -> None:
        if (heading := self.table.current) is None:
            return
        # A tier, or a key of CoNLL-U, can only be a layer.
        roles = COLUMN_ROLES if heading in self._columns else {}
        as_role = [
            Choice(tr(title), partial(self._choose, heading, role=role), alias=role)
            for role, title in roles.items()
            if role not in _ONLY_IN_EXPORTS
        ]
        as_layer = [
            Choice(
                tr(title),
                partial(self._choose, heading, kind=kind),
                "" if kind == "skip" else tr("Layer"),
                alias=kind,
            )
            for kind, title in _KINDS.items()
        ]
        is_layer = self._read_as[heading] in _KINDS.values()
        choices = [*as_layer, *as_role] if is_layer else [*as_role, *as_layer]
        choices.append(Choice(tr("Automatic"), partial(self._choose, heading)))
        self._picker.ask(menu(tr("Read {column} as", column=heading), choices, (280, 100, 0)))

    def _choose(self, heading: str, role: str = "", kind: ColumnKind | None = None) -> None:
        """A role moves from the column that had it."""
        self.kinds.pop(heading, None)
        self.roles = {
            name: old
            for name, old in self.roles.items()
            if name != heading and (old != role or old == "keep")
        }
        if role:
            self.roles[heading] = role
        if kind:
            self.kinds[heading] = kind
        self.changed.emit()
