"""A run of turns as arrays, read one column at a time and only if a query asks for it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

import numpy as np

from hualun.core.corpus import Flags, Ints
from hualun.core.search.query import Need

GAP = -1
SPAN_BITS = 16
"""The column `span` holds a word's start shifted by this, plus its end."""


Heading = tuple[int, str, str]
"""A turn's dialog, speaker and text."""


class Source(Protocol):
    """The project as it stood when the search began."""

    def turns(self, needs: Sequence[Need], bracketed: bool, limit: int | None = None) -> tuple[Ints, Ints]:
        """The turns that may have hits, in reading order, and the lengths of their texts."""

    def codes(self, column: str, turns: Ints) -> Ints:
        """A number for each word of these turns, with a GAP after each turn."""

    def values(self, attribute: str, codes: Ints) -> list[str]:
        """What these codes of the attribute's column stand for."""

    def phrases(self, turns: Ints) -> tuple[Ints, Ints, Ints, Ints]:
        """For each phrase its turn's index among these, its start, its end, and its code as a `label`."""

    def headings(self, turns: Ints) -> Sequence[Heading]: ...


def column_of(attribute: str) -> str:
    """One number, its entry, tells a word's form and both its tags."""
    return "entry" if attribute in ("word", "pos", "sem") else attribute


class TurnBatch:
    """Some turns that are searched together. Its cells are their words and the gap after each turn."""

    def __init__(self, source: Source, turns: Ints, columns: dict[str, Ints] | None = None) -> None:
        self.source, self.turns, self.columns = source, turns, columns or {}

    def column(self, name: str) -> Ints:
        if name not in self.columns:
            self.columns[name] = self.source.codes(name, self.turns)
        return self.columns[name]

    @cached_property
    def starts(self) -> Ints:
        """Each turn's first cell, and then the number of cells."""
        return np.append(0, np.flatnonzero(self.column(next(iter(self.columns), "span")) == GAP) + 1)

    @cached_property
    def headings(self) -> Sequence[Heading]:
        return self.source.headings(self.turns)

    def keep(self, turns: Ints) -> "TurnBatch":
        """Only the turns with these indices, which may repeat."""
        kept: Flags = np.bincount(turns, minlength=len(self.turns)) > 0
        cells = np.repeat(kept, np.diff(self.starts))
        return TurnBatch(self.source, self.turns[kept], {name: c[cells] for name, c in self.columns.items()})
