"""The training loop: seeded mini-batches of turns, until held-out turns stop improving."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, isfinite
from time import monotonic

import numpy as np

from hualun.core.corpus import Ints
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.learning.contract import Progress, Work
from hualun.core.learning.network.layers import Gradients, Weights
from hualun.core.learning.network.optimisers import Optimiser

FEWEST_HELD_OUT = 3
_SECONDS_BETWEEN_REPORTS = 0.02

BatchStep = Callable[[Ints, Gradients], float]
"""Given a batch's turns, records the gradients and returns the mean loss of an item."""


@dataclass(frozen=True)
class Schedule:
    """How long to train, and in what batches."""

    epochs: int
    batch: int
    """About how many items (words or characters) make a batch."""
    patience: int = 5
    """How many epochs may pass without a better held-out loss."""
    anneal: bool = False
    """Whether the rate falls to zero over the epochs. If so, a run that gets to its end keeps its last
    weights rather than those with the best held-out loss."""
    cooling: int = 0
    """If given, an annealed run that loses patience ends this many epochs later, and its rate falls to zero
    by then. A few held-out turns are too noisy to choose weights by, and that does not rely on them."""


def hold_out(turns: int, share: float, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """The turns to train on and those held out, each in order. Too few to tell anything are not held out."""
    count = min(int(turns * share), turns - 1)
    if count < FEWEST_HELD_OUT:
        count = 0
    order = rng.permutation(turns)
    return np.sort(order[count:]), np.sort(order[:count])


def split_long(lengths: Ints, longest: int) -> Ints:
    """The lengths after cutting each sequence into even pieces of at most `longest` items."""
    pieces = -(-lengths // longest)
    size, extra = np.divmod(lengths, pieces)
    cut: Ints = size.repeat(pieces) + (spans(np.zeros_like(pieces), pieces) < extra.repeat(pieces))
    return cut


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges of these starts and lengths, one after another."""
    ranges: Ints = np.arange(lengths.sum()) + (starts - lengths.cumsum() + lengths).repeat(lengths)
    return ranges


def in_groups(turns: Ints, lengths: Ints, size: int) -> list[Ints]:
    """These turns, in order, in even groups of about `size` items. `lengths` is for all turns."""
    ends = lengths[turns].cumsum()
    if not len(ends):
        return []
    group = (ends - 1) * max(1, round(ends[-1] / size)) // ends[-1]
    return np.split(turns, np.flatnonzero(np.diff(group)) + 1)


def batches(lengths: Ints, size: int, rng: np.random.Generator) -> list[Ints]:
    """Every turn once. A batch's turns are roughly alike in length, so a recurrence takes few steps."""
    groups = in_groups(np.argsort(lengths * rng.uniform(1, 3, len(lengths))), lengths, size)
    return [groups[index] for index in rng.permutation(len(groups))]


def fit(
    weights: Weights,
    step: BatchStep,
    lengths: Ints,
    optimiser: Optimiser,
    schedule: Schedule,
    rng: np.random.Generator,
    held_out_loss: Callable[[], float] | None = None,
) -> Work[int]:
    """Trains `weights` in place on turns of these lengths, and returns how many epochs they have had."""
    best, best_epoch, best_loss, last = weights, 0, inf, schedule.epochs
    items, seen, reported = int(lengths.sum()), 0, monotonic()
    for epoch in range(1, schedule.epochs + 1):
        loss = 0.0
        for turns in batches(lengths, schedule.batch, rng):
            done, size = seen / (items * schedule.epochs), int(lengths[turns].sum())
            pace = min(1, 2 * (1 - done)) if schedule.anneal else 1
            if last < schedule.epochs:
                pace = min(pace, (last - seen / items) / schedule.cooling)
            gradients: Gradients = {}
            with np.errstate(over="ignore", invalid="ignore"):
                loss += step(turns, gradients) * size / items
                optimiser.step(weights, gradients, pace)
            if not isfinite(loss):
                raise HualunError(tr("Training diverged. Lower the learning rate or the momentum."))
            seen += size
            if monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                yield Progress(epoch, done)
                reported = monotonic()
        held = held_out_loss() if held_out_loss else None
        yield Progress(epoch, epoch / schedule.epochs, loss, held)
        if schedule.anneal and epoch == last:
            return epoch
        if held is None:
            best, best_epoch = weights, epoch
        elif held < best_loss:
            best, best_epoch, best_loss = copy_of(weights), epoch, held
        elif epoch - best_epoch >= schedule.patience:
            if not schedule.cooling:
                break
            last = min(last, epoch + schedule.cooling)
    weights.update(best)
    return best_epoch


def copy_of(weights: Weights) -> Weights:
    return {name: values.copy() for name, values in weights.items()}
