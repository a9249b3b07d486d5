"""The `pretrained` model's third scorer: a linear layer over the encoder's vectors of a word's two ends."""

from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Floats, Ints
from hualun.core.learning.contract import Work
from hualun.core.learning.encoder.vectors import Vectors
from hualun.core.learning.network.layers import Gradients, Weights, dense, dropout
from hualun.core.learning.network.losses import softmax_set_loss
from hualun.core.learning.network.optimisers import Adaptive
from hualun.core.learning.network.training import Schedule, fit
from hualun.core.learning.senses.turn_arrays import TurnArrays

LAYER = "encoder.tags"
_RATE, _DROPOUT = 0.0025, 0.3
_EVIDENCE_DROPOUT = 0.5
_BATCH, _SMALLEST_BATCH, _FEWEST_BATCHES = 128, 32, 20
_FEWEST_STEPS, _WORDS_SEEN, _FEWEST_EPOCHS, _USUAL_EPOCHS = 150, 250_000, 2, 4
_MEAN_SAMPLE = 2000


class WordVectors(NamedTuple):
    """The encoder's vectors for some words, made into floats only when they are asked for."""

    characters: Vectors
    ends: Ints
    """For each word, the rows of its first and its last character."""

    def take(self, words: Ints | slice = slice(None)) -> Floats:
        """A row for each of these words, with its two vectors side by side."""
        return self.characters.characters(self.ends[words]).reshape(-1, 2 * self.characters.width)


def word_ends(lengths: Ints) -> Ints:
    """The first and the last character of words of these lengths, which follow one another."""
    after = lengths.cumsum()
    return np.stack([after - lengths, after - 1], axis=1)


def scores(passage: TurnArrays, tag_scores: Floats, support: Floats) -> Floats:
    """A score for each sense, from the layer's output and the support for each listed sense."""
    found = passage.sum_over_tags(tag_scores)
    found[passage.listed_cells] += support
    return found


def train(
    passage: TurnArrays, vectors: WordVectors, support: Floats, rng: np.random.Generator
) -> Work[Weights]:
    """Like the other two scorers, it is trained to be right alone with the evidence.

    `vectors` and `support` are for the passage's entries and for their senses.
    """
    words, tags = len(passage.form), passage.entries.inventory.tag_count
    mean = vectors.take(rng.choice(passage.form, _MEAN_SAMPLE)).mean(axis=0)
    weights = {LAYER: np.zeros((len(mean), tags), np.float32), f"{LAYER}.bias": np.zeros(tags, np.float32)}

    def step(turns: Ints, gradients: Gradients) -> float:
        batch = passage.take(turns)
        inputs, _ = dropout(vectors.take(batch.form) - mean, _DROPOUT, rng)
        tag_scores, backward = dense(weights, LAYER, inputs, first=True)
        listing_words, places = batch.listed
        shown = rng.random(len(inputs)) > _EVIDENCE_DROPOUT
        found = scores(batch, tag_scores, support[places] * shown[listing_words])
        loss, delta = softmax_set_loss(found, batch.right_cells)
        delta /= len(inputs)
        backward(batch.sum_over_senses(delta), gradients)
        return loss / len(inputs)

    yield from fit(weights, step, passage.lengths, Adaptive(_RATE, {}), _schedule(words), rng)
    weights[f"{LAYER}.bias"] -= mean @ weights[LAYER]
    return weights


def _schedule(words: int) -> Schedule:
    """More epochs for a short text, which would give too few steps, and fewer for a long one."""
    batch = int(np.clip(words // _FEWEST_BATCHES, _SMALLEST_BATCH, _BATCH))
    usual = int(np.clip(_WORDS_SEEN // words, _FEWEST_EPOCHS, _USUAL_EPOCHS))
    return Schedule(max(usual, _FEWEST_STEPS // -(-words // batch)), batch, anneal=True)
