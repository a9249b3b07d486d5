"""Runs the encoder in the background: first for the turns on screen, and then for the rest of the project."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer, Signal

from hualun.core.learning.encoder import vectors
from hualun.db import Change, OfflineError, Project, ReadAhead
from hualun.gui.session.learning.training import Training
from hualun.gui.session.position import Position
from hualun.gui.session.worker import Worker

_QUIET_MS = 1000
_MOST_WANTED_TEXTS = 200
_FEW_WORDS = 200
"""Fewer new words than this are not worth another pass over the project."""


class Encoding(QObject):
    """Keeps the window from waiting for vectors. Until a turn has them, the default model suggests for it."""

    ready = Signal()
    """Turns that the window asked for have their vectors now."""
    failed = Signal(object)

    def __init__(self, project: Project, position: Position, training: Training, parent: QObject) -> None:
        super().__init__(parent)
        self._project, self._position, self._training = project, position, training
        self._wanted: dict[str, None] = {}
        self._ahead: ReadAhead | None = None
        self._words = project.counts.words
        self._broken = False
        self._on_screen, self._reader = Worker(self, unasked=True), Worker(self, unasked=True)
        self._gathering = QTimer(self, singleShot=True, interval=0)
        """Gathers the requests of one repaint."""
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._gathering.timeout.connect(self._encode_wanted)
        self._quiet.timeout.connect(self._read_ahead)
        self._on_screen.ended.connect(self._gathering.start)
        for worker in (self._on_screen, self._reader):
            worker.failed.connect(self._fail)
        training.changed.connect(self._yield_to_training)
        project.subscribe(self._note_change)
        vectors.never_wait(self._request)
        self._quiet.start()

    @property
    def idle(self) -> bool:
        """Whether all that the window has asked for is there."""
        return not (self._wanted or self._on_screen.busy)

    @property
    def reading_ahead(self) -> bool:
        return self._reader.busy

    def restart(self) -> None:
        """Starts again with an encoder that has just been installed, or a server that is back."""
        self._broken, self._ahead = False, None
        self._quiet.start()

    def expect(self, texts: Sequence[str]) -> None:
        """Encodes texts that the window is about to need, if a model in use will read them."""
        if not self.has(texts):
            self._request(texts)

    def has(self, texts: Sequence[str]) -> bool:
        """Whether the models in use have all the vectors that they will get for these texts."""
        encoder = vectors.installed() if self._project.models.use_encoder else None
        return not encoder or encoder.ready_vectors(texts) is not None

    def close(self) -> None:
        vectors.wait_again(self._request)
        self._on_screen.close()
        self._reader.close()

    def _request(self, texts: Sequence[str]) -> None:
        if not self._broken:
            # Of all that has been scrolled past, only the last can still be on screen.
            older = list(self._wanted)[-_MOST_WANTED_TEXTS:]
            self._wanted = dict.fromkeys([*older, *texts])
            self._gathering.start()

    def _encode_wanted(self) -> None:
        if self._on_screen.busy:
            return
        texts, self._wanted = list(self._wanted), {}
        if texts and (encoder := vectors.installed()):
            # The user has gone where nothing is encoded, so reading ahead starts again from there.
            self._reader.stop()
            self._ahead = None
            self._on_screen.compute(lambda: encoder.prepare(texts), lambda _: self.ready.emit())
        self._quiet.start()

    def _read_ahead(self) -> None:
        if self._broken or self._reader.busy or self._training.job or not self.idle:
            return
        if not vectors.installed():
            return
        try:
            self._ahead = self._ahead or self._project.models.read_ahead(self._position.last("word").turn)
        except OfflineError as error:
            self._fail(error)
        if self._ahead and not self._ahead.finished:
            self._reader.compute(self._ahead.run)

    def _yield_to_training(self) -> None:
        """A training encodes what it needs, and should have the core."""
        if self._training.job:
            self._reader.stop()
        else:
            self._quiet.start()

    def _note_change(self, change: Change) -> None:
        if self._project.counts.words > self._words + _FEW_WORDS:
            self._words, self._ahead = self._project.counts.words, None
            self._reader.stop()
            self._quiet.start()

    def _fail(self, error: Exception) -> None:
        self._broken, self._wanted = True, {}
        self.failed.emit(error)
