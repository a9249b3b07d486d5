"""The quoted values of a query: regular expressions that match a whole string, in bounded time."""

import re
from collections.abc import Iterable
from copy import copy
from math import prod
from typing import Any

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.search.variants import count_spellings, fold, spellings

_MAX_WRITTEN_OUT = 10_000
_MAX_GROUPS = 30
_MAX_SPELLINGS = 256
_SECONDS_A_STRING = 0.05
_ESCAPE = re.compile(r"\\(\W)")
_LITERAL = r"(?:\\\W|[^\\.^$*+?{}\[\]()|])"
_GAP = r"(?:\.[*+?]?)*"
_SIMPLE = re.compile(f"({_GAP})({_LITERAL}+)({_GAP})(?:\\|(?=.)|\\Z)", re.DOTALL)


class QueryValue:
    """A quoted value of a query, which a whole string matches or not."""

    def __init__(
        self, source: str, literal: bool = False, any_case: bool = False, any_variant: bool = False
    ) -> None:
        shapes = [("", source, "")] if literal else _simple(source)
        pieces = [] if any_case else [_ESCAPE.sub(r"\1", piece) for _, piece, _ in shapes]
        if any_variant:
            few = sum(map(count_spellings, pieces)) <= _MAX_SPELLINGS
            pieces = [spelling for piece in pieces for spelling in spellings(piece)] if few else []
        self.pieces = frozenset(pieces)
        """Each string that matches holds one of these. Empty if that cannot be told."""
        self.exact = bool(self.pieces) and not any(before or after for before, _, after in shapes)
        """Whether the pieces are all that matches."""
        self._any_variant = any_variant
        if not self.exact:
            expression = re.escape(_ESCAPE.sub(r"\1", source)) if literal else source
            self._fullmatch = _compiled(
                _folded(expression) if any_variant else expression, any_case
            ).fullmatch

    def widened(self, names: Iterable[str]) -> "QueryValue":
        """An exact value that matches these names too."""
        wider = copy(self)
        wider.pieces = self.pieces.union(names)
        return wider

    def matches(self, text: str) -> bool:
        if self.exact:
            return text in self.pieces
        if self._any_variant:
            text = fold(text)
        try:
            # Keeping the GIL for a microsecond is cheaper than winning it back for each word.
            return bool(self._fullmatch(text, timeout=_SECONDS_A_STRING, concurrent=False))
        except TimeoutError:
            raise too_slow() from None


def too_slow() -> HualunError:
    return HualunError(tr("This query takes too long to match. Use fewer repetitions inside repetitions."))


def _simple(source: str) -> list[tuple[str, str, str]]:
    """The alternatives of an expression like 行|.*子, each as gap, text and gap; none for any other kind."""
    shapes, at = [], 0
    while at < len(source):
        if not (found := _SIMPLE.match(source, at)):
            return []
        shapes.append((found[1], found[2], found[3]))
        at = found.end()
    return shapes


def _folded(expression: str) -> str:
    """The expression for folded text. A full-width sign stays a character, and becomes no operator."""
    return re.sub(
        r"\\?(.)",
        lambda found: found[0] if fold(found[1]) == found[1] else re.escape(fold(found[1])),
        expression,
        flags=re.DOTALL,
    )


def _compiled(source: str, any_case: bool) -> Any:
    import regex

    # The compiler has no timeout, and writes out every repetition that must happen.
    bare = re.sub(r"\\.", "_", source, flags=re.DOTALL)
    if re.search(r"\(\?(?![:=!]|<[=!]|i[):])|\(\*", bare):
        raise HualunError(tr("A group may start only with (, (?:, (?=, (?!, (?<=, (?<! or (?i."))
    copies = prod(int(least) + 1 for least in re.findall(r"\{(\d+)", bare)) * 2 ** bare.count(")+")
    if copies * len(source) > _MAX_WRITTEN_OUT or bare.count("(") > _MAX_GROUPS:
        raise HualunError(tr("This regular expression repeats too much, or has too many groups."))
    try:
        return regex.compile(source, regex.DOTALL | (regex.IGNORECASE if any_case else 0))
    except (regex.error, ValueError, OverflowError) as error:
        problem = tr(
            "This is no regular expression ({cause}). To find a sign such as ?, put a backslash before it.",
            cause=getattr(error, "msg", error),
        )
        raise HualunError(problem) from error
