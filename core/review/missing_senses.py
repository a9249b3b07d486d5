"""Finds entries that seem to lack a sense.

Where a sense is missing, annotators take a listed one every time, so the word's own uses agree and a model
learns the mistake. Only the company that other words keep can show it.
"""

from statistics import mode

import numpy as np

from hualun.core.corpus import Corpus, Flags, Ints, Listing
from hualun.core.i18n import count_of, tr
from hualun.core.progress import report
from hualun.core.review.suspects import Analysis, PairNamer, Suspect, forms_at, tags_at
from hualun.core.review.votes import Doubles, neighbours, numbered, strongest

_MOST_TAGS = 40
_MOST_ENTRIES = 100
_STRAYS_BY, _FITS_WITHIN = 2.5, 1.0
"""In log odds, between the likeliest unlisted POS and the likeliest listed one."""
_SMOOTHING = 5
_LEAST_SHARE = 0.145
_CHANCE = 0.1
"""Most of these suspects are false alarms, whatever their score."""


class _Company:
    """For each word, the POS of the other words that have the same neighbour."""

    def __init__(self, neighbour: Ints, form: Ints, pos: Ints) -> None:
        self._all, self._own = numbered(neighbour), numbered(neighbour, form)
        # A set phrase that is repeated counts for little more than one use.
        same = numbered(neighbour, form, pos)
        self._weights: Doubles = 1 / np.sqrt(np.bincount(same)[same])
        self._total = self._others(self._weights)

    def chance(self, having: Flags, fallback: Doubles | float) -> Doubles:
        return (self._others(self._weights * having) + _SMOOTHING * fallback) / (self._total + _SMOOTHING)

    def _others(self, weights: Doubles) -> Doubles:
        everyone, own = (np.bincount(group, weights)[group] for group in (self._all, self._own))
        return np.asarray(everyone - own, np.float64).clip(0)


def suspect_entries(corpus: Corpus, listing: Listing, names: PairNamer) -> list[Suspect]:
    """The entries whose uses fall into two camps: one fits a listed POS, and the other an unlisted one."""
    if not len(words := np.flatnonzero(corpus.pos)):
        return []
    form, pos = corpus.form[words], corpus.pos[words]
    left, right = (side[words] for side in neighbours(corpus, corpus.form))
    margin, other = _margins(corpus, listing, words)
    # Uses beside the same word count as one.
    weight = sum(0.5 / np.bincount(same)[same] for same in (numbered(form, left), numbered(form, right)))
    camp, strays = numbered(form, other), margin > _STRAYS_BY
    smaller = np.minimum(
        np.bincount(camp, weight * strays)[camp], np.bincount(form, weight * (margin < _FITS_WITHIN))[form]
    )
    share = smaller / (np.bincount(form, weight)[form] + _SMOOTHING)
    # Each entry's clearest use stands for it.
    order = np.lexsort((-margin, -share * strays))
    chosen = order[np.unique(form[order], return_index=True)[1]]
    scores = np.where(strays & (share >= _LEAST_SHARE), 8 * share, 0)[chosen]
    counts, suspects = np.bincount(camp, strays), []
    for best in strongest(scores, _MOST_ENTRIES):
        at = chosen[best]
        peers = words[(pos == other[at]) & ((left == left[at]) | (right == right[at]))]
        peers = peers if len(peers) else words[pos == other[at]]
        example = peers[corpus.sem[peers] == mode(corpus.sem[peers].tolist())][0]
        [spelling], [wanted] = forms_at(corpus, words[at]), tags_at(corpus, names, example)
        old, new = Analysis((spelling,), tags_at(corpus, names, words[at])), Analysis((spelling,), (wanted,))
        reason = tr(
            "In {places}, {word} stands where other words are {pos}. The lexicon lacks such a sense.",
            places=count_of(int(counts[camp[at]]), "place"),
            word=spelling,
            pos=wanted.pos,
        )
        place, elsewhere = corpus.place(int(words[at])), corpus.place(int(example))
        suspects.append(Suspect("missing", float(scores[best]), _CHANCE, place, old, new, reason, elsewhere))
    return suspects


def _margins(corpus: Corpus, listing: Listing, words: Ints) -> tuple[Doubles, Ints]:
    """How far each word's neighbours prefer an unlisted POS to the listed, and which. Naive Bayes."""
    form, pos = corpus.form[words], corpus.pos[words]
    sides = [
        [_Company(neighbour[words], form, pos) for neighbour in side]
        for side in zip(neighbours(corpus, corpus.pos), neighbours(corpus, corpus.form), strict=True)
    ]
    entries = [(at, tag) for at, text in enumerate(corpus.forms) for tag, _ in listing.get(text, ())]
    entry, entry_pos = np.array(entries, np.int64).reshape(-1, 2).T
    listed, unlisted, other = np.zeros(len(words)), np.zeros(len(words)), np.zeros_like(pos)
    tags, counts = np.unique(pos, return_counts=True)
    commonest = tags[np.argsort(-counts)[:_MOST_TAGS]]
    for number, tag in enumerate(commonest):
        report(number / len(commonest))
        prior = float(np.mean(having := pos == tag))
        left, right = (by_form.chance(having, by_pos.chance(having, prior)) for by_pos, by_form in sides)
        chance = left * right / prior
        has = (np.bincount(entry[entry_pos == tag], minlength=len(corpus.forms)) > 0)[form]
        listed = np.maximum(listed, chance * has)
        better = ~has & (chance > unlisted)
        unlisted[better], other[better] = chance[better], tag
    judged = (listed > 0) & (unlisted > 0)
    return np.log(np.divide(unlisted, listed, out=np.ones(len(words)), where=judged)), other
