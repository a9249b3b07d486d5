"""Checks a saved model, so that a damaged one fails when it is loaded rather than when it is used."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.learning.contract import Arrays
from hualun.core.learning.network.keys import Keys
from hualun.core.learning.network.layers import Weights


def require(sound: object, name: str) -> None:
    if not sound:
        raise HualunError(tr("This saved model is damaged in its array {name}. Train it again.", name=name))


def array(arrays: Arrays, name: str, dtype: DTypeLike, *shape: int | None) -> NDArray[Any]:
    """A size of None may be any but 0."""
    require(name in arrays, name)
    values = arrays[name]
    require(values.dtype == dtype and values.ndim == len(shape) and values.size, name)
    require(all(size in (None, found) for size, found in zip(shape, values.shape, strict=True)), name)
    require(np.isfinite(values).all(), name)
    return values


def keys(arrays: Arrays, name: str) -> Keys:
    values = array(arrays, name, np.uint64, None)
    require(values[0] == 0 and (values[1:] >= values[:-1]).all(), name)
    return values


def layers(arrays: Arrays, shapes: Mapping[str, tuple[int, int]]) -> Weights:
    """Dense layers with these numbers of inputs and outputs."""
    weights = {}
    for name, (inputs, outputs) in shapes.items():
        weights[name] = array(arrays, name, np.float32, inputs, outputs)
        weights[f"{name}.bias"] = array(arrays, f"{name}.bias", np.float32, outputs)
    return weights
