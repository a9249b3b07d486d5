"""Trains the default sense model, which reads the word, both sides of it, and how its senses were used."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from typing import NamedTuple, cast

import numpy as np

from hualun.core.corpus import Corpus, Flags, Ints, Listing
from hualun.core.learning.contract import (
    PREPARING,
    Settings,
    Trained,
    Trainer,
    Work,
    staged,
    without_curve,
)
from hualun.core.learning.network.layers import Gradients, Weights
from hualun.core.learning.network.losses import softmax_set_loss
from hualun.core.learning.network.optimisers import Adaptive
from hualun.core.learning.network.training import FEWEST_HELD_OUT, Schedule, fit, hold_out
from hualun.core.learning.senses import fusion
from hualun.core.learning.senses.calibration import Calibration
from hualun.core.learning.senses.inventory import Inventory
from hualun.core.learning.senses.scoring import likeness, scorers, strays
from hualun.core.learning.senses.scoring.block import Block
from hualun.core.learning.senses.scoring.features import Features, training_features
from hualun.core.learning.senses.scoring.model import WIDEST_WINDOW, DefaultModel
from hualun.core.learning.senses.scoring.usage import KeyTable
from hualun.core.learning.senses.turn_arrays import TurnArrays

DEFAULTS = Settings(hidden=56, rate=0.01, momentum=0.9, epochs=8, held_out=0.05)
_BATCH_SIZES = {640: 32, 5120: 256, 128_000: 256, 512_000: 1024}
"""By the number of words, and in proportion between these."""
_EPOCH_SHARES = {5120: 1, 10_240: 0.625, 256_000: 0.625, 768_000: 0.25}
"""Likewise, the share of the epochs that is run."""
_PATIENCE, _COOLING = 3, 2
_DAMPING = 3e-3
"""Large, so that a rare feature takes small steps and cannot learn its few words by heart."""
_UNCALIBRATED, _LEEWAY = Calibration(0.85, 0.65, -0.3), (0.2, 0.2, 0.5)
"""Cautious, since it stands as it is where there are too few turns to hold any out."""
_SHORT_TEXT, _TRIAL_SHARE = 2000, 0.4
"""A text of up to so many words is calibrated on a trial that holds out this share of its turns."""
_LARGEST_WEIGHT = float(np.finfo(np.float16).max)


class SenseTraining(NamedTuple):
    """A model that has been trained and calibrated, with what it was trained on."""

    model: DefaultModel
    features: Features
    """Of all words. Each is the only word of its entry, which has its number."""
    kept: Ints
    """The turns of `features` that were trained on."""
    held: list[Block]
    """The scores of the others, or of a sample of them."""


def train(corpus: Corpus, listing: Listing, settings: Settings) -> Work[Trained]:
    training = yield from train_networks(corpus, listing, settings)
    return with_alpha(training.model, training.held)


def with_trial(
    train_once: Callable[[Corpus, Listing, Settings], Work[Trained]],
    corpus: Corpus,
    listing: Listing,
    settings: Settings,
) -> Work[Trained]:
    """A short text holds out too little to calibrate on, so a trial that holds out more does that."""
    if len(corpus.form) > _SHORT_TEXT or len(corpus) * _TRIAL_SHARE < FEWEST_HELD_OUT:
        return (yield from train_once(corpus, listing, settings))
    trying = train_once(corpus, listing, replace(settings, held_out=_TRIAL_SHARE))
    trial, _ = yield from staged(without_curve(trying), 0, 0.4)
    model, scores = yield from staged(train_once(corpus, listing, settings), 0.4, 1)
    return Trained(cast(DefaultModel, model).calibrated_like(cast(DefaultModel, trial)), scores)


def with_alpha(model: DefaultModel, held: Sequence[Block]) -> Trained:
    """The model with the α that suits the held-out turns, and its scores on those."""
    if not held:
        return Trained(model, {})
    predictions = [block.prediction() for block in held]
    model = replace(model, alpha=fusion.search_alpha(predictions))
    return Trained(model, fusion.scores(predictions, model.alpha))


def calibrated(start: Calibration, held: Sequence[Block]) -> Work[tuple[Calibration, list[Block]]]:
    """The calibration that suits the held-out turns, and those with it."""
    calibration = yield from start.fitted([(block.scores, block.passage) for block in held], _LEEWAY)
    return calibration, [replace(block, calibration=calibration) for block in held]


def train_networks(
    corpus: Corpus, listing: Listing, settings: Settings, measured: Flags | None = None
) -> Work[SenseTraining]:
    """If `measured` is given, held-out turns are scored only if they hold some of those words."""
    rng = np.random.default_rng(settings.seed)
    inventory = Inventory.in_use(corpus, listing)
    whole = TurnArrays.of(corpus, listing, inventory).for_training()
    yield PREPARING
    passage = strays.hidden(stray := strays.find(whole), whole)
    listed = sum(map(len, listing.values())) - int(stray.values.sum())
    yield PREPARING
    window = np.array([settings.left, settings.right]).clip(0, WIDEST_WINDOW)
    vocabulary, uses, features = yield from training_features(passage, listed, window, rng)
    yield PREPARING
    kept, out = hold_out(len(passage.lengths), settings.held_out, rng)
    held_out = features.passage.take(out)
    held_out = held_out if measured is None else held_out.with_any(measured)
    held = replace(features, passage=held_out.sample(rng)).blocks() if len(held_out.form) else []

    forms = likeness.teaching_forms(listing, inventory)
    unused = 1 - len(set(passage.entries.forms).intersection(forms)) / len(forms) if forms else 0
    alike = yield from likeness.learn(forms, listing, inventory, unused)
    # A held-out word that stands for a new one must not be found to resemble itself.
    new = {form for block in held for form in block.passage.new_forms()}
    blind_to_new = yield from likeness.learn(
        [form for form in forms if form not in new], listing, inventory, unused
    )
    weights = scorers.new_weights(rng, inventory, vocabulary, settings.hidden or DEFAULTS.hidden)
    # Where likeness counts for more, the scores of new words spread wider.
    first = _UNCALIBRATED._replace(new_sharpness=_UNCALIBRATED.new_sharpness / (1 + unused))
    no_lessons = KeyTable.counting([])
    model = DefaultModel(
        inventory, window, vocabulary, weights, uses, blind_to_new, no_lessons, stray, first, alpha=0.5
    )

    def step(turns: Ints, gradients: Gradients) -> float:
        return scorers.loss(weights, features.take(kept[turns]), gradients, rng)

    def scored() -> list[Block]:
        return [replace(model.score(block.blinded()), features=block) for block in held]

    def held_out_loss() -> float:
        total = sum(softmax_set_loss(block.scores, block.passage.right_cells)[0] for block in scored())
        return total / sum(len(block.passage.form) for block in held)

    optimiser = Adaptive(settings.rate, scorers.TABLE_RATES, settings.momentum, _DAMPING)
    schedule = _schedule(len(passage.form), settings)
    watch = held_out_loss if held else None
    yield from fit(weights, step, passage.lengths[kept], optimiser, schedule, rng, watch)
    _round_as_saved(weights)
    calibration, blocks = yield from calibrated(first, scored())
    return SenseTraining(replace(model, likeness=alike, calibration=calibration), features, kept, blocks)


def _schedule(words: int, settings: Settings) -> Schedule:
    """A short text needs small batches and many epochs to get enough steps."""
    batch = int(np.interp(words, list(_BATCH_SIZES), list(_BATCH_SIZES.values())))
    epochs = ceil(settings.epochs * np.interp(words, list(_EPOCH_SHARES), list(_EPOCH_SHARES.values())))
    return Schedule(epochs, batch, patience=_PATIENCE, anneal=True, cooling=_COOLING)


def _round_as_saved(weights: Weights) -> None:
    """Rounds weights in place as the file will, so that a model suggests the same once reloaded."""
    for values in weights.values():
        values[:] = values.clip(-_LARGEST_WEIGHT, _LARGEST_WEIGHT).astype(np.float16)


TRAINER = Trainer(DEFAULTS, partial(with_trial, train), DefaultModel.load)
