"""Keeps a window abreast of a project on a server: others' edits, who is where, and the connection."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.db import Change, ConflictError, LiveEvent, OfflineError, Presence, Project, Step
from hualun.gui.session.caches import TurnCache
from hualun.gui.session.position import Position
from hualun.gui.session.tasks import Tasks

_PACE_MS = 400
"""However busy the team is, the window catches up at most once in this time."""
_SECONDS_TO_SEE = 1.0
"""A key that comes sooner than this after a change was meant for what stood there before."""
_STEPS_SEARCHED = 50


class LiveUpdates(QObject):
    """The window's side of `project.live`. With a file it is always online, and nobody else is there."""

    presence_changed = Signal()
    connection_changed = Signal()
    recovered = Signal()
    """The server is back, and whatever could not be read meanwhile should be read now."""
    turn_changed = Signal(str)
    """Somebody else has changed the turn under the cursor. Carries a message that says who and how."""
    settled = Signal(str)
    """Says what became of an edit whose connection was lost while it was being stored."""
    failed = Signal(object)
    _heard = Signal(str)

    def __init__(self, project: Project, position: Position, turns: TurnCache, tasks: Tasks) -> None:
        super().__init__(tasks)
        self._project, self._live = project, project.live
        self._position, self._turns, self._tasks = position, turns, tasks
        self.on_server = self._live is not None
        self.arriving = False
        """Whether the change that is being announced came with no command from the user."""
        self.own_edits = 0
        """How many changes the user's commands have made."""
        self._behind = self._missed_reads = self._closed = False
        self._unseen: tuple[float, ConflictError] | None = None
        self._pacing = QTimer(self, singleShot=True, interval=_PACE_MS)
        self._pacing.timeout.connect(self._catch_up)
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        if self._live:
            project.prepare_for_edits()
            project.subscribe(self._note_change)
            self._live.watch(self._heard.emit)

    @property
    def online(self) -> bool:
        return not self._live or self._live.online

    @property
    def others(self) -> list[Presence]:
        return self._live.others if self._live else []

    def require_online(self) -> None:
        if not self.online:
            raise OfflineError(tr("That has to wait until the connection is back."))

    def require_seen(self) -> None:
        """Refuses the one command that was already on its way when the cursor's turn changed."""
        unseen, self._unseen = self._unseen, None
        if unseen and time.monotonic() < unseen[0]:
            raise unseen[1]

    def note_missed_read(self) -> None:
        """Has everything drawn again once the server answers."""
        self._behind = self._missed_reads = True
        if not self._closed and not self._pacing.isActive():
            self._pacing.start()

    @contextmanager
    def unasked(self) -> Iterator[None]:
        """For work that the user has not asked for, and that may bring in others' edits."""
        if not self._live:
            yield
            return
        key, revision = self._position.current_turn, self._project.revision
        before = self._turns.find(key) if key else None
        was_arriving, self.arriving = self.arriving, True
        try:
            yield
            if before and (now := self._turns.find(before.id)) != before:
                self._tell_of_turn(before.id, revision, removed=not now)
        except OfflineError:
            self.note_missed_read()
        finally:
            self.arriving = was_arriving

    def close(self) -> None:
        self._closed = True
        self._pacing.stop()

    def _hear(self, event: LiveEvent) -> None:
        if self._closed:
            return
        if event == "presence":
            self.presence_changed.emit()
        elif event == "changed":
            self._behind = True
            if not self._pacing.isActive():
                self._catch_up()
        elif event == "stored":
            self.settled.emit(tr("The edit that you made as the connection dropped was stored."))
        elif event == "not stored":
            self.settled.emit(
                tr("The edit that you made as the connection dropped was not stored. Make it again.")
            )
        else:
            self._missed_reads = True
            self.connection_changed.emit()

    def _catch_up(self) -> None:
        if not self._behind or not self.online:
            return
        self._pacing.start()
        if self._tasks.occupied:
            return
        self._behind = False
        try:
            with self.unasked():
                self._project.refresh()
                if self._missed_reads:
                    self._missed_reads = False
                    self.recovered.emit()
        except HualunError as error:
            self.failed.emit(error)

    def _note_change(self, change: Change) -> None:
        self.own_edits += not self.arriving

    def _tell_of_turn(self, turn: int, since: int, removed: bool) -> None:
        step = self._last_step_in(turn, since)
        self._unseen = time.monotonic() + _SECONDS_TO_SEE, ConflictError([turn], step)
        if removed:
            message = tr("Somebody has removed the turn that you were in.")
        elif not step:
            message = tr("Somebody has changed the turn that you are in.")
        else:
            name = tr("Undone: {name}", name=step.name) if step.undone else step.name
            message = tr("{who} has changed the turn that you are in: “{name}”.", who=step.who, name=name)
        self.turn_changed.emit(message)

    def _last_step_in(self, turn: int, since: int) -> Step | None:
        recent = (step for step in self._project.history(_STEPS_SEARCHED) if step.revision > since)
        return next((step for step in recent if step.place and step.place.turn == turn), None)
