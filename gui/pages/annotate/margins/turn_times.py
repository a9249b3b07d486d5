"""When a turn is spoken, and whom it overlaps, as the gutter shows that."""

from collections.abc import Sequence
from typing import NamedTuple

from hualun.core.editing.times import clock_text, times_of
from hualun.core.i18n import tr
from hualun.core.turns import Turn

TURNS_BACK = 4
"""How far back an overlapped turn is looked for. Short replies may lie between."""


class SpeechOverlap(NamedTuple):
    """Speech at the same time as an earlier turn."""

    speaker: str
    milliseconds: int

    @property
    def description(self) -> str:
        seconds = self.milliseconds / 1000
        return tr("Overlaps {speaker} for {seconds:g} s", speaker=self.speaker or "?", seconds=seconds)


def times_text(turn: Turn) -> list[str]:
    """A line for the start and a line for the end, as far as they are known."""
    start, end = times_of(turn)
    lines = [] if start is None else [clock_text(start)]
    return lines if end is None else [*lines, f"–{clock_text(end)}"]


def overlap_of(turn: Turn, earlier: Sequence[Turn]) -> SpeechOverlap | None:
    """The longest stretch that a turn shares with one of the earlier ones."""
    (start, end), found = times_of(turn), []
    for other in earlier:
        other_start, other_end = times_of(other)
        if start is not None and other_end is not None:
            shared = min(other_end, other_end if end is None else end) - max(start, other_start or 0)
            found += [SpeechOverlap(other.speaker, shared)] if shared > 0 else []
    return max(found, key=lambda overlap: overlap.milliseconds, default=None)
