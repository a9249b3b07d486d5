"""The papers' closed and open tests, each beside a most-frequent baseline.

As in the first paper, the lexicon covers the test dialogs too. `mistakes` has a test in which it does not.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, cast

import numpy as np

from hualun.core.corpus import Corpus, Flags, Ints, Listing
from hualun.core.errors import HualunError
from hualun.core.i18n import mark, tr
from hualun.core.learning import jobs
from hualun.core.learning.characters.scores import CutScores, GoldCuts, gold_cuts, score_cuts
from hualun.core.learning.contract import CutModel, Family, Job, Model, SenseModel, Settings, finish
from hualun.core.learning.network.training import in_groups
from hualun.core.lexicon import ambiguous_forms
from hualun.core.tags import TagIds

TRAINING_SHARE = 80 / 150
FEW_DIALOGS = 10
BASELINE = mark("most frequent")
_BLOCK = 20
_WORDS_AT_ONCE = 5000


@dataclass(frozen=True)
class EvaluationSetup:
    """The data and the settings of a test."""

    corpus: Corpus
    listing: Listing
    family: Family
    settings: Mapping[Job, Settings]
    seed: int = 0
    share: float = TRAINING_SHARE
    """Of the dialogs, or blocks of turns, that train."""
    senses_from_dialogs: Set[tuple[str, TagIds]] = frozenset()
    """The senses, each with its form, that the lexicon has only because a word was tagged with them."""

    def training_turns(self, job: Job) -> Corpus:
        return jobs.training_turns(job, self.corpus)

    def split(self, job: Job) -> tuple[Corpus, Corpus]:
        """The turns of the papers' closed test and of their open one."""
        corpus = self._testable(job)
        if splits_by_dialog(corpus):
            return self._draw(corpus, corpus.dialog_ids)
        block = int(np.clip(len(corpus) // FEW_DIALOGS, 1, _BLOCK))
        return self._draw(corpus, np.arange(len(corpus)) // block)

    def split_whole_dialogs(self, job: Job) -> tuple[Corpus, Corpus]:
        """Training and test turns from different dialogs, however few. A single dialog is cut in two."""
        corpus = self._testable(job)
        if len(np.unique(corpus.dialog_ids)) > 1:
            return self._draw(corpus, corpus.dialog_ids)
        first, rest = np.split(np.arange(len(corpus)), [self._training_count(len(corpus))])
        return corpus.take(first), corpus.take(rest)

    def fit(self, job: Job, corpus: Corpus, listing: Listing | None = None, **changes: Any) -> Model:
        """Trains with these `changes` to the settings, and with the whole lexicon unless another is given."""
        settings = replace(self.settings[job], seed=self.seed, **changes)
        listing = self.listing if listing is None else listing
        return finish(jobs.trainer(job, self.family).train(corpus, listing, settings)).model

    def _testable(self, job: Job) -> Corpus:
        corpus = self.training_turns(job)
        if len(corpus) < 2:
            needs = tr("complete trees") if jobs.data_of(job) == "chunks" else tr("confirmed turns")
            raise HualunError(
                tr(
                    "A test needs at least two {needs}; the project has {count}.",
                    needs=needs,
                    count=len(corpus),
                )
            )
        return corpus

    def _draw(self, corpus: Corpus, groups: Ints) -> tuple[Corpus, Corpus]:
        """Draws the groups that train, given each turn's group."""
        drawn = np.random.default_rng(self.seed).permutation(np.unique(groups))
        training = np.isin(groups, drawn[: self._training_count(len(drawn))])
        return corpus.take(np.flatnonzero(training)), corpus.take(np.flatnonzero(~training))

    def _training_count(self, total: int) -> int:
        return int(np.clip(round(total * self.share), 1, total - 1))


class Rates(NamedTuple):
    """The first paper's two measures in percent; None where there is no such word."""

    disambiguation: float | None
    accuracy: float | None


class SenseTest(NamedTuple):
    """The rows of the first paper's Table 2, by name."""

    closed: dict[str, Rates]
    open: dict[str, Rates]
    alpha: float


class CutTest(NamedTuple):
    """A chunker's scores and its baseline's, by name."""

    closed: dict[str, CutScores]
    open: dict[str, CutScores]


def splits_by_dialog(corpus: Corpus) -> bool:
    """Whether to split by dialog: not where there are few, or where one holds half of the turns."""
    sizes = np.unique(corpus.dialog_ids, return_counts=True)[1]
    return len(sizes) >= FEW_DIALOGS and bool(sizes.max() * 2 < len(corpus))


def blind_parts(corpus: Corpus) -> Iterator[Corpus]:
    return map(corpus.blinded().take, in_groups(np.arange(len(corpus)), corpus.lengths, _WORDS_AT_ONCE))


def choices(model: SenseModel, corpus: Corpus, listing: Listing, alpha: float | None = None) -> Ints:
    """Each word's chosen POS and semantic class."""
    return np.concatenate([model.rank(part, listing, alpha=alpha).choices for part in blind_parts(corpus)])


def own_choices(model: SenseModel, corpus: Corpus, listing: Listing) -> Ints:
    """What each network would choose by itself; 0 for a network that the model lacks."""
    chosen = np.zeros((len(corpus.form), 2), np.int64)
    done = 0
    for part in blind_parts(corpus):
        for layer in model.activations(part, listing):
            if layer.layer == "output" and layer.tags:
                best = np.asarray(layer.tags)[layer.values.argmax(axis=1)]
                chosen[done : done + len(best), int(layer.network == "semantic")] = best
        done += len(part.form)
    return chosen


def right_words(corpus: Corpus, chosen: Ints) -> Flags:
    """Whether each choice is right. A word that has only a POS is right when its POS is."""
    gold = np.stack([corpus.pos, corpus.sem], axis=1)
    return np.asarray(((chosen == gold) | (gold == 0)).all(axis=1))


def rates(corpus: Corpus, right: Flags, scored: Flags, ambiguous: set[str]) -> Rates:
    among = np.array([form in ambiguous for form in corpus.forms])[corpus.form]
    return Rates(*(100 * float(right[w].mean()) if w.any() else None for w in (scored & among, scored)))


def fused_rates(corpus: Corpus, chosen: Ints, listing: Listing) -> Rates:
    return rates(corpus, right_words(corpus, chosen), corpus.confirmed, ambiguous_forms(listing)["fused"])


def most_frequent_senses(training: Corpus, corpus: Corpus, listing: Listing) -> Ints:
    """Each word's most used sense; for a word unseen in training, its sense that is commonest overall."""
    pairs = list(zip(training.pos.tolist(), training.sem.tolist(), strict=True))
    uses, overall = Counter(zip(training.form.tolist(), pairs, strict=True)), Counter(pairs)
    best = [
        max(listing.get(form, [(0, 0)]), key=lambda pair: (uses[index, pair], overall[pair]))
        for index, form in enumerate(corpus.forms)
    ]
    return np.array(best, np.int64)[corpus.form]


def evaluate_senses(setup: EvaluationSetup) -> SenseTest:
    training, testing = setup.split("senses")
    model = cast(SenseModel, setup.fit("senses", training))
    listing, ambiguous = setup.listing, ambiguous_forms(setup.listing)
    tables = []
    for corpus in (training, testing):
        own, chosen = own_choices(model, corpus, listing), choices(model, corpus, listing)
        table = {
            name: rates(corpus, own[:, side] == gold, gold != 0, ambiguous[name.lower()])
            for side, (name, gold) in enumerate([(mark("POS"), corpus.pos), (mark("semantic"), corpus.sem)])
            if setup.corpus.sem.any() or not side
        }
        table[mark("fused")] = fused_rates(corpus, chosen, listing)
        table[BASELINE] = fused_rates(corpus, most_frequent_senses(training, corpus, listing), listing)
        tables.append(table)
    closed, opened = tables
    return SenseTest(closed, opened, model.alpha)


def cut_scores(model: Model, corpus: Corpus, listing: Listing, job: Job = "chunks") -> CutScores:
    texts, ends = gold_cuts(corpus, job)
    return score_cuts(ends, cast(CutModel, model).cut(texts, listing), texts, job)


def most_frequent_cuts(training: GoldCuts, texts: Sequence[str]) -> list[list[int]]:
    """Cuts where the first character mostly ends a piece and the second mostly starts one."""
    votes: defaultdict[tuple[str, int], list[bool]] = defaultdict(list)
    for text, ends in zip(*training, strict=True):
        cuts = {0, *ends}
        for index, character in enumerate(text):
            votes[character, 0].append(index in cuts)
            votes[character, 1].append(index + 1 in cuts)
    chance = {key: sum(cut) / len(cut) for key, cut in votes.items()}
    return [
        [
            n
            for n, (a, b) in enumerate(pairwise(text), 1)
            if chance.get((a, 1), 0.5) + chance.get((b, 0), 0.5) > 1
        ]
        + [len(text)]
        for text in texts
    ]


def evaluate_chunks(setup: EvaluationSetup) -> CutTest:
    job: Job = "chunks"
    training, testing = setup.split(job)
    model = setup.fit(job, training)
    tables = []
    for corpus in (training, testing):
        texts, ends = gold_cuts(corpus, job)
        baseline = score_cuts(ends, most_frequent_cuts(gold_cuts(training, job), texts), texts, job)
        tables.append({mark("network"): cut_scores(model, corpus, setup.listing, job), BASELINE: baseline})
    return CutTest(*tables)
