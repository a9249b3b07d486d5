import numpy as np
import pytest

from hualun.core.learning.network.layers import Rows


def check_gradients(weights, loss, samples=8):
    """Compares what `loss(weights, gradients)` records with finite differences; returns the names."""
    rng = np.random.default_rng(0)
    weights = {name: values.astype(np.float64) for name, values in weights.items()}
    gradients = {}
    loss(weights, gradients)
    for name, gradient in gradients.items():
        full = np.zeros_like(weights[name])
        index, values = gradient if isinstance(gradient, Rows) else (slice(None), gradient)
        full[index] = values
        flat = weights[name].reshape(-1)
        for place in [np.abs(full).argmax(), *rng.integers(len(flat), size=samples)]:
            flat[place] += 1e-6
            above = loss(weights, {})
            flat[place] -= 2e-6
            below = loss(weights, {})
            flat[place] += 1e-6
            assert full.flat[place] == pytest.approx((above - below) / 2e-6, rel=1e-4, abs=1e-6), name
    return set(gradients)
