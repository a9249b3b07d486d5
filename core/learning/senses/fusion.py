"""From the POS and semantic outputs to each word's ranked senses, for every family of model."""

from collections.abc import Iterable
from dataclasses import fields
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Floats, Ints
from hualun.core.i18n import mark
from hualun.core.learning.contract import Arrays, Ranking
from hualun.core.learning.network import saved
from hualun.core.learning.senses.inventory import POS, SEM
from hualun.core.learning.senses.turn_arrays import TurnArrays

ALPHAS = np.arange(20, 81) / 100
_TIE_BREAK = 1e-8
"""Tags that are new to a model share an output, so only their chances tell such senses apart."""


class Prediction(NamedTuple):
    """What a model makes of a passage, with a row for each word."""

    passage: TurnArrays
    pos: Floats
    """A column for each POS, and a last one for a tag that is new to the model."""
    sem: Floats
    chance: Floats
    """A column for each sense."""
    by_chance: bool = False
    """Whether all candidates go in order of chance. If not, the listed ones lead, in order of fused score."""
    sums_chances: bool = False
    """Whether an output is a sum of chances. That of a tag which is new to the model is then its sense's."""

    def outputs(self, words: Ints, senses: Ints, pairs: Ints) -> tuple[Floats, Floats]:
        """The outputs for these candidates' tags."""
        inventory, found = self.passage.entries.inventory, []
        for side, outputs in ((POS, self.pos), (SEM, self.sem)):
            columns = inventory.column(side, pairs[:, side])
            values = outputs[words, columns]
            if self.sums_chances:
                values = np.where(columns == len(inventory.tags[side]), self.chance[words, senses], values)
            found.append(values * (pairs[:, side] != 0))
        return found[POS], found[SEM]


def pos_weights(alpha: float, pairs: Ints) -> Floats:
    """α for each pair, except that a sense with only one of the two tags is scored by that alone."""
    return np.where(pairs[:, SEM] == 0, 1, np.where(pairs[:, POS] == 0, 0, alpha)).astype(np.float32)


def fuse(x: Floats, y: Floats, alpha: float, pairs: Ints) -> Floats:
    """α·x + (1-α)·y, for these pairs along the last axis."""
    weights = pos_weights(alpha, pairs)
    fused: Floats = weights * x + (1 - weights) * y
    return fused


def rank(predictions: Iterable[Prediction], guesses: int, alpha: float) -> Ranking:
    """One ranking for the words of all these passages."""
    parts = [_rank(prediction, guesses, alpha) for prediction in predictions]
    starts = np.concatenate([[0], *(np.diff(part.starts) for part in parts)]).cumsum()
    columns = ([getattr(part, field.name) for part in parts] for field in fields(Ranking)[1:])
    return Ranking(starts, *map(np.concatenate, columns))


def _rank(prediction: Prediction, guesses: int, alpha: float) -> Ranking:
    passage = prediction.passage
    words, places = passage.listed
    guessed_words, guessed = _guess(prediction, guesses)
    listed = np.arange(len(words) + len(guessed)) < len(words)
    words, senses = np.append(words, guessed_words), np.append(passage.entries.senses[places], guessed)
    pairs = np.concatenate([passage.entries.pairs[places], passage.entries.inventory.pairs[guessed]])
    x, y = prediction.outputs(words, senses, pairs)
    fused, chance = fuse(x, y, alpha, pairs), prediction.chance[words, senses]
    merit = chance.astype(np.float64)
    if not prediction.by_chance:
        merit = np.where(listed, 2 + fused.astype(np.float64) + _TIE_BREAK * merit, merit)
    # One key sorts by word, and then best first.
    order = (4.0 * words - merit).argsort(kind="stable")
    starts = np.append(0, np.bincount(words, minlength=len(passage.form)).cumsum())
    pos, sem = pairs[order].T
    return Ranking(starts, pos, sem, listed[order], x[order], y[order], fused[order], chance[order])


def _guess(prediction: Prediction, guesses: int) -> tuple[Ints, Ints]:
    """The likeliest unlisted senses, as words and senses. A word's first choice is always among them."""
    passage, guessable = prediction.passage, len(prediction.passage.entries.inventory)
    if not guesses:
        best = prediction.chance.argmax(axis=1)
        unlisted = ~passage.is_listed[np.arange(len(best)), best]
        words = np.flatnonzero(unlisted if prediction.by_chance else passage.is_new)
        return words, best[words]
    chance = np.where(passage.is_listed, 0, prediction.chance)[:, :guessable]
    count = min(guesses, guessable)
    # Among ties the lowest sense must come first, as above, so that the choice does not depend on `guesses`.
    chance[np.arange(len(chance)), chance.argmax(axis=1)] *= 2
    best = np.sort((-chance).argpartition(count - 1, axis=1)[:, :count], axis=1)
    words, places = np.nonzero(np.take_along_axis(chance, best, axis=1))
    return words, best[words, places]


def search_alpha(predictions: Iterable[Prediction]) -> float:
    """The first α that gets the most words right."""
    right = np.zeros(len(ALPHAS), np.int64)
    for prediction in predictions:
        passage = prediction.passage
        (words, places), ambiguous = passage.listed, passage.is_ambiguous
        words, places = words[ambiguous], places[ambiguous]
        senses, pairs = passage.entries.senses[places], passage.entries.pairs[places]
        x, y = prediction.outputs(words, senses, pairs)
        fused = np.stack([fuse(x, y, alpha, pairs) for alpha in ALPHAS])
        firsts = np.flatnonzero(np.diff(words, prepend=-1))
        chosen = (4.0 * words - fused).argsort(axis=1, kind="stable")[:, firsts]
        right += passage.is_confirmed[ambiguous][chosen].sum(axis=1)
    return float(ALPHAS[right.argmax()])


def load_alpha(arrays: Arrays) -> float:
    alpha = float(saved.array(arrays, "alpha", np.float64))
    saved.require(0 <= alpha <= 1, "alpha")
    return alpha


def scores(predictions: Iterable[Prediction], alpha: float) -> dict[str, float]:
    """The paper's two measures in percent, over the confirmed words."""
    hits: dict[str, list[bool]] = {mark("accuracy"): [], mark("disambiguation"): []}
    for prediction in predictions:
        passage, chosen = prediction.passage, _rank(prediction, 0, alpha).choices
        right = ((chosen == passage.tags) | (passage.tags == 0)).all(axis=1)
        confirmed = passage.tags.any(axis=1)
        hits["accuracy"] += right[confirmed].tolist()
        hits["disambiguation"] += right[confirmed & (passage.entries.sizes[passage.form] > 1)].tolist()
    return {name: 100 * sum(found) / len(found) for name, found in hits.items() if found}
