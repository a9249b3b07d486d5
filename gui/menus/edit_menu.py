"""The commands that work on the history and the models, on every page."""

from functools import partial

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.db import Project, Step
from hualun.gui.pages.base import Pages
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets.drawing import time_text
from hualun.gui.widgets.picker import Choice, menu

_HISTORY_SHOWN = 1000


class EditMenu:
    """The commands of the Edit menu."""

    def __init__(self, session: Session, pages: Pages) -> None:
        self._session, self._project, self._pages = session, session.project, pages

    @command("Undo", "Ctrl+Z", hint="undo", needs="annotator")
    def undo(self) -> None:
        size = step.size if (step := self._project.next_step()) else 0
        self._session.tasks.edit(tr("Undoing"), size, Project.undo, self._show_undone_or_redone)

    @command("Redo", "Ctrl+Shift+Z", "Ctrl+Y", needs="annotator")
    def redo(self) -> None:
        size = step.size if (step := self._project.next_step(redo=True)) else 0
        self._session.tasks.edit(tr("Redoing"), size, Project.redo, self._show_undone_or_redone)

    @command("History…", "Ctrl+H")
    def history(self) -> None:
        history = self._project.history(_HISTORY_SHOWN)
        turns = self._project.turns.many([*{step.place.turn for step in history if step.place}])
        texts = {turn.id: turn.text[:30] for turn in turns}

        def choice(step: Step) -> Choice:
            name = tr("Undone: {name}", name=step.name) if step.undone else step.name
            text = texts.get(step.place.turn, "") if step.place else ""
            return Choice(name, partial(self._visit, step), text, f"{step.who}  {time_text(step.when)}")

        steps = list(map(choice, history))
        if not steps:
            raise HualunError(tr("Nothing has been edited yet."))
        self._session.prompts.ask(menu(tr("History: go to an edit"), steps, (300, 260, 210)))

    @command("Train", "F5", needs="annotator")
    def train(self) -> None:
        self._session.training.train()

    @command("Stop what runs in the background", "Shift+F5")
    def stop(self) -> None:
        self._session.training.stop()
        self._session.tasks.cancel()

    def _show_undone_or_redone(self, step: Step | None) -> None:
        if not step:
            raise HualunError(tr("There is no such step left."))
        self._pages.front.show_step(step)
        name = step.name
        # The step is as it was before: one that was undone has now been redone.
        self._session.say(tr("Redone: {name}", name=name) if step.undone else tr("Undone: {name}", name=name))

    def _visit(self, step: Step) -> None:
        if step.place and not self._project.turns.find(step.place.turn):
            raise HualunError(tr("The turn of that edit is no longer in the project."))
        if not step.place or self._pages.name != "Treebank":
            self._pages.show_page("Annotate" if step.place else "Lexicon")
        self._pages.front.show_step(step)
