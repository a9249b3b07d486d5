"""Reads a file's tiers into a document: its dialogs, turns and layers."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from hualun.core.formats.document import Document
from hualun.core.formats.layer_cells import LayerCells
from hualun.core.formats.tiers.speech_tiers import TierRoles
from hualun.core.formats.tiers.tier import Interval, Tier
from hualun.core.formats.tiers.tier_source import TierSource
from hualun.core.formats.tiers.tier_values import TierValues
from hualun.core.formats.tiers.utterances import Utterance, Utterances
from hualun.core.i18n import tr
from hualun.core.progress import stage
from hualun.core.turns import Turn, Word

Timed = TypeVar("Timed", Turn, Word)


def read(
    tiers: Sequence[Tier], dialogs: Tier | None, recording: str, source: TierSource, document: Document
) -> None:
    """Reads the tiers. Only a file that Hualun wrote has `dialogs`, which says where each lies."""
    roles = TierRoles(tiers, document, ours=dialogs is not None)
    with stage(0, 0.5):
        utterances = Utterances(roles, document)
    with stage(0.5, 1):
        values = TierValues(roles, utterances, document)
    spans = (dialogs and [each for each in dialogs.intervals if each.text]) or [Interval(0, 0, "")]
    # Dialogs lie end to end, and each one's times count from its own start.
    starts = [0, *(span.start for span in spans[1:])]
    spoken: dict[int, list[Utterance]] = defaultdict(list)
    for utterance in utterances.all:
        spoken[bisect_right(starts, utterance.interval.start) - 1].append(utterance)
    kept, cells = _kept_by_dialog(values.kept, starts), LayerCells(document)
    for index, own in spoken.items():
        extra = source._replace(names=values.names, kept=kept[index], spellings=values.spellings).extra
        document.start_dialog(spans[index].text, recording, extra)
        for utterance in (each for each in own if each.turn.words):
            with document.line():
                document.add_turn(_turn(utterance, starts[index]), utterance.interval.line)
                for value in values.layers.get(utterance, ()):
                    cells.add(*value)
                cells.mark_unchecked(values.unchecked_layers.get(utterance, ""))
    cells.finish()
    document.remarks += _remarks(values)


def _kept_by_dialog(tiers: Sequence[Tier], starts: Sequence[int]) -> dict[int, list[Tier]]:
    kept: dict[int, list[Tier]] = defaultdict(list)
    for tier in tiers:
        parts: dict[int, list[Interval]] = defaultdict(list)
        for interval in tier.intervals:
            offset = starts[index := bisect_right(starts, interval.start) - 1]
            parts[index].append(interval._replace(start=interval.start - offset, end=interval.end - offset))
        for index, intervals in parts.items():
            kept[index].append(tier._replace(intervals=intervals))
    return kept


def _turn(utterance: Utterance, offset: int) -> Turn:
    interval, turn = utterance.interval, utterance.turn._replace(speaker=utterance.speaker)
    if interval.timed:
        turn = turn._replace(start_ms=interval.start, end_ms=interval.end)
    if not offset:
        return turn
    return _earlier(turn, offset)._replace(words=tuple(_earlier(word, offset) for word in turn.words))


def _earlier(item: Timed, by: int) -> Timed:
    if item.start_ms is None or item.end_ms is None:
        return item
    return item._replace(start_ms=max(0, item.start_ms - by), end_ms=max(0, item.end_ms - by))


def _remarks(values: TierValues) -> list[str]:
    remarks = []
    if values.kept:
        names = ", ".join(f"{tier.name} ({len(tier.intervals):,})" for tier in values.kept)
        remarks.append(
            tr(
                "these values fit no turn or word, and are only kept for export to ELAN or Praat: {names}",
                names=names,
            )
        )
    if values.retimed:
        remarks.append(
            tr("these tiers now have the times of their turns: {names}", names=", ".join(values.retimed))
        )
    return remarks
