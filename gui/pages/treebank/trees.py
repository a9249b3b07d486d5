"""The list of turns beside one turn's tree, bracket text and chunks."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QHideEvent

from hualun.core.i18n import count_of, mark, tr
from hualun.core.suggest.tree_proposals import proposed_chunks
from hualun.core.trees import chunk_spans, chunks
from hualun.core.turns import Place, Turn
from hualun.db import Change
from hualun.gui.pages.base import Page
from hualun.gui.pages.treebank.bracket_text import BracketText
from hualun.gui.pages.treebank.tree_commands import PhraseCommands, SelectCommands
from hualun.gui.pages.treebank.tree_layout import Chunking, TreeLayout
from hualun.gui.pages.treebank.tree_view import TreeView
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls, theme
from hualun.gui.widgets.drawing import time_text
from hualun.gui.widgets.overrides import safe_overrides
from hualun.gui.widgets.tables import Column, Table

_FILTERS = {
    "anything": mark("All turns"),
    "no tree": mark("Without a tree"),
    "draft": mark("Drafts"),
    "complete": mark("Complete"),
}


@safe_overrides
class TreesPage(Page):
    """The tab on which trees are drawn and edited.

    The turn that shows keeps its suggested POS tags and the chunker's proposal until the user leaves it, so
    that Space takes what was read.
    """

    shows_words = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.canvas, self.text = TreeView(), BracketText(session)
        self.table = Table[int](tr("Turns"), [Column("", 24, "muted"), Column()], self._line, tr("No turns."))
        self.find_field = controls.search_field(tr("Filter by text"), self._list, self.canvas)
        self.having = controls.combo(tr("Filter"), map(tr, _FILTERS.values()), self._list)
        self.count, self.state = controls.label(role="muted"), controls.label(role="muted")
        self.heading, self.chunks = controls.label(role="title"), controls.label(role="muted")
        self._titles: dict[int, str] = {}
        self._held: TreeLayout | None = None
        """The figure that the user is reading."""

        toolbar = controls.column(
            self.find_field, controls.row(self.having, self.count, grow=self.having), spacing=6
        )
        head = controls.row(controls.shrinkable(self.heading), self.state, grow=self.heading)
        below = controls.row(controls.shrinkable(self.chunks), self.text.problem)
        foot = controls.column(self.text, below, margin=8, spacing=6, grow=self.text, paper=True)
        drawn = controls.panel(head, self.canvas)
        work = controls.split("tree", {drawn: 480, foot: 130}, drawn, vertical=True)
        controls.set_content(
            self, controls.split("trees", {controls.panel(toolbar, self.table): 300, work: 1060}, work)
        )
        self.setFocusProxy(self.canvas)
        self.menus = {
            tr("&Select"): session.bind(SelectCommands(self.canvas), self.canvas),
            tr("&Phrases"): session.bind(PhraseCommands(session, self.canvas), self.canvas),
            tr("&Tree"): session.bind(self, self),
        }
        controls.offer_on_right_click(self.canvas, self.menus[tr("&Phrases")])
        self.table.moved.connect(self._show_turn)
        for signal in (self.table.chosen, self.table.clicked, self.text.finished):
            signal.connect(lambda: self.canvas.setFocus())

    def place(self) -> Place | None:
        return Place(self.canvas.turn.id, self.canvas.selection.start) if self.canvas.figure else None

    def show_place(self, place: Place) -> None:
        if place.turn == self.table.current and not place.word:
            return
        if place.turn not in self.table.items:
            self.find_field.clear()
            self.having.setCurrentIndex(0)
        if place.turn in self.table.items:
            self.table.go_to(self.table.items.index(place.turn))
            self.canvas.select_words(place.word, place.word)

    def refresh(self, change: Change) -> None:
        if change.listed:
            self._titles = self.project.dialogs.titles()
        # A turn that no longer passes the filter stays, so that the list does not shift under the user.
        if change.everything or change.reshaped:
            self._list()
        self.table.redraw(change.turns)
        self._show_turn()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._held = None

    @command("Mark the tree complete and go on", "Ctrl+Return", hint="complete")
    def complete(self) -> None:
        self.project.trees.set_complete(self.canvas.turn.id, True)
        done, turns = set(self.project.turns.ids(having="complete")), self.table.items
        later = (row for row in range(self.table.row + 1, len(turns)) if turns[row] not in done)
        self.table.go_to(next(later, self.table.row + 1))

    @command("Make the tree a draft again", "Ctrl+Backspace")
    def reopen(self) -> None:
        self.project.trees.set_complete(self.canvas.turn.id, False)

    @command("Next turn", "PgDown", "Alt+Down", hint="next turn")
    def next(self) -> None:
        self.table.go_to(self.table.row + 1)

    @command("Previous turn", "PgUp", "Alt+Up")
    def previous(self) -> None:
        self.table.go_to(max(self.table.row - 1, 0))

    @command("Edit the bracket text", "F2", hint="edit text")
    def edit_text(self) -> None:
        self.text.setFocus()

    @command("Filter the turns by text", "Ctrl+F")
    def find_turn(self) -> None:
        controls.focus_and_select(self.find_field)

    @command("Next filter: all, without a tree, drafts, complete", "F3")
    def next_filter(self) -> None:
        controls.cycle(self.having)

    @command("Between the tree and the list of turns", "F6")
    def swap_focus(self) -> None:
        controls.swap_focus(self.canvas, self.table)

    @command("Save the tree as a picture…", "Ctrl+S")
    def save_picture(self) -> None:
        figure = self._figure(self.canvas.turn, proposal=False)
        paint = partial(
            figure.paint, colours=theme.LIGHT, shown=QRectF(QPointF(), figure.size), selection=None
        )
        file_dialogs.save_picture(self.session, self, "tree", figure.size.toSize(), paint)

    def _list(self) -> None:
        last = self.session.position.last("tree").turn
        having = list(_FILTERS)[self.having.currentIndex()]
        self.table.show_keeping(self.project.turns.ids(None, having, self.find_field.text().strip()))
        self.count.setText(count_of(len(self.table.items), "turn"))
        if last in self.table.items:
            self.table.go_to(self.table.items.index(last))

    def _line(self, key: int) -> Sequence[str]:
        turn = self.session.turn_cache.find(key) or Turn("")
        unfinished = "…" if turn.phrases else ""
        return "✓" if turn.complete else unfinished, turn.text[:60]

    def _figure(self, turn: Turn, proposal: bool = True) -> TreeLayout:
        clauses, held = self.project.tags.clauses, self._held
        if not proposal or self.project.settings.get("blind", False):
            suggested, proposed = [""] * len(turn.words), []
        elif held and held.turn.id == turn.id and held.forms == turn.forms:
            suggested, proposed = list(held.pos), list(held.chunking.proposed)
            if not all(self.project.tags.find("pos", name) for name in suggested):  # Renamed or deleted.
                suggested, _ = self._suggest(turn)
        else:
            suggested, proposed = self._suggest(turn)
        pos = [word.pos if word.confirmed else suggested[n] for n, word in enumerate(turn.words)]
        own = chunk_spans(turn.phrases, len(pos), clauses) if turn.phrases else []
        return TreeLayout(turn, pos, Chunking(own, proposed), clauses)

    def _suggest(self, turn: Turn) -> tuple[list[str], list[tuple[int, int]]]:
        """Each word's likeliest POS, and the chunker's proposal."""
        tags = [word.pair for word in turn.words]
        if not all(word.confirmed for word in turn.words):
            tags = self.session.suggestions.suggester.best([turn])[0]
        chunker = self.project.models.chunker()
        return [pos for pos, _ in tags], proposed_chunks(turn, chunker) if chunker else []

    def _show_turn(self) -> None:
        turn = self.session.turn_cache.find(self.table.current or 0)
        was = self._held.turn if self._held else None
        if turn and was and turn.id == was.id and was.complete and not turn.complete:
            self.session.say(tr("The tree was complete, and is now a draft. Undo takes that back."))
        self._held = self._figure(turn) if turn else None
        self.canvas.show_figure(self._held)
        self.text.show_turn(turn)
        self.session.position.move("tree", Place(turn.id) if turn else None)
        turn = turn or Turn("")
        self.heading.setText(
            " · ".join(filter(None, [turn.speaker, turn.number, self._titles.get(turn.dialog)]))
        )
        self.chunks.setText(" | ".join(chunks(turn, self.project.tags.clauses)) if turn.phrases else "")
        state = tr("Complete") if turn.complete else tr("Draft") if turn.phrases else ""
        if stamp := turn.tree_stamp:
            state = tr("Completed by {who}, {when}", who=stamp.who, when=time_text(stamp.when))
        self.state.setText(state)
