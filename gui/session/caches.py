"""What a window keeps in memory so that it need not ask the project at every repaint."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from PySide6.QtCore import QObject, QTimer, Signal

from hualun.core.learning.contract import Job
from hualun.core.learning.jobs import JOBS
from hualun.core.learning.layers.examples import TurnInDialog
from hualun.core.suggest.suggester import Suggester
from hualun.core.tags import Layer
from hualun.core.turns import Turn
from hualun.db import Change, OfflineError, Project

_TURNS_KEPT = 1000
_NEARBY = 300
"""From a server, this many turns on each side of the cursor are read in advance."""
_MARGIN = 60
"""They are read anew when the cursor is this near their end."""
_BATCH = 8
_FEW_FORMS = 8
_LONG_TURN = 500
"""In words. Of a longer turn, only what an edit has changed is read again."""


def _around(ids: Sequence[int], row: int, reach: int) -> Sequence[int]:
    return ids[max(row - reach, 0) : row + reach]


class TurnCache:
    """The turns that tables show, kept until an edit touches them."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._turns: dict[int, Turn | None] = {}
        self._revision = project.revision
        self._dialog_ids: Sequence[int] = ()
        self._nearby: Sequence[int] = ()
        """On a server, the part of the open dialog's turns that stays in memory."""

    def find(self, key: int) -> Turn | None:
        """None if the turn is gone, or is not in memory while the server is away."""
        self.read_ahead([key])
        return self._turns.get(key)

    def many(self, keys: Sequence[int]) -> list[Turn]:
        self.read_ahead(keys)
        return [turn for key in keys if (turn := self._turns.get(key))]

    def keep_near(self, ids: Sequence[int], row: int) -> None:
        """Keeps the turns round the cursor in memory, so that moving it never waits for a server."""
        if not self._project.live:
            return
        if ids is not self._dialog_ids or not set(_around(ids, row, _MARGIN)).issubset(self._nearby):
            self._dialog_ids, self._nearby = ids, _around(ids, row, _NEARBY)
            self.read_ahead(self._nearby)

    def nearby_after(self, key: int, backwards: bool) -> Iterator[list[Turn]]:
        """The turns past this one that `keep_near` holds, in batches."""
        keys = self._nearby[:: -1 if backwards else 1]
        for start in range(keys.index(key) + 1 if key in keys else len(keys), len(keys), _BATCH):
            if batch := self.many(keys[start : start + _BATCH]):
                yield batch

    def with_neighbours(self, turns: Sequence[Turn], ids: Sequence[int]) -> list[TurnInDialog]:
        """The turns with the texts before and after them, given a stretch of their dialog's ids."""
        texts = {turn.id: turn.text for turn in self.many(ids)}
        before = {later: texts.get(key, "") for key, later in pairwise(ids)}
        after = {key: texts.get(later, "") for key, later in pairwise(ids)}
        return [TurnInDialog(turn, before.get(turn.id, ""), after.get(turn.id, "")) for turn in turns]

    def read_ahead(self, keys: Iterable[int]) -> None:
        """Reads many turns at once, since a screenful is read as fast as two single ones."""
        if len(self._turns) > _TURNS_KEPT:
            self._turns = {key: self._turns[key] for key in self._nearby if key in self._turns}
        if missing := dict.fromkeys(key for key in keys if key not in self._turns):
            with suppress(OfflineError):
                self._turns |= missing | {turn.id: turn for turn in self._project.turns.many(list(missing))}

    def invalidate(self, change: Change) -> None:
        if change.reordered_dialogs or change.everything:
            self._dialog_ids = ()
        was, self._revision = self._revision, self._project.revision
        if change.tags or change.everything or len(change.forms) > _FEW_FORMS:
            self._turns.clear()
        else:
            edited = filter(None, map(self._turns.get, change.turns)) if self._revision == was + 1 else ()
            long = [turn for turn in edited if len(turn.words) > _LONG_TURN]
            for key in self._turns.keys() & change.turns:
                del self._turns[key]
            for form in change.forms:
                self._turns = {key: t for key, t in self._turns.items() if t and form not in t.text}
            with suppress(OfflineError):
                for turn in long:
                    self._turns[turn.id] = self._project.turns.after_edit(turn, self._revision, change.forms)
        self.read_ahead(self._nearby)


class Suggestions(QObject):
    """The suggester that all pages use, made anew when the model, the lexicon or α changes."""

    renewed = Signal()
    """A model, or α, has changed."""

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self._project = project
        self._suggester: Suggester | None = None
        self._last_suggester: Suggester | None = None
        self._hidden_layers: frozenset[Layer] | None = None
        self._versions = Counter[Job]()
        self.alpha: float | None = None
        """Overrides the model's own α, until the window closes."""

    @property
    def suggester(self) -> Suggester:
        """While the server is away, the last one serves."""
        try:
            self._suggester = self._suggester or self._project.suggester(alpha=self.alpha)
        except OfflineError:
            if not self._last_suggester:
                raise
            return self._last_suggester
        self._last_suggester = self._suggester
        return self._suggester

    @property
    def hidden_layers(self) -> frozenset[Layer]:
        """The layers that do not show. This changes only when views lay everything out anew."""
        if self._hidden_layers is None:
            self._hidden_layers = self._project.labeller.hidden
        return self._hidden_layers

    def version(self, job: Job) -> int:
        """A number that rises whenever the job's suggestions may have become different."""
        return self._versions[job]

    def set_alpha(self, alpha: float | None) -> None:
        self.alpha = alpha
        self.note_model("senses")

    def note_model(self, job: Job) -> None:
        """Takes in one job's new model."""
        self._versions[job] += 1
        if job == "senses":
            self._suggester = None
        self.renewed.emit()

    def renew(self) -> None:
        """Takes in a change that may bear on anything that is suggested or shown."""
        self._versions.update(JOBS)
        self._suggester = self._hidden_layers = None
        self.renewed.emit()

    def invalidate(self, change: Change) -> None:
        if change.tags or change.forms or change.everything:
            self._suggester = None
        if change.tags:
            self._hidden_layers = None
        elif change.layers and self._hidden_layers not in (None, self._project.labeller.hidden):
            # A ready-made layer shows by itself once it is filled.
            QTimer.singleShot(0, self, self.renew)
