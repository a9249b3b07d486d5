"""When turns and words are spoken, in milliseconds, and edits of that."""

from typing import NamedTuple

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.turns import Turn, Word

_MARGIN = 150
"""Widens the estimate of a word's times, so that the word is heard whole."""


class Times(NamedTuple):
    """A start and an end. Either may be unknown."""

    start: int | None
    end: int | None


def times_of(turn: Turn) -> Times:
    """A turn's start and end, or else those of its words."""
    start = turn.words[0].start_ms if turn.start_ms is None else turn.start_ms
    return Times(start, turn.words[-1].end_ms if turn.end_ms is None else turn.end_ms)


def word_times(turn: Turn, index: int) -> Times:
    """A word's own times, or else an estimate from its place in the turn's text."""
    word, (start, end) = turn.words[index], times_of(turn)
    if word.start_ms is not None and word.end_ms is not None:
        return Times(word.start_ms, word.end_ms)
    if start is None or end is None:
        return Times(None, None)
    pace = (end - start) / len(turn.text)
    return Times(
        max(start, round(start + pace * word.start) - _MARGIN),
        min(end, round(start + pace * word.end) + _MARGIN),
    )


def with_times(turn: Turn, start: int | None, end: int | None) -> Turn:
    """The turn with these times. Its words' times are cut to fit, and dropped where nothing is left."""
    if min(start or 0, end or 0) < 0:
        raise HualunError(tr("A time cannot lie before the start of the recording."))
    if start is not None and end is not None and end <= start:
        raise HualunError(tr("A turn must start before it ends."))

    def fitted(word: Word) -> Word:
        cut = word._replace(start_ms=_at_least(word.start_ms, start), end_ms=_at_most(word.end_ms, end))
        begun_after = cut.start_ms is not None and end is not None and cut.start_ms >= end
        ended_before = cut.end_ms is not None and start is not None and cut.end_ms <= start
        return word._replace(start_ms=None, end_ms=None) if begun_after or ended_before else cut

    return turn._replace(start_ms=start, end_ms=end, words=tuple(map(fitted, turn.words)))


def _at_least(time: int | None, limit: int | None) -> int | None:
    return time if time is None or limit is None else max(time, limit)


def _at_most(time: int | None, limit: int | None) -> int | None:
    return time if time is None or limit is None else min(time, limit)


def clock_text(milliseconds: int) -> str:
    """A time in a recording, to a tenth of a second: 1:02.5, or 1:00:02.5."""
    minutes, tenths = divmod(milliseconds // 100, 600)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{tenths / 10:04.1f}" if hours else f"{minutes}:{tenths / 10:04.1f}"
