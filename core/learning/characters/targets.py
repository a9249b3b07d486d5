"""What a corpus confirms about each of its characters, and how those are dealt out for training."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Corpus, Flags, Ints
from hualun.core.i18n import mark
from hualun.core.learning.characters.banks import corpus_blocks
from hualun.core.learning.characters.scores import score_cuts
from hualun.core.learning.characters.window import Characters
from hualun.core.learning.contract import PREPARING, Job, Work
from hualun.core.learning.network.keys import Keys
from hualun.core.learning.network.recurrence import Sequences
from hualun.core.learning.network.training import spans, split_long

PosIndices = NDArray[np.int32]
"""POS tags, each as its place among those that a model knows. 0 stands for none."""

PLACES = 4
"""A character is inside its piece (0), starts it (1), ends it (2), or is all of it (3)."""
MOST_HELD_OUT = 10_000
"""This many characters tell well enough when to stop."""
_LONGEST_STRETCH = 128
_LONGEST_PHRASE = 30


def places(lengths: Ints) -> Ints:
    """Each character's place in its piece, for pieces of these lengths."""
    pieces = Sequences(lengths)
    found: Ints = (pieces.step == 0) + 2 * (pieces.remaining == 0)
    return found


@dataclass(frozen=True)
class Gold:
    """The training targets. The arrays other than `tags` have a row for each character."""

    job: Job
    tags: Ints
    """The POS ids in order, after a 0."""
    characters: Characters
    confirmed: Flags
    """Whether the boundaries of its word are confirmed."""
    levels: NDArray[np.int8]
    """Its place in its word, and for a chunker then in its chunk."""
    pos: PosIndices
    word_length: NDArray[np.int32]
    """That of the word that starts at it, or 0."""
    phrase_lengths: NDArray[np.int32]
    """Bit n is set if a phrase of n characters starts at it."""
    labels: NDArray[np.int32]
    """Those of the innermost phrases that start at it, hold it and end at it, numbered from 1."""

    @classmethod
    def of(cls, corpus: Corpus, job: Job) -> Work[Self]:
        tags = np.union1d(corpus.pos, [0])
        texts: list[str] = []
        labels: dict[str, int] = {}
        blocks = []
        for block in corpus_blocks(corpus):
            turns = block.turns()
            texts += map("".join, turns)
            lengths = np.array([len(word) for words in turns for word in words], np.int64)
            blocks.append(_columns(block, lengths, job, tags, labels))
            yield PREPARING
        characters = Characters(texts)
        yield PREPARING
        return cls(job, tags, characters, *map(np.concatenate, zip(*blocks, strict=True)))

    @cached_property
    def stretches(self) -> Ints:
        """The lengths of the turns, with long ones cut up, so that each fits in a batch."""
        return split_long(self.characters.sequences.lengths, _LONGEST_STRETCH)

    @cached_property
    def _stretch_starts(self) -> Ints:
        starts: Ints = self.stretches.cumsum() - self.stretches
        return starts

    def rows(self, stretches: Ints) -> Ints:
        """The characters of these stretches."""
        return spans(self._stretch_starts[stretches], self.stretches[stretches])

    def confirmed_strings(self, longest: int) -> Iterator[Keys]:
        """Like `Characters.strings`, without those that reach into unconfirmed words."""
        confirmed = self.confirmed
        for more, keys in enumerate(self.characters.strings(longest)):
            confirmed = confirmed & np.roll(self.confirmed, -more)
            yield keys * confirmed

    def sampled_turns(self, size: int, rng: np.random.Generator) -> Ints:
        """Turns drawn until they have `size` characters, in order."""
        lengths = self.characters.sequences.lengths
        drawn = rng.permutation(len(lengths))
        return np.sort(drawn[: lengths[drawn].cumsum().searchsorted(size) + 1])

    def take(self, turns: Ints) -> tuple["Gold", Ints]:
        """These turns, and the rows here that they come from."""
        lengths = self.characters.sequences.lengths
        rows = spans((lengths.cumsum() - lengths)[turns], lengths[turns])
        characters = Characters([self.characters.texts[turn] for turn in turns.tolist()])
        columns = self.confirmed, self.levels, self.pos, self.word_length, self.phrase_lengths, self.labels
        taken: list[Any] = [column.take(rows, axis=0) for column in columns]
        return Gold(self.job, self.tags, characters, *taken), rows

    def scores(self, rows: Ints, cuts: Flags) -> dict[str, float]:
        """How well the cuts after these characters match the confirmed ones; the job's main score first."""
        counted = self.confirmed[rows]
        if not counted.any():
            return {}
        rows, cuts = rows[counted], cuts[counted]
        gold = self.levels[rows, -1] >= 2
        # No piece reaches over the end of a turn, or over characters that were left out.
        certain = (self.characters.sequences.remaining[rows] == 0) | (np.diff(rows, append=-1) != 1)
        expected, found = ([(np.flatnonzero(c | certain) + 1).tolist()] for c in (gold, cuts))
        text = "".join(map(chr, self.characters.codes[rows].tolist()))
        characters, f1 = score_cuts(expected, found, [text], self.job)
        if self.job == "words":
            return {mark("word F1"): f1, mark("characters"): characters}
        return {"characters": characters, mark("chunk F1"): f1}


def _columns(
    corpus: Corpus, lengths: Ints, job: Job, tags: Ints, numbers: dict[str, int]
) -> tuple[NDArray[Any], ...]:
    """Gold's arrays for words of these lengths. Labels that are new are added to `numbers`."""
    offsets = np.append(0, lengths.cumsum())
    word_length, phrase_lengths = np.zeros((2, offsets[-1]), np.int32)
    word_length[offsets[:-1]] = lengths
    labels = np.zeros((offsets[-1], 3), np.int32)
    levels = [places(lengths)]
    at, chunk_ends = offsets.tolist(), []
    for first, tree in zip(corpus.starts.tolist(), corpus.trees, strict=False):
        if tree:
            chunk_ends += [at[first + end] for _, end in tree.chunks]
            for first_word, end_word, label in tree.phrases:
                start, end = at[first + first_word], at[first + end_word]
                number = numbers.setdefault(label, len(numbers) + 1)
                labels[start, 0] = labels[start:end, 1] = labels[end - 1, 2] = number
                if end - start <= _LONGEST_PHRASE:
                    phrase_lengths[start] |= 1 << (end - start)
    if job == "chunks":
        levels.append(places(np.diff(chunk_ends, prepend=0)))
    # A complete tree confirms the words under it.
    confirmed = (corpus.segmented | (job == "chunks")).repeat(lengths)
    pos = tags.searchsorted(corpus.pos).astype(np.int32).repeat(lengths)
    return confirmed, np.stack(levels, axis=1).astype(np.int8), pos, word_length, phrase_lengths, labels
