from dataclasses import replace

import numpy as np
import pytest

from hualun.core.learning.characters import convolutions, default, string_counts
from hualun.core.learning.characters.dictionary import simplify
from hualun.core.learning.characters.scores import gold_cuts, score_cuts
from hualun.core.learning.characters.targets import Gold
from hualun.core.learning.contract import finish
from hualun.core.learning.network.recurrence import Sequences
from hualun.core.segmenting import lexicon_cutter
from tests.core.learning.cutting import SENTENCES, corpus_of, listing_of, pieces, starter, train
from tests.core.learning.gradients import check_gradients


def turns(first, end):
    return starter("dialogs.txt").take(np.arange(first, end))


@pytest.fixture(scope="module")
def listing():
    return listing_of(starter("dialogs.txt"))


@pytest.fixture(scope="module")
def segmenter(listing):
    return train("words", "default", turns(0, 400), listing).model


@pytest.mark.parametrize("vector_width", [0, 4])
def test_gradients_with_dropout_and_guides(vector_width):
    rng = np.random.default_rng(0)
    weights = convolutions.new_weights(
        rng, inputs=5, symbols=7, hidden=6, outputs=7, vector_width=vector_width
    )
    batch = convolutions.Batch(
        rng.random((9, 5)), rng.integers(7, size=(9, 2)), Sequences(np.array([5, 1, 3]))
    )
    if vector_width:
        batch = batch._replace(vectors=rng.normal(size=(9, vector_width)))
    wanted = [convolutions.Target(rng.integers(-1, n, size=9), n, weight) for n, weight in ((4, 1), (3, 0.4))]

    def loss(weights, gradients):
        _, scores, backward = convolutions.run(weights, batch, np.random.default_rng(1))
        (main, guide), delta = convolutions.losses(scores, wanted, np.arange(9))
        backward(delta, gradients)
        return main + 0.4 * guide

    assert check_gradients(weights, loss) == set(weights)


def test_the_network_is_not_told_of_a_word_by_its_own_use():
    gold = finish(Gold.of(corpus_of("病人/n 来/v 了/u\n" + "妻子/n 来/v 了/u\n" * 19), "words"))
    banks, elsewhere = finish(string_counts.count(gold, 2, np.array([0, 4])))
    assert banks.evidence(gold.characters.keys(2)[1, [0, 4]]).pos.all()
    (patient, wife), pos = elsewhere.inputs[1], elsewhere.pos[1]
    assert not patient.any()
    assert wife[2] == round(string_counts.UNIT * 18 / 19)
    assert pos.tolist() == [0, gold.pos[4]]


def test_counting_in_shares_gives_the_same_banks(monkeypatch):
    gold = finish(Gold.of(starter("trees.txt").take(np.arange(50)), "chunks"))
    whole = finish(string_counts.count(gold, 5, np.arange(300)))
    monkeypatch.setattr(string_counts, "_STRINGS_AT_ONCE", 100)
    np.testing.assert_equal(finish(string_counts.count(gold, 5, np.arange(300))), whole)


def test_the_banks_count_all_of_a_corpus_that_the_network_only_samples(monkeypatch):
    whole = train("words", "default", turns(0, 100), epochs=1).model
    monkeypatch.setattr(default, "_MOST_CHARACTERS", 300)
    sampled = train("words", "default", turns(0, 100), epochs=1).model
    np.testing.assert_equal(sampled.banks, whole.banks)
    assert len(sampled.symbols) < len(whole.symbols)


@pytest.mark.parametrize("count", [1, 3, 10, 20])
def test_a_few_turns_do_no_harm(listing, count):
    texts, gold = gold_cuts(turns(900, 1100), "words")
    for known in listing, listing_of(turns(0, count)):
        found = train("words", "default", turns(0, count), known).model.cut(texts, known)
        ours, untrained = (score_cuts(gold, c, texts, "words") for c in (found, lexicon_cutter(known)(texts)))
        assert ours.f1 >= untrained.f1


@pytest.mark.parametrize("word", ["望京西园", "明天下午", "诸葛青"])
def test_a_new_entry_is_followed_without_retraining(segmenter, listing, word):
    text = f"那就找{word}吧"
    assert word not in listing
    assert word in pieces(segmenter, text, listing | {word: ((999, 0),)})


def test_confirmed_text_outweighs_an_entry_that_it_always_splits(listing):
    listing = listing | {"明天下午": ((101, 0),)}
    corpus = corpus_of("我们/r 明天/t 下午/t 见/v\n明天/t 下午/t 不/d 行/a\n" * 100)
    assert pieces(train("words", "default", corpus, listing).model, "明天下午见", listing) == [
        "明天",
        "下午",
        "见",
    ]


@pytest.mark.parametrize("whole", ["9:30", "13800138000", "3.5", "PowerPoint", "好\ufe0f"])
def test_numbers_times_and_latin_words_stay_whole(whole):
    model = train(
        "words", "default", corpus_of(f"{' '.join(f'我{whole}见')}\n".replace(":", "\\:") * 300)
    ).model
    assert any(whole in piece for piece in pieces(model, f"我{whole}见"))


def test_suggested_boundaries_teach_nothing():
    def learnt(suggested):
        corpus = corpus_of(f"我们 明天 {suggested} 见面\n" * 10)
        segmented = np.isin(np.array(corpus.forms)[corpus.form], ["我们", "明天", "见面"])
        return train("words", "default", replace(corpus, segmented=segmented)).model.arrays()

    np.testing.assert_equal(learnt("下午 三点"), learnt("下 午三 点"))


def test_cutting_only_looks_words_up_in_the_listing(segmenter):
    class Vast:
        def __contains__(self, form):
            return form == "望京西园"

        def get(self, form):
            return () if form in self else None

    assert "望京西园" in pieces(segmenter, "去望京西园吧", Vast())


def test_training_stops_when_held_out_text_stops_improving():
    reports = []
    finish(
        default.WORDS.train(turns(0, 100), {}, replace(default.WORDS.defaults, epochs=500)), reports.append
    )
    assert 3 < reports[-1].epoch < 50


def test_the_default_chunker_learns_the_papers_sentences():
    model = train("chunks", "default", corpus_of(SENTENCES)).model
    texts, gold = gold_cuts(corpus_of(SENTENCES), "chunks")
    assert model.cut(texts, listing_of(corpus_of(SENTENCES))) == gold


def test_simplifying_keeps_each_character_in_its_place():
    assert simplify("𠮷先生後天開會,OK") == "𠮷先生后天开会,OK"
    assert simplify("什麼，怎么") == "什么，怎么"
