"""The measures of agreement. Each is None where it is undefined."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

Ratings = Mapping[tuple[Hashable, ...], int]
"""How many items got each row of categories, with a category for each annotator."""


class Score(NamedTuple):
    items: int
    percent: float | None
    """The share of pairs of annotators that agree, from 0 to 100."""
    kappa: float | None
    """Undefined without items, and if only one category was ever used."""


def cohen(ratings: Ratings) -> Score:
    """For two annotators. Chance follows from each one's own habits."""
    if not (items := sum(ratings.values())):
        return Score(0, None, None)
    first, second = Counter[Hashable](), Counter[Hashable]()
    for (a, b), count in ratings.items():
        first[a] += count
        second[b] += count
    agreed = sum(count for (a, b), count in ratings.items() if a == b)
    return _score(
        items, Fraction(agreed, items), Fraction(sum(first[c] * second[c] for c in first), items**2)
    )


def fleiss(ratings: Ratings) -> Score:
    """For any number of annotators. Chance follows from their pooled habits."""
    if not (items := sum(ratings.values())):
        return Score(0, None, None)
    pooled, agreed, pairs = Counter[Hashable](), 0, 0
    for row, count in ratings.items():
        pairs += count * len(row) * (len(row) - 1)
        for category, votes in Counter(row).items():
            pooled[category] += count * votes
            agreed += count * votes * (votes - 1)
    chance = Fraction(sum(votes**2 for votes in pooled.values()), pooled.total() ** 2)
    return _score(items, Fraction(agreed, pairs), chance)


def _score(items: int, observed: Fraction, chance: Fraction) -> Score:
    return Score(
        items, float(100 * observed), float((observed - chance) / (1 - chance)) if chance < 1 else None
    )


@dataclass
class Overlap:
    """How many words, or brackets, each of two annotators has, and how many they share."""

    first: int = 0
    second: int = 0
    shared: int = 0

    def add(self, first: int, second: int, shared: int) -> None:
        self.first += first
        self.second += second
        self.shared += shared

    @property
    def f1(self) -> float | None:
        return 2 * self.shared / (self.first + self.second) if self.first or self.second else None
