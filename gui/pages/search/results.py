"""The concordance of a search, with a tick for each line."""

from collections.abc import Sequence

from hualun.core.i18n import tr
from hualun.core.search.hits import Hit
from hualun.gui.pages.shared.concordance import context_columns
from hualun.gui.session.session import Session
from hualun.gui.widgets.tables import Column, Table


class Results(Table[Hit]):
    """The table of hits. After an edit a line stays in its place, and shows its words as they are now."""

    def __init__(self, session: Session) -> None:
        columns = [
            Column("", 28, "strong"),
            Column(tr("Dialog"), 120, "muted"),
            Column(tr("Turn"), 52, "muted", right=True),
            Column(tr("Speaker"), 64, "muted"),
            *context_columns(130),
            Column(tr("Sense"), 150),
        ]
        super().__init__(tr("Hits"), columns, self._line)
        self._session = session
        self.titles: dict[int, str] = {}
        self.ticked: set[Hit] = set()
        self._numbers: dict[int, dict[int, int]] = {}
        """For each dialog that has been shown, its turns' numbers as they are now."""

    def ticked_in_order(self) -> list[Hit]:
        return [hit for hit in self.items if hit in self.ticked]

    def ticked_or_current(self) -> list[Hit]:
        return self.ticked_in_order() or ([self.current] if self.current else [])

    def renumber(self) -> None:
        self._numbers.clear()

    def now(self, hit: Hit) -> Hit | None:
        turn = self._session.turn_cache.find(hit.turn)
        return hit.within(turn) if turn else None

    def prepare(self, items: Sequence[Hit]) -> None:
        self._session.turn_cache.read_ahead(hit.turn for hit in items)

    def _number(self, hit: Hit) -> int | None:
        if hit.dialog not in self._numbers:
            ids = self._session.project.turns.ids(hit.dialog)
            self._numbers[hit.dialog] = {key: number for number, key in enumerate(ids, 1)}
        return self._numbers[hit.dialog].get(hit.turn)

    def _line(self, hit: Hit) -> Sequence[str]:
        shown = (now := self.now(hit)) or hit
        sense = f"{shown.form} {shown.tags or tr('Unconfirmed')}" if shown.targeted else ""
        tick, title = "☑" if hit in self.ticked else "☐", self.titles.get(shown.dialog, "")
        return (
            tick,
            title,
            str(self._number(shown) or ""),
            shown.speaker,
            shown.left,
            shown.match,
            shown.right,
            sense if now else tr("(no longer there)"),
        )
