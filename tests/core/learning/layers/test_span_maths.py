from collections import defaultdict

import numpy as np
import pytest

from hualun.core.learning.layers import span_finder
from hualun.core.learning.layers.examples import LabelledRange, likeliest_spans
from hualun.core.learning.layers.span_chart import STATES, SpanChart, states_of
from hualun.core.learning.network.layers import new_dense
from hualun.core.learning.network.recurrence import Sequences
from tests.core.learning.gradients import check_gradients


def markings(start, end):
    """Every set of spans within these rows, as first and last rows."""
    if start == end:
        return [[]]
    starting_here = [[(start, last), *rest] for last in range(start, end) for rest in markings(last + 1, end)]
    return markings(start + 1, end) + starting_here


def test_chances_are_those_of_summing_over_every_marking():
    lengths = np.array([3, 1, 5])
    scores = np.random.default_rng(0).normal(size=(9, STATES))
    spans, states = defaultdict(float), np.zeros_like(scores)
    for start, end in [(0, 3), (3, 4), (4, 9)]:
        rows, ways = np.arange(start, end), markings(start, end)
        paths = [states_of(*np.array(way, np.int64).reshape(-1, 2).T, 9)[rows] for way in ways]
        odds = np.exp([scores[rows, path].sum() for path in paths])
        for way, path, chance in zip(ways, paths, odds / odds.sum(), strict=True):
            states[rows, path] += chance
            for span in way:
                spans[span] += chance
    chart = SpanChart(scores, Sequences(lengths))
    assert chart.states == pytest.approx(states)
    found = {(first, last): chance for first, last, chance in zip(*chart.spans(0.02), strict=True)}
    assert found == pytest.approx({span: chance for span, chance in spans.items() if chance >= 0.02})


def test_the_finders_gradients():
    rng = np.random.default_rng(0)
    weights = {"features": rng.normal(size=(7, STATES))}
    for name, shape in {"vectors": (4, 3), "window": (9, 3), "states": (3, STATES)}.items():
        weights |= new_dense(rng, name, *shape)
    ids, vectors, aim = rng.integers(7, size=(6, 2)), rng.normal(size=(6, 4)), rng.normal(size=(6, STATES))

    def loss(weights, gradients):
        sequences = Sequences(np.array([2, 4]))
        scores, backward = span_finder.forward(weights, ids, vectors, sequences, np.random.default_rng(1))
        backward(aim, gradients)
        return (scores * aim).sum()

    assert check_gradients(weights, loss) == set(weights)


def test_the_likelier_of_overlapping_spans_is_offered():
    found = {
        LabelledRange(0, 0, 2): {1: 0.42},
        LabelledRange(0, 1, 3): {1: 0.2, 2: 0.3},
        LabelledRange(1, 1, 3): {1: 0.3},
    }
    assert likeliest_spans(found) == [(LabelledRange(0, 1, 3), 2, 0.3)]
