"""Puts together all that the default sense model knows about some words.

A lexicon that grew out of the training text lists every sense in it, and its counts include the very
word to be guessed. So in training each part of the text is seen as the other parts alone would see it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hualun.core.corpus import Flags, Floats, Ints
from hualun.core.learning.contract import PREPARING, Work
from hualun.core.learning.network.keys import Keys, look_up
from hualun.core.learning.network.training import in_groups
from hualun.core.learning.senses.scoring import usage
from hualun.core.learning.senses.scoring.feature_keys import FeatureKeys, spell_all
from hualun.core.learning.senses.scoring.usage import KeyTable
from hualun.core.learning.senses.turn_arrays import EntryArrays, TurnArrays

_FOLDS = 10
_FEWEST_FOLDS = 2
"""A feature that only one fold has would be learnt by heart."""
_MOST_FEATURES, _MOST_WEIGHTS = 40_000, 4_000_000
"""Of each kind. A feature has a weight for every tag."""
_UNUSED_ENTRIES = 0.15
"""This share of the words that no other fold has keep their entries, to stand for entries yet to come."""


class Vocabulary(NamedTuple):
    """The features that have weights, sorted. The first of each kind stands for any other, and is ignored."""

    spelling: Keys
    around: Keys

    def places_of(self, spellings: Keys) -> NDArray[np.uint16]:
        return look_up(self.spelling, spellings).astype(np.uint16)


@dataclass(frozen=True)
class Features:
    """The default sense model's input for some turns."""

    passage: TurnArrays
    """Each word has an entry of its own."""
    spelling: NDArray[np.uint16]
    """For each entry, its features' places in the vocabulary."""
    around: NDArray[np.uint16]
    evidence: NDArray[np.float16]
    """For each sense of each entry."""

    @staticmethod
    def of(
        passage: TurnArrays,
        spelling: NDArray[np.uint16],
        feature_keys: FeatureKeys,
        vocabulary: Vocabulary,
        counts: Floats,
        shown: Flags | None = None,
    ) -> "Features":
        """`spelling` has a row for each entry, and `counts` and `shown` for each listed sense of a word."""
        words, places = passage.listed
        if shown is not None:
            words, places, counts = words[shown], places[shown], counts[shown]
        entries, count = passage.entries, len(passage.form)
        starts = words.searchsorted(np.arange(count + 1))
        forms = [entries.forms[form] for form in passage.form.tolist()]
        own = EntryArrays(forms, starts, entries.senses[places], entries.pairs[places], entries.inventory)
        return Features(
            replace(passage, entries=own, form=np.arange(count)),
            spelling[passage.form],
            look_up(vocabulary.around, feature_keys.around).astype(np.uint16),
            usage.evidence(words, counts),
        )

    def take(self, turns: Ints) -> "Features":
        return replace(self, passage=self.passage.take(turns))

    def blocks(self) -> list["Features"]:
        return [replace(self, passage=block) for block in self.passage.blocks()]

    def blinded(self) -> "Features":
        return replace(self, passage=self.passage.blinded())


def training_features(
    passage: TurnArrays, listed: int, window: Ints, rng: np.random.Generator
) -> Work[tuple[Vocabulary, KeyTable, Features]]:
    """What there is to learn from a training text, whose lexicon has `listed` senses."""
    spellings = yield from spell_all(passage.entries.forms)
    turns = np.arange(len(passage.lengths))
    folds = [
        passage.take(fold) for fold in in_groups(turns, passage.lengths, len(passage.form) // _FOLDS + 1)
    ]

    fold_counts = []
    for fold in folds:
        fold_counts.append((yield from _count_fold(fold, spellings, window)))
    spelling, around, uses, tables = zip(*fold_counts, strict=True)
    most = min(_MOST_FEATURES, _MOST_WEIGHTS // sum(map(len, passage.entries.inventory.tags)))
    vocabulary = Vocabulary(_frequent_features(spelling, most), _frequent_features(around, most))
    yield PREPARING
    total = KeyTable.counting([])
    for table in tables:
        total = total.setting(table.keys, table.values + total.get(table.keys))
        yield PREPARING
    coverage = _lexicon_coverage(KeyTable.counting(uses), listed)

    parts, places = [], vocabulary.places_of(spellings)
    for fold, table in zip(folds, tables, strict=True):
        for block in fold.blocks():
            feature_keys = FeatureKeys.of(block, spellings, window)
            keys = usage.sense_keys(block, feature_keys.contexts)
            here = usage.counts(table, block, keys)
            elsewhere = usage.counts(total, block, keys) - here
            words, _ = block.listed
            shown = _shown(words, here[:, 0], elsewhere[:, 0], coverage, rng)
            parts.append(Features.of(block, places, feature_keys, vocabulary, elsewhere, shown))
            yield PREPARING
    return vocabulary, total, _joined(passage, parts)


def _count_fold(fold: TurnArrays, spellings: Keys, window: Ints) -> Work[tuple[Keys, Keys, Keys, KeyTable]]:
    """A fold's distinct features of both kinds, the senses of its words, and all its counts."""
    around, senses, uses = [], [], []
    for block in fold.blocks():
        feature_keys = FeatureKeys.of(block, spellings, window)
        keys = usage.sense_keys(block, feature_keys.contexts)
        around.append(feature_keys.around.ravel())
        senses.append(keys[usage.confirmed(block), 0])
        uses.append(usage.uses(block, keys))
        yield PREPARING
    spelling = KeyTable.counting([spellings[np.unique(fold.form)].ravel()])
    return spelling.keys, KeyTable.counting(around).keys, np.concatenate(senses), KeyTable.counting(uses)


def _frequent_features(folds: Sequence[Keys], most: int) -> Keys:
    keys, counts = KeyTable.counting(folds)
    best = np.argsort(-counts.astype(np.int8), kind="stable")[:most]
    return keys[np.union1d(0, best[counts[best] >= _FEWEST_FOLDS])]


def _lexicon_coverage(senses: KeyTable, listed: int) -> float:
    """The chance that the lexicon lists a sense before its first use.

    As much text again would bring about as many new senses as there are senses used once. A lexicon that
    has half that many to spare is taken to be complete.
    """
    spare = listed - (len(senses.keys) - 1)
    return min(1.0, 2 * spare / max(1, int((senses.values == 1).sum())))


def _shown(words: Ints, here: Floats, elsewhere: Floats, coverage: float, rng: np.random.Generator) -> Flags:
    """The senses that would be listed if this fold had not been annotated yet."""
    luck = rng.random(words.max(initial=0) + 1)[words]
    unused = np.bincount(words, elsewhere)[words] == 0
    shown: Flags = (elsewhere > 0) | (here == 0) | (luck < np.maximum(coverage, unused * _UNUSED_ENTRIES))
    return shown


def _joined(passage: TurnArrays, parts: Sequence[Features]) -> Features:
    starts = np.concatenate([[0], *(part.passage.entries.sizes for part in parts)]).cumsum()
    senses = np.concatenate([part.passage.entries.senses for part in parts])
    pairs = np.concatenate([part.passage.entries.pairs for part in parts])
    forms = [form for part in parts for form in part.passage.entries.forms]
    entries = EntryArrays(forms, starts, senses, pairs, passage.entries.inventory)
    columns = zip(*((part.spelling, part.around, part.evidence) for part in parts), strict=True)
    return Features(
        replace(passage, entries=entries, form=np.arange(len(passage.form))), *map(np.concatenate, columns)
    )
