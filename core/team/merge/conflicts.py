"""The three-way rule, and the conflicts that it leaves to a person."""

from collections.abc import Mapping
from typing import TypeVar

from hualun.core.team.differences import Difference, DifferenceKind, Version, key_of

T = TypeVar("T")
OURS, THEIRS = 0, 1
"""The project's side and the hand-out's, as indices of a conflict's versions."""


def clash(base: T, ours: T, theirs: T) -> bool:
    """Whether both sides have changed, and differently."""
    return ours != theirs and base != ours and base != theirs


def disputed(base: T, ours: T, theirs: T, doubtful: bool) -> bool:
    """Whether a person must choose. Where the base is in doubt, nobody knows which side has changed."""
    return ours != theirs if doubtful else clash(base, ours, theirs)


def newer(base: T, ours: T, theirs: T) -> T:
    """The side that has changed. In a clash, ours."""
    return theirs if ours == base else ours


class ConflictResolver:
    """Answers a conflict from the choices made so far, and keeps those that have none."""

    def __init__(self, choices: Mapping[int, int], prefer: int | None = None) -> None:
        self._choices, self._prefer = choices, prefer
        self.open: list[Difference] = []
        self.settled = 0
        self.title = ""
        """The title of the dialog being merged."""

    def ask(self, kind: DifferenceKind, where: object, ours: Version, theirs: Version) -> int | None:
        """Gives the chosen side, or None if the conflict stays open."""
        key = key_of(kind, where)
        choice = self._choices.get(key, self._prefer)
        if choice is None:
            self.open.append(Difference(key, kind, (ours, theirs), self.title))
        else:
            self.settled += 1
        return choice


def outcome(choice: int | None, base: T, ours: T, theirs: T) -> tuple[T, T]:
    """What the project gets, and what its ancestor gets: only an open conflict leaves that behind."""
    return theirs if choice == THEIRS else ours, base if choice is None else theirs
