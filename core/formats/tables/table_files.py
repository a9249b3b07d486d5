"""Rows of text cells in CSV, TSV and xlsx, written so that a spreadsheet takes none for a formula."""

import csv
import io
import re
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from datetime import date, time, timedelta
from itertools import islice
from unicodedata import normalize
from zipfile import BadZipFile, ZipFile

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import NOT_XML, Document
from hualun.core.i18n import tr
from hualun.core.progress import report, tracked

TableRow = tuple[int, Sequence[object]]
"""A line number and its cells."""
Sheets = Mapping[str, Sequence[TableRow]]
IsHeader = Callable[[Sequence[object]], bool]

MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 10_000_000
MAX_ROWS = 1_048_576
MAX_CELL_LENGTH = 32_767
HEADER_WITHIN = 30
# openpyxl has no error of its own for a damaged file.
_DAMAGE = (
    *(AttributeError, BadZipFile, EOFError, LookupError, NotImplementedError, OSError, OverflowError),
    *(RuntimeError, SyntaxError, TypeError, ValueError, zlib.error),
)
_LONGEST_HEADING = 40
_SEPARATORS = ",\t;|，"
_FORMULA = re.compile(r"'*[=+\-@\t\r].", re.DOTALL)
_UNIT = re.compile(r"[(\[][^()\[\]]*[)\]]")


class Headings(dict[str, str]):
    """Which column each known heading stands for."""

    def __init__(self, **columns: str) -> None:
        super().__init__(
            {name: column for column, names in columns.items() for name in (column, *names.split())}
        )

    def of(self, cell: object) -> str:
        """The column that a cell heads, whatever its case, width, punctuation and unit in brackets."""
        if not isinstance(cell, str) or len(cell.strip()) > _LONGEST_HEADING:
            return ""
        text = normalize("NFKC", cell).lower()
        return self.get(re.sub(r"[\W_]", "", _UNIT.sub("", text)), "")


def separator(text: str, is_header: IsHeader) -> str | None:
    """The separator under which a header row shows near the top."""
    top = text[:50_000]
    for candidate in [mark for mark in _SEPARATORS if mark in top] or ",":
        with suppress(InputError):
            if has_header(_text_rows(top, candidate), is_header):
                return candidate
    return None


def has_header(rows: Iterable[TableRow], is_header: IsHeader) -> bool:
    return any(is_header(cells) for _, cells in islice(rows, HEADER_WITHIN))


def text_sheets(text: str, is_header: IsHeader) -> Sheets:
    if not (found := separator(text, is_header)):
        return {}
    try:
        return {"": list(_text_rows(text, found))}
    except InputError:
        if found != "\t":
            raise
        # Plain TSV has no quoting, so its quotation marks are text.
        return {"": list(_text_rows(text, found, quoted=False))}


def _text_rows(text: str, separator: str, quoted: bool = True) -> Iterator[TableRow]:
    text = re.sub(
        rf'" +(?=[{re.escape(separator)}\r\n]|\Z)(?<!"" )', '"', text
    )  # padding after a quoted cell
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            yield line, [c[1:].strip() if c[:1] == "'" and _FORMULA.match(c) else c.strip() for c in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            tr("the quotation marks here do not pair up, or a cell is too long"), line
        ) from error


def workbook_sheets(data: bytes) -> Sheets:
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
            for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
                if (cells := cells + 1 + len(row)) > MAX_CELLS:
                    raise HualunError(tr("the workbook has over {limit:,} cells", limit=MAX_CELLS))
                if row:
                    rows.append((line, row))
                if not line % 1000:
                    report(min(line / expected, 1))
    except _DAMAGE as error:
        raise HualunError(tr("this is not a readable xlsx workbook")) from error
    return sheets


def records(
    rows: Sequence[TableRow], headings: Headings, is_header: IsHeader, document: Document
) -> Iterator[tuple[int, dict[str, object], dict[str, object]]]:
    """Each filled row under the header: its line, its known cells by column, and the others by heading."""
    top = next(index for index, (_, cells) in enumerate(rows) if is_header(cells))
    header_line, header = rows[top]
    columns = [headings.of(cell) for cell in header]
    if twice := next((column for column in columns if column and columns.count(column) > 1), None):
        raise InputError(tr("two columns are headed as {column}; rename one", column=twice), header_line)
    for line, cells in tracked(rows[top + 1 :]):
        filled = [(at, cell) for at, cell in enumerate(cells) if cell is not None and str(cell).strip()]
        if not filled or list(cells) == list(header):
            continue
        with document.line():
            if filled[-1][0] >= len(columns):
                raise InputError(
                    tr("this row has more cells than the header; quote any separator in a cell"), line
                )
            known = {columns[at]: cell for at, cell in filled if columns[at]}
            yield line, known, {str(header[at] or at + 1): cell for at, cell in filled if not columns[at]}


def cell_text(value: object, line: int) -> str:
    if isinstance(value, str):
        return value.replace("_x000D_", "").strip()  # as Excel stores a carriage return
    if isinstance(value, date | time | timedelta):
        raise InputError(
            tr("the spreadsheet turned a cell into the date {date}; format it as text", date=value), line
        )
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def write(rows: Iterable[Sequence[object]], suffix: str) -> bytes:
    return write_workbook(rows) if suffix == ".xlsx" else write_text(rows, "," if suffix == ".csv" else "\t")


def write_text(rows: Iterable[Sequence[object]], separator: str = ",") -> bytes:
    """Writes CSV or TSV with a BOM, without which Excel misreads Chinese."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\r\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig")


def write_workbook(rows: Iterable[Sequence[object]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    rows = list(rows)
    if len(rows) > MAX_ROWS:
        raise HualunError(tr("xlsx holds at most {limit:,} rows; use CSV", limit=MAX_ROWS))
    for text in (cell for row in rows for cell in row if isinstance(cell, str)):
        if len(text) > MAX_CELL_LENGTH or NOT_XML.search(text):
            raise HualunError(tr("xlsx cannot hold the cell that starts {text!r}; use CSV", text=text[:40]))
    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def cell(value: object) -> object:
        if not isinstance(value, str) or value[:1] not in ("=", "#"):
            return None if value == "" else value
        text = WriteOnlyCell(sheet, value)
        text.data_type = "s"  # not a formula, nor an error such as #N/A
        return text

    with closing(sheet):
        for row in tracked(rows):
            sheet.append([cell(value) for value in row])
    book.save(out := io.BytesIO())
    return out.getvalue()
