"""Finds a transcript in a table: its header, and the rows under it."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice

from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import Document, MappedColumn
from hualun.core.formats.tables import mapping, table_files, turn_rows, word_rows
from hualun.core.formats.tables.mapping import MappedRow, Records
from hualun.core.formats.tables.table_files import IsHeader, Sheets, TableRow
from hualun.core.i18n import tr
from hualun.core.tags import LayerKind

KIND_SUFFIXES: dict[LayerKind, str] = {
    "label": "label layer",
    "text": "text layer",
    "span": "span layer",
    "word": "word layer",
    "dialog": "dialog field",
    "speaker": "speaker field",
}
"""What a heading says in brackets to name its kind of layer, as in `age (speaker field)`."""
_KINDS = {suffix: kind for kind, suffix in KIND_SUFFIXES.items()}
_WITH_KIND = re.compile(rf"(.+) \(({'|'.join(_KINDS)})\)")
_ROWS_TO_JUDGE_BY = 250


def _roles(cells: Sequence[object]) -> set[str]:
    return set(map(mapping.HEADINGS.of, cells)) - {""}


def is_header(cells: Sequence[object]) -> bool:
    return "text" in _roles(cells) or is_wide_header(cells)


def is_wide_header(cells: Sequence[object]) -> bool:
    """Whether it names two columns of a transcript. The word “text” on a line of its own makes no table."""
    roles = _roles(cells)
    if "text" in roles or "word" in roles:
        return len(roles) > 1
    return len(roles & {"speaker", "start", "end", "dialog"}) > 1 and len(cells) > len(roles)


def recognises(text: str) -> bool:
    return bool(table_files.separator(text, is_wide_header))


def has_word_rows(rows: Sequence[TableRow]) -> bool:
    """Whether it is a corpus with a word a row, which a lexicon's header could also head."""
    if (top := table_files.header_index(rows, is_wide_header)) is None:
        return False
    return word_rows.is_running_text(_records(rows[: top + _ROWS_TO_JUDGE_BY], top, Document(problems=[])))


def read(text: str, document: Document) -> None:
    tests = [*_header_tests(document), lambda cells: len(cells) > 1]
    sheets = next(filter(None, (table_files.text_sheets(text, test) for test in tests)), {})
    read_sheets(sheets, document)


def _header_tests(document: Document) -> list[IsHeader]:
    """The ways to know the header, the surest first."""
    named = {name.lower() for name in document.options.columns if not name.isdigit()}
    return [*([partial(_has_heading, named)] if named else []), is_wide_header, is_header]


def _has_heading(names: set[str], cells: Sequence[object]) -> bool:
    return any(str(cell).strip().lower() in names for cell in cells)


def read_sheets(sheets: Sheets, document: Document) -> None:
    tests, tables = _header_tests(document), {}
    by_number = any(name.isdigit() for name in document.options.columns)
    for name, rows in sheets.items():
        top = next((at for test in tests if (at := table_files.header_index(rows, test)) is not None), None)
        if top is not None or (by_number and rows):
            tables[name] = _records(rows, top, document)
    if not tables:
        _offer_columns(next(filter(None, sheets.values()), ()), document)
        problem = tr(
            "no header row names the columns speaker and text (or, for a lexicon, word and pos); choose"
            " the text column in the preview, or with --column NAME=text or --column NUMBER=text"
        )
        raise HualunError(problem)
    titled = len(tables) > 1
    turn_rows.read([table._replace(title=name if titled else "") for name, table in tables.items()], document)
    if others := [name for name, rows in sheets.items() if rows and name not in tables]:
        document.remarks.append(tr("these sheets have no text column: {names}", names=", ".join(others)))


def _offer_columns(rows: Sequence[TableRow], document: Document) -> None:
    """Lets the preview list the columns of a table with no known header: by name, if it seems to have one."""
    if not (filled := list(islice((cells for _, cells in rows if any(cells)), _ROWS_TO_JUDGE_BY))):
        return
    first, below = filled[0], filled[1:]
    is_data = not below or any(
        re.search(r"^\d|[。？！]", str(cell)) or any(list(row[at : at + 1]) == [cell] for row in below)
        for at, cell in enumerate(first)
    )
    for at, example in enumerate(first if is_data else below[0][: len(first)]):
        heading = str(at + 1 if is_data else first[at] or at + 1)
        document.columns[heading] = MappedColumn("", str(example or ""))


def _records(rows: Sequence[TableRow], top: int | None, document: Document) -> Records:
    """The rows under the header at this index. Columns without a heading go by their numbers."""
    header = [None] * max(len(cells) for _, cells in rows) if top is None else list(rows[top][1])
    written = [str(at if cell in (None, "") else cell).strip() for at, cell in enumerate(header, 1)]
    headings: list[str] = []
    kinds: dict[str, LayerKind] = {}
    for at, heading in enumerate(written, 1):
        if named := _WITH_KIND.fullmatch(heading):
            heading = f"{named[1]}_" if named[1] in written else named[1]
            kinds[heading] = _KINDS[named[2]]
        if top is not None and heading in headings and (role := mapping.HEADINGS.of(heading)):
            raise InputError(tr("two columns are headed as {column}; rename one", column=role), rows[top][0])
        headings.append(f"{heading} {at}" if heading in headings else heading)
    found = table_files.filled_rows(rows[0 if top is None else top + 1 :], header, document)
    records = [MappedRow(line, {headings[at]: cell for at, cell in cells}) for line, cells in found]
    return Records(headings, records, kinds=kinds)
