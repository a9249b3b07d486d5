"""From the network's scores to a tree, round whatever the annotator has decided."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Floats, Ints, Labels
from hualun.core.learning.contract import Bracket
from hualun.core.learning.network.layers import Weights
from hualun.core.learning.network.losses import softmax
from hualun.core.learning.trees import network
from hualun.core.learning.trees.features import SpanGrid
from hualun.core.learning.trees.inside_outside import SpanTable, marginals
from hualun.core.trees import Span, spans_cross

PROPOSED_FROM = 0.38
"""A bracket is proposed if it is this likely to be right, label and all. Half the F1 is best for F1."""
_FORCED, _FORBIDDEN = 40.0, -1e4


class ScoredPiece(NamedTuple):
    """One piece's tables, by start and end within it."""

    offset: int
    brackets: Floats
    prefixes: Floats
    chances: SpanTable
    """Of a bracket on each span, while nothing is decided."""
    label_inputs: Floats

    def chances_given(self, kept: Ints, removed: Ints) -> SpanTable:
        """The same, given spans of the turn that have a bracket and spans that have none."""
        length = len(self.brackets) - 1
        kept, removed = kept - self.offset, removed - self.offset
        kept = kept[(kept[:, 0] < length) & (kept[:, 1] > 0)]
        removed = removed[(removed[:, 0] >= 0) & (removed[:, 1] <= length)]
        if not len(kept) and not len(removed):
            return self.chances
        scores = self.brackets.astype(np.float64)
        for start, end in kept.tolist():
            inside = slice(max(start + 1, 0), end)
            scores[: max(start, 0), inside] = scores[inside, end + 1 :] = _FORBIDDEN
            if start >= 0 and end <= length:
                scores[start, end] = _FORCED
        scores[removed[:, 0], removed[:, 1]] = _FORBIDDEN
        chances: SpanTable = marginals(scores[None], self.prefixes[None], np.array([length])).brackets[0]
        return chances


def scored_pieces(scores: network.SpanScores, grid: SpanGrid, offsets: Ints) -> Iterator[ScoredPiece]:
    """Takes a batch's scores apart."""
    tables = (
        scores.brackets,
        scores.prefixes,
        marginals(scores.brackets, scores.prefixes, grid.lengths).brackets,
    )
    for row, label_inputs in enumerate(np.split(scores.label_inputs, grid.first_fence[1:])):
        brackets, prefixes, chances = (
            table[row, : len(label_inputs), : len(label_inputs)] for table in tables
        )
        yield ScoredPiece(int(offsets[row]), brackets, prefixes, chances, label_inputs)


@dataclass(frozen=True)
class TurnChart:
    """One turn's scores. Its pieces are parsed alone, and a turn of several gets the usual root."""

    weights: Weights
    classes: Sequence[Labels]
    root: int
    pieces: Sequence[ScoredPiece]

    def brackets(self, kept: Collection[Span] = (), removed: Collection[Span] = ()) -> list[Bracket]:
        decided = [np.array(list(spans), np.int64).reshape(-1, 2) for spans in (kept, removed)]
        found = [b for piece in self.pieces for b in self._likely(piece, piece.chances_given(*decided), kept)]
        whole = 0, len(self._label_inputs) - 1
        if (len(self.pieces) > 1 or not (found or kept)) and whole not in kept and whole not in removed:
            found.append(Bracket(*whole, self.classes[self.root], PROPOSED_FROM))
        return sorted(found, key=lambda bracket: (bracket.start, -bracket.end))

    def labels(self, start: int, end: int) -> dict[Labels, float]:
        chances = self._label_chances(np.array([start]), np.array([end]))[0]
        return {self.classes[index]: float(chances[index]) for index in np.argsort(-chances).tolist()}

    @cached_property
    def _label_inputs(self) -> Floats:
        """For each fence of the turn. One between two pieces ends spans of one and starts the other's."""
        joined = np.concatenate([self.pieces[0].label_inputs[:1], *(p.label_inputs[1:] for p in self.pieces)])
        for piece in self.pieces:
            joined[piece.offset, 0] = piece.label_inputs[0, 0]
        return joined

    def _likely(self, piece: ScoredPiece, chances: SpanTable, kept: Collection[Span]) -> list[Bracket]:
        """The likely brackets. Of two that cross, which is rare, the likelier stays."""
        starts, ends = np.nonzero(chances >= PROPOSED_FROM)
        labels = self._label_chances(starts + piece.offset, ends + piece.offset)
        both, best = chances[starts, ends] * labels.max(axis=1), labels.argmax(axis=1)
        found: list[Bracket] = []
        for index in np.argsort(-both, kind="stable")[: np.count_nonzero(both >= PROPOSED_FROM)].tolist():
            start, end = int(starts[index]) + piece.offset, int(ends[index]) + piece.offset
            crossing = any(spans_cross((other.start, other.end), (start, end)) for other in found)
            if not crossing and (start, end) not in kept:
                found.append(Bracket(start, end, self.classes[best[index]], float(both[index])))
        return found

    def _label_chances(self, starts: Ints, ends: Ints) -> Floats:
        return softmax(network.label_scores(self.weights, self._label_inputs, starts, ends)[0])
