"""The one table of formats, which the command, the window and the manual follow."""

from collections.abc import Callable
from typing import NamedTuple

from hualun.core.errors import HualunError
from hualun.core.formats import jsonl
from hualun.core.formats.corpora import chat, conllu
from hualun.core.formats.document import Document, ExportContents
from hualun.core.formats.tables import lexicons, spreadsheets, tag_tables
from hualun.core.formats.text import bio, brackets, tagged, tagged_writing
from hualun.core.formats.tiers import elan, elan_writing, textgrid
from hualun.core.i18n import mark, tr

TABLES = (".xlsx", ".csv", ".tsv")


class Format(NamedTuple):
    """A file format, with its reader and its writer where it has them."""

    name: str
    title: str
    extensions: tuple[str, ...]
    """The first is the usual one."""
    read: Callable[[str, Document], None] | None
    write: Callable[[ExportContents], bytes] | None
    marks_unchecked: bool = False
    """Whether it can say that a tag is unchecked."""


FORMATS = {
    format.name: format
    for format in (
        Format("tagged", mark("Tagged text"), (".txt",), tagged.read, tagged_writing.write),
        Format("brackets", mark("Brackets"), (".trees", ".brackets", ".mrg"), brackets.read, brackets.write),
        Format(
            "conllu", mark("CoNLL-U"), (".conllu", ".conll"), conllu.read, conllu.write, marks_unchecked=True
        ),
        Format("chat", mark("CHAT"), (".cha",), chat.read, None),
        Format("elan", mark("ELAN"), (".eaf",), elan.read, elan_writing.write, marks_unchecked=True),
        Format("textgrid", mark("Praat TextGrid"), (".textgrid",), textgrid.read, None),
        Format(
            "spreadsheet",
            mark("Spreadsheet transcript"),
            TABLES,
            spreadsheets.read,
            spreadsheets.write,
            marks_unchecked=True,
        ),
        Format(
            "jsonl", mark("JSON Lines"), (".jsonl", ".ndjson"), jsonl.read, jsonl.write, marks_unchecked=True
        ),
        Format("bio", mark("BIO chunk columns"), (".bio",), None, bio.write),
        Format("lexicon", mark("Lexicon table"), TABLES, lexicons.read, lexicons.write),
        Format("tagset", mark("Tag set table"), TABLES, tag_tables.read, tag_tables.write),
    )
}
WITHOUT_DIALOGS = ("lexicon", "tagset")
READABLE = [name for name, format in FORMATS.items() if format.read]
WRITABLE = [name for name, format in FORMATS.items() if format.write]


def by_extension(suffix: str) -> str | None:
    return next((name for name, format in FORMATS.items() if suffix.lower() in format.extensions), None)


def reader(name: str) -> Callable[[str, Document], None]:
    if name in FORMATS and (read := FORMATS[name].read):
        return read
    raise HualunError(tr("Hualun reads {formats}, but not {name}", formats=", ".join(READABLE), name=name))


def writer(name: str) -> Callable[[ExportContents], bytes]:
    if name in FORMATS and (write := FORMATS[name].write):
        return write
    raise HualunError(tr("Hualun writes {formats}, but not {name}", formats=", ".join(WRITABLE), name=name))
