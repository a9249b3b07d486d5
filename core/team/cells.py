"""A turn as a row of words that know no offsets, so that pieces of several versions can be joined."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from hualun.core.team.differences import letters
from hualun.core.trees import Span
from hualun.core.turns import Phrase, Stamp, Status, Turn, Word


class Tagging(NamedTuple):
    """A word's sense and its confirmation, which are merged as one."""

    sense: str = ""
    status: Status = Status.SUGGESTED
    stamp: Stamp | None = None


class Cell(NamedTuple):
    """A word that holds its own text instead of offsets."""

    form: str
    gap: str
    """The white space after it."""
    tagging: Tagging = Tagging()
    note: str = ""
    flagged: bool = False
    start_ms: int | None = None
    end_ms: int | None = None
    extra: str = ""


class TurnTree(NamedTuple):
    """A turn's phrases and their confirmation, which are merged as one."""

    phrases: tuple[Phrase, ...] = ()
    complete: bool = False
    stamp: Stamp | None = None


def cells_of(turn: Turn) -> list[Cell]:
    next_starts = [*(word.start for word in turn.words), len(turn.text)][1:]
    return [
        Cell(
            form=turn.text[word.start : word.end],
            gap=turn.text[word.end : next_start],
            tagging=Tagging(word.pos, word.status, word.stamp),
            note=word.note,
            flagged=word.flagged,
            start_ms=word.start_ms,
            end_ms=word.end_ms,
            extra=word.extra,
        )
        for word, next_start in zip(turn.words, next_starts, strict=True)
    ]


def forms_of(cells: Sequence[Cell]) -> list[str]:
    return [cell.form for cell in cells]


def build_turn(turn: Turn, cells: Sequence[Cell], tree: TurnTree) -> Turn:
    """The turn with these words and this tree."""
    text = turn.text[: turn.words[0].start] if turn.words else ""
    words = []
    for cell in cells:
        word = Word(
            start=len(text),
            end=len(text) + len(cell.form),
            pos=cell.tagging.sense,
            status=cell.tagging.status,
            stamp=cell.tagging.stamp,
            note=cell.note,
            flagged=cell.flagged,
            start_ms=cell.start_ms,
            end_ms=cell.end_ms,
            extra=cell.extra,
        )
        words.append(word)
        text += cell.form + cell.gap
    complete = tree.complete and all(word.status != Status.SUGGESTED for word in words)
    stamp = tree.stamp if complete else None
    return turn._replace(
        text=text, words=tuple(words), phrases=tree.phrases, complete=complete, tree_stamp=stamp
    )


def regions(base: list[str], ours: list[str], theirs: list[str]) -> list[tuple[Span, Span, Span]]:
    """Cuts three versions of a row of words at every boundary that they share."""
    joints: list[defaultdict[int, list[int]]] = [defaultdict(list), defaultdict(list)]
    for found, side in zip(joints, (ours, theirs), strict=True):
        for old, new in _joints(base, side):
            found[old].append(new)
    mine, other = joints
    # Where words were inserted, one old boundary has become two.
    points = dict.fromkeys(
        (old, end(mine[old]), end(other[old])) for old in sorted(mine.keys() & other) for end in (min, max)
    )
    return [((a[0], b[0]), (a[1], b[1]), (a[2], b[2])) for a, b in pairwise(points)]


def edges(forms: Sequence[str]) -> dict[int, int]:
    """The index of each boundary, by the number of letters before it."""
    return {at: n for n, at in enumerate(accumulate((len(letters(form)) for form in forms), initial=0))}


def _joints(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """The boundaries that two rows of words share, each as its index in both."""
    yield from ((0, 0), (len(old), len(new)))
    same = letters("".join(old)) == letters("".join(new))
    hunks = [("", 0, len(old), 0, len(new))] if same else SequenceMatcher(None, old, new).get_opcodes()
    for _, low, high, start, end in hunks:
        was, now = old[low:high], new[start:end]
        if letters("".join(was)) == letters("".join(now)):
            there = edges(now)
            yield from ((low + n, start + there[at]) for at, n in edges(was).items() if at in there)
        elif len(was) == len(now):
            yield from ((low + n, start + n) for n in range(len(was) + 1))
        else:
            yield from ((low, start), (high, end))


def moved_tree(turn: Turn, spans: Sequence[Span], pieces: Sequence[Sequence[Cell]]) -> TurnTree:
    """The turn's tree, over the pieces that replace these spans of its words."""
    if not turn.phrases:
        return TurnTree()
    starts, ends, blurred, length, forms = {}, {}, set[int](), 0, turn.forms
    for (low, high), piece in zip(spans, pieces, strict=True):
        for index in range(low, high):
            starts[index] = length + min(index - low, len(piece))
            ends[index + 1] = length + (len(piece) if index + 1 == high else min(index + 1 - low, len(piece)))
        if forms[low:high] != forms_of(piece):
            blurred.update(range(low + 1, high))
        length += len(piece)
    moved = [phrase._replace(start=starts[phrase.start], end=ends[phrase.end]) for phrase in turn.phrases]
    root = turn.phrases[0]
    if (root.start, root.end) == (0, len(forms)):
        moved[0] = moved[0]._replace(start=0, end=length)
    phrases = tuple(phrase for phrase in moved if phrase.start < phrase.end)
    whole = turn.complete and bool(phrases) and not any(blurred & {p.start, p.end} for p in turn.phrases)
    return TurnTree(phrases, whole, turn.tree_stamp if whole else None)
