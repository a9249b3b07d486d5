"""The paper's networks, and the fusion and calibration that both models use."""

from dataclasses import replace
from math import exp, log, tanh

import numpy as np
import pytest

from hualun.core.learning.contract import Settings, finish
from hualun.core.learning.network.optimisers import Momentum
from hualun.core.learning.senses import fusion
from hualun.core.learning.senses.calibration import Calibration
from hualun.core.learning.senses.inventory import Inventory
from hualun.core.learning.senses.paper import PaperModel
from hualun.core.learning.senses.turn_arrays import TurnArrays
from tests.core.learning.gradients import check_gradients
from tests.core.learning.tagging import corpus_of, listing_of, options, pair, train


def untrained(turns, listing, **sizes):
    inventory = Inventory.of(corpus := corpus_of(*turns), listing)
    model = PaperModel.untrained(inventory, Settings(**sizes), np.random.default_rng(0))
    return model, TurnArrays.of(corpus, listing, inventory)


def test_the_layers_have_the_papers_sizes():
    turn = " ".join(f"w{n}/p{n % 26}/s{n}" for n in range(37))
    model, _ = untrained([turn], listing_of(turn))
    sizes = [layer.values.shape[1] for layer in model.activations(corpus_of("w0"), {})]
    assert sizes == [26, 39, 39, 26, 37, 50, 50, 37]


def test_a_step_worked_by_hand():
    """One hidden unit and two POS. The first word lists both and is the first; the second is the second."""
    turn = "会/first 书/second"
    model, passage = untrained([turn], listing := listing_of(turn, "会/second"), hidden=1)
    values = {"input": [[0.5], [-0.25]], "input.bias": [0], "context": [[[0.4]]], "context.start": [[0.5]]}
    values |= {"output": [[1, -1]], "output.bias": [0, 0]}
    model = replace(model, weights={f"POS.{name}": np.float32(value) for name, value in values.items()})

    h1 = tanh(0.5 - 0.25 + 0.4 * 0.5)
    h2 = tanh(-0.25 + 0.4 * h1)
    x1, x2 = 1 / (1 + exp(-h1)), 1 / (1 + exp(-h2))
    inputs, context, hidden, output = model.activations(corpus_of(turn), listing)
    assert inputs.values.tolist() == [[1, 1], [0, 1]]
    assert context.values.ravel() == pytest.approx([0.5, h1])
    assert hidden.values.ravel() == pytest.approx([h1, h2])
    assert output.values.ravel() == pytest.approx([x1, 1 - x1, x2, 1 - x2])

    gradients = {}
    assert model.loss(passage, gradients) == pytest.approx(-log(x1) - log(1 - x2))
    Momentum(0.1, 0.9).step(model.weights, gradients)
    # Nothing flows back through time, so each word's error at the hidden unit is its own.
    d1, d2 = (x1 - 1) * (1 - h1**2), x2 * (1 - h2**2)
    change = 0.1 * (h1 * (x1 - 1) + h2 * x2) / 2
    assert model.weights["POS.output"].ravel() == pytest.approx([1 - change, -1 + change])
    assert model.weights["POS.input"].ravel() == pytest.approx([0.5 - 0.1 * d1, -0.25 - 0.1 * (d1 + d2)])
    assert model.weights["POS.context"].ravel() == pytest.approx([0.4 - 0.1 * (0.5 * d1 + h1 * d2)])
    assert model.weights["POS.context.start"].ravel() == [0.5]


def test_gradients_where_no_time_passes():
    turns = ["会/v/can", "会/n/meet", "书/n", "好"]
    model, passage = untrained(turns, listing_of(*turns, "好/a/agree"), hidden=3, sem_hidden=4)
    names = check_gradients(model.weights, lambda w, g: replace(model, weights=w).loss(passage, g))
    assert names == {name for name in model.weights if not name.endswith("start")}


