"""What the pages of one window share."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from hualun.core.errors import HualunError
from hualun.core.turns import Place
from hualun.db import EVERYTHING, Change, DamagedError, OfflineError, Project
from hualun.gui.session.caches import Suggestions, TurnCache
from hualun.gui.session.chores import Chores
from hualun.gui.session.commands import Action, Command, declared
from hualun.gui.session.learning.encoding import Encoding
from hualun.gui.session.learning.reference import ReferenceLoading
from hualun.gui.session.learning.training import Training
from hualun.gui.session.live_updates import LiveUpdates
from hualun.gui.session.position import Position
from hualun.gui.session.prompts import Prompts
from hualun.gui.session.tasks import Tasks


class Events(QObject):
    """The signals that any page of one window may listen to."""

    changed = Signal(object)
    """The project has changed. Carries the Change."""
    message = Signal(str, bool)
    """Carries a message for the status bar, and whether it tells of a problem."""
    about_to_act = Signal()
    """A command is about to run, or the window to close: a field stores what has been typed into it."""
    damaged = Signal(object)
    """A project file is damaged. Carries the DamagedError."""
    open_requested = Signal(object)
    """Carries the path of a project to open in place of this one."""
    encoder_wanted = Signal()
    """The user has asked to install the encoder."""
    import_wanted = Signal()
    """The user has asked to import files."""
    jump_requested = Signal(str, object)
    """Carries the title of a page, and the place to show on it."""


class Session(QObject):
    """One window's work on a project: holds the shared parts, runs commands and reports how they went."""

    def __init__(self, project: Project, window: QWidget) -> None:
        super().__init__(window)
        self.project = project
        # Rather a refusal than a frozen window, while another program writes.
        project.set_patience(2)
        self.events = Events(self)
        project.models.on_damage = self.warn
        self.chores = Chores(window)
        self.word_jumps: list[Action] = []
        """The window's commands that show the current word on another page, for pages' context menus."""
        self.position = Position(project)
        self.turn_cache = TurnCache(project)
        self.suggestions = Suggestions(project, self)
        self.prompts = Prompts(window, self.position)
        self.tasks = Tasks(project, window, self.prompts)
        self.live = LiveUpdates(project, self.position, self.turn_cache, self.tasks)
        self.live.turn_changed.connect(self.warn)
        self.live.settled.connect(self.warn)
        self.live.recovered.connect(self._recover)
        self.training = Training(project, self)
        self.encoding = Encoding(project, self.position, self.training, self)
        self.encoding.ready.connect(self.suggestions.renew)
        self.reference = ReferenceLoading(project, self.tasks, self)
        self.reference.ready.connect(self.suggestions.renew)
        self.reference.missing.connect(self.warn)
        project.subscribe(self._note_change)
        self.training.model_changed.connect(self.suggestions.note_model)
        for failure in (self.prompts.picker.refused, self.tasks.failed):
            failure.connect(self.report)
        for failure in (
            self.tasks.failed_quietly,
            self.training.failed,
            self.encoding.failed,
            self.live.failed,
        ):
            failure.connect(self.report_unasked)

    def bind(self, owner: object, scope: QWidget) -> list[Action]:
        """Makes actions of the owner's commands, whose keys work while the focus is in `scope`."""
        return [
            Action(found, self.guarded(getattr(owner, name)), scope, self.project.allows(found.needs))
            for name, found in declared(type(owner))
        ]

    def attempt(self, act: Callable[[], object]) -> None:
        """Runs something that the user has set off. A refusal becomes a message."""
        self.prompts.note_command()
        self.say("")
        self.events.about_to_act.emit()
        try:
            if isinstance(declaration := getattr(act, "command", None), Command):
                self.project.require(declaration.needs)
            self.live.require_seen()
            act()
        except HualunError as error:
            self.report(error)

    def guarded(self, act: Callable[[], object]) -> Callable[[], None]:
        return lambda: self.attempt(act)

    def say(self, message: str) -> None:
        self.events.message.emit(message, False)

    def warn(self, message: str) -> None:
        self.events.message.emit(message, True)

    def report(self, error: Exception) -> None:
        """Shows a refusal. Any other error is a fault, and is raised again."""
        if not isinstance(error, HualunError):
            raise error
        self.warn(str(error))
        if isinstance(error, DamagedError):
            self.events.damaged.emit(error)

    def report_unasked(self, error: Exception) -> None:
        """Like `report`, for work in the background. The window already says when the server is away."""
        if isinstance(error, OfflineError):
            self.live.note_missed_read()
        else:
            self.report(error)

    def jump(self, page: str, place: Place | None) -> None:
        if not self.prompts.late:
            self.events.jump_requested.emit(page, place)

    def close(self) -> None:
        self.chores.close()
        self.live.close()
        self.position.save()
        self.training.close()
        self.encoding.close()
        self.tasks.close()
        self.project.close()

    def _recover(self) -> None:
        self._note_change(EVERYTHING)
        self.training.reconsider()
        self.encoding.restart()

    def _note_change(self, change: Change) -> None:
        # A new model or setting leaves the words that a question is about as they were.
        if replace(change, models=False, settings=False) != Change():
            self.prompts.picker.dismiss()
        self.suggestions.invalidate(change)
        self.turn_cache.invalidate(change)
        self.events.changed.emit(change)
        if change.models or change.settings:
            self.suggestions.renew()
