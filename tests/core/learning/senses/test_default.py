"""What the default sense model adds to the paper's."""

import numpy as np
import pytest

from hualun.core.learning import evaluation
from hualun.core.learning.contract import finish
from hualun.core.learning.senses.inventory import Inventory
from hualun.core.learning.senses.scoring import scorers, usage
from hualun.core.learning.senses.scoring.feature_keys import WORD, spell
from hualun.core.learning.senses.scoring.features import training_features
from hualun.core.learning.senses.turn_arrays import TurnArrays
from tests.core.learning.gradients import check_gradients
from tests.core.learning.tagging import (
    bare,
    chosen,
    corpus_of,
    listing_of,
    options,
    pair,
    starter,
    train,
    trained,
)

LISTING = listing_of(*starter())


def gathered(turns, listing):
    corpus = corpus_of(*turns)
    passage = TurnArrays.of(corpus, listing, Inventory.of(corpus, listing))
    listed = sum(map(len, listing.values()))
    return finish(training_features(passage, listed, np.array([2, 2]), np.random.default_rng(0)))


def disambiguation(choices, corpus, listing):
    return evaluation.fused_rates(corpus, choices, listing).disambiguation


def test_gradients():
    turns = ["我/r/person 会/v/can 去/v/go", "开/v/do 会/n/meet 吧", "我/r 开/v 会/n"] * 2
    vocabulary, _, features = gathered(turns, listing_of(*turns[:2]))
    rng = np.random.default_rng(0)
    start = scorers.new_weights(rng, features.passage.entries.inventory, vocabulary, 3)
    start = {name: rng.normal(0, 0.3, values.shape) for name, values in start.items()}
    names = check_gradients(start, lambda w, g: scorers.loss(w, features, g, np.random.default_rng(1)))
    assert names == set(start) - {"context.start"}


def test_in_training_a_word_is_seen_as_the_rest_of_the_text_would_see_it():
    turns = ["会/v/can"] * 4 + ["会/n/meet"]
    vocabulary, _, features = gathered(turns, listing_of(*turns))
    assert features.passage.entries.sizes.tolist() == [2, 2, 2, 2, 1]
    assert np.expm1(features.evidence[:, usage.LOG_TOTAL]) == pytest.approx([4] * 9, abs=0.01)
    assert spell(["会"])[0, WORD] in vocabulary.spelling


def test_a_lexicon_with_senses_to_spare_is_trusted_to_list_the_right_one():
    turns = ["会/v/can"] * 4 + ["会/n/meet"]
    assert gathered(turns, listing_of(*turns, "书/n/thing"))[2].passage.entries.sizes.tolist() == [2] * 5


def test_a_table_is_changed_only_in_its_copy():
    table = usage.KeyTable.counting([np.uint64([7, 3, 7])])
    changed, keys = table.setting(np.uint64([1, 7, 9]), np.float32([4, 5, 6])), np.uint64([1, 3, 7, 8, 9])
    assert table.get(keys).tolist() == [0, 1, 2, 0, 0]
    assert changed.get(keys).tolist() == [4, 1, 5, 0, 6]


def test_it_beats_the_paper_and_the_most_frequent_sense():
    testing = corpus_of(*starter()[300:])
    default, paper = (
        evaluation.choices(trained(name).model, testing, LISTING) for name in ("default", "paper")
    )
    frequent = evaluation.most_frequent_senses(corpus_of(*starter()[:300]), testing, LISTING)
    rivals = (disambiguation(choices, testing, LISTING) for choices in (paper, frequent))
    assert disambiguation(default, testing, LISTING) > max(rivals) + 3


def test_what_follows_a_word_decides_it():
    turns = ["会/v/can 去/v/go", "会/n/meet 上/v/go"] * 20
    model, listing = train("default", turns), listing_of(*turns)
    assert [chosen(model, turn, listing)[0] for turn in ("会 去", "会 上")] == [pair("v/can"), pair("n/meet")]


def test_a_confirmed_neighbour_decides_a_word():
    picks = np.random.default_rng(0).integers(2, size=300)
    turns = [("那/r 会/n", "那/c 会/v")[pick] for pick in picks]
    model, listing = train("default", turns), listing_of(*turns)
    assert [chosen(model, turn, listing)[1] for turn in ("那/r 会", "那/c 会")] == [pair("n"), pair("v")]


@pytest.mark.parametrize(("word", "pos"), [("图书馆", "n"), ("圖書館", "n"), ("周八", "t"), ("邀請", "v")])
def test_a_new_word_is_guessed_from_its_characters_and_the_dictionary(word, pos):
    listing = {form: senses for form, senses in LISTING.items() if form != word}
    assert chosen(trained("default").model, word, listing)[0][0] == pair(pos)[0]


@pytest.mark.parametrize(("word", "tags"), [("19:00", "t/clock"), ("1,288", "m/number"), ("B302", "n/room")])
def test_a_new_number_is_guessed_from_its_shape(word, tags):
    examples = {
        "t/clock": "8:30 7:45 6:15 10:20 9:05",
        "m/number": "4,500 3,750 66,400 9,120 2,015",
        "n/room": "A417 C455 D616 E208 F931",
    }
    turns = [f"是/v/be {form}/{tags}" for tags, forms in examples.items() for form in forms.split()]
    turns = np.random.default_rng(0).permutation([*turns, *starter()[:100]]).tolist()
    assert chosen(train("default", turns), f"是 {word}", listing_of(*turns))[1] == pair(tags)


