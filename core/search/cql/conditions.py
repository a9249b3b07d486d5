"""Reads the tests of a query: those inside a word's brackets, and those that compare labelled words."""

import re
from dataclasses import replace

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.search import query
from hualun.core.search.cql.lexer import Lexeme, Reader
from hualun.core.search.query import Condition, Join, QueryError, Same, Test
from hualun.core.search.values import QueryValue
from hualun.core.tags import TagSets

MAX_EXPRESSIONS = 20
_SYNONYMS = {"tag": "pos", "class": "sem", "status": "state", "who": "annotator"}
_CLOSED = {"state": query.STATES, "flag": query.FLAGS, "mark": query.MARKS}


class ConditionParser(Reader):
    """A recursive-descent parser for conditions, with a method for each rule."""

    def __init__(self, text: str, tags: TagSets) -> None:
        super().__init__(text)
        self._tags = tags
        self._expressions = 0
        self._labels = {query.FIRST_WORD}
        self._synonyms = _SYNONYMS
        self._in_constraint = False

    def whole_condition(self) -> Condition:
        """Reads a text that is one condition and no more."""
        condition = self._either()
        if self._next.kind != "end":
            raise self._expected(tr("& or |"))
        return condition

    def _constraint(self) -> Condition:
        """Reads a condition on labelled words, such as a.word=b.word."""
        self._in_constraint = True
        condition = self._either()
        self._in_constraint = False
        return condition

    def _turn_condition(self) -> Condition:
        """Reads a condition inside a turn's tag, where `note` is the turn's."""
        self._synonyms = _SYNONYMS | {"note": "turn_note"}
        condition = self._either()
        self._synonyms = _SYNONYMS
        return condition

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
        label = self._label_reference() if self._in_constraint else ""
        attribute, sign = self._attribute(), self._sign()
        if label and self._next.kind == "name":
            return Same(label, attribute, self._label_reference(), self._attribute(), negated="!" in sign)
        if self._next.text in self._labels and self._second.text == ".":
            problem = tr("Labelled words are compared after the query, as in a:[] b:[] :: a.word=b.word.")
            raise QueryError(problem, self._next.column)
        return replace(self._test(attribute, sign), label=label)

    def _label_reference(self) -> str:
        if self._next.kind != "name" or self._next.text not in self._labels:
            raise self._expected(tr("the label of a word in the query"))
        label = self._pop().text
        self._need(".")
        return label

    def _attribute(self) -> str:
        column, previous = self._next.column, self._take("previous")
        if previous:
            self._need(".")
        name = self._next.text
        attribute = name if name in self._tags.layers else self._synonyms.get(name.lower(), name.lower())
        known = (*query.ATTRIBUTES, *self._tags.layers)
        if self._next.kind != "name" or attribute not in known:
            problem = tr(
                "One of {names} should stand here. To find the text as typed, start it with a backslash.",
                names=", ".join(known),
            )
            raise QueryError(problem, self._next.column)
        self._pop()
        if name in self._tags.layers and not self._tags.layers[name].is_field and self._take("."):
            self._need("state")
            attribute += query.OF_STATE
        if previous and not query.is_of_turn(attribute, self._tags):
            raise QueryError(tr("“previous” goes only with what a whole turn has, such as speaker."), column)
        return query.PREVIOUS + attribute if previous else attribute

    def _sign(self) -> str:
        for sign in ("=", "!=", "==", "!=="):
            if self._take(sign):
                return sign
        raise self._expected(tr("= or !="))

    def _test(self, attribute: str, sign: str, layer: str = "") -> Test:
        """Reads a value. It names tags of `layer`, which is by default the attribute."""
        if self._next.kind != "string":
            raise self._expected(tr("a value in quotation marks"))
        string, flags = self._pop(), ""
        if self._take("%"):
            if not re.fullmatch("[clv]+", self._next.text):
                raise self._expected(tr("c (any case), l (literal) or v (any variant)"))
            flags = self._pop().text
        value = self._value(string, flags + "l" if "==" in sign else flags)
        closed = query.LAYER_STATES if attribute.endswith(query.OF_STATE) else _CLOSED.get(attribute)
        if closed and not any(map(value.matches, closed)):
            problem = tr("{name} is one of {values}.", name=attribute, values=", ".join(filter(None, closed)))
            raise QueryError(problem, string.column)
        if "==" not in sign:
            value = self._with_descendants(value, layer or attribute.removeprefix(query.PREVIOUS))
        return Test(attribute, value, negated="!" in sign)

    def _value(self, string: Lexeme, flags: str) -> QueryValue:
        try:
            value = QueryValue(
                string.text, literal="l" in flags, any_case="c" in flags, any_variant="v" in flags
            )
        except HualunError as error:
            raise QueryError(str(error), string.column) from error
        if not value.exact:
            self._expressions += 1
        if self._expressions > MAX_EXPRESSIONS:
            problem = tr("A query can hold at most {n} regular expressions.", n=MAX_EXPRESSIONS)
            raise QueryError(problem, string.column)
        return value

    def _with_descendants(self, value: QueryValue, layer: str) -> QueryValue:
        """Widens each tag that is named in full. A pattern such as `n.*` matches only tags' own names."""
        tags = self._tags
        if not value.exact or layer not in ("pos", "sem", "phrase", *tags.layers):
            return value
        return value.widened(below for name in value.pieces for below in tags.descendants(layer, name))
