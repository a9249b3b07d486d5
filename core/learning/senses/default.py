"""The default sense model. It reads the word itself, both sides of it, and how its senses have been used."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from hualun.core.corpus import Corpus, Floats, Ints, Listing
from hualun.core.learning.contract import (
    PREPARING,
    Activation,
    Arrays,
    Ranking,
    Settings,
    Trained,
    Trainer,
    Work,
)
from hualun.core.learning.network import saved
from hualun.core.learning.network.keys import Keys
from hualun.core.learning.network.layers import Gradients, Weights
from hualun.core.learning.network.losses import softmax_set_loss
from hualun.core.learning.network.optimisers import Adaptive
from hualun.core.learning.network.training import Schedule, fit, hold_out
from hualun.core.learning.senses import fusion, lessons, likeness, scorers, usage
from hualun.core.learning.senses.calibration import Calibration
from hualun.core.learning.senses.feature_keys import FeatureKeys, spell
from hualun.core.learning.senses.features import Features, Vocabulary, training_features
from hualun.core.learning.senses.fusion import Prediction
from hualun.core.learning.senses.inventory import NETWORKS, Inventory
from hualun.core.learning.senses.scorers import ForwardPass
from hualun.core.learning.senses.turn_arrays import TurnArrays, joined
from hualun.core.learning.senses.usage import KeyTable

DEFAULTS = Settings(hidden=56, rate=0.006, momentum=0.9, epochs=8, held_out=0.05)
_BATCH, _SMALLEST_BATCH, _FEWEST_BATCHES = 256, 32, 20
_PATIENCE, _COOLING = 3, 2
_DAMPING = 3e-3
"""Large, so that a rare feature takes small steps and cannot learn its few words by heart."""
_WIDEST_WINDOW = 20
_MOST_ENTRIES = 20_000
_UNCALIBRATED, _LEEWAY = Calibration(0.85, 0.65, -0.3), (0.2, 0.2, 0.5)
"""Cautious, since it stands as it is where there are too few turns to hold any out."""
_LARGEST_WEIGHT = float(np.finfo(np.float16).max)
_TABLES = ("uses", "likeness", "lessons")


class Block(NamedTuple):
    """Some turns as the model has read them."""

    passage: TurnArrays
    keys: Keys
    reading: ForwardPass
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
        saved.require(0 <= window.min() <= window.max() <= _WIDEST_WINDOW, "window")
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
        predictions = (self.prediction(block.passage, block.scores) for block in self._read(corpus, listing))
        return fusion.rank(predictions, guesses, self.alpha if alpha is None else alpha)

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
        passage = TurnArrays.of(corpus, listing, self.inventory)
        contexts = FeatureKeys.of(passage, spell(passage.entries.forms), self.window).contexts
        seen = KeyTable.counting([usage.uses(passage, usage.sense_keys(passage, contexts))])
        uses = self.uses.setting(seen.keys, np.maximum(seen.values, self.uses.get(seen.keys)))
        inventory = passage.entries.inventory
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
        forward, passage = scorers.read(self.weights, features), features.passage
        scores = forward.scores.mean(axis=0)
        if len(new := np.flatnonzero(passage.entries.sizes[passage.form] == 0)):
            spellings = spell([passage.entries.forms[form] for form in passage.form[new].tolist()])
            scores[new] += likeness.scores(self.likeness, spellings, scores.shape[1])
        return forward, scores

    def prediction(self, passage: TurnArrays, scores: Floats) -> Prediction:
        """The senses' chances. A tag's output is the summed chance of the senses that have it."""
        chances = self.calibration.chances(scores, passage, len(self.inventory))
        pos, sem = (chances @ members for members in passage.entries.inventory.members)
        return Prediction(passage, pos, sem, chances)

    def _read(self, corpus: Corpus, listing: Listing) -> Iterator[Block]:
        whole = TurnArrays.of(corpus, listing, self.inventory)
        spellings = spell(whole.entries.forms)
        for passage in whole.blocks():
            feature_keys = FeatureKeys.of(passage, spellings, self.window)
            keys = usage.sense_keys(passage, feature_keys.contexts)
            forward, scores = self.score(
                Features.of(passage, feature_keys, self.vocabulary, self.uses.get(keys))
            )
            words, places = passage.listed
            scores[words, passage.entries.senses[places]] += self.lessons.get(keys).sum(axis=1)
            yield Block(passage, keys, forward, scores)

    def _layers(self, block: Block) -> list[Activation]:
        passage, _, forward, scores = block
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


def train(corpus: Corpus, listing: Listing, settings: Settings) -> Work[Trained]:
    rng = np.random.default_rng(settings.seed)
    inventory = Inventory.of(corpus, listing)
    passage = TurnArrays.of(corpus, listing, inventory).for_training()
    yield PREPARING
    window = np.array([settings.left, settings.right]).clip(0, _WIDEST_WINDOW)
    vocabulary, uses, features = yield from training_features(
        passage, sum(map(len, listing.values())), window, rng
    )
    yield PREPARING
    kept, out = hold_out(len(passage.lengths), settings.held_out, rng)
    held = features.passage.take(out).sample(rng).blocks() if len(out) else []

    forms = sorted(listing)[:: len(listing) // _MOST_ENTRIES + 1]
    unused = 1 - np.count_nonzero(passage.entries.sizes) / len(listing) if listing else 0
    alike = yield from likeness.learn(forms, listing, inventory, unused)
    # A held-out word that stands for a new one must not be found to resemble itself.
    entries = features.passage.entries
    new = {
        entries.forms[form] for block in held for form in block.form[entries.sizes[block.form] == 0].tolist()
    }
    blind_to_new = yield from likeness.learn(
        [form for form in forms if form not in new], listing, inventory, unused
    )
    weights = scorers.new_weights(rng, inventory, vocabulary, settings.hidden or DEFAULTS.hidden)
    # Where likeness counts for more, the scores of new words spread wider.
    first = _UNCALIBRATED._replace(new_sharpness=_UNCALIBRATED.new_sharpness / (1 + unused))
    model = DefaultModel(
        inventory, window, vocabulary, weights, uses, blind_to_new, KeyTable.counting([]), first
    )

    def step(turns: Ints, gradients: Gradients) -> float:
        return scorers.loss(weights, features.take(kept[turns]), gradients, rng)

    def scored(block: TurnArrays) -> Floats:
        return model.score(replace(features, passage=replace(block, tags=np.zeros_like(block.tags))))[1]

    def held_out_loss() -> float:
        total = sum(softmax_set_loss(scored(block), block.is_right())[0] for block in held)
        return total / sum(len(block.form) for block in held)

    optimiser = Adaptive(settings.rate, scorers.TABLE_RATES, settings.momentum, _DAMPING)
    batch = int(np.clip(len(passage.form) // _FEWEST_BATCHES, _SMALLEST_BATCH, _BATCH))
    schedule = Schedule(settings.epochs, batch, patience=_PATIENCE, anneal=True, cooling=_COOLING)
    watch = held_out_loss if held else None
    yield from fit(weights, step, passage.lengths[kept], optimiser, schedule, rng, watch)
    # Rounded now as they will be in the file, so that a model suggests the same once reloaded.
    for values in weights.values():
        values[:] = values.clip(-_LARGEST_WEIGHT, _LARGEST_WEIGHT).astype(np.float16)
    if not held:
        return Trained(model, {})
    results = [(scored(block), block) for block in held]
    model = replace(model, calibration=(yield from first.fitted(results, _LEEWAY)))
    predictions = [model.prediction(block, scores) for scores, block in results]
    model = replace(model, likeness=alike, alpha=fusion.search_alpha(predictions))
    return Trained(model, fusion.scores(predictions, model.alpha))


TRAINER = Trainer(DEFAULTS, train, DefaultModel.load)
