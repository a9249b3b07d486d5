"""The list of turns beside one turn's tree, bracket text and chunks."""

from collections.abc import Sequence
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QHideEvent

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, mark, tr
from hualun.core.suggest.parsing import Proposal
from hualun.core.trees import Span, chunk_spans, chunks
from hualun.core.turns import Place, Turn
from hualun.db import Change
from hualun.gui.pages.base import Page
from hualun.gui.pages.treebank.bracket_text import BracketText
from hualun.gui.pages.treebank.held_tree import HeldTree, Proposals
from hualun.gui.pages.treebank.tree_commands import PhraseCommands, SelectCommands
from hualun.gui.pages.treebank.tree_layout import Chunking, TreeLayout
from hualun.gui.pages.treebank.tree_view import TreeView
from hualun.gui.session import file_dialogs
from hualun.gui.session.caches import TurnCache
from hualun.gui.session.chores import Steps
from hualun.gui.session.commands import command, offer_on_right_click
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
_REMEMBERED_TURNS, _TURNS_AHEAD = 100, 5
_MOST_WORDS_AHEAD = 60
_MOST_CHUNKED_WORDS = 1000
"""The line of chunks could show only the start of a longer turn."""


def _no_proposals(_turn: int, _forms: tuple[str, ...]) -> Proposals:
    return {}


class _TurnTable(Table[int]):
    """The turns, each with a sign for how far its tree is."""

    def __init__(self, turns: TurnCache) -> None:
        super().__init__(tr("Turns"), [Column("", 24, "muted"), Column()], self._line, tr("No turns."))
        self._turns = turns

    def prepare(self, items: Sequence[int]) -> None:
        self._turns.read_ahead(items)

    def _line(self, key: int) -> Sequence[str]:
        turn = self._turns.find(key) or Turn("")
        unfinished = "…" if turn.phrases else ""
        return "✓" if turn.complete else unfinished, turn.text[:60]


