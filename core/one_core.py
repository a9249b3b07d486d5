"""Keeps numpy to one core, since the models' matrices are too small to share out."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any


@contextmanager
def one_core() -> Iterator[None]:
    """Limits numpy's thread pools inside a `with` block or a decorated function."""
    with _thread_pools().limit(limits=1):
        yield


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
