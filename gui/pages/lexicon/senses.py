"""The table of senses, beside the uses of the selected one."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt

from hualun.core.i18n import count_of, mark, tr
from hualun.core.lexicon import Sense
from hualun.core.search.senses import find_senses
from hualun.core.turns import Place
from hualun.db import Change, Step
from hualun.gui.pages.base import Page
from hualun.gui.pages.lexicon.entry_commands import EntryCommands
from hualun.gui.pages.lexicon.examples import PinnedExamples
from hualun.gui.pages.shared.concordance import Concordance, Uses
from hualun.gui.pages.shared.readings import Readings
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.session.tasks import QUICK
from hualun.gui.widgets import controls
from hualun.gui.widgets.drawing import time_text
from hualun.gui.widgets.input_method import InputMethodSwitch
from hualun.gui.widgets.tables import Column, Table
from hualun.gui.widgets.tag_questions import guidelines

_FILTERS = {
    "all": mark("All senses"),
    "ambiguous": mark("Ambiguous"),
    "unused": mark("Unused"),
    "added": mark("Newly added"),
}
_ORDERS = {
    "uses": mark("By frequency"),
    "pinyin": mark("By pinyin"),
    "tags": mark("By tags"),
    "newest": mark("Newest first"),
}


class SensesPage(Page):
    """The tab on which senses are found and edited."""

    shows_words = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._readings = Readings(session, lambda: self.refresh(Change()))
        columns = [
            Column(tr("Word"), 96, "large"),
            Column(tr("Pinyin"), 104, "muted"),
            Column(tr("POS"), 56),
            Column(tr("Class"), 90),
            Column(tr("Gloss")),
            Column(tr("Note"), 120, "muted"),
            Column(tr("Uses"), 64, right=True),
        ]
        empty = tr("No sense is here. Ctrl+N adds one, and confirmed words add theirs.")
        self.table = Table[int](tr("Senses"), columns, self._line, empty)
        self.table.by_cell = True
        self.find_field = controls.search_field(
            tr("Find by characters, pinyin, tag or gloss"), self._list_anew, self.table
        )
        self._input_method = InputMethodSwitch(self.find_field)
        self.kind = controls.combo(tr("Filter"), map(tr, _FILTERS.values()), self._list_anew)
        self.order = controls.combo(tr("Order"), map(tr, _ORDERS.values()), self._list_anew)
        self.count = controls.label(role="muted")
        self.headword, self.about = controls.label(role="headword"), controls.label(role="muted", wrap=True)
        self.guide = controls.label(role="muted", wrap=True)
        self.uses = Concordance(session, tr("No word has this sense."), Column("", 1), lambda _: "")
        self.uses.setSelectionMode(self.uses.SelectionMode.ExtendedSelection)
        self.examples = PinnedExamples(session, self.uses)
        self._worker = session.tasks.worker()
        self._wanted: int | None = None
        """The sense to select once the table has been listed."""

        toolbar = controls.row(self.find_field, self.kind, self.order, self.count, grow=self.find_field)
        head = controls.column(*map(controls.shrinkable, (self.headword, self.about, self.guide)), spacing=4)
        contexts = controls.column(self.examples, self.uses, grow=self.uses, paper=True)
        left, right = controls.panel(toolbar, self.table), controls.panel(head, contexts)
        controls.set_content(self, controls.split("lexicon", {left: 860, right: 500}, left))
        self.setFocusProxy(self.table)
        entries = EntryCommands(session, self.table, self.uses, self.select)
        self.menus = {
            tr("&Lexicon"): [
                action for owner in (entries, self.examples, self) for action in session.bind(owner, self)
            ]
        }
        self.table.moved.connect(self._show_sense)
        self.table.typed.connect(self._start_finding)
        self.table.chosen.connect(lambda: session.attempt(entries.edit_cell))

    @property
    def sense(self) -> Sense | None:
        return self.project.lexicon.by_id.get(self.table.current or 0)

    def place(self) -> Place | None:
        return self.uses.current or next(iter(self.uses.items), None)

    def show_place(self, place: Place) -> None:
        turn, lexicon = self.project.turns.get(place.turn), self.project.lexicon
        form, word = turn.form(place.word), turn.words[place.word]
        self._show_entry(form, lexicon.find(form, word.pos, word.sem))

    def show_step(self, step: Step) -> None:
        if step.form and (not self.sense or self.sense.form != step.form):
            self._show_entry(step.form, None)

    def select(self, sense: Sense) -> None:
        """Selects a sense, and clears the filters if they would hide it."""
        self._wanted = sense.id
        if sense.id not in self.table.items:
            self.kind.setCurrentIndex(0)
            self.find_field.setText(sense.form)
        self._wanted = sense.id
        self._list()

    def refresh(self, change: Change) -> None:
        self.table.redraw()
        if change.forms or change.tags or change.everything:
            self._list()
        self._show_sense(row=None)

    @command("Find a sense", "Ctrl+F", hint="find")
    def find_sense(self) -> None:
        self._input_method.turn(True)
        controls.focus_and_select(self.find_field)

    @command("Next filter: all, ambiguous, unused, newly added", "F3", hint="filter")
    def next_kind(self) -> None:
        controls.cycle(self.kind)

    @command("Next order of the senses", "F4")
    def next_order(self) -> None:
        controls.cycle(self.order)

    @command("Between the senses and the uses", "F6", hint="uses")
    def swap_focus(self) -> None:
        controls.swap_focus(self.table, self.uses)

    def _show_entry(self, form: str, sense: Sense | None) -> None:
        self.kind.setCurrentIndex(0)
        self.find_field.setText(form)
        self._wanted = sense.id if sense else None
        self._list()

    def _start_finding(self, text: str) -> None:
        # The first letter came from the table, past the input method, so the rest must come the same way.
        self._input_method.turn_off_while_focused()
        self.find_field.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.find_field.setText(text)

    def _list_anew(self) -> None:
        self.table.go_to(-1)
        self._list()

    def _list(self) -> None:
        lexicon = self.project.lexicon
        senses = list(lexicon.by_id.values())
        kind, order = list(_FILTERS)[self.kind.currentIndex()], list(_ORDERS)[self.order.currentIndex()]
        listing = partial(
            find_senses, lexicon, senses, self.project.uses, self.find_field.text(), kind, order
        )
        self._worker.compute(listing, self._show_senses, quick=len(senses) < QUICK)

    def _show_senses(self, ids: Sequence[int]) -> None:
        self.table.show_keeping(ids)
        if self._wanted in ids:
            self.table.go_to(ids.index(self._wanted))
        self._wanted = None
        self.count.setText(count_of(len(ids), "sense"))

    def _line(self, key: int) -> Sequence[str]:
        sense = self.project.lexicon.by_id.get(key) or Sense("", "")
        note = sense.note or (tr("unchecked") if sense.unchecked else "")
        return (
            sense.form,
            self._readings.of(sense),
            sense.pos,
            sense.sem,
            sense.gloss,
            note,
            f"{self.project.uses[key]:,}",
        )

    def _show_sense(self, row: int | None = 0) -> None:
        sense = self.sense
        about = [self._readings.of(sense), sense.gloss] if sense else []
        if sense and sense.added:
            about.append(tr("added by {who}, {when}", who=sense.added.who, when=time_text(sense.added.when)))
        self.headword.setText(str(sense or ""))
        self.about.setText(" · ".join(filter(None, about)))
        self.guide.setText("\n".join(guidelines(self.project.tags, sense.pos, sense.sem)) if sense else "")
        self.uses.show_items(Uses(self.project, sense.id) if sense else (), row)
        self.examples.show_sense(sense)
