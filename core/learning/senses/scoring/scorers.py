"""The default sense model's arithmetic: from features to a score for every sense, and back.

A two-way Elman network and a direct linear model each score the tags. Each is trained to be right
alone, and their mean is used: trained as a sum, the quicker would leave the other nothing to learn.
A third, small network weighs the evidence for each listed sense.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Floats, Ints
from hualun.core.learning.network.layers import (
    Backward,
    Gradients,
    Rows,
    Weights,
    bag,
    dense,
    dropout,
    new_dense,
    random_weights,
    relu,
)
from hualun.core.learning.network.losses import softmax_set_loss
from hualun.core.learning.network.recurrence import Sequences, elman, new_elman
from hualun.core.learning.senses.inventory import Inventory
from hualun.core.learning.senses.scoring.feature_keys import WORD
from hualun.core.learning.senses.scoring.features import Features, Vocabulary
from hualun.core.learning.senses.scoring.usage import EVIDENCE, LOG_SHARE, LOG_TOTAL, SHARE
from hualun.core.learning.senses.turn_arrays import TurnArrays

TABLE_RATES = {"spelling": 0.3, "direct": 0.35, "senses": 0.1, "evidence": 0.5}
_INPUTS = 64
_EVIDENCE_UNITS = 24
_DROPOUT, _FEATURE_DROPOUT = 0.3, 0.25
_WORD_DROPOUT, _RARE_WORD_DROPOUT = 0.05, 0.3
"""How often a word is passed off as a new one in training."""
_LISTED = 3
_NEIGHBOUR_GAIN = 4
"""Scales up the neighbours' tags, whose weights would otherwise need more steps than there are."""
_TAGS_SHOWN = 0.5
"""How often a word's confirmed tags are shown to its neighbours in training."""
_ALL = slice(None)


class ForwardPass(NamedTuple):
    """The layers' values, with a row for each word."""

    shares: Floats
    """For each tag, the share of the word's uses that have it."""
    entry: Floats
    """What the recurrent network is told of the word's entry."""
    beside: Floats
    """The tags of the word before and the word after."""
    inputs: Floats
    hidden: Floats
    tag_scores: tuple[Floats, Floats]
    """The recurrent network's and the direct model's, with a column for each tag."""
    support: Floats
    """What the evidence adds to each listed sense of each word."""
    backward: Callable[[Sequence[Floats], Floats, Gradients], None]
    """Takes the gradients at those two."""

    @property
    def mean_tag_scores(self) -> Floats:
        recurrent, direct = self.tag_scores
        return np.float32(0.5) * (recurrent + direct)


def new_weights(
    rng: np.random.Generator, inventory: Inventory, vocabulary: Vocabulary, units: int
) -> Weights:
    tags = inventory.tag_count
    weights = {
        "spelling": random_weights(rng, len(vocabulary.spelling), _INPUTS, 0.03),
        **new_dense(rng, "entry", 2 * tags + 2, _INPUTS),
        **new_dense(rng, "input", _INPUTS, 2 * units),
        **new_elman(rng, "context", units, 2),
        **new_dense(rng, "output", 2 * units, tags),
        "direct": np.zeros((sum(map(len, vocabulary)), tags), np.float32),
        **new_dense(rng, "neighbours", 2 * tags, tags),
        "senses": np.zeros((len(inventory), 1), np.float32),
        "evidence": np.zeros((EVIDENCE, 1), np.float32),
        **new_dense(rng, "evidence.hidden", EVIDENCE, _EVIDENCE_UNITS),
        **new_dense(rng, "evidence.output", _EVIDENCE_UNITS, 1),
    }
    # Before it has learnt anything, the model takes the most used of the listed senses.
    weights["neighbours"][:] = weights["evidence.output"][:] = 0
    weights["evidence.output.bias"][:] = _LISTED
    weights["evidence"][[LOG_SHARE, LOG_TOTAL], 0] = 0.7, 0.5
    return weights


