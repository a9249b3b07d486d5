"""Reads a sense model's activations."""

from collections.abc import Sequence

import numpy as np

from hualun.core.corpus import Floats, Ints, Listing
from hualun.core.learning.contract import Activation
from hualun.core.tags import TagIds


def own_choice(layers: Sequence[Activation], word: int) -> TagIds:
    """The POS and the class that the two networks would each choose alone."""
    best = {
        layer.network: layer.tags[int(layer.values[word].argmax())]
        for layer in layers
        if layer.layer == "output" and layer.tags
    }
    return best.get("POS", 0), best.get("semantic", 0)


def settled_by_fusion(layers: Sequence[Activation], forms: Sequence[str], listing: Listing) -> set[int]:
    """The words for which the networks' own choices make no sense that the lexicon lists."""

    def listed(own: TagIds, senses: Sequence[TagIds]) -> bool:
        return any(
            all(tag in (chosen, 0) or not chosen for tag, chosen in zip(s, own, strict=True)) for s in senses
        )

    return {
        n
        for n, form in enumerate(forms)
        if form in listing and not listed(own_choice(layers, n), listing[form])
    }


def hidden_states(layers: Sequence[Activation], words: Ints) -> Floats:
    """These words' hidden states, scaled so that the product of two is the mean of their layers' cosines."""
    hidden = [layer.values[words] for layer in layers if layer.layer.startswith("hidden")]
    units = [values / (np.linalg.norm(values, axis=1, keepdims=True) + 1e-9) for values in hidden]
    states: Floats = np.concatenate(units, axis=1) / len(units) ** 0.5
    return states
