"""The word bank and the phrase bank, as the complete trees give them."""

from collections.abc import Sequence

from hualun.core.i18n import count_of, tr
from hualun.core.learning import jobs
from hualun.core.learning.characters.banks import BankPhrase, BankWord, phrase_bank, word_bank
from hualun.core.turns import Place
from hualun.db import Change
from hualun.gui.pages.base import Page
from hualun.gui.pages.shared.concordance import Concordance
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.tables import Column, Table

BankEntry = BankWord | BankPhrase
_EXAMPLES = 100


def _text(entry: BankEntry) -> str:
    return entry.form if isinstance(entry, BankWord) else entry.text


class BankPage(Page):
    """The tab of the word bank or of the phrase bank."""

    def __init__(self, session: Session, phrases: bool) -> None:
        super().__init__(session)
        self._phrases = phrases
        self._bank: Sequence[BankEntry] = ()
        self._worker = session.tasks.worker(tr("Reading the trees"))
        uses = Column(tr("Uses"), 70, right=True)
        columns = [Column(tr("Phrase"), 0, "large"), Column(tr("Label"), 80), uses]
        if not phrases:
            shares = (
                Column(title, 110, right=True)
                for title in (tr("starts a chunk"), tr("neither"), tr("ends one"))
            )
            columns = [Column(tr("Word"), 0, "large"), Column(tr("POS"), 80), uses, *shares]
        empty = tr("Nothing is here. The bank fills as you mark trees complete.")
        self.table = Table[BankEntry](columns[0].title, columns, self._line, empty)
        self.find_field = controls.search_field(tr("Find by characters or tag"), self._list, self.table)
        self.count = controls.label(role="muted")
        self.uses = Concordance(session, tr("Its uses in the trees show here."), page="Treebank")
        self.uses.setColumnHidden(3, phrases)
        left = controls.panel(controls.row(self.find_field, self.count, grow=self.find_field), self.table)
        right = controls.panel(controls.label(tr("In the trees"), "heading"), self.uses)
        controls.set_content(self, controls.split("bank", {left: 760, right: 600}, left))
        self.setFocusProxy(self.table)
        self.menus = {tr("&Bank"): session.bind(self, self)}
        self.table.moved.connect(self._show_uses)
        self.table.chosen.connect(lambda: session.jump("Treebank", self.place()))

    def place(self) -> Place | None:
        return self.uses.current

    def refresh(self, change: Change) -> None:
        def read() -> Sequence[BankEntry]:
            trees = jobs.training_turns("chunks", self.project.models.snapshot().corpus)
            return phrase_bank(trees) if self._phrases else word_bank(trees)

        def take(bank: Sequence[BankEntry]) -> None:
            self._bank = bank
            self._list()

        if change.tags or change.everything or "chunks" in change.jobs:
            self._worker.compute(read, take)

    @command("Find in the bank", "Ctrl+F", hint="find")
    def find_entry(self) -> None:
        controls.focus_and_select(self.find_field)

    @command("Between the bank and the uses", "F6", hint="uses")
    def swap_focus(self) -> None:
        controls.swap_focus(self.table, self.uses)

    def _tag(self, entry: BankEntry) -> str:
        return self.project.tags.name(entry.pos) if isinstance(entry, BankWord) else entry.label

    def _list(self) -> None:
        typed = self.find_field.text().strip()
        self.table.show_keeping([e for e in self._bank if typed in _text(e) or typed == self._tag(e)])
        self.count.setText(count_of(len(self.table.items), "entry", "entries"))

    def _line(self, entry: BankEntry) -> Sequence[str]:
        shares = entry.probabilities if isinstance(entry, BankWord) else ()
        return _text(entry), self._tag(entry), f"{entry.uses:,}", *(f"{share:.2f}" for share in shares)

    def _show_uses(self) -> None:
        text = _text(self.table.current) if self.table.current else ""
        self.uses.length = len(text)
        self.uses.show_items(self.project.trees.uses(text, self._phrases, _EXAMPLES) if text else [])
