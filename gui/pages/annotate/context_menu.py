"""The menu that a right click on a word opens."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QMenu, QWidget

from hualun.core.i18n import tr
from hualun.gui.session.commands import Action, offer_on_right_click


def offer_context_menu(
    widget: QWidget, groups: Mapping[str, Sequence[Action]], jumps: Sequence[Action]
) -> QMenu:
    """The main commands come first, and the others are in a submenu for each group."""
    clickable = {title: [each for each in group if not each.command.typed] for title, group in groups.items()}
    main = [action for group in clickable.values() for action in group if action.command.is_main]
    menu = offer_on_right_click(widget, main)
    menu.addSeparator()
    menu.addMenu(tr("Look up")).addActions(jumps)
    for title, actions in clickable.items():
        menu.addMenu(title).addActions([action for action in actions if action not in main])
    return menu
