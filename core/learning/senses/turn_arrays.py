"""Turns with their words' lexicon entries looked up: what a sense model reads.

Scores have a row for each word, and a column for each sense of the model's inventory. A word may also list
senses that the inventory lacks. These are its *extra* senses. They take further columns, which mean something
else in each row, so a large tag set costs nothing at the words that do not list it.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Corpus, Flags, Floats, Ints, Listing
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.learning.network.recurrence import Sequences
from hualun.core.learning.network.training import in_groups, spans, split_long
from hualun.core.learning.senses.inventory import Inventory
from hualun.core.tags import TagIds

BLOCK, _SAMPLE = 2048, 10_000
"""Words. There are fewer where the senses are so many that a score for each would take long."""
_MANY_SENSES = 250
_LONGEST_TRAINING_TURN = 120
_NO_SENSE = -1e4
"""The score in a column for which a word has no extra sense."""


@dataclass(frozen=True)
class EntryArrays:
    """The listed senses of some distinct words. Word i owns senses[starts[i]:starts[i + 1]]."""

    forms: list[str]
    starts: Ints
    senses: Ints
    """Their columns."""
    pairs: Ints
    inventory: Inventory

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.starts)

    @cached_property
    def owners(self) -> Ints:
        """For each sense, its word."""
        return np.arange(len(self.forms)).repeat(self.sizes)


class ExtraSenses(NamedTuple):
    """The listed senses that the inventory lacks, with a row for each."""

    words: Ints
    columns: Ints
    pairs: Ints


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
        sizes = np.array([len(entry) for entry in listed], np.int64)
        starts = np.append(0, sizes.cumsum())
        senses = np.array([inventory.numbers.get(pair, -1) for pair in pairs], np.int64)
        extra = senses < 0
        earlier = extra.cumsum() - extra
        senses[extra] = len(inventory) + (earlier - earlier[starts[:-1].repeat(sizes)])[extra]
        entries = EntryArrays(forms, starts, senses, np.array(pairs, np.int64).reshape(-1, 2), inventory)
        return TurnArrays(entries, form, np.stack([corpus.pos, corpus.sem], axis=1), corpus.lengths)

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
    def listed_cells(self) -> tuple[Ints, Ints]:
        """The row and the column of each of those senses."""
        words, places = self.listed
        return words, self.entries.senses[places]

    @cached_property
    def is_new(self) -> Flags:
        """For each word, whether the lexicon lacks it."""
        new: Flags = self.entries.sizes[self.form] == 0
        return new

    @cached_property
    def is_ambiguous(self) -> Flags:
        """For each listed sense of each word, whether the word has others."""
        ambiguous: Flags = self.entries.sizes[self.form[self.listed[0]]] > 1
        return ambiguous

    def new_forms(self) -> list[str]:
        """The words that the lexicon lacks, in order."""
        return [self.entries.forms[form] for form in self.form[self.is_new].tolist()]

    @cached_property
    def extras(self) -> ExtraSenses:
        words, columns = self.listed_cells
        extra = np.flatnonzero(columns >= len(self.entries.inventory))
        return ExtraSenses(words[extra], columns[extra], self.entries.pairs[self.listed[1][extra]])

    @cached_property
    def width(self) -> int:
        """How many columns the scores have."""
        return int(self.extras.columns.max(initial=len(self.entries.inventory) - 1)) + 1

    @cached_property
    def is_listed(self) -> Flags:
        """A row for each word and a column for each sense."""
        flags = np.zeros((len(self.form), self.width), np.bool_)
        flags[self.listed_cells] = True
        return flags

    @cached_property
    def is_confirmed(self) -> Flags:
        """For each listed sense of each word, whether it agrees with the word's confirmed tags."""
        words, places = self.listed
        return _agree(self.tags[words], self.entries.pairs[places])

    @cached_property
    def right_cells(self) -> tuple[Ints, Ints]:
        """The rows and columns of the senses that agree with what is confirmed.

        A word that has only a POS agrees with each listed sense of that POS, or else with every such sense.
        """
        words, columns = (indices[self.is_confirmed] for indices in self.listed_cells)
        unlisted = (self.tags[:, 0] | self.tags[:, 1]) != 0
        unlisted[words] = False
        others = np.flatnonzero(unlisted)
        rows, senses = np.nonzero(_agree(self.tags[others, None], self.entries.inventory.pairs))
        return np.append(words, others[rows]), np.append(columns, senses)

    def is_right(self) -> Flags:
        """Those cells, as flags like `is_listed`."""
        right = np.zeros((len(self.form), self.width), np.bool_)
        right[self.right_cells] = True
        return right

    def column_of(self, word: int, pair: TagIds) -> int:
        """The column of one of a word's candidates."""
        extras = self.extras
        for column in extras.columns[(extras.words == word) & (extras.pairs == pair).all(axis=1)]:
            return int(column)
        if pair not in self.entries.inventory.numbers:
            raise HualunError(tr("The model has no score for that sense of this word."))
        return self.entries.inventory.numbers[pair]

    def pairs_in(self, columns: Ints) -> Ints:
        """The tags of the sense that each word has in its one of these columns."""
        pairs, extras = self.entries.inventory.pairs.take(columns, axis=0, mode="clip"), self.extras
        taken = columns[extras.words] == extras.columns
        pairs[extras.words[taken]] = extras.pairs[taken]
        return pairs

    def with_extras(self, scores: Floats, extra_scores: Floats) -> Floats:
        """Scores for all columns, from those of the inventory's senses and those of the extra senses."""
        if not len(self.extras.words):
            return scores
        whole = np.full((len(scores), self.width), _NO_SENSE, scores.dtype)
        whole[:, : scores.shape[1]] = scores
        whole[self.extras.words, self.extras.columns] = extra_scores
        return whole

    def sum_over_tags(self, tag_scores: Floats) -> Floats:
        """Each sense's score as the sum of its tags'. A tag that the model does not know adds nothing."""
        inventory, (words, _, pairs) = self.entries.inventory, self.extras
        scores = tag_scores @ inventory.tag_matrix.T
        if not len(words):
            return scores
        columns = inventory.tag_columns(pairs)
        known = columns < inventory.tag_count
        return self.with_extras(scores, (tag_scores[words[:, None], columns * known] * known).sum(axis=1))

    def sum_over_senses(self, values: Floats) -> Floats:
        """For each tag, the sum over the senses that have it: the transpose of `sum_over_tags`."""
        inventory, (words, columns, pairs) = self.entries.inventory, self.extras
        sums = values[:, : len(inventory)] @ inventory.tag_matrix
        if len(words):
            sums += inventory.sum_by_tag(len(sums), words, pairs, values[words, columns])
        return sums

    def texts(self) -> tuple[list[str], Ints]:
        """Each turn's words joined without spaces, and each word's length."""
        words = [self.entries.forms[form] for form in self.form.tolist()]
        bounds = pairwise([*self._starts.tolist(), len(words)])
        return ["".join(words[start:end]) for start, end in bounds], np.array(list(map(len, words)), np.int64)

    def words_of(self, turns: Ints) -> Ints:
        return spans(self._starts[turns], self.lengths[turns])

    def take(self, turns: Ints) -> "TurnArrays":
        words = self.words_of(turns)
        return TurnArrays(self.entries, self.form[words], self.tags[words], self.lengths[turns])

    def with_any(self, entries: Flags) -> "TurnArrays":
        """The turns that hold a word of these entries."""
        return self.take(np.unique(np.arange(len(self.lengths)).repeat(self.lengths)[entries[self.form]]))

    def blinded(self) -> "TurnArrays":
        """A copy without the confirmed tags, which a model would read off a word's neighbours."""
        return replace(self, tags=np.zeros_like(self.tags))

    def listing_only(self, kept: Flags) -> "TurnArrays":
        """The same words, with only these of their entries' senses."""
        old = self.entries
        starts = np.append(0, kept.cumsum())[old.starts]
        entries = replace(old, starts=starts, senses=old.senses[kept], pairs=old.pairs[kept])
        return replace(self, entries=entries)

    def only(self, words: Ints) -> "TurnArrays":
        """These words out of their context, each as a turn."""
        form = self.form[words]
        return TurnArrays(self.entries, form, self.tags[words], np.ones_like(form))

    def blocks(self, words: int = BLOCK) -> list["TurnArrays"]:
        """The turns in order, in pieces that bound the memory and time of one step."""
        groups = in_groups(np.arange(len(self.lengths)), self.lengths, self._scaled(words))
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


def _agree(tags: Ints, pairs: Ints) -> Flags:
    """Whether a pair has all the confirmed tags, of which there is at least one."""
    pos, sem = tags[..., 0], tags[..., 1]
    same_pos, same_sem = (pairs[:, 0] == pos) | (pos == 0), (pairs[:, 1] == sem) | (sem == 0)
    agree: Flags = same_pos & same_sem & ((pos | sem) != 0)
    return agree


def joined(*corpora: Corpus) -> Corpus:
    """The turns of these corpora, one after another."""
    index: dict[str, int] = {}
    form = [index.setdefault(c.forms[i], len(index)) for c in corpora for i in c.form.tolist()]
    names = ("pos", "sem", "segmented", "lengths", "turn_ids", "dialog_ids")
    columns = {name: np.concatenate([getattr(corpus, name) for corpus in corpora]) for name in names}
    trees = [tree for corpus in corpora for tree in corpus.trees]
    return Corpus(list(index), np.array(form, np.int64), trees=trees, **columns)
