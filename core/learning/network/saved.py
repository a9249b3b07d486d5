"""Models as named arrays and as bytes. A damaged one fails when it is loaded rather than when it is used."""

import io
from collections.abc import Mapping
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hualun.core.i18n import tr
from hualun.core.learning.contract import Arrays, DamagedModelError
from hualun.core.learning.network.keys import Keys
from hualun.core.learning.network.layers import Weights


def packed(arrays: Arrays) -> bytes:
    np.savez(data := io.BytesIO(), allow_pickle=False, **arrays)
    return data.getvalue()


def unpacked(data: bytes) -> Arrays:
    """Raises ValueError if the data is not what `packed` gave."""
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            return dict(arrays)
    except (BadZipFile, EOFError) as error:
        raise ValueError(error) from error


def named(name: str, arrays: Arrays) -> Arrays:
    """The arrays of one part of a model, to be saved among those of the others."""
    return {f"{name}/{key}": values for key, values in arrays.items()}


def part(arrays: Arrays, name: str) -> Arrays:
    """The arrays that were `named` so."""
    return {key.removeprefix(f"{name}/"): arrays[key] for key in arrays if key.startswith(f"{name}/")}


def require(sound: object, name: str) -> None:
    if not sound:
        raise DamagedModelError(
            tr("This saved model is damaged in its array {name}. Train it again.", name=name)
        )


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
