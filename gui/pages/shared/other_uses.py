"""A few other uses of the word under the cursor. From a server they come without holding the cursor up."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer

from hualun.core.i18n import tr
from hualun.core.turns import Place, Turn
from hualun.db import Project
from hualun.gui.pages.shared.concordance import Concordance
from hualun.gui.session.session import Session
from hualun.gui.widgets import controls
from hualun.gui.widgets.tables import Column

_SENSES = 9
_USES_OF_EACH = 4
_REST_MS = 120
"""A server is asked only once the cursor has rested this long."""


class _Wanted(NamedTuple):
    """The word whose other uses are to show."""

    form: str
    place: Place
    confirmed: bool


class _Found(NamedTuple):
    """What a project has of a word elsewhere."""

    unconfirmed: int
    places: Sequence[Place]
    turns: Sequence[Turn]


def _find(word: _Wanted, project: Project) -> _Found:
    """A few uses of each sense, taken in turn so that every sense shows near the top."""
    senses = project.lexicon.listed(word.form)[:_SENSES]
    with project.reading():
        rounds = zip_longest(*(project.words.uses(sense.id, _USES_OF_EACH) for sense in senses))
        places = [place for places in rounds for place in places if place and place != word.place]
        turns = project.turns.read({place.turn for place in places}) if project.live else []
        return _Found(project.words.count_unconfirmed(word.form) - (not word.confirmed), places, turns)


class OtherUses(Concordance):
    """The concordance in the sense panel, with its `heading`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "", Column("", 76, "muted"))
        self.heading = controls.shrinkable(controls.label(role="heading"))
        self.horizontalHeader().hide()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._wanted: _Wanted | None = None
        self._use_counts: list[int] = []
        self._found_for: object = None
        self._worker = session.tasks.worker(quiet=True)
        self._resting = QTimer(self, singleShot=True, interval=_REST_MS)
        self._resting.timeout.connect(self._look_up)
        session.live.recovered.connect(self._resting.start)

    def show_word(self, form: str, place: Place, confirmed: bool) -> None:
        project, before = self._session.project, (self._wanted, self._use_counts)
        self._wanted = _Wanted(form, place, confirmed)
        self._use_counts = [project.uses.get(sense.id, 0) for sense in project.lexicon.listed(form)]
        if not project.live:
            if (self._wanted, project.revision) != self._found_for:
                self._found_for = self._wanted, project.revision
                self._look_up()
        elif before != (self._wanted, self._use_counts):
            if not before[0] or before[0].place != place:
                self._show_nothing(tr("Other uses"))
            self._resting.start()

    def clear(self) -> None:
        self._wanted = self._found_for = None
        self._show_nothing("")

    def _show_nothing(self, heading: str) -> None:
        self._worker.stop()
        self.heading.setText(heading)
        self.empty = ""
        self.show_items(())

    def _look_up(self) -> None:
        session = self._session
        if self._wanted and session.live.online:
            quick = not session.live.on_server
            session.tasks.look_up(self._worker, quick, partial(_find, self._wanted), self._show)

    def _show(self, found: _Found) -> None:
        waiting = found.unconfirmed
        self.heading.setText(
            tr("Other uses · {waiting:,} unconfirmed", waiting=waiting) if waiting else tr("Other uses")
        )
        self.empty = tr("No other use is confirmed yet.")
        self.turns_at_hand = {turn.id: turn for turn in found.turns}
        self.show_items(found.places, -1)
