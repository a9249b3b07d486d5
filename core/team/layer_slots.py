"""Sets several versions of some annotations side by side, in the parts that are merged or compared as one."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hualun.core.layers import in_order
from hualun.core.team.clusters import clusters
from hualun.core.trees import Span
from hualun.core.turns import Annotation

WHOLE_TURN: Span = (0, 0)
SlotValues = tuple[Annotation, ...]


class Slot(NamedTuple):
    """In one layer: the whole turn, or a range in which some versions' annotations overlap."""

    layer: str
    span: Span


def slots(versions: Mapping[int, Iterable[Annotation]]) -> dict[Slot, dict[int, SlotValues]]:
    """What each version has in each slot, which may be nothing. The slots are in order."""
    by_layer = defaultdict(list)
    for version, annotations in versions.items():
        for each in in_order(annotations):
            by_layer[each.layer].append((version, each))
    found: defaultdict[Slot, dict[int, SlotValues]] = defaultdict(lambda: dict.fromkeys(versions, ()))
    for layer, held in by_layer.items():
        spans = [cluster.span for cluster in clusters((a.start, a.end) for _, a in held if a.end)]
        starts = [start for start, _ in spans]
        for version, each in held:
            span = spans[bisect_right(starts, each.start) - 1] if each.end else WHOLE_TURN
            found[Slot(layer, span)][version] += (each,)
    return dict(sorted(found.items()))


def content(values: SlotValues) -> frozenset[Annotation]:
    """What the annotations say, whoever has confirmed them."""
    return frozenset(each._replace(confirmed=True, stamp=None) for each in values)
