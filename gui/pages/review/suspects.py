"""The queue of confirmed work that looks wrong."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox

from hualun.core.errors import HualunError
from hualun.core.explain.answer import percent
from hualun.core.i18n import count_of, tr
from hualun.core.review.suspects import SUSPECT_TITLES, Suspect
from hualun.core.turns import Place
from hualun.db import Change, Step
from hualun.gui.pages.base import Page
from hualun.gui.pages.shared.concordance import Concordance
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.tables import Column, Table
from hualun.gui.widgets.tag_questions import guidelines, sense_question


class _Queue(Table[Suspect]):
    """The suspects. A settled one stays, greyed, so that rows do not shift and undo has a place to show."""

    def __init__(self, session: Session) -> None:
        columns = [
            Column("", 28, "muted"),
            Column(tr("Before"), right=True),
            Column(tr("Found"), 190, "large"),
            Column(tr("After")),
            Column(tr("Proposed"), 190, "strong"),
            Column(tr("Why"), 220, "muted"),
            Column(tr("Wrong"), 64, "muted", right=True),
        ]
        super().__init__(tr("Suspects"), columns, self._line)
        self._review = session.project.review
        self.standing: dict[Suspect, bool] = {}
        self.marks: dict[Suspect, str] = {}
        """How each was settled here."""

    def stands(self, suspect: Suspect) -> bool:
        if suspect not in self.standing:
            self.standing[suspect] = self._review.stands(suspect)
        return self.standing[suspect]

    def paint_cell(self, painter: QPainter, rect: QRectF, row: int, column: int) -> None:
        painter.setOpacity(1 if self.stands(self.items[row]) else 0.4)
        super().paint_cell(painter, rect, row, column)
        painter.setOpacity(1)

    def _line(self, suspect: Suspect) -> Sequence[str]:
        sides = suspect.left, str(suspect.found), suspect.right, str(suspect.proposed)
        mark = "" if self.stands(suspect) else self.marks.get(suspect, "✓")
        return mark, *sides, tr(SUSPECT_TITLES[suspect.kind]), percent(suspect.chance)


class SuspectsPage(Page):
    """The Suspects tab: the queue, and the evidence against the current suspect."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._worker, self._asked = session.tasks.worker(tr("Looking for suspects")), False
        self.table = _Queue(session)
        self._found: Sequence[Suspect] = ()
        """The latest round's, likely or not."""
        self._searching = False
        self.unlikely = QCheckBox()
        self.unlikely.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.unlikely.toggled.connect(lambda _: self._show_queue())
        self.summary, self.reason = controls.label(role="muted"), controls.label(role="heading", wrap=True)
        self.guide = controls.label(role="muted", wrap=True)
        self.example = Concordance(session, "")
        self.example.horizontalHeader().hide()
        self.example.setFixedHeight(self.example.verticalHeader().defaultSectionSize())
        titles = {tr("Fix"): self.fix, tr("Dismiss"): self.dismiss, tr("Look again"): self.look}
        buttons = (controls.button(title, session.guarded(act)) for title, act in titles.items())
        notes = controls.column(
            *map(controls.shrinkable, (self.reason, self.guide)), None, margin=8, spacing=4
        )
        foot = controls.column(notes, self.example, grow=notes, paper=True)
        queue = controls.panel(controls.row(self.summary, None, self.unlikely, *buttons), self.table)
        controls.set_content(self, controls.split("suspects", {queue: 470, foot: 120}, queue, vertical=True))
        self.setFocusProxy(self.table)
        self.menus = {tr("&Review"): session.bind(self, self.table)}
        self.table.moved.connect(self._explain)
        self.table.typed.connect(lambda text: session.attempt(lambda: self.retag(text)))
        self.table.chosen.connect(lambda: session.jump("Annotate", self.place()))
        self._worker.abandoned.connect(self._tell_of_stop)

    def place(self) -> Place | None:
        suspect = self.table.current
        return (self.project.review.locate(suspect) or suspect.place) if suspect else None

    def show_step(self, step: Step) -> None:
        for row, suspect in enumerate(self.table.items):
            if suspect.place == step.place:
                self.table.go_to(row)

    def refresh(self, change: Change) -> None:
        # Most edits concern few rows, and asking about each row on screen would cost a frame.
        self.table.standing = {
            suspect: stands
            for suspect, stands in self.table.standing.items()
            if change.turns
            and not change.tags
            and change.turns.isdisjoint((suspect.place.turn, *(suspect.example or ())))
        }
        self.table.redraw()
        if not self._asked:
            self.look()

    @command("Fix it as proposed", "Return", hint="fix", needs="annotator")
    def fix(self) -> None:
        self._settle(self.project.review.fix)

    @command("Dismiss it for good", "Del", "Backspace", hint="dismiss", needs="annotator")
    def dismiss(self) -> None:
        self._settle(self.project.review.dismiss, "✕")

    @command("Give the word another sense…", "F2", typed="a–z", hint="retag", needs="annotator")
    def retag(self, typed: str = "") -> None:
        suspect, place = self._suspect, self.place()
        if not place or not suspect.found.tags:
            raise HualunError(tr("This is not about one word's sense. Ctrl+D shows it in its dialog."))

        def retag(pos: str, sem: str) -> None:
            self._settle(lambda _: self.project.words.confirm([place], pos, sem))

        [form] = suspect.found.forms
        question = sense_question(self.project.lexicon, form, suspect.proposed.tags, retag)
        self.session.prompts.ask(question._replace(text=typed, select=False))

    @command("Look for suspects again", "Ctrl+R", hint="look again")
    def look(self) -> None:
        self._asked = True
        self._found, self._searching, self.table.standing = (), True, {}
        self.table.show_items(())
        self._show_queue()
        self._await_round(self.project.review.rounds(unlikely=True))

    @command("Show or hide the suspects that are probably right", "F3", hint="unlikely ones")
    def toggle_unlikely(self) -> None:
        self.unlikely.toggle()

    @property
    def _suspect(self) -> Suspect:
        if not (suspect := self.table.current) or not self.table.stands(suspect):
            raise HualunError(tr("No open suspect is selected."))
        return suspect

    def _await_round(self, rounds: Iterator[list[Suspect]]) -> None:
        def take(found: list[Suspect] | None) -> None:
            if found is None:
                self._searching = False
                self._describe()
            else:
                self._found = found
                self._await_round(rounds)
                self._show_queue(keep_read=True)

        self._worker.compute(lambda: next(rounds, None), take)

    def _show_queue(self, keep_read: bool = False) -> None:
        """A new round leaves alone what the user has read, so that a key acts on the row that they saw."""
        table, everything = self.table, self.unlikely.isChecked()
        latest = {(suspect.place, suspect.found): suspect for suspect in self._found}
        read = [latest.pop((s.place, s.found), s) for s in table.items[: table.row + 1] if keep_read]
        shown = [suspect for suspect in latest.values() if everything or suspect.likely]
        table.show_keeping([*read, *shown])
        self._describe()

    def _describe(self) -> None:
        hidden = sum(not suspect.likely for suspect in self._found)
        self.unlikely.setText(tr("Also {n:,} that are probably right", n=hidden))
        self.unlikely.setVisible(hidden > 0)
        count = count_of(len(self.table.items), "suspect")
        summary = tr("{count}, the most suspect first", count=count)
        if self._searching:
            summary, empty = tr("{count} so far", count=count), tr("Looking for suspects")
        elif hidden:
            empty = tr("Nothing looks more likely wrong than right. F3 shows the weaker doubts.")
        else:
            empty = tr("Nothing is in the queue. Confirm more words, and Ctrl+R looks again.")
        self.summary.setText(summary if self.table.items else "")
        self.table.empty = empty
        self.table.viewport().update()

    def _tell_of_stop(self) -> None:
        self._searching = False
        self._describe()
        self.table.empty = tr("This was stopped before it had finished.")

    def _settle(self, settle: Callable[[Suspect], object], mark: str = "✓") -> None:
        table = self.table
        table.marks[self._suspect] = mark
        before = self.project.turns.get(self._suspect.place.turn)
        settle(self._suspect)
        if before.complete and not self.project.turns.get(before.id).complete:
            self.session.say(tr("The tree was complete, and is now a draft. Undo takes that back."))
        later = (row for row in range(table.row + 1, len(table.items)) if table.stands(table.items[row]))
        table.go_to(next(later, table.row))

    def _explain(self) -> None:
        suspect = self.table.current
        pairs = (*suspect.found.tags, *suspect.proposed.tags) if suspect and suspect.found.tags else ()
        lines = dict.fromkeys(line for pair in pairs for line in guidelines(self.project.tags, *pair))
        self.reason.setText(suspect.reason if suspect else "")
        self.guide.setText("\n".join(lines))
        self.example.show_items([suspect.example] if suspect and suspect.example else [], -1)
