"""Gives each sheet of an xlsx workbook to the reader of its kind of table."""

from hualun.core.errors import HualunError
from hualun.core.formats.document import Document
from hualun.core.formats.tables import lexicons, spreadsheets, table_files, tag_tables
from hualun.core.i18n import tr
from hualun.core.progress import stage


def read(data: bytes, document: Document) -> None:
    with stage(0, 0.7):
        sheets = table_files.workbook_sheets(data)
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