@safe_overrides
class TreesPage(Page):
    """The tab on which trees are drawn and edited."""

    shows_words = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.canvas, self.text = TreeView(), BracketText(session)
        self.table = _TurnTable(session.turn_cache)
        self.find_field = controls.search_field(tr("Filter by text"), self._list, self.canvas)
        self.having = controls.combo(tr("Filter"), map(tr, _FILTERS.values()), self._list)
        self.count, self.state = controls.label(role="muted"), controls.label(role="muted")
        self.heading, self.chunks = controls.label(role="title"), controls.label(role="muted")
        self._titles: dict[int, str] = {}
        self._held: HeldTree | None = None
        self._prepared: HeldTree | None = None
        """That of the next turn."""
        self._selection_on_arrival = self.canvas.selection
        self._proposals = lru_cache(_REMEMBERED_TURNS)(_no_proposals)
        """By a turn's id and words, so that undo finds the earlier proposals on coming back to it."""

        toolbar = controls.column(
            self.find_field, controls.row(self.having, self.count, grow=self.having), spacing=6
        )
        self.done = controls.button(tr("Complete and go on"), session.guarded(self.complete))
        controls.set_role(self.done, "small")
        head = controls.row(controls.shrinkable(self.heading), self.state, self.done, grow=self.heading)
        below = controls.row(controls.shrinkable(self.chunks), self.text.problem)
        foot = controls.column(self.text, below, margin=8, spacing=6, grow=self.text, paper=True)
        drawn = controls.panel(head, self.canvas)
        work = controls.split("tree", {drawn: 480, foot: 130}, drawn, vertical=True)
        controls.set_content(
            self, controls.split("trees", {controls.panel(toolbar, self.table): 300, work: 1060}, work)
        )
        self.setFocusProxy(self.canvas)
        self.phrase_commands = PhraseCommands(session, self.canvas, self._held_tree, self._show_turn)
        self.menus = {
            tr("&Select"): session.bind(SelectCommands(self.canvas), self.canvas),
            tr("&Phrases"): session.bind(self.phrase_commands, self.canvas),
            tr("&Tree"): session.bind(self, self),
        }
        on_tree = [action for action in self.menus[tr("&Tree")] if action.command.is_main]
        offer_on_right_click(self.canvas, [*self.menus[tr("&Phrases")], *on_tree, *session.word_jumps])
        self.table.moved.connect(self._show_turn)
        session.encoding.ready.connect(self._use_vectors)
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
            self._selection_on_arrival = self.canvas.selection

    def refresh(self, change: Change) -> None:
        if change.forms or change.tags or change.everything:
            self._prepared = None
        if change.dialog_list:
            self._titles = self.project.dialogs.titles()
        # A turn that no longer passes the filter stays, so that the list does not shift under the user.
        if change.everything or change.reordered_dialogs:
            self._list()
        self.table.redraw(change.turns)
        self._show_turn()

    def resuggest(self) -> None:
        self._prepared = None
        self.session.chores.start(self._prepare_next_turn)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._held = self._prepared = None
            self.session.chores.cancel(self._prepare_next_turn)

    @command("Mark the tree complete and go on", "Ctrl+Return", ".", hint="complete", needs="annotator")
    def complete(self) -> None:
        turn = self.canvas.turn
        with self.project.edit(tr("Complete a tree"), Place(turn.id)):
            self.project.trees.set(turn.id, turn.phrases)
            self.project.trees.set_complete(turn.id, True)
        done, turns = set(self.project.turns.ids(having="complete")), self.table.items
        later = (row for row in range(self.table.row + 1, len(turns)) if turns[row] not in done)
        self.table.go_to(next(later, self.table.row + 1))

    @command("Make the tree a draft again", "Ctrl+Backspace", needs="annotator")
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
        turn = self.canvas.turn
        figure = self._figure(turn, [word.pos if word.confirmed else "" for word in turn.words])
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

    def _figure(
        self, turn: Turn, pos: Sequence[str], proposed: Sequence[Span] = (), proposal: Proposal | None = None
    ) -> TreeLayout:
        clauses = self.project.tags.clauses
        own = chunk_spans(turn.phrases, len(pos), clauses) if turn.phrases else []
        return TreeLayout(turn, pos, Chunking(own, proposed), clauses, proposal)

    def _held_tree(self) -> HeldTree:
        if not self._held:
            self._show_turn()
        if not self._held:
            raise HualunError(tr("There is no turn here yet."))
        return self._held

    def _hold(self, turn: Turn) -> HeldTree:
        held = self._held
        if not (held and held.fits(turn)):
            prepared, self._prepared = self._prepared, None
            held = (
                prepared
                if prepared and prepared.turn == turn and prepared.fits(turn)
                else self._propose(turn)
            )
        held.show(turn)
        return held

    def _propose(self, turn: Turn) -> HeldTree:
        return HeldTree(self.session, turn, self._proposals(turn.id, tuple(turn.forms)))

    def _prepare_next_turn(self) -> Steps:
        """Has the next turn's tree proposed before the key that asks for it."""
        self._encode_ahead()
        yield
        for turn in self.session.turn_cache.many(self.table.items[self.table.row + 1 : self.table.row + 2]):
            if len(turn.words) <= _MOST_WORDS_AHEAD and not (self._prepared and self._prepared.turn == turn):
                self._prepared = self._propose(turn)

    def _encode_ahead(self) -> None:
        """The next turns' vectors should be there before they show, so that no proposal changes."""
        following = self.table.items[self.table.row + 1 : self.table.row + 1 + _TURNS_AHEAD]
        turns = filter(None, map(self.session.turn_cache.find, following))
        self.session.encoding.expect(["".join(turn.forms) for turn in turns if not turn.complete])

    def _use_vectors(self) -> None:
        """Shows the better proposal that the turn's vectors allow, unless the user has begun on the turn."""
        begun = (
            self.canvas.selection != self._selection_on_arrival
            or self.text.hasFocus()
            or self.session.prompts.picker.isVisible()
        )
        if self._held and not begun and self._held.use_vectors():
            self._show_turn()

    def _show_turn(self) -> None:
        turn = self.session.turn_cache.find(self.table.current or 0)
        was = self._held.turn if self._held else None
        if turn and was and turn.id == was.id and was.complete and not turn.complete:
            self.session.say(tr("The tree was complete, and is now a draft. Undo takes that back."))
        held = self._held = self._hold(turn) if turn else None
        turn = held.shown if held else None
        self.canvas.show_figure(
            self._figure(held.shown, held.pos, held.chunks, held.proposal) if held else None
        )
        if not (was and turn and was.id == turn.id):
            self._selection_on_arrival = self.canvas.selection
        self.text.show_turn(turn)
        self.session.chores.start(self._prepare_next_turn)
        self.session.position.move("tree", Place(turn.id) if turn else None)
        turn = turn or Turn("")
        self.heading.setText(
            " · ".join(filter(None, [turn.speaker, turn.number, self._titles.get(turn.dialog)]))
        )
        chunked = turn.phrases and len(turn.words) <= _MOST_CHUNKED_WORDS
        self.chunks.setText(" | ".join(chunks(turn, self.project.tags.clauses)) if chunked else "")
        self.state.setText(_state_text(held) if held else "")


def _state_text(held: HeldTree) -> str:
    turn, proposal = held.turn, held.proposal
    if stamp := turn.tree_stamp:
        return tr("Completed by {who}, {when}", who=stamp.who, when=time_text(stamp.when))
    if turn.complete:
        return tr("Complete")
    parts = [tr("Draft") if turn.phrases else tr("Proposed") if proposal else ""]
    if proposal and (doubtful := sum(map(proposal.is_doubtful, proposal.phrases))):
        parts.append(tr("{count} doubtful", count=doubtful))
    if proposal and (proposal.added or proposal.dropped):
        added = sum(map(proposal.is_new, proposal.phrases))
        parts.append(
            tr("the parser added {added}, dropped {dropped}", added=added, dropped=len(proposal.dropped))
        )
    return " · ".join(parts)
