"""A trained `default` or `pretrained` sense model: how it ranks, explains and learns between trainings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from hualun.core.corpus import Corpus, Floats, Ints, Listing
from hualun.core.learning.contract import (
    Activation,
    Arrays,
    Ranking,
)
from hualun.core.learning.network import saved
from hualun.core.learning.network.keys import Keys
from hualun.core.learning.network.layers import Weights
from hualun.core.learning.network.losses import softmax
from hualun.core.learning.senses import fusion
from hualun.core.learning.senses.calibration import Calibration
from hualun.core.learning.senses.explanation import Explanation, Share
from hualun.core.learning.senses.fusion import Prediction
from hualun.core.learning.senses.inventory import NETWORKS, POS, Inventory
from hualun.core.learning.senses.scoring import attribution, lessons, likeness, scorers, usage
from hualun.core.learning.senses.scoring.feature_keys import FeatureKeys, spell
from hualun.core.learning.senses.scoring.features import Features, Vocabulary
from hualun.core.learning.senses.scoring.scorers import ForwardPass
from hualun.core.learning.senses.scoring.usage import KeyTable
from hualun.core.learning.senses.turn_arrays import TurnArrays, joined
from hualun.core.tags import TagIds

WIDEST_WINDOW = 20
_LEAD = 0.05
"""How far a word's best listed sense stays ahead of any guess, in log odds."""
_TABLES = ("uses", "likeness", "lessons")


class Block(NamedTuple):
    """Some turns as the model has read them."""

    passage: TurnArrays
    features: Features
    keys: Keys
    """For each listed sense of each word, those of its counts and lessons."""
    forward: ForwardPass
    scores: Floats


