"""What a user chooses for every project: name, language, colours and size of text."""

import json
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QSettings, Qt, QTranslator
from PySide6.QtGui import QGuiApplication

from hualun.core.i18n import translate_with
from hualun.db import Location, Project, ServerAddress, locate
from hualun.gui.widgets import theme

_RECENT = 12


def apply_look() -> None:
    system = "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    theme.apply((QSettings().value("colours") or system) == "dark", zoom())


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


def recent_projects() -> list[Location]:
    """The projects that were opened, the last one first. An address is kept without its password."""
    return [locate(name) for name in json.loads(QSettings().value("recent") or "[]")]


def listed_as(project: Project) -> Location:
    """How the recent list has a project: by its full path, or by its address with the user."""
    path: Location = project.path.resolve()
    return replace(path, user=project.annotator) if isinstance(path, ServerAddress) else path


def name_for_files(project: Project | None = None) -> str | None:
    """The annotator's name in the next file that is opened. A name on a server stays there."""
    return project.annotator if project and not project.live else QSettings().value("annotator") or None


def note_project(project: Project) -> None:
    paths = dict.fromkeys(map(str, [listed_as(project), *recent_projects()]))
    QSettings().setValue("recent", json.dumps(list(paths)[:_RECENT]))


def zoom() -> float:
    return float(QSettings().value("zoom") or 1)
