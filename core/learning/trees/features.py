"""What the parser is told about each word and each span, as hashes."""

from functools import cached_property
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Corpus, Ints, Listing
from hualun.core.learning.network.keys import MIXER, Keys, look_up
from hualun.core.learning.network.recurrence import Sequences
from hualun.core.learning.network.training import spans
from hualun.core.learning.trees.pieces import Pieces

BUCKET_BITS = 21
"""A span's features are hashed into a table of this size."""
Buckets = NDArray[np.int32]

_EDGE = np.uint64(1 << 40)
"""Stands for the word or the tag beyond a piece's end."""
_WIDTH_CLASSES = (1, 2, 3, 4, 5, 7, 10, 15)
_LONGEST_PATTERN = 7


class SpanGrid:
    """Numbers the words, the fences (the places round words) and the spans of some pieces."""

    def __init__(self, lengths: Ints) -> None:
        self.lengths, self.words, self.fences = lengths, Sequences(lengths), Sequences(lengths + 1)
        self.first_word: Ints = lengths.cumsum() - lengths
        self.first_fence: Ints = self.first_word + np.arange(len(lengths))

    @cached_property
    def spans(self) -> tuple[Ints, Ints, Ints]:
        """The piece, start and end of every span, in that order."""
        ends = self.words.remaining + 1
        pieces = np.arange(len(self.lengths)).repeat(self.lengths)
        return pieces.repeat(ends), self.words.step.repeat(ends), spans(self.words.step + 1, ends)


class WordFeatures(NamedTuple):
    """A corpus's words as hashes. A `pos` of 0 is none, or one that the model has not seen."""

    form: Keys
    first_character: Keys
    last_character: Keys
    length: Keys
    pos: Keys
    in_long_turn: Keys

    @staticmethod
    def of(corpus: Corpus, listing: Listing, tags: Ints, pieces: Pieces) -> "WordFeatures":
        """The words of these pieces. `tags` holds the ids of the POS tags that the model knows."""
        rows = word_rows(corpus, pieces)
        used, form = np.unique(corpus.form[rows], return_inverse=True)
        forms = [corpus.forms[index] for index in used.tolist()]
        spelling = [(crc32(f.encode()) + 1, ord(f[0]), ord(f[-1]), min(len(f), 4)) for f in forms]
        forms_of, firsts, lasts, lengths = np.array(spelling, np.uint64).reshape(-1, 4)[form].T
        listed = np.array([_only_pos(listing, form) for form in forms], np.int64)[form]
        pos = look_up(tags, np.where(corpus.pos[rows], corpus.pos[rows], listed))
        is_cut = (pieces.lengths < corpus.lengths[pieces.turns]).repeat(pieces.lengths)
        return WordFeatures(forms_of, firsts, lasts, lengths, pos.astype(np.uint64), is_cut.astype(np.uint64))

    def take(self, rows: Ints) -> "WordFeatures":
        return WordFeatures(*(column[rows] for column in self))


def word_rows(corpus: Corpus, pieces: Pieces) -> Ints:
    return spans(corpus.starts[pieces.turns] + pieces.offsets, pieces.lengths)


def known_tags(corpus: Corpus, listing: Listing) -> Ints:
    """The POS tags of a corpus, as `look_up` needs them."""
    listed = [_only_pos(listing, corpus.forms[index]) for index in np.unique(corpus.form).tolist()]
    return np.unique(np.concatenate([[0], corpus.pos, listed]).astype(np.int64))


def word_keys(words: WordFeatures, grid: SpanGrid) -> Keys:
    """A row of features for each word, its POS first."""
    pos = words.pos
    features = _hashed(
        (pos,),
        (words.form,),
        (words.first_character,),
        (words.last_character,),
        (words.length, pos),
        (words.last_character, pos),
        (_neighbours(pos, grid, -1), pos),
        (pos, _neighbours(pos, grid, 1)),
        (words.in_long_turn,),
    )
    features[words.in_long_turn == 0, -1] = 0
    return features


def span_buckets(words: WordFeatures, grid: SpanGrid) -> Buckets:
    """A row of features for each span: the words and tags just inside and outside it, in combination."""
    piece, start, end = grid.spans
    first, last, width = grid.first_word[piece] + start, grid.first_word[piece] + end - 1, end - start
    pos, form = words.pos, words.form
    opening, closing = pos[first], pos[last]
    before, after = _neighbours(pos, grid, -1)[first], _neighbours(pos, grid, 1)[last]
    form_before, form_after = _neighbours(form, grid, -1)[first], _neighbours(form, grid, 1)[last]
    size, rough_size = (
        classes.astype(np.uint64) for classes in (np.searchsorted(_WIDTH_CLASSES, width), width.clip(max=3))
    )
    # All the tags of a short span, in order.
    pattern = np.zeros(len(first), np.uint64)
    for place in range(_LONGEST_PATTERN):
        longer = (pattern + pos.take(first + place, mode="clip") + np.uint64(1)) * MIXER
        pattern = np.where(place < width, longer, pattern)
    pattern[width > _LONGEST_PATTERN] = 0
    features = _hashed(
        (size,),
        (pattern,),
        (pattern, before),
        (pattern, after),
        (pattern, before, after),
        (opening, closing, size),
        (before, after, size),
        (before, opening, closing, rough_size),
        (opening, closing, after, rough_size),
        (before, closing, after, rough_size),
        (before, opening, after, rough_size),
        (before, opening, closing, after, rough_size),
        (form_before, closing, rough_size),
        (form_before, after, rough_size),
        (form[first], closing, rough_size),
        (form[first], after, rough_size),
        (form[last], opening, before),
        (form_after, opening, before),
    )
    return (features >> np.uint64(64 - BUCKET_BITS)).astype(np.int32)


def _only_pos(listing: Listing, form: str) -> int:
    """The POS of a word for which the lexicon has just one. It stands in where none is confirmed."""
    tags = {pos for pos, _ in listing.get(form, ())}
    return tags.pop() if len(tags) == 1 else 0


def _neighbours(values: Keys, grid: SpanGrid, offset: int) -> Keys:
    return np.append(values, _EDGE)[grid.words.neighbours(offset)]


def _hashed(*templates: tuple[Keys, ...]) -> Keys:
    """A column for each combination of values."""
    columns = []
    for number, parts in enumerate(templates, 1):
        key = np.full(len(parts[0]), number, np.uint64) * MIXER
        for part in parts:
            key = (key ^ (key >> np.uint64(29)) ^ part) * MIXER
        columns.append(key)
    return np.stack(columns, axis=1)
