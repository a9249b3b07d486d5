"""Finds what two sequences have in common, in time close to linear."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator
from difflib import Match, SequenceMatcher

Items = str | tuple[Hashable, ...]
_MAX_DIFFLIB_PAIRS = 40_000
"""difflib is quadratic, so longer sequences are first cut into pieces."""


def matching_blocks(old: Items, new: Items, anchor_length: int = 1) -> Iterator[Match]:
    """Yields the runs that both have, in order.

    Long sequences are cut where each has the same `anchor_length` items exactly once, as in a patience diff.
    """
    if not (old and new):
        return
    if old == new:
        yield Match(0, 0, len(old))
    elif len(old) * len(new) <= _MAX_DIFFLIB_PAIRS:
        blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
        yield from (block for block in blocks if block.size)
    else:
        old_start = new_start = 0
        for old_end, new_end in (*_cuts(old, new, anchor_length), (len(old), len(new))):
            for block in matching_blocks(old[old_start:old_end], new[new_start:new_end], anchor_length):
                yield Match(old_start + block.a, new_start + block.b, block.size)
            old_start, new_start = old_end, new_end


def _cuts(old: Items, new: Items, length: int) -> list[tuple[int, int]]:
    """Pairs of offsets at which to cut. Without an anchor: after a common start, or else in the middle."""
    for size in (length, 4 * length):
        in_old, in_new = _unique_runs(old, size), _unique_runs(new, size)
        anchors = [(at, in_new[run]) for run, at in in_old.items() if run in in_new and at + in_new[run]]
        if anchors:
            return _longest_rising(anchors)
    shorter = min(len(old), len(new))
    common = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    return [(common, common) if 4 * common > shorter else (len(old) // 2, len(new) // 2)]


def _unique_runs(items: Items, length: int) -> dict[Items, int]:
    runs = [items[at : at + length] for at in range(len(items) - length + 1)]
    counts = Counter(runs)
    return {run: at for at, run in enumerate(runs) if counts[run] == 1}


def _longest_rising(anchors: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most anchors that come in the same order in both sequences."""
    tails: list[int] = []
    ranks = []
    for _, offset in anchors:
        rank = bisect_left(tails, offset)
        tails[rank : rank + 1] = [offset]
        ranks.append(rank)
    chain: list[tuple[int, int]] = []
    for anchor, rank in zip(reversed(anchors), reversed(ranks), strict=True):
        if rank == len(tails) - len(chain) - 1:
            chain.append(anchor)
    return chain[::-1]
