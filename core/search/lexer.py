"""Cuts a query into signs, names and strings, however an input method typed them."""

import re
from typing import Literal, NamedTuple, cast

from hualun.core.i18n import tr
from hualun.core.search.query import QueryError

LexemeKind = Literal["string", "name", "sign", "end"]

# One character for one, so that columns stay true.
_PLAIN = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans(
    "【】〔〕〖〗《》〈〉“”「」『』‘’、", '[][][]<><>""""""\'\'/'
)
_LEXEME = re.compile(
    r"""\s*(?:(?P<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?P<name>\w+(?:-\w+)*)"""
    r"""|(?P<sign>!?==?|</|/>|\S)|(?P<end>\Z))""",
    re.DOTALL,
)
_STRAIGHT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", re.DOTALL)
_CQL = re.compile(r"""\s*(?:<[^<>]*/>|(?:<[^<>]*>)?[\s(@]*(?:[\["]|'.*'))""", re.DOTALL)


class Lexeme(NamedTuple):
    kind: LexemeKind
    text: str
    """A string's is what stands between its quotes, as typed."""
    column: int


def is_cql(text: str) -> bool:
    """Whether it starts as only CQL does: with a bracket or a quote, perhaps after (, @ or a tag."""
    return bool(_CQL.match(text.translate(_PLAIN)))


def lexemes(text: str) -> list[Lexeme]:
    plain, at = text.translate(_PLAIN), 0
    found: list[Lexeme] = []
    while match := _LEXEME.match(plain, at):
        kind = cast(LexemeKind, match.lastgroup)
        start, at = match.span(kind)
        # Between straight quotes, curly ones are text.
        if kind == "string" and (straight := _STRAIGHT.match(text, start)):
            at = straight.end()
        if kind == "sign" and match[kind] in "\"'":
            raise QueryError(tr("This quotation mark is never closed."), start + 1)
        found.append(Lexeme(kind, text[start + 1 : at - 1] if kind == "string" else match[kind], start + 1))
        if kind == "end":
            break
    return found
