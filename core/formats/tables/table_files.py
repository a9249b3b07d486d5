"""Rows of text cells in CSV, TSV and xlsx, written so that a spreadsheet takes none for a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from datetime import date, time, timedelta
from functools import lru_cache
from itertools import islice
from unicodedata import normalize

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import NOT_XML, Document
from hualun.core.i18n import tr
from hualun.core.progress import tracked
from hualun.core.turns import NOT_TEXT

TableRow = tuple[int, Sequence[object]]
"""A line number and its cells."""
Sheets = Mapping[str, Sequence[TableRow]]
IsHeader = Callable[[Sequence[object]], bool]

MAX_ROWS = 1_048_576
MAX_CELL_LENGTH = 32_767
HEADER_WITHIN = 30
_LONGEST_HEADING = 40
_TOP = 50_000
_SEPARATORS = ",\t;|，"
_FORMULA = re.compile(r"'*[=+\-@\t\r].", re.DOTALL)
_UNIT = re.compile(r"[(\[][^()\[\]]*[)\]]| - (?:hh:mm:ss\S*|ss\.msec|msec)$")
"""A heading's unit: in brackets, or as ELAN writes it."""


class MergedText(str):
    """The text of a merged cell, in a row below its first."""

    __slots__ = ()


class TypedTime(timedelta):
    """Minutes and seconds that Excel took for hours and minutes, as it does with a typed 1:23."""


@lru_cache(maxsize=1 << 12)
def plain_heading(heading: str) -> str:
    """A heading without its letter case, width, punctuation and unit."""
    return re.sub(r"[\W_]", "", _UNIT.sub("", normalize("NFKC", heading).lower()))


class Headings(dict[str, str]):
    """Which column each known heading stands for."""

    def __init__(self, **columns: str) -> None:
        super().__init__(
            {name: column for column, names in columns.items() for name in (column, *names.split())}
        )

    def of(self, cell: object) -> str:
        """The column that a cell heads, or nothing."""
        if not isinstance(cell, str) or len(cell.strip()) > _LONGEST_HEADING:
            return ""
        return self.get(plain_heading(cell), "")


def separator(text: str, is_header: IsHeader) -> str | None:
    """The separator under which a header row shows near the top."""
    top = text[:_TOP]
    for candidate in [mark for mark in _SEPARATORS if mark in top] or ",":
        with suppress(InputError):
            if has_header(_text_rows(top, candidate), is_header):
                return candidate
    return None


def has_header(rows: Iterable[TableRow], is_header: IsHeader) -> bool:
    return header_index(rows, is_header) is not None


def header_index(rows: Iterable[TableRow], is_header: IsHeader) -> int | None:
    return next((at for at, (_, cells) in enumerate(islice(rows, HEADER_WITHIN)) if is_header(cells)), None)


def top_rows(text: str, is_header: IsHeader) -> list[TableRow]:
    """The first rows of a text that has such a header, to tell its kind by."""
    rows: list[TableRow] = []
    if found := separator(text, is_header):
        with suppress(InputError):
            rows.extend(_text_rows(text[:_TOP], found, quoted=found != "\t" or text.startswith('"')))
    return rows


def text_sheets(text: str, is_header: IsHeader) -> Sheets:
    if not (found := separator(text, is_header)):
        return {}
    try:
        rows = list(_text_rows(text, found))
    except InputError:
        if found != "\t":
            raise
        rows = []
    if found == "\t" and '"' in text:
        plain = list(_text_rows(text, found, quoted=False))
        return {"": plain if not rows or _quotes_are_text(plain, rows, is_header) else rows}
    if '"' in text and (line := _swallowing_line(rows, found)):
        problem = tr("a quotation mark here takes in the rows below; double it, and quote its cell")
        raise InputError(problem, line)
    return {"": rows}


def _quotes_are_text(plain: Sequence[TableRow], unquoted: Sequence[TableRow], is_header: IsHeader) -> bool:
    """Whether a TSV is of the plain kind, without quoting. The rows are read in both ways."""
    top = header_index(plain, is_header) or 0
    header = plain[top][1]
    if any(str(cell).startswith('"') for cell in header):
        return False
    if len(plain) > len(unquoted):  # then either cells have line breaks, or each line is a whole row
        return all(len(cells) == len(header) for _, cells in plain[top:] if any(cells))
    # A program quotes only the cells that need it.
    return not any(
        cell != bare and re.search(r'["\t,;]', str(bare))
        for (_, cells), (_, bare_cells) in zip(plain, unquoted, strict=True)
        for cell, bare in zip(cells, bare_cells, strict=False)
    ) and all(len(one[1]) == len(other[1]) for one, other in zip(plain, unquoted, strict=True))


def _swallowing_line(rows: Sequence[TableRow], separator: str) -> int:
    """The line of a quoted cell that ends in what is plainly a row of the table, or 0."""
    firsts = {cells[0] for _, cells in rows if len(cells) > 1 and cells[0]}
    for line, cells in rows:
        for cell in map(str, cells):
            if "\n" in cell:
                last = cell.rpartition("\n")[2].split(separator)
                if len(last) == len(cells) and last[0] in firsts:
                    return line
    return 0


def _text_rows(text: str, separator: str, quoted: bool = True) -> Iterator[TableRow]:
    padded_quote = rf'" +(?=[{re.escape(separator)}\r\n]|\Z)(?<!"" )'
    reader = csv.reader(
        io.StringIO(re.sub(padded_quote, '"', text), newline=""),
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


def filled_rows(
    rows: Sequence[TableRow], header: Sequence[object], document: Document
) -> Iterator[tuple[int, list[tuple[int, object]]]]:
    """Each row's line, and its filled cells with their indices. A header that is repeated has none."""
    for line, cells in tracked(rows):
        filled = [(at, cell) for at, cell in enumerate(cells) if cell is not None and str(cell).strip()]
        with document.line():
            if filled and filled[-1][0] >= len(header):
                raise InputError(
                    tr("this row has more cells than the header; quote any separator in a cell"), line
                )
            yield line, [] if list(cells) == list(header) else filled


def records(
    rows: Sequence[TableRow], headings: Headings, is_header: IsHeader, document: Document
) -> Iterator[tuple[int, dict[str, object], dict[str, object]]]:
    """Each filled row under the header: its line, its known cells by column, and the others by heading."""
    top = header_index(rows, is_header) or 0
    header_line, header = rows[top]
    columns = [headings.of(cell) for cell in header]
    if twice := next((column for column in columns if column and columns.count(column) > 1), None):
        raise InputError(tr("two columns are headed as {column}; rename one", column=twice), header_line)
    for line, filled in filled_rows(rows[top + 1 :], header, document):
        if filled:
            known = {columns[at]: cell for at, cell in filled if columns[at]}
            yield line, known, {str(header[at] or at + 1): cell for at, cell in filled if not columns[at]}


def cell_text(value: object, line: int) -> str:
    if isinstance(value, list | dict) or (isinstance(value, str) and NOT_TEXT.search(value)):
        raise InputError(tr("{value} is not text", value=ascii(value)[:40]), line)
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
