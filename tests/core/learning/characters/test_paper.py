from dataclasses import replace
from math import exp, log, tanh

import numpy as np
import pytest

from hualun.core.errors import HualunError
from hualun.core.learning.characters import paper
from hualun.core.learning.characters.banks import BankWord
from hualun.core.learning.network.optimisers import Momentum
from tests.core.learning.cutting import SENTENCES, corpus_of, pieces, starter, train
from tests.core.learning.gradients import check_gradients


@pytest.fixture(scope="module")
def model():
    return train("chunks", "paper", corpus_of(SENTENCES)).model


def untrained(bank, **changes):
    return paper.PaperChunker.untrained(bank, replace(paper.DEFAULTS, **changes), np.random.default_rng(0))


@pytest.mark.parametrize("seed", range(3))
def test_sentences_30_and_74_give_the_papers_chunks(seed):
    model = train("chunks", "paper", corpus_of(SENTENCES), seed=seed).model
    assert pieces(model, "病人的妻子伤心得很") == ["病人的妻子", "伤心得很"]
    found = pieces(model, "从北京到那里，大约有二百多公里。")
    assert found == ["从北京", "到那里", "，", "大约", "有", "二百多公里", "。"]


def test_the_window_of_a_character_worked_by_hand(model):
    trace = model.trace("病人的妻子伤心得很", {})
    assert trace.layers[0].values.shape == (9, 117)
    window = {string.text: string.inputs for string in trace.windows[3]}
    assert " ".join(window) == "妻 妻子 妻子伤 的妻 的妻子 的妻子伤 人的妻 人的妻子 人的妻子伤"
    wife = window.pop("妻子")
    assert wife[10:].tolist() == [0, 0, 1]
    assert not np.any(list(window.values()))
    patient, of = trace.windows[0][1].inputs, trace.windows[2][0].inputs
    assert (patient[10:].tolist(), of[10:].tolist()) == ([1, 0, 0], [0, 1, 0])
    assert patient[:10].tolist() == wife[:10].tolist() != of[:10].tolist()


def test_no_string_reaches_into_the_next_text(model):
    assert not model.words(paper.Characters(["病", "人"])).any()


def test_every_pos_has_a_code_of_its_own_until_the_codes_run_out():
    bank = [BankWord(chr(0x4E00 + n), n + 1, 1, 1, 0, 1) for n in range(1024)]
    codes = untrained(bank[:-1]).word_inputs[1:, :10]
    assert set(codes.ravel()) == {0, 1}
    assert sorted(codes @ 2 ** np.arange(10)) == list(range(1, 1024))
    with pytest.raises(HualunError, match="1024 POS tags"):
        untrained(bank)


def test_a_step_worked_by_hand():
    weights = {
        "hidden": np.array([[0.5]]),
        "hidden.bias": np.zeros(1),
        "output": np.array([[1.0, 0.0, 0.0]]),
        "output.bias": np.zeros(3),
    }
    hidden = tanh(0.5)
    starts = 1 / (1 + exp(-hidden))
    loss = paper.loss(weights, np.ones((1, 1)), np.array([1]), gradients := {})
    assert loss == pytest.approx(-log(starts) + 2 * log(2))
    Momentum(0.1, 0.9).step(weights, gradients)
    assert weights["output"][0] == pytest.approx([1 + 0.1 * (1 - starts) * hidden, *[-0.05 * hidden] * 2])
    assert weights["hidden"][0, 0] == pytest.approx(0.5 + 0.1 * (1 - starts) * (1 - hidden**2))


def test_gradients():
    rng, weights = np.random.default_rng(0), untrained([], hidden=4).weights
    inputs, places = rng.random((6, 117)), rng.integers(4, size=6)
    assert check_gradients(weights, lambda w, found: paper.loss(w, inputs, places, found)) == set(weights)


def test_a_pattern_outside_the_four_goes_to_the_nearest():
    outputs = np.array([[0.9, 0.6, 0.1], [0.6, 0.9, 0.1], [0.2, 0.1, 0.4], [0.9, 0.6, 0.8]])
    assert paper.nearest_patterns(outputs).tolist() == [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 1]]


@pytest.mark.parametrize(("ends", "starts", "cut"), [(0.9, 0.3, True), (0.6, 0.1, False), (0.3, 0.9, True)])
def test_the_surer_of_two_neighbours_decides_a_cut(ends, starts, cut):
    assert paper.reconcile(np.array([[0, 1 - ends, ends], [starts, 1 - starts, 0]]))[0] == cut


def test_held_out_trees_stay_out_of_the_bank():
    corpus = starter("trees.txt").take(np.arange(60))
    sizes = [len(train("chunks", "paper", corpus, epochs=1, held_out=s).model.keys) for s in (0, 0.5)]
    assert sizes[0] > sizes[1]
