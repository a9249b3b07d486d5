"""Times a transcript while the user listens, with one key at the start of each turn."""

from hualun.core.editing.times import times_of
from hualun.core.i18n import tr
from hualun.core.turns import Place
from hualun.gui.pages.annotate.grid import Grid

REACTION_MS = 200
"""How long after hearing a turn begin a person presses the key."""


class Alignment:
    """One pass through a dialog from the cursor's turn. Each mark is an undo step."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._project = grid, grid.project
        self._marked: list[int] = []
        """The turns whose start has been marked in this pass."""
        self.finished = False

    @property
    def prompt(self) -> str:
        if self._at_the_end:
            return tr("Space: the last turn ends now. Backspace: back. Esc: stop.")
        return tr("Space: the turn under the cursor starts now. Backspace: back. Esc: stop.")

    @property
    def _at_the_end(self) -> bool:
        return self._marked[-1:] == self._grid.ids[-1:]

    def mark(self, time: int) -> None:
        """Ends the turn marked last, and starts the cursor's."""
        grid, turns, at_the_end = self._grid, self._project.turns, self._at_the_end
        turn = grid.current.turn
        with self._project.edit(tr("Time a turn"), Place(turn.id)):
            if self._marked and (last := turns.find(self._marked[-1])):
                time = max(time, (last.start_ms or 0) + 1)
                turns.set_times(last.id, last.start_ms, time)
            if not at_the_end:
                end = times_of(turn).end
                turns.set_times(turn.id, time, end if end and end > time else None)
        self.finished = at_the_end
        if not at_the_end:
            self._marked.append(turn.id)
            grid.move_to(grid.row + 1, 0)

    def go_back(self) -> int | None:
        """Puts the cursor on the turn marked last, to mark it again, and gives its start."""
        if not self._marked or not (last := self._project.turns.find(self._marked.pop())):
            return None
        self._grid.open(last.dialog, Place(last.id))
        return last.start_ms
