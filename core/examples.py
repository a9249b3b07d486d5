"""The examples that are pinned to a sense."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_CONTEXT = 20
"""The characters that an example keeps on each side of its word."""


class Example(NamedTuple):
    """The text round a word. It is a copy, so it outlives its turn and goes wherever the lexicon does."""

    before: str
    after: str
    turn: int = 0
    """The turn that it was pinned from, whose edits it follows. 0 for one that came from a file."""

    def wording(self, form: str) -> str:
        return self.before + form + self.after

    def quote(self, form: str) -> str:
        return f"{self.before}【{form}】{self.after}"


def example_at(text: str, start: int, end: int, turn: int = 0) -> Example:
    return Example(text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT], turn)


def parse_example(quote: str, form: str) -> Example | None:
    """Reads 我【明天】去, 我[明天]去, 我～去 or 我明天去. None if the word is not in it."""
    word = re.escape(form)
    for pattern in (f"【{word}】", rf"\[{word}\]", word, "[~～]"):
        if found := re.search(pattern, quote):
            return Example(quote[: found.start()], quote[found.end() :])
    return None


def distinct(examples: Iterable[Example]) -> tuple[Example, ...]:
    """Of examples that read the same, the first."""
    firsts: dict[tuple[str, str], Example] = {}
    for example in examples:
        firsts.setdefault((example.before, example.after), example)
    return tuple(firsts.values())
