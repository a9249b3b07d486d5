"""The command that copies turns or hits as interlinear examples."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QStringListModel
from PySide6.QtWidgets import QApplication, QWidget

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.search.hits import Hit
from hualun.db import Project
from hualun.gui.session import file_dialogs
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets.picker import Choice, menu

if TYPE_CHECKING:
    from hualun.core.formats.interlinear import ExampleStyle, Glossing

Chosen = Sequence[Hit | int]
"""Hits, or turns by their ids."""


def _empty_mime_data() -> QMimeData:
    """One that Qt has made. The clipboard may outlive Python, and would crash on deleting one of Python's."""
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.clear()
    return data


class ExampleCommands:
    """Makes examples of whatever `chosen` gives, on a thread, since pinyin's dictionary is slow to load."""

    def __init__(self, session: Session, parent: QWidget, chosen: Callable[[], Chosen]) -> None:
        self._session, self._parent, self._chosen = session, parent, chosen
        self._worker = session.tasks.worker(tr("Making examples"))

    @command("Copy as an example…", "Ctrl+Shift+C")
    def copy_example(self) -> None:
        if not (chosen := self._chosen()):
            raise HualunError(tr("There is nothing to make an example of."))
        glosses: dict[Glossing, str] = {"gloss": tr("with glosses"), "tags": tr("with tags")}
        actions: dict[str, Callable[[Glossing], None]] = {
            tr("Copy for Word"): partial(self._copy, chosen, "word"),
            tr("Copy for LaTeX"): partial(self._copy, chosen, "latex"),
            tr("Save to a file…"): partial(self._save, chosen),
        }
        choices = [
            Choice(title, partial(act, gloss), detail)
            for title, act in actions.items()
            for gloss, detail in glosses.items()
        ]
        self._session.prompts.ask(menu(tr("Interlinear examples"), choices, (200, 160, 0)))

    def _copy(self, chosen: Chosen, style: "ExampleStyle", gloss: "Glossing") -> None:
        def make(project: Project) -> tuple[str, str]:
            made = project.search.examples(chosen, style, gloss)
            return (project.search.examples(chosen, "text", gloss), made) if style == "word" else (made, "")

        self._session.tasks.look_up(self._worker, False, make, lambda made: self._to_clipboard(*made))

    def _to_clipboard(self, text: str, html: str) -> None:
        data = _empty_mime_data()
        data.setText(text)
        if html:
            data.setHtml(html)
        QApplication.clipboard().setMimeData(data)
        self._session.say(tr("Copied.") if html else tr("Copied. LaTeX needs the package gb4e."))

    def _save(self, chosen: Chosen, gloss: "Glossing") -> None:
        kinds = {".html": "Word (HTML)", ".tex": "LaTeX", ".txt": tr("Text")}
        if path := file_dialogs.ask_beside(self._session, self._parent, "examples", kinds):
            self._session.tasks.look_up(
                self._worker,
                False,
                lambda project: project.search.export_examples(chosen, path, gloss),
                lambda _: self._session.say(tr("Wrote {path}.", path=path)),
            )
