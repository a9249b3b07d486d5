"""Gives dialogs to people, and goes to the user's own."""

from collections.abc import Callable, Sequence
from functools import partial

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, tr
from hualun.core.turns import Place
from hualun.gui.pages.annotate.grid import Grid
from hualun.gui.session.commands import command
from hualun.gui.widgets.picker import Choice, menu


class AssignmentCommands:
    """The commands on who annotates which dialog."""

    def __init__(self, grid: Grid, selected: Callable[[], Sequence[int]]) -> None:
        self._grid, self._session, self._project = grid, grid.session, grid.project
        self._selected = selected

    @command("My next dialog", "Alt+Shift+Down")
    def next_own(self) -> None:
        """Goes to the first unconfirmed turn of the next unfinished dialog that is assigned to the user."""
        assignments = self._project.assignments
        if dialog := assignments.next_dialog(after=self._grid.dialog):
            waiting = self._project.turns.ids(dialog, "unconfirmed")
            self._grid.open(dialog, Place(waiting[0]) if waiting else None)
            self._grid.setFocus()
        elif assignments.of():
            self._session.say(tr("All your dialogs are finished."))
        else:
            raise HualunError(tr("No dialog is assigned to you."))

    @command("Assign the selected dialogs…", needs="manager")
    def assign(self) -> None:
        project = self._project
        if not (dialogs := self._selected()):
            raise HualunError(tr("No dialog is selected."))
        title = tr("Assign {dialogs} to", dialogs=count_of(len(dialogs), "dialog"))
        if not project.live:
            # A file has no list of its people.
            self._session.prompts.ask_text(title, lambda name: self._give(dialogs, name.strip() or None))
            return
        loads = {
            load.who: tr("{finished} of {dialogs} finished", finished=load.finished, dialogs=load.dialogs)
            for load in project.assignments.progress()
        }
        people = [name for name, role in project.users.all().items() if role != "reader"]
        choices = [Choice(name, partial(self._give, dialogs, name), loads.get(name, "")) for name in people]
        nobody = Choice(tr("Nobody"), partial(self._give, dialogs, None))
        self._session.prompts.ask(menu(title, [*choices, nobody], (200, 220, 0)))

    def _give(self, dialogs: Sequence[int], who: str | None) -> None:
        self._project.assignments.assign(dialogs, who)
        amount = count_of(len(dialogs), "dialog")
        if who:
            self._session.say(tr("Assigned {dialogs} to {who}.", dialogs=amount, who=who))
        else:
            self._session.say(tr("Unassigned {dialogs}.", dialogs=amount))
