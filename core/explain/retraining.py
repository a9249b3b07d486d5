"""The suggestions that two models make differently."""

from collections.abc import Sequence
from typing import NamedTuple

from hualun.core.i18n import count_of, mark, tr
from hualun.core.suggest.suggester import Suggester
from hualun.core.tags import TagPair
from hualun.core.turns import Place, Turn


class ChangedSuggestion(NamedTuple):
    """An unconfirmed word, with its suggestion before a retraining and after it."""

    turn: Turn
    word: int
    before: TagPair
    after: TagPair

    @property
    def place(self) -> Place:
        return Place(self.turn.id, self.word)


class Retraining(NamedTuple):
    """The sense model in use against the one before it."""

    size_before: int
    size_after: int
    """How many words each learnt from."""
    changes: Sequence[ChangedSuggestion]
    words: int
    """How many unconfirmed words were compared."""
    complete: bool
    """Whether those are all that the project has."""

    @property
    def summary(self) -> str:
        sentence = (
            mark("From {before} to {after} learnt, {changed:,} of {words:,} suggestions changed.")
            if self.complete
            else mark(
                "From {before} to {after} learnt, {changed:,} of the first {words:,} suggestions changed."
            )
        )
        before, after = count_of(self.size_before, "word"), count_of(self.size_after, "word")
        return tr(sentence, before=before, after=after, changed=len(self.changes), words=self.words)


def changed_suggestions(old: Suggester, new: Suggester, turns: Sequence[Turn]) -> list[ChangedSuggestion]:
    return [
        ChangedSuggestion(turn, word, before, after)
        for turn, olds, news in zip(turns, old.best(turns), new.best(turns), strict=True)
        for word, (before, after) in enumerate(zip(olds, news, strict=True))
        if before != after
    ]
