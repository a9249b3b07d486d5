"""One annotator's version of a passage, laid out in columns so that versions can be compared.

A letter is a character other than white space. Letters that are the same in two versions stand in the same
column, so where nobody has retyped anything a column is just a letter's offset.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from hualun.core.team.differences import letters
from hualun.core.trees import Span
from hualun.core.turns import Phrase, Status, Turn, Word


class Transcript:
    """Consecutive turns, whose words and brackets are addressed by columns."""

    def __init__(self, turns: Sequence[Turn], columns: Sequence[int] | None = None) -> None:
        self.turns = turns
        self.forms = [form for turn in turns for form in turn.forms]
        self.all_words = [word for turn in turns for word in turn.words]
        self.word_offsets = list(accumulate((len(letters(form)) for form in self.forms), initial=0))
        """How many letters precede each word, and the end."""
        self.first_words = list(accumulate((len(turn.words) for turn in turns), initial=0))
        """How many words precede each turn, and the end."""
        self.columns = range(self.word_offsets[-1]) if columns is None else columns
        """The column of each letter."""
        self.spans = list(pairwise(self.word_offsets))
        """The columns of each word."""
        if columns is not None:
            self.spans = [(columns[start], columns[end - 1] + 1) for start, end in self.spans]
        self.words = {
            span: word
            for span, word in zip(self.spans, self.all_words, strict=True)
            if word.status != Status.SUGGESTED
        }
        """The words whose boundaries are confirmed, by their columns."""

    @property
    def turn_offsets(self) -> list[int]:
        """How many letters precede each turn, and the end."""
        return [self.word_offsets[index] for index in self.first_words]

    @property
    def complete(self) -> bool:
        """Whether every turn has a complete tree."""
        return bool(self.turns) and all(turn.complete for turn in self.turns)

    @cached_property
    def brackets(self) -> list[Phrase]:
        """The phrases of all turns, with columns in the place of word indices."""
        return [
            phrase._replace(
                start=self.spans[first + phrase.start][0], end=self.spans[first + phrase.end - 1][1]
            )
            for turn, first in zip(self.turns, self.first_words, strict=False)
            for phrase in turn.phrases
        ]

    def offset(self, column: int) -> int:
        """How many letters stand before this column."""
        return bisect_left(self.columns, column)

    def columns_in(self, span: Span) -> list[int]:
        start, end = span
        return list(self.columns[self.offset(start) : self.offset(end)])

    def word_range(self, span: Span) -> range:
        """The indices of the words that touch these columns."""
        start, end = map(self.offset, span)
        return range(bisect_right(self.word_offsets, start) - 1, bisect_left(self.word_offsets, end))

    def turn_index(self, word: int) -> int:
        """The turn that holds this word. The end of the transcript is in the last."""
        return min(bisect_right(self.first_words, word), len(self.turns)) - 1

    def confirmed_in(self, span: Span) -> dict[Span, Word]:
        touching = (self.spans[index] for index in self.word_range(span))
        return {each: self.words[each] for each in touching if each in self.words}

    def fully_confirmed_words(self, span: Span) -> int:
        """How many words touch these columns, or 0 unless the boundaries of all are confirmed."""
        count = len(self.word_range(span))
        return count if count == len(self.confirmed_in(span)) else 0


def tagged_words(transcripts: Mapping[int, Transcript], span: Span) -> dict[int, Word]:
    """The word in these columns, for each annotator who has confirmed its tags."""
    return {
        file: word for file, each in transcripts.items() if (word := each.words.get(span)) and word.confirmed
    }


def tags_agree(words: Mapping[int, Word]) -> bool:
    """Whether no two words have different tags. 我/r says nothing against 我/r/person."""
    given = words.values()
    return len({w.pos for w in given if w.pos}) < 2 and len({w.sem for w in given if w.sem}) < 2
