"""Lets the window's thread have Python to itself while it answers a key.

Threads take turns at the interpreter, whatever the system's priorities, so one that trains makes each key
take several times as long. A worker therefore checks at each function call whether it should stand still.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from threading import Event

_LONGEST_CLAIM = 0.1
"""In seconds. A claim lapses, in case the window is waiting for a worker."""
_USER_GONE = 2.0
"""This long after the last claim, workers spare themselves the checks, which cost a tenth of their speed."""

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


def _stand_still(_frame: object, _event: str, _argument: object) -> None:
    if _claimed and (left := _claimed_at + _LONGEST_CLAIM - time.monotonic()) > 0:
        _released.wait(left)
