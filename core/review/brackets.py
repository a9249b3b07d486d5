"""Finds words that are bracketed one way here and another way in the same context elsewhere."""

import numpy as np

from hualun.core.corpus import Corpus, Ints
from hualun.core.i18n import count_of, mark, tr
from hualun.core.learning import jobs
from hualun.core.progress import report
from hualun.core.review.chances import COUNTS_ALONE
from hualun.core.review.suspects import Analysis, Suspect, forms_at
from hualun.core.review.votes import mixed, neighbours, room, strongest, votes

_LONGEST = 8
"""In words."""
_SAME_WORDS = mark("Between the same words, this is {new} in {places}, and {old} in {same:,}.")
_SAME_TAGS = mark("Between the same POS tags, this is {new} in {places}, and {old} in {same:,}.")


def suspect_brackets(corpus: Corpus, limit: int) -> list[Suspect]:
    corpus = jobs.training_turns("chunks", corpus)
    codes = {"": 0}
    # For each size and first word, the label of the innermost phrase there.
    labels = np.zeros((_LONGEST + 1, len(corpus.form)), np.int32)
    for first, tree in zip(corpus.starts.tolist(), corpus.trees, strict=False):
        for start, end, label in tree.phrases if tree else ():
            if end - start <= _LONGEST:
                labels[end - start, first + start] = codes.setdefault(label, len(codes))
    # An untagged word is like no word but itself.
    kind = np.where(corpus.pos, corpus.pos, -2 - corpus.form)
    ahead, string, suspects = room(corpus), np.zeros_like(corpus.form), []
    for size in range(1, _LONGEST + 1):
        report((size - 1) / _LONGEST)
        string = mixed(string, np.roll(corpus.form, 1 - size), np.roll(corpus.pos, 1 - size))
        word = np.flatnonzero((ahead >= size) & np.isin(string, string[labels[size] > 0]))
        suspects += _odd_ones(corpus, kind, word, size, string[word], labels[size, word], list(codes), limit)
    return suspects


def _odd_ones(
    corpus: Corpus,
    kind: Ints,
    word: Ints,
    size: int,
    string: Ints,
    label: Ints,
    labels: list[str],
    limit: int,
) -> list[Suspect]:
    """The suspects among runs of words of one size, each of which is a phrase somewhere."""
    exact, alike = (
        votes(mixed(string, left[word], right[word + size - 1]), label)
        for left, right in (neighbours(corpus, corpus.form), neighbours(corpus, kind))
    )
    scores = 0.7 * exact.against + 0.5 * alike.against + 0.3 * votes(string, label).against
    suspects, chances = [], COUNTS_ALONE.chances(scores)
    for at in strongest(scores * ((exact.against > 0) | (alike.against > 0)), limit):
        same_words = exact.against[at] > 0
        found, forms = exact if same_words else alike, forms_at(corpus, int(word[at]), size)
        old, new = (Analysis(forms, label=labels[label[row]]) for row in (at, found.example[at]))
        reason = tr(
            _SAME_WORDS if same_words else _SAME_TAGS,
            new=new.label or tr("no phrase"),
            old=old.label or tr("no phrase"),
            places=count_of(int(found.rival[at]), "place"),
            same=found.same[at],
        )
        place, example = (corpus.place(int(word[row])) for row in (at, found.example[at]))
        sole = bool(found.rival[at] == 1)
        score, chance = float(scores[at]), float(chances[at])
        suspects.append(Suspect("bracket", score, chance, place, old, new, reason, example, sole))
    return suspects
