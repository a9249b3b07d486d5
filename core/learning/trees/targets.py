"""Complete trees as what the parser should answer."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from hualun.core.corpus import Corpus, Ints, Labels, Tree
from hualun.core.learning.trees.network import Targets
from hualun.core.learning.trees.pieces import Pieces
from hualun.core.trees import Span

MOST_LABELS = 500
"""Rarer combinations of labels and roles than these are never proposed, which bounds the cost."""


def labels_by_span(tree: Tree | None) -> dict[Span, Labels]:
    """Each bracketed span's labels, outermost first. Phrases over the same words are one bracket."""
    found: defaultdict[Span, Labels] = defaultdict(tuple)
    if tree:
        for (start, end, _), label in zip(tree.phrases, tree.labels, strict=True):
            found[start, end] += (label,)
    return dict(found)


class RightTrees:
    """The brackets and prefixes of each piece. A bracket that reaches beyond its piece is left out."""

    def __init__(self, corpus: Corpus, pieces: Pieces) -> None:
        trees = {turn: labels_by_span(corpus.trees[turn]) for turn in np.unique(pieces.turns).tolist()}
        counts = Counter(labels for tree in trees.values() for labels in tree.values())
        self.labels = [labels for labels, _ in counts.most_common(MOST_LABELS)]
        """What the labeller chooses among."""
        classes = {labels: index for index, labels in enumerate(self.labels)}
        roots = Counter(classes.get(next(iter(tree.values())), 0) for tree in trees.values() if tree)
        self.root = roots.most_common(1)[0][0]
        """The commonest class of a tree's first bracket."""
        ends = {turn: _ends_by_start(tree) for turn, tree in trees.items()}
        self._brackets: list[Ints] = []
        self._prefixes: list[Ints] = []
        for turn, offset, length in zip(*(column.tolist() for column in pieces), strict=True):
            limit = offset + length
            inside = [(a, b) for a in range(offset, limit) for b in ends[turn].get(a, ()) if b <= limit]
            brackets = [(a - offset, b - offset, classes.get(trees[turn][a, b], -1)) for a, b in inside]
            prefixes = [
                prefix for span in {(offset, limit), *inside} for prefix in _prefixes(span, ends[turn])
            ]
            self._brackets.append(np.array(brackets, np.int64).reshape(-1, 3))
            self._prefixes.append(np.array(prefixes, np.int64).reshape(-1, 2) - offset)

    def targets(self, pieces: Ints) -> Targets:
        brackets = _numbered([self._brackets[piece] for piece in pieces.tolist()])
        prefixes = _numbered([self._prefixes[piece] for piece in pieces.tolist()])
        return Targets(brackets[:, :3], brackets[:, 3], prefixes)


def _ends_by_start(tree: Mapping[Span, Labels]) -> dict[int, list[int]]:
    ends = defaultdict(list)
    for start, end in tree:
        ends[start].append(end)
    return ends


def _prefixes(span: Span, ends: Mapping[int, Sequence[int]]) -> list[Span]:
    """From the span's start to the end of each of its children but the last."""
    start, end = span
    found, at = [], max((stop for stop in ends.get(start, ()) if stop < end), default=start + 1)
    while at < end:
        found.append((start, at))
        at = max((stop for stop in ends.get(at, ()) if stop <= end), default=at + 1)
    return found


def _numbered(tables: Sequence[Ints]) -> Ints:
    """The tables one below another, after a column that says which each row is from."""
    numbers = np.arange(len(tables)).repeat([len(table) for table in tables])
    return np.column_stack([numbers, np.concatenate(tables)])
