"""Mixes a project's own ranking of senses with its reference's."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Corpus, Flags, Floats, Ints
from hualun.core.learning.contract import Ranking
from hualun.core.lexicon import Lexicon


class Blend(NamedTuple):
    """A ranking, and for each of its candidates what the reference had to do with it."""

    ranking: Ranking
    """A candidate is `listed` if the project's own lexicon lists it."""
    borrowed: Flags
    """Whether only the reference lists it."""
    reference_part: Floats
    """How much of its probability is the reference's."""

    @staticmethod
    def without_reference(ranking: Ranking) -> "Blend":
        return Blend(ranking, np.zeros_like(ranking.listed), np.zeros_like(ranking.probability))


def owners(ranking: Ranking) -> Ints:
    """For each candidate, the number of its word."""
    return np.arange(len(ranking.starts) - 1).repeat(np.diff(ranking.starts))


def ranking_by_use(corpus: Corpus, lexicon: Lexicon, uses: Mapping[int, int]) -> Ranking:
    """Each word's listed senses, by how often they have been confirmed. A new word has no candidates."""
    entries = []
    for form in corpus.forms:
        listed = sorted(lexicon.listed(form), key=lambda sense: -uses.get(sense.id, 0))
        entries.append([(*lexicon.tags.pair(*sense.pair), uses.get(sense.id, 0) + 1) for sense in listed])
    by_word = [entries[form] for form in corpus.form.tolist()]
    pos, sem, counts = np.array([row for rows in by_word for row in rows], np.int64).reshape(-1, 3).T
    sizes = np.array([len(rows) for rows in by_word], np.int64)
    words = np.arange(len(sizes)).repeat(sizes)
    shares = (counts / np.bincount(words, counts)[words]).astype(np.float32)
    starts, listed_all = np.append(0, sizes.cumsum()), np.ones(len(pos), np.bool_)
    return Ranking(starts, pos, sem, listed_all, shares, shares, shares, shares)


def blend(own: Ranking, reference: Ranking, weights: Floats, by_fused: bool = False) -> Blend:
    """A weighted mean of two rankings with the same tag ids. `weights` is the reference's, for each word.

    A side with no candidate for a word leaves it to the other. Candidates with no tag at all are dropped.
    """

    def both(column: str) -> Floats:
        return np.concatenate([getattr(own, column), getattr(reference, column)])

    words = np.concatenate([owners(own), owners(reference)])
    theirs = np.arange(len(words)) >= len(own.pos)
    pos, sem = np.append(own.pos, reference.pos), np.append(own.sem, reference.sem)
    tagged = (pos != 0) | (sem != 0)
    they_speak = np.bincount(words, theirs & tagged, len(weights)) > 0
    weights = np.where(np.diff(own.starts) > 0, weights * they_speak, 1)
    shares = np.where(theirs, weights[words], 1 - weights[words])

    order = np.flatnonzero(tagged)[np.lexsort((sem[tagged], pos[tagged], words[tagged]))]
    is_first = np.diff(np.stack([words, pos, sem])[:, order], prepend=-1).any(axis=0)
    first, group = order[is_first], is_first.cumsum() - 1

    def summed(values: Floats | Flags) -> Floats:
        return np.bincount(group, values[order], len(first)).astype(np.float32)

    pos_output, sem_output, fused, probability = (
        summed(both(column) * shares) for column in ("pos_output", "sem_output", "fused", "probability")
    )
    listed = summed(both("listed") * ~theirs) > 0
    known = summed(both("listed")) > 0
    merit = fused + 2 * known if by_fused else probability
    best = np.lexsort((-merit, words[first]))
    starts = np.append(0, np.bincount(words[first], minlength=len(weights)).cumsum())
    outputs = (column[best] for column in (pos_output, sem_output, fused, probability))
    return Blend(
        Ranking(starts, pos[first][best], sem[first][best], listed[best], *outputs),
        (known & ~listed)[best],
        summed(both("probability") * shares * theirs)[best],
    )
