"""Writes a Praat TextGrid, in the long form."""

from itertools import groupby
from typing import Any

from hualun.core.formats.document import ExportContents
from hualun.core.formats.tiers.textgrid import DIALOGS
from hualun.core.formats.tiers.tier import Tier, joined
from hualun.core.formats.tiers.tier_writing import tiers_of


def write(contents: ExportContents) -> bytes:
    from praatio.utilities.textgrid_io import getTextgridAsStr

    tiers = tiers_of(contents, for_praat=True)
    worded = {tier.name for tier in tiers if tier.type.endswith("words")}
    domain = {"xmin": 0, "xmax": max((i.end for tier in tiers for i in tier.intervals), default=1000) / 1000}
    grid = domain | {"tiers": [domain | _praat_tier(t, bool(worded & {t.name, t.parent})) for t in tiers]}
    text: str = getTextgridAsStr(grid, "long_textgrid", includeBlankSpaces=True, minimumIntervalLength=None)
    return text.encode()


def _praat_tier(tier: Tier, about_words: bool) -> dict[str, Any]:
    """A tier as praatio takes it. Words without times of their own share one interval."""
    name = DIALOGS if tier.type == "dialog" else tier.name
    if all(each.start == each.end for each in tier.intervals):
        return {
            "class": "TextTier",
            "name": name,
            "entries": [(i.start / 1000, i.text) for i in tier.intervals],
        }
    entries = []
    for (start, end), group in groupby(tier.intervals, key=lambda each: (each.start, each.end)):
        if any(texts := [each.text for each in group]):
            entries.append((start / 1000, end / 1000, joined(texts) if about_words else texts[0]))
    return {"class": "IntervalTier", "name": name, "entries": entries}
