"""The pretrained chunker and word segmenter: the default network, with the encoder's vectors as an input."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from hualun.core.corpus import Corpus, Listing
from hualun.core.learning.characters import convolutions, default
from hualun.core.learning.characters.default import CharacterModel
from hualun.core.learning.characters.targets import Gold
from hualun.core.learning.characters.window import THRESHOLD, in_blocks
from hualun.core.learning.contract import (
    Arrays,
    CutTrace,
    Job,
    Settings,
    Trained,
    Trainer,
    Work,
    staged,
    without_curve,
)
from hualun.core.learning.encoder import vectors as encoder
from hualun.core.learning.network import saved

DEFAULTS = Settings(hidden=96, rate=0.005, momentum=0.9, epochs=5, held_out=0.05)


@dataclass(frozen=True)
class PretrainedCharacterModel:
    """Two networks over the same banks. The second answers where the encoder's vectors are not at hand."""

    with_vectors: CharacterModel
    without_vectors: CharacterModel
    encoder_id: str

    @classmethod
    def load(cls, job: Job, arrays: Arrays) -> Self:
        plain = CharacterModel.load(job, arrays)
        own = saved.part(arrays, "pretrained")
        width = len(saved.array(own, "vectors", np.float32, None, None))
        weights = convolutions.saved_weights(own, len(plain.weights["input"]), len(plain.symbols), width)
        return cls(replace(plain, weights=weights), plain, encoder.saved_id(arrays))

    def arrays(self) -> Arrays:
        own = saved.named("pretrained", self.with_vectors.weights)
        return self.without_vectors.arrays() | own | {"encoder": np.array(self.encoder_id)}

    def cut(self, texts: Sequence[str], listing: Listing) -> list[list[int]]:
        return [ends for group in encoder.in_groups(texts) for ends in self._cut_group(group, listing)]

    def trace(self, text: str, listing: Listing) -> CutTrace:
        if vectors := encoder.vectors_for([text], self.encoder_id):
            return self.with_vectors.trace(text, listing, vectors.characters())
        return self.without_vectors.trace(text, listing)

    def _cut_group(self, texts: Sequence[str], listing: Listing) -> list[list[int]]:
        if not (vectors := encoder.vectors_for(texts, self.encoder_id)):
            return self.without_vectors.cut(texts, listing)
        ends = []
        for rows, block in in_blocks(texts):
            ends += block.ends(
                self.with_vectors.read(block, listing, vectors.characters(rows)).cuts > THRESHOLD
            )
        return ends


def train(job: Job, corpus: Corpus, listing: Listing, settings: Settings) -> Work[Trained]:
    rng = np.random.default_rng(settings.seed)
    whole = yield from Gold.of(corpus, job)
    turns = encoder.sampled_turns(whole.characters.texts)
    vectors = yield from staged(encoder.encode([whole.characters.texts[turn] for turn in turns]), 0, 0.5)
    data = yield from staged(default.prepare(whole, turns, corpus, listing, settings, rng), 0.5, 0.5)
    usual = default.DEFAULTS[job]
    fallback = data.train(replace(usual, epochs=min(settings.epochs, usual.epochs)), rng)
    plain, _ = yield from staged(without_curve(fallback), 0.5, 0.65)
    sized = replace(settings, hidden=settings.hidden or DEFAULTS.hidden)
    model, scores = yield from staged(data.train(sized, rng, vectors), 0.65, 1)
    return Trained(PretrainedCharacterModel(model, plain, vectors.encoder_id), scores)


CHUNKS = Trainer(DEFAULTS, partial(train, "chunks"), partial(PretrainedCharacterModel.load, "chunks"))
WORDS = Trainer(DEFAULTS, partial(train, "words"), partial(PretrainedCharacterModel.load, "words"))
