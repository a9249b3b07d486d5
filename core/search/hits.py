"""A concordance: its lines, sorted, counted and laid out as a table."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from hualun.core.editing.relocating import moved, words_now
from hualun.core.i18n import tr
from hualun.core.tags import pair_name
from hualun.core.turns import Place, Turn

CONTEXT = 40
"""Characters on each side."""

Order = Literal["left", "hit", "right"]
Grouping = Literal["hit", "word", "tag", "pos", "sem", "speaker"]


class Hit(NamedTuple):
    """text[start:end] of a turn as it was when searched. Offsets count code points."""

    turn: int
    dialog: int
    speaker: str
    text: str
    start: int
    end: int
    word: int
    """The index of the target, or without one of the word where the hit starts."""
    word_start: int
    word_end: int
    pos: str
    sem: str
    targeted: bool
    """Whether that word is there to be retagged. Plain text has a target only where it is one whole word."""
    number: int = 0
    """The turn's number in its dialog, from 1, by which the hit is cited."""

    @property
    def place(self) -> Place:
        return Place(self.turn, self.word)

    @property
    def left(self) -> str:
        return self.text[max(self.start - CONTEXT, 0) : self.start]

    @property
    def match(self) -> str:
        return self.text[self.start : self.end]

    @property
    def right(self) -> str:
        return self.text[self.end : self.end + CONTEXT]

    @property
    def form(self) -> str:
        return self.text[self.word_start : self.word_end]

    @property
    def tags(self) -> str:
        return pair_name(self.pos, self.sem)

    def within(self, turn: Turn) -> "Hit | None":
        """The same hit in its turn as that is now. None if its word has been re-cut or typed over."""
        found = words_now(self.text, self.word_start, self.word_end, turn)
        if not found or len(found) > 1:
            return None
        word = turn.words[found.start]
        start = moved(self.text, self.start, self.end, turn.text)
        start, end = (word.start, word.end) if start is None else (start, start + self.end - self.start)
        return Hit(
            turn=turn.id,
            dialog=turn.dialog,
            speaker=turn.speaker,
            text=turn.text,
            start=start,
            end=end,
            word=found.start,
            word_start=word.start,
            word_end=word.end,
            pos=word.pos,
            sem=word.sem,
            targeted=self.targeted,
            number=self.number,
        )


ORDERS: dict[Order, Callable[[Hit], str]] = {
    "left": lambda hit: hit.left.rstrip()[::-1],
    "hit": lambda hit: f"{hit.match}\0{hit.tags}",
    "right": lambda hit: hit.right.lstrip(),
}
GROUPINGS: dict[Grouping, Callable[[Hit], str]] = {
    "hit": lambda hit: hit.match,
    "word": lambda hit: hit.form,
    "tag": lambda hit: hit.tags,
    "pos": lambda hit: hit.pos,
    "sem": lambda hit: hit.sem,
    "speaker": lambda hit: hit.speaker,
}


def sorted_hits(hits: Iterable[Hit], order: Order) -> list[Hit]:
    """A context is read outwards from the hit. Equal lines stay in the order given."""
    return sorted(hits, key=ORDERS[order])


def count_hits(hits: Iterable[Hit], by: Grouping) -> list[tuple[str, int]]:
    """Counts the hits in each group, the most frequent first."""
    return Counter(map(GROUPINGS[by], hits)).most_common()


def table(hits: Iterable[Hit], titles: Mapping[int, str]) -> Iterator[list[object]]:
    """The hits as rows of a table, under a row of headings."""
    yield [
        tr("Dialog"),
        tr("Speaker"),
        tr("Before"),
        tr("Hit"),
        tr("After"),
        tr("Word"),
        tr("POS"),
        tr("Class"),
        tr("Turn"),
    ]
    for hit in hits:
        yield [
            titles.get(hit.dialog, ""),
            hit.speaker,
            hit.left,
            hit.match,
            hit.right,
            hit.form,
            hit.pos,
            hit.sem,
            hit.number,
        ]
