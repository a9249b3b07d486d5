"""The chunker of "Automatic Segmentation of Chinese Chunks Using a Neural Network"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Corpus, Flags, Floats, Ints, Listing
from hualun.core.errors import HualunError
from hualun.core.i18n import mark, tr
from hualun.core.learning.characters.banks import BankWord, gather_words
from hualun.core.learning.characters.targets import MOST_HELD_OUT, Gold
from hualun.core.learning.characters.window import (
    THRESHOLD,
    Characters,
    cut_all,
    in_blocks,
    in_window,
    longest_in,
    saved_reach,
    window,
    window_strings,
)
from hualun.core.learning.contract import (
    PREPARING,
    Activation,
    Arrays,
    CutTrace,
    Settings,
    Trained,
    Trainer,
    Work,
    watched,
)
from hualun.core.learning.network import saved
from hualun.core.learning.network.keys import Keys, look_up
from hualun.core.learning.network.layers import Gradients, Weights, dense, new_dense, tanh
from hualun.core.learning.network.losses import sigmoid, sigmoid_loss
from hualun.core.learning.network.optimisers import Momentum
from hualun.core.learning.network.training import Schedule, fit, hold_out

DEFAULTS = Settings(hidden=30, rate=0.1, momentum=0.9, epochs=60, held_out=0.05)
BITS = 10
PATTERNS = np.array([[0, 1, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]], np.float32)
"""The outputs for a character that is inside its chunk, starts it, ends it, or is all of it."""
_BATCH = 256


def nearest_patterns(outputs: Floats) -> Floats:
    """Where the thresholds give one of the four patterns, that one is also the nearest."""
    nearest: Floats = PATTERNS[np.square(outputs[:, None] - PATTERNS).sum(axis=2).argmin(axis=1)]
    return nearest


def reconcile(outputs: Floats) -> Flags:
    """Whether to cut after each character. Where it and the next disagree, their mean output decides."""
    patterns = nearest_patterns(outputs)
    ends, starts = patterns[:, 2] > 0, np.roll(patterns[:, 0], -1) > 0
    return np.where(ends == starts, ends, (outputs[:, 2] + np.roll(outputs[:, 0], -1)) / 2 > THRESHOLD)


def run(weights: Weights, inputs: Floats) -> tuple[Floats, Floats, Callable[[Floats, Gradients], Floats]]:
    """The hidden layer, the outputs before their sigmoid, and the backward pass."""
    drive, from_drive = dense(weights, "hidden", inputs, first=True)
    hidden, from_hidden = tanh(drive)
    scores, from_scores = dense(weights, "output", hidden)
    return (
        hidden,
        scores,
        lambda delta, found: from_drive(from_hidden(from_scores(delta, found), found), found),
    )


def loss(
    weights: Weights, inputs: Floats, places: NDArray[np.int8], gradients: Gradients | None = None
) -> float:
    """The mean for a character."""
    _, scores, backward = run(weights, inputs)
    total, delta = sigmoid_loss(scores, PATTERNS[places])
    if gradients is not None:
        backward(delta / np.float32(len(places)), gradients)
    return total / len(places)


@dataclass(frozen=True)
class PaperChunker:
    """The trained network, with its word bank."""

    reach: Ints
    keys: Keys
    """The words of the bank, after a first row that stands for any other string."""
    pos: Ints
    word_inputs: Floats
    """For each word, the code of its POS and its three probabilities."""
    weights: Weights

    @classmethod
    def untrained(cls, words: Sequence[BankWord], settings: Settings, rng: np.random.Generator) -> Self:
        reach = window(settings.left, settings.right)
        longest = longest_in(reach)
        bank = [word for word in words if len(word.form) <= longest]
        forms = Characters([word.form for word in bank])
        keys = np.insert(forms.piece_keys(forms.sequences.lengths, longest), 0, 0)
        pos = np.array([0, *(word.pos for word in bank)], np.int64)
        tags, tag = np.unique(pos[1:], return_inverse=True)
        if len(tags) >= 2**BITS:
            raise HualunError(
                tr(
                    "The trees use {count} POS tags, but the paper's chunker has codes for only {most}. "
                    "Use the default model.",
                    count=len(tags),
                    most=2**BITS - 1,
                )
            )
        inputs = np.zeros((len(keys), BITS + 3), np.float32)
        inputs[1:, :BITS] = (rng.permutation(2**BITS - 1)[tag, None] + 1) >> np.arange(BITS) & 1
        inputs[1:, BITS:] = np.reshape([word.probabilities for word in bank], (-1, 3))
        hidden = settings.hidden or DEFAULTS.hidden
        weights = new_dense(rng, "hidden", len(reach) * (BITS + 3), hidden)
        order = keys.argsort()
        return cls(
            reach, keys[order], pos[order], inputs[order], weights | new_dense(rng, "output", hidden, 3)
        )

    @classmethod
    def load(cls, arrays: Arrays) -> Self:
        reach, keys = saved_reach(arrays), saved.keys(arrays, "keys")
        hidden = len(saved.array(arrays, "hidden.bias", np.float32, None))
        return cls(
            reach,
            keys,
            saved.array(arrays, "pos", np.int64, len(keys)),
            saved.array(arrays, "word_inputs", np.float32, len(keys), BITS + 3),
            saved.layers(arrays, {"hidden": (len(reach) * (BITS + 3), hidden), "output": (hidden, 3)}),
        )

    def arrays(self) -> Arrays:
        bank: Arrays = {"keys": self.keys, "pos": self.pos, "word_inputs": self.word_inputs}
        return bank | self.weights | {"reach": self.reach}

    def words(self, characters: Characters) -> Ints:
        """For each character, the row in the bank of each string of its window."""
        return in_window(look_up(self.keys, characters.keys(longest_in(self.reach))), self.reach)

    def inputs(self, words: Ints) -> Floats:
        return self.word_inputs.take(words, axis=0).reshape(len(words), len(self.weights["hidden"]))

    def cuts(self, words: Ints) -> Flags:
        return reconcile(sigmoid(run(self.weights, self.inputs(words))[1]))

    def cut(self, texts: Sequence[str], listing: Listing) -> list[list[int]]:
        return cut_all(texts, lambda characters: self.cuts(self.words(characters)))

    def trace(self, text: str, listing: Listing) -> CutTrace:
        characters = Characters([text])
        words = self.words(characters)
        inputs = self.inputs(words)
        hidden, scores, _ = run(self.weights, inputs)
        layers = {"input": inputs, "hidden": hidden, "output": sigmoid(scores)}
        return CutTrace(
            window_strings(text, self.reach, self.pos[words], self.word_inputs[words]),
            [Activation(mark("character"), name, values) for name, values in layers.items()],
            layers["output"],
            np.full(3, THRESHOLD, np.float32),
            characters.ends(reconcile(layers["output"]))[0],
        )


def train(corpus: Corpus, listing: Listing, settings: Settings) -> Work[Trained]:
    rng = np.random.default_rng(settings.seed)
    kept, out = map(corpus.take, hold_out(len(corpus), settings.held_out, rng))
    bank = yield from watched(gather_words(kept), lambda _: PREPARING)
    yield PREPARING
    model = PaperChunker.untrained(bank, settings, rng)
    gold = yield from Gold.of(kept, "chunks")
    words = np.empty((len(gold.characters), len(model.reach)), np.int64)
    for rows, block in in_blocks(gold.characters.texts):
        words[rows] = model.words(block)
        yield PREPARING

    def step(stretches: Ints, gradients: Gradients) -> float:
        rows = gold.rows(stretches)
        return loss(model.weights, model.inputs(words[rows]), gold.levels[rows, -1], gradients)

    optimiser = Momentum(settings.rate, settings.momentum)
    # The paper runs all its iterations. The held-out loss would stop it after the first: a network
    # that has only met words of its bank grows too sure of itself, even while it gets more right.
    schedule = Schedule(settings.epochs, _BATCH, patience=settings.epochs, anneal=True)
    if not len(out):
        yield from fit(model.weights, step, gold.stretches, optimiser, schedule, rng)
        return Trained(model, {})
    all_held = yield from Gold.of(out, "chunks")
    held, _ = all_held.take(all_held.sampled_turns(MOST_HELD_OUT, rng))
    held_words = model.words(held.characters)

    def held_out_loss() -> float:
        return loss(model.weights, model.inputs(held_words), held.levels[:, -1])

    yield from fit(model.weights, step, gold.stretches, optimiser, schedule, rng, held_out_loss)
    return Trained(model, held.scores(np.arange(len(held_words)), model.cuts(held_words)))


TRAINER = Trainer(DEFAULTS, train, PaperChunker.load)
