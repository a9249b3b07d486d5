"""Texts as arrays of characters, and the window of strings that both models read round each character."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Flags, Floats, Ints
from hualun.core.learning.contract import Arrays, WindowString
from hualun.core.learning.network import saved
from hualun.core.learning.network.keys import MIXER, Keys
from hualun.core.learning.network.recurrence import Sequences
from hualun.core.learning.network.training import in_groups

THRESHOLD = 0.5
_CHARACTERS_AT_ONCE = 2000

T = TypeVar("T", bound=np.generic)


class Characters:
    """The characters of some texts, one after another."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts, self.text = texts, "".join(texts)
        self.codes = np.frombuffer(self.text.encode("utf-32-le"), np.uint32)
        self.sequences = Sequences(np.array([len(text) for text in texts], np.int64))

    def __len__(self) -> int:
        return len(self.codes)

    def strings(self, longest: int) -> Iterator[Keys]:
        """For n from 1 on, the string of n characters that starts at each, unless the text ends first."""
        singles = self.codes.astype(np.uint64) + 1
        keys = singles.copy()
        for more in range(1, longest + 1):
            yield keys * (self.sequences.remaining >= more - 1)
            keys[:-more] = keys[:-more] * MIXER + singles[more:]

    def keys(self, longest: int) -> Keys:
        """The `strings` of each length, as rows."""
        return np.stack(list(self.strings(longest)))

    def piece_keys(self, lengths: Ints, longest: int) -> Keys:
        """The keys of pieces of these lengths, one after another; 0 for one that is too long."""
        keys: Keys = self.keys(longest)[np.minimum(lengths, longest) - 1, lengths.cumsum() - lengths]
        return keys * (lengths <= longest)

    def ends(self, cuts: Flags) -> list[list[int]]:
        """Where each text's pieces end, given after which characters to cut. A text's end is always one."""
        last = np.flatnonzero(cuts | (self.sequences.remaining == 0))
        ends = (self.sequences.step[last] + 1).tolist()
        bounds = last.searchsorted(self.sequences.lengths.cumsum()).tolist()
        return [ends[first:following] for first, following in pairwise([0, *bounds])]


def window(left: int, right: int) -> Ints:
    """For each string that holds a character, how far it reaches before and after it."""
    return np.indices((left + 1, right + 1)).reshape(2, -1).T


def saved_reach(arrays: Arrays) -> Ints:
    """The window of a saved model, checked."""
    values = saved.array(arrays, "reach", np.int64, None, 2)
    left, right = values[-1].tolist()
    saved.require(min(left, right) >= 0 and len(values) == (left + 1) * (right + 1), "reach")
    saved.require((values == window(left, right)).all(), "reach")
    return values


def longest_in(reach: Ints) -> int:
    return int(reach[-1].sum()) + 1


def in_window(strings: NDArray[T], reach: Ints) -> NDArray[T]:
    """Regroups what is laid out like `Characters.keys`: a row for each character, a column for each string.

    A string that would begin before its text also runs over the end of another, so it is found empty.
    """
    count = strings.shape[1]
    starts = (np.arange(count)[:, None] - reach[:, 0]) % max(count, 1)
    flat = strings.reshape(len(strings) * count, *strings.shape[2:])
    grouped: NDArray[T] = flat.take(starts + reach.sum(axis=1) * count, axis=0)
    return grouped


def window_strings(text: str, reach: Ints, pos: NDArray[Any], inputs: Floats) -> list[list[WindowString]]:
    """Each character's window, for the inspector. A string that does not fit in the text is empty."""
    return [
        [
            WindowString(
                text[at - before : at + after + 1] if before <= at < len(text) - after else "", *told
            )
            for (before, after), *told in zip(reach.tolist(), pos[at].tolist(), inputs[at], strict=True)
        ]
        for at in range(len(text))
    ]


def in_blocks(texts: Sequence[str]) -> Iterator[tuple[slice, Characters]]:
    """A few texts at a time, with their place among all the characters. That suits the processor's cache."""
    lengths = np.array([len(text) + 1 for text in texts], np.int64)
    first = 0
    for group in in_groups(np.arange(len(texts)), lengths, _CHARACTERS_AT_ONCE):
        block = Characters(texts[group[0] : group[-1] + 1])
        yield slice(first, first + len(block)), block
        first += len(block)


def cut_all(texts: Sequence[str], cuts: Callable[[Characters], Flags]) -> list[list[int]]:
    return [ends for _, block in in_blocks(texts) for ends in block.ends(cuts(block))]
