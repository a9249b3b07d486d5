"""The View menu: the user's name, language, colours and size of text."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSettings

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.db import Project
from hualun.gui.session.commands import command
from hualun.gui.session.preferences import apply_language, apply_look, zoom
from hualun.gui.session.session import Session
from hualun.gui.widgets.picker import Choice, menu

_MIN_ZOOM, _MAX_ZOOM = 0.8, 1.8


class ViewMenu:
    """The commands of the View menu."""

    def __init__(self, session: Session, switch: Callable[[Project], object]) -> None:
        self._session, self._project, self._switch = session, session.project, switch

    @command("Larger text", "Ctrl+=", "Ctrl++")
    def zoom_in(self) -> None:
        self._set_look("zoom", min(round(zoom() + 0.1, 1), _MAX_ZOOM))

    @command("Smaller text", "Ctrl+-")
    def zoom_out(self) -> None:
        self._set_look("zoom", max(round(zoom() - 0.1, 1), _MIN_ZOOM))

    @command("Text at its usual size", "Ctrl+0")
    def unzoom(self) -> None:
        self._set_look("zoom", 1)

    @command("Light or dark…")
    def choose_colours(self) -> None:
        names = {"": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
        choices = [Choice(name, partial(self._set_look, "colours", key)) for key, name in names.items()]
        self._session.prompts.ask(menu(tr("Colours"), choices))

    @command("Language / 语言…")
    def choose_language(self) -> None:
        def speak(language: str) -> None:
            self._session.live.require_online()
            reopened = Project(self._project.path, self._project.annotator)
            QSettings().setValue("language", language)
            apply_language()
            self._session.position.save(reopened)
            self._switch(reopened)

        names = {"": tr("As the system"), "en": "English", "zh": "简体中文"}
        choices = [Choice(name, partial(speak, key), right_text=key) for key, name in names.items()]
        self._session.prompts.ask(menu(tr("Language"), choices, (300, 0, 40)))

    @command("Change your name…")
    def change_annotator(self) -> None:
        def rename(name: str) -> None:
            self._project.annotator = name
            QSettings().setValue("annotator", self._project.annotator)
            self._session.suggestions.renew()

        if self._project.live:
            user = self._project.annotator
            raise HualunError(tr("On a server the annotator is the user who connects: {user}.", user=user))
        title = tr("Your name, which is kept with each confirmation")
        self._session.prompts.ask_text(title, rename, self._project.annotator)

    def _set_look(self, name: str, value: object) -> None:
        QSettings().setValue(name, value)
        apply_look()
        self._session.suggestions.renew()
