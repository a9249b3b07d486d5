"""Takes the scores of `scorers` apart, into the share of each source."""

from collections.abc import Iterator

import numpy as np

from hualun.core.corpus import Floats, Ints
from hualun.core.learning.explanation import Share
from hualun.core.learning.network.layers import Weights, dense
from hualun.core.learning.senses import tracing
from hualun.core.learning.senses.scoring.block import Block
from hualun.core.learning.senses.scoring.feature_keys import CONTEXT_SIDES, WORD, around_offsets
from hualun.core.learning.senses.scoring.features import Features
from hualun.core.learning.senses.scoring.scorers import ForwardPass, sense_biases
from hualun.core.learning.senses.scoring.usage import OWN_EVIDENCE


def network_shares(
    weights: Weights, window: Ints, block: Block, word: int, contrast: Floats
) -> Iterator[Share]:
    """They add up to `contrast` times the two scorers' mean, but for the evidence.

    `contrast` has the shape of the scores, and is zero but in the row of this word.
    """
    passage, features, forward = block.passage, block.features, block.forward
    # The score is the mean of two scorers'.
    readout = passage.sum_over_senses(contrast)[word] / 2
    yield Share("prior", contrast[word] @ sense_biases(weights, passage.width))
    yield from _recurrent_shares(weights, features, forward, word, readout)
    yield from _direct_shares(weights, window, features, forward, word, readout)


def _recurrent_shares(
    weights: Weights, features: Features, forward: ForwardPass, word: int, readout: Floats
) -> Iterator[Share]:
    per_input, constant = tracing.trace(weights, "", forward.inputs, forward.hidden, word, readout)
    bias, ids = weights["entry.bias"], features.spelling[word]
    yield Share("prior", constant + per_input.sum(axis=0) @ bias)
    yield from tracing.neighbour_shares((per_input * (forward.inputs - bias)).sum(axis=1), word)
    yield Share("counts", forward.entry[word] @ weights["entry"] @ per_input[word])
    yield from _spelling_shares(weights["spelling"][ids] @ per_input[word] * (ids != 0))


def _direct_shares(
    weights: Weights, window: Ints, features: Features, forward: ForwardPass, word: int, readout: Floats
) -> Iterator[Share]:
    own, around = np.split(weights["direct"], [len(weights["spelling"])])
    ids = features.spelling[word]
    yield from _spelling_shares(own[ids] @ readout * (ids != 0))
    for offset, feature in zip(around_offsets(window), features.around[word], strict=True):
        if feature:
            yield Share("neighbour", around[feature] @ readout, word + offset)
    by_tag = forward.beside[word] * (weights["neighbours"] @ readout)
    for offset, values in zip((-1, 1), np.split(by_tag, 2), strict=True):
        yield Share("neighbour", float(values.sum()), word + offset)
    yield Share("prior", float(weights["neighbours.bias"] @ readout))


def _spelling_shares(values: Floats) -> Iterator[Share]:
    """The weight of the whole word is what was learnt from its uses, so it goes with its counts."""
    yield Share("counts", values[WORD])
    yield Share("spelling", np.delete(values, WORD).sum())


def evidence_shares(weights: Weights, block: Block, word: int, contrast: Floats) -> Iterator[Share]:
    """The same for the evidence network, which is linear in its active units."""
    evidence, contrast = block.features.evidence.astype(np.float32), contrast[block.passage.listed_cells]
    active = dense(weights, "evidence.hidden", evidence)[0] > 0
    per_unit = active * weights["evidence.output"].T
    by_column = contrast @ (evidence * (per_unit @ weights["evidence.hidden"].T + weights["evidence"].T))
    for_being_listed = per_unit @ weights["evidence.hidden.bias"] + weights["evidence.output.bias"]
    yield Share("counts", by_column[:OWN_EVIDENCE].sum() + contrast @ for_being_listed)
    by_context = by_column[OWN_EVIDENCE:].reshape(2, -1).sum(axis=0)
    for offset, parts in CONTEXT_SIDES.items():
        yield Share("neighbour", by_context @ parts, word + offset)
