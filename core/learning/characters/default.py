"""The default chunker and word segmenter: one model, trained on chunks or on words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from hualun.core.corpus import Corpus, Floats, Ints, Listing
from hualun.core.i18n import mark
from hualun.core.learning.characters import convolutions, features, lexicon_hints, string_counts
from hualun.core.learning.characters.convolutions import Batch
from hualun.core.learning.characters.features import CharacterFeatures
from hualun.core.learning.characters.lexicon_hints import ListedCut
from hualun.core.learning.characters.string_counts import UNIT, Evidence, StringCounts
from hualun.core.learning.characters.targets import Gold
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
    Job,
    Settings,
    Trained,
    Trainer,
    Work,
)
from hualun.core.learning.network import saved
from hualun.core.learning.network.keys import Keys, distinct, look_up
from hualun.core.learning.network.layers import Weights

if TYPE_CHECKING:
    from hualun.core.learning.encoder.vectors import Vectors

DEFAULTS: dict[Job, Settings] = {
    "chunks": Settings(hidden=64, rate=0.008, momentum=0.9, epochs=5, held_out=0.05),
    "words": Settings(hidden=48, rate=0.008, momentum=0.9, epochs=4, held_out=0.05),
}
_MOST_CHARACTERS = 400_000
"""The banks count all of a larger corpus, but the network learns from a sample: that bounds its cost."""
_HALF_TRUSTED = 500
"""After this many confirmed characters, a segmenter counts for as much as the untrained one."""


class CharacterPass(NamedTuple):
    """The layers' values, with a row for each character."""

    evidence: Evidence
    inputs: Floats
    hidden: list[Floats]
    outputs: Floats
    cuts: Floats
    """The chance of a cut after each character, once the lexicon has had its say."""


@dataclass(frozen=True)
class CharacterModel:
    """The trained network, with the banks that it reads."""

    job: Job
    reach: Ints
    tags: Ints
    banks: StringCounts
    symbols: Keys
    """Those that have a vector, after a first row that stands for any other."""
    judged: Keys
    trust: float
    """How much the network counts against the untrained segmenter."""
    weights: Weights

    @classmethod
    def load(cls, job: Job, arrays: Arrays) -> Self:
        reach, tags = saved_reach(arrays), saved.array(arrays, "tags", np.int64, None)
        keys, symbols, judged = (
            saved.keys(arrays, name) for name in ("banks.keys", "symbols.keys", "judged")
        )
        inputs = saved.array(arrays, "banks.inputs", np.int8, len(keys), string_counts.width(job))
        pos = saved.array(arrays, "banks.pos", np.int32, len(keys))
        saved.require(pos.min() >= 0 and pos.max() < len(tags), "banks.pos")
        trust = float(saved.array(arrays, "trust", np.float64))
        saved.require(0 <= trust <= 1, "trust")
        weights = convolutions.saved_weights(arrays, features.width(job, reach), len(symbols))
        return cls(job, reach, tags, StringCounts(keys, inputs, pos), symbols, judged, trust, weights)

    def arrays(self) -> Arrays:
        arrays: Arrays = {f"banks.{name}": values for name, values in self.banks._asdict().items()}
        arrays |= {
            "reach": self.reach,
            "tags": self.tags,
            "symbols.keys": self.symbols,
            "judged": self.judged,
        }
        return arrays | self.weights | {"trust": np.array(self.trust)}

    def cut(self, texts: Sequence[str], listing: Listing) -> list[list[int]]:
        return cut_all(texts, lambda characters: self.read(characters, listing).cuts > THRESHOLD)

    def trace(self, text: str, listing: Listing, vectors: Floats | None = None) -> CutTrace:
        characters = Characters([text])
        evidence, inputs, hidden, outputs, ends = self.read(characters, listing, vectors)
        starts = np.roll(ends, 1)
        pos = self.tags[in_window(evidence.pos, self.reach)]
        layers = {"input": inputs}
        if vectors is not None:
            layers[f"input {mark('encoder')}"] = vectors
        layers |= {f"hidden {n}": values for n, values in enumerate(hidden, 1)} | {"output": outputs}
        return CutTrace(
            window_strings(text, self.reach, pos, features.by_string(inputs, self.job, self.reach)),
            [Activation("character", name, values) for name, values in layers.items()],
            np.stack([starts, (1 - starts) * (1 - ends), ends], axis=1),
            np.full(3, THRESHOLD, np.float32),
            characters.ends(ends > THRESHOLD)[0],
        )

    def read(self, characters: Characters, listing: Listing, vectors: Floats | None = None) -> CharacterPass:
        """Runs the network. It needs the encoder's vectors if it was trained with them."""
        keys = characters.keys(longest_in(self.reach))
        evidence, cut = self.banks.evidence(keys), ListedCut.of(characters, listing, self.tags)
        measures, symbols = features.read(characters, evidence, cut, self.reach)
        ids = look_up(self.symbols, symbols)
        batch = Batch(measures * np.float32(1 / UNIT), ids, characters.sequences, vectors)
        hidden, scores, _ = convolutions.run(self.weights, batch)
        outputs = convolutions.three_outputs(scores)
        cuts = convolutions.cut_chances(outputs) * self.trust
        cuts[cut.lengths.cumsum() - 1] += 1 - self.trust
        lexicon_hints.overrule(cuts, characters, cut, self.judged, words=self.job == "words")
        return CharacterPass(evidence, batch.inputs, hidden, outputs, cuts)


