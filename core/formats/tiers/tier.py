"""Tiers of intervals, the shape that ELAN and Praat share."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
NO_VALUE = "_"
"""Stands for a word without a value, in an interval that has all of a turn's words."""
_INNER_SPACE = "\u00a0"
_LOOK_BACK = 12
"""How many turns may go on at once."""


class Interval(NamedTuple):
    """A labelled stretch of time on a tier, in milliseconds."""

    start: int
    end: int
    text: str
    line: int = 0
    timed: bool = True
    """Otherwise its times give only its order."""
    id: str = ""
    parent: str = ""
    """The id of the interval that it depends on. Only ELAN has these."""


class Tier(NamedTuple):
    """A row of intervals."""

    name: str
    intervals: Sequence[Interval]
    participant: str | None = None
    parent: str = ""
    type: str = ""
    subdivides: bool = False
    """Whether an interval of its parent may have several of its own."""
    vocabulary: bool = False
    """Whether its values come from a fixed list."""


def milliseconds(time: float) -> int:
    return min(max(0, round(time)), 2**62)


def joined(values: Iterable[str]) -> str:
    """Words or their values as the text of one interval."""
    return " ".join(value.replace(" ", _INNER_SPACE) or NO_VALUE for value in values)


def unjoined(text: str) -> list[str]:
    return [value.replace(_INNER_SPACE, " ") for value in text.replace("\u3000", " ").split(" ") if value]


def likeness(one: Interval, other: Interval) -> float:
    """The share of their time that two intervals have in common. It is not positive if they lie apart."""
    together = max(one.end, other.end) - min(one.start, other.start)
    return (min(one.end, other.end) - max(one.start, other.start)) / together if together else 1


class Timeline(Generic[T]):
    """Finds the item whose interval is most like a given one."""

    def __init__(self, items: Iterable[tuple[Interval, T]]) -> None:
        self._items = sorted(items, key=lambda item: item[0].start)
        self._starts = [interval.start for interval, _ in self._items]

    def at(self, interval: Interval) -> T | None:
        after = bisect_left(self._starts, max(interval.end, interval.start + 1))
        near = self._items[max(0, after - _LOOK_BACK) : after]
        shared = ((min(i.end, interval.end) - max(i.start, interval.start), i, item) for i, item in near)
        found = [
            ((time, likeness(i, interval)), item)
            for time, i, item in shared
            if time > 0 or likeness(i, interval) == 1
        ]
        return max(found, key=itemgetter(0))[1] if found else None
