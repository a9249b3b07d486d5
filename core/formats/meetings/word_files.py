"""Gives the text of a Word file: a paragraph or a table row a line, and headings as titles."""

import io
import zlib
from collections.abc import Iterator
from typing import Any
from zipfile import BadZipFile

from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import HualunError
from hualun.core.formats.text.titles import title_line
from hualun.core.i18n import tr

# python-docx has no error of its own for a damaged file.
_DAMAGE = (
    AttributeError,
    BadZipFile,
    EOFError,
    LookupError,
    RuntimeError,
    SyntaxError,
    ValueError,
    zlib.error,
)
_ASIDES = ".//w:txbxContent | .//w:footnoteReference | .//w:endnoteReference | .//w:commentReference"
_IN_FLOW = "not(ancestor::w:txbxContent or ancestor::w:moveFrom)"


def text_of(data: bytes) -> tuple[str, list[str]]:
    """The text, with tracked changes as if accepted, and what the report should say of the rest."""
    import docx

    try:
        word_file = docx.Document(io.BytesIO(data))
        body = word_file.element.body
        headings = {s.style_id for s in word_file.styles if (s.name or "").startswith(("Title", "Heading "))}
        text = "\n".join(_lines(body, headings))
        asides = body.xpath(_ASIDES)
    except _DAMAGE as error:
        raise HualunError(tr("this is not a readable Word file")) from error
    return text, [tr("its comments, footnotes and text boxes were left out")] if asides else []


def _lines(body: Any, headings: set[str]) -> Iterator[str]:
    title = ""
    for block in body.xpath(f".//*[self::w:p or self::w:tr][not(ancestor::w:tr) and {_IN_FLOW}]"):
        if cells := block.xpath("./w:tc"):
            texts = (" ".join(map(_text, cell.xpath(f".//w:p[{_IN_FLOW}]"))) for cell in cells)
            line = "\t".join(one_line(text).replace("\t", " ") for text in texts)
        elif (line := _text(block)).strip() and getattr(block, "style", None) in headings:
            title, line = title or one_line(line), ""  # a subheading right below a heading starts no dialog
        if title and line.strip():
            title, line = "", f"{title_line(title)}\n{line}"
        yield line


def _text(paragraph: Any) -> str:
    """Unlike python-docx's own text of a paragraph, this holds tracked insertions."""
    return "".join(run.text for run in paragraph.xpath(f".//w:r[{_IN_FLOW}]"))
