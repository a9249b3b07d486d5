"""The commands that bring whole tag sets in and write them out."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from hualun.core.errors import HualunError
from hualun.core.formats.document import ImportOptions
from hualun.core.i18n import tr
from hualun.db import ImportOutcome
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets.picker import Choice, menu
from hualun.gui.widgets.tag_questions import PRESET_TITLES

_BYTES_A_TAG = 20
"""To tell from a table's size whether its import will be quick."""


class WholeSetCommands:
    """Adds a ready-made set, and imports and exports the sets as a table."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        self._session, self._project, self._parent = session, session.project, parent

    @command("Add a ready-made set…", "Ctrl+P", needs="manager")
    def add_preset(self) -> None:
        def add(name: str) -> None:
            self._project.tagsets.add_preset(name)
            if name == "meeting":
                self._project.reference.default_to_starter()
                self._session.reference.start()
                self._session.suggestions.renew()

        choices = [
            Choice(tr(title), partial(add, name), tr(detail))
            for name, (title, detail) in PRESET_TITLES.items()
        ]
        self._session.prompts.ask(
            menu(tr("Add the tags that the project lacks from"), choices, (170, 330, 0))
        )

    @command("Import tag sets from a table…", needs="manager")
    def import_table(self) -> None:
        def report(outcomes: Sequence[ImportOutcome]) -> None:
            if errors := [outcome.error for outcome in outcomes if outcome.error]:
                raise HualunError(" ".join(errors))
            self._session.say("; ".join(line for outcome in outcomes for line in outcome.report))

        if paths := file_dialogs.ask_paths(self._parent, tr("Import")):
            size = sum(path.stat().st_size for path in paths) // _BYTES_A_TAG
            options = ImportOptions("tagset")
            self._session.tasks.edit(
                tr("Editing the tag set"), size, lambda own: own.import_files(paths, options), report
            )

    @command("Export the tag sets as a table…")
    def export_table(self) -> None:
        if path := file_dialogs.ask_beside(self._session, self._parent, "tagsets", file_dialogs.TABLES):
            self._project.export(path, "tagset")
            self._session.say(tr("Wrote {path}.", path=path))
