"""The refusal of an edit that somebody else's has overtaken."""

from collections.abc import Iterable

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.db.history.steps import Step


class ConflictError(HualunError):
    """An edit was refused, because somebody else changed the same place first."""

    def __init__(self, turns: Iterable[int] = (), step: Step | None = None) -> None:
        self.turns, self.step = frozenset(turns), step
        """The turns to read again, and the step that last changed them, where these are known."""
        if not step:
            message = tr("Another program has just changed this. Look at it, and try again.")
        elif step.undone:
            message = tr(
                "{who} has just changed this by undoing “{name}”. Look at it, and try again.",
                who=step.who,
                name=step.name,
            )
        else:
            message = tr(
                "{who} has just changed this: “{name}”. Look at it, and try again.",
                who=step.who,
                name=step.name,
            )
        super().__init__(message)
