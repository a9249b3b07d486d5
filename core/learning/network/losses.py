"""Output functions, and losses summed over rows, each with its gradient at the scores."""

import numpy as np

from hualun.core.corpus import Floats, Ints


def sigmoid(scores: Floats) -> Floats:
    outputs: Floats = 0.5 + 0.5 * np.tanh(0.5 * scores)
    return outputs


def softmax(scores: Floats) -> Floats:
    """Over the last axis. No output is 0, or so small that arithmetic on it is slow."""
    outputs: Floats = scores - scores.max(axis=-1, keepdims=True)
    np.exp(np.maximum(outputs, -40, out=outputs), out=outputs)
    outputs /= outputs.sum(axis=-1, keepdims=True)
    return outputs


def softmax_loss(scores: Floats, targets: Ints) -> tuple[float, Floats]:
    """Cross-entropy of one choice among the columns. A row whose target is negative is skipped."""
    delta = softmax(scores)
    rows = np.flatnonzero(targets >= 0)
    loss = -np.log(delta[rows, targets[rows]]).sum()
    delta[rows, targets[rows]] -= 1
    delta[targets < 0] = 0
    return float(loss), delta


def sigmoid_loss(scores: Floats, targets: Floats, counted: Floats | None = None) -> tuple[float, Floats]:
    """Cross-entropy of independent outputs against 0 or 1. `counted` weighs each row."""
    delta = sigmoid(scores)
    # The logarithm is of the likelier outcome, so it stays finite however large a score is.
    losses = np.maximum(scores, 0) - scores * targets - np.log(np.maximum(delta, 1 - delta))
    delta -= targets
    if counted is None:
        return float(losses.sum()), delta
    return float((counted @ losses).sum()), delta * counted[:, None]


def softmax_set_loss(scores: Floats, right: tuple[Ints, Ints]) -> tuple[float, Floats]:
    """Cross-entropy of one choice, where any of a row's `right` cells will do. A row with none is skipped."""
    delta = softmax(scores)
    rows, truth = right[0], delta[right]
    mass = np.bincount(rows, truth, len(scores))
    delta[mass == 0] = 0
    delta[right] -= truth / mass[rows]
    return float(-np.log(mass[mass != 0]).sum()), delta
