"""Where the user is in the project."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from hualun.core.errors import HualunError
from hualun.core.turns import Place
from hualun.db import Project

View = Literal["word", "tree"]
Scopes = dict[str, list[int]]
"""Sets of dialogs, each under its name."""
_DIALOGS_REMEMBERED = 500


class Position:
    """The user's last place among the words and among the trees, and the dialogs they have picked out."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._places = {view: Place(*place) for view, place in project.settings.get("places", {}).items()}
        self._left_at = {dialog: Place(*place) for dialog, *place in project.settings.get("left at", [])}
        """The last place in each dialog, the most recent last."""
        self._scopes: Callable[[], Scopes] | None = None
        self.view: View | None = None
        """The view that is in front, if one of the two is."""

    @property
    def current_turn(self) -> int | None:
        """The turn under the cursor that the user sees."""
        return self.last(self.view).turn if self.view else None

    def last(self, view: View) -> Place:
        """The last place in that view. Before there is one, it is in a turn that does not exist."""
        return self._places.get(view, Place(0))

    def move(self, view: View, place: Place | None) -> None:
        if place:
            self._places[view] = place

    def left_at(self, dialog: int | None) -> Place | None:
        """The word that the cursor was last on in a dialog."""
        return self._left_at.get(dialog)

    def move_in(self, dialog: int, place: Place) -> None:
        self._left_at.pop(dialog, None)
        self._left_at[dialog] = place
        if live := self._project.live:
            live.move_to(dialog, place.turn)

    def places(self) -> tuple[Place, ...]:
        return tuple(self._places.values())

    def scopes(self) -> Scopes:
        return self._scopes() if self._scopes else {}

    def take_scopes_from(self, source: Callable[[], Scopes]) -> None:
        self._scopes = source

    def save(self, reopened: Project | None = None) -> None:
        """Makes the project open here next time. It is not worth a message if that fails."""
        settings = (reopened or self._project).settings
        with suppress(HualunError):
            settings.set("places", {view: list(place) for view, place in self._places.items()})
            recent = list(self._left_at.items())[-_DIALOGS_REMEMBERED:]
            settings.set("left at", [[dialog, *place] for dialog, place in recent])
