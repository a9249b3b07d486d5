from itertools import combinations

import numpy as np
import pytest

from hualun.core.learning.network.lstm import GATES, lstm, new_lstm
from hualun.core.learning.network.recurrence import Sequences
from hualun.core.learning.trees import network
from hualun.core.learning.trees.charts import ScoredPiece
from hualun.core.learning.trees.features import SpanGrid
from hualun.core.learning.trees.inside_outside import marginals
from hualun.core.trees import spans_cross
from tests.core.learning.gradients import check_gradients


def all_trees(length):
    spans = list(combinations(range(length + 1), 2))
    for size in range(len(spans) + 1):
        for tree in combinations(spans, size):
            if not any(spans_cross(a, b) for a, b in combinations(tree, 2)):
                yield tree


def prefixes_of(tree, length):
    """A place inside a phrase ends a prefix unless a smaller phrase covers it."""
    for start, end in {*tree, (0, length)}:
        inner = [span for span in tree if start <= span[0] and span[1] <= end and span != (start, end)]
        yield from ((start, at) for at in range(start + 1, end) if not any(a < at < b for a, b in inner))


def by_counting(scores, prefix_scores, length, allowed=lambda tree: True):
    total, brackets, prefixes = 0, np.zeros_like(scores), np.zeros_like(scores)
    for tree in filter(allowed, all_trees(length)):
        own = list(prefixes_of(tree, length))
        weight = np.exp(sum(scores[span] for span in tree) + sum(prefix_scores[span] for span in own))
        total += weight
        for table, spans in ((brackets, tree), (prefixes, own)):
            for span in spans:
                table[span] += weight
    return np.log(total), brackets / total, prefixes / total


def test_inside_outside_agrees_with_counting_every_tree():
    scores, prefixes = np.random.default_rng(0).normal(size=(2, 3, 5, 5))
    found = marginals(scores, prefixes, np.array([4, 1, 3]))
    for row, length in enumerate([4, 1, 3]):
        for ours, counted in zip(found, by_counting(scores[row], prefixes[row], length), strict=True):
            assert ours[row] == pytest.approx(counted, abs=1e-9)


@pytest.mark.parametrize("kept", [(11, 13), (5, 12), (12, 30)])
def test_decided_brackets_leave_only_the_trees_that_agree_even_from_beyond_the_piece(kept):
    scores, prefixes = np.random.default_rng(1).normal(size=(2, 5, 5))
    piece = ScoredPiece(10, scores, prefixes, None, None)
    own = kept[0] - 10, kept[1] - 10

    def allowed(tree):
        has_kept = own in tree or own[0] < 0 or own[1] > 4
        return has_kept and (0, 1) not in tree and not any(spans_cross(own, span) for span in tree)

    chances = piece.chances_given(np.array([kept]), np.array([(10, 11)]))
    assert chances == pytest.approx(by_counting(scores, prefixes, 4, allowed)[1], abs=1e-9)


def test_the_lstm_reads_each_sequence_alone_and_in_both_directions():
    rng = np.random.default_rng(0)
    weights, drive = new_lstm(rng, "lstm", 3), rng.normal(size=(6, 2, GATES, 3)).astype(np.float32)
    found, _ = lstm(weights, "lstm", drive.reshape(6, -1), Sequences(np.array([2, 4])))
    for direction, rows in enumerate([range(2, 6), range(5, 1, -1)]):
        cell = hidden = np.zeros(3)
        for row in rows:
            forget, output, candidate = np.tanh(
                drive[row, direction] + hidden @ weights["lstm"][:, direction]
            )
            cell = (1 + forget) / 2 * cell + (1 - forget) / 2 * candidate
            hidden = (1 + output) / 2 * cell
            assert found[row].reshape(2, 3)[direction] == pytest.approx(hidden, abs=1e-5)


def test_the_networks_gradients_match_finite_differences(monkeypatch):
    monkeypatch.setattr(network, "BUCKET_BITS", 5)
    rng, grid = np.random.default_rng(0), SpanGrid(np.array([3, 1, 4]))
    weights = network.new_weights(rng, network.shapes(units=4, features=9, labels=3, vector_width=5))
    batch = network.TreeBatch(
        grid, rng.integers(9, size=(8, 4)), rng.integers(32, size=(17, 3)), rng.normal(size=(8, 5))
    )
    brackets = np.array([[0, 0, 3], [0, 1, 3], [1, 0, 1], [2, 0, 2]])
    prefixes = np.array([[0, 0, 1], [0, 1, 2], [2, 0, 1], [2, 0, 2], [2, 0, 3]])
    targets = network.Targets(brackets, np.array([0, 1, -1, 2]), prefixes)

    def loss(weights, gradients):
        return network.loss(weights, batch, targets, gradients, np.random.default_rng(1))

    assert check_gradients(weights, loss, samples=3) == set(weights)


def test_a_grid_lists_each_span_once():
    spans = np.stack(SpanGrid(np.array([2, 1])).spans, axis=1).tolist()
    assert spans == [[0, 0, 1], [0, 0, 2], [0, 1, 2], [1, 0, 1]]
