"""The menu that a right click on a word opens."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from hualun.gui.session.commands import Action


def offer_context_menu(widget: QWidget, groups: Mapping[str, Sequence[Action]]) -> QMenu:
    """The commands that have a key hint come first, and the others are in a submenu for each group."""
    menu = QMenu(widget)
    for actions in groups.values():
        menu.addActions([action for action in actions if action.command.hint and not action.command.typed])
        menu.addSeparator()
    for title, actions in groups.items():
        menu.addMenu(title).addActions([action for action in actions if not action.command.hint])
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(lambda point: menu.popup(widget.mapToGlobal(point)))
    return menu
