"""Lets the window's thread have Python to itself while it answers a key.

Threads take turns at the interpreter, whatever the system's priorities, so one that trains makes each key
take several times as long. A worker therefore checks at each function call whether it should stand still.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from math import inf
from threading import Event, local
from traceback import walk_stack
from types import FrameType

_LONGEST_CLAIM = 0.1
"""In seconds. A claim lapses, in case the window never gets to release it."""
_STANDING, _RUNNING = 0.012, 0.001
"""A worker that has stood still so long runs for a moment, in case the window waits for a lock of its."""
_LOCKING = cached_property.__get__.__code__
"""Before Python 3.12 this holds one lock for all objects of a class, such as two threads' batches."""
_USER_GONE = 2.0
"""This long after the last claim, workers spare themselves the checks, which cost a tenth of their speed."""

_this_thread = local()
_released = Event()
_claimed = False
"""The opposite of `_released`, and quicker to ask."""
_claimed_at = -inf


def claim() -> None:
    """Has the threads that give way stand still until `release`."""
    global _claimed, _claimed_at
    _released.clear()
    _claimed_at, _claimed = time.monotonic(), True


def release() -> None:
    global _claimed
    _claimed = False
    _released.set()


def give_way_if_wanted(since: float = -inf) -> None:
    """Makes this thread heed claims or not, by whether there has lately been one, later than `since`."""
    sys.setprofile(_stand_still if _claimed_at > max(since, time.monotonic() - _USER_GONE) else None)


@contextmanager
def without_giving_way() -> Iterator[None]:
    """For work under a lock that the window may need."""
    if giving_way := sys.getprofile() is _stand_still:
        sys.setprofile(None)
    try:
        yield
    finally:
        if giving_way:
            sys.setprofile(_stand_still)


def _stand_still(frame: FrameType, _event: str, _argument: object) -> None:
    if not _claimed or (now := time.monotonic()) > _claimed_at + _LONGEST_CLAIM:
        return
    if now < getattr(_this_thread, "runs_until", 0):
        return
    locking = any(caller.f_code is _LOCKING for caller, _ in walk_stack(frame))
    if locking or not _released.wait(_STANDING):
        _this_thread.runs_until = time.monotonic() + (_RUNNING / 10 if locking else _RUNNING)
