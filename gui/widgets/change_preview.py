"""Shows the count and an example before transcripts are changed from outside them."""

from collections.abc import Callable

from hualun.core.i18n import tr
from hualun.core.turns import Place
from hualun.db import Project
from hualun.gui.widgets.picker import Choice, Question, menu

_CONTEXT = 14
"""The characters shown on each side of an example."""


def example(project: Project, place: Place | None, respelled: str = "") -> str:
    """A word in its context, with its new spelling if it is to get one. Empty with no place."""
    if not place or not (turn := project.turns.find(place.turn)):
        return ""
    word, form = turn.words[place.word], turn.form(place.word)
    before = turn.text[max(word.start - _CONTEXT, 0) : word.start]
    after = turn.text[word.end : word.end + _CONTEXT]
    shown = f"{form} → {respelled}" if respelled else form
    return tr("For example: {text}", text=f"{before}[{shown}]{after}")


def with_example(title: str, example: str) -> str:
    """A question's title, with the example on a line of its own."""
    return f"{title}\n{example}" if example else title


def preview(title: str, example: str, outcome: str, apply: Callable[[], object]) -> Question:
    """Asks whether to make a change. The `outcome` gives its count."""
    return menu(with_example(title, example), [Choice(outcome, apply)])
