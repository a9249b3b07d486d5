"""What a file holds as it will be read: its first turns, columns, tiers, new tags and problems."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from hualun.core.editing.times import clock_text
from hualun.core.formats.catalog import FORMATS
from hualun.core.i18n import tr
from hualun.core.tags import Layer, pair_name
from hualun.core.turns import Status, Turn
from hualun.db import ImportPreview
from hualun.gui.menus.import_columns import ColumnChooser
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.picker import Picker
from hualun.gui.widgets.tables import Column, Table
from hualun.gui.widgets.tag_questions import LAYER_TITLES, tag_question


def _words(turn: Turn) -> str:
    if all(word.status == Status.SUGGESTED for word in turn.words):
        return turn.text
    pairs = zip(turn.forms[:60], turn.words, strict=False)
    return "  ".join("/".join(filter(None, (form, pair_name(word.pos, word.sem)))) for form, word in pairs)


def _times(turn: Turn) -> str:
    return "–".join(clock_text(ms) for ms in (turn.start_ms, turn.end_ms) if ms is not None)


def _layer_values(turn: Turn) -> str:
    values = (
        f"{turn.text[each.start : each.end]}/{each.label}" if each.is_span else each.label or each.text
        for each in turn.annotations[:20]
    )
    return " · ".join(" ".join(value.split()) for value in values if value)


class PreviewPanel(QWidget):
    """Shows what one file would bring in, and takes the choice of columns, tiers and tag names."""

    changed = Signal()
    """The user has chosen other columns or tiers, or mapped a tag."""

    def __init__(self, session: Session, box: QWidget) -> None:
        super().__init__()
        self._project, self._picker = session.project, Picker(box)
        self.toggled: dict[str, bool] = {}
        """The tiers that the user has ticked or unticked, in any of the files."""
        self.tag_map: dict[Layer, dict[str, str]] = {}
        self._taken: dict[str, bool] = {}
        self.summary = controls.label(role="heading", wrap=True)
        self.error = controls.label(role="error", wrap=True)
        self.turns = Table[Sequence[str]](
            tr("First turns"), [Column("", 80, "muted"), Column()], lambda row: row
        )
        self.problems = Table[Sequence[str]](tr("Problems"), (), lambda row: row)
        columns = [Column("", 28, "strong"), Column(tr("Tiers to read as speakers"))]
        self.tiers = Table[str](
            columns[1].title, columns, lambda name: ("☑" if self._taken[name] else "☐", name)
        )
        columns = [Column(tr("New tags"), 80), Column("", 0, "muted"), Column(tr("Import as"), 84, "strong")]
        self.tags = Table[tuple[Layer, str]](columns[0].title, columns, self._tag_line)
        self.tags.setToolTip(
            tr("Double-click a tag, or press Enter on it, to map it onto one of the project's")
        )
        self.columns = ColumnChooser(self._picker)
        self.problems.setMaximumHeight(self.problems.verticalHeader().defaultSectionSize() * 5)
        left = controls.column(self.turns, self.problems, spacing=8)
        self._side = controls.column(self.columns, self.tiers, self.tags, spacing=8)
        tables = controls.row(left, self._side, grow=left)
        controls.set_content(self, controls.column(self.summary, self.error, tables, spacing=6, grow=tables))
        for hidden in (self.error, self.problems, self._side):
            hidden.hide()
        self.tiers.chosen.connect(self._toggle_tier)
        self.tiers.clicked.connect(lambda index: None if index.column() else self._toggle_tier())
        self.columns.changed.connect(self.changed)
        self.tags.chosen.connect(self._map_tag)

    def show_preview(self, preview: ImportPreview) -> None:
        facts = [
            tr(FORMATS[preview.format].title) if preview.format else "",
            preview.encoding,
            preview.counts,
        ]
        self.summary.setText(" · ".join(filter(None, facts)))
        self.error.setText(preview.error)
        self.error.setVisible(bool(preview.error))
        self._show_turns(preview)
        self.columns.show_preview(preview)
        problems = [(str(error.line), error.problem) for error in preview.problems]
        if problems:
            self.problems.set_columns([Column(tr("Line"), 60, "muted", right=True), Column(tr("Problem"))])
        else:
            self.problems.set_columns([Column("", 20), Column(tr("How the file was read"))])
        self.problems.show_items([*problems, *(("", remark) for remark in preview.remarks)], -1)
        self._taken = dict(preview.tiers)
        self.tiers.show_items(list(preview.tiers), None)
        new = {
            (layer, name)
            for layer, names in (*preview.new_tags.items(), *self.tag_map.items())
            for name in names
        }
        self.tags.show_items(sorted(new, key=lambda tag: (list(LAYER_TITLES).index(tag[0]), tag[1])), None)
        for table in (self.problems, self.tiers, self.tags):
            table.setVisible(bool(table.items))
        columns = self.columns.table.items
        self._side.setFixedWidth(self.fontMetrics().horizontalAdvance("n" * (54 if columns else 40)))
        self._side.setVisible(bool(columns or self.tiers.items or self.tags.items))

    def _show_turns(self, preview: ImportPreview) -> None:
        """Times and layers have a column only if the file has some."""
        columns = [Column("", 80, "muted"), Column()]
        rows = [[turn.speaker, _words(turn)] for turn in preview.turns] or [
            [sense.form, f"{pair_name(sense.pos, sense.sem)}  {sense.pinyin}  {sense.gloss}"]
            for sense in preview.senses
        ]
        for width, describe in ((170, _layer_values), (124, _times)):
            if any(texts := list(map(describe, preview.turns))):
                columns.append(Column("", width, "muted"))
                for row, text in zip(rows, texts, strict=True):
                    row.append(text)
        self.turns.show_items([])
        self.turns.set_columns(columns)
        self.turns.show_items(list(map(tuple, rows)), -1)

    def _tag_line(self, tag: tuple[Layer, str]) -> Sequence[str]:
        layer, name = tag
        return name, tr(LAYER_TITLES[layer]), self.tag_map.get(layer, {}).get(name, "")

    def _toggle_tier(self) -> None:
        if name := self.tiers.current:
            self.toggled[name] = self._taken[name] = not self._taken[name]
            self.changed.emit()

    def _map_tag(self) -> None:
        if tag := self.tags.current:
            title = tr("Import {tag} as", tag=tag[1])
            self._picker.ask(
                tag_question(title, self._project.tags, tag[0], partial(self._set_mapping, *tag), new=True)
            )

    def _set_mapping(self, layer: Layer, theirs: str, ours: str) -> None:
        self.tag_map.setdefault(layer, {})[theirs] = ours
        self.changed.emit()
