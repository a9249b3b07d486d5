"""Puts questions to the user, and keeps late answers from the background out of their way."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QApplication, QWidget

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.gui.session.position import Position
from hualun.gui.widgets.picker import Picker, Question

Result = TypeVar("Result")


class Prompts:
    """The window's one prompt, and the rule for when background work may interrupt the user.

    A result may ask a question, or take the user elsewhere, only if they are still waiting for it.
    Otherwise it would take the keys that were meant for something else.
    """

    def __init__(self, window: QWidget, position: Position) -> None:
        self._window, self._position = window, position
        self.picker = Picker(window, position.places)
        self._commands_run = 0
        self._late = False

    @property
    def late(self) -> bool:
        """Whether the result that is being handled came after the user had moved on."""
        return self._late

    def ask(self, question: Question) -> None:
        if self._late:
            raise HualunError(tr("The answer came after you had moved on. Give the command again to see it."))
        self.picker.ask(question)

    def ask_text(self, title: str, answer: Callable[[str], object], text: str = "") -> None:
        self.ask(Question(title, answer=answer, text=text))

    def note_command(self) -> None:
        """A command closes the open question, and ends the wait for any other."""
        self._commands_run += 1
        self.picker.dismiss()

    def awaiting(self, take: Callable[[Result], object]) -> Callable[[Result], None]:
        """Wraps the handler of work that starts now, so that `late` is right while it runs."""
        at_start = self._situation()

        def take_in_time(result: Result) -> None:
            occupied = self.picker.isVisible() or QApplication.activeModalWidget() is not None
            self._late = occupied or self._situation() != at_start
            try:
                take(result)
            finally:
                self._late = False

        return take_in_time

    def _situation(self) -> object:
        return self._commands_run, self._window.focusWidget(), self._position.places()
