"""The word and phrase banks as the default model reads them: counts for each string of the training text.

Banks know every word of the text that they were counted on, so a network that read them there would
trust them too much. It is trained on counts that leave out the part of the corpus that it is reading.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Flags, Floats, Ints
from hualun.core.learning.characters.targets import Gold, PosIndices
from hualun.core.learning.contract import PREPARING, Job, Work
from hualun.core.learning.network.keys import Keys, look_up

Bytes = NDArray[np.int8]
"""Inputs in steps of 1 / UNIT, at a quarter of the memory of floats."""

UNIT = 32
PARTS = 20
"""Parts are unbroken, so that the words of one topic are new to the network together."""
_STRINGS_AT_ONCE = 60_000
_FEWEST_SIGHTINGS = {1: 1, 2: 1, 3: 2}
"""By length, how often a string that is no word or phrase must occur to be kept. Longer ones never are."""
_CHARACTERS_A_SIGHTING = 400_000
"""For each so many characters, a string that is no word needs another sighting: the banks stay small."""


class Evidence(NamedTuple):
    """What the banks say of some strings. All is 0 for one that they do not know."""

    inputs: Bytes
    pos: PosIndices


class StringCounts(NamedTuple):
    """The banks: each known string's key, its inputs to the network, and its commonest POS."""

    keys: Keys
    inputs: Bytes
    pos: PosIndices

    def evidence(self, keys: Keys) -> Evidence:
        rows = look_up(self.keys, keys)
        return Evidence(self.inputs.take(rows, axis=0), self.pos[rows])


def as_bytes(values: NDArray[np.floating]) -> Bytes:
    return np.asarray(np.rint(np.clip(values * UNIT, -127, 127)), np.int8)


def count(gold: Gold, longest: int, wanted: Ints) -> Work[tuple[StringCounts, Evidence]]:
    """The tally of the whole text; and what the other parts say of the strings at the `wanted` characters."""
    size, inputs = len(gold.characters), width(gold.job)
    whole = [StringCounts(np.zeros(1, np.uint64), np.zeros((1, inputs), np.int8), np.zeros(1, np.int32))]
    others, rare = [], size // _CHARACTERS_A_SIGHTING
    for length, keys in enumerate(gold.confirmed_strings(longest), 1):
        yield PREPARING
        facts = _facts(gold, length)
        yield PREPARING
        elsewhere = Evidence(np.zeros((size, inputs), np.int8), np.zeros(size, np.int32))
        # No string's counts depend on another's, so a large text is counted a share of its strings at a time.
        shares = size // _STRINGS_AT_ONCE + 1
        share = np.where(keys > 0, keys % np.uint64(shares), shares).astype(np.uint16)
        for number in range(shares):
            yield PREPARING
            rows = np.flatnonzero(share == number)
            if len(rows):
                part = rows * PARTS // size
                tally, evidence = _count(
                    keys[rows], facts.take(rows, axis=1), gold.pos[rows], part, length, rare
                )
                whole.append(tally)
                elsewhere.inputs[rows], elsewhere.pos[rows] = evidence
        others.append(Evidence(elsewhere.inputs.take(wanted, axis=0), elsewhere.pos[wanted]))
    yield PREPARING
    columns = [np.concatenate(column) for column in zip(*whole, strict=True)]
    order = columns[0].argsort()
    yield PREPARING
    banks = StringCounts(*(column.take(order, axis=0) for column in columns))
    return banks, Evidence(*map(np.stack, zip(*others, strict=True)))


def width(job: Job) -> int:
    """How many inputs the banks give a string: four, and four for the cuts of each level."""
    return 12 if job == "chunks" else 8


def _facts(gold: Gold, length: int) -> Flags:
    """For the string at each character: that it occurs, is a word, is a phrase, and where it is cut."""
    facts = [
        np.ones_like(gold.confirmed),
        gold.word_length == length,
        (gold.phrase_lengths >> length) & 1 > 0,
    ]
    for places in gold.levels.T:
        before, after = places & 1 > 0, places >= 2
        facts += [before, after, np.roll(before, 1 - length), np.roll(after, 1 - length)]
    return np.array(facts)


def _count(
    keys: Keys, facts: Flags, pos: PosIndices, part: Ints, length: int, rare: int
) -> tuple[StringCounts, Evidence]:
    distinct, string = np.unique(keys, return_inverse=True)
    in_part = np.unique(string * PARTS + part, return_inverse=True)[1]
    totals, own = (
        np.array([np.bincount(group, fact) for fact in facts], np.float32) for group in (string, in_part)
    )
    commonest, commonest_elsewhere = _commonest_pos(pos, string, part, facts[1])
    inputs = _inputs(totals, length, rare)
    kept = inputs[:, 0] > 0
    elsewhere = _inputs(totals.take(string, axis=1) - own.take(in_part, axis=1), length, rare)
    return StringCounts(distinct[kept], inputs[kept], commonest[kept]), Evidence(
        elsewhere, commonest_elsewhere
    )


def _inputs(counts: Floats, length: int, rare: int) -> Bytes:
    """Counts become shares that grow bolder with the evidence. A cut's share runs from -1 to 1."""
    sightings, words, phrases = counts[:3]
    known = (words > 0) | (phrases > rare) | (sightings - rare >= _FEWEST_SIGHTINGS.get(length, np.inf))
    shares = np.vstack([words, phrases, 2 * counts[3:] - sightings]) / (sightings + 1)
    return as_bytes((np.vstack([np.log1p(sightings) / 4, np.log1p(words) / 3, shares]) * known).T)


def _commonest_pos(
    pos: PosIndices, string: Ints, part: Ints, is_word: Flags
) -> tuple[PosIndices, PosIndices]:
    """Each distinct string's commonest POS as a word; and for each occurrence, that in the other parts."""
    tagged = is_word & (pos > 0)
    tags, tag = np.unique(np.append(pos[tagged], 0), return_inverse=True)
    words, word = np.unique(string[tagged], return_inverse=True)
    senses, sense = np.unique(word * len(tags) + tag[:-1], return_inverse=True)
    # The last column leaves no part out. The last row is for strings that are no word.
    uses = np.zeros((len(senses), PARTS + 1), np.int64)
    np.add.at(uses, (sense, part[tagged]), 1)
    uses = uses.sum(axis=1, keepdims=True) - uses
    best = np.zeros((len(words) + 1, PARTS + 1), np.int64)
    np.maximum.at(best, senses // len(tags), (uses * len(tags) + senses[:, None] % len(tags)) * (uses > 0))
    commonest = tags[best % len(tags)].astype(np.int32)
    rows = np.full(string.max() + 1, -1)
    rows[words] = np.arange(len(words))
    return commonest[rows, -1], commonest[rows[string], part]
