"""Reads a whole query: its pattern of words, its scope and its constraint."""

from dataclasses import replace
from typing import cast, get_args

from hualun.core.i18n import tr
from hualun.core.search import query
from hualun.core.search.cql.conditions import ConditionParser
from hualun.core.search.cql.lexer import Lexeme, is_cql
from hualun.core.search.query import (
    Alternatives,
    Chain,
    Condition,
    Cql,
    Join,
    Near,
    Pattern,
    PhraseScope,
    PlainText,
    QueryError,
    Repeat,
    Spans,
    Strategy,
    WordPattern,
)
from hualun.core.tags import TagSets
from hualun.core.turns import MAX_TURN_LENGTH

MAX_COST = 500
_TURN = ("s", "turn")
_QUANTIFIERS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_UNSUPPORTED = ("containing", "cut", "expand", "TAB", "ws", "term", "swap", "ccoll", "~", "/", "$", "#", "_")


def parse(text: str, tags: TagSets, exact: bool = False) -> query.Query:
    """Unless it is `exact`, plain text stands for its other spellings too."""
    query.check_text(text)
    if is_cql(text):
        return _Parser(text, tags).whole()
    if plain := text.strip().removeprefix("\\").strip():
        return PlainText(plain, exact)
    raise QueryError(tr("Type some text, or a CQL query."), 1)


