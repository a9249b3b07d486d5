"""Finds confirmed senses that the model, or the rest of the corpus, speaks against."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Corpus, Ints, Listing
from hualun.core.i18n import count_of, mark, tr
from hualun.core.progress import tracked
from hualun.core.review.chances import COUNTS_ALONE, WITH_MODEL
from hualun.core.review.cross_validation import Opinions, agree
from hualun.core.review.suspects import Analysis, PairNamer, Suspect, SuspectKind, forms_at, tags_at
from hualun.core.review.votes import EDGE, LEAST_SCORE, Doubles, mixed, neighbours, strongest, votes
from hualun.core.tags import pair_name

_MODEL_SHARE = 0.45
_LEAST_CHANCE = 0.002
_WELL_TRAINED = 5000
"""A model of fewer words is too sure of itself, so its opinion counts for less."""
_CONVINCED = 0.25
"""A model that gives no other sense this chance is at a loss, and does not disagree."""
_CONTEXTS = {
    ("form", "form"): 0.1,
    ("form", ""): 0.2,
    ("", "form"): 0.35,
    ("pos", ""): 0.3,
    ("", "pos"): 0.3,
    ("", ""): 0.05,
}
"""What other uses of a word share with it on its left and right, and how much their tags count."""
_IN_CONTEXT = mark("Elsewhere in “{context}” it is {new} in {places}, and {old} in {same:,}.")
_ANYWHERE = mark("Elsewhere “{context}” is {new} in {places}, and {old} in {same:,}.")


class _Explanation(NamedTuple):
    kind: SuspectKind
    reason: str
    example: int | None = None
    sole_example: bool = False


class _Evidence(NamedTuple):
    against: Doubles
    """For each confirmed word. Negative where it speaks for the word's sense."""
    propose: Callable[[int], Ints]
    explain: Callable[[int, str, str], _Explanation]
    """Given the word, and the names of its sense and of the proposed one."""


class TagReview:
    """Weighs the evidence against each confirmed sense: counts, taken once, and a model's opinions."""

    def __init__(self, corpus: Corpus, listing: Listing, names: PairNamer) -> None:
        self._corpus, self._listing, self._names = corpus, listing, names
        self._finder = _EvidenceFinder(corpus, names)
        self._counts = [
            self._finder.other_uses(context, share) for context, share in tracked(_CONTEXTS.items())
        ]

    def suspects(self, limit: int, opinions: Opinions | None = None) -> list[Suspect]:
        """All evidence adds to a word's score, and the strongest gives the reason and the fix."""
        all_evidence = self._evidence(opinions)
        scores = _total(all_evidence)
        curve = WITH_MODEL if opinions and opinions.rival.any() else COUNTS_ALONE
        chances = curve.chances(scores, curve.error_rate(scores[scores > LEAST_SCORE], len(scores)))
        return [
            self._suspect(at, float(scores[at]), float(chances[at]), all_evidence)
            for at in strongest(scores, limit)
        ]

    def turn_scores(self, opinions: Opinions) -> Doubles:
        """For each turn, the score of its most suspect word."""
        scores = np.full(len(self._corpus.form), -np.inf)
        scores[self._finder.words] = _total(self._evidence(opinions))
        return np.maximum.reduceat(scores, self._corpus.starts[:-1])

    def _evidence(self, opinions: Opinions | None) -> list[_Evidence]:
        return [self._finder.model(opinions), *self._counts] if opinions else self._counts

    def _suspect(self, at: int, score: float, chance: float, all_evidence: list[_Evidence]) -> Suspect:
        corpus, words = self._corpus, self._finder.words
        word, evidence = int(words[at]), max(all_evidence, key=lambda evidence: evidence.against[at])
        [form], [old] = forms_at(corpus, word), tags_at(corpus, self._names, word)
        pos, sem = evidence.propose(at).tolist()
        new = self._names((pos, sem))
        kind, reason, example, sole = evidence.explain(at, pair_name(*old), pair_name(*new))
        if (pos, sem) not in self._listing.get(form, ()):
            kind, reason = "missing", tr("{reason} The lexicon lacks that sense.", reason=reason)
        analyses = Analysis((form,), (old,)), Analysis((form,), (new,))
        elsewhere = None if example is None else corpus.place(int(words[example]))
        return Suspect(kind, score, chance, corpus.place(word), *analyses, reason, elsewhere, sole)


def _total(all_evidence: list[_Evidence]) -> Doubles:
    return np.asarray(sum(evidence.against for evidence in all_evidence))


class _EvidenceFinder:
    """Gathers evidence against confirmed senses. Its arrays have a row for each confirmed word."""

    def __init__(self, corpus: Corpus, names: PairNamer) -> None:
        self._corpus, self._names = corpus, names
        self.words = words = np.flatnonzero(corpus.confirmed)
        self._form, self._pairs = corpus.form[words], np.stack([corpus.pos[words], corpus.sem[words]], axis=1)
        self._sense = mixed(*self._pairs.T)
        self._beside = {
            name: [side[words] for side in neighbours(corpus, values)]
            for name, values in (("form", corpus.form), ("pos", corpus.pos))
        }

    def model(self, opinions: Opinions) -> _Evidence:
        def explain(at: int, old: str, new: str) -> _Explanation:
            reason = tr(
                "A model that has not seen this turn gives {new} {rival:.0%}, and {old} {own:.0%}.",
                new=new,
                old=old,
                rival=opinions.rival[self.words[at]],
                own=opinions.own[self.words[at]],
            )
            return _Explanation("model", reason)

        against = np.log((opinions.rival + _LEAST_CHANCE) / (opinions.own + _LEAST_CHANCE))[self.words]
        against[(against > 0) & (opinions.rival[self.words] < _CONVINCED)] = 0
        share = _MODEL_SHARE * min(len(self.words) / _WELL_TRAINED, 1) ** 0.5
        return _Evidence(share * against, lambda at: opinions.pair[self.words[at]], explain)

    def other_uses(self, context: tuple[str, str], share: float) -> _Evidence:
        sides = [self._beside[name][side] for side, name in enumerate(context) if name]
        found = votes(mixed(self._form, *sides), self._sense)
        against = found.against
        against[(against > 0) & agree(self._pairs, self._pairs[found.example])] = 0
        if "pos" in context:
            against[sides[0] == 0] = 0

        def explain(at: int, old: str, new: str) -> _Explanation:
            reason = tr(
                _IN_CONTEXT if sides else _ANYWHERE,
                context=self._shown(at, context),
                new=new,
                old=old,
                places=count_of(int(found.rival[at]), "place"),
                same=found.same[at],
            )
            return _Explanation(
                "context" if sides else "rare", reason, int(found.example[at]), bool(found.rival[at] == 1)
            )

        return _Evidence(share * against, lambda at: self._pairs[found.example[at]], explain)

    def _shown(self, at: int, context: tuple[str, str]) -> str:
        def side(index: int, edge: str) -> str:
            if not (name := context[index]):
                return ""
            if (value := int(self._beside[name][index][at])) == EDGE:
                return edge
            return self._corpus.forms[value] if name == "form" else f"…/{self._names((value, 0)).pos}"

        pieces = side(0, tr("(start)")), self._corpus.forms[self._form[at]], side(1, tr("(end)"))
        return " ".join(filter(None, pieces))
