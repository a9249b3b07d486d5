"""Works the real window by keyboard, for benchmarks, tests and screenshots."""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QSettings
from PySide6.QtGui import QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from hualun.db import Project
from hualun.gui.app import application, encoder_offer
from hualun.gui.app.window import Window
from hualun.gui.pages.base import Page, Pages


def prepare(folder: Path) -> QApplication:
    """Starts Qt as the program does, but in English and with its preferences kept in `folder`."""
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Hualun", "Hualun").setValue(
        "language", "en"
    )
    return application.prepare()


class User:
    """Opens a window on a project, presses keys in it and reads what it shows."""

    def __init__(self, project: Project, offer_encoder: bool = False) -> None:
        if not offer_encoder:
            QSettings().setValue(encoder_offer.ANSWERED, True)
        self.application = application.Application(project)
        self.window.showNormal()
        self.window.resize(1366, 768)
        self.keys = 0
        self.look()

    @property
    def window(self) -> Window:
        return self.application.window

    @property
    def project(self) -> Project:
        return self.window.project

    @property
    def page(self):
        return self.window.pages.front

    @property
    def box(self) -> QWidget:
        return QApplication.activeModalWidget()

    @property
    def focus(self) -> QWidget:
        """The widget that takes the keys. QTest would abort the process if there were none."""
        widget = QApplication.focusWidget()
        assert widget, "No widget has the focus."
        return widget

    @property
    def message(self) -> str:
        return self.window.status.message.text()

    @property
    def offered(self) -> list[str]:
        return [choice.text for choice in self.window.session.prompts.picker.list.items]

    def look(self) -> None:
        """Lets the window repaint, and do all the chores that it would do between a person's keys."""
        self._repaint()
        self._finish_chores()

    def _finish_chores(self) -> None:
        while not (chores := self.window.session.chores).idle:
            chores.finish()
            self._repaint()

    def _repaint(self) -> None:
        for _ in range(3):
            QApplication.processEvents()
        front = QApplication.activeModalWidget() or self.window
        # There is no window manager to hand the focus on.
        while QApplication.activeWindow() is not front and front.isVisible():
            front.activateWindow()
            QApplication.processEvents()

    def idle(self) -> None:
        """Gives the window one turn of its event loop, as between two keys."""
        time.sleep(0.0002)
        QApplication.processEvents()

    def settle(self) -> None:
        """Pauses, so that the window loads its other pages."""
        for _ in range(2):
            self.window.maintenance.tick()
            self.wait(600)
        self.wait_until(lambda: not self.window.maintenance.preloader.isActive())

    def strike(self, key: str) -> None:
        """Presses a key, and returns as soon as it shows. The window may have chores left."""
        chord = QKeySequence(key)[0]
        QTest.keyClick(self.focus, chord.key(), chord.keyboardModifiers())
        self.keys += 1
        # A repaint is a posted event, and may post another.
        for _ in range(3):
            QApplication.sendPostedEvents()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.strike(key)
            self.look()

    def type(self, text: str) -> None:
        """What has no key of its own comes through the input method."""
        for character in text:
            if character.isascii():
                QTest.keyClick(self.focus, character)
            else:
                (event := QInputMethodEvent()).setCommitString(character)
                QApplication.sendEvent(self.focus, event)
            self.keys += 1
            self.look()

    def answer(self, text: str) -> None:
        self.type(text)
        self.press("Return")

    def command(self, title: str) -> None:
        self.press("Ctrl+K")
        self.answer(title)

    def wait_until(self, condition: Callable[[], object], seconds: float = 60) -> None:
        start = time.monotonic()
        while not condition():
            if (waited := time.monotonic() - start) > seconds:
                raise TimeoutError
            time.sleep(min(0.001 + waited / 100, 0.02))
            QApplication.processEvents()
        self.look()

    def wait(self, seconds: float = 60) -> None:
        """Until nothing runs in the background."""
        session = self.window.session
        parts = session.tasks, session.training, session.encoding, session.chores
        self.wait_until(lambda: all(part.idle for part in parts), seconds)

    def every_page(self) -> Iterator[Page]:
        """Goes to each tab of each page."""
        pages = self.window.pages
        for number in range(1, len(pages.names) + 1):
            self.press(f"Ctrl+{number}")
            outer = pages.page(pages.name)
            for _ in outer.names if isinstance(outer, Pages) else [outer]:
                self.wait()
                yield self.page
                self.press("Ctrl+Tab")

    def close(self) -> None:
        self.window.close()
        self.window.deleteLater()
