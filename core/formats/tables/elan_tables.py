"""Reads ELAN's tab-delimited export: an annotation a row, or a column for each tier."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hualun.core.errors import InputError
from hualun.core.formats.document import HAN, Document
from hualun.core.formats.tables import mapping, table_files, times, turn_rows
from hualun.core.formats.tables.mapping import MappedRow, Records
from hualun.core.i18n import tr

_TIME = r"\d[\d:.,]*"
_ROW = re.compile(
    rf"(?P<tier>[^\t]+)\t(?:(?!{_TIME}\t)(?P<participant>[^\t]*)\t)?(?P<times>(?:{_TIME}\t){{2,12}})(?P<text>(?s:.*))"
)
_TIME_HEADING = re.compile(r"(Begin Time|End Time|Duration) - ")


class _Annotation(NamedTuple):
    """What one tier holds for a stretch of time."""

    start: int
    end: int
    tier: str
    speaker: str
    text: str
    line: int


def _is_first_row(cells: Sequence[object]) -> bool:
    return bool(cells and _TIME_HEADING.match(str(cells[0]))) or _is_annotation(cells)


def _is_annotation(cells: Sequence[object]) -> bool:
    """With just two times and no participant, a row could be from any program's list of turns."""
    if not (row := _ROW.fullmatch("\t".join(map(str, cells)))):
        return False
    plain = row["participant"] is not None or row["times"].count("\t") > 2
    return plain and bool(re.search(r"[.:,]|\d{3}", row["times"]))


def recognises(text: str) -> bool:
    rows = [row for row in table_files.top_rows(text, _is_first_row) if any(row[1])]
    if (top := table_files.header_index(rows, _is_first_row)) is None:
        return False
    if _TIME_HEADING.match(str(rows[top][1][0])):
        return "text" not in map(mapping.HEADINGS.of, rows[top][1])
    titled = all(sum(map(bool, cells)) < 3 for _, cells in rows[:top])  # and not headed
    return titled and 2 * sum(_is_annotation(cells) for _, cells in rows[top:]) > len(rows) - top


def read(text: str, document: Document) -> None:
    rows = table_files.text_sheets(text, _is_first_row).get("", ())
    if (top := table_files.header_index(rows, _is_first_row)) is None:
        raise InputError(tr("this is not a tier, its times and an annotation"), 1)
    filled = [(number, list(map(str, cells))) for number, cells in rows[top:] if any(cells)]
    header = filled.pop(0)[1] if _TIME_HEADING.match(filled[0][1][0]) else []
    found: list[_Annotation] = []
    for number, cells in filled:
        with document.line():
            found += _in_columns(header, cells, number) if header else [_in_row(cells, number)]
    found = [each for each in found if each.text]
    document.tiers = _speech_tiers(found, document)
    spoken = sorted(each for each in found if document.tiers[each.tier])
    turns = [
        {"speaker": a.speaker or a.tier, "start_ms": a.start, "end_ms": a.end, "text": a.text} for a in spoken
    ]
    at_time = {(a.start, a.end): row for a, row in zip(spoken, turns, strict=True)}
    left_out: Counter[str] = Counter()
    for each in (each for each in found if not document.tiers[each.tier]):
        if row := at_time.get((each.start, each.end)):
            row.setdefault(each.tier.partition("@")[0], each.text)
        else:
            left_out[each.tier] += 1
    if left_out:
        names = ", ".join(f"{tier} ({count:,})" for tier, count in left_out.items())
        document.remarks.append(tr("left out, as their times are no turn's: {names}", names=names))
    if spoken_rows := [MappedRow(each.line, row) for each, row in zip(spoken, turns, strict=True)]:
        turn_rows.read(
            [Records(list(dict.fromkeys(key for row in turns for key in row)), spoken_rows)], document
        )


def _in_row(row_cells: Sequence[str], number: int) -> _Annotation:
    if not (row := _ROW.fullmatch("\t".join(row_cells))):
        raise InputError(tr("this is not a tier, its times and an annotation"), number)
    cells = row["times"].replace(",", ".").split()
    # Each time may be given in several notations, one after the other: the start's, and then the end's.
    notations = [(cell.count(":"), "." in cell) for cell in cells]
    end = notations.index(notations[0], 1) if notations[0] in notations[1:] else 1
    start_ms, end_ms = (_milliseconds(cells[at], number) for at in (0, end))
    text = row["text"].partition("\t")[0].strip()  # the file's name may follow
    return _Annotation(
        start_ms, end_ms, row["tier"].strip(), (row["participant"] or "").strip(), text, number
    )


def _in_columns(header: Sequence[str], row: Sequence[str], number: int) -> list[_Annotation]:
    cells = dict(zip(header, row, strict=False))
    start, end = (
        _milliseconds(next((cell for heading, cell in cells.items() if heading.startswith(name)), ""), number)
        for name in ("Begin Time", "End Time")
    )
    tiers = [
        heading
        for heading in cells
        if not _TIME_HEADING.match(heading) and heading not in ("File", "File Path")
    ]
    return [_Annotation(start, end, tier.strip(), "", cells[tier].strip(), number) for tier in tiers]


def _milliseconds(cell: str, line: int) -> int:
    """ELAN writes seconds with a point, and milliseconds without."""
    return times.milliseconds(cell, 1000 if "." in cell else 1, line) or 0


def _speech_tiers(found: Sequence[_Annotation], document: Document) -> dict[str, bool]:
    """Each participant's tier with the most Chinese, unless it only repeats another tier's times."""
    tiers: dict[str, list[_Annotation]] = {}
    for each in found:
        tiers.setdefault(each.tier, []).append(each)
    if (chosen := document.options.tiers) is not None:
        return {tier: tier in chosen for tier in tiers}
    chinese = {tier: sum(len(HAN.findall(each.text)) for each in own) for tier, own in tiers.items()}
    speech = dict.fromkeys(tiers, False)
    speakers: set[str] = set()
    starts: set[int] = set()
    for tier in sorted(tiers, key=lambda tier: (-chinese[tier], len(tiers[tier]))):
        own = tiers[tier]
        speaker = own[0].speaker or tier.rpartition("@")[2]
        dependent = not own[0].speaker and 2 * sum(each.start in starts for each in own) > len(own)
        if speaker not in speakers and not dependent and (chinese[tier] or not any(chinese.values())):
            speech[tier] = True
            speakers.add(speaker)
            starts |= {each.start for each in own}
    return speech
