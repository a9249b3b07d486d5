"""Reads the times in a table's cells."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, time, timedelta
from statistics import median
from unicodedata import normalize

from hualun.core.errors import InputError
from hualun.core.i18n import tr

_CLOCK = re.compile(
    r"(?:(\d{1,3}):)??(?:(\d{1,4}):)?(\d{1,9}(?:[.,]\d{1,20})?(?:[eE](?:-\d\d?|\+?0?\d))?) ?(ms|s|秒|毫秒)?"
)
_DATE = re.compile(r"\d{4}[-/年]\d\d?[-/月]\d|\d{10}")
_MILLISECONDS = re.compile(r"(?<!ss\.)(?:ms\b|msec)|millisec|毫秒", re.IGNORECASE)

_HOUR_MS = 3_600_000


def is_date(cell: object) -> bool:
    """Whether it is a moment in the calendar, or in Unix time, and so none in a recording."""
    return isinstance(cell, date) or bool(_DATE.match(str(cell)))


def are_offsets(cells: Sequence[object]) -> bool:
    """Whether the cells are times that start within the first hour of a recording."""
    try:
        found = [milliseconds(cell, 1, 0) for cell in cells]
    except InputError:
        return False
    return bool(found) and (found[0] or 0) < _HOUR_MS


def names_milliseconds(heading: str) -> bool:
    return bool(_MILLISECONDS.search(heading))


def look_like_milliseconds(spans: Iterable[tuple[object, object]], longest_seconds: int) -> bool:
    """Whether most of these starts and ends, as seconds, would be too far apart."""
    pairs = (re.fullmatch(r"(\d{1,12})(?:\.0)? (\d{1,12})(?:\.0)?", f"{start} {end}") for start, end in spans)
    lengths = [int(pair[2]) - int(pair[1]) for pair in pairs if pair]
    return bool(lengths) and median(lengths) > longest_seconds


def milliseconds(cell: object, unit: int, line: int) -> int | None:
    """A cell's time. `unit` is the milliseconds in a bare number."""
    if cell is None or str(cell).lower() in ("na", "n/a", "nan", "-"):
        return None
    if isinstance(cell, timedelta) and cell >= timedelta():
        return round(cell.total_seconds() * 1000)
    text = cell.isoformat() if isinstance(cell, time) else normalize("NFKC", str(cell)).strip()
    # 1,250 could be a second and a quarter or twenty minutes.
    if not (match := _CLOCK.fullmatch(text)) or (unit > 1 and re.fullmatch(r"[1-9]\d{0,2},\d{3}", text)):
        raise InputError(
            tr("“{text}” is not a clear time; write seconds as 83.5, or 1:23.5", text=text), line
        )
    hours, minutes, number, named = match.groups()
    if minutes or named:
        unit = 1 if named in ("ms", "毫秒") else 1000
    amount = float(number.replace(",", "" if unit == 1 and number[-4:-3] == "," else "."))
    return (int(hours or 0) * 60 + int(minutes or 0)) * 60_000 + round(min(amount * unit, 2**61))
