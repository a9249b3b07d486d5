"""Turns with their words' lexicon entries looked up: what a sense model reads."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from hualun.core.corpus import Corpus, Flags, Ints, Listing
from hualun.core.learning.network.recurrence import Sequences
from hualun.core.learning.network.training import in_groups, spans, split_long
from hualun.core.learning.senses.inventory import Inventory

_BLOCK, _SAMPLE = 2048, 10_000
"""Words. There are fewer where the senses are so many that a score for each would take long."""
_MANY_SENSES = 250
_LONGEST_TRAINING_TURN = 120


@dataclass(frozen=True)
class EntryArrays:
    """The listed senses of some distinct words. Word i owns senses[starts[i]:starts[i + 1]]."""

    forms: list[str]
    starts: Ints
    senses: Ints
    """Their numbers in the inventory."""
    inventory: Inventory
    """The model's, followed by any senses that only these entries have."""

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.starts)


@dataclass(frozen=True)
class TurnArrays:
    """Turns with their lexicon entries, as arrays."""

    entries: EntryArrays
    form: Ints
    """For each word, its index in the entries."""
    tags: Ints
    """For each word, the ids of its confirmed POS and semantic class."""
    lengths: Ints

    @staticmethod
    def of(corpus: Corpus, listing: Listing, inventory: Inventory) -> "TurnArrays":
        """Looks up only the words of these turns, however large the lexicon is."""
        used, form = np.unique(corpus.form, return_inverse=True)
        forms = [corpus.forms[index] for index in used.tolist()]
        listed = [listing.get(word, ()) for word in forms]
        pairs = list(chain.from_iterable(listed))
        inventory = inventory.including(pairs)
        starts = np.cumsum([0, *map(len, listed)])
        senses = np.array([inventory.numbers[pair] for pair in pairs], np.int64)
        tags = np.stack([corpus.pos, corpus.sem], axis=1)
        return TurnArrays(EntryArrays(forms, starts, senses, inventory), form, tags, corpus.lengths)

    @cached_property
    def sequences(self) -> Sequences:
        return Sequences(self.lengths)

    @cached_property
    def _starts(self) -> Ints:
        starts: Ints = self.lengths.cumsum() - self.lengths
        return starts

    @cached_property
    def listed(self) -> tuple[Ints, Ints]:
        """Each listed sense of each word: the word, and the sense's place in the entries."""
        sizes = self.entries.sizes[self.form]
        return np.arange(len(sizes)).repeat(sizes), spans(self.entries.starts[self.form], sizes)

    @cached_property
    def is_listed(self) -> Flags:
        """A row for each word and a column for each sense."""
        flags = np.zeros((len(self.form), len(self.entries.inventory)), np.bool_)
        words, places = self.listed
        flags[words, self.entries.senses[places]] = True
        return flags

    def is_right(self) -> Flags:
        """Like `is_listed`, the senses that agree with what is confirmed.

        A word that has only a POS agrees with each listed sense of that POS, or else with every such sense.
        """
        pairs = self.entries.inventory.pairs
        pos, sem = self.tags[:, :1], self.tags[:, 1:]
        right: Flags = (pairs[:, 0] == pos) & (pairs[:, 1] == sem)
        half = np.flatnonzero((pos == 0) != (sem == 0))
        agrees = np.where(sem[half] == 0, pairs[:, 0] == pos[half], pairs[:, 1] == sem[half])
        listed = agrees & self.is_listed[half]
        right[half] = np.where(listed.any(axis=1, keepdims=True), listed, agrees)
        return right

    def words_of(self, turns: Ints) -> Ints:
        return spans(self._starts[turns], self.lengths[turns])

    def take(self, turns: Ints) -> "TurnArrays":
        words = self.words_of(turns)
        return TurnArrays(self.entries, self.form[words], self.tags[words], self.lengths[turns])

    def blocks(self) -> list["TurnArrays"]:
        """The turns in order, in pieces that bound the memory and time of one step."""
        groups = in_groups(np.arange(len(self.lengths)), self.lengths, self._scaled(_BLOCK))
        return [self.take(turns) for turns in groups] if len(groups) > 1 else [self]

    def sample(self, rng: np.random.Generator) -> "TurnArrays":
        """Enough random turns to measure on, or all of them."""
        order, words = rng.permutation(len(self.lengths)), self._scaled(_SAMPLE)
        return self.take(np.sort(order[: self.lengths[order].cumsum().searchsorted(words) + 1]))

    def for_training(self) -> "TurnArrays":
        """Cuts up very long turns, which would each be one huge batch."""
        return replace(self, lengths=split_long(self.lengths, _LONGEST_TRAINING_TURN))

    def _scaled(self, words: int) -> int:
        return int(words / np.clip(len(self.entries.inventory) / _MANY_SENSES, 1, 8))


def joined(*corpora: Corpus) -> Corpus:
    """The turns of these corpora, one after another."""
    index: dict[str, int] = {}
    form = [index.setdefault(c.forms[i], len(index)) for c in corpora for i in c.form.tolist()]
    names = ("pos", "sem", "segmented", "lengths", "turn_ids", "dialog_ids")
    columns = {name: np.concatenate([getattr(corpus, name) for corpus in corpora]) for name in names}
    trees = [tree for corpus in corpora for tree in corpus.trees]
    return Corpus(list(index), np.array(form, np.int64), trees=trees, **columns)
