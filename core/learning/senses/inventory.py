"""The tags and senses that a model knows, numbered."""

from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cached_property
from heapq import nsmallest
from itertools import chain

import numpy as np

from hualun.core.corpus import Corpus, Floats, Ints, Listing
from hualun.core.learning.contract import Arrays
from hualun.core.learning.network import saved
from hualun.core.tags import TagIds

POS, SEM = 0, 1
NETWORKS = ("POS", "semantic")
_SIDES = ("pos", "sem")
_MOST_DENSE_TAGS = 200
_UNUSED_SENSES = 48


@dataclass(frozen=True)
class Inventory:
    """The tags and senses that a model knows, numbered."""

    tags: tuple[Ints, Ints]
    """The ids of the POS and of the semantic classes, in order: a network has a column for each."""
    pairs: Ints
    """A row for each sense: the ids of its POS and its semantic class."""

    @staticmethod
    def of(corpus: Corpus, listing: Listing) -> "Inventory":
        """Every pair that some entry has, and any other that the corpus needs."""
        return Inventory._of_pairs(_used_pairs(corpus), set(chain.from_iterable(listing.values())))

    @staticmethod
    def in_use(corpus: Corpus, listing: Listing) -> "Inventory":
        """The pairs that the corpus uses, and of the others only a few that the most entries have.

        Each costs time at every word. The rest cost time only at the words that list them.
        """
        used, entries = _used_pairs(corpus), Counter(chain.from_iterable(listing.values()))
        unused = nsmallest(
            max(_UNUSED_SENSES, len(used) // 4), entries.keys() - used, lambda pair: (-entries[pair], pair)
        )
        return Inventory._of_pairs(used, {*(entries.keys() & used), *unused})

    @staticmethod
    def _of_pairs(used: Set[TagIds], listed: Set[TagIds]) -> "Inventory":
        # A word with a POS alone needs no sense of its own if some sense has that POS.
        covered = {half for pos, sem in listed | used if pos and sem for half in ((pos, 0), (0, sem))}
        pairs = np.array(sorted({*listed, *(used - covered - {(0, 0)})}), np.int64)
        pos, sem = (np.unique(ids[ids != 0]) for ids in pairs.T)
        return Inventory((pos, sem), pairs)

    @staticmethod
    def load(arrays: Arrays) -> "Inventory":
        pos, sem = (saved.keys(arrays, name)[1:].astype(np.int64) for name in _SIDES)
        pairs = saved.array(arrays, "pairs", np.int64, None, 2)
        inventory = Inventory((pos, sem), pairs)
        saved.require(len(pos) + len(sem) and len(inventory.numbers) == len(pairs), "pairs")
        return inventory

    def arrays(self) -> Arrays:
        tags = {
            name: np.append(0, ids).astype(np.uint64) for name, ids in zip(_SIDES, self.tags, strict=True)
        }
        return {**tags, "pairs": self.pairs}

    def __len__(self) -> int:
        return len(self.pairs)

    @cached_property
    def numbers(self) -> dict[TagIds, int]:
        return {(pos, sem): number for number, (pos, sem) in enumerate(self.pairs.tolist())}

    @cached_property
    def columns(self) -> tuple[Ints, Ints]:
        """Each sense's POS column and semantic column."""
        return self.column(POS, self.pairs[:, POS]), self.column(SEM, self.pairs[:, SEM])

    @property
    def tag_count(self) -> int:
        return sum(map(len, self.tags))

    @cached_property
    def tag_matrix(self) -> Floats:
        """A row for each sense and a column for each POS and then each class, with 1 under its tags."""
        senses = np.arange(len(self))
        return _compact(self.sum_by_tag(len(self), senses, self.pairs, np.ones(len(self), np.float32)))

    def tag_columns(self, pairs: Ints) -> Ints:
        """For each pair, its two columns of `tag_matrix`. An unknown tag gets the one after the last."""
        pos, sem = self.column(POS, pairs[:, POS]), self.column(SEM, pairs[:, SEM])
        pos[pos == len(self.tags[POS])] = self.tag_count
        return np.array([pos, sem + len(self.tags[POS])]).T

    def sum_by_tag(self, count: int, rows: Ints, pairs: Ints, values: Floats) -> Floats:
        """`count` rows with a column for each tag. Each value is added in its row, under its pair's tags."""
        width = self.tag_count + 1
        sums = np.zeros(count * width, values.dtype)
        np.add.at(sums, (rows[:, None] * width + self.tag_columns(pairs)).ravel(), values.repeat(2))
        return sums.reshape(count, width)[:, :-1]

    def column(self, side: int, ids: Ints) -> Ints:
        """No tag, and a tag that is new to the model, get the column after the last."""
        tags = self.tags[side]
        found = tags.searchsorted(ids)
        return np.where(np.concatenate([tags, [0]])[found] == ids, found, len(tags))

    def including(self, pairs: Iterable[TagIds]) -> "Inventory":
        """The same tags and senses, and then any of these senses that are new."""
        new = sorted(set(pairs).difference(self.numbers))
        return Inventory(self.tags, np.concatenate([self.pairs, new])) if new else self


def _used_pairs(corpus: Corpus) -> set[TagIds]:
    pos, sem = (np.unique_counts(ids).values for ids in (corpus.pos, corpus.sem))
    cells = np.bincount(pos.searchsorted(corpus.pos) * len(sem) + sem.searchsorted(corpus.sem))
    rows, columns = np.divmod(np.flatnonzero(cells), len(sem))
    return set(zip(pos[rows].tolist(), sem[columns].tolist(), strict=True))


def _compact(matrix: Floats) -> Floats:
    """With hundreds of tags, products with a sparse matrix are far quicker. It is good for nothing else."""
    if matrix.shape[1] <= _MOST_DENSE_TAGS:
        return np.ascontiguousarray(matrix)
    from scipy.sparse import csr_array

    sparse: Floats = csr_array(matrix)
    return sparse
