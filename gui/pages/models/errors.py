"""The Errors tab: where a model goes wrong in new dialogs, by tags, by word and in context."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from hualun.core.i18n import count_of, tr
from hualun.core.learning.mistakes import ErrorAnalysis, Mistake, analyse_errors
from hualun.core.tags import TagIds, pair_name
from hualun.core.turns import Place
from hualun.db import Change
from hualun.gui.pages.base import Page
from hualun.gui.pages.models.evaluation_controls import EvaluationControls
from hualun.gui.pages.shared.concordance import Concordance
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import face
from hualun.gui.widgets.tables import Column, Table


class Matrix(Table[int]):
    """A confusion matrix of the tags that were confused: rows are right tags, columns chosen ones."""

    def __init__(self, session: Session) -> None:
        super().__init__(
            tr("Confusion matrix"), [], self.line, tr("Run trains on some dialogs and tests on the rest.")
        )
        self._project, self.by_cell = session.project, True
        self._counts: Counter[TagIds] = Counter()
        self._worst = 1

    @property
    def pair(self) -> TagIds | None:
        column = self.currentIndex().column()
        return (self.current, self.items[column - 1]) if self.current is not None and column else None

    @property
    def headings(self) -> list[str]:
        return [tr("right \\ chosen"), *map(self._name, self.items)]

    def show_counts(self, counts: Counter[TagIds]) -> None:
        wrong = Counter({(right, chosen): n for (right, chosen), n in counts.items() if right != chosen})
        tags = Counter(tag for pair in wrong.elements() for tag in pair)
        self._counts, self._worst = counts, max(wrong.values(), default=1)
        self.show_items([tag for tag, _ in tags.most_common()], -1)
        corner, *names = self.headings
        cells = (Column(name, max(round(face().width(name)) + 16, 46), right=True) for name in names)
        self.set_columns([Column(corner, 104, "strong"), *cells])
        for (right, chosen), _ in wrong.most_common(1):
            self.go_to(self.items.index(right), self.items.index(chosen) + 1)

    def line(self, right: int) -> Sequence[str]:
        return self._name(right), *(str(self._counts[right, chosen] or "") for chosen in self.items)

    def paint_cell(self, painter: QPainter, rect: QRectF, row: int, column: int) -> None:
        if column == row + 1:
            painter.setOpacity(0.45)
        elif column and (count := self._counts[self.items[row], self.items[column - 1]]):
            heat = QColor(theme.colours().doubt)
            heat.setAlphaF(0.1 + 0.4 * count / self._worst)
            painter.fillRect(rect.adjusted(1, 1, -1, -2), heat)
        super().paint_cell(painter, rect, row, column)
        painter.setOpacity(1)

    def _name(self, tag: int) -> str:
        return self._project.tags.name(tag) or "_"


class ErrorsPage(Page):
    """A confusion matrix and a list of words, each of which leads to its mistakes."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._analysis: ErrorAnalysis | None = None
        self._mistakes: dict[Place, Mistake] = {}
        self.matrix, self.toolbar = Matrix(session), EvaluationControls(session, self.run)
        self.layers = controls.combo(
            tr("Tag set"), [tr("POS tags"), tr("Semantic classes")], self._show_matrix
        )
        self.summary, self.method = controls.label(), controls.label(role="muted", wrap=True)
        columns = [
            Column(tr("Word"), 80, "large"),
            Column(tr("Errors"), 60, right=True),
            Column(tr("Commonest"), 0, "muted"),
        ]
        self.words = Table[tuple[str, int]](tr("Errors by word"), columns, self._line, "")
        last = Column(tr("right → chosen"), 200, "muted")
        self.uses = Concordance(
            session, tr("Choose a cell or a word."), last, lambda p: self._confusion_text(self._mistakes[p])
        )
        toolbar = controls.row(
            self.layers, controls.shrinkable(self.summary), self.toolbar, grow=self.summary
        )
        head = controls.column(toolbar, self.method, spacing=4)
        top = controls.split("errors", {self.matrix: 960, self.words: 400}, self.matrix)
        controls.set_content(
            self, controls.panel(head, controls.split("mistakes", {top: 360, self.uses: 190}, top, True))
        )
        self.setFocusProxy(self.matrix)
        self.menus = {tr("E&rrors"): session.bind(self, self)}
        self.matrix.selectionModel().currentChanged.connect(self._show_cell)
        self.words.moved.connect(self._show_word)
        self.matrix.chosen.connect(lambda: self.uses.setFocus())
        self.words.chosen.connect(lambda: self.uses.setFocus())

    def place(self) -> Place | None:
        return self.uses.current

    def refresh(self, change: Change) -> None:
        """A mistake whose word has been re-cut, or has moved, can no longer be shown."""
        turns = self.project.turns.many({place.turn for place in self._mistakes})
        forms = {Place(turn.id, n): form for turn in turns for n, form in enumerate(turn.forms)}
        self._mistakes = {place: m for place, m in self._mistakes.items() if forms.get(place) == m.form}
        self.uses.show_keeping([place for place in self.uses.items if place in self._mistakes])

    @command("Run the open test", "Ctrl+R", hint="run")
    def run(self) -> None:
        self.toolbar.run(analyse_errors, self._show_analysis)

    @command("Between POS tags and semantic classes", "F3", hint="other tags")
    def next_layer(self) -> None:
        controls.cycle(self.layers)

    @command("Between the matrix and the words", "F6", hint="words")
    def swap_focus(self) -> None:
        controls.swap_focus(self.matrix, self.words)

    @command("Save the table…", "Ctrl+S", hint="save table")
    def save_table(self) -> None:
        rows = [self.matrix.headings, *map(self.matrix.line, self.matrix.items)]
        file_dialogs.save_table(self.session, self, "confusions", rows)

    def _show_analysis(self, analysis: ErrorAnalysis) -> None:
        mistakes = analysis.mistakes
        self._analysis, self._mistakes = analysis, {mistake.place: mistake for mistake in mistakes}
        self.summary.setText(
            tr(
                "{errors} in {words}, {new:,} on new words",
                errors=count_of(len(mistakes), "error"),
                words=count_of(analysis.confusions.total(), "word"),
                new=sum(mistake.new_word for mistake in mistakes),
            )
        )
        tested = count_of(analysis.dialogs, "dialog") if analysis.dialogs else tr("the end of the dialog")
        self.method.setText(
            tr("Left out of training: {tested}, and the senses that came only from there.", tested=tested)
        )
        self.words.show_items(Counter(mistake.form for mistake in mistakes).most_common(), -1)
        self._show_matrix()

    def _confusion_text(self, mistake: Mistake) -> str:
        return " → ".join(
            pair_name(*map(self.project.tags.name, pair)) for pair in (mistake.right, mistake.chosen)
        )

    def _line(self, word: tuple[str, int]) -> Sequence[str]:
        form, errors = word
        confusions = Counter(self._confusion_text(m) for m in self._mistakes.values() if m.form == form)
        return form, str(errors), max(confusions, key=confusions.__getitem__, default="")

    def _show_matrix(self) -> None:
        side, counts = self.layers.currentIndex(), Counter[TagIds]()
        for (right, chosen), count in self._analysis.confusions.items() if self._analysis else ():
            if right[side]:
                counts[right[side], chosen[side]] += count
        self.matrix.show_counts(counts)

    def _show_cell(self) -> None:
        side, pair = self.layers.currentIndex(), self.matrix.pair
        self.uses.show_items(
            [p for p, m in self._mistakes.items() if (m.right[side], m.chosen[side]) == pair]
        )

    def _show_word(self) -> None:
        if word := self.words.current:
            form, _ = word
            self.uses.show_items([place for place, mistake in self._mistakes.items() if mistake.form == form])
