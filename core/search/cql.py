"""Reads a query: plain text, or the Corpus Query Language."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.search import query
from hualun.core.search.lexer import Lexeme, is_cql, lexemes
from hualun.core.search.query import (
    Alternatives,
    Chain,
    Condition,
    Cql,
    Join,
    Pattern,
    QueryError,
    Repeat,
    Slot,
)
from hualun.core.search.values import Value
from hualun.core.turns import NOT_TEXT

MAX_LENGTH = 2000
MAX_NESTING = 20
MAX_COST = 500
MAX_EXPRESSIONS = 20
_SYNONYMS = {"tag": "pos", "class": "sem", "status": "state", "who": "annotator"}
_CLOSED = {"state": query.STATES, "flag": query.FLAGS}
_TURN = ("s", "turn")
_QUANTIFIERS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
T = TypeVar("T")


def parse(text: str) -> query.Query:
    if len(text) > MAX_LENGTH:
        raise QueryError(tr("A query can be at most {n:,} characters long.", n=MAX_LENGTH), MAX_LENGTH + 1)
    if bad := NOT_TEXT.search(text):
        raise QueryError(tr("This is not a character."), bad.end())
    if is_cql(text):
        return _Parser(text).whole()
    if plain := text.strip().removeprefix("\\").strip():
        return plain
    raise QueryError(tr("Type some text, or a CQL query."), 1)


class _Parser:
    """A recursive-descent parser for CQL, with a method for each rule."""

    def __init__(self, text: str) -> None:
        self._rest = lexemes(text)[::-1]
        self._depth = self._expressions = 0
        self._marked = False
        self._scope: Lexeme | None = None
        self._turn: Condition | None = None

    def whole(self) -> Cql:
        pattern: Pattern
        if (at_start := self._take("<")) and self._tag():
            pattern, at_end = Repeat(Slot(Join()), 1, None), True
        else:
            pattern = self._choice()
            if at_end := self._take("</"):
                self._tag()
        while self._take("within"):
            if self._take("<"):
                self._tag()
            else:
                self._label()
        if self._next.kind != "end":
            raise self._expected(tr("a word pattern or the end of the query"))
        if not query.shortest(pattern):
            raise QueryError(tr("Every part of this query is optional. It must ask for some word."), 1)
        pattern = pattern if self._marked else _with_default_target(pattern)
        if self._turn:
            pattern = _restricted(pattern, self._turn)
        scope = self._scope
        label = _value(scope, literal=scope.kind == "name") if scope and not _is_turn(scope) else None
        return Cql(pattern, self._marked, label, at_start, at_end)

    def _tag(self) -> bool:
        """Reads the rest of <np>, </np> or <turn speaker="A"/>, and says whether it ended in a slash."""
        name = self._next
        if _is_turn(name) and self._rest[-2].kind == "name":
            self._rest.pop()
            while self._next.kind == "name":
                self._turn = Join((self._turn or Join(), self._either()))
        else:
            self._label()
        if not (closed := self._take("/>")):
            self._need(">")
        return closed

    def _label(self) -> None:
        if (name := self._next).kind not in ("name", "string"):
            raise self._expected(tr("a phrase label or s"))
        scope = self._scope or name
        if (scope.kind, scope.text) != (name.kind, name.text) and not (_is_turn(scope) and _is_turn(name)):
            raise QueryError(tr("A query can name only one phrase label, or else the turn."), name.column)
        self._scope = self._rest.pop()

    def _choice(self) -> Pattern:
        column, parts = self._next.column, self._separated(self._chain, "|")
        if len(parts) == 1:
            return parts[0]
        slots = [part for part in parts if isinstance(part, Slot) and not part.target]
        if len(slots) == len(parts):
            return Slot(Join(tuple(slot.condition for slot in slots), every=False))
        return _affordable(Alternatives(parts), column)

    def _chain(self) -> Pattern:
        column, parts = self._next.column, [self._repeat()]
        while self._next.kind == "string" or self._next.text in ("[", "(", "@"):
            parts.append(self._repeat())
        return parts[0] if len(parts) == 1 else _affordable(Chain(tuple(parts)), column)

    def _repeat(self) -> Pattern:
        part = self._marked_atom()
        column = self._next.column
        for sign, bounds in _QUANTIFIERS.items():
            if self._take(sign):
                return _affordable(Repeat(part, *bounds), column)
        if not self._take("{"):
            return part
        least = self._number()
        most = self._number() if self._take(",") else least
        self._need("}")
        if least is most is None or (most is not None and most < max(least or 0, 1)):
            raise QueryError(
                tr("A repetition is written {2}, {0,2} or {2,}, the smaller number first."), column
            )
        return _affordable(Repeat(part, least or 0, most), column)

    def _number(self) -> int | None:
        return (
            int(self._rest.pop().text) if self._next.kind == "name" and self._next.text.isdecimal() else None
        )

    def _marked_atom(self) -> Pattern:
        column = self._next.column
        if not self._take("@"):
            return self._atom()
        self._marked = True
        if not isinstance(atom := self._atom(), Slot):
            raise QueryError(tr("@ marks a single word, not a group of words."), column)
        return replace(atom, target=True)

    def _atom(self) -> Pattern:
        if self._next.kind == "string":
            return Slot(self._test("word", "="))
        if self._take("("):
            return self._nested(self._choice, ")")
        if not self._take("["):
            raise self._expected(tr('a word pattern such as "行" or [pos="v"]'))
        return Slot(Join() if self._take("]") else self._nested(self._either, "]"))

    def _either(self) -> Condition:
        parts = self._separated(self._both, "|")
        return parts[0] if len(parts) == 1 else Join(parts, every=False)

    def _both(self) -> Condition:
        parts = self._separated(self._condition, "&")
        return parts[0] if len(parts) == 1 else Join(parts)

    def _condition(self) -> Condition:
        if self._take("!"):
            return query.negated(self._nested(self._condition))
        if self._take("("):
            return self._nested(self._either, ")")
        attribute = _SYNONYMS.get(name := self._next.text.lower(), name)
        if self._next.kind != "name" or attribute not in query.ATTRIBUTES:
            problem = tr(
                "One of {names} should stand here. To find the text as typed, start it with a backslash.",
                names=", ".join(query.ATTRIBUTES),
            )
            raise QueryError(problem, self._next.column)
        self._rest.pop()
        for sign in ("=", "!=", "==", "!=="):
            if self._take(sign):
                return self._test(attribute, sign)
        raise self._expected(tr("= or !="))

    def _test(self, attribute: str, sign: str) -> Condition:
        if self._next.kind != "string":
            raise self._expected(tr("a value in quotation marks"))
        string, flags = self._rest.pop(), ""
        if self._take("%"):
            if not re.fullmatch("[cl]+", self._next.text):
                raise self._expected(tr("c (any case) or l (literal)"))
            flags = self._rest.pop().text
        value = _value(string, literal="l" in flags or "==" in sign, any_case="c" in flags)
        if not value.exact:
            self._expressions += 1
        if self._expressions > MAX_EXPRESSIONS:
            problem = tr("A query can hold at most {n} regular expressions.", n=MAX_EXPRESSIONS)
            raise QueryError(problem, string.column)
        if attribute in _CLOSED and not any(map(value.matches, _CLOSED[attribute])):
            problem = tr("{name} is one of {values}.", name=attribute, values=", ".join(_CLOSED[attribute]))
            raise QueryError(problem, string.column)
        return query.Test(attribute, value, negated="!" in sign)

    @property
    def _next(self) -> Lexeme:
        return self._rest[-1]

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


def _is_turn(name: Lexeme) -> bool:
    return name.kind == "name" and name.text in _TURN


def _value(string: Lexeme, literal: bool, any_case: bool = False) -> Value:
    try:
        return Value(string.text, literal, any_case)
    except HualunError as error:
        raise QueryError(str(error), string.column) from error


def _affordable(pattern: Pattern, column: int) -> Pattern:
    if query.cost(pattern) > MAX_COST:
        raise QueryError(
            tr("This asks for too much: over {n} word patterns, counting repeats.", n=MAX_COST), column
        )
    return pattern


def _with_default_target(pattern: Pattern) -> Pattern:
    """Marks the first word that the query names outright."""
    if isinstance(pattern, Chain):
        for at, part in enumerate(pattern.parts):
            if isinstance(part, Slot) and any(need.kind in ("word", "text") for need in query.needs(part)):
                return Chain((*pattern.parts[:at], replace(part, target=True), *pattern.parts[at + 1 :]))
    return pattern


def _restricted(pattern: Pattern, condition: Condition) -> Pattern:
    match pattern:
        case Slot():
            return replace(pattern, condition=Join((pattern.condition, condition)))
        case Repeat():
            return replace(pattern, part=_restricted(pattern.part, condition))
        case _:
            return replace(pattern, parts=tuple(_restricted(part, condition) for part in pattern.parts))
