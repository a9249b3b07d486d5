"""The confirmed cuts of a corpus, and how well found cuts match them."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from hualun.core.corpus import Corpus
from hualun.core.learning.contract import Job
from hualun.core.trees import is_punctuation

Ends = Sequence[Sequence[int]]
"""For each text, where its pieces end."""


class GoldCuts(NamedTuple):
    """Texts, and where their confirmed pieces end."""

    texts: list[str]
    ends: list[list[int]]


class CutScores(NamedTuple):
    """How well cuts match, in percent; 0 where there is nothing to score."""

    characters: float
    """The share of characters classed right: starting a piece, ending one, both or neither."""
    f1: float


def gold_cuts(corpus: Corpus, job: Job) -> GoldCuts:
    """For chunks, a text for each complete tree; for words, one for each stretch of confirmed boundaries."""
    texts: list[list[str]] = []
    segmented = corpus.segmented.tolist()
    for words, first, tree in zip(corpus.turns(), corpus.starts.tolist(), corpus.trees, strict=False):
        if job == "words":
            stretches = groupby(enumerate(words, first), lambda word: segmented[word[0]])
            texts += [[form for _, form in stretch] for confirmed, stretch in stretches if confirmed]
        elif tree:
            texts.append(["".join(words[start:end]) for start, end in tree.chunks])
    return GoldCuts(
        ["".join(pieces) for pieces in texts], [list(accumulate(map(len, pieces))) for pieces in texts]
    )


def score_cuts(gold_ends: Ends, found_ends: Ends, texts: Sequence[str], job: Job = "chunks") -> CutScores:
    """Scores found cuts. Punctuation that stands alone is a word, but not a chunk."""
    wrong = matched = pieces = 0
    for gold, found, text in zip(gold_ends, found_ends, texts, strict=True):
        wrong += len({beside for cut in set(gold) ^ set(found) for beside in (cut - 1, cut)})
        expected, given = (
            {(a, b) for a, b in pairwise([0, *ends]) if job == "words" or not is_punctuation(text[a:b])}
            for ends in (gold, found)
        )
        matched += len(expected & given)
        pieces += len(expected) + len(given)
    characters = sum(map(len, texts))
    return CutScores(100 * (characters - wrong) / max(characters, 1), 200 * matched / max(pieces, 1))
