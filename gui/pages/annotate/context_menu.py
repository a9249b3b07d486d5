"""The menu that a right click on a word opens."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from hualun.gui.session.commands import Action


def _is_main(action: Action) -> bool:
    """Whether it has a place in the key hints, or has no key and so is there for the mouse."""
    return bool(action.command.hint or not action.command.keys)


def offer_context_menu(widget: QWidget, groups: Mapping[str, Sequence[Action]]) -> QMenu:
    """The main commands come first, and the others are in a submenu for each group."""
    menu = QMenu(widget)
    for actions in groups.values():
        menu.addActions([action for action in actions if _is_main(action) and not action.command.typed])
        menu.addSeparator()
    for title, actions in groups.items():
        menu.addMenu(title).addActions([action for action in actions if not _is_main(action)])
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(lambda point: menu.popup(widget.mapToGlobal(point)))
    return menu
