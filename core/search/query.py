"""What a query means, once it has been read."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.search.values import QueryValue
from hualun.core.tags import TagSets
from hualun.core.turns import NOT_TEXT

MAX_LENGTH = 2000
TURN_ATTRIBUTES = ("speaker", "dialog", "turn_note", "unique_speaker", "unique_dialog")
ATTRIBUTES = ("word", "pos", "sem", "state", "annotator", "flag", "note", "mark", *TURN_ATTRIBUTES)
"""Those that every project has. Each of its layers is one more."""
PREVIOUS = "previous."
"""Before an attribute of turns, this makes it the turn before's."""
OF_STATE = ".state"
"""After a layer's name, this makes it one of `LAYER_STATES`."""
LAYER_STATES = ("", "unchecked", "confirmed")
FIRST_WORD = "match"
"""The label that a hit's first word always has."""
STATES = ("unsegmented", "untagged", "unchecked", "confirmed")
"""The values of `state`, in the order of `Status`."""
FLAGS = ("no", "yes")
MARKS = ("no", "punctuation", "sound")
"""The values of `mark`, in the order of `MarkKind`."""

Strategy = Literal["standard", "longest", "shortest", "traditional"]
"""Which of the matches that overlap are hits. The names and their meanings are the Corpus Workbench's."""


class QueryError(HualunError):
    """A fault at a place in a query. Columns count code points from 1."""

    def __init__(self, problem: str, column: int) -> None:
        super().__init__(tr("Column {column}: {problem}", column=column, problem=problem))
        self.problem, self.column = problem, column


@dataclass(frozen=True)
class Test:
    """Holds if a word's attribute matches a value."""

    attribute: str
    value: QueryValue
    negated: bool = False
    label: str = ""
    """In a constraint, the word that is tested."""


@dataclass(frozen=True)
class Same:
    """Holds if two labelled words have the same value."""

    label: str
    attribute: str
    other_label: str
    other_attribute: str
    negated: bool = False


@dataclass(frozen=True)
class Near:
    """Holds if another word of the turn, from `low` to `high` places further on, meets a condition."""

    condition: "Condition"
    low: int
    high: int


@dataclass(frozen=True)
class Join:
    """Holds if all its parts do, or with `every` false if any does."""

    parts: tuple["Condition", ...] = ()
    every: bool = True


Condition = Test | Same | Near | Join


@dataclass(frozen=True)
class WordPattern:
    """Matches one word."""

    condition: Condition
    target: bool = False
    label: str = ""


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


Pattern = WordPattern | Chain | Alternatives | Repeat


@dataclass(frozen=True)
class PhraseScope:
    """The phrases of some labels."""

    label: QueryValue


@dataclass(frozen=True)
class Spans:
    """The spans of a layer that pass all these tests of their `label` and `value`."""

    layer: str
    tests: tuple[Test, ...]


@dataclass(frozen=True)
class Cql:
    pattern: Pattern
    marked: bool = False
    """Whether the user chose the target, with @."""
    scope: PhraseScope | Spans | None = None
    """Hits lie within one of these, rather than within a turn."""
    at_start: bool = False
    at_end: bool = False
    """Whether hits must reach these edges of the turn, phrase or span."""
    constraint: Condition | None = None
    """What the labelled words must meet."""
    strategy: Strategy = "standard"


@dataclass(frozen=True)
class PlainText:
    text: str
    exact: bool
    """Whether other scripts and widths of its characters are left out."""


Query = Cql | PlainText


class Need(NamedTuple):
    """A turn without any of these strings has no hit."""

    strings: frozenset[str]
    kind: str
    """What they are: part of the `text`, a whole `word`, a `pos` or a `sem`."""


def check_text(text: str) -> None:
    """Refuses what can be no query at all."""
    if len(text) > MAX_LENGTH:
        raise QueryError(tr("A query can be at most {n:,} characters long.", n=MAX_LENGTH), MAX_LENGTH + 1)
    if bad := NOT_TEXT.search(text):
        raise QueryError(tr("This is not a character."), bad.end())


def is_of_turn(attribute: str, tags: TagSets) -> bool:
    """Whether all the words of a turn have the same value for it."""
    layer = tags.layers.get(attribute.removesuffix(OF_STATE))
    if layer:
        return layer.kind not in ("span", "word")
    return attribute in TURN_ATTRIBUTES or attribute.startswith(PREVIOUS)


def negated(condition: Condition) -> Condition:
    """Negation is kept at the leaves, so that a test that is left out can only widen the result."""
    if isinstance(condition, Join):
        return Join(tuple(map(negated, condition.parts)), not condition.every)
    assert not isinstance(condition, Near), "CQL has no way to negate a meet"
    return replace(condition, negated=not condition.negated)


def attributes(node: Pattern | Condition) -> set[str]:
    match node:
        case Test(attribute):
            return {attribute}
        case Same():
            return {node.attribute, node.other_attribute}
        case WordPattern(inner) | Repeat(inner) | Near(inner):
            return attributes(inner)
        case _:
            return set().union(*map(attributes, node.parts))


def is_open_ended(pattern: Pattern) -> bool:
    """Whether it ends in something optional or in a repetition of no fixed length."""
    match pattern:
        case WordPattern():
            return False
        case Repeat(part, least, most):
            return least != most or is_open_ended(part)
        case Chain(parts):
            return is_open_ended(parts[-1])
        case Alternatives(parts):
            return any(map(is_open_ended, parts))


def shortest(pattern: Pattern) -> int:
    match pattern:
        case WordPattern():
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
        case WordPattern():
            return 1
        case Repeat(part, least, most):
            # An open repetition of one word is a single pass; of a group, as many as it repeats.
            return cost(part) * (
                least + (2 if isinstance(part, WordPattern) else 10) if most is None else most
            )
        case _:
            return sum(map(cost, pattern.parts))


def needs(node: Pattern | Condition) -> list[Need]:
    """What the file's indexes can check before any word is read."""
    match node:
        case Test("word", value, False) if value.pieces:
            return [Need(value.pieces, "word" if value.exact else "text")]
        case Test("pos" | "sem" as kind, value, False) if value.exact and all(value.pieces):
            return [Need(value.pieces, kind)]
        case WordPattern(inner) | Near(inner):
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
