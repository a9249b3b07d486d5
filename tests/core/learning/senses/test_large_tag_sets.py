"""Classes that the corpus never uses cost the default model next to nothing, and can still be suggested."""

from functools import cache

import numpy as np

from hualun.core.learning.contract import finish
from hualun.core.learning.senses.inventory import Inventory
from hualun.core.learning.senses.scoring import scorers
from hualun.core.learning.senses.scoring.features import training_features
from hualun.core.learning.senses.turn_arrays import TurnArrays
from tests.core.learning.gradients import check_gradients
from tests.core.learning.tagging import chosen, corpus_of, listing_of, options, pair, starter, train

TURNS = starter()[:200]
THESAURUS = [f"词{n}/n/class{n}" for n in range(3000)]
LISTING = listing_of(*TURNS, *THESAURUS, "我/r/class2990 鲶/n/class2998 鲶/v/class2999")


@cache
def model():
    return train("default", TURNS, LISTING)


def test_the_model_does_not_grow_with_unused_classes():
    sizes = [
        sum(values.size for values in trained.arrays().values())
        for trained in (train("default", TURNS, epochs=1), model())
    ]
    assert sizes[1] < 2 * sizes[0]
    passage = TurnArrays.of(corpus_of(" ".join(THESAURUS)), LISTING, model().inventory)
    assert passage.width == len(model().inventory) + 1


def test_a_listed_sense_that_was_never_used_is_suggested():
    assert pair("n/class2500") not in model().inventory.numbers
    assert chosen(model(), "我 有 词2500", LISTING)[::2] == [pair("r/person"), pair("n/class2500")]
    assert pair("r/class2990") in options(model(), "我", LISTING)[0]


def test_the_context_chooses_among_unused_senses_by_their_pos():
    assert chosen(model(), "明天 的 鲶", LISTING)[2] == pair("n/class2998")
    assert chosen(model(), "我 想 鲶 一下", LISTING)[2] == pair("v/class2999")
    corpus = corpus_of("一 个 鲶", "我 想 鲶 一下", "生词 词2500")
    assert np.array_equal(model().choose(corpus, LISTING), model().rank(corpus, LISTING).choices)


def test_a_correction_to_an_unused_sense_counts_at_once():
    updated = model().update(corpus_of("明天 的 鲶/v/class2999"), corpus_of(), LISTING)
    assert options(updated, "明天 的 鲶", LISTING)[2][pair("v/class2999")] > 0.8
    assert len(updated.inventory) == len(model().inventory) + 1


def test_gradients_reach_the_tags_of_extra_senses():
    turns = ["我/r/person 会/v/can 去/v/go", "开/v/do 会/n/meet 吧", "我/r 开/v 会/n"] * 2
    corpus, rng = corpus_of(*turns), np.random.default_rng(0)
    inventory = Inventory.of(corpus, listing_of(*turns[:2]))
    passage = TurnArrays.of(corpus, listing_of(*turns[:2], "会/n/rare 会/v/go 吧/r/go 吧/y/do"), inventory)
    vocabulary, _, features = finish(training_features(passage, 100, np.array([2, 2]), rng))
    start = scorers.new_weights(rng, inventory, vocabulary, 3)
    start = {name: rng.normal(0, 0.3, values.shape) for name, values in start.items()}
    biases = start.pop("senses")  # An extra sense borrows the lowest bias, and does not train it.

    def loss(weights, gradients):
        total = scorers.loss(weights | {"senses": biases}, features, gradients, None)
        del gradients["senses"]
        return total

    assert "direct" in check_gradients(start, loss)
