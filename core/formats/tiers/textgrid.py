"""Reads Praat's TextGrid: long, short or chronological.

praatio stops silently at a blank line or a cut, and knows no chronological form, so the values are read here.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hualun.core.errors import HualunError
from hualun.core.formats.document import Document, split_lines
from hualun.core.formats.tiers import tier_reading
from hualun.core.formats.tiers.tier import Interval, Tier, milliseconds
from hualun.core.formats.tiers.tier_names import KEPT
from hualun.core.formats.tiers.tier_source import TierSource
from hualun.core.i18n import tr

DIALOGS = "dialog (Hualun)"
"""The tier that says where each dialog lies, in the files that we write."""

_VALUE = re.compile(r'"(?:[^"]|"")*+"|![^\n]*|<exists>|(?<![^\s=])[-+]?\.?\d[^\s"]*')
_CHRONOLOGICAL = "Praat chronological TextGrid text file"


def recognises(text: str) -> bool:
    return ("ooTextFile" in text[:200] and "TextGrid" in text[:400]) or _CHRONOLOGICAL in text[:200]


def read(text: str, document: Document) -> None:
    values = _Values("\n".join(split_lines(text)))
    try:
        found = _chronological(values) if values.text() == _CHRONOLOGICAL else _tier_by_tier(values)
    except (ArithmeticError, LookupError, ValueError) as error:
        raise HualunError(tr("this TextGrid is damaged or cut short; check that Praat opens it")) from error
    tiers: dict[str, Tier] = {}
    for tier in found:
        name = tier.name.removesuffix(KEPT)
        while name in tiers:  # Praat allows two tiers of one name
            name = f"{name} {len(tiers) + 1}"
        tiers[name] = Tier(name, tier.intervals, type="other" if tier.name.endswith(KEPT) else "")
    dialogs = tiers.pop(DIALOGS, None)
    # Praat keeps no link: a TextGrid is named like its sound.
    tier_reading.read(list(tiers.values()), dialogs, f"{document.title}.*", TierSource("textgrid"), document)


class _Values:
    """The strings and numbers of a file, read one by one. To Praat, all else is comment."""

    def __init__(self, text: str) -> None:
        self._left = list(_numbered(text))[::-1]
        self.line = 1

    def __bool__(self) -> bool:
        return bool(self._left)

    def next(self) -> str:
        self.line, value = self._left.pop()
        return value

    def text(self) -> str:
        if not (value := self.next()).startswith('"'):
            raise ValueError(value)
        return value[1:-1].replace('""', '"').strip()

    def time(self) -> int:
        return milliseconds(float(self.next()) * 1000)

    def skip_domain(self) -> None:
        self.time()
        self.time()


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    line, at = 1, 0
    for match in _VALUE.finditer(text):
        line, at = line + text.count("\n", at, match.start()), match.start()
        if not match[0].startswith("!"):
            yield line, match[0]


class _PraatTier(NamedTuple):
    """A tier of intervals or of points, while it is read."""

    has_points: bool
    name: str
    intervals: list[Interval]

    @staticmethod
    def start(values: _Values) -> "_PraatTier":
        tier = _PraatTier(values.text() != "IntervalTier", values.text(), [])
        values.skip_domain()
        return tier

    def read_one(self, values: _Values) -> None:
        start = values.time()
        end = start if self.has_points else max(start, values.time())
        self.intervals.append(Interval(start, end, values.text(), values.line))


def _tier_by_tier(values: _Values) -> list[_PraatTier]:
    values.text()  # the object's class
    values.skip_domain()
    values.next()  # <exists>
    tiers = []
    for _ in range(int(values.next())):
        tiers.append(tier := _PraatTier.start(values))
        for _ in range(int(values.next())):
            tier.read_one(values)
    if values:
        raise ValueError(values.next())
    return tiers


def _chronological(values: _Values) -> list[_PraatTier]:
    values.skip_domain()
    tiers = {number + 1: _PraatTier.start(values) for number in range(int(values.next()))}
    while values:
        tiers[int(values.next())].read_one(values)
    return list(tiers.values())
