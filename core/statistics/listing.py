"""The result of a count: rows that are made only as they are read, since there may be a million."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar, overload

from hualun.core.i18n import mark, tr
from hualun.core.progress import tracked


class Frequency(NamedTuple):
    item: str
    group: str
    """Its speaker, dialog or field's value, in a list that is broken down."""
    frequency: int
    per_thousand: float
    query: str
    """The CQL that has a hit for each that was counted. Every kind of row has one."""


class Collocate(NamedTuple):
    item: str
    frequency: int
    """How often it stands near the node."""
    total: int
    log_dice: float
    mi: float
    log_likelihood: float
    query: str


class Keyword(NamedTuple):
    item: str
    frequency: int
    per_thousand: float
    rest: int
    rest_per_thousand: float
    log_ratio: float
    log_likelihood: float
    query: str


class Transition(NamedTuple):
    previous: str
    following: str
    frequency: int
    percent: float
    """Of the turns that follow `previous`."""
    log_likelihood: float
    query: str


CountRow = TypeVar("CountRow", Frequency, Collocate, Keyword, Transition)
HEADINGS = {
    "previous": mark("Turn before"),
    "following": mark("Turn after"),
    "frequency": mark("Frequency"),
    "per_thousand": mark("Per 1,000"),
    "total": mark("In all"),
    "rest": mark("In the rest"),
    "rest_per_thousand": mark("Rest per 1,000"),
    "percent": mark("Per cent"),
    "log_dice": mark("logDice"),
    "mi": mark("MI"),
    "log_ratio": mark("Log Ratio"),
    "log_likelihood": mark("Log-likelihood"),
}
_TITLES = {
    "word": mark("Words"),
    "sense": mark("Senses"),
    "pos": mark("POS tags"),
    "sem": mark("Semantic classes"),
    "speaker": mark("Speaker"),
    "speaker_name": mark("Speaker's name"),
    "dialog": mark("Dialog"),
}


def title_of(unit: str) -> str:
    """What a unit or a grouping is called. A layer goes by its own name."""
    return tr(_TITLES[unit]) if unit in _TITLES else unit


class CountTable(Sequence[CountRow], Generic[CountRow]):
    """Rows in their order, the first the most telling."""

    def __init__(
        self,
        length: int,
        row: Callable[[int], CountRow],
        fields: Sequence[str],
        counted: str,
        units: Mapping[str, str],
    ) -> None:
        """`units` says what the fields `item` and `group` hold."""
        self._length, self._units = length, units
        self._row: Callable[[int], CountRow] = row
        self.fields = [name for name in fields if name != "query"]
        """The rows' fields that a table shows."""
        self.counted = counted
        """Says what was counted."""

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> CountRow: ...

    @overload
    def __getitem__(self, index: slice) -> list[CountRow]: ...

    def __getitem__(self, index: int | slice) -> CountRow | list[CountRow]:
        chosen = range(self._length)[index]
        return self._row(chosen) if isinstance(chosen, int) else list(map(self._row, chosen))

    def first(self, limit: int | None) -> "CountTable[CountRow]":
        return CountTable(len(range(self._length)[:limit]), self._row, self.fields, self.counted, self._units)

    @property
    def headings(self) -> list[str]:
        return [
            title_of(self._units[name]) if name in self._units else tr(HEADINGS[name]) for name in self.fields
        ]

    def table(self) -> Iterator[Sequence[object]]:
        """The rows for a spreadsheet, under their headings."""
        yield self.headings
        for row in tracked(self):
            cells = (getattr(row, name) for name in self.fields)
            yield [round(cell, 4) if isinstance(cell, float) else cell for cell in cells]


def cell_text(value: object) -> str:
    """A cell as it is shown."""
    return f"{value:.2f}" if isinstance(value, float) else str(value)
