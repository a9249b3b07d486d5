"""Transcripts as a table with a turn a row."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import time, timedelta
from itertools import pairwise
from statistics import median
from typing import NamedTuple
from unicodedata import normalize

from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import (
    Document,
    ExportContents,
    check_tags,
    exported_words,
    raw_turn,
    turn_with_words,
)
from hualun.core.formats.tables import table_files
from hualun.core.formats.text import tagged, tagged_writing
from hualun.core.formats.text.escapes import hide
from hualun.core.formats.text.text_lines import Line
from hualun.core.formats.text.tokens import TokenReader
from hualun.core.i18n import tr
from hualun.core.progress import stage, tracked
from hualun.core.turns import Status, Turn

_COLUMNS = {
    "dialog": "dialogue dialogid dialogueid conversation conversationid session title"
    " 对话编号 会话 标题 對話編號 會話 標題",
    "dialog_index": "dialogindex",
    "number": "no 序号 编号 序號 編號",
    "speaker": "speakerid speakername spk who participant role"
    " 说话人 说话者 讲话人 发言人 发言者 发音人 话者 角色"
    " 說話人 說話者 講話人 發言人 發言者 發音人 話者",
    "start": "starttime begin begintime onset startms starts 开始 开始时间 起始时间 開始 開始時間",
    "end": "endtime stop offset endms ends 结束 结束时间 终止时间 終止時間 結束 結束時間",
    "text": "utterance transcript transcription sentence content speech"
    " 文本 内容 话语 转写 转写文本 句子 原文 语料"
    " 发言内容 说话内容 对话内容 內容 話語 轉寫 語料 發言內容 說話內容 對話內容",
    "tagged": "标注 標註",
    "unchecked_words": "uncheckedwords",
    "note": "notes comment comments 备注 注释 備註",
}
_HEADINGS = table_files.Headings(**_COLUMNS)
_CLOCK = re.compile(
    r"(?:(\d{1,3}):)??(?:(\d{1,4}):)?(\d{1,9}(?:[.,]\d{1,20})?(?:[eE](?:-\d\d?|\+?0?\d))?) ?(ms|s|秒|毫秒)?"
)
_MILLISECONDS = re.compile(r"ms\b|msec|millisec|毫秒", re.IGNORECASE)


class _TurnRow(NamedTuple):
    """A row of a transcript table."""

    line: Line
    texts: Mapping[str, str]
    """Its known cells by column, apart from the times."""
    start: object
    end: object
    others: Mapping[str, object]
    """Its cells in the user's own columns, by heading."""


def is_header(cells: Sequence[object]) -> bool:
    return "text" in map(_HEADINGS.of, cells)


def is_wide_header(cells: Sequence[object]) -> bool:
    """Whether it names the text column and another. The word “text” on a line of its own makes no table."""
    return is_header(cells) and len(set(map(_HEADINGS.of, cells)) - {""}) > 1


def recognises(text: str) -> bool:
    return bool(table_files.separator(text, is_wide_header))


def read(text: str, document: Document) -> None:
    read_sheets(
        table_files.text_sheets(text, is_wide_header) or table_files.text_sheets(text, is_header), document
    )


def read_sheets(sheets: table_files.Sheets, document: Document) -> None:
    found = {name: rows for name, rows in sheets.items() if table_files.has_header(rows, is_header)}
    if not found:
        raise HualunError(
            tr("no header row names the columns speaker and text (or, for a lexicon, word and pos)")
        )
    for name, rows in found.items():
        _read_sheet(rows, name if len(found) > 1 else "", document)
    if others := [name for name, rows in sheets.items() if rows and name not in found]:
        document.remarks.append(tr("these sheets have no text column: {names}", names=", ".join(others)))


def _read_sheet(rows: Sequence[table_files.TableRow], name: str, document: Document) -> None:
    header_test = is_wide_header if table_files.has_header(rows, is_wide_header) else is_header
    header = {
        _HEADINGS.of(cell): str(cell) for cell in next(cells for _, cells in rows if header_test(cells))
    }
    with stage(0, 0.3):
        turn_rows = _turn_rows(rows, header_test, document)
    unit = 1 if _MILLISECONDS.search(header.get("start", "")) else _unit(turn_rows, document)
    if "tagged" in header:
        turns = _tagged_turns(turn_rows, document)
    else:
        turns = tagged.utterances([row.line for row in turn_rows], document)
    title, index, started = name, "", None
    with stage(0.3, 1):
        for row, turn in zip(turn_rows, turns, strict=True):
            # An empty cell continues the dialog above it.
            title, index = row.texts.get("dialog", title), row.texts.get("dialog_index", index)
            if turn:
                if started != (title, index):
                    started = title, index
                    document.start_dialog(one_line(title))
                with document.line():
                    document.add_turn(_with_cells(turn, row, unit), row.line.number)
            elif not row.line.body:
                remark = tr("line {line} has no text, and was passed over", line=row.line.number)
                document.remarks.append(remark)


def _turn_rows(
    rows: Sequence[table_files.TableRow], header_test: table_files.IsHeader, document: Document
) -> list[_TurnRow]:
    found = []
    for number, cells, others in table_files.records(rows, _HEADINGS, header_test, document):
        with document.line():
            start, end = cells.pop("start", None), cells.pop("end", None)
            texts = {column: table_files.cell_text(cell, number) for column, cell in cells.items()}
            line = Line(number, one_line(texts.get("text", "")), one_line(texts.get("speaker", "")))
            found.append(_TurnRow(line, texts, start, end, others))
    return found


