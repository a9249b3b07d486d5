import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hualun.core.errors import HualunError
from hualun.core.learning.contract import finish
from hualun.core.learning.network.layers import (
    Rows,
    bag,
    dense,
    dropout,
    new_dense,
    random_weights,
    relu,
    tanh,
)
from hualun.core.learning.network.losses import sigmoid_loss, softmax_loss, softmax_set_loss
from hualun.core.learning.network.optimisers import Adaptive, Momentum
from hualun.core.learning.network.recurrence import Sequences, elman, new_elman
from hualun.core.learning.network.training import Schedule, batches, fit, hold_out, split_long
from tests.core.learning.gradients import check_gradients

LENGTHS = st.lists(st.integers(1, 9), min_size=1, max_size=8).map(np.array)


def test_gradients_of_every_layer_and_loss():
    rng = np.random.default_rng(0)
    sequences = Sequences(np.array([2, 4, 1, 3]))
    ids, scales, targets = rng.integers(7, size=(10, 3)), rng.random((10, 3)), rng.integers(-1, 4, size=10)
    start = (
        {"table": random_weights(rng, 9, 6, 1)} | new_elman(rng, "both", 3, 2) | new_dense(rng, "out", 6, 4)
    )

    def loss(weights, gradients):
        x, to_table = bag(weights, "table", ids, scales)
        layers = []
        for layer in (
            tanh,
            lambda x: elman(weights, "both", x, sequences),
            lambda x: dropout(x, 0.25, np.random.default_rng(1)),
            relu,
            lambda x: dense(weights, "out", x),
        ):
            x, backward = layer(x)
            layers.append(backward)
        one, d_one = softmax_loss(x, targets)
        each, d_each = sigmoid_loss(x, np.eye(4)[targets], scales[:, 0])
        some, d_some = softmax_set_loss(x, np.nonzero(np.arange(4) < targets[:, None]))
        delta = d_one + d_each + d_some
        for backward in reversed(layers):
            delta = backward(delta, gradients)
        to_table(delta, gradients)
        return one + each + some

    assert check_gradients(start, loss) == {"table", "both", "out", "out.bias"}


@given(LENGTHS)
def test_packed_recurrence_equals_a_plain_loop_in_both_directions(lengths):
    rng = np.random.default_rng(0)
    weights, drive = new_elman(rng, "r", 3, 2), random_weights(rng, lengths.sum(), 6, 1)
    hidden, _ = elman(weights, "r", drive, Sequences(lengths))
    for rows in np.split(np.arange(len(drive)), lengths.cumsum()[:-1]):
        for side, (columns, order) in enumerate([(slice(3), rows), (slice(3, 6), rows[::-1])]):
            context = weights["r.start"][side]
            for row in order:
                context = np.tanh(drive[row, columns] + context @ weights["r"][side])
                assert hidden[row, columns] == pytest.approx(context, abs=1e-5)


def test_neighbours_stay_within_their_sequence():
    sequences = Sequences(np.array([3, 1, 2]))
    assert sequences.neighbours(1).tolist() == [1, 2, -1, -1, 5, -1]
    assert sequences.neighbours(-2).tolist() == [-1, -1, 0, -1, -1, -1]


def test_momentum_carries_the_last_change_on():
    weights, optimiser = {"w": np.float32([1]), "t": np.float32([[1], [1]])}, Momentum(0.1, 0.5)
    for _ in range(2):
        optimiser.step(weights, {"w": np.float32([2]), "t": Rows(np.array([1]), np.float32([[2]]))})
    assert weights["w"] == pytest.approx([0.5])
    assert weights["t"].ravel() == pytest.approx([1, 0.5])


def test_adaptive_steps_do_not_depend_on_the_size_of_the_gradient():
    weights, optimiser = {"w": np.float32([0, 0]), "t": np.zeros((2, 1), np.float32)}, Adaptive(0.1, {"t": 1})
    for _ in range(2):
        optimiser.step(weights, {"w": np.float32([50, -0.1]), "t": Rows(np.array([1]), np.float32([[7]]))})
    assert weights["w"] == pytest.approx([-0.2, 0.2], rel=1e-4)
    assert weights["t"].ravel() == pytest.approx([0, -1 - 0.5**0.5])


@given(LENGTHS, st.integers(1, 20))
def test_batches_hold_every_turn_once(lengths, size):
    found = batches(lengths, size, np.random.default_rng(0))
    assert sorted(np.concatenate(found)) == list(range(len(lengths)))
    assert all(len(batch) for batch in found)


@given(LENGTHS, st.integers(1, 5))
def test_long_sequences_are_split_without_crossing_their_ends(lengths, longest):
    pieces = split_long(lengths, longest)
    assert 1 <= pieces.min() <= pieces.max() <= longest
    assert set(lengths.cumsum()) <= set(pieces.cumsum())
    assert pieces.sum() == lengths.sum()


@pytest.mark.parametrize(("turns", "share", "held"), [(1, 0.1, 0), (20, 0.1, 0), (50, 0.1, 5), (9, 1, 8)])
def test_holding_out_leaves_something_to_train_on(turns, share, held):
    kept, out = hold_out(turns, share, np.random.default_rng(0))
    assert len(out) == held
    assert sorted([*kept, *out]) == list(range(turns))


def climbing(schedule, loss=1.0):
    """A run whose one weight rises by 1 in each epoch, and is best at 3."""
    weights = {"w": np.float32([0])}

    def step(_, gradients):
        gradients["w"] = np.float32([-1])
        return loss

    def held_out_loss():
        return abs(float(weights["w"][0]) - 3)

    rng = np.random.default_rng(0)
    return weights, fit(weights, step, np.array([1]), Momentum(1, 0), schedule, rng, held_out_loss)


def test_training_stops_by_itself_and_keeps_the_best_weights():
    weights, work = climbing(Schedule(epochs=50, batch=1, patience=2))
    assert [report.held_out_loss for report in work if report.loss] == [2, 1, 0, 1, 2]
    assert weights["w"] == [3]


def test_an_annealed_run_slows_down_and_keeps_its_last_weights():
    weights, work = climbing(Schedule(epochs=4, batch=1, anneal=True))
    assert finish(work) == 4
    assert weights["w"] == [3.5]


def test_a_run_that_loses_patience_may_cool_down_and_keep_its_last_weights():
    weights, work = climbing(Schedule(epochs=50, batch=1, patience=2, anneal=True, cooling=2))
    assert finish(work) == 7
    assert weights["w"] == [6.5]


def test_divergence_is_reported():
    with pytest.raises(HualunError, match="learning rate"):
        finish(climbing(Schedule(epochs=2, batch=1), loss=float("nan"))[1])
