"""Works on a long turn a section at a time, so that only what is looked at is ranked."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from hualun.core.suggest.suggester import Suggester, Suggestion
from hualun.core.turns import Turn

Item = TypeVar("Item")
SECTION = 100
"""In words. A turn that is no longer than this is worked on whole."""
_CONTEXT = 20
"""The words on each side of a section that the model is shown with it."""


class _Sections(Sequence[Item]):
    """A sequence whose items are made a section at a time, when first asked for."""

    def __init__(self, count: int, make: Callable[[range], Sequence[Item]]) -> None:
        self._indices, self._make = range(count), make
        self.made: dict[int, Item] = {}

    def __len__(self) -> int:
        return len(self._indices)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in self._indices[index]]
        if (index := self._indices[index]) not in self.made:
            section = section_of(index, len(self))
            self.made.update(zip(section, self._make(section), strict=True))
        return self.made[index]


def section_of(word: int, count: int) -> range:
    start = word - word % SECTION
    return range(start, min(start + SECTION, count))


def by_section(count: int, make: Callable[[range], Sequence[Item]]) -> Sequence[Item]:
    """An item for each of so many words: a short turn's at once, and a long one's when needed."""
    return make(range(count)) if count <= SECTION else _Sections(count, make)


def made_so_far(items: Sequence[Item]) -> dict[int, Item]:
    """The items that exist already, by their index."""
    return dict(items.made if isinstance(items, _Sections) else enumerate(items))


def excerpt(turn: Turn, section: range) -> tuple[Turn, int]:
    """A section with its context as a turn of its own, and the index that its first word has in `turn`."""
    if len(section) == len(turn.words):
        return turn, 0
    first = max(section.start - _CONTEXT, 0)
    return turn._replace(words=turn.words[first : section.stop + _CONTEXT], phrases=(), complete=False), first


def suggestions_for(turn: Turn, suggester: Suggester, guesses: int) -> Sequence[Suggestion]:
    def suggest(section: range) -> Sequence[Suggestion]:
        part, first = excerpt(turn, section)
        return suggester.suggest([part], guesses)[0][section.start - first : section.stop - first]

    return by_section(len(turn.words), suggest)
