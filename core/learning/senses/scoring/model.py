"""A trained `default` sense model: how it ranks, explains and learns between trainings."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from hualun.core.corpus import Corpus, Floats, Ints, Listing
from hualun.core.learning.contract import (
    WORDS_BEFORE_GUESSING,
    Activation,
    Arrays,
    Ranking,
)
from hualun.core.learning.explanation import Explanation, Share
from hualun.core.learning.network import saved
from hualun.core.learning.network.keys import Keys
from hualun.core.learning.network.layers import Weights
from hualun.core.learning.network.losses import softmax
from hualun.core.learning.senses import fusion
from hualun.core.learning.senses.calibration import Calibration
from hualun.core.learning.senses.inventory import NETWORKS, POS, Inventory
from hualun.core.learning.senses.scoring import attribution, lessons, likeness, scorers, strays, usage
from hualun.core.learning.senses.scoring.block import Block
from hualun.core.learning.senses.scoring.feature_keys import FeatureKeys, spell
from hualun.core.learning.senses.scoring.features import Features, Vocabulary
from hualun.core.learning.senses.scoring.usage import KeyTable
from hualun.core.learning.senses.turn_arrays import BLOCK, TurnArrays, joined
from hualun.core.tags import TagIds

WIDEST_WINDOW = 20
_THREADS = 2
_WORDS_CHOSEN_AT_ONCE = 3 * BLOCK
"""More than are ranked at once, since most need no scores."""
_TABLES = ("uses", "likeness", "lessons")


@dataclass(frozen=True)
class DefaultModel:
    """The trained networks, with the counts and lessons that quick updates change."""

    words_before_guessing: ClassVar[int] = WORDS_BEFORE_GUESSING

    inventory: Inventory
    window: Ints
    vocabulary: Vocabulary
    weights: Weights
    uses: KeyTable
    likeness: KeyTable
    lessons: KeyTable
    strays: KeyTable
    calibration: Calibration
    alpha: float

    @staticmethod
    def load(arrays: Arrays) -> "DefaultModel":
        inventory, window = Inventory.load(arrays), saved.array(arrays, "window", np.int64, 2)
        vocabulary = Vocabulary(*(saved.keys(arrays, f"vocabulary.{name}") for name in Vocabulary._fields))
        units = saved.array(arrays, "context", np.float16, 2, None, None).shape[1]
        like = scorers.new_weights(np.random.default_rng(0), inventory, vocabulary, units)
        weights = {
            name: saved.array(arrays, name, np.float16, *values.shape).astype(np.float32)
            for name, values in like.items()
        }
        uses, alike, learnt = (KeyTable.load(arrays, name) for name in _TABLES)
        stray = KeyTable.load(arrays, "strays") if "strays.keys" in arrays else KeyTable.counting([])
        saved.require(0 <= window.min() <= window.max() <= WIDEST_WINDOW, "window")
        saved.require(uses.values.min() >= 0, "uses.values")
        saved.require(likeness.senses_of(alike.keys).max() < len(inventory), "likeness.keys")
        fusing = Calibration.load(arrays), fusion.load_alpha(arrays)
        return DefaultModel(inventory, window, vocabulary, weights, uses, alike, learnt, stray, *fusing)

    def arrays(self) -> Arrays:
        arrays: Arrays = {name: values.astype(np.float16) for name, values in self.weights.items()}
        # Only a large corpus has strays.
        for name in ("vocabulary", *_TABLES, *(["strays"] if len(self.strays.keys) > 1 else [])):
            arrays |= {f"{name}.{part}": values for part, values in getattr(self, name)._asdict().items()}
        arrays |= {"alpha": np.array(self.alpha), "calibration": np.array(self.calibration, np.float64)}
        return arrays | self.inventory.arrays() | {"window": self.window}

    def rank(self, corpus: Corpus, listing: Listing, guesses: int = 0, alpha: float | None = None) -> Ranking:
        whole = self._passage(corpus, listing)
        # With the whole entries, strays are among the candidates.
        predictions = (
            block.prediction()._replace(passage=passage, by_chance=alpha is None)
            for passage, (block, _) in zip(whole.blocks(), self._read(whole), strict=True)
        )
        return fusion.rank(predictions, guesses, self.alpha if alpha is None else alpha)

    def choose(self, corpus: Corpus, listing: Listing) -> Ints:
        whole = self._passage(corpus, listing)
        inputs = self._input_maker(whole)
        blocks = strays.hidden(self.strays, whole).blocks(_WORDS_CHOSEN_AT_ONCE)
        # The work is nearly all numpy's, which leaves the interpreter to the other thread.
        with ThreadPoolExecutor(_THREADS) as threads:
            return np.concatenate(list(threads.map(lambda block: self._choices(*inputs(block)), blocks)))

    def explain(self, turn: Corpus, listing: Listing, word: int, sense: TagIds, rival: TagIds) -> Explanation:
        [(block, keys)] = self._read(self._passage(turn, listing))
        passage, calibration = block.passage, block.calibration
        contrast = np.zeros_like(block.scores)
        contrast[word, passage.column_of(word, sense)] += 1
        contrast[word, passage.column_of(word, rival)] -= 1
        scaled = contrast * (calibration.new_sharpness if passage.is_new[word] else calibration.sharpness)
        logits, for_being_listed = block.logits()
        parts = [
            *self._shares(block, word, scaled),
            Share("corrections", float(scaled[passage.listed_cells] @ self.lessons.get(keys).sum(axis=1))),
            Share("counts", for_being_listed[word] * contrast[passage.listed_cells].sum()),
        ]
        return Explanation.of((contrast * logits).sum(), parts, word, len(passage.form))

    def activations(self, corpus: Corpus, listing: Listing) -> list[Activation]:
        layers = [self._layers(block) for block, _ in self._read(self._passage(corpus, listing))]
        return [
            parts[0]._replace(values=np.concatenate([part.values for part in parts]))
            for parts in zip(*layers, strict=True)
        ]

    def update(self, recent: Corpus, rehearsed: Corpus, listing: Listing) -> Self:
        """Learns from some turns and leaves the networks alone.

        The same turns may come again, so counts are raised, not added to.
        """
        corpus = joined(recent, rehearsed)
        confirmed = zip(corpus.form.tolist(), corpus.pos.tolist(), corpus.sem.tolist(), strict=True)
        inventory = self.inventory.including(
            (pos, sem) for form, pos, sem in confirmed if (pos, sem) in listing.get(corpus.forms[form], ())
        )
        whole = TurnArrays.of(corpus, listing, inventory)
        stray = strays.without_confirmed(self.strays, whole)
        passage = strays.hidden(stray, whole)
        contexts = FeatureKeys.of(passage, spell(passage.entries.forms), self.window).contexts
        seen = KeyTable.counting([usage.uses(passage, usage.sense_keys(passage, contexts))])
        uses = self.uses.setting(seen.keys, np.maximum(seen.values, self.uses.get(seen.keys)))
        weights = self.weights | {"senses": scorers.sense_biases(self.weights, len(inventory))[:, None]}
        model = replace(self, inventory=inventory, weights=weights, uses=uses, strays=stray)
        # Blind, so that the lessons hold for the same words before their neighbours are confirmed.
        learnt, blind = self.lessons, model._read(whole.blinded())
        for tagged, (block, keys) in zip(passage.blocks(), blind, strict=True):
            learnt = lessons.learn(learnt, tagged, keys, block.scores)
        return replace(model, lessons=learnt)

    def calibrated_like(self, other: Self) -> Self:
        return replace(self, calibration=other.calibration)

    def score(self, features: Features) -> Block:
        """What the networks, the evidence and likeness make of some words."""
        forward, passage = scorers.read(self.weights, features), features.passage
        scores = self._sense_scores(passage, forward.mean_tag_scores, forward.support)
        return Block(features, forward, scores, self.calibration, bound=~passage.is_new)

    def _sense_scores(self, passage: TurnArrays, tag_scores: Floats, support: Floats) -> Floats:
        scores = scorers.sense_scores(self.weights, passage, tag_scores, support)
        scores[passage.is_new] += self._likeness_scores(passage)
        return scores

    def _choices(self, features: Features, keys: Keys) -> Ints:
        """A listed word takes a listed sense, so one that has no other needs no scores."""
        passage = features.passage
        (words, places), ambiguous = passage.listed, passage.is_ambiguous
        chosen, settled = np.zeros_like(passage.tags), words[~ambiguous]
        chosen[settled] = passage.entries.pairs[places[~ambiguous]]
        unsettled = np.flatnonzero(np.bincount(settled, minlength=len(chosen)) == 0)
        forward, others = scorers.read(self.weights, features, scored=unsettled), passage.only(unsettled)
        support = forward.support[ambiguous] + self.lessons.get(keys[ambiguous]).sum(axis=1)
        scores = self._sense_scores(others, forward.mean_tag_scores, support)
        listed = scores[others.listed_cells]
        scores[~others.is_new] = -np.inf
        scores[others.listed_cells] = listed
        chosen[unsettled] = others.pairs_in(scores.argmax(axis=1))
        return chosen

    def _shares(self, block: Block, word: int, contrast: Floats) -> Iterator[Share]:
        """They add up to the sum of `contrast` times what `score` gave."""
        yield from attribution.network_shares(self.weights, self.window, block, word, contrast)
        yield from attribution.evidence_shares(self.weights, block, word, contrast)
        yield Share("spelling", (contrast[block.passage.is_new] * self._likeness_scores(block.passage)).sum())

    def _likeness_scores(self, passage: TurnArrays) -> Floats:
        """A row for each new word."""
        return likeness.scores(self.likeness, spell(passage.new_forms()), passage.width)

    def _passage(self, corpus: Corpus, listing: Listing) -> TurnArrays:
        return TurnArrays.of(corpus, listing, self.inventory)

    def _read(self, whole: TurnArrays) -> Iterator[tuple[Block, Keys]]:
        """Each block scored and with its lessons added, and the keys of those."""
        for features, keys in map(self._input_maker(whole), strays.hidden(self.strays, whole).blocks()):
            block = self.score(features)
            block.scores[block.passage.listed_cells] += self.lessons.get(keys).sum(axis=1)
            yield block, keys

    def _input_maker(self, whole: TurnArrays) -> Callable[[TurnArrays], tuple[Features, Keys]]:
        """Gives a block's features, and the keys of its listed senses' counts and lessons."""
        spellings = spell(whole.entries.forms)
        places = self.vocabulary.places_of(spellings)

        def inputs(passage: TurnArrays) -> tuple[Features, Keys]:
            feature_keys = FeatureKeys.of(passage, spellings, self.window)
            keys = usage.sense_keys(passage, feature_keys.contexts)
            counts = usage.counts(self.uses, passage, keys)
            return Features.of(passage, places, feature_keys, self.vocabulary, counts), keys

        return inputs

    def _layers(self, block: Block) -> list[Activation]:
        passage, forward = block.passage, block.forward
        states = np.concatenate([forward.hidden, self.weights["context.start"].reshape(1, -1)])
        before, after = (states[passage.sequences.neighbours(offset)] for offset in (-1, 1))
        units = states.shape[1] // 2
        return [
            *self._by_tag("input", forward.shares),
            Activation("", "input", forward.inputs),
            Activation("", "context", np.concatenate([before[:, :units], after[:, units:]], axis=1)),
            Activation("", "hidden", forward.hidden),
            *self._by_tag("output", passage.sum_over_senses(softmax(block.logits()[0]))),
        ]

    def _by_tag(self, layer: str, values: Floats) -> list[Activation]:
        """A layer that has a column for each tag, as its POS part and its semantic part."""
        tags = self.inventory.tags
        sides = zip(NETWORKS, np.split(values, [len(tags[POS])], axis=1), tags, strict=True)
        return [Activation(network, layer, part, ids.tolist()) for network, part, ids in sides if len(ids)]