class _Parser(ConditionParser):
    """Adds the rules for patterns to those for conditions."""

    def __init__(self, text: str, tags: TagSets) -> None:
        super().__init__(text, tags)
        self._marked = False
        self._scope: Lexeme | None = None
        self._span_tests: list[query.Test] = []
        self._turn: Condition | None = None

    def whole(self) -> Cql:
        strategy = self._strategy()
        self._take("MU")
        pattern: Pattern
        if (at_start := self._take("<")) and self._tag():
            pattern, at_end = Repeat(WordPattern(Join()), 1, None), True
        else:
            pattern = self._choice()
            if at_end := self._take("</"):
                self._tag()
        constraint = self._clauses()
        if not query.shortest(pattern):
            raise QueryError(tr("Every part of this query is optional. It must ask for some word."), 1)
        pattern = pattern if self._marked else _with_default_target(pattern)
        if self._turn:
            pattern = _restricted(pattern, self._turn)
        # The standard strategy would leave a repetition at the end with nothing to do.
        strategy = strategy or ("longest" if query.is_open_ended(pattern) else "standard")
        return Cql(pattern, self._marked, self._resolved_scope(), at_start, at_end, constraint, strategy)

    def _strategy(self) -> Strategy | None:
        if self._next.text != "(" or self._second.text != "?":
            return None
        self._need("(")
        self._need("?")
        if self._next.text not in get_args(Strategy):
            raise self._expected(" | ".join(get_args(Strategy)))
        strategy = cast(Strategy, self._pop().text)
        self._need(")")
        return strategy

    def _clauses(self) -> Condition | None:
        """Reads all that follows the pattern, and gives the constraint on its labelled words."""
        constraints = []
        while True:
            if self._take("::") or self._take("&"):
                constraints.append(self._constraint())
            elif not self._take("within"):
                break
            elif self._take("<"):
                self._tag()
            else:
                self._scope_name()
        self._take(";")
        if self._next.kind != "end":
            raise self._unexpected(tr("a word pattern or the end of the query"))
        return Join(tuple(constraints)) if constraints else None

    def _tag(self) -> bool:
        """Reads the rest of <np>, </np> or <turn speaker="A"/>, and says whether it ended in a slash."""
        name = self._next
        if _is_turn(name) and self._second.kind == "name":
            self._pop()
            while self._next.kind == "name":
                self._turn = Join((self._turn or Join(), self._turn_condition()))
        else:
            self._scope_name()
            while self._is_span_layer(name) and self._next.kind == "name":
                self._span_test(name.text)
        if not (closed := self._take("/>")):
            self._need(">")
        return closed

    def _span_test(self, layer: str) -> None:
        if self._next.text not in ("label", "value"):
            raise self._expected("label | value")
        attribute = self._pop().text
        self._span_tests.append(self._test(attribute, self._sign(), layer if attribute == "label" else ""))
        self._take("&")

    def _scope_name(self) -> None:
        if (name := self._next).kind not in ("name", "string"):
            raise self._expected(tr("a phrase label or s"))
        scope = self._scope or name
        if (scope.kind, scope.text) != (name.kind, name.text) and not (_is_turn(scope) and _is_turn(name)):
            raise QueryError(tr("A query can name only one phrase label, or else the turn."), name.column)
        self._scope = self._pop()
        self._resolved_scope()

    def _resolved_scope(self) -> PhraseScope | Spans | None:
        if not (name := self._scope) or _is_turn(name):
            return None
        if self._is_span_layer(name):
            return Spans(name.text, tuple(self._span_tests))
        label = self._with_descendants(self._value(name, "l" if name.kind == "name" else ""), "phrase")
        if not any(label.matches(tag.name) for tag in self._tags.of("phrase")):
            problem = tr(
                "This project has no phrase label or span layer “{name}”. "
                'For a speaker, a dialog or a field, write within <turn dialog="…"/>.',
                name=name.text,
            )
            raise QueryError(problem, name.column)
        return PhraseScope(label)

    def _is_span_layer(self, name: Lexeme) -> bool:
        layer = self._tags.layers.get(name.text)
        return name.kind == "name" and layer is not None and layer.kind == "span"

    def _choice(self) -> Pattern:
        column, parts = self._next.column, self._separated(self._chain, "|")
        if len(parts) == 1:
            return parts[0]
        slots = [
            part for part in parts if isinstance(part, WordPattern) and not part.target and not part.label
        ]
        if len(slots) == len(parts):
            return WordPattern(Join(tuple(slot.condition for slot in slots), every=False))
        return _affordable(Alternatives(parts), column)

    def _chain(self) -> Pattern:
        column, parts = self._next.column, [self._repeat()]
        while self._next.kind == "string" or self._next.text in ("[", "(", "@") or self._label_comes_next:
            parts.append(self._repeat())
        return parts[0] if len(parts) == 1 else _affordable(Chain(tuple(parts)), column)

    def _repeat(self) -> Pattern:
        labels, part = len(self._labels), self._marked_atom()
        column = self._next.column
        if not (bounds := self._bounds()):
            return part
        repeat = Repeat(part, *bounds)
        if len(self._labels) > labels and repeat.most != 1:
            raise QueryError(tr("A labelled word cannot be repeated."), column)
        return _affordable(repeat, column)

    def _bounds(self) -> tuple[int, int | None] | None:
        column = self._next.column
        for sign, bounds in _QUANTIFIERS.items():
            if self._take(sign):
                return bounds
        if not self._take("{"):
            return None
        least = self._number()
        most = self._number() if self._take(",") else least
        self._need("}")
        if least is most is None or (most is not None and most < max(least or 0, 1)):
            raise QueryError(
                tr("A repetition is written {2}, {0,2} or {2,}, the smaller number first."), column
            )
        return least or 0, most

    def _number(self) -> int | None:
        return int(self._pop().text) if self._next.kind == "name" and self._next.text.isdecimal() else None

    @property
    def _label_comes_next(self) -> bool:
        return self._next.kind == "name" and self._second.kind == "sign" and self._second.text == ":"

    def _marked_atom(self) -> Pattern:
        column, target, label = self._next.column, self._take("@"), ""
        if self._label_comes_next:
            if (label := self._pop().text) in self._labels:
                raise QueryError(tr("The label {name} is taken already.", name=label), column)
            self._labels.add(label)
            self._need(":")
            target = target or self._take("@")
        atom = self._atom()
        if not target and not label:
            return atom
        if not isinstance(atom, WordPattern) or (label and atom.label):
            raise QueryError(tr("@ or a label marks a single word, not a group of words."), column)
        self._marked |= target
        return replace(atom, target=target or atom.target, label=label or atom.label)

    def _atom(self) -> Pattern:
        if self._next.text == "(" and self._second.text not in ("meet", "union"):
            self._need("(")
            return self._nested(self._choice, ")")
        return WordPattern(self._word())

    def _word(self) -> Condition:
        if self._next.kind == "string":
            return self._test("word", "=")
        if self._take("("):
            return self._nested(self._meet_or_union, ")")
        if not self._take("["):
            raise self._unexpected(tr('a word pattern such as "行" or [pos="v"]'))
        return Join() if self._take("]") else self._nested(self._either, "]")

    def _meet_or_union(self) -> Condition:
        if self._take("union"):
            return Join((self._word(), self._word()), every=False)
        self._need("meet")
        word, other = self._word(), self._word()
        if _is_turn(self._next):
            self._pop()
            return Join((word, Near(other, -MAX_TURN_LENGTH, MAX_TURN_LENGTH)))
        column, low, high = self._next.column, self._offset(), self._offset()
        if low > high or low == high == 0:
            raise QueryError(tr("A window is written -3 3 or 1 2, the smaller number first."), column)
        return Join((word, Near(other, low, high)))

    def _offset(self) -> int:
        sign = -1 if self._take("-") else 1
        if (number := self._number()) is None:
            raise self._expected(tr("a number"))
        return sign * min(number, MAX_TURN_LENGTH)

    def _unexpected(self, expected: str) -> QueryError:
        found = self._next
        if found.kind == "string" or found.text not in _UNSUPPORTED:
            return self._expected(expected)
        return QueryError(tr("Hualun's CQL does not have “{name}”.", name=found.text), found.column)


def _is_turn(name: Lexeme) -> bool:
    return name.kind == "name" and name.text in _TURN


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
            if isinstance(part, WordPattern) and any(
                need.kind in ("word", "text") for need in query.needs(part)
            ):
                return Chain((*pattern.parts[:at], replace(part, target=True), *pattern.parts[at + 1 :]))
    return pattern


def _restricted(pattern: Pattern, condition: Condition) -> Pattern:
    match pattern:
        case WordPattern():
            return replace(pattern, condition=Join((pattern.condition, condition)))
        case Repeat():
            return replace(pattern, part=_restricted(pattern.part, condition))
        case _:
            return replace(pattern, parts=tuple(_restricted(part, condition) for part in pattern.parts))