@dataclass(frozen=True)
class DefaultModel:
    """The trained networks, with the counts and lessons that quick updates change."""

    inventory: Inventory
    window: Ints
    vocabulary: Vocabulary
    weights: Weights
    uses: KeyTable
    likeness: KeyTable
    lessons: KeyTable
    calibration: Calibration
    alpha: float = 0.5

    @staticmethod
    def load(arrays: Arrays) -> "DefaultModel":
        inventory, window = Inventory.load(arrays), saved.array(arrays, "window", np.int64, 2)
        vocabulary = Vocabulary(*(saved.keys(arrays, f"vocabulary.{name}") for name in Vocabulary._fields))
        units = saved.array(arrays, "context", np.float16, 2, None, None).shape[1]
        weights = {
            name: saved.array(arrays, name, np.float16, *values.shape).astype(np.float32)
            for name, values in scorers.new_weights(
                np.random.default_rng(0), inventory, vocabulary, units
            ).items()
        }
        uses, alike, learnt = (KeyTable.load(arrays, name) for name in _TABLES)
        saved.require(0 <= window.min() <= window.max() <= WIDEST_WINDOW, "window")
        saved.require(uses.values.min() >= 0, "uses.values")
        saved.require(likeness.senses_of(alike.keys).max() < len(inventory), "likeness.keys")
        fusing = Calibration.load(arrays), fusion.load_alpha(arrays)
        return DefaultModel(inventory, window, vocabulary, weights, uses, alike, learnt, *fusing)

    def arrays(self) -> Arrays:
        arrays: Arrays = {name: values.astype(np.float16) for name, values in self.weights.items()}
        for name in ("vocabulary", *_TABLES):
            arrays |= {f"{name}.{part}": values for part, values in getattr(self, name)._asdict().items()}
        arrays |= {"alpha": np.array(self.alpha), "calibration": np.array(self.calibration, np.float64)}
        return arrays | self.inventory.arrays() | {"window": self.window}

    def rank(self, corpus: Corpus, listing: Listing, guesses: int = 0, alpha: float | None = None) -> Ranking:
        predictions = (
            self.prediction(block.passage, block.scores)._replace(by_chance=alpha is None)
            for block in self._read(corpus, listing)
        )
        return fusion.rank(predictions, guesses, self.alpha if alpha is None else alpha)

    def explain(self, turn: Corpus, listing: Listing, word: int, sense: TagIds, rival: TagIds) -> Explanation:
        [block] = self._read(turn, listing)
        passage, calibration = block.passage, self.calibration
        contrast = np.zeros_like(block.scores)
        contrast[word, passage.column_of(word, sense)] += 1
        contrast[word, passage.column_of(word, rival)] -= 1
        scaled = contrast * (calibration.new_sharpness if passage.is_new[word] else calibration.sharpness)
        logits = calibration.logits(block.scores, passage)
        for_being_listed = calibration.listed_bonus + _lift(logits, passage)[word]
        parts = [
            *attribution.shares(self.weights, self.window, block.features, block.forward, word, scaled),
            Share("spelling", (scaled * self._likeness_scores(passage)).sum()),
            Share("corrections", scaled[passage.listed_cells] @ self.lessons.get(block.keys).sum(axis=1)),
            Share("counts", for_being_listed * contrast[passage.listed_cells].sum()),
        ]
        difference = (contrast * self._logits(passage, block.scores)).sum()
        return Explanation.of(difference, parts, word, len(passage.form))

    def activations(self, corpus: Corpus, listing: Listing) -> list[Activation]:
        return [
            parts[0]._replace(values=np.concatenate([part.values for part in parts]))
            for parts in zip(*map(self._layers, self._read(corpus, listing)), strict=True)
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
        passage = TurnArrays.of(corpus, listing, inventory)
        contexts = FeatureKeys.of(passage, spell(passage.entries.forms), self.window).contexts
        seen = KeyTable.counting([usage.uses(passage, usage.sense_keys(passage, contexts))])
        uses = self.uses.setting(seen.keys, np.maximum(seen.values, self.uses.get(seen.keys)))
        weights = self.weights | {"senses": scorers.sense_biases(self.weights, len(inventory))[:, None]}
        model = replace(self, inventory=inventory, weights=weights, uses=uses)
        # Blind, so that the lessons hold for the same words before their neighbours are confirmed.
        blind = corpus.blinded()
        learnt = self.lessons
        for tagged, block in zip(passage.blocks(), model._read(blind, listing), strict=True):
            learnt = lessons.learn(learnt, tagged, block.keys, block.scores)
        return replace(model, lessons=learnt)

    def score(self, features: Features) -> tuple[ForwardPass, Floats]:
        """The forward pass, and scores with a row for each word and a column for each sense."""
        forward = scorers.read(self.weights, features)
        return forward, forward.scores.mean(axis=0) + self._likeness_scores(features.passage)

    def prediction(self, passage: TurnArrays, scores: Floats) -> Prediction:
        """The senses' chances. A tag's output is the summed chance of the senses that have it."""
        chances = softmax(self._logits(passage, scores))
        by_tag = np.split(passage.sum_over_senses(chances), [len(self.inventory.tags[POS])], axis=1)
        pos, sem = (np.pad(outputs, ((0, 0), (0, 1))) for outputs in by_tag)
        return Prediction(passage, pos, sem, chances, by_chance=True, sums_chances=True)

    def _logits(self, passage: TurnArrays, scores: Floats) -> Floats:
        logits = self.calibration.logits(scores, passage)
        logits[passage.listed_cells] += _lift(logits, passage)[passage.listed[0]]
        return logits

    def _likeness_scores(self, passage: TurnArrays) -> Floats:
        scores = np.zeros((len(passage.form), passage.width), np.float32)
        if len(new := np.flatnonzero(passage.is_new)):
            spellings = spell([passage.entries.forms[form] for form in passage.form[new].tolist()])
            scores[new] = likeness.scores(self.likeness, spellings, passage.width)
        return scores

    def _read(self, corpus: Corpus, listing: Listing) -> Iterator[Block]:
        whole = TurnArrays.of(corpus, listing, self.inventory)
        spellings = spell(whole.entries.forms)
        for passage in whole.blocks():
            feature_keys = FeatureKeys.of(passage, spellings, self.window)
            keys = usage.sense_keys(passage, feature_keys.contexts)
            features = Features.of(passage, feature_keys, self.vocabulary, self.uses.get(keys))
            forward, scores = self.score(features)
            scores[passage.listed_cells] += self.lessons.get(keys).sum(axis=1)
            yield Block(passage, features, keys, forward, scores)

    def _layers(self, block: Block) -> list[Activation]:
        passage, forward, scores = block.passage, block.forward, block.scores
        prediction, (pos, sem) = self.prediction(passage, scores), self.inventory.tags
        states = np.concatenate([forward.hidden, self.weights["context.start"].reshape(1, -1)])
        before, after = (states[passage.sequences.neighbours(offset)] for offset in (-1, 1))
        units = states.shape[1] // 2

        def by_tag(layer: str, values: list[Floats]) -> list[Activation]:
            sides = zip(NETWORKS, values, (pos.tolist(), sem.tolist()), strict=True)
            return [Activation(network, layer, part, tags) for network, part, tags in sides if tags]

        return [
            *by_tag("input", np.split(forward.shares, [len(pos)], axis=1)),
            Activation("", "input", forward.inputs),
            Activation("", "context", np.concatenate([before[:, :units], after[:, units:]], axis=1)),
            Activation("", "hidden", forward.hidden),
            *by_tag("output", [prediction.pos[:, :-1], prediction.sem[:, :-1]]),
        ]


def _lift(logits: Floats, passage: TurnArrays) -> Floats:
    """For each word, what its listed senses must gain for the best of them to be likelier than any guess."""
    lift = np.zeros(len(logits), np.float32)
    best = logits.argmax(axis=1)
    words = np.flatnonzero(~passage.is_listed[np.arange(len(best)), best] & ~passage.is_new)
    best_listed = np.where(passage.is_listed[words], logits[words], -np.inf).max(axis=1)
    lift[words] = logits[words, best[words]] - best_listed + _LEAD
    return lift