def read(
    weights: Weights, features: Features, rng: np.random.Generator | None = None, scored: Ints | slice = _ALL
) -> ForwardPass:
    """The forward pass. An `rng` turns dropout on, for training.

    If only some words are to be `scored`, `beside` and `tag_scores` have rows for those alone.
    """
    passage = features.passage
    count, inventory = len(passage.form), passage.entries.inventory
    words, places = passage.listed
    spelling = features.spelling[passage.form].astype(np.int32)
    evidence = features.evidence.take(places, axis=0).astype(np.float32)
    rarity = np.ones(count, np.float32)
    rarity[words] = np.exp(-evidence[:, LOG_TOTAL])
    tags_shown, kept = np.asarray(passage.tags.any(axis=1)), np.ones(len(words), np.float32)
    if rng:
        dropped = rng.random(count) < _WORD_DROPOUT + _RARE_WORD_DROPOUT * rarity
        spelling[dropped, WORD], rarity[dropped], kept[:] = 0, 1, ~dropped[words]
        tags_shown &= rng.random(count) < _TAGS_SHOWN
    shares = inventory.sum_by_tag(count, words, passage.entries.pairs[places], evidence[:, SHARE] * kept)

    entry: Floats = np.column_stack([shares > 0, shares, ~shares.any(axis=1), rarity])
    inputs, hidden, to_recurrent = _recurrent(weights, spelling, entry, passage.sequences, rng)
    thinned, to_hidden = dropout(hidden[scored], _DROPOUT, rng)
    recurrent, to_thinned = dense(weights, "output", thinned)
    ids = np.concatenate([spelling[scored], features.around[passage.form[scored]]], axis=1)
    present = (ids != 0).astype(np.float32)
    ids[:, spelling.shape[1] :] += len(weights["spelling"])
    direct, to_direct = bag(weights, "direct", ids, present)
    shown = np.flatnonzero(tags_shown)
    confirmed = inventory.sum_by_tag(count, shown, passage.tags[shown], np.ones(len(shown), np.float32))
    known = np.where(tags_shown[:, None], confirmed, shares)
    beside = _either_side(known, passage.sequences, scored) * _NEIGHBOUR_GAIN
    from_beside, to_beside = dense(weights, "neighbours", beside, first=True)
    support, to_support = _support(weights, evidence)

    def backward(at_tags: Sequence[Floats], at_support: Floats, gradients: Gradients) -> None:
        at_recurrent, at_direct = at_tags
        to_support(at_support * kept, gradients)
        to_beside(at_direct, gradients)
        to_direct(at_direct, gradients)
        to_recurrent(to_hidden(to_thinned(at_recurrent, gradients), gradients), gradients)

    tag_scores = recurrent, direct + from_beside
    return ForwardPass(shares, entry, beside, inputs, hidden, tag_scores, support * kept, backward)


def sense_scores(weights: Weights, passage: TurnArrays, tag_scores: Floats, support: Floats) -> Floats:
    """A score for each sense: those of its tags, its bias and, if it is listed, its support."""
    scores = passage.sum_over_tags(tag_scores)
    scores += sense_biases(weights, passage.width)
    scores[passage.listed_cells] += support
    return scores


def loss(
    weights: Weights, features: Features, gradients: Gradients, rng: np.random.Generator | None
) -> float:
    """The mean for a word, of both scorers together. A word without a tag is only context."""
    forward, passage = read(weights, features, rng), features.passage
    count, senses = len(passage.form), len(passage.entries.inventory)
    total, at_tags = 0.0, []
    at_biases, at_support = np.zeros(passage.width, forward.support.dtype), np.zeros_like(forward.support)
    for tag_scores in forward.tag_scores:
        scores = sense_scores(weights, passage, tag_scores, forward.support)
        summed, delta = softmax_set_loss(scores, passage.right_cells)
        delta /= count
        total += summed / count
        at_tags.append(passage.sum_over_senses(delta))
        at_biases += delta.sum(axis=0)
        at_support += delta[passage.listed_cells]
    gradients["senses"] = Rows(np.arange(senses), at_biases[:senses, None])
    forward.backward(at_tags, at_support, gradients)
    return total


def support_of(weights: Weights, features: Features) -> Floats:
    """What the evidence adds to the score of each listed sense of each word."""
    return _support(weights, features.evidence[features.passage.listed[1]].astype(np.float32))[0]


def sense_biases(weights: Weights, senses: int) -> Floats:
    """Each sense's bias. A sense that is new to the model is taken to be as rare as its rarest."""
    biases = weights["senses"][:, 0]
    return np.append(biases, biases.min().repeat(senses - len(biases)))


def _recurrent(
    weights: Weights,
    spelling: NDArray[np.int32],
    entry: Floats,
    sequences: Sequences,
    rng: np.random.Generator | None,
) -> tuple[Floats, Floats, Callable[[Floats, Gradients], None]]:
    """The input and hidden layers."""
    scales = dropout((spelling != 0).astype(np.float32), _FEATURE_DROPOUT, rng)[0]
    inputs, to_spelling = bag(weights, "spelling", spelling, scales)
    listed, to_entry = dense(weights, "entry", entry, first=True)
    inputs += listed
    kept, to_inputs = dropout(inputs, _DROPOUT, rng)
    drive, to_kept = dense(weights, "input", kept)
    hidden, to_drive = elman(weights, "context", drive, sequences)

    def backward(delta: Floats, gradients: Gradients) -> None:
        for back in (to_drive, to_kept, to_inputs):
            delta = back(delta, gradients)
        to_entry(delta, gradients)
        to_spelling(delta, gradients)

    return inputs, hidden, backward


def _support(weights: Weights, evidence: Floats) -> tuple[Floats, Backward]:
    drive, to_evidence = dense(weights, "evidence.hidden", evidence, first=True)
    hidden, to_drive = relu(drive)
    support, to_hidden = dense(weights, "evidence.output", hidden)

    def backward(delta: Floats, gradients: Gradients) -> Floats:
        gradients["evidence"] = Rows(np.arange(EVIDENCE), evidence.T @ delta[:, None])
        return to_evidence(to_drive(to_hidden(delta[:, None], gradients), gradients), gradients)

    return (support + evidence @ weights["evidence"])[:, 0], backward


def _either_side(rows: Floats, sequences: Sequences, words: Ints | slice) -> Floats:
    """For each of these words, the row of the word before and that of the word after; zeros at the edges."""
    padded = np.concatenate([rows, np.zeros_like(rows[:1])])
    neighbours = np.stack([sequences.neighbours(offset) for offset in (-1, 1)], axis=1)[words]
    return padded.take(neighbours, axis=0).reshape(len(neighbours), 2 * rows.shape[1])
