"""Finds strings that are cut into words one way here and another way elsewhere."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Corpus, Ints
from hualun.core.i18n import count_of, mark, tr
from hualun.core.review.chances import COUNTS_ALONE
from hualun.core.review.suspects import Analysis, PairNamer, Suspect, forms_at, tags_at
from hualun.core.review.votes import mixed, neighbours, room, strongest, votes
from hualun.core.turns import joint

_LONGEST = 3
"""In words."""
_BASE = 0x9E3779B97F4A7C15
_IN_CONTEXT = mark("Between the same words, this is “{new}” in {places}, and “{old}” in {same:,}.")
_ANYWHERE = mark("Elsewhere this is “{new}” in {places}, and “{old}” in {same:,}.")


class _Runs(NamedTuple):
    """Runs of words: for each its first word, its number of words, and hashes of its text and of its cuts."""

    word: Ints
    size: Ints
    string: Ints
    cut: Ints


def suspect_cuts(corpus: Corpus, names: PairNamer, limit: int) -> list[Suspect]:
    word, size, string, cut = _contested(corpus)
    left, right = neighbours(corpus, corpus.form)
    anywhere, here = votes(string, cut), votes(mixed(string, left[word], right[word + size - 1]), cut)
    scores = 0.7 * anywhere.against + 0.7 * here.against
    suspects, chances = [], COUNTS_ALONE.chances(scores)
    for at in strongest(scores, limit):
        same_context = here.against[at] > 0
        found = here if same_context else anywhere
        this, other = ((int(word[row]), int(size[row])) for row in (at, found.example[at]))
        old, new = Analysis(forms_at(corpus, *this)), Analysis(forms_at(corpus, *other))
        # Two ways that share a cut differ in a shorter string, which is judged by itself.
        if len({*accumulate(map(len, old.forms))} & {*accumulate(map(len, new.forms))}) > 1:
            continue
        reason = tr(
            _IN_CONTEXT if same_context else _ANYWHERE,
            new=new,
            old=old,
            places=count_of(int(found.rival[at]), "place"),
            same=found.same[at],
        )
        if all(corpus.confirmed[start : start + count].all() for start, count in (this, other)):
            new = new._replace(tags=tags_at(corpus, names, *other))
        place, example = (corpus.place(start) for start, _ in (this, other))
        sole = bool(anywhere.rival[at] == 1)
        score, chance = float(scores[at]), float(chances[at])
        suspects.append(Suspect("cut", score, chance, place, old, new, reason, example, sole))
    return suspects


def _contested(corpus: Corpus) -> _Runs:
    """The runs of words whose text is cut in several ways."""
    # A polynomial hash of a text follows from those of its words, however it is cut.
    hashes, shifts = np.array([_hashed(form) for form in corpus.forms], np.uint64).reshape(-1, 2).T
    spaced = np.array([[bool(joint(form, "a")), bool(joint("a", form))] for form in corpus.forms]).reshape(
        -1, 2
    )
    word, ahead = np.flatnonzero(corpus.segmented), room(corpus)
    string, cut = hashes[corpus.form[word]], mixed(corpus.form[word])
    runs = [_Runs(word, np.ones_like(word), string.view(np.int64), cut)]
    for size in range(2, _LONGEST + 1):
        last = np.minimum(word + size - 1, len(ahead) - 1)
        apart = spaced[corpus.form[last - 1], 0] & spaced[corpus.form[last], 1]
        fits = (ahead[word] >= size) & corpus.segmented[last] & ~apart
        word, form = word[fits], corpus.form[last[fits]]
        string, cut = string[fits] * shifts[form] + hashes[form], mixed(cut[fits], form)
        runs.append(_Runs(word, np.full_like(word, size), string.view(np.int64), cut))
    strings = np.concatenate([run.string[np.unique(run.cut, return_index=True)[1]] for run in runs])
    strings, ways = np.unique(strings, return_counts=True)
    kept = [np.stack(run)[:, np.isin(run.string, strings[ways > 1])] for run in runs]
    return _Runs(*np.concatenate(kept, axis=1))


def _hashed(form: str) -> tuple[int, int]:
    """The hash, and what a hash of the text before it must be multiplied by."""
    value = 0
    for character in form:
        value = (value * _BASE + ord(character)) % 2**64
    return value, pow(_BASE, len(form), 2**64)
