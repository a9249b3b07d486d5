"""Praat's TextGrid, long or short."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from hualun.core.errors import HualunError
from hualun.core.formats.document import Document, split_lines
from hualun.core.formats.tiers import speech_tiers
from hualun.core.formats.tiers.speech_tiers import Interval, Tier
from hualun.core.i18n import tr

_VALUE = re.compile(r'"(?:[^"]|"")*+"|![^\n]*|<exists>|(?<![^\s=])[-+]?\.?\d[^\s"]*')


def recognises(text: str) -> bool:
    return "ooTextFile" in text[:200] and "TextGrid" in text[:400]


def read(text: str, document: Document) -> None:
    values = list(_values("\n".join(split_lines(text))))
    try:
        found = _tiers(values)
    except (ArithmeticError, LookupError, ValueError) as error:
        raise HualunError(tr("this TextGrid is damaged or cut short; check that Praat opens it")) from error
    # Praat keeps no link: a TextGrid is named like its sound.
    document.start_dialog("", f"{document.title}.*")
    for interval, turn in speech_tiers.turns_of(found, document):
        with document.line():
            document.add_turn(turn, interval.line)


class _Value(NamedTuple):
    """A string or a number of the file."""

    text: str
    line: int


def _values(text: str) -> Iterator[_Value]:
    """The strings and numbers, with their lines. To Praat, all else is comment."""
    line, at = 1, 0
    for match in _VALUE.finditer(text):
        line, at = line + text.count("\n", at, match.start()), match.start()
        if not match[0].startswith("!"):
            yield _Value(match[0], line)


def _tiers(values: list[_Value]) -> list[Tier]:
    from praatio.utilities.textgrid_io import parseTextgridStr

    # praatio stops silently at a blank line or a cut, and its long form fails on 1e-05. So it is given a
    # clean short form, and what it read is held against the sizes that the file states.
    short = "\n".join(["ooTextFile short", "", "", *(value.text for value in values[2:]), ""])
    parsed: list[dict[str, Any]] = parseTextgridStr(short, includeEmptyIntervals=True)["tiers"]
    found: dict[str, Tier] = {}
    at = 6
    for tier in parsed:
        entries, name = tier["entries"], tier["name"]
        if len(entries) != int(values[at + 4].text):
            raise ValueError(name)
        at, intervals = at + 5, []
        for entry in entries:
            at += len(entry)
            if len(entry) == 3:
                start, end = (
                    min(max(0, round(float(time) * 1000)), 2**62) for time in (entry.start, entry.end)
                )
                intervals.append(Interval(start, end, entry.label, values[at - 1].line))
        name = f"{name} {len(found) + 1}" if name in found else name
        found[name] = Tier(name, intervals)
    if len(parsed) != int(values[5].text) or at != len(values):
        raise ValueError(at)
    return list(found.values())