def test_it_sees_neither_the_word_nor_what_follows_nor_the_turn_before():
    turns = ["我/r/person 会/v/can", "开/v/do 会/n/meet"]
    listing = listing_of(*turns, "能/v/can 能/n/meet")
    model = train("paper", turns, listing, epochs=3)
    expected = options(model, "我 会", listing)[1]
    assert options(model, "我 能 开", listing)[1] == pytest.approx(expected)
    after_a_turn = model.rank(corpus_of("开", "我 会"), listing)
    assert after_a_turn.probability[-2:] == pytest.approx(list(expected.values()))


def prediction(turn, entry, pos, sem):
    """The outputs are given by tag, for each word."""
    inventory = Inventory.of(corpus := corpus_of(turn), listing := listing_of(entry))
    x, y = (
        np.float32(
            [[{pair(t)[0]: v for t, v in word.items()}.get(tag, 0) for tag in [*tags, 0]] for word in words]
        )
        for words, tags in zip((pos, sem), inventory.tags, strict=True)
    )
    chance = np.zeros((len(x), len(inventory)), np.float32)
    return fusion.Prediction(TurnArrays.of(corpus, listing, inventory), x, y, chance)


@pytest.mark.parametrize(
    ("alpha", "best", "scores"), [(0.8, "v/go", [0.76, 0.22]), (0.2, "a/agree", [0.58, 0.34])]
)
def test_fusion_settles_on_a_listed_sense_when_the_networks_disagree(alpha, best, scores):
    found = prediction("行", "行/v/go 行/a/agree", [{"v": 0.9, "a": 0.1}], [{"go": 0.2, "agree": 0.7}])
    ranking = fusion.rank([found], 0, alpha)
    assert (ranking.pos[0], ranking.sem[0]) == pair(best)
    assert ranking.fused == pytest.approx(scores)


def test_a_sense_without_a_class_is_scored_by_its_pos_alone():
    found = prediction("行", "行/v/go 行/a", [{"v": 0.5, "a": 0.6}], [{"go": 0.3}])
    assert fusion.rank([found], 0, 0.5).fused == pytest.approx([0.6, 0.4])


def test_the_search_keeps_the_first_best_alpha():
    # The first word is right for α > 5/13 and the second for α < 0.6.
    pos, sem = (
        [{"v": 0.9, "a": 0.1}, {"v": 0.7, "a": 0.3}],
        [{"go": 0.2, "agree": 0.7}, {"go": 0.2, "agree": 0.8}],
    )
    found = prediction("行/v/go 行/a/agree", "行/v/go 行/a/agree", pos, sem)
    assert fusion.search_alpha([found]) == 0.39
    assert fusion.scores([found], 0.39) == {"accuracy": 100, "disambiguation": 100}
    assert fusion.scores([found], 0.38) == {"accuracy": 50, "disambiguation": 50}


def test_calibration_finds_how_often_scores_come_true():
    turn = "会/v " * 720 + "会/n " * 180 + "会/a " * 100
    corpus, listing = corpus_of(turn), listing_of("会/v 会/n")
    passage = TurnArrays.of(corpus, listing, inventory := Inventory.of(corpus, listing))
    order = [inventory.numbers[pair(tag)] for tag in "vna"]
    scores = np.zeros((1000, 3), np.float32)
    scores[:, order[0]] = 1
    fitted = finish(Calibration(3, 3, 3).fitted([(scores, passage)], (1, 1, 1)))
    assert fitted.chances(scores, passage)[0, order] == pytest.approx([0.72, 0.18, 0.1], abs=0.01)


@pytest.mark.parametrize("guesses", [1, 3, 9])
def test_a_new_words_choice_among_tied_senses_does_not_depend_on_how_many_are_asked_for(guesses):
    listing = listing_of(" ".join(f"词{n}/n/class{n}" for n in range(60)))
    corpus = corpus_of("新 " * 50)
    inventory = Inventory.of(corpus, listing)
    chance = np.random.default_rng(0).integers(1, 3, (50, 60)).astype(np.float32) / 100
    pos, sem = (np.zeros((50, len(tags) + 1), np.float32) for tags in inventory.tags)
    prediction = fusion.Prediction(TurnArrays.of(corpus, listing, inventory), pos, sem, chance)
    alone, among = (fusion.rank([prediction], count, 0.5) for count in (0, guesses))
    assert among.sem[among.starts[:-1]].tolist() == alone.sem.tolist()
