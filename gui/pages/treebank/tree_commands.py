"""Commands that select in a tree and change its brackets."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from hualun.core.editing import tree_edits
from hualun.core.editing.selection import Cursor, TreeMoves
from hualun.core.editing.tree_edits import Edge, Phrases
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.suggest.tree_proposals import likely_labels, proposed_tree
from hualun.core.turns import Phrase, Turn
from hualun.gui.pages.treebank.held_tree import MOST_WORDS_UNASKED, HeldTree
from hualun.gui.pages.treebank.tree_view import TreeView
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import tag_texts
from hualun.gui.widgets.tag_questions import label_question

_EXAMPLES = 300


class SelectCommands:
    """The commands of the Select menu."""

    def __init__(self, canvas: TreeView) -> None:
        self._canvas = canvas

    @command("Select the next doubtful or changed phrase", "Tab", hint="next doubtful")
    def next_marked(self) -> None:
        self._to_marked(1)

    @command("Select the previous doubtful or changed phrase", "Shift+Tab", "Shift+Backtab")
    def previous_marked(self) -> None:
        self._to_marked(-1)

    @command("Select the next word", "Right")
    def right(self) -> None:
        self._move(TreeMoves.beside, 1)

    @command("Select the previous word", "Left")
    def left(self) -> None:
        self._move(TreeMoves.beside, -1)

    @command("Select the first word", "Home")
    def home(self) -> None:
        self._canvas.select_words(0, 0)

    @command("Select the last word", "End")
    def end(self) -> None:
        self._canvas.select(self._canvas.moves.word(len(self._canvas.turn.words)))

    @command("Extend the selection to the right", "Shift+Right", hint="select")
    def extend_right(self) -> None:
        self._move(TreeMoves.extended, 1)

    @command("Extend the selection to the left", "Shift+Left")
    def extend_left(self) -> None:
        self._move(TreeMoves.extended, -1)

    @command("Extend the selection to the last word", "Shift+End")
    def extend_to_end(self) -> None:
        self._move(TreeMoves.to_edge, 1)

    @command("Extend the selection to the first word", "Shift+Home")
    def extend_to_start(self) -> None:
        self._move(TreeMoves.to_edge, -1)

    @command("Select all the words", "Ctrl+A")
    def everything(self) -> None:
        self._canvas.select_words(0, len(self._canvas.turn.words))

    @command("Select the phrase above", "Up", hint="phrase")
    def up(self) -> None:
        self._canvas.select(self._canvas.moves.up(self._canvas.caret))

    @command("Select what is below", "Down")
    def down(self) -> None:
        self._canvas.select(self._canvas.moves.down(self._canvas.caret))

    def _to_marked(self, step: int) -> None:
        if not self._canvas.moves.marked:
            raise HualunError(tr("No phrase of this tree is doubtful."))
        self._move(TreeMoves.next_marked, step)

    def _move(self, move: Callable[[TreeMoves, Cursor, int], Cursor], step: int) -> None:
        self._canvas.select(move(self._canvas.moves, self._canvas.caret, step))


class PhraseCommands:
    """The commands of the Phrases menu."""

    def __init__(
        self, session: Session, canvas: TreeView, held: Callable[[], HeldTree], redraw: Callable[[], None]
    ) -> None:
        """`redraw` shows a change that is not stored, as when a proposed phrase is kept as it is."""
        self._held, self._redraw = held, redraw
        self._session, self._project, self._canvas = session, session.project, canvas
        self._examples: Sequence[Turn] = ()
        self._tree_count = -1
        """How many trees were complete when the examples were read."""
        canvas.describe = self._meaning
        canvas.typed.connect(lambda text: session.attempt(partial(self.label, text)))
        canvas.dragged.connect(lambda edge, to: session.attempt(partial(self._drag, edge, to)))

    @command(
        "Wrap the words in a phrase, or relabel the phrase…",
        "Return",
        typed="a–z",
        hint="label",
        needs="annotator",
    )
    def label(self, typed: str = "") -> None:
        index = self._canvas.selection.phrase
        if index is None:
            self.wrap(typed)
            return

        def relabel(label: str, role: str) -> None:
            self._set(tr("Relabel a phrase"), tree_edits.relabel(self._phrases, index, label, role), index)

        self._ask(
            tr("Relabel {label}", label=tree_edits.label_text(self._phrases[index])),
            relabel,
            typed,
            preselect=False,
        )

    @command("Wrap the selection in a phrase…", "[", hint="wrap", needs="annotator")
    def wrap(self, typed: str = "") -> None:
        start, end, index = self._canvas.selection

        def wrap(label: str, role: str) -> None:
            new, firm = Phrase(start, end, label, role), set(self._canvas.moves.firm)
            # Proposed phrases give way. None does if a phrase is selected, so `index` stays right.
            others = [
                phrase for phrase in self._phrases if phrase in firm or not tree_edits.crosses(phrase, new)
            ]
            above = tree_edits.parent(others, start, end, index) if index is not None else None
            self._set(tr("Wrap a phrase"), *tree_edits.wrap(others, new, -1 if above is None else above))

        self._ask(tr("Label of the new phrase"), wrap, typed)

    @command("Unwrap the phrase", "Del", "Backspace", hint="unwrap", needs="annotator")
    def unwrap(self) -> None:
        self._set(tr("Unwrap a phrase"), tree_edits.unwrap(self._phrases, self._index))

    @command("Move the phrase's end to the right", "Alt+Right", hint="move edge", needs="annotator")
    def end_right(self) -> None:
        self._move("end", 1)

    @command("Move the phrase's end to the left", "Alt+Left", needs="annotator")
    def end_left(self) -> None:
        self._move("end", -1)

    @command("Move the phrase's start to the right", "Alt+Shift+Right", needs="annotator")
    def start_right(self) -> None:
        self._move("start", 1)

    @command("Move the phrase's start to the left", "Alt+Shift+Left", needs="annotator")
    def start_left(self) -> None:
        self._move("start", -1)

    @command("Take the proposal, or propose the rest of the tree", "Space", hint="propose", needs="annotator")
    def take_proposal(self) -> None:
        held = self._held()
        if held.turn.complete:
            raise HualunError(tr("This tree is complete. Ctrl+Backspace makes it a draft again."))
        tree = held.filled_in()
        if tree is None and self._phrases:
            raise HualunError(tr("This turn has a tree already. Ctrl+Del clears it."))
        if tree is None and held.chunks:
            tree = proposed_tree(held.chunks, held.pos, self._example_trees, self._project.tags.clauses)
        if tree is None:
            raise HualunError(
                tr("There is no proposal: the parser needs complete trees, and is silent in blind mode.")
            )
        if tree == held.turn.phrases:
            raise HualunError(tr("The parser has nothing to add."))
        self._store(tr("Take the proposed tree"), tree)

    @command("Clear the tree", "Ctrl+Del", needs="annotator")
    def clear(self) -> None:
        self._held().dismiss()
        self._store(tr("Clear the tree"), ())

    def likely_labels(self) -> Counter[str]:
        """Votes for the selection's label, by the parser or else by the complete trees."""
        (start, end, _), held = self._canvas.selection, self._held()
        if len(held.pos) <= MOST_WORDS_UNASKED and held.proposer:
            return held.proposer.likely_labels(self._project.tags, start, end)
        whole = (start, end) == (0, len(held.pos))
        return likely_labels(self._example_trees, held.pos[start], held.pos[end - 1], whole)

    @property
    def _phrases(self) -> Phrases:
        return self._canvas.turn.phrases

    @property
    def _index(self) -> int:
        """The selected phrase, or else the one round the selected words."""
        start, end, index = self._canvas.selection
        if index is None and (index := tree_edits.parent(self._phrases, start, end)) is None:
            raise HualunError(tr("No phrase is selected."))
        return index

    @property
    def _example_trees(self) -> Sequence[Turn]:
        """Complete trees, whose labels the new ones follow."""
        if self._tree_count != (trees := self._project.counts.trees):
            turns = self._project.turns
            self._tree_count, self._examples = trees, turns.many(turns.ids(having="complete")[-_EXAMPLES:])
        return self._examples

    def _meaning(self, label: str) -> str:
        tag = self._project.tags.find("phrase", label)
        texts = (tag_texts.title_of(tag), tag_texts.definition_of(tag)) if tag else ()
        return " · ".join(filter(None, (label, *texts))) if any(texts) else ""

    def _ask(
        self, title: str, chosen: Callable[[str, str], None], typed: str, preselect: bool = True
    ) -> None:
        question = label_question(title, self._project.tags, self.likely_labels(), chosen)
        self._session.prompts.ask(
            question._replace(
                text=typed, select=False, near=self._canvas.selection_rect(), preselect=preselect
            )
        )

    def _move(self, edge: Edge, step: int) -> None:
        moved = tree_edits.move_edge(self._phrases, self._index, edge, step, len(self._canvas.turn.words))
        self._set(tr("Move a phrase's edge"), *moved)

    def _drag(self, edge: Edge, to: int) -> None:
        phrases, index = self._phrases, self._index
        step = 1 if to > getattr(phrases[index], edge) else -1
        while (to - getattr(phrases[index], edge)) * step > 0:
            phrases, index = tree_edits.move_edge(phrases, index, edge, step, len(self._canvas.turn.words))
        self._set(tr("Move a phrase's edge"), phrases, index)

    def _set(self, name: str, phrases: Phrases, selected: int | None = None) -> None:
        """Stores an edit, with what the parser proposes round it, and selects the phrase that was edited."""
        touched = None if selected is None else phrases[selected]
        tree = self._held().edited(phrases, touched)
        self._store(name, tree)
        if selected is not None and touched:
            # Phrases over the same words stay together, though the parser's round them may have changed.
            self._canvas.select_phrase(tree.index(touched) + selected - phrases.index(touched))

    def _store(self, name: str, phrases: Phrases) -> None:
        turn = self._held().turn
        if phrases == turn.phrases:
            self._redraw()
        else:
            self._project.trees.set(turn.id, phrases, name)
