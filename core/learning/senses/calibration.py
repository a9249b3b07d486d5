"""Turns the scores of a word's senses into chances that come true as often as they say."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hualun.core.corpus import Floats
from hualun.core.learning.contract import Arrays, Progress, Work
from hualun.core.learning.network import saved
from hualun.core.learning.network.losses import softmax
from hualun.core.learning.senses.turn_arrays import TurnArrays

_STEPS = 6


class Calibration(NamedTuple):
    """Turns scores into chances.

    The chances are a softmax of sharpness × score, plus a bonus for the listed senses.
    """

    sharpness: float
    new_sharpness: float
    """For words that the lexicon lacks."""
    listed_bonus: float

    @staticmethod
    def load(arrays: Arrays, name: str = "calibration") -> "Calibration":
        return Calibration(*saved.array(arrays, name, np.float64, 3).tolist())

    def logits(self, scores: Floats, passage: TurnArrays) -> Floats:
        """The logarithms of the chances, but for a constant in each row."""
        logits = (
            scores * np.where(passage.is_new, self.new_sharpness, self.sharpness).astype(np.float32)[:, None]
        )
        logits[passage.listed_cells] += np.float32(self.listed_bonus)
        return logits

    def chances(self, scores: Floats, passage: TurnArrays) -> Floats:
        return softmax(self.logits(scores, passage))

    def fitted(
        self, scored: Sequence[tuple[Floats, TurnArrays]], leeway: Sequence[float]
    ) -> Work["Calibration"]:
        """The likeliest values given held-out scores, if each lay within about `leeway` of these before."""
        stiffness = np.diag(np.array(leeway) ** -2.0)
        values = np.array(self, np.float64)
        rights = [passage.is_right() for _, passage in scored]
        for _ in range(_STEPS):
            slope, curvature = stiffness @ (values - self), stiffness.copy()
            for (scores, passage), right in zip(scored, rights, strict=True):
                rows = right.any(axis=1)
                chances = Calibration(*values).chances(scores, passage)[rows]
                new = passage.is_new[:, None]
                terms = np.stack([scores * ~new, scores * new, passage.is_listed])[:, rows]
                terms -= (terms * chances).sum(axis=2, keepdims=True)
                truth = chances * right[rows]
                truth /= truth.sum(axis=1, keepdims=True)
                slope -= terms.reshape(3, -1) @ truth.ravel()
                curvature += (terms * chances).reshape(3, -1) @ terms.reshape(3, -1).T
                yield Progress(0, 1)
            # Newton's step, held short because it overshoots from far away.
            step = np.linalg.solve(curvature, slope)
            values -= step / max(1, *np.abs(step) / leeway)
            values[:2] = np.maximum(values[:2], self.sharpness / 10)
        return Calibration(*values.tolist())
