"""What the encoder adds to the default sense model, and how the model does without it."""

from dataclasses import replace
from functools import partial

import pytest

from hualun.core.errors import HualunError
from hualun.core.learning.contract import finish
from hualun.core.learning.encoder import vectors
from hualun.core.learning.encoder.folders import VARIABLE
from hualun.core.learning.senses.scoring.encoded import LAYER
from tests.core.learning.tagging import (
    chosen,
    corpus_of,
    listing_of,
    options,
    pair,
    same,
    starter,
    train,
    trained,
    training,
)

pytestmark = pytest.mark.usefixtures("module_encoder")
LISTING = listing_of(*starter())


def ranking(family, *turns):
    found = vars(trained(family).model.rank(corpus_of(*turns), LISTING, 3))
    return {name: values for name, values in found.items() if name != "fused"}  # Each has its own α.


def sure_of(sense):
    """The trained model, with an encoder that is sure of this sense everywhere."""
    model = trained("pretrained").model
    bias = 30 * model.inventory.tag_matrix[model.inventory.numbers[pair(sense)]]
    return replace(model, trust=0.5, encoder_weights=model.encoder_weights | {f"{LAYER}.bias": bias})


def test_without_the_encoder_it_answers_as_default_and_refuses_to_train(monkeypatch, tmp_path):
    assert not same(ranking("pretrained", "我 得 去"), ranking("default", "我 得 去"))
    monkeypatch.setenv(VARIABLE, str(tmp_path))
    assert same(ranking("pretrained", "我 得 去"), ranking("default", "我 得 去"))
    with pytest.raises(HualunError, match="encoder install"):
        train("pretrained", starter()[:5])


def test_a_thread_that_may_not_wait_gets_defaults_answer_until_the_vectors_are_ready():
    model, turn, requested = trained("pretrained").model, "谁 也 得 等 向量", []
    shapes = [layer.values.shape for layer in model.activations(corpus_of("我 也 得 等 你"), LISTING)]
    vectors.never_wait(requested.extend)
    try:
        assert same(ranking("pretrained", turn), ranking("default", turn))
        assert [layer.values.shape for layer in model.activations(corpus_of(turn), LISTING)] == shapes
        _, shares, _ = model.explain(corpus_of(turn), LISTING, 2, *LISTING["得"][:2])
        assert "encoder" not in {share.source for share in shares}
        assert set(requested) == {"谁也得等向量"}
        finish(vectors.encode(requested))
        assert not same(ranking("pretrained", turn), ranking("default", turn))
    finally:
        vectors.wait_again(requested.extend)


def test_the_layer_learns_each_words_sense_from_its_own_vectors():
    turns = ["猫/n 喜欢/v 大/a 老鼠/n", "喜欢/v 猫/n", "大/a 老鼠/n 喜欢/v"] * 5
    layer, *_ = train("pretrained", turns).activations(corpus_of("大 猫 喜欢 老鼠"), {})
    assert layer.layer == "input encoder"
    assert [layer.tags[best] for best in layer.values.argmax(axis=1)] == [pair(pos)[0] for pos in "anvn"]


def test_a_guess_may_lead_unless_the_entry_has_a_sense_that_was_never_used():
    model = sure_of("v/go")
    assert chosen(model, "我", LISTING) == [pair("v/go")]
    written_out = LISTING | listing_of("我/r/person 我/n/thing")
    assert chosen(model, "我", written_out)[0] in written_out["我"]
    explanation = model.explain(corpus_of("我"), LISTING, 0, pair("v/go"), pair("r/person"))
    assert explanation.shares[0].source == "encoder"


def test_a_correction_outweighs_the_encoder():
    listing = LISTING | {"我": (*LISTING["我"], pair("v/go"))}
    model = trained("pretrained").model.update(
        corpus_of("大 我/v/go 吧"), corpus_of(*starter()[:40]), listing
    )
    assert options(model, "大 我 吧", listing)[1][pair("v/go")] > 0.8
    assert chosen(model, "我 明天 去", listing)[0] == pair("r/person")


def test_only_a_sample_of_a_large_corpus_is_encoded(monkeypatch):
    encoded, encode = [], vectors.encode
    monkeypatch.setattr(vectors, "sampled_turns", partial(vectors.sampled_turns, characters=1500))
    monkeypatch.setattr(vectors, "encode", lambda texts: encoded.extend(texts) or encode(texts))
    scores = finish(training("pretrained", starter()[:400], LISTING, epochs=3, held_out=0.2)).scores
    assert 1500 <= len("".join(encoded)) < 1600
    assert scores["accuracy"] > 88