def test_entries_that_no_text_uses_teach_it_about_new_words():
    listing = LISTING | listing_of(*(f"{first}鱼/n/fish" for first in "鲤鲫鲈鳕草带"))
    assert chosen(train("default", starter()[:10], listing), "鲶鱼", listing) == [pair("n/fish")]


@pytest.mark.parametrize(("size", "leeway"), [(15, 0.1), (300, 0.03)])
def test_confidence_comes_true_with_a_lexicon_that_grew_from_little_text(size, leeway):
    turns, testing = starter()[:size], starter()[-300:]
    listing, gold = listing_of(*turns), corpus_of(*testing)
    ranking = train("default", turns).rank(corpus_of(*map(bare, testing)), listing)
    first = ranking.starts[:-1]
    right = (ranking.pos[first] == gold.pos) & (ranking.sem[first] == gold.sem)
    listed = ranking.listed[first]
    assert ranking.probability[first][listed].mean() == pytest.approx(right[listed].mean(), abs=leeway)
    assert ranking.probability[first][~listed].mean() == pytest.approx(right[~listed].mean(), abs=0.12)


def test_a_few_hundred_words_do_not_make_it_too_sure_of_new_ones():
    gaps = []
    for start in (0, 300, 600):
        turns, testing = starter()[start : start + 30], starter()[start + 30 : start + 130]
        listing, gold = listing_of(*turns), corpus_of(*testing)
        ranking = train("default", turns).rank(gold.blinded(), listing)
        right, first = evaluation.right_words(gold, ranking.choices), ranking.starts[:-1]
        gaps.append((ranking.probability[first] - right)[~ranking.listed[first]].mean())
    assert abs(np.mean(gaps)) < 0.05


@pytest.mark.parametrize("sense", ["v/go", "fresh/novel"])
def test_a_correction_counts_at_once_and_only_in_its_context(sense):
    listing = LISTING | {"我": (*LISTING["我"], pair(sense))}
    recent, rehearsed = corpus_of(f"大 我/{sense} 吧"), corpus_of(*starter()[:40])
    model = trained("default").model.update(recent, rehearsed, listing)
    assert options(model, "大 我 吧", listing)[1][pair(sense)] > 0.8
    assert chosen(model, "我 明天 去", listing)[0] == pair("r/person")


def test_a_confirmed_new_word_is_no_longer_doubtful():
    listing = LISTING | listing_of("鲶鱼/fresh/novel")
    model = trained("default").model.update(corpus_of("买 鲶鱼/fresh/novel"), corpus_of(), listing)
    assert options(model, "这 是 鲶鱼 吗", listing)[2][pair("fresh/novel")] > 0.8


def test_a_change_of_mind_wins_over_repeated_updates():
    model, listing = trained("default").model, LISTING | listing_of("鲶/one/novel 鲶/other/novel")
    for tags in ["one/novel"] * 20 + ["other/novel"]:
        model = model.update(corpus_of(f"买 鲶/{tags}"), corpus_of(), listing)
    assert chosen(model, "买 鲶", listing)[1] == pair("other/novel")


def test_stray_senses_are_offered_last_until_one_is_confirmed_again():
    slips = [f"大 我/{tags} 吧" for tags in ("n/thing", "v/go", "d/not")]
    listing = listing_of(*(turns := [*starter()[:600], *slips]))
    model = train("default", turns, epochs=2)
    assert model.strays.values.sum() == 3
    assert chosen(model, "我 去", listing)[0] == pair("r/person")
    assert set(options(model, "我 去", listing)[0]) == set(listing["我"])
    assert chosen(model, "我", {"我": (pair("v/go"),)}) == [pair("v/go")]
    taught = model.update(corpus_of(slips[1]), corpus_of(), listing)
    assert chosen(taught, "大 我 吧", listing)[1] == pair("v/go")
    assert taught.choose(corpus_of("大 我 吧"), listing)[1].tolist() == list(pair("v/go"))


def test_a_window_of_nothing_still_trains():
    turns = starter()[:20]
    assert chosen(train("default", turns, left=0, right=0, epochs=2), "我", LISTING) == [pair("r/person")]


def test_confidence_finds_the_errors_in_real_conversations(corpora):
    turns = (corpora / "cantonese" / "train.txt").read_text("utf-8").splitlines()
    listing, gold = listing_of(*turns), corpus_of(*turns[-800:])
    ranking = train("default", turns[:1200], listing).rank(corpus_of(*map(bare, turns[-800:])), listing)
    first = ranking.starts[:-1]
    wrong, chances = ranking.pos[first] != gold.pos, ranking.probability[first]
    assert wrong[chances.argsort()[: len(first) // 5]].sum() > 0.8 * wrong.sum()
    assert chances.mean() == pytest.approx(1 - wrong.mean(), abs=0.03)
