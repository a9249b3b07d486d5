"""A word among the words that a model reads with it."""

from typing import NamedTuple

from hualun.core.lexicon import Lexicon
from hualun.core.turns import Turn


class Context(NamedTuple):
    """A turn without its bare marks, and one word of it."""

    turn: Turn
    word: int
    indices: list[int]
    """Each word's index in the whole turn."""

    @staticmethod
    def of(turn: Turn, word: int, lexicon: Lexicon, reach: int | None = None) -> "Context":
        """With a `reach`, only so many words on either side are kept."""
        rules = lexicon.token_rules
        indices = [n for n in range(len(turn.words)) if n == word or not rules.is_bare(turn, n)]
        if reach is not None:
            at = indices.index(word)
            indices = indices[max(at - reach, 0) : at + reach + 1]
        kept = turn._replace(words=tuple(turn.words[n] for n in indices), phrases=(), complete=False)
        return Context(kept, indices.index(word), indices)

    def form(self, offset: int = 0) -> str:
        """The word at this distance, or nothing beyond the turn's edge."""
        at = self.word + offset
        return self.turn.form(at) if 0 <= at < len(self.turn.words) else ""
