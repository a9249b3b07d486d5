"""Why a model prefers one sense of a word to another."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from hualun.core.corpus import Floats

Source = Literal["prior", "counts", "spelling", "neighbour", "encoder", "corrections", "reference", "project"]
"""`prior` is how common the senses are anyway, with the edges of the turn. `counts` is the word's entry and
how it has been used. `corrections` is what quick updates have taught since training. `reference` and
`project` are what mixing in one of the two adds to the other's model."""


class Share(NamedTuple):
    """One source's part of the difference in score. Above 0, it speaks for the first sense."""

    source: Source
    value: float
    word: int | None = None
    """A neighbour's index in the turn."""


class Explanation(NamedTuple):
    """The difference in score between two senses of a word, taken apart."""

    difference: float
    """The log of the ratio of their probabilities, or for `paper` the difference of their fused scores."""
    shares: list[Share]
    """They add up to the difference. The largest in size comes first."""
    words: Floats
    """Each word's part of the difference, which is all of it but the prior."""

    @staticmethod
    def of(difference: float, parts: Iterable[Share], word: int, length: int) -> "Explanation":
        """Sums the parts by source. A neighbour beyond the turn's `length` is its edge."""
        sums: defaultdict[tuple[Source, int | None], float] = defaultdict(float)
        for source, value, neighbour in parts:
            is_edge = neighbour is not None and not 0 <= neighbour < length
            sums[("prior", None) if is_edge else (source, neighbour)] += float(value)
        shares = [Share(source, value, neighbour) for (source, neighbour), value in sums.items() if value]
        words = np.zeros(length, np.float32)
        for share in shares:
            if share.source != "prior":
                words[word if share.word is None else share.word] += share.value
        return Explanation(float(difference), sorted(shares, key=lambda share: -abs(share.value)), words)