def _with_cells(turn: Turn, row: _TurnRow, unit: int) -> Turn:
    """The turn, with what the rest of its row says of it."""
    others = {heading: str(cell) for heading, cell in row.others.items()}
    return turn._replace(
        speaker=row.line.speaker,
        number=one_line(row.texts.get("number", "")),
        note=row.texts.get("note", ""),
        start_ms=_milliseconds(row.start, unit, row.line.number),
        end_ms=_milliseconds(row.end, unit, row.line.number),
        extra=json.dumps(others, ensure_ascii=False) if others else "",
    )


def _tagged_turns(rows: Sequence[_TurnRow], document: Document) -> Iterator[Turn | None]:
    """Each row's turn, with the words that its `tagged` cell gives."""
    bodies = [hide(row.texts.get("tagged", "")) for row in rows]
    tokens = TokenReader(item for body in bodies for item in body.split())
    for row, body in zip(tracked(rows), bodies, strict=True):
        turn = None
        if body or row.line.body:
            with document.line():
                turn = _tagged_turn(row, body, tokens) if body else raw_turn(row.line.body)
        yield turn


def _tagged_turn(row: _TurnRow, body: str, tokens: TokenReader) -> Turn:
    if not (turn := turn_with_words(row.line.body, map(tokens.__getitem__, body.split()))):
        raise InputError(
            tr("the tagged words do not spell the text; mend or empty that cell"), row.line.number
        )
    check_tags({tag for word in turn.words for tag in (word.pos, word.sem)}, row.line.number)
    if not (unchecked := set(re.findall(r"\d+", row.texts.get("unchecked_words", "")))):
        return turn
    words = (
        word._replace(status=Status.UNCHECKED) if word.confirmed and str(number) in unchecked else word
        for number, word in enumerate(turn.words, 1)
    )
    return turn._replace(words=tuple(words))


def _unit(rows: Sequence[_TurnRow], document: Document) -> int:
    """The milliseconds in a bare number. It is seconds, unless that would make most turns last minutes."""
    spans = (re.fullmatch(r"(\d{1,12}) (\d{1,12})", f"{row.start} {row.end}") for row in rows)
    lengths = [int(end) - int(start) for start, end in (span.groups() for span in spans if span)]
    if lengths and median(lengths) > 200:
        document.remarks.append(tr("the times were read as milliseconds"))
        return 1
    return 1000


def _milliseconds(cell: object, unit: int, line: int) -> int | None:
    if cell is None or str(cell).lower() in ("na", "n/a", "nan", "-"):
        return None
    if isinstance(cell, timedelta):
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


def other_cells(turn: Turn) -> dict[str, str]:
    """What the turn's row had in columns of the user's own."""
    cells: dict[str, str] = {}
    for line in turn.extra.split("\n") if "{" in turn.extra else ():
        with suppress(ValueError, RecursionError):
            if line.startswith("{"):
                for heading, text in json.loads(line).items():
                    cells[heading] = f"{cells[heading]}; {text}" if heading in cells else str(text)
    return cells


def _unchecked_words(turn: Turn) -> str:
    """The numbers, from 1, of the written words whose tags are unchecked."""
    words = enumerate(exported_words(turn, unchecked=True), 1)
    return " ".join(str(number) for number, word in words if word.status == Status.UNCHECKED)


def write(contents: ExportContents) -> bytes:
    """Writes a turn a row, with times in seconds. Columns that would be empty are left out."""
    dialogs = [dialog for dialog in contents.dialogs if dialog.turns]
    turns = [turn for dialog in dialogs for turn in dialog.turns]
    tag_count = tagged_writing.tags_per_word(turns, contents.unchecked)
    others = [other_cells(turn) for turn in turns]
    same_titles = any(first.title == second.title for first, second in pairwise(dialogs))
    indexes = [index for index, dialog in enumerate(dialogs, 1) for _ in dialog.turns]
    columns: dict[str, Sequence[object]] = {
        "dialog": [dialog.title for dialog in dialogs for _ in dialog.turns],
        "dialog_index": indexes if same_titles else [],
        "number": [turn.number for turn in turns],
        "speaker": [turn.speaker for turn in turns],
        "start": ["" if turn.start_ms is None else turn.start_ms / 1000 for turn in turns],
        "end": ["" if turn.end_ms is None else turn.end_ms / 1000 for turn in turns],
        "text": [turn.text for turn in turns],
        "tagged": [
            tagged_writing.body_text(turn, tag_count, unchecked=contents.unchecked)
            if any(word.status for word in turn.words)
            else ""
            for turn in turns
        ],
        "unchecked_words": list(map(_unchecked_words, turns)) if contents.unchecked else [],
        "note": [turn.note for turn in turns],
    }
    for heading in dict.fromkeys(heading for cells in others for heading in cells if heading not in columns):
        columns[heading] = [cells.get(heading, "") for cells in others]
    kept = {
        heading: cells
        for heading, cells in columns.items()
        if heading in ("speaker", "text", "tagged") or any(cell != "" for cell in cells)
    }
    return table_files.write([list(kept), *zip(*kept.values(), strict=True)], contents.suffix)
