"""Asks which dialogs an export or a hand-out should hold."""

from collections.abc import Callable, Sequence
from functools import partial

from hualun.core.i18n import count_of, tr
from hualun.gui.session.session import Session
from hualun.gui.widgets.picker import Choice, menu


def ask_dialogs(
    session: Session, title: str, chosen: Callable[[Sequence[int]], object], selected_first: bool = False
) -> None:
    """Offers all the dialogs, and those that are selected or listed on the Annotate page.

    With `selected_first`, the whole project comes last.
    """
    choices, offered = [], list[list[int]]()
    for name, dialogs in {
        tr("The whole project"): list(session.project.dialogs.titles()),
        **session.position.scopes(),
    }.items():
        if dialogs not in offered and (dialogs or not offered):
            offered.append(dialogs)
            choices.append(Choice(name, partial(chosen, dialogs), count_of(len(dialogs), "dialog")))
    if selected_first:
        choices.append(choices.pop(0))
    if len(choices) == 1:
        choices[0].act()
    else:
        session.prompts.ask(menu(title, choices, (300, 140, 0)))
