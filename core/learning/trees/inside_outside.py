"""The chance of every bracket, summed over all trees by the inside-outside algorithm.

A tree is any set of brackets that do not cross, so a phrase may have any number of children. Its weight is
the exponential of a sum of scores: one for each bracket, and one for each prefix, which is the span from a
phrase's start to the end of a child that is not its last.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Ints

SpanTable = NDArray[Any]
"""Indexed by sequence, start and end. Only start < end <= the sequence's length means anything."""


class Marginals(NamedTuple):
    """What the inside-outside algorithm finds for a batch of sequences."""

    log_totals: SpanTable
    """For each sequence, the logarithm of the summed weight of all its trees."""
    brackets: SpanTable
    """The chance of a bracket on each span. It is also the gradient of `log_totals` at that score."""
    prefixes: SpanTable
    """The same for each span's being a prefix."""


def marginals(scores: SpanTable, prefix_scores: SpanTable, lengths: Ints) -> Marginals:
    """Takes time in the cube of the longest length."""
    count, fences, _ = scores.shape
    sequences = np.arange(count)
    # Both are log weights by width, place and sequence: of a prefix by where it starts, and of a single
    # child, which is a word or a phrase, by where it ends.
    rows, children = np.zeros((2, fences, fences, count), scores.dtype)
    by_width = [scores.diagonal(width, 1, 2).T for width in range(fences)]
    # How much a span gains by being free to have a bracket or none.
    freedom = [np.logaddexp(0, score) for score in by_width]
    children[1, 1:] = freedom[1]
    rows[1, :-1] = freedom[1] + prefix_scores.diagonal(1, 1, 2).T
    splits = {}
    for width in range(2, fences):
        terms = rows[1:width, : fences - width] + children[width - 1 : 0 : -1, width:]
        top = terms.max(axis=0)
        terms -= top
        np.exp(np.maximum(terms, -40, out=terms), out=terms)
        total = terms.sum(axis=0)
        several = top + np.log(total)
        splits[width] = terms, total
        children[width, width:] = several + by_width[width]
        rows[width, : fences - width] = several + freedom[width] + prefix_scores.diagonal(width, 1, 2).T
    log_totals = rows[lengths, 0, sequences] - prefix_scores[sequences, 0, lengths]

    as_row, as_child = np.zeros((2, fences, fences, count), scores.dtype)
    as_row[lengths, 0, sequences] = 1
    brackets, prefixes = np.zeros((2, *scores.shape), scores.dtype)
    places = np.arange(fences)
    for width in range(fences - 1, 0, -1):
        row, child = as_row[width, : fences - width], as_child[width, width:]
        bracketed = np.exp(np.maximum(by_width[width] - freedom[width], -40))
        chance = row * bracketed + child if width > 1 else (row + child) * bracketed
        brackets[:, places[:-width], places[width:]] = chance.T
        prefixes[:, places[:-width], places[width:]] = row.T
        if width > 1:
            terms, total = splits[width]
            # Rounding tiny shares to 0 keeps them from becoming denormal numbers, which are slow.
            share = (row + child) / total
            terms *= np.where(share > 1e-12, share, 0)
            as_row[1:width, : fences - width] += terms
            as_child[width - 1 : 0 : -1, width:] += terms
    prefixes[sequences, 0, lengths] = 0
    return Marginals(log_totals, brackets, prefixes)
