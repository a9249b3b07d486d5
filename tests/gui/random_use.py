"""A user who presses keys and clicks at random."""

import re
from random import Random

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from hualun.gui.pages.base import Pages

_PLAIN_KEYS = [*["Return"] * 5, "Esc", "Tab", "Space", "Up", "Down", "Left", "Right", "Backspace", "1", "2"]
_TEXTS = ["n", "v/go", "nr", "行", "明天 去", "𠮷", "[", '[word="行"]', "A: 好", "<b>", "/", " "]
# These end the window, restyle it (which takes long), or put the earlier steps out of undo's reach.
_LEFT_OUT = re.compile("Quit|Open a|New project|Restore|Language|Light or|Larger|Smaller|Text at|Change your")


class RandomUser:
    """Drives a `User` by chance. It seldom waits, so that background work arrives at any moment."""

    def __init__(self, user, seed):
        self.user, self.random = user, Random(seed)
        self.log = []

    def work_on(self, page, acts):
        """Starts on that page, most often at its first tab, and goes wherever the acts lead."""
        self._close_boxes()
        self.log.append(page)
        self.user.press(f"Ctrl+{self.user.window.pages.names.index(page) + 1}")
        if isinstance(tabs := self.user.window.pages.page(page), Pages):
            tabs.show_page(self.random.choice([tabs.names[0], self.random.choice(tabs.names)]))
        for _ in range(acts):
            self._act()

    def finish(self):
        """Closes whatever is open, and stops all work."""
        self._close_boxes()
        self.user.press("Shift+F5")
        self.user.wait()

    def _act(self):
        answering = self.user.box or self.user.window.session.prompts.picker.isVisible()
        weights = {
            self._give_command: 1 if answering else 10,
            self._press: 6 if answering else 3,
            self._type: 3 if answering else 1,
            self._click: 2,
            self._dismiss: 2 if answering else 0,
            self._answer: 8 if answering else 0,
            self._wait: 0.3,
        }
        self.random.choices(list(weights), list(weights.values()))[0]()
        self._close_popups()
        # Outside an event loop, Qt would keep a closed box for ever.
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.user.look()

    def _close_boxes(self):
        self.user.wait_until(lambda: not self.user.window.session.tasks.editing)
        while self.user.box:
            self.user.box.close()
            self.user.look()

    def _give_command(self):
        window = self.user.window
        menus = window.pages.front.menus if self.random.random() < 0.85 else window.menus()
        actions = [action for menu in menus.values() for action in menu]
        action = self.random.choice([a for a in actions if not _LEFT_OUT.match(a.command.title)])
        self.log.append(action.command.title)
        if action.command.keys and self.random.random() < 0.5:
            self.user.press(action.command.keys[0])
        elif not self.user.box:
            action.trigger()  # as from the menu, wherever the focus is

    def _answer(self):
        self.random.choice([self._type, self._press, self._wait])()
        self.log.append("Return")
        self.user.press("Return")

    def _dismiss(self):
        self.log.append("Esc")
        self.user.press("Esc")

    def _press(self):
        self.log.append(key := self.random.choice(_PLAIN_KEYS))
        self.user.press(key)

    def _type(self):
        self.log.append(text := self.random.choice(_TEXTS))
        self.user.type(text)

    def _click(self):
        front = self.user.box or self.user.window
        if self.random.random() < 0.3:
            buttons = [
                b
                for b in front.findChildren(QAbstractButton)
                if b.isVisible() and b is not self.user.window.status.annotator
            ]
            point = (button := self.random.choice(buttons)).mapTo(front, button.rect().center())
        else:
            point = QPoint(self.random.randrange(front.width()), self.random.randrange(30, front.height()))
        target = front.childAt(point) or front
        self.log.append(f"click on {type(target).__name__} at {point.toTuple()}")
        click = self.random.choice([QTest.mouseClick, QTest.mouseClick, QTest.mouseDClick])
        click(front.windowHandle(), Qt.MouseButton.LeftButton, pos=point)

    def _wait(self):
        self.log.append("wait")
        self.user.window.maintenance.tick()
        QTest.qWait(30)
        self.user.look()

    def _close_popups(self):
        while popup := QApplication.activePopupWidget():
            popup.close()
