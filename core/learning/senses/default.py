"""Trains the default sense model, which reads the word, both sides of it, and how its senses were used."""

from dataclasses import replace

import numpy as np

from hualun.core.corpus import Corpus, Floats, Ints, Listing
from hualun.core.learning.contract import (
    PREPARING,
    Settings,
    Trained,
    Trainer,
    Work,
)
from hualun.core.learning.network.layers import Gradients
from hualun.core.learning.network.losses import softmax_set_loss
from hualun.core.learning.network.optimisers import Adaptive
from hualun.core.learning.network.training import Schedule, fit, hold_out
from hualun.core.learning.senses import fusion
from hualun.core.learning.senses.calibration import Calibration
from hualun.core.learning.senses.inventory import Inventory
from hualun.core.learning.senses.scoring import likeness, scorers
from hualun.core.learning.senses.scoring.features import training_features
from hualun.core.learning.senses.scoring.model import WIDEST_WINDOW, DefaultModel
from hualun.core.learning.senses.scoring.usage import KeyTable
from hualun.core.learning.senses.turn_arrays import TurnArrays

DEFAULTS = Settings(hidden=56, rate=0.006, momentum=0.9, epochs=8, held_out=0.05)
_BATCH, _SMALLEST_BATCH, _FEWEST_BATCHES = 256, 32, 20
_PATIENCE, _COOLING = 3, 2
_DAMPING = 3e-3
"""Large, so that a rare feature takes small steps and cannot learn its few words by heart."""
_UNCALIBRATED, _LEEWAY = Calibration(0.85, 0.65, -0.3), (0.2, 0.2, 0.5)
"""Cautious, since it stands as it is where there are too few turns to hold any out."""
_LARGEST_WEIGHT = float(np.finfo(np.float16).max)


def train(corpus: Corpus, listing: Listing, settings: Settings) -> Work[Trained]:
    rng = np.random.default_rng(settings.seed)
    inventory = Inventory.in_use(corpus, listing)
    passage = TurnArrays.of(corpus, listing, inventory).for_training()
    yield PREPARING
    window = np.array([settings.left, settings.right]).clip(0, WIDEST_WINDOW)
    vocabulary, uses, features = yield from training_features(
        passage, sum(map(len, listing.values())), window, rng
    )
    yield PREPARING
    kept, out = hold_out(len(passage.lengths), settings.held_out, rng)
    held = features.passage.take(out).sample(rng).blocks() if len(out) else []

    forms = likeness.teaching_forms(listing, inventory)
    unused = 1 - len(set(passage.entries.forms).intersection(forms)) / len(forms) if forms else 0
    alike = yield from likeness.learn(forms, listing, inventory, unused)
    # A held-out word that stands for a new one must not be found to resemble itself.
    new = {block.entries.forms[form] for block in held for form in block.form[block.is_new].tolist()}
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
