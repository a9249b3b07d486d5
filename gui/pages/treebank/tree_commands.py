"""Commands that select in a tree and change its brackets."""

from collections.abc import Callable, Sequence
from functools import partial

from hualun.core.editing import tree_edits
from hualun.core.editing.tree_edits import Edge, Phrases
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.suggest.tree_proposals import likely_labels, proposed_tree
from hualun.core.turns import Phrase, Turn
from hualun.gui.pages.treebank.tree_view import TreeView
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets.tag_questions import label_question

_EXAMPLES = 300


class SelectCommands:
    """The commands of the Select menu."""

    def __init__(self, canvas: TreeView) -> None:
        self._canvas = canvas

    @command("Select the next word", "Right")
    def right(self) -> None:
        self._select_word(self._canvas.selection.end)

    @command("Select the previous word", "Left")
    def left(self) -> None:
        self._select_word(self._canvas.selection.start - 1)

    @command("Select the first word", "Home")
    def home(self) -> None:
        self._select_word(0)

    @command("Select the last word", "End")
    def end(self) -> None:
        self._select_word(len(self._canvas.turn.words))

    @command("Extend the selection to the right", "Shift+Right", hint="select")
    def extend_right(self) -> None:
        canvas = self._canvas
        canvas.select_words(
            canvas.anchor, canvas.selection.end if canvas.head >= canvas.anchor else canvas.head + 1
        )

    @command("Extend the selection to the left", "Shift+Left")
    def extend_left(self) -> None:
        canvas = self._canvas
        growing = canvas.head <= canvas.anchor
        canvas.select_words(canvas.anchor, canvas.selection.start - 1 if growing else canvas.head - 1)

    @command("Select all the words", "Ctrl+A")
    def everything(self) -> None:
        self._canvas.select_words(0, len(self._canvas.turn.words))

    @command("Select the phrase above", "Up", hint="phrase")
    def up(self) -> None:
        if (above := tree_edits.parent(self._canvas.turn.phrases, *self._canvas.selection)) is not None:
            self._canvas.select_phrase(above)

    @command("Select what is below", "Down")
    def down(self) -> None:
        start, _, phrase = self._canvas.selection
        following = self._canvas.turn.phrases[phrase + 1 : phrase + 2] if phrase is not None else ()
        if phrase is not None and following and following[0].start == start:
            self._canvas.select_phrase(phrase + 1)
        else:
            self._select_word(start)

    def _select_word(self, index: int) -> None:
        self._canvas.select_words(index, index)


class PhraseCommands:
    """The commands of the Phrases menu."""

    def __init__(self, session: Session, canvas: TreeView) -> None:
        self._session, self._project, self._canvas = session, session.project, canvas
        self._examples: Sequence[Turn] = ()
        self._tree_count = -1
        """How many trees were complete when the examples were read."""
        canvas.typed.connect(lambda text: session.attempt(partial(self.label, text)))
        canvas.dragged.connect(lambda edge, to: session.attempt(partial(self._drag, edge, to)))

    @command("Wrap the words in a phrase, or relabel the phrase…", "Return", typed="a–z", hint="label")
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

    @command("Wrap the selection in a phrase…", "[", hint="wrap")
    def wrap(self, typed: str = "") -> None:
        start, end, index = self._canvas.selection

        def wrap(label: str, role: str) -> None:
            above = tree_edits.parent(self._phrases, start, end, index) if index is not None else None
            phrase = Phrase(start, end, label, role)
            self._set(
                tr("Wrap a phrase"), *tree_edits.wrap(self._phrases, phrase, -1 if above is None else above)
            )

        self._ask(tr("Label of the new phrase"), wrap, typed)

    @command("Unwrap the phrase", "Del", "Backspace", hint="unwrap")
    def unwrap(self) -> None:
        self._set(tr("Unwrap a phrase"), tree_edits.unwrap(self._phrases, self._index))

    @command("Move the phrase's end to the right", "Alt+Right", hint="move edge")
    def end_right(self) -> None:
        self._move("end", 1)

    @command("Move the phrase's end to the left", "Alt+Left")
    def end_left(self) -> None:
        self._move("end", -1)

    @command("Move the phrase's start to the right", "Alt+Shift+Right")
    def start_right(self) -> None:
        self._move("start", 1)

    @command("Move the phrase's start to the left", "Alt+Shift+Left")
    def start_left(self) -> None:
        self._move("start", -1)

    @command("Take the chunker's proposal", "Space", hint="take proposal")
    def take_proposal(self) -> None:
        if self._phrases:
            raise HualunError(tr("This turn has a tree already. Ctrl+Del clears it."))
        if not (figure := self._canvas.figure) or not figure.chunking.proposed:
            raise HualunError(
                tr("There is no proposal: the chunker needs complete trees, and is silent in blind mode.")
            )
        tree = proposed_tree(
            figure.chunking.proposed, figure.pos, self._example_trees, self._project.tags.clauses
        )
        self._set(tr("Take the chunker's proposal"), tree)

    @command("Clear the tree", "Ctrl+Del")
    def clear(self) -> None:
        self._set(tr("Clear the tree"), ())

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

    def _ask(
        self, title: str, chosen: Callable[[str, str], None], typed: str, preselect: bool = True
    ) -> None:
        (start, end, _), figure = self._canvas.selection, self._canvas.figure
        whole = (start, end) == (0, len(self._canvas.turn.words))
        assert figure
        likely = likely_labels(self._example_trees, figure.pos[start], figure.pos[end - 1], whole)
        question = label_question(title, self._project.tags, likely, chosen)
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
        self._project.trees.set(self._canvas.turn.id, phrases, name)
        if selected is not None:
            self._canvas.select_phrase(selected)
