"""Finds some words again in a turn that may have been edited since."""

from bisect import bisect_left

from hualun.core.editing.annotation_edits import in_new_text, on_whole_words
from hualun.core.editing.turn_edits import surviving_words
from hualun.core.turns import Turn, Word


def moved(old: str, start: int, end: int, new: str) -> int | None:
    """Where old[start:end] starts in the new text, if the edit left it alone."""
    return start if old == new else surviving_words(Turn(old, (Word(start, end),)), new).get(0)


def with_annotations_of(source: Turn, turn: Turn) -> Turn:
    """The turn with the annotations of another version of it, in place of its own."""
    kept = surviving_words(source, turn.text) if source.annotations and source.text != turn.text else {}
    return on_whole_words(turn._replace(annotations=in_new_text(source, turn.text, kept)))


def words_now(old: str, start: int, end: int, turn: Turn) -> range | None:
    """The indices of the words that now cover exactly what was old[start:end]."""
    if (now := moved(old, start, end, turn.text)) is None:
        return None
    first, after = (
        bisect_left(turn.words, at, key=lambda word: word.start) for at in (now, now + end - start)
    )
    whole = first < after and (turn.words[first].start, turn.words[after - 1].end) == (now, now + end - start)
    return range(first, after) if whole else None
