"""Chooses a label for a turn or a span, from its sparse features and perhaps the encoder's vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from hualun.core.corpus import Floats, Ints
from hualun.core.learning.contract import PREPARING, Arrays, Settings, Work
from hualun.core.learning.layers.features import FeatureGroup, field_keys
from hualun.core.learning.network import saved
from hualun.core.learning.network.keys import Keys, distinct, look_up
from hualun.core.learning.network.layers import Gradients, Weights, bag, dense, dropout
from hualun.core.learning.network.losses import softmax_loss
from hualun.core.learning.network.optimisers import Adaptive
from hualun.core.learning.network.training import Schedule, fit

PART_SEPARATOR = "+"
"""Labels such as inform+request and inform+thank share what is learnt about their common part."""
_MOST_WEIGHTS = 3_000_000
_BATCH = 16
_FEWEST_STEPS = 60
_FEATURE_DROPOUT, _VECTOR_DROPOUT = 0.5, 0.3
_VECTOR_RATE = 0.05
"""As a share of the features' rate."""
_DAMPING = 0.2
_PART_WEIGHT = 0.7


class ItemFeatures(NamedTuple):
    """Turns or spans as the classifier reads them. Each has a row in `keys` and `values`."""

    keys: Keys
    values: Floats
    """A field's values have its weight as their norm. Rows are filled up with zeros."""
    vectors: Floats | None

    @classmethod
    def of(cls, fields: Sequence[FeatureGroup], vectors: Floats | None = None) -> Self:
        count, blocks = len(fields[0].texts), []
        for salt, field in enumerate(fields):
            owners, keys = field_keys(field, salt)
            known, columns = np.unique(keys, return_inverse=True)
            # This merges a feature's repeats within an item.
            table = csr_array((np.ones(len(keys), bool), (owners, columns)), (count, len(known) + 1))
            sizes = np.diff(table.indptr)
            owners = np.arange(count).repeat(sizes)
            blocks.append((owners, known[table.indices], field.weight / np.sqrt(sizes[owners])))
        owners, keys, values = map(np.concatenate, zip(*blocks, strict=True))
        order, sizes = owners.argsort(kind="stable"), np.bincount(owners, minlength=count)
        filled = np.arange(sizes.max(initial=1)) < sizes[:, None]
        items = cls(np.zeros(filled.shape, np.uint64), np.zeros(filled.shape, np.float32), vectors)
        items.keys[filled], items.values[filled] = keys[order], values[order]
        return items


@dataclass(frozen=True)
class Classifier:
    """A linear model. One that was trained with vectors must be given them."""

    labels: Ints
    keys: Keys
    weights: Weights

    @classmethod
    def load(cls, arrays: Arrays) -> Self:
        labels, keys = saved.array(arrays, "labels", np.int64, None), saved.keys(arrays, "keys")
        weights = {"features": saved.array(arrays, "features", np.float32, len(keys), len(labels))}
        if "vectors" in arrays:
            width = len(saved.array(arrays, "vectors", np.float32, None, None))
            weights |= saved.layers(arrays, {"vectors": (width, len(labels))})
        return cls(labels, keys, weights)

    def arrays(self) -> Arrays:
        return {"labels": self.labels, "keys": self.keys, **self.weights}

    def scores(self, items: ItemFeatures) -> Floats:
        """A row for each item, and a column for each label."""
        scores, _ = bag(self.weights, "features", look_up(self.keys, items.keys), items.values)
        if items.vectors is not None:
            scores += dense(self.weights, "vectors", items.vectors)[0]
        return scores


def train(
    items: ItemFeatures, labels: Ints, names: Mapping[int, str], settings: Settings, rng: np.random.Generator
) -> Work[Classifier]:
    known, targets = np.unique(labels, return_inverse=True)
    parts = _parts([names[label] for label in known.tolist()])
    keys = _commonest(items.keys, _MOST_WEIGHTS // len(parts))
    yield PREPARING
    ids = look_up(keys, items.keys)
    values, sizes = items.values * (ids > 0), np.count_nonzero(items.values, axis=1)
    weights: Weights = {"features": np.zeros((len(keys), len(parts)), np.float32)}
    if (vectors := items.vectors) is not None:
        # Like a field's values, they then have a norm of about 1.
        centre = vectors.mean(axis=0)
        scale = 1 / max(float(np.linalg.norm(vectors - centre)) / len(vectors) ** 0.5, 1)
        vectors = (vectors - centre) * scale
        weights["vectors"] = np.zeros((vectors.shape[1], len(parts)), np.float32)
        weights["vectors.bias"] = np.zeros(len(parts), np.float32)

    def step(batch: Ints, gradients: Gradients) -> float:
        width = sizes[batch].max()
        scales, _ = dropout(values[batch, :width], _FEATURE_DROPOUT, rng)
        scores, back_features = bag(weights, "features", ids[batch, :width], scales)
        if vectors is not None:
            more, back_vectors = dense(
                weights, "vectors", dropout(vectors[batch], _VECTOR_DROPOUT, rng)[0], first=True
            )
            scores += more
        loss, delta = softmax_loss(scores @ parts, targets[batch])
        delta = delta @ parts.T
        back_features(delta, gradients)
        if vectors is not None:
            back_vectors(delta, gradients)
        return loss / len(batch)

    # Features that learn at full speed would leave the vectors little to do.
    feature_rate = settings.rate if vectors is None else settings.rate / 2
    optimiser = Adaptive(
        settings.rate * _VECTOR_RATE, {"features": feature_rate}, settings.momentum, _DAMPING
    )
    epochs = max(settings.epochs, _FEWEST_STEPS * _BATCH // max(len(labels), _BATCH))
    yield from fit(weights, step, np.ones_like(labels), optimiser, Schedule(epochs, _BATCH, anneal=True), rng)
    if vectors is not None:
        weights["vectors"] *= scale
        weights["vectors.bias"] -= centre @ weights["vectors"]
    return Classifier(known, keys, {name: values @ parts for name, values in weights.items()})


def _parts(names: Sequence[str]) -> Floats:
    """What each label's score is summed from: a row of its own, and one for each part that it shares."""
    split = [set(name.split(PART_SEPARATOR)) for name in names]
    rows = ([part in own for own in split] for part in sorted(set().union(*split)))
    shared = np.array([row for row in rows if sum(row) > 1], np.float32).reshape(-1, len(names))
    return np.vstack([np.eye(len(names), dtype=np.float32), shared * np.float32(_PART_WEIGHT)])


def _commonest(keys: Keys, most: int) -> Keys:
    found, counts = np.unique(keys[keys > 0], return_counts=True)
    return distinct(found[(-counts).argsort(kind="stable")[:most]])
