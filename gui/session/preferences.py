"""What a user chooses for every project: name, language, colours and size of text."""

import json
from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QSettings, Qt, QTranslator
from PySide6.QtGui import QGuiApplication

from hualun.core.i18n import tr, translate_with
from hualun.db import Project
from hualun.gui.session.commands import command
from hualun.gui.session.session import Session
from hualun.gui.widgets import theme
from hualun.gui.widgets.picker import Choice, menu

_MIN_ZOOM, _MAX_ZOOM = 0.8, 1.8
_RECENT = 12


def apply_look() -> None:
    system = "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    theme.apply((QSettings().value("colours") or system) == "dark", _zoom())


def apply_language() -> None:
    chosen = QSettings().value("language") or QLocale.system().uiLanguages()[0]
    chinese = chosen.startswith("zh")
    for translator in _translators():
        (QCoreApplication.installTranslator if chinese else QCoreApplication.removeTranslator)(translator)
    translate_with(cache(partial(QCoreApplication.translate, "Hualun")) if chinese else str)


@cache
def _translators() -> tuple[QTranslator, QTranslator]:
    ours, qts = QTranslator(), QTranslator()
    ours.load(str(files("hualun.resources") / "translations" / "zh_CN.qm"))
    qts.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return ours, qts


def recent_projects() -> list[Path]:
    """The projects that were opened, the last one first."""
    return [Path(name) for name in json.loads(QSettings().value("recent") or "[]")]


def note_project(path: Path) -> None:
    paths = dict.fromkeys(map(str, [path.resolve(), *recent_projects()]))
    QSettings().setValue("recent", json.dumps(list(paths)[:_RECENT]))


def _zoom() -> float:
    return float(QSettings().value("zoom") or 1)


class ViewMenu:
    """The commands of the View menu."""

    def __init__(self, session: Session, switch: Callable[[Project], object]) -> None:
        self._session, self._project, self._switch = session, session.project, switch

    @command("Larger text", "Ctrl+=", "Ctrl++")
    def zoom_in(self) -> None:
        self._set_look("zoom", min(round(_zoom() + 0.1, 1), _MAX_ZOOM))

    @command("Smaller text", "Ctrl+-")
    def zoom_out(self) -> None:
        self._set_look("zoom", max(round(_zoom() - 0.1, 1), _MIN_ZOOM))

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
            QSettings().setValue("language", language)
            apply_language()
            self._session.position.save()
            self._switch(Project(self._project.path, self._project.annotator))

        names = {"": tr("As the system"), "en": "English", "zh": "简体中文"}
        choices = [Choice(name, partial(speak, key), right_text=key) for key, name in names.items()]
        self._session.prompts.ask(menu(tr("Language"), choices, (300, 0, 40)))

    @command("Change your name…")
    def change_annotator(self) -> None:
        def rename(name: str) -> None:
            self._project.annotator = name
            QSettings().setValue("annotator", self._project.annotator)
            self._session.suggestions.renew()

        title = tr("Your name, which is kept with each confirmation")
        self._session.prompts.ask_text(title, rename, self._project.annotator)

    def _set_look(self, name: str, value: object) -> None:
        QSettings().setValue(name, value)
        apply_look()
        self._session.suggestions.renew()
