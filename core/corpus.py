"""The snapshot that models train on: flat arrays over words, plus the turns' lengths.

Tags appear as ids, which a rename does not change. Ids are large and differ between projects, so a
model may rely on their order but never on their values. 0 stands for no tag.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hualun.core.tags import TagIds
from hualun.core.tokens import mark_kind
from hualun.core.trees import chunk_spans
from hualun.core.turns import Phrase, Place, Status, Turn

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

Listing = Mapping[str, tuple[TagIds, ...]]
"""The lexicon as models see it: each word's senses."""
Label = tuple[int, str]
"""A phrase's label as models see it: its id, and its role."""
Labels = tuple[Label, ...]
"""The labels of the phrases over one span, outermost first."""


@dataclass(frozen=True)
class Tree:
    """A complete tree, as spans of word indices."""

    chunks: Sequence[tuple[int, int]]
    """They tile the turn."""
    phrases: Sequence[tuple[int, int, str]]
    labels: Sequence[Label] = ()
    """For each phrase, what the parser learns. Unlike the label's name, it survives a rename."""

    @staticmethod
    def of(
        phrases: Sequence[Phrase],
        length: int,
        clauses: Collection[str],
        label_id: Callable[[str], int] | None = None,
    ) -> "Tree":
        return Tree(
            chunk_spans(phrases, length, clauses),
            [(p.start, p.end, p.label) for p in phrases],
            [(label_id(p.label), p.role) for p in phrases] if label_id else (),
        )


@dataclass(frozen=True)
class Corpus:
    """Turns as flat arrays, with what is confirmed about each word."""

    forms: Sequence[str]
    """The distinct words. Some may be unused."""
    form: Ints
    """For each word, its index in `forms`."""
    pos: Ints
    """For each word, its confirmed POS."""
    sem: Ints
    """For each word, its confirmed semantic class. A word may have a POS and none."""
    segmented: Flags
    """For each word, whether its boundaries are confirmed."""
    lengths: Ints
    """For each turn, how many words it has; never 0."""
    turn_ids: Ints
    dialog_ids: Ints
    trees: Sequence[Tree | None]
    positions: Ints | None = None
    """For each word, its index in its turn, if other words have been left out."""

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def starts(self) -> Ints:
        """Each turn's first word, and then the number of words."""
        return np.concatenate([[0], np.cumsum(self.lengths)]).astype(np.int64)

    @cached_property
    def confirmed(self) -> Flags:
        return np.logical_or(self.pos, self.sem)

    @cached_property
    def marks(self) -> Flags:
        """For each word, whether it is punctuation or another mark."""
        marks = np.array([not form.isalnum() and bool(mark_kind(form)) for form in self.forms], np.bool_)
        return marks[self.form]

    def turns(self) -> list[list[str]]:
        words = [self.forms[index] for index in self.form.tolist()]
        return [words[start:end] for start, end in pairwise(self.starts.tolist())]

    def place(self, word: int) -> Place:
        turn = int(np.searchsorted(self.starts, word, side="right")) - 1
        index = word - self.starts[turn] if self.positions is None else self.positions[word]
        return Place(int(self.turn_ids[turn]), int(index))

    def turns_with(self, words: Flags) -> Ints:
        """The indices of the turns that hold any of these words."""
        return np.unique(np.repeat(np.arange(len(self)), self.lengths)[words])

    def blinded(self) -> "Corpus":
        """A copy without its tags, which a model might otherwise read off a word's neighbours."""
        return replace(self, pos=np.zeros_like(self.pos), sem=np.zeros_like(self.sem))

    def take(self, turns: Ints) -> "Corpus":
        lengths = self.lengths[turns]
        words = np.repeat(self.starts[turns] - (np.cumsum(lengths) - lengths), lengths)
        words += np.arange(len(words))
        return Corpus(
            self.forms,
            self.form[words],
            self.pos[words],
            self.sem[words],
            self.segmented[words],
            lengths,
            self.turn_ids[turns],
            self.dialog_ids[turns],
            [self.trees[index] for index in turns.tolist()],
            None if self.positions is None else self.positions[words],
        )

    def without_untagged_marks(self) -> "Corpus":
        """The words that a sense model reads. `place` still finds each in its whole turn."""
        kept = ~self.marks | self.confirmed
        if kept.all():
            return self
        turn = np.repeat(np.arange(len(self)), self.lengths)
        positions = np.arange(len(turn)) - self.starts[turn] if self.positions is None else self.positions
        turns, lengths = np.unique(turn[kept], return_counts=True)
        return Corpus(
            self.forms,
            self.form[kept],
            self.pos[kept],
            self.sem[kept],
            self.segmented[kept],
            lengths,
            self.turn_ids[turns],
            self.dialog_ids[turns],
            [None] * len(turns),
            positions[kept],
        )

    @staticmethod
    def of(
        turns: Sequence[Turn], pair: Callable[[str, str], TagIds], clauses: Collection[str] = ()
    ) -> "Corpus":
        """Takes what is confirmed in these turns. `pair` gives the ids of a POS and a semantic class."""
        index: dict[str, int] = {}
        form = [index.setdefault(form, len(index)) for turn in turns for form in turn.forms]
        words = [word for turn in turns for word in turn.words]
        pairs = [pair(word.pos, word.sem) if word.confirmed else (0, 0) for word in words]
        pos, sem = np.array(pairs, np.int64).reshape(-1, 2).T
        return Corpus(
            list(index),
            np.array(form, np.int64),
            pos,
            sem,
            np.array([word.status != Status.SUGGESTED for word in words], np.bool_),
            np.array([len(turn.words) for turn in turns], np.int64),
            np.array([turn.id for turn in turns], np.int64),
            np.array([turn.dialog for turn in turns], np.int64),
            [Tree.of(t.phrases, len(t.words), clauses) if t.complete else None for t in turns],
        )
