"""What the window does for itself and its file, without being asked."""

import gc
import time

from PySide6.QtCore import QTimer

from hualun.core.errors import HualunError
from hualun.gui.app.preloading import Preloader
from hualun.gui.session.chores import Steps
from hualun.gui.session.session import Session

_TICK_MS = 2000
_LONG_PAUSE = 60
"""In seconds."""
_YOUNG_COLLECTIONS = 100
_TICKS_BETWEEN_BACKUPS = 30


class Maintenance(QTimer):
    """Notices other programs' edits and takes backups. In pauses, looks after the file and memory."""

    def __init__(self, session: Session, making_pages: Steps) -> None:
        super().__init__(session, interval=_TICK_MS)
        self._session, self._project = session, session.project
        self._worker, self._seen, self._ticks = session.tasks.worker(), self._activity(), 0
        self._checked = False
        self.preloader = Preloader(self, lambda: self._seen == self._activity(), making_pages)
        self.timeout.connect(self.tick)
        self.start()

    def tick(self) -> None:
        project = self._project
        try:
            # A server tells of its changes by itself.
            if not project.live and not self._session.tasks.occupied:
                project.refresh()
        except HualunError as error:
            self._session.report(error)
            return
        self._collect_garbage()
        if not self._worker.busy:
            paused, backing_up = self._seen == self._activity(), not self._ticks % _TICKS_BETWEEN_BACKUPS
            if paused and self._session.tasks.idle and self._session.training.idle:
                self.preloader.start()
            self._seen, self._ticks = self._activity(), self._ticks + 1
            self._worker.compute(lambda: self._work(paused, backing_up))

    def _activity(self) -> object:
        return self._project.revision, self._session.chores.last_key, *self._session.position.places()

    def _collect_garbage(self) -> None:
        """Takes only the newest objects, unless the user has long been away. A worker could crash PySide."""
        session = self._session
        # What a busy worker has made is soon gone by itself, and would take several frames to walk.
        if session.tasks.idle and not session.training.job:
            away = time.monotonic() > session.chores.last_key + _LONG_PAUSE and self._seen == self._activity()
            gc.collect(2 if away and gc.get_count()[1] > _YOUNG_COLLECTIONS else 0)

    def _work(self, paused: bool, backing_up: bool) -> None:
        if paused:
            self._project.checkpoint()
            if not self._checked:
                self._checked = True
                self._project.check_file()
        if backing_up and not self._project.read_only:
            self._project.backups.take_if_due()
