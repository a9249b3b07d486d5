"""Hands dialogs out, and merges them back."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, tr
from hualun.core.team.differences import Difference
from hualun.db import MergePlan
from hualun.gui.pages.review.differences import DifferencesPage
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command
from hualun.gui.session.dialog_choice import ask_dialogs
from hualun.gui.session.session import Session
from hualun.gui.session.tasks import LARGE
from hualun.gui.widgets import controls
from hualun.gui.widgets.picker import Choice, menu


class HandoutsPage(DifferencesPage):
    """The Hand-outs tab, which lists the conflicts of a hand-out before it is merged."""

    def __init__(self, session: Session) -> None:
        empty = tr(
            "Ctrl+N hands the dialogs selected on the Annotate page out as a project of their own.\n"
            "Ctrl+R reads a hand-out that has come back. Its conflicts show here before anything is merged."
        )
        super().__init__(session, empty)
        self._plan: MergePlan | None = None
        self._choices: dict[int, int] = {}
        self._reader, self._writer = (
            session.tasks.worker(tr("Reading the hand-out")),
            session.tasks.worker(tr("Handing out")),
        )
        titles = {tr("Hand out…"): self.hand_out, tr("Read a hand-out…"): self.read, tr("Merge"): self.merge}
        buttons = [controls.button(title, session.guarded(act)) for title, act in titles.items()]
        self.lay_out("handouts", buttons, self.table)
        self.menus = {tr("&Team"): session.bind(self, self)}

    def state(self, difference: Difference) -> str:
        return str(self._choices[difference.key] + 1) if difference.key in self._choices else ""

    def settle(self, difference: Difference, version: int | None) -> None:
        self._choices[difference.key] = version or 0
        self._summarise()

    @command("Hand dialogs out…", "Ctrl+N", hint="hand out")
    def hand_out(self) -> None:
        def write(dialogs: Sequence[int], tags: bool) -> None:
            if path := file_dialogs.ask_beside(
                self.session, self, "handout", file_dialogs.PROJECTS, replace=False
            ):
                message = tr("Wrote {path}.", path=path)
                self._writer.compute(
                    partial(self.project.team.hand_out, path, dialogs, tags),
                    lambda _: self.session.say(message),
                )

        def ask_tags(dialogs: Sequence[int]) -> None:
            choices = [
                Choice(tr("With their tags and trees"), partial(write, dialogs, True)),
                Choice(tr("Without, to be annotated independently"), partial(write, dialogs, False)),
            ]
            self.session.prompts.ask(
                menu(tr("Hand out {count}", count=count_of(len(dialogs), "dialog")), choices)
            )

        ask_dialogs(self.session, tr("Hand out which dialogs?"), ask_tags, selected_first=True)

    @command("Read a hand-out that has come back…", "Ctrl+R", hint="read a hand-out")
    def read(self) -> None:
        for path in file_dialogs.ask_projects(self, tr("Read a hand-out"))[:1]:
            self._read(path)

    @command(
        "Settle the conflict for the project or for the hand-out",
        typed="1–2",
        hint="settle",
        needs="annotator",
    )
    def keep(self) -> None:
        self.take(0)

    @command("Merge the hand-out", "Ctrl+Return", hint="merge", needs="annotator")
    def merge(self) -> None:
        if not (plan := self._plan):
            raise HualunError(tr("Read a hand-out first."))

        def tell(done: MergePlan) -> None:
            message = tr("Merged: {summary}.", summary=done.summary)
            if done.conflicts:
                left = count_of(len(done.conflicts), "conflict")
                message += " " + tr("Left open: {conflicts}.", conflicts=left)
            self.session.say(message)
            self._read(plan.handout.path)

        self.session.tasks.edit(tr("Merging"), LARGE, lambda own: own.team.merge(plan, self._choices), tell)

    def _read(self, path: Path) -> None:
        def take(plan: MergePlan) -> None:
            same = set(plan.conflicts) & set(self._plan.conflicts if self._plan else ())
            self._plan, self._choices = (
                plan,
                {c.key: self._choices[c.key] for c in same if c.key in self._choices},
            )
            self.table.empty = tr("There are no conflicts.")
            self.show_differences(plan.conflicts, [tr("This project"), path.stem])
            self._summarise()

        self._reader.compute(partial(self.project.team.plan, path), take)

    def _summarise(self) -> None:
        if plan := self._plan:
            text = tr("To come in from {file}: {summary}.", file=plan.handout.path.name, summary=plan.summary)
            if plan.conflicts:
                conflicts = count_of(len(plan.conflicts), "conflict")
                text += " " + tr(
                    "{n} of {conflicts} settled; Merge leaves the rest open.",
                    n=len(self._choices),
                    conflicts=conflicts,
                )
            self.summary.setText(text)
