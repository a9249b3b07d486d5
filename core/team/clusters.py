"""Groups spans that overlap one another."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hualun.core.trees import Span


class Cluster(NamedTuple):
    """A range in which spans overlap one another."""

    span: Span
    single: bool
    """Whether all those spans are the same."""


def clusters(spans: Iterable[Span]) -> Iterator[Cluster]:
    start = end = count = 0
    for low, high in sorted(set(spans)):
        if low >= end:
            if count:
                yield Cluster((start, end), count == 1)
            start, count = low, 0
        end, count = max(end, high), count + 1
    if count:
        yield Cluster((start, end), count == 1)
