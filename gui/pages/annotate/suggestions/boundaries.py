"""Lets the guessed word boundaries of the turns ahead follow what has been learnt."""

from collections.abc import Sequence

from PySide6.QtWidgets import QApplication

from hualun.core.turns import Turn
from hualun.db import Change
from hualun.gui.session.session import Session

_LONGEST_TO_CUT = 1000
"""In words. Cutting a longer turn afresh would hold the window up."""
_TURNS_KEPT = 100


class GuessedBoundaries:
    """Cuts a turn afresh only if the segmenter, an entry in its text or a cut by hand has changed."""

    def __init__(self, session: Session) -> None:
        self._session, self._project = session, session.project
        self._up_to_date: dict[int, Turn] = {}
        self._basis: object = None
        """The segmenter that cut those turns, and how many words had been cut by hand and not tagged."""

    def catch_up(self, turn_ids: Sequence[int]) -> bool:
        """Leaves out any turn that somebody else's cursor is in. Says whether there was work to do."""
        session, live = self._session, self._session.live
        if session.prompts.picker.isVisible() or QApplication.activePopupWidget() or not live.online:
            return False
        visited = {other.turn for other in live.others}
        guessed = [
            turn
            for turn in session.turn_cache.many([key for key in turn_ids if key not in visited])
            if len(turn.words) <= _LONGEST_TO_CUT and any(word.guessed for word in turn.words)
        ]
        self._check_basis()
        if behind := [turn.id for turn in guessed if self._up_to_date.get(turn.id) != turn]:
            with live.unasked():
                self._project.boundaries.catch_up(behind)
                self._up_to_date |= {turn.id: turn for turn in session.turn_cache.many(behind)}
        return bool(behind)

    def follow(self, change: Change) -> None:
        """Takes in an edit."""
        cut_by_hand = "words" in change.jobs and "senses" not in change.jobs
        if cut_by_hand or change.everything or change.tags or len(change.forms) > _TURNS_KEPT:
            self._up_to_date.clear()
        for form in change.forms:
            self._up_to_date = {key: turn for key, turn in self._up_to_date.items() if form not in turn.text}

    def _check_basis(self) -> None:
        counts = self._project.counts
        basis = self._session.suggestions.version("words"), counts.segmented - counts.confirmed
        if basis != self._basis or len(self._up_to_date) > _TURNS_KEPT:
            self._basis, self._up_to_date = basis, {}
