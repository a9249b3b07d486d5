"""Reads Tongyici Cilin: a class a line, as in `Ca01A01= 周六 星期六`. A code holds the codes above it."""

import re

from hualun.core.errors import InputError
from hualun.core.formats.document import Document, filled_lines, top_lines
from hualun.core.i18n import tr
from hualun.core.lexicon import Sense
from hualun.core.tags import Tag

_LINE = re.compile(
    r"(?P<code>[A-L](?:[a-z](?:\d\d(?:[A-Z]\d\d|[A-Z]|\d\d)?)?)?)(?:[=#@]\s*|\s+)(?P<words>\S.*)"
)
_PLAIN_LINE = re.compile(r"[A-L][a-z]\d\d(?:[A-Z]?\d\d)?[=#@\s]\s*[^\x00-\x7f].*")
_CODE_LENGTHS = (5, 4, 2, 1)
"""Of the levels above a line's class: Ca01A, Ca01, Ca and C."""
_EXAMPLES = 8


def recognises(text: str) -> bool:
    lines = top_lines(text)
    return 2 * sum(bool(_PLAIN_LINE.fullmatch(line)) for line in lines) > len(lines)


def read(text: str, document: Document) -> None:
    listed: dict[str, list[str]] = {}
    for number, line in filled_lines(text):
        with document.line():
            if not (match := _LINE.fullmatch(line)):
                raise InputError(tr("this is not a code and its words, as in Aa01A01= 人 人物"), number)
            listed.setdefault(match["code"], []).extend(match["words"].split())
    headings = {above for code in listed for above in _codes_above(code)}
    for code in sorted({*listed, *headings}):
        words, parent = listed.get(code, []), "".join(_codes_above(code)[:1])
        if code in headings:  # its line, if it has one, names it
            document.tags.append(Tag("sem", code, " ".join(words), parent=parent))
        else:
            document.tags.append(
                Tag("sem", code, words[0], examples=" ".join(words[:_EXAMPLES]), parent=parent)
            )
            document.senses += [Sense(word, "", code) for word in words]


def _codes_above(code: str) -> list[str]:
    """The nearest first. The printed edition has no letter at the fourth level, as in Aa0101."""
    return [code[:size] for size in _CODE_LENGTHS if size < len(code) and (size != 5 or code[4].isalpha())]
