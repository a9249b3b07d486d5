"""Tells plain text from the files that Hualun cannot read, and says what those seem to be."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from hualun.core.errors import HualunError
from hualun.core.formats.document import HAN, split_lines
from hualun.core.formats.text.text_lines import SPEAKER_HEAD
from hualun.core.formats.text.text_style import FEW_LINES, mostly_tagged
from hualun.core.formats.text.titles import title_of
from hualun.core.i18n import mark, tr

_TABLE = mark(
    "this seems to be a table with no known header; head its columns, or choose them as in --column 2=text"
)
_WORD_LIST = mark(
    "this seems to be a word list or dictionary; head its columns word and pos, or name the format jieba"
)
_MARKUP = mark(
    "this is XML or HTML with no tiers, trees or words that Hualun knows; save its text as plain text"
)
_CODE = mark("this seems to be a program, its settings or its log, and no transcript")
_TOOLBOX = mark("this seems to be Toolbox's interlinear text; import it into ELAN, and save it there")
_DOCUMENT = mark("this is a PDF, RTF or LaTeX document; save it as docx or as plain text")
_NO_WORDS = mark("this holds numbers or codes rather than words")
_GARBLED = mark("this text is garbled; name its encoding, or save it again as UTF-8")

_BINARY = {
    rb"\xd0\xcf\x11\xe0": mark("this is an old or locked Office file; save it as docx, xlsx or text"),
    rb"ooBinaryFile": mark("this is a binary Praat file; save it as a text file"),
    rb"%PDF-|\{\\rtf": _DOCUMENT,
    rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY": mark("this is an archive; unpack it first"),
    rb"RIFF.{4}WAVE|ID3[\2-\4]|fLaC\0|OggS\0|\0.{3}ftyp": mark(
        "this is a recording; import its transcript, and link it to that"
    ),
}
_STARTS = {
    r"(?i:<\?xml|<!DOCTYPE|<html)": _MARKUP,
    r"""[\[{]\s*\n|[\[\s]*\{\s*["']|[\[(\s]{1,4}(?:["'][^\n]{0,200}["']|\d+)\s*,\s*["'\d]""": mark(
        "this is JSON or a printed list, with no turns that Hualun knows; give each turn a key named text"
    ),
    r"\\documentclass": _DOCUMENT,
    r"\\_sh ": _TOOLBOX,
    r'(?:File type = )?"ooTextFile': mark("this is a Praat file, but no TextGrid"),
    r"#! ?/": _CODE,
}
_LINES = {
    r"</?[A-Za-z][^<>]*>$|<([A-Za-z]\w*)[^<>]*>.*</\1>|<[A-Za-z]\w* \w+=": _MARKUP,
    r"\\[A-Za-z_]+(?: |$)": _TOOLBOX,
    r"[*%][A-Za-z0-9]{3}:\t": mark("this seems to be CHAT with no @Begin; name the format chat"),
    r"\|.*\|$|(?:\S+ +){1,3}\d+\.\d+ +\d+\.\d+ ": _TABLE,
    r"[A-Z][a-z]\d\d[A-Z]\d\d[=#@] |\S+ \S+ \[[^\]]+\] /": _WORD_LIST,
    r"[^\x00-\x7f]{1,8}\s+(?:\d+(?:\.\d+)?(?:\s+[A-Za-z]+)?|[a-z]{1,3})$": _WORD_LIST,
    r"""(?ax) [\w.\[\]-]+\s*[-+]?=\s*\S | [ -~]*[;{}]$ | \[[\w. -]+\]$ | [\w.]+\(.*\):?$ | [a-z_]+:$
      | (?:def|class|if|for|while)\b.*:$ | (?:import|return|from\ \S+\ import)\b | (?://|/\*|@[a-z])
      | .{0,40}\b(?:DEBUG|INFO|WARN(?:ING)?|ERROR)\b""": _CODE,
    r"(?:https?://|\.{0,2}/|[A-Z]:\\)\S+$|[!-~]{40,}$|[\d\s.,;:+eE-]{4,}$": _NO_WORDS,
}
_MOJIBAKE = re.compile("[\ufffd\ue000-\uf8ff]|锟斤拷|[Â-ï][\x80-¿]")
_TOP = 30_000


def refuse_binary(data: bytes) -> None:
    """Refuses the well-known kinds of file that hold no text of their own."""
    for start, problem in _BINARY.items():
        if re.match(start, data[:20], re.DOTALL):
            raise HualunError(tr(problem))


def doubt(text: str, said_to_be_plain: bool = False) -> str:
    """Why a text that no format recognises is no plain transcript either, or the empty string."""
    top = text[:_TOP].lstrip()
    found = next((problem for start, problem in _STARTS.items() if re.match(start, top)), "")
    if not found and not said_to_be_plain:
        lines = [line.strip() for line in split_lines(top) if line.strip() and title_of(line) is None]
        found = _GARBLED if _is_garbled(top) else _kind_of_lines(lines) if len(lines) > FEW_LINES else ""
    return (
        tr("{problem}. To read it as a turn a line, name the format tagged", problem=tr(found))
        if found
        else ""
    )


def _kind_of_lines(lines: Sequence[str]) -> str:
    items = [item for line in lines for item in line.split()]
    tagged = mostly_tagged(items, 2)
    if tagged and len(items) > len(lines) and not lines[0].startswith("<"):
        return ""
    for pattern, problem in _LINES.items():
        if 2 * sum(map(bool, map(re.compile(pattern).match, lines))) > len(lines):
            return problem
    names = [head["name"] for line in lines if (head := SPEAKER_HEAD.match(line))]
    if 2 * len(names) > len(lines):
        # Speakers speak again. Keys and headwords come once.
        keys = all(name.isascii() and name.islower() for name in names)
        once = len(set(names)) > 0.9 * len(names) and len(names) >= (5 if keys else 20)
        return "" if not once else _CODE if keys else _WORD_LIST
    if any(_is_table(lines, separator) for separator in "\t,;|"):
        return _TABLE
    words = {line for line in lines if line.isalpha() and (len(line) <= 4 or line.isascii())}
    return _WORD_LIST if len(words) >= max(30, 0.85 * len(lines)) else ""


def _is_table(lines: Sequence[str], separator: str) -> bool:
    """Whether nearly all lines have as many cells. Speech has commas too, so a few need a column of codes."""
    rows = [line.split(separator) for line in lines]
    width, count = Counter(map(len, rows)).most_common(1)[0]
    if width == 1 or count < 0.8 * len(rows):
        return False
    columns = zip(*(row for row in rows[1:] if len(row) == width), strict=True)
    coded = any(all(re.fullmatch(r'[\w.,:"\[\]-]*', cell, re.ASCII) for cell in column) for column in columns)
    return coded or separator == "\t" or count >= max(20, 0.95 * len(rows))


def _is_garbled(text: str) -> bool:
    """Text in a wrong encoding has signs of damage, or mostly characters that are rare in Chinese."""
    characters = set(HAN.findall(text[:2000]))
    rare = len(characters) >= 20 and 2 * sum(map(_is_common, characters)) < len(characters)
    return rare or len(_MOJIBAKE.findall(text)) > max(3, len(text) / 10)


@cache
def _is_common(character: str) -> bool:
    """Both GB 2312 and Big5 list the common characters first."""
    simplified, traditional = (character.encode(encoding, "ignore") for encoding in ("gb2312", "big5"))
    return b"\xb0" < simplified < b"\xd8" or b"\xa4" < traditional < b"\xc7"
