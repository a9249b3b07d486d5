"""Edits to a tree. None of them can make brackets cross."""

from collections.abc import Collection, Sequence
from typing import Literal

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.trees import MAX_DEPTH, spans_cross
from hualun.core.turns import Phrase

Phrases = tuple[Phrase, ...]
Edge = Literal["start", "end"]


def crosses(a: Phrase, b: Phrase) -> bool:
    return spans_cross((a.start, a.end), (b.start, b.end))


def check_tree(phrases: Sequence[Phrase], length: int) -> None:
    """Refuses phrases that cross, are out of order, reach past the words or nest too deep."""
    ends, start = [length], 0
    for phrase in phrases:
        while len(ends) > 1 and ends[-1] <= phrase.start:
            ends.pop()
        if not (start <= phrase.start < phrase.end <= ends[-1] and phrase.label):
            raise HualunError(tr("The phrase [{label} does not fit into the tree.", label=phrase.label))
        if len(ends) > MAX_DEPTH:
            raise HualunError(tr("Phrases can be nested at most {depth} deep.", depth=MAX_DEPTH))
        ends.append(phrase.end)
        start = phrase.start


def is_tree(phrases: Sequence[Phrase], length: int) -> bool:
    try:
        check_tree(phrases, length)
    except HualunError:
        return False
    return True


def wrap(phrases: Sequence[Phrase], new: Phrase, inside: int = -1) -> tuple[Phrases, int]:
    """Adds a phrase and gives its index.

    Among phrases over the same words it is the outermost, apart from those up to index `inside`.
    """
    for phrase in phrases:
        if crosses(phrase, new):
            raise HualunError(tr("That phrase would cross the {label} beside it.", label=phrase.label))
    at = sum(
        (phrase.start, -phrase.end) < (new.start, -new.end)
        or ((phrase.start, phrase.end) == (new.start, new.end) and n <= inside)
        for n, phrase in enumerate(phrases)
    )
    return (*phrases[:at], new, *phrases[at:]), at


def unwrap(phrases: Sequence[Phrase], index: int) -> Phrases:
    return (*phrases[:index], *phrases[index + 1 :])


def relabel(phrases: Sequence[Phrase], index: int, label: str, role: str = "") -> Phrases:
    return (*phrases[:index], phrases[index]._replace(label=label, role=role), *phrases[index + 1 :])


def parent(phrases: Sequence[Phrase], start: int, end: int, before: int | None = None) -> int | None:
    """The innermost phrase that holds these words, among those that open before index `before`."""
    enclosing = [
        n for n, phrase in enumerate(phrases[:before]) if phrase.start <= start and end <= phrase.end
    ]
    return enclosing[-1] if enclosing else None


def move_edge(
    phrases: Sequence[Phrase], index: int, edge: Edge, step: int, length: int
) -> tuple[Phrases, int]:
    """Moves an edge left (-1) or right (1) to the nearest place where it crosses nothing."""
    phrase, others = phrases[index], unwrap(phrases, index)
    above = parent(phrases, phrase.start, phrase.end, index)
    low, high = (0, length) if above is None else (phrases[above].start, phrases[above].end)
    start, end = phrase.start, phrase.end
    while True:
        start, end = (start + step, end) if edge == "start" else (start, end + step)
        if not low <= start < end <= high:
            raise HualunError(tr("That edge can go no further."))
        moved = phrase._replace(start=start, end=end)
        if not any(crosses(moved, other) for other in others):
            return wrap(others, moved, -1 if above is None else above)


def parse_label(text: str, known: Collection[str] = ()) -> tuple[str, str]:
    """Splits off a role: np-DZ is the label np in the role DZ, unless a label has that very name."""
    label, _, role = text.partition("-")
    return (label, role) if label and role and text not in known else (text, "")


def label_text(phrase: Phrase) -> str:
    return f"{phrase.label}-{phrase.role}" if phrase.role else phrase.label
