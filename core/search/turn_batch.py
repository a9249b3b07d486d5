"""A run of turns as arrays, read one column at a time and only if a query asks for it."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from hualun.core.corpus import Flags, Ints
from hualun.core.search.query import OF_STATE, PREVIOUS, Need, is_of_turn
from hualun.core.tags import TagSets

GAP = -1
SPAN_BITS = 16
"""The column `span` holds a word's start shifted by this, plus its end."""
SPAN_END = (1 << SPAN_BITS) - 1
SEVERAL = "\0"
"""Stands between the values of a word that lies in several spans."""


Heading = tuple[int, str, str]
"""A turn's dialog, speaker and text."""


class Ranges(NamedTuple):
    """A layer's annotations in some turns, as columns."""

    turn: Ints
    """An index among those turns."""
    start: Ints
    end: Ints
    labels: list[str]
    texts: list[str]


class ColumnSource(Protocol):
    """The project as it stood when the search began."""

    tags: TagSets

    def turns(self, needs: Sequence[Need], bracketed: bool, limit: int | None = None) -> tuple[Ints, Ints]:
        """The turns that may have hits, in reading order, and the lengths of their texts."""

    def codes(self, column: str, turns: Ints) -> Ints:
        """A number for each word of these turns, with a GAP after each turn."""

    def tag_codes(self, turns: Ints, words: Ints) -> Ints:
        """For one word of each turn, a code from which `values` tells its POS and class."""

    def turn_values(self, attribute: str, turns: Ints) -> list[str]:
        """Each turn's value of an attribute that its words share."""

    def ranges(self, layer: str, turns: Ints) -> Ranges:
        """The spans or word texts of these turns, in code points."""

    def encode(self, attribute: str, values: Sequence[str]) -> Ints:
        """Codes for values that came from `turn_values` or `ranges`."""

    def values(self, attribute: str, codes: Ints) -> list[str]:
        """What these codes of the attribute's column stand for."""

    def phrases(self, turns: Ints) -> tuple[Ints, Ints, Ints, Ints]:
        """For each phrase its turn's index among these, its start, its end, and its code as a `label`."""

    def headings(self, turns: Ints) -> Sequence[Heading]: ...

    def numbers(self, turns: Ints, dialogs: Sequence[int]) -> list[int]:
        """Each turn's number in its dialog, from 1."""


def column_of(attribute: str) -> str:
    """One number, its entry, tells a word's form and both its tags."""
    return "entry" if attribute in ("word", "pos", "sem", "mark") else attribute


def not_yet_known(source: ColumnSource, attribute: str, codes: Ints) -> Flags:
    """Which codes stand for work still to do. Such a word neither has a value nor differs from one."""
    if attribute in ("pos", "sem"):
        entries = zip(*(source.values(name, codes) for name in ("pos", "sem", "mark")), strict=True)
        return np.array([entry == ("", "", "no") for entry in entries], np.bool_)
    layer = source.tags.layers.get(attribute.removeprefix(PREVIOUS))
    if layer and layer.kind != "span":
        return np.array([not value for value in source.values(attribute, codes)], np.bool_)
    return np.zeros(len(codes), np.bool_)


class TurnBatch:
    """Some turns that are searched together. Its cells are their words and the gap after each turn."""

    def __init__(self, source: ColumnSource, turns: Ints, columns: dict[str, Ints] | None = None) -> None:
        self.source, self.turns, self.columns = source, turns, columns or {}

    def column(self, name: str) -> Ints:
        if name not in self.columns:
            self.columns[name] = self._read(name)
        return self.columns[name]

    def _read(self, name: str) -> Ints:
        source = self.source
        if is_of_turn(name, source.tags):
            codes = source.encode(name, source.turn_values(name, self.turns))[self.owners]
        elif name.removesuffix(OF_STATE) in source.tags.layers:
            codes = source.encode(name, self._layer_values(name))
        else:
            return source.codes(name, self.turns)
        codes[self.starts[1:] - 1] = GAP
        return codes

    def _layer_values(self, layer: str) -> list[str]:
        """For each cell, its word text or the labels of the spans that it lies in."""
        values, found = [""] * self.starts[-1], self.ranges(layer)
        first = self.starts[found.turn]
        cells = map(range, (first + found.start).tolist(), (first + found.end).tolist())
        for covered, label, text in zip(cells, found.labels, found.texts, strict=True):
            for cell in covered:
                values[cell] += (SEVERAL if values[cell] else "") + (label or text)
        return values

    def ranges(self, layer: str) -> Ranges:
        """A layer's ranges in words. Each takes in the words that it touches, which may be none."""
        found = self.source.ranges(layer, self.turns)
        first = self.starts[found.turn]
        starts = self._offsets(self.column("span") >> SPAN_BITS)
        end = np.searchsorted(starts, (found.turn << SPAN_BITS) + found.end)
        return found._replace(start=self.cells_at(found.turn, found.start) - first, end=end - first)

    def cells_at(self, turns: Ints, offsets: Ints) -> Ints:
        """For each place in a turn's text, the first word that ends after it, or else the turn's gap."""
        ends = self._offsets(self.column("span") & SPAN_END)
        return np.searchsorted(ends, (turns << SPAN_BITS) + offsets, side="right")

    def _offsets(self, in_turn: Ints) -> Ints:
        """Makes the cells' offsets rise through the whole batch."""
        rising: Ints = (self.owners << SPAN_BITS) + np.where(self.column("span") == GAP, SPAN_END, in_turn)
        return rising

    @cached_property
    def owners(self) -> Ints:
        """For each cell, the index of its turn."""
        return np.repeat(np.arange(len(self.turns)), np.diff(self.starts))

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
