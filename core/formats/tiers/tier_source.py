"""What a dialog keeps of the ELAN or Praat file that it came from, so that it can go out again."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hualun.core.formats.tiers.tier import Interval, Tier
from hualun.core.turns import Dialog

_START = "tiers\n"


class Vocabulary(NamedTuple):
    """One of ELAN's controlled vocabularies."""

    name: str
    values: dict[str, str]
    """Each with its description."""


class TierSource(NamedTuple):
    """A dialog's part of a file of tiers. It is stored in the dialog's extra."""

    format: str = ""
    time_origin: int = 0
    """Where in the recording the dialog's time 0 lies, in milliseconds."""
    names: Mapping[str, str] = {}
    """The file's name for each tier, by `name_key`."""
    kept: Sequence[Tier] = ()
    """The intervals that belong to no turn or word, and so are in no layer."""
    spellings: Mapping[str, str] = {}
    """The file's spelling of each label or tag that had spaces in it."""
    vocabularies: Mapping[str, Vocabulary] = {}
    """By the file's name for the tier."""

    @staticmethod
    def of(dialog: Dialog) -> "TierSource":
        if not dialog.extra.startswith(_START):
            return TierSource()
        try:
            stored = json.loads(dialog.extra.removeprefix(_START))
            kept = [
                Tier(
                    str(name), [Interval(int(start), int(end), str(text)) for start, end, text in rows], owner
                )
                for name, owner, rows in stored["kept"]
            ]
            return TierSource(
                stored["format"],
                int(stored["time_origin"]),
                dict(stored["names"]),
                kept,
                dict(stored["spellings"]),
                {
                    tier: Vocabulary(str(name), {value: str(about) for value, about in values.items()})
                    for tier, (name, values) in stored.get("vocabularies", {}).items()
                },
            )
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            # JSON Lines can bring any extra.
            return TierSource()

    @property
    def extra(self) -> str:
        kept = [(t.name, t.participant, [(i.start, i.end, i.text) for i in t.intervals]) for t in self.kept]
        return _START + json.dumps(self._asdict() | {"kept": kept}, ensure_ascii=False, separators=(",", ":"))


def name_key(holds: str, speaker: str, is_layer: bool = False) -> str:
    """Identifies a speaker's tier by the role or the layer that it holds."""
    return f"{'layer ' if is_layer else ''}{holds.lower()}@{speaker}"


def time_origin(dialog: Dialog) -> int:
    """What to add to a turn's times to find it in the recording, in milliseconds."""
    return TierSource.of(dialog).time_origin


def kept_values(dialog: Dialog) -> int:
    """How many values the dialog keeps that only ELAN, TextGrid and JSON Lines can hold."""
    return sum(len(tier.intervals) for tier in TierSource.of(dialog).kept)
