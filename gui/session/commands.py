"""A command is declared once, on its handler. Menus, palette, key hints and manual follow from that."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from hualun.core.i18n import tr
from hualun.db import Role
from hualun.gui.session.keys import with_stand_ins

Handler = TypeVar("Handler", bound=Callable[..., Any])
_KEY_CAPS = {"Return": "Enter", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}


class Command(NamedTuple):
    """What `@command` declares about a handler."""

    title: str
    keys: tuple[str, ...]
    hint: str
    """Its word in the key hints, if it has a place there."""
    typed: str
    """Keys that the view handles by itself, such as 1–9."""
    needs: Role
    """The least role that may use it on a server."""
    section: str
    """The class that declares it. Menus rule a line between sections."""

    @property
    def is_main(self) -> bool:
        """Whether a right click offers it: it is in the key hints, or has no key and is for the mouse."""
        return bool(self.hint or not self.keys) and not self.typed

    @property
    def shortcuts(self) -> list[str]:
        """The declared keys, with stand-ins for those that this system may take."""
        return with_stand_ins(self.keys)

    @property
    def key_text(self) -> str:
        """The key to show in the palette and the hints."""
        # Macs have their own signs for keys; elsewhere the native names would be translated, as keys are not.
        style = QKeySequence.SequenceFormat["NativeText" if sys.platform == "darwin" else "PortableText"]
        first = QKeySequence(self.shortcuts[0]).toString(style) if self.keys else ""
        return self.typed or "+".join(_KEY_CAPS.get(key, key) for key in first.split("+"))


def command(
    title: str, *keys: str, hint: str = "", typed: str = "", needs: Role = "reader"
) -> Callable[[Handler], Handler]:
    """Declares a method to be a command, with its title and its keys."""

    def declare(handler: Handler) -> Handler:
        section = handler.__qualname__.rpartition(".")[0]
        vars(handler)["command"] = Command(title, keys, hint, typed, needs, section)
        return handler

    return declare


def declared(owner: type) -> Iterator[tuple[str, Command]]:
    """The names of a class's handlers with their commands, in the order written."""
    for name, handler in vars(owner).items():
        if isinstance(found := getattr(handler, "command", None), Command):
            yield name, found


def menu_name(title: str) -> str:
    """A menu's title without its mnemonic, which Chinese puts in brackets."""
    return re.sub(r"\(&.\)|&", "", title)


class Action(QAction):
    """A command bound to its handler. Its keys work while the focus is in `scope`."""

    def __init__(
        self, declaration: Command, handler: Callable[[], None], scope: QWidget, allowed: bool
    ) -> None:
        super().__init__(tr(declaration.title), scope)
        self.command = declaration
        keypad = [key.replace("Return", "Enter") for key in declaration.keys if "Return" in key]
        self.setShortcuts([QKeySequence(key) for key in (*declaration.shortcuts, *keypad)])
        self.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.setMenuRole(QAction.MenuRole.NoRole)
        scope.addAction(self)
        self.triggered.connect(handler)
        if not allowed:
            # It is greyed, but its keys still reach the handler, which says why.
            self.setEnabled(False)
            refused = QShortcut(scope)
            refused.setKeys(self.shortcuts())
            refused.setContext(self.shortcutContext())
            refused.activated.connect(handler)


def add_in_sections(menu: QMenu, actions: Iterable[Action]) -> None:
    """Adds commands to a menu, with a line before each section."""
    for _, section in groupby(actions, lambda action: action.command.section):
        if not menu.isEmpty():
            menu.addSeparator()
        menu.addActions(list(section))


def offer_on_right_click(widget: QWidget, actions: Iterable[Action]) -> QMenu:
    menu = QMenu(widget)
    add_in_sections(menu, actions)
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(lambda point: menu.popup(widget.mapToGlobal(point)))
    return menu