class TrainingData(NamedTuple):
    """What a network learns from."""

    untrained: CharacterModel
    """The banks, with no weights yet."""
    gold: Gold
    features: CharacterFeatures

    def train(
        self, settings: Settings, rng: np.random.Generator, vectors: "Vectors | None" = None
    ) -> Work[tuple[CharacterModel, dict[str, float]]]:
        """A model, and its scores on the held-out text."""
        symbols = len(self.untrained.symbols)
        weights, scores = yield from convolutions.train(
            self.gold, self.features, symbols, settings, rng, vectors
        )
        return replace(self.untrained, weights=weights), scores


def train(job: Job, corpus: Corpus, listing: Listing, settings: Settings) -> Work[Trained]:
    rng = np.random.default_rng(settings.seed)
    whole = yield from Gold.of(corpus, job)
    data = yield from prepare(
        whole, whole.sampled_turns(_MOST_CHARACTERS, rng), corpus, listing, settings, rng
    )
    sized = replace(settings, hidden=settings.hidden or DEFAULTS[job].hidden)
    model, scores = yield from data.train(sized, rng)
    return Trained(model, scores)


def prepare(
    whole: Gold, turns: Ints, corpus: Corpus, listing: Listing, settings: Settings, rng: np.random.Generator
) -> Work[TrainingData]:
    """Counts the banks over the whole corpus, and reads the features of these turns."""
    reach = window(settings.left, settings.right)
    yield PREPARING
    gold, rows = whole.take(turns)
    yield PREPARING
    banks, elsewhere = yield from string_counts.count(whole, longest_in(reach), rows)
    judged = yield from lexicon_hints.judged_words(whole, listing)
    symbols, read = yield from _read_all(
        gold, elsewhere, lexicon_hints.for_training(listing, corpus, rng), reach
    )
    confirmed = int(whole.confirmed.sum())
    trust = confirmed / (confirmed + _HALF_TRUSTED) if whole.job == "words" else 1.0
    return TrainingData(
        CharacterModel(whole.job, reach, gold.tags, banks, symbols, judged, trust, {}), gold, read
    )


def _read_all(
    gold: Gold, elsewhere: Evidence, listing: Listing, reach: Ints
) -> Work[tuple[Keys, CharacterFeatures]]:
    """The symbols that occur in the training text, and its features, with each symbol as its place there."""
    measures = np.empty((len(gold.characters), features.width(gold.job, reach)), np.int8)
    blocks, known = [], np.zeros(1, np.uint64)
    for rows, block in in_blocks(gold.characters.texts):
        yield PREPARING
        evidence = Evidence(elsewhere.inputs[:, rows], elsewhere.pos[:, rows])
        measures[rows], keys = features.read(block, evidence, ListedCut.of(block, listing, gold.tags), reach)
        blocks.append((rows, keys))
        known = distinct(np.append(known, keys))
    symbols = np.empty((len(measures), keys.shape[1]), np.int64)
    for rows, keys in blocks:
        symbols[rows] = look_up(known, keys)
        yield PREPARING
    return known, CharacterFeatures(measures, symbols)


CHUNKS = Trainer(DEFAULTS["chunks"], partial(train, "chunks"), partial(CharacterModel.load, "chunks"))
WORDS = Trainer(DEFAULTS["words"], partial(train, "words"), partial(CharacterModel.load, "words"))
