"""Lets whoever started a long call follow it and cancel it, with no argument passed down."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
BATCH = 2000
Watcher = Callable[[float], object]
"""Is told how much is done, from 0 to 1. To cancel, it raises; an edit under way is then rolled back."""

_watcher: ContextVar[Watcher] = ContextVar("watcher", default=lambda _: None)
_reported: ContextVar[float] = ContextVar("reported", default=0.0)


def report(fraction: float) -> None:
    """Tells the watcher how much is done. The call may be cancelled here."""
    _reported.set(fraction)
    _watcher.get()(fraction)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Sends the reports of the calls inside, on this thread, to `watcher`."""
    watcher_token, reported_token = _watcher.set(watcher), _reported.set(0.0)
    try:
        yield
    finally:
        _watcher.reset(watcher_token)
        _reported.reset(reported_token)


@contextmanager
def stage(start: float, end: float) -> Iterator[None]:
    """Counts what is reported inside as this stretch of the whole."""
    whole = _watcher.get()
    with watching(lambda fraction: whole(min(start + fraction * (end - start), end))):
        yield


def without_progress() -> AbstractContextManager[None]:
    """A stage whose share of the whole is not known. Its reports allow a cancel, and move nothing."""
    return stage(_reported.get(), _reported.get())


def part(index: int, count: int) -> AbstractContextManager[None]:
    """The stage that is one of `count` equal ones."""
    return stage(index / count, (index + 1) / count)


def tracked(items: Collection[T]) -> Iterator[T]:
    """The items, with about two hundred reports along the way."""
    stride = len(items) // 200 + 1
    for index, item in enumerate(items):
        if not index % stride:
            report(index / len(items))
        yield item


def in_batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """The items in batches, with a report between two, so that work which fits into one makes none."""
    for start in range(0, len(items), BATCH):
        if start:
            report(0.9 * start / len(items))
        yield items[start : start + BATCH]
