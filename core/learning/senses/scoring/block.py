"""Some turns as the `default` or `pretrained` model has scored them, and the chances that follow."""

from dataclasses import dataclass

import numpy as np

from hualun.core.corpus import Flags, Floats
from hualun.core.learning.network.losses import softmax
from hualun.core.learning.senses.calibration import Calibration
from hualun.core.learning.senses.fusion import Prediction
from hualun.core.learning.senses.inventory import POS
from hualun.core.learning.senses.scoring.features import Features
from hualun.core.learning.senses.scoring.scorers import ForwardPass
from hualun.core.learning.senses.turn_arrays import TurnArrays

_LEAD = 0.05
"""How far a bound word's best listed sense stays ahead of any guess, in log odds."""


@dataclass(frozen=True)
class Block:
    """The scores of some turns, with a row for each word and a column for each sense."""

    features: Features
    forward: ForwardPass
    scores: Floats
    calibration: Calibration
    bound: Flags
    """The words whose first choice must be a listed sense."""
    encoded: Floats | None = None
    """The encoder's score for each tag, if it had a say."""

    @property
    def passage(self) -> TurnArrays:
        return self.features.passage

    def logits(self) -> tuple[Floats, Floats]:
        """The logits, and how much of them each word's listed senses owe to being listed."""
        passage = self.passage
        logits = self.calibration.logits(self.scores, passage)
        best = logits.argmax(axis=1)
        overtaken = np.flatnonzero(self.bound & ~passage.is_listed[np.arange(len(best)), best])
        best_listed = np.where(passage.is_listed[overtaken], logits[overtaken], -np.inf).max(axis=1)
        lift = np.zeros(len(logits), np.float32)
        lift[overtaken] = logits[overtaken, best[overtaken]] - best_listed + _LEAD
        logits[passage.listed_cells] += lift[passage.listed[0]]
        return logits, lift + np.float32(self.calibration.listed_bonus)

    def prediction(self) -> Prediction:
        """The senses' chances. A tag's output is the summed chance of the senses that have it."""
        passage, chances = self.passage, softmax(self.logits()[0])
        by_tag = np.split(
            passage.sum_over_senses(chances), [len(passage.entries.inventory.tags[POS])], axis=1
        )
        pos, sem = (np.column_stack([outputs, np.zeros(len(outputs), np.float32)]) for outputs in by_tag)
        return Prediction(passage, pos, sem, chances, by_chance=True, sums_chances=True)
