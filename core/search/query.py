"""What a query means, once it has been read."""

from dataclasses import dataclass
from typing import NamedTuple

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.search.values import Value

ATTRIBUTES = ("word", "pos", "sem", "speaker", "dialog", "state", "annotator", "flag", "note")
STATES = ("unsegmented", "untagged", "unchecked", "confirmed")
"""The values of `state`, in the order of `Status`."""
FLAGS = ("no", "yes")


class QueryError(HualunError):
    """A fault at a place in a query. Columns count code points from 1."""

    def __init__(self, problem: str, column: int) -> None:
        super().__init__(tr("Column {column}: {problem}", column=column, problem=problem))
        self.problem, self.column = problem, column


@dataclass(frozen=True)
class Test:
    attribute: str
    value: Value
    negated: bool = False


@dataclass(frozen=True)
class Join:
    """Holds if all its parts do, or with `every` false if any does."""

    parts: tuple["Condition", ...] = ()
    every: bool = True


Condition = Test | Join


@dataclass(frozen=True)
class Slot:
    """Matches one word."""

    condition: Condition
    target: bool = False


@dataclass(frozen=True)
class Chain:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Alternatives:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Repeat:
    part: "Pattern"
    least: int
    most: int | None


Pattern = Slot | Chain | Alternatives | Repeat


@dataclass(frozen=True)
class Cql:
    pattern: Pattern
    marked: bool = False
    """Whether the user chose the target, with @."""
    label: Value | None = None
    """Hits lie within a phrase of this label, rather than within a turn."""
    at_start: bool = False
    at_end: bool = False
    """Whether hits must reach these edges of the turn or phrase."""


Query = Cql | str
"""A string is plain text."""


class Need(NamedTuple):
    """A turn without any of these strings has no hit."""

    strings: frozenset[str]
    kind: str
    """What they are: part of the `text`, a whole `word`, a `pos` or a `sem`."""


def negated(condition: Condition) -> Condition:
    """Negation is kept at the leaves, so that a test that is left out can only widen the result."""
    if isinstance(condition, Test):
        return Test(condition.attribute, condition.value, not condition.negated)
    return Join(tuple(map(negated, condition.parts)), not condition.every)


def attributes(node: Pattern | Condition) -> set[str]:
    match node:
        case Test(attribute):
            return {attribute}
        case Slot(inner) | Repeat(inner):
            return attributes(inner)
        case _:
            return set().union(*map(attributes, node.parts))


def shortest(pattern: Pattern) -> int:
    match pattern:
        case Slot():
            return 1
        case Repeat(part, least):
            return least * shortest(part)
        case Chain(parts):
            return sum(map(shortest, parts))
        case Alternatives(parts):
            return min(map(shortest, parts))


def cost(pattern: Pattern) -> int:
    """About how many passes over the words the pattern takes."""
    match pattern:
        case Slot():
            return 1
        case Repeat(part, least, most):
            # An open repetition of one word is a single pass; of a group, as many as it repeats.
            return cost(part) * (least + (2 if isinstance(part, Slot) else 10) if most is None else most)
        case _:
            return sum(map(cost, pattern.parts))


def needs(node: Pattern | Condition) -> list[Need]:
    """What the file's indexes can check before any word is read."""
    match node:
        case Test("word", value, False) if value.pieces:
            return [Need(value.pieces, "word" if value.exact else "text")]
        case Test("pos" | "sem" as kind, value, False) if value.exact and all(value.pieces):
            return [Need(value.pieces, kind)]
        case Slot(inner):
            return needs(inner)
        case Repeat(inner, least) if least:
            return needs(inner)
        case Chain(parts) | Join(parts, True):
            return [need for part in parts for need in needs(part)]
        case Alternatives(parts) | Join(parts, False):
            firsts = [need for part in parts for need in needs(part)[:1]]
            kinds = {need.kind for need in firsts}
            if len(firsts) == len(parts) and (len(kinds) == 1 or kinds == {"word", "text"}):
                return [Need(frozenset(string for need in firsts for string in need.strings), min(kinds))]
    return []
