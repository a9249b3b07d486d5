"""The one table of formats, which the command, the window and the manual follow."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from hualun.core.errors import HualunError
from hualun.core.formats import jsonl, unknown
from hualun.core.formats.corpora import chat, conllu, conllu_writing
from hualun.core.formats.dictionaries import cedict, cilin, jieba, toolbox
from hualun.core.formats.document import Document, ExportContents
from hualun.core.formats.meetings import meeting, subtitles
from hualun.core.formats.tables import (
    doccano,
    elan_tables,
    json_tables,
    lexicons,
    spreadsheet_writing,
    spreadsheets,
    tag_tables,
)
from hualun.core.formats.taggers import columns, inline, xml_words
from hualun.core.formats.text import bio, brackets, penn, tagged, tagged_writing
from hualun.core.formats.tiers import elan, elan_writing, textgrid, textgrid_writing
from hualun.core.i18n import mark, tr

TABLES = (".xlsx", ".csv", ".tsv")


class Format(NamedTuple):
    """A file format, with its reader and its writer where it has them."""

    name: str
    title: str
    extensions: tuple[str, ...]
    """The first is the usual one."""
    recognises: Callable[[str], bool] | None = None
    """Whether a text is plainly in this format. It looks only at the top, and never raises."""
    read: Callable[[str, Document], None] | None = None
    write: Callable[[ExportContents], bytes] | None = None
    marks_unchecked: Literal["words", "file"] | None = None
    """Whether it can say of each word that its tags are unchecked, or only of the whole file."""


def _write_tagged(contents: ExportContents) -> bytes:
    def is_recognised(text: str) -> bool:
        found = next(by_content(text), None)
        return found == "tagged" if found else not unknown.doubt(text)

    return tagged_writing.write(contents, is_recognised)


# A file goes to the first format that recognises it, so those with the surest signs come first.
_FORMATS = (
    Format(
        "elan",
        mark("ELAN"),
        (".eaf",),
        elan.recognises,
        elan.read,
        elan_writing.write,
        marks_unchecked="words",
    ),
    Format(
        "textgrid",
        mark("Praat TextGrid"),
        (".textgrid",),
        textgrid.recognises,
        textgrid.read,
        textgrid_writing.write,
        marks_unchecked="words",
    ),
    Format("chat", mark("CHAT"), (".cha",), chat.recognises, chat.read),
    Format(
        "jsonl",
        mark("JSON Lines"),
        (".jsonl", ".ndjson"),
        jsonl.recognises,
        jsonl.read,
        jsonl.write,
        marks_unchecked="words",
    ),
    Format("json", mark("Other programs' JSON"), (".json",), json_tables.recognises, json_tables.read),
    Format("doccano", mark("doccano's JSON Lines"), (".jsonl",), write=doccano.write),
    Format(
        "elan-table", mark("ELAN's tab-delimited text"), (".txt",), elan_tables.recognises, elan_tables.read
    ),
    Format(
        "conllu",
        mark("CoNLL-U"),
        (".conllu", ".conll"),
        conllu.recognises,
        conllu.read,
        conllu_writing.write,
        marks_unchecked="words",
    ),
    Format("cedict", mark("CC-CEDICT"), (".u8",), cedict.recognises, cedict.read),
    Format("toolbox", mark("Toolbox dictionary"), (".sfm",), toolbox.recognises, toolbox.read),
    Format("cilin", mark("Cilin thesaurus"), (".txt",), cilin.recognises, cilin.read),
    Format("jieba", mark("jieba user dictionary"), (".txt",), jieba.recognises, jieba.read),
    Format("srt", mark("SRT subtitles"), (".srt",), subtitles.is_srt, subtitles.read, subtitles.write_srt),
    Format("vtt", mark("WebVTT subtitles"), (".vtt",), subtitles.is_vtt, subtitles.read, subtitles.write_vtt),
    Format(
        "ass",
        mark("SubStation subtitles"),
        (".ass", ".ssa"),
        subtitles.is_substation,
        subtitles.read_substation,
    ),
    Format("xml", mark("Words in XML"), (), xml_words.recognises, xml_words.read),
    Format("lexicon", mark("Lexicon table"), TABLES, lexicons.recognises, lexicons.read, lexicons.write),
    Format(
        "spreadsheet",
        mark("Spreadsheet transcript"),
        TABLES,
        spreadsheets.recognises,
        spreadsheets.read,
        spreadsheet_writing.write,
        marks_unchecked="words",
    ),
    Format("tagset", mark("Tag set table"), TABLES, tag_tables.recognises, tag_tables.read, tag_tables.write),
    Format("penn", mark("Penn trees"), (".mrg", ".ptb"), brackets.is_penn, brackets.read, penn.write),
    Format(
        "brackets",
        mark("Brackets"),
        (".trees", ".brackets"),
        brackets.recognises,
        brackets.read,
        brackets.write,
        marks_unchecked="file",
    ),
    Format(
        "tagged",
        mark("Tagged text"),
        (".txt",),
        tagged.recognises,
        tagged.read,
        _write_tagged,
        marks_unchecked="file",
    ),
    Format("columns", mark("A word a line"), (".vrt",), columns.recognises, columns.read),
    Format("meeting", mark("Meeting transcript"), (".lrc",), meeting.recognises, meeting.read),
    Format("tagger", mark("Another tagger's output"), (), inline.recognises, inline.read),
    Format("bio", mark("BIO chunk columns"), (".bio",), write=bio.write, marks_unchecked="file"),
)
_BY_NAME = {format.name: format for format in _FORMATS}
FORMATS = {name: _BY_NAME[name] for name in ("tagged", "spreadsheet", "brackets")} | _BY_NAME
"""By name, with the commonest first, as menus list them and as a shared extension chooses."""
WITHOUT_DIALOGS = ("lexicon", "tagset")
READABLE = [name for name, format in FORMATS.items() if format.read]
WRITABLE = [name for name, format in FORMATS.items() if format.write]


def by_content(text: str) -> Iterator[str]:
    """The formats that recognise a text, the surest first."""
    return (format.name for format in _FORMATS if format.recognises and format.recognises(text))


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
