"""Words in their contexts, each a jump to its place."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from hualun.core.i18n import tr
from hualun.core.tags import pair_name
from hualun.core.turns import Place, Turn
from hualun.db import Project
from hualun.gui.session.session import Session
from hualun.gui.widgets.tables import Column, Table

_CONTEXT = 40
_PAGE = 200


def context_columns(width: int = 64) -> list[Column]:
    return [Column(tr("Before"), right=True), Column(tr("Word"), width, "strong"), Column(tr("After"))]


def in_context(text: str, start: int, end: int) -> tuple[str, str, str]:
    return text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT]


class Uses(Sequence[Place]):
    """A sense's uses, read a page at a time, since there may be tens of thousands."""

    def __init__(self, project: Project, sense: int) -> None:
        self._count = project.words.count_uses(sense)
        self._page = lru_cache(4)(lambda page: project.words.uses(sense, _PAGE, page * _PAGE))

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        page, at = divmod(range(self._count)[index], _PAGE)
        # Another program may have retagged some since they were counted.
        return next(iter(self._page(page)[at : at + 1]), Place(0))


class Concordance(Table[Place]):
    def __init__(
        self,
        session: Session,
        empty: str,
        last: Column | None = None,
        describe: Callable[[Place], str] | None = None,
        page: str = "Annotate",
    ) -> None:
        """The last column says what `describe` gives, or the word's tags."""
        columns = [*context_columns(), last or Column(tr("Sense"), 110, "muted")]
        super().__init__(tr("Words in context"), columns, self._line, empty)
        self.length = 0
        """Of what stands out, in characters, if that is more than a word."""
        self.turns_at_hand: dict[int, Turn] = {}
        """Turns that came with the items, and need not be read again."""
        self._session, self._describe = session, describe
        self.chosen.connect(lambda: session.jump(page, self.current))

    def prepare(self, items: Sequence[Place]) -> None:
        self._session.turn_cache.read_ahead(
            place.turn for place in items if place.turn not in self.turns_at_hand
        )

    def _line(self, place: Place) -> Sequence[str]:
        turn = self.turns_at_hand.get(place.turn) or self._session.turn_cache.find(place.turn)
        if not turn or place.word >= len(turn.words):
            return "", "", tr("(no longer there)") if self._session.live.online else "…", ""
        word = turn.words[place.word]
        tags = pair_name(word.pos, word.sem) if word.confirmed else tr("Unconfirmed")
        return *in_context(turn.text, word.start, max(word.end, word.start + self.length)), self._describe(
            place
        ) if self._describe else tags
