"""Keeps Python's cycle collector out of work that makes a great many words."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused() -> Iterator[None]:
    """Words hold no cycles, and looking for some among a million of them is slow."""
    # Only the call that ends the pause may begin it, or two threads could leave it on for good.
    if was_enabled := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
