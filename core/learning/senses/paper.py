"""The model of "Word Sense Disambiguation of Spoken Chinese Using Neural Network".

Two Elman networks read a turn from left to right, one the POS that the lexicon gives each word and
the other its semantic classes. Neither sees which word it is.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

import numpy as np

from hualun.core.corpus import Corpus, Floats, Ints, Listing
from hualun.core.i18n import mark
from hualun.core.learning.contract import (
    WORDS_BEFORE_GUESSING,
    Activation,
    Arrays,
    Ranking,
    Settings,
    Trained,
    Trainer,
    Work,
    finish,
)
from hualun.core.learning.explanation import Explanation, Share
from hualun.core.learning.network import saved
from hualun.core.learning.network.layers import Backward, Gradients, Weights, dense, new_dense
from hualun.core.learning.network.losses import sigmoid, sigmoid_loss
from hualun.core.learning.network.optimisers import Momentum
from hualun.core.learning.network.recurrence import Sequences, elman, new_elman
from hualun.core.learning.network.training import Schedule, copy_of, fit, hold_out
from hualun.core.learning.senses import fusion, tracing
from hualun.core.learning.senses.calibration import Calibration
from hualun.core.learning.senses.fusion import Prediction
from hualun.core.learning.senses.inventory import NETWORKS, Inventory
from hualun.core.learning.senses.turn_arrays import TurnArrays, joined
from hualun.core.tags import TagIds

BATCH = 256
DEFAULTS = Settings(rate=0.15, momentum=0.9, epochs=40)
_SPARE_UNITS = 13
"""The paper's hidden layers have 39 units for 26 POS, and 50 for 37 semantic classes."""
_UPDATE = Schedule(epochs=3, batch=BATCH)
_UNCALIBRATED, _LEEWAY = Calibration(5, 5, 6), (3, 3, 1)


class NetworkPass(NamedTuple):
    """One network's reading of some turns."""

    inputs: Floats
    hidden: Floats
    scores: Floats
    """The outputs before their sigmoid."""
    backward: Backward


def run(weights: Weights, network: str, inputs: Floats, sequences: Sequences) -> NetworkPass:
    drive, to_inputs = dense(weights, f"{network}.input", inputs, first=True)
    hidden, to_drive = elman(weights, f"{network}.context", drive, sequences, through_time=False)
    scores, to_hidden = dense(weights, f"{network}.output", hidden)

    def backward(delta: Floats, gradients: Gradients) -> Floats:
        return to_inputs(to_drive(to_hidden(delta, gradients), gradients), gradients)

    return NetworkPass(inputs, hidden, scores, backward)


