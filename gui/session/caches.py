"""What a window keeps in memory so that it need not ask the project at every repaint."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from hualun.core.suggest.suggester import Suggester
from hualun.core.turns import Turn
from hualun.db import Change, Project

_TURNS_KEPT = 1000


def _reaches_any_turn(change: Change) -> bool:
    return bool(change.tags or change.forms or change.everything)


class TurnCache:
    """The turns that tables show, kept until an edit touches them."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._turns: dict[int, Turn | None] = {}

    def find(self, key: int) -> Turn | None:
        self.read_ahead([key])
        return self._turns[key]

    def read_ahead(self, keys: Iterable[int]) -> None:
        """Reads many turns at once, since a screenful is read as fast as two single ones."""
        if len(self._turns) > _TURNS_KEPT:
            self._turns.clear()
        if missing := dict.fromkeys(key for key in keys if key not in self._turns):
            self._turns |= missing | {turn.id: turn for turn in self._project.turns.many(list(missing))}

    def invalidate(self, change: Change) -> None:
        if _reaches_any_turn(change):
            self._turns.clear()
        else:
            self._turns = {key: turn for key, turn in self._turns.items() if key not in change.turns}


class Suggestions(QObject):
    """The suggester that all pages use, made anew when the model, the lexicon or α changes."""

    renewed = Signal()
    """A model, or α, has changed."""

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self._project = project
        self._suggester: Suggester | None = None
        self.alpha: float | None = None
        """Overrides the model's own α, until the window closes."""

    @property
    def suggester(self) -> Suggester:
        self._suggester = self._suggester or self._project.suggester(alpha=self.alpha)
        return self._suggester

    def set_alpha(self, alpha: float | None) -> None:
        self.alpha = alpha
        self.renew()

    def renew(self) -> None:
        self._suggester = None
        self.renewed.emit()

    def invalidate(self, change: Change) -> None:
        if _reaches_any_turn(change):
            self._suggester = None
