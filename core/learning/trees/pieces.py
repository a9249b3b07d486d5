"""Cuts long turns into pieces that are parsed alone, so that cost grows in step with a turn's length."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Corpus, Ints, Tree
from hualun.core.trees import is_punctuation

LONGEST = 64
"""In words. A piece's time is cubic in its length."""
_SHORTEST = LONGEST // 4
_SENTENCE_ENDS = frozenset("。！？!?.…")


class Pieces(NamedTuple):
    """Stretches of words that tile a corpus. Most turns are one piece."""

    turns: Ints
    """The index of each piece's turn."""
    offsets: Ints
    """How many of its turn's words come before it."""
    lengths: Ints

    @staticmethod
    def of(corpus: Corpus, *, by_trees: bool) -> "Pieces":
        """Cuts after punctuation where it can. `by_trees` puts it first to break the fewest brackets."""
        found: list[tuple[int, int, int]] = []
        for turn, (words, tree) in enumerate(zip(corpus.turns(), corpus.trees, strict=True)):
            start = 0
            if len(words) > LONGEST:
                costs = _cut_costs(words, tree if by_trees else None)
                while len(words) - start > LONGEST:
                    last = min(start + LONGEST, len(words) - _SHORTEST)
                    end = last - int(costs[last : start + _SHORTEST - 1 : -1].argmin())
                    found.append((turn, start, end - start))
                    start = end
            found.append((turn, start, len(words) - start))
        return Pieces(*np.array(found, np.int64).reshape(-1, 3).T)

    def take(self, chosen: Ints) -> "Pieces":
        return Pieces(self.turns[chosen], self.offsets[chosen], self.lengths[chosen])


def span_counts(lengths: Ints) -> Ints:
    return lengths * (lengths + 1) // 2


def _cut_costs(words: Sequence[str], tree: Tree | None) -> Ints:
    """How bad a cut is before each word, and after the last."""
    pauses = [0 if word[-1] in _SENTENCE_ENDS else 1 if is_punctuation(word) else 2 for word in words]
    opened = np.zeros(len(words) + 1, np.int64)
    for start, end, _ in tree.phrases if tree else ():
        opened[start + 1] += 1
        opened[end] -= 1
    costs: Ints = 3 * opened.cumsum() + np.array([0, *pauses])
    return costs
