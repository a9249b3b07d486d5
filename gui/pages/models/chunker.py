"""Why the chunker cut where it did."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hualun.core.i18n import mark, tr
from hualun.core.learning.contract import Activation, CutTrace, Job, WindowString
from hualun.gui.pages.models.subject import Subject, SubjectPage
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.activations import heat_map
from hualun.gui.widgets.drawing import bar
from hualun.gui.widgets.tables import Column, Table

_OUTPUTS = mark("a piece starts here"), mark("neither"), mark("a piece ends here")
_JOBS: dict[Job, str] = {"chunks": mark("Chunks"), "words": mark("Words")}


class Output(NamedTuple):
    name: str
    value: float
    threshold: float

    def cells(self) -> Sequence[str]:
        tick = "✓" if self.value > self.threshold else ""
        return self.name, f"{self.value:.3f}", f"{self.threshold:.2f}", tick, ""


class _Strings(Table[WindowString]):
    """The strings of a character's window, with their inputs."""

    def __init__(self, session: Session) -> None:
        name = tr("Window string")
        columns = [Column(name, 112, "large"), Column(tr("POS"), 50), Column(tr("Inputs"))]
        super().__init__(name, columns, lambda s: (s.text, session.project.tags.name(s.pos) or "–", ""))

    def paint_cell(self, painter: QPainter, rect: QRectF, row: int, column: int) -> None:
        super().paint_cell(painter, rect, row, column)
        if column == 2 and len(inputs := self.items[row].inputs):
            image = heat_map(Activation("", "", np.asarray(inputs)[None]), theme.colours())
            painter.drawImage(rect.adjusted(6, 6, -6, -6), image)


class _Outputs(Table[Output]):
    """A character's three outputs against their thresholds."""

    def __init__(self) -> None:
        figures = (Column(title, 90, right=True) for title in (tr("Output"), tr("Threshold")))
        columns = [Column("", 170), *figures, Column("", 30, "strong"), Column()]
        super().__init__(tr("Output"), columns, Output.cells)

    def paint_cell(self, painter: QPainter, rect: QRectF, row: int, column: int) -> None:
        super().paint_cell(painter, rect, row, column)
        if column == 4:
            output, colours = self.items[row], theme.colours()
            value, threshold = output.value, output.threshold
            space = QRectF(rect.x() + 6, rect.center().y() - 4, min(rect.width() - 20, 420), 8)
            bar(painter, space, value, colours.accent if value > threshold else colours.muted)
            painter.fillRect(QRectF(space.x() + space.width() * threshold, space.y() - 4, 2, 16), colours.ink)


class ChunkerPage(SubjectPage):
    """The Chunk inspector tab."""

    def __init__(self, session: Session, subject: Subject) -> None:
        super().__init__(session, subject, column=62)
        self._trace: CutTrace | None = None
        self.strings, self.outputs = _Strings(session), _Outputs()
        self.job = controls.combo(tr("Model"), map(tr, _JOBS.values()), self.inspect)
        self.pieces = controls.label(role="title")
        head = controls.row(self.job, controls.shrinkable(self.pieces), grow=self.pieces)
        top = controls.split("chunker", {self.activations: 980, self.strings: 380}, self.activations)
        rows = controls.split("chunker rows", {top: 380, controls.panel(head, self.outputs): 170}, top, True)
        controls.set_content(self, controls.panel(self.field, rows))
        self.menus = {tr("&Inspector"): session.bind(self, self)}
        self.activations.picked.connect(self._pick)

    def inspect(self) -> None:
        turn, model = self.subject.turn, self.project.models.cut_model(list(_JOBS)[self.job.currentIndex()])
        if not turn or not model or self.blind:
            untrained = tr(
                "This model is not trained yet. It learns from complete trees, or from confirmed words."
            )
            notice = self.notice if model else untrained
            self.activations.show_notice(
                tr("Activations are hidden in blind mode.") if self.blind else notice
            )
            self.strings.show_items(())
            self.outputs.show_items(())
            self.pieces.clear()
            return
        text = "".join(turn.text.split())
        self._trace = trace = model.trace(text, self.project.lexicon.listing)
        self.pieces.setText(" | ".join(text[start:end] for start, end in pairwise([0, *trace.ends])))
        self.activations.show_layers(list(text), trace.layers)
        self._pick(len("".join(turn.text[: turn.words[self.subject.word].start].split())))

    @command("Type a text to inspect", "F2", hint="type a text")
    def type_text(self) -> None:
        controls.focus_and_select(self.field)

    @command("Between the chunker and the word segmenter", "F3", hint="chunks or words")
    def next_job(self) -> None:
        controls.cycle(self.job)

    def _pick(self, character: int) -> None:
        if trace := self._trace:
            self.activations.move_to(character)
            self.strings.show_items(trace.windows[character], -1)
            values, thresholds = trace.outputs[character].tolist(), trace.thresholds.tolist()
            outputs = map(Output, map(tr, _OUTPUTS), values, thresholds)
            self.outputs.show_items(list(outputs), -1)
