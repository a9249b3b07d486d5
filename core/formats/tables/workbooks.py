"""Reads the cells of an xlsx workbook, and gives each sheet to the reader of its kind of table."""

import io
import re
import warnings
import zlib
from bisect import bisect_left, bisect_right
from datetime import time, timedelta
from typing import Any
from zipfile import BadZipFile, ZipFile

from hualun.core.errors import HualunError
from hualun.core.formats.document import Document
from hualun.core.formats.tables import lexicons, spreadsheets, table_files, tag_tables
from hualun.core.formats.tables.table_files import MergedText, Sheets, TableRow, TypedTime
from hualun.core.i18n import tr
from hualun.core.progress import report, stage

MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 10_000_000
# openpyxl has no error of its own for a damaged file.
_DAMAGE = (
    *(AttributeError, BadZipFile, EOFError, LookupError, NotImplementedError, OSError, OverflowError),
    *(RuntimeError, SyntaxError, TypeError, ValueError, zlib.error),
)
_MERGED_RANGE = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')


def read(data: bytes, document: Document) -> None:
    with stage(0, 0.7):
        sheets = sheets_of(data)
    lexicon = {name: rows for name, rows in sheets.items() if lexicons.is_lexicon(rows)}
    others = {name: rows for name, rows in sheets.items() if name not in lexicon}
    spoken = any(table_files.has_header(rows, spreadsheets.is_header) for rows in others.values())
    chosen = document.options.format
    tags = {
        name: rows for name, rows in others.items() if table_files.has_header(rows, tag_tables.is_own_header)
    }
    guessed = "spreadsheet" if spoken else "lexicon" if lexicon else "tagset" if tags else "spreadsheet"
    document.format = chosen or guessed
    with stage(0.7, 1):
        if document.format not in ("lexicon", "spreadsheet", "tagset"):
            raise HualunError(tr("a workbook holds a transcript or a lexicon, not {name}", name=chosen))
        if document.format == "tagset":
            tag_tables.read_sheets(sheets, document)
        if document.format == "lexicon" or (lexicon and not chosen):
            lexicons.read_sheets(sheets if chosen else lexicon, document)
        if document.format == "spreadsheet":
            spreadsheets.read_sheets(sheets if chosen else others, document)


def sheets_of(data: bytes) -> Sheets:
    from openpyxl import load_workbook

    sheets: dict[str, list[TableRow]] = {}
    cells = 0
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise HualunError(
                    tr("the workbook unpacks to over {limit} MB", limit=MAX_UNPACKED_BYTES // 10**6)
                )
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            expected, rows = sheet.max_row or 1, sheets.setdefault(sheet.title, [])
            sheet.reset_dimensions()  # some programs write a wrong extent, which would drop rows
            for line, row in enumerate(sheet.iter_rows(), 1):
                if (cells := cells + 1 + len(row)) > MAX_CELLS:
                    raise HualunError(tr("the workbook has over {limit:,} cells", limit=MAX_CELLS))
                if row:
                    rows.append((line, list(map(_cell_value, row))))
                if not line % 1000:
                    report(min(line / expected, 1))
            with ZipFile(io.BytesIO(data)) as archive:  # openpyxl lists no merged cells when it only reads
                _fill_merged(rows, archive.read(sheet._worksheet_path))
    except _DAMAGE as error:
        raise HualunError(tr("this is not a readable xlsx workbook")) from error
    return sheets


def _cell_value(cell: Any) -> object:
    value = cell.value
    if isinstance(value, time) and "s" not in cell.number_format.lower():
        return TypedTime(minutes=value.hour, seconds=value.minute) if not value.second else value
    if isinstance(value, timedelta) and value.days > 0 and not value.seconds % 60:  # typed as 24:00 or more
        return TypedTime(seconds=value.total_seconds() / 60)
    return value


def _fill_merged(rows: list[TableRow], sheet_xml: bytes) -> None:
    """Repeats the value of each merged cell in the rows that it spans."""
    from openpyxl.utils import column_index_from_string

    lines, filled = [line for line, _ in rows], 0
    for letters, first, last in _MERGED_RANGE.findall(sheet_xml):
        column, top = column_index_from_string(letters.decode()) - 1, bisect_left(lines, int(first))
        if lines[top : top + 1] != [int(first)] or column >= len(rows[top][1]):
            continue
        value = rows[top][1][column]
        for at in range(top + 1, bisect_right(lines, int(last))):
            line, cells = rows[at]
            if (filled := filled + max(column, len(cells))) > MAX_CELLS:
                raise HualunError(tr("the workbook has over {limit:,} cells", limit=MAX_CELLS))
            if any(cell is not None and not isinstance(cell, MergedText) for cell in cells):
                padded = [*cells, *[None] * (column + 1 - len(cells))]
                padded[column] = MergedText(value) if isinstance(value, str) else value
                rows[at] = line, padded
