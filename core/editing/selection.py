"""What can be selected in a tree: a phrase, or words that a phrase could wrap."""

from collections.abc import Sequence
from typing import NamedTuple

from hualun.core.editing.tree_edits import crosses
from hualun.core.turns import Phrase


class Selection(NamedTuple):
    start: int
    end: int
    phrase: int | None = None
    """Its index, if it is the phrase over these words that is selected."""


def whole_span(phrases: Sequence[Phrase], start: int, end: int) -> Selection:
    """The fewest words that include these and cross no phrase."""
    while crossed := [phrase for phrase in phrases if crosses(phrase, Phrase(start, end, ""))]:
        start, end = min(start, *(p.start for p in crossed)), max(end, *(p.end for p in crossed))
    return Selection(start, end)
