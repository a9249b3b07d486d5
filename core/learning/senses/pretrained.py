"""The pretrained sense model: the default one, with a third scorer that reads the encoder's vectors.

Turns whose vectors are not at hand are scored exactly as the default model would score them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Self

import numpy as np

from hualun.core.corpus import Corpus, Floats, Ints, Listing
from hualun.core.i18n import mark
from hualun.core.learning.contract import (
    Activation,
    Arrays,
    Progress,
    Settings,
    Trained,
    Trainer,
    Work,
    staged,
    without_curve,
)
from hualun.core.learning.encoder import vectors as encoder
from hualun.core.learning.explanation import Share
from hualun.core.learning.network import saved
from hualun.core.learning.network.layers import Weights, dense
from hualun.core.learning.network.losses import softmax, softmax_set_loss
from hualun.core.learning.network.training import spans
from hualun.core.learning.senses import default
from hualun.core.learning.senses.calibration import Calibration
from hualun.core.learning.senses.scoring import attribution, encoded, scorers
from hualun.core.learning.senses.scoring.block import Block
from hualun.core.learning.senses.scoring.encoded import LAYER, WordVectors
from hualun.core.learning.senses.scoring.features import Features
from hualun.core.learning.senses.scoring.model import DefaultModel
from hualun.core.learning.senses.scoring.usage import NEVER_USED

_UNCALIBRATED = Calibration(0.9, 0.8, -0.3)
_USUAL_TRUST, _TRUST_LEEWAY = 0.75, 0.1
_TRUSTS, _SHARPNESSES = np.linspace(0, 0.9, 19), (0.6, 0.75, 0.9, 1.1)
_ENCODED, _NETWORKS_TRAINED = 0.5, 0.8
"""How much is reported as done after the first two stages."""


@dataclass(frozen=True)
class PretrainedModel(DefaultModel):
    """The default model, and the layer over the encoder."""

    words_before_guessing: ClassVar[int] = 30

    encoder_id: str
    encoder_weights: Weights
    trust: float
    """The encoder's part in the score, from 0 to 1. The default model has the rest."""
    encoder_calibration: Calibration

    @staticmethod
    def load(arrays: Arrays) -> "PretrainedModel":
        plain = DefaultModel.load(arrays)
        tags = plain.inventory.tag_count
        width = int(saved.array(arrays, "encoder.width", np.int64))
        trust = float(saved.array(arrays, "encoder.trust", np.float64))
        saved.require(0 <= trust <= 1, "encoder.trust")
        return PretrainedModel(
            **vars(plain),
            encoder_id=encoder.saved_id(arrays),
            encoder_weights=saved.layers(arrays, {LAYER: (2 * width, tags)}),
            trust=trust,
            encoder_calibration=Calibration.load(arrays, "encoder.calibration"),
        )

    def arrays(self) -> Arrays:
        own: Arrays = {
            "encoder": np.array(self.encoder_id),
            "encoder.width": np.array(len(self.encoder_weights[LAYER]) // 2, np.int64),
            "encoder.trust": np.array(self.trust),
            "encoder.calibration": np.array(self.encoder_calibration, np.float64),
        }
        return super().arrays() | self.encoder_weights | own

    def choose(self, corpus: Corpus, listing: Listing) -> Ints:
        """Takes no short cut, since a guess may beat even a word's only sense."""
        return self.rank(corpus, listing).choices

    def calibrated_like(self, other: Self) -> Self:
        model = super().calibrated_like(other)
        return replace(model, trust=other.trust, encoder_calibration=other.encoder_calibration)

    def score(self, features: Features) -> Block:
        block, (texts, lengths) = super().score(features), features.passage.texts()
        if texts and (found := encoder.vectors_for(texts, self.encoder_id)):
            return self.with_vectors(block, WordVectors(found, encoded.word_ends(lengths)).take())
        return block

    def with_vectors(self, block: Block, vectors: Floats) -> Block:
        """The default model's scores of some words, with the encoder's mixed in."""
        passage, features = block.passage, block.features
        tag_scores, _ = dense(self.encoder_weights, LAYER, vectors)
        scores = encoded.scores(passage, tag_scores, block.forward.support)
        mixed = (1 - self.trust) * block.scores + self.trust * scores
        # An entry that only records past uses may lack the right sense. One with an unused sense is trusted.
        words, places = passage.listed
        bound = np.bincount(words, features.evidence[places, NEVER_USED], len(passage.form)) > 0
        return Block(features, block.forward, mixed, self.encoder_calibration, bound, tag_scores)

    def _shares(self, block: Block, word: int, contrast: Floats) -> Iterator[Share]:
        if block.encoded is None:
            yield from super()._shares(block, word, contrast)
            return
        yield from super()._shares(block, word, (1 - self.trust) * contrast)
        yield from attribution.evidence_shares(self.weights, block, word, self.trust * contrast)
        readout = self.trust * block.passage.sum_over_senses(contrast)[word]
        yield Share("encoder", block.encoded[word] @ readout)

    def _layers(self, block: Block) -> list[Activation]:
        """Adds the chance that the encoder alone gives each tag, which is 0 without vectors."""
        passage, chances = block.passage, np.zeros_like(block.forward.shares)
        if block.encoded is not None:
            chances = passage.sum_over_senses(softmax(passage.sum_over_tags(block.encoded)))
        return [*self._by_tag(f"input {mark('encoder')}", chances), *super()._layers(block)]


def train(corpus: Corpus, listing: Listing, settings: Settings) -> Work[Trained]:
    turns = encoder.sampled_turns(encoder.texts_of(corpus))
    sample = corpus.take(turns)
    characters = yield from staged(encoder.encode(encoder.texts_of(sample)), 0, _ENCODED)
    ends = np.full((len(corpus.form), 2), -1)
    ends[spans(corpus.starts[turns], sample.lengths)] = encoded.word_ends(encoder.word_lengths(sample))
    vectors, has_vectors = WordVectors(characters, ends), ends[:, 0] >= 0

    networks = default.train_networks(corpus, listing, settings, measured=has_vectors)
    plain, features, kept, held = yield from staged(networks, _ENCODED, _NETWORKS_TRAINED)
    passage = features.passage.take(kept).with_any(has_vectors)
    support = scorers.support_of(plain.weights, features)
    layer = encoded.train(passage, vectors, support, np.random.default_rng(settings.seed))
    weights = yield from staged(without_curve(layer), _NETWORKS_TRAINED, 1)
    model = PretrainedModel(
        **vars(plain),
        encoder_id=characters.encoder_id,
        encoder_weights=weights,
        trust=_USUAL_TRUST,
        encoder_calibration=_UNCALIBRATED,
    )

    read = [(block, vectors.take(block.passage.form)) for block in held]
    model = replace(model, trust=(yield from staged(_best_trust(model, read), 1, 1)))
    mixed = [model.with_vectors(*pair) for pair in read]
    calibration, mixed = yield from staged(default.calibrated(_UNCALIBRATED, mixed), 1, 1)
    return default.with_alpha(replace(model, encoder_calibration=calibration), mixed)


def _best_trust(model: PretrainedModel, held: Sequence[tuple[Block, Floats]]) -> Work[float]:
    """The likeliest trust given held-out blocks with their vectors, if it lay near the usual one before."""
    # Each trust is judged at its best sharpness, since the calibration will see to that.
    losses = np.zeros((len(_TRUSTS), len(_SHARPNESSES)))
    for block, vectors in held:
        alone = replace(model, trust=1.0).with_vectors(block, vectors).scores
        right = block.passage.right_cells
        for row, trust in zip(losses, _TRUSTS.tolist(), strict=True):
            scores = (1 - trust) * block.scores + trust * alone
            row += [softmax_set_loss(sharpness * scores, right)[0] for sharpness in _SHARPNESSES]
            yield Progress(0, 1)
    prior = ((_TRUSTS - _USUAL_TRUST) / _TRUST_LEEWAY) ** 2 / 2
    return float(_TRUSTS[(prior + losses.min(axis=1)).argmin()])


TRAINER = Trainer(default.DEFAULTS, partial(default.with_trial, train), PretrainedModel.load)
