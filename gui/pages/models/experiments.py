"""The papers' experiments, each at a click."""

from collections.abc import Sequence

from PySide6.QtWidgets import QSpinBox

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.learning import experiments
from hualun.core.learning.experiments import EXPERIMENTS, ResultCell, cell_text
from hualun.gui.pages.base import Page
from hualun.gui.pages.models.evaluation_controls import EvaluationControls
from hualun.gui.pages.shared.plots import Curve, Plot
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.drawing import face
from hualun.gui.widgets.tables import Column, Table


def _points(steps: Sequence[ResultCell], figures: Sequence[ResultCell]) -> list[tuple[float, float]]:
    return [(float(str(x)), y) for x, y in zip(steps, figures, strict=True) if isinstance(y, float)]


class ExperimentsPage(Page):
    """The Experiments tab."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.results: dict[str, experiments.ResultTable] = {}
        self.list = Table[str](tr("Experiments"), [Column("", 24, "muted"), Column()], self._line)
        self.splits = controls.named(QSpinBox(minimum=1, maximum=20), tr("Splits"))
        self.splits.setToolTip(
            tr("Tables 2 and 4 and the chunking test are averaged over this many random splits")
        )
        self.toolbar = EvaluationControls(
            session, self.run, controls.label(tr("Splits"), "muted"), self.splits
        )
        self.heading, self.caption = controls.label(role="title"), controls.label(role="muted", wrap=True)
        empty = tr("Enter runs this experiment on the project's confirmed data.")
        self.table = Table[Sequence[ResultCell]](
            tr("Results"), [], lambda row: [cell_text(c) for c in row], empty
        )
        self.plot = Plot(tr("Results"))
        head = controls.column(
            controls.row(controls.shrinkable(self.heading), self.toolbar, grow=self.heading),
            self.caption,
            spacing=4,
        )
        right = controls.panel(head, controls.split("results", {self.table: 380, self.plot: 720}, self.plot))
        controls.set_content(self, controls.split("experiments", {self.list: 250, right: 1110}, right))
        self.setFocusProxy(self.list)
        self.menus = {tr("E&xperiments"): session.bind(self, self)}
        self.list.moved.connect(self._show)
        self.list.chosen.connect(self.run)
        self.list.clicked.connect(lambda _: self._run_if_new())
        self.list.show_items(list(EXPERIMENTS))

    @command("Run the experiment", typed="Enter", hint="run")
    def run(self) -> None:
        name, splits = self.list.current or "", self.splits.value()

        def take(result: experiments.ResultTable) -> None:
            self.results[name] = result
            self.list.redraw()
            self._show()

        self.toolbar.run(lambda setup: EXPERIMENTS[name].run(setup, splits), take)

    @command("Test the next family of model", "Ctrl+M", hint="other model")
    def next_family(self) -> None:
        controls.cycle(self.toolbar.family)

    @command("Save the table…", "Ctrl+S", hint="save table")
    def save_table(self) -> None:
        result = self._result
        rows = ([round(c, 2) if isinstance(c, float) else cell_text(c) for c in row] for row in result.rows)
        file_dialogs.save_table(self.session, self, self.list.current or "", [result.columns, *rows])

    @command("Save the plot as a picture…", "Ctrl+Shift+S", hint="save plot")
    def save_plot(self) -> None:
        if not self._result.plotted:
            raise HualunError(tr("This experiment has no plot."))
        self.plot.save(self.session, self.list.current or "")

    @property
    def _result(self) -> experiments.ResultTable:
        if self.list.current not in self.results:
            raise HualunError(tr("Run the experiment first."))
        return self.results[self.list.current]

    def _run_if_new(self) -> None:
        if self.list.current not in self.results:
            self.run()

    def _line(self, name: str) -> Sequence[str]:
        return "✓" if name in self.results else "", tr(EXPERIMENTS[name].title)

    def _show(self) -> None:
        name = self.list.current or next(iter(EXPERIMENTS))
        result = self.results.get(name) or experiments.ResultTable(tr(EXPERIMENTS[name].title), (), ())
        self.heading.setText(result.title)
        self.caption.setText(result.caption)
        self.table.show_items(())
        self.table.set_columns(
            [
                Column(title, max(round(face().width(title)) + 24, 96) if title else 190, right=bool(title))
                for title in result.columns
            ]
        )
        self.table.show_items(result.rows, -1)
        self.plot.setVisible(bool(result.plotted))
        if result.plotted:
            across, *titles = result.columns
            steps, *columns = zip(*result.rows, strict=True)
            curves = [
                Curve(title, _points(steps, figures), group, dashed=not group)
                for group, (title, figures) in enumerate(zip(titles, columns, strict=True))
            ]
            self.plot.show_curves(across, result.plotted, curves)
