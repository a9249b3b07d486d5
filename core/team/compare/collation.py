"""Sets the annotators' versions of a passage side by side, and finds where they differ."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from hualun.core.team.clusters import Cluster, clusters
from hualun.core.team.compare.aligning import ANCHOR_LETTERS
from hualun.core.team.compare.diffing import matching_blocks
from hualun.core.team.compare.transcripts import Transcript, tagged_words, tags_agree
from hualun.core.team.differences import DifferenceKind, Passage, letters_of
from hualun.core.trees import Span
from hualun.core.turns import Phrase


class Dispute(NamedTuple):
    kind: DifferenceKind
    span: Span
    """Its columns."""
    files: Sequence[int]
    """The annotators who have a version of it."""


class Collation:
    """The versions of one passage in shared columns."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.texts = {file: letters_of(turns) for file, turns in passage.items() if turns}
        self.letters, self._columns = _lay_out(sorted(set(self.texts.values())))
        """The letter in each column."""
        self.retyped = len(self._columns) > 1
        self.transcripts = {
            file: Transcript(passage[file], self._columns[text] if self.retyped else None)
            for file, text in self.texts.items()
        }
        """For each annotator who has the passage."""

    @cached_property
    def _shared_columns(self) -> list[int]:
        return sorted(set.intersection(*map(set, self._columns.values())))

    @cached_property
    def text_disputes(self) -> list[Span]:
        """The columns that some version lacks, widened to whole words in every version."""
        if not self.retyped:
            return []
        shared, gaps = set(self._shared_columns), []
        for in_all, run in groupby(range(len(self.letters)), key=shared.__contains__):
            if not in_all:
                columns = list(run)
                gaps.append((columns[0], columns[-1] + 1))
        words = [span for transcript in self.transcripts.values() for span in transcript.spans]
        return [span for span, _ in clusters([*gaps, *words]) if not shared.issuperset(range(*span))]

    def word_clusters(self) -> Iterator[Cluster]:
        """The runs of overlapping confirmed words, outside the disputes about the text."""
        disputed = {column for span in self.text_disputes for column in range(*span)}
        spans = (span for transcript in self.transcripts.values() for span in transcript.words)
        return clusters((start, end) for start, end in spans if start not in disputed)

    def turn_breaks(self, transcript: Transcript) -> list[int]:
        """Where its later turns start, in a measure that retyping does not change."""
        return [self._shared_before(transcript.columns[at]) for at in transcript.turn_offsets[1:-1]]

    def brackets(self, transcript: Transcript) -> list[Phrase]:
        """Its brackets, in a measure that retyping does not change."""
        if not self.retyped:
            return transcript.brackets
        return [
            bracket._replace(start=self._shared_before(bracket.start), end=self._shared_before(bracket.end))
            for bracket in transcript.brackets
        ]

    def trees(self) -> dict[int, list[Phrase]]:
        """The brackets of each annotator whose trees are complete."""
        return {file: self.brackets(each) for file, each in self.transcripts.items() if each.complete}

    def disputes(self) -> Iterator[Dispute]:
        """Yields them in the order in which they are best settled."""
        transcripts, whole = self.transcripts, (0, len(self.letters))
        breaks = {tuple(self.turn_breaks(each)) for each in transcripts.values()}
        if len(transcripts) < len(self.passage) or len(breaks) > 1:
            yield Dispute("turns", whole, list(self.passage))
        if len(breaks) == 1:
            rows = zip(*(each.turns for each in transcripts.values()), strict=True)
            if any(len({turn.speaker for turn in row if turn.speaker}) > 1 for row in rows):
                yield Dispute("speaker", whole, list(transcripts))
        for span in self.text_disputes:
            yield Dispute("text", span, list(transcripts))
        for span, single in self.word_clusters():
            if not single:
                files = [file for file, each in transcripts.items() if each.confirmed_in(span)]
                yield Dispute("segmentation", span, files)
            elif not tags_agree(words := tagged_words(transcripts, span)):
                yield Dispute("tags", span, list(words))
        trees = self.trees()
        if len(set(map(tuple, trees.values()))) > 1:
            sets = [set(transcripts[file].brackets) for file in trees]
            # The same brackets may still be nested in another order.
            odd = set.union(*sets) - set.intersection(*sets) or sets[0]
            yield Dispute("brackets", (min(p.start for p in odd), max(p.end for p in odd)), list(trees))

    def columns_of(self, text: str) -> Sequence[float]:
        """The columns of one more text. A letter that no annotator has falls between two columns."""
        if columns := self.columns_of_mixture(text):
            return columns
        blocks = matching_blocks(self.letters, text, ANCHOR_LETTERS)
        matched = {block.b + n: block.a + n for block in blocks for n in range(block.size)}
        found: list[float] = []
        last = -1
        for offset in range(len(text)):
            last = matched.get(offset, last)
            found.append(last if offset in matched else last + 0.5)
        return found

    def columns_of_mixture(self, text: str) -> Sequence[int] | None:
        """The columns of a text that has some annotator's wording at each dispute. None for any other."""
        if text in self._columns:
            return self._columns[text]
        edges = [0, *(edge for span in self.text_disputes for edge in span), len(self.letters)]
        # The columns so far, by how many letters of the text they account for.
        partial: dict[int, list[int]] = {0: []}
        for span in pairwise(edges):
            options = sorted(each.columns_in(span) for each in self.transcripts.values())
            partial = {
                offset + len(option): columns + option
                for offset, columns in partial.items()
                for option in options
                if text.startswith("".join(self.letters[column] for column in option), offset)
            }
        return partial.get(len(text))

    def _shared_before(self, column: int) -> int:
        return bisect_left(self._shared_columns, column) if self.retyped else column


def _lay_out(texts: Sequence[str]) -> tuple[str, dict[str, Sequence[int]]]:
    """Gives a string that contains every text as a subsequence, and the columns that each text has in it."""
    merged, *others = texts
    columns: dict[str, Sequence[int]] = {merged: range(len(merged))}
    for text in others:
        letters: list[str] = []
        moved: list[int] = []
        own: list[int] = []
        for old, new, size in (*matching_blocks(merged, text, ANCHOR_LETTERS), (len(merged), len(text), 0)):
            for source, placed, end in ((merged, moved, old), (text, own, new)):
                unmatched = source[len(placed) : end]
                placed += range(len(letters), len(letters) + len(unmatched))
                letters += unmatched
            moved += range(len(letters), len(letters) + size)
            own += range(len(letters), len(letters) + size)
            letters += text[new : new + size]
        columns = {known: [moved[column] for column in held] for known, held in columns.items()} | {text: own}
        merged = "".join(letters)
    return merged, columns
