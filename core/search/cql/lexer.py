"""Cuts a query into signs, names and strings, however an input method typed them."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar, cast

from hualun.core.i18n import tr
from hualun.core.search.query import QueryError
from hualun.core.search.variants import HALF_WIDTH

MAX_NESTING = 20
T = TypeVar("T")
LexemeKind = Literal["string", "name", "sign", "end"]

# One character for one, so that columns stay true.
_PLAIN = HALF_WIDTH | str.maketrans("【】〔〕〖〗《》〈〉“”「」『』‘’、", '[][][]<><>""""""\'\'/')
_LEXEME = re.compile(
    r"""\s*(?:(?P<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?P<name>\w+(?:-\w+)*)"""
    r"""|(?P<sign>!?==?|</|/>|::|\S)|(?P<end>\Z))""",
    re.DOTALL,
)
_STRAIGHT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", re.DOTALL)
_CQL_START = re.compile(
    r"""\s*(?:
        <[^<>]*/> | </?(?:s|turn)>                                  # <np/>, <s>
        | (?:<[^<>]*>\s*)* [\s(@~!]* (?:\w+\s*:[\s@]*)? (?:[\["]|'.*')  # a word pattern
        | (?:MU\s*)?[\s(]*\(\s*(?:meet|union)\b | \(\?[a-z]+\)         # (meet, (?longest)
        | (?:TAB|within|containing)\s+[\["<] | (?:ws|term|swap|ccoll)\( | /\w+\[ | @\d\s*[\["]
    )""",
    re.ASCII | re.DOTALL | re.VERBOSE,
)
_CQL_ANYWHERE = re.compile(r"""\w\s*!?==?\s*["'\[]|\[\]""")


class Lexeme(NamedTuple):
    kind: LexemeKind
    text: str
    """A string's is what stands between its quotes, as typed."""
    column: int


def is_cql(text: str) -> bool:
    """Whether it looks as only CQL does, be that right or wrong, supported or not."""
    plain = text.translate(_PLAIN).strip()
    return not text.lstrip().startswith("\\") and bool(_CQL_START.match(plain) or _CQL_ANYWHERE.search(plain))


def quoted(text: str) -> str:
    """The text as a string of a query, to follow `==`."""
    return '"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", text))


def lexemes(text: str) -> list[Lexeme]:
    plain, at = text.translate(_PLAIN), 0
    found: list[Lexeme] = []
    while match := _LEXEME.match(plain, at):
        kind = cast(LexemeKind, match.lastgroup)
        start, at = match.span(kind)
        # Between straight quotes, curly ones are text.
        if straight := _STRAIGHT.match(text, start):
            kind, at = "string", straight.end()
        if kind == "sign" and match[kind] in "\"'":
            raise QueryError(tr("This quotation mark is never closed."), start + 1)
        found.append(Lexeme(kind, text[start + 1 : at - 1] if kind == "string" else match[kind], start + 1))
        if kind == "end":
            break
    return found


class Reader:
    """Goes through a query's lexemes, for a parser to build on."""

    def __init__(self, text: str) -> None:
        self._rest = lexemes(text)[::-1]
        self._depth = 0

    @property
    def _next(self) -> Lexeme:
        return self._rest[-1]

    @property
    def _second(self) -> Lexeme:
        return self._rest[-2:][0]

    def _pop(self) -> Lexeme:
        return self._rest.pop()

    def _take(self, text: str) -> bool:
        """Reads this sign or name if it comes next, and says whether it did."""
        found = self._next.kind != "string" and self._next.text == text
        if found:
            self._rest.pop()
        return found

    def _need(self, sign: str) -> None:
        if not self._take(sign):
            raise self._expected(sign)

    def _separated(self, read: Callable[[], T], sign: str) -> tuple[T, ...]:
        parts = [read()]
        while self._take(sign):
            parts.append(read())
        return tuple(parts)

    def _nested(self, read: Callable[[], T], closing: str = "") -> T:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise QueryError(tr("A query can be nested at most {n} deep.", n=MAX_NESTING), self._next.column)
        inner = read()
        self._depth -= 1
        if closing:
            self._need(closing)
        return inner

    def _expected(self, what: str) -> QueryError:
        if self._next.kind == "end":
            return QueryError(tr("The query ends where {what} should follow.", what=what), self._next.column)
        problem = tr("“{found}” stands where {what} should.", found=self._next.text, what=what)
        return QueryError(problem, self._next.column)
