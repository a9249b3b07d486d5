"""What can be selected in a tree, and how keys move the selection."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hualun.core.editing.tree_edits import crosses, parent
from hualun.core.turns import Phrase


class Selection(NamedTuple):
    """A phrase, or words that a phrase could wrap."""

    start: int
    end: int
    phrase: int | None = None
    """Its index, if it is the phrase over these words that is selected."""


class Cursor(NamedTuple):
    """A selection, with the word at which it began and the one that it has reached."""

    selection: Selection
    anchor: int
    head: int


def whole_span(phrases: Sequence[Phrase], start: int, end: int) -> Selection:
    """The fewest words that include these and cross no phrase."""
    while crossed := [phrase for phrase in phrases if crosses(phrase, Phrase(start, end, ""))]:
        start, end = min(start, *(p.start for p in crossed)), max(end, *(p.end for p in crossed))
    return Selection(start, end)


@dataclass(frozen=True)
class TreeMoves:
    """Where the cursor can go in one tree."""

    phrases: Sequence[Phrase]
    length: int
    firm: Sequence[Phrase]
    """The phrases that a selection may not cut through. Those that are only proposed give way."""
    marked: Sequence[int] = ()
    """The indices of the phrases that need a look, in order."""

    def words(self, anchor: int, head: int) -> Cursor:
        """From one word to another, with any firm phrase that this would cut through."""
        anchor, head = (min(max(index, 0), self.length - 1) for index in (anchor, head))
        return Cursor(whole_span(self.firm, min(anchor, head), max(anchor, head) + 1), anchor, head)

    def word(self, index: int) -> Cursor:
        return self.words(index, index)

    def phrase(self, index: int) -> Cursor:
        phrase = self.phrases[index]
        return Cursor(Selection(phrase.start, phrase.end, index), phrase.start, phrase.end - 1)

    def beside(self, cursor: Cursor, step: int) -> Cursor:
        """The word after the selection (1) or before it (-1)."""
        return self.word(cursor.selection.end if step > 0 else cursor.selection.start - 1)

    def extended(self, cursor: Cursor, step: int) -> Cursor:
        """Moves the head right (1) or left (-1) until the selection changes. A phrase grows either way."""
        start, end, phrase = cursor.selection
        anchor, head = cursor.anchor, cursor.head
        if phrase is not None:
            anchor, head = (start, end - 1) if step > 0 else (end - 1, start)
        if (head - anchor) * step >= 0:
            return self.words(anchor, end if step > 0 else start - 1)
        moved = self.words(anchor, head + step)
        while moved.selection == cursor.selection and moved.head != anchor:
            moved = self.words(anchor, moved.head + step)
        return moved

    def to_edge(self, cursor: Cursor, step: int) -> Cursor:
        """The selection extended to the turn's end (1) or start (-1)."""
        start, end, _ = cursor.selection
        return self.words(start, self.length) if step > 0 else self.words(end - 1, 0)

    def up(self, cursor: Cursor) -> Cursor:
        above = parent(self.phrases, *cursor.selection)
        return cursor if above is None else self.phrase(above)

    def down(self, cursor: Cursor) -> Cursor:
        start, _, index = cursor.selection
        if index is not None and index + 1 < len(self.phrases) and self.phrases[index + 1].start == start:
            return self.phrase(index + 1)
        return self.word(start)

    def next_marked(self, cursor: Cursor, step: int) -> Cursor:
        """The marked phrase that opens next (1) or last opened (-1). After the last comes the first."""
        if not self.marked:
            return cursor
        start, _, index = cursor.selection
        # Selected words lie between the phrases that open before them and those that open at them.
        place = sum(phrase.start < start for phrase in self.phrases) - 0.5 if index is None else index
        in_order = self.marked[::step]
        return self.phrase(next((other for other in in_order if (other - place) * step > 0), in_order[0]))