@dataclass(frozen=True)
class PaperModel:
    """The POS and semantic networks, and how their outputs are fused."""

    words_before_guessing: ClassVar[int] = WORDS_BEFORE_GUESSING

    inventory: Inventory
    weights: Weights
    alpha: float = 0.5
    calibration: Calibration = _UNCALIBRATED

    @staticmethod
    def untrained(inventory: Inventory, settings: Settings, rng: np.random.Generator) -> "PaperModel":
        weights: Weights = {}
        sizes = (settings.hidden, settings.sem_hidden)
        for network, tags, size in zip(NETWORKS, inventory.tags, sizes, strict=True):
            if len(tags):
                units = size or len(tags) + _SPARE_UNITS
                weights |= new_dense(rng, f"{network}.input", len(tags), units)
                weights |= new_elman(rng, f"{network}.context", units)
                weights |= new_dense(rng, f"{network}.output", units, len(tags))
                # Each output starts near its share of the words, not at a half.
                weights[f"{network}.output.bias"] -= np.log(len(tags))
        return PaperModel(inventory, weights)

    @staticmethod
    def load(arrays: Arrays) -> "PaperModel":
        inventory = Inventory.load(arrays)
        hidden, sem_hidden = (
            saved.array(arrays, f"{network}.context", np.float32, 1, None, None).shape[1] if len(tags) else 0
            for network, tags in zip(NETWORKS, inventory.tags, strict=True)
        )
        like = PaperModel.untrained(inventory, Settings(hidden, sem_hidden), np.random.default_rng(0)).weights
        weights = {
            name: saved.array(arrays, name, np.float32, *values.shape) for name, values in like.items()
        }
        return PaperModel(inventory, weights, fusion.load_alpha(arrays), Calibration.load(arrays))

    def arrays(self) -> Arrays:
        fusing: Arrays = {
            "alpha": np.array(self.alpha),
            "calibration": np.array(self.calibration, np.float64),
        }
        return self.inventory.arrays() | self.weights | fusing

    def rank(self, corpus: Corpus, listing: Listing, guesses: int = 0, alpha: float | None = None) -> Ranking:
        model = self if alpha is None else replace(self, alpha=alpha)
        return fusion.rank(
            model.predictions(TurnArrays.of(corpus, listing, self.inventory)), guesses, model.alpha
        )

    def choose(self, corpus: Corpus, listing: Listing) -> Ints:
        return self.rank(corpus, listing).choices

    def activations(self, corpus: Corpus, listing: Listing) -> list[Activation]:
        passage = TurnArrays.of(corpus, listing, self.inventory)
        layers = []
        for side, (inputs, hidden, scores, _) in self.read(passage).items():
            network, tags = NETWORKS[side], self.inventory.tags[side].tolist()
            contexts = np.concatenate([hidden, self.weights[f"{network}.context.start"]])
            layers += [
                Activation(network, mark("input"), inputs, tags),
                Activation(network, mark("context"), contexts[passage.sequences.neighbours(-1)]),
                Activation(network, mark("hidden"), hidden),
                Activation(network, mark("output"), sigmoid(scores), tags),
            ]
        return layers

    def explain(self, turn: Corpus, listing: Listing, word: int, sense: TagIds, rival: TagIds) -> Explanation:
        passage, pairs = TurnArrays.of(turn, listing, self.inventory), np.array([sense, rival])
        first, second = self.fused(passage)[2][
            word, [passage.column_of(word, pair) for pair in (sense, rival)]
        ]
        alphas = fusion.pos_weights(self.alpha, pairs)
        parts: list[Share] = []
        for side, forward in self.read(passage).items():
            columns = self.inventory.column(side, pairs[:, side])
            known = columns < forward.scores.shape[1]
            factors = ((alphas, 1 - alphas)[side] * (1, -1))[known]
            parts += self._shares(NETWORKS[side], forward, word, columns[known], factors)
        return Explanation.of(first - second, parts, word, len(passage.form))

    def _shares(
        self, network: str, forward: NetworkPass, word: int, columns: Ints, factors: Floats
    ) -> Iterator[Share]:
        """Of the sum of one or two of a network's outputs, each times its factor."""
        if not len(columns):
            return
        # The sigmoid is replaced by the straight line that gives the same outputs for these scores.
        scores = forward.scores[word, columns]
        outputs = sigmoid(scores)
        slope = np.ptp(outputs) / np.ptp(scores) if np.ptp(scores) else outputs[0] * (1 - outputs[0])
        readout = np.bincount(columns, slope * factors, forward.scores.shape[1]).astype(np.float32)
        traced = tracing.trace(self.weights, f"{network}.", forward.inputs, forward.hidden, word, readout)
        by_word = (traced.per_input * forward.inputs).sum(axis=1)
        yield Share("prior", traced.constant + factors @ (outputs - slope * scores))
        yield Share("counts", by_word[word])
        yield from tracing.neighbour_shares(by_word, word)

    def update(self, recent: Corpus, rehearsed: Corpus, listing: Listing) -> Self:
        passage = TurnArrays.of(joined(recent, rehearsed), listing, self.inventory).for_training()
        inventory = self.inventory.including(map(tuple, passage.extras.pairs.tolist()))
        model = replace(self, inventory=inventory, weights=copy_of(self.weights))
        optimiser = Momentum(DEFAULTS.rate / 4, DEFAULTS.momentum)
        finish(model.learn(passage, None, optimiser, _UPDATE, np.random.default_rng(0)))
        return model

    def read(self, passage: TurnArrays) -> dict[int, NetworkPass]:
        """Each network's forward pass, by side. A side without tags has none."""
        words, places = passage.listed
        passes = {}
        for side, tags in enumerate(self.inventory.tags):
            if len(tags):
                inputs = np.zeros((len(passage.form), len(tags) + 1), np.float32)
                inputs[words, self.inventory.column(side, passage.entries.pairs[places, side])] = 1
                passes[side] = run(self.weights, NETWORKS[side], inputs[:, :-1], passage.sequences)
        return passes

    def loss(self, passage: TurnArrays, gradients: Gradients | None = None) -> float:
        """The mean for a word, of both networks together. A word without a tag is only context."""
        total = 0.0
        for side, (_, _, scores, backward) in self.read(passage).items():
            count, classes = scores.shape
            right = self.inventory.column(side, passage.tags[:, side])
            targets = (right[:, None] == np.arange(classes)).astype(np.float32)
            loss, delta = sigmoid_loss(scores, targets, (right < classes) / np.float32(count))
            total += loss
            if gradients is not None:
                backward(delta, gradients)
        return total

    def learn(
        self,
        passage: TurnArrays,
        held: TurnArrays | None,
        optimiser: Momentum,
        schedule: Schedule,
        rng: np.random.Generator,
    ) -> Work[int]:
        """Trains the weights in place, so it is only for a model that no one else has yet."""
        blocks = held.blocks() if held else []

        def step(turns: Ints, gradients: Gradients) -> float:
            return self.loss(passage.take(turns), gradients)

        def held_out_loss() -> float:
            return float(np.average([self.loss(b) for b in blocks], weights=[len(b.form) for b in blocks]))

        watch = held_out_loss if held else None
        return fit(self.weights, step, passage.lengths, optimiser, schedule, rng, watch)

    def fused(self, passage: TurnArrays) -> tuple[Floats, Floats, Floats]:
        """The POS and semantic outputs, and the fused score of every sense."""
        x, y = outputs = [np.zeros((len(passage.form), len(t) + 1), np.float32) for t in self.inventory.tags]
        for side, forward in self.read(passage).items():
            outputs[side][:, :-1] = sigmoid(forward.scores)
        inventory, extras = self.inventory, passage.extras
        pos, sem = inventory.columns
        fused = fusion.fuse(x.take(pos, axis=1), y.take(sem, axis=1), self.alpha, inventory.pairs)
        extra_x, extra_y = (
            output[extras.words, inventory.column(side, extras.pairs[:, side])]
            for side, output in enumerate(outputs)
        )
        return x, y, passage.with_extras(fused, fusion.fuse(extra_x, extra_y, self.alpha, extras.pairs))

    def predictions(self, passage: TurnArrays) -> Iterator[Prediction]:
        for block in passage.blocks():
            x, y, fused = self.fused(block)
            yield Prediction(block, x, y, self.calibration.chances(fused, block))


def train(corpus: Corpus, listing: Listing, settings: Settings) -> Work[Trained]:
    rng = np.random.default_rng(settings.seed)
    model = PaperModel.untrained(Inventory.of(corpus, listing), settings, rng)
    passage = TurnArrays.of(corpus, listing, model.inventory).for_training()
    kept, out = hold_out(len(passage.lengths), settings.held_out, rng)
    held = passage.take(out).sample(rng) if len(out) else None
    optimiser = Momentum(settings.rate, settings.momentum)
    schedule = Schedule(settings.epochs, BATCH, patience=20, anneal=True)
    yield from model.learn(passage.take(kept), held, optimiser, schedule, rng)
    model = replace(model, alpha=fusion.search_alpha(model.predictions(passage.sample(rng))))
    if not held:
        return Trained(model, {})
    scored = [(model.fused(block)[2], block) for block in held.blocks()]
    model = replace(model, calibration=(yield from _UNCALIBRATED.fitted(scored, _LEEWAY)))
    return Trained(model, fusion.scores(model.predictions(held), model.alpha))


TRAINER = Trainer(DEFAULTS, train, PaperModel.load)
