"""What all sense models promise."""

import io
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hualun.core.errors import HualunError
from hualun.core.learning import jobs
from hualun.core.learning.contract import finish
from tests.core.learning.tagging import (
    bare,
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

LISTING = listing_of(*starter())
WORDS = st.sampled_from(["会", "得", "那", "我", "𠮷", "見面", "9:30", "<noise>", "e\u0301", "长" * 300])
TURNS = st.lists(st.lists(WORDS, min_size=1, max_size=6).map(" ".join), max_size=4)


@settings(max_examples=25)
@given(TURNS, st.sampled_from([0, 3, 1000]))
def test_the_order_follows_one_figure_whatever_is_ranked_beside_it(family, turns, guesses):
    model = trained(family).model
    ranking = model.rank(corpus_of(*turns), LISTING, guesses)
    alone = [word for turn in turns for word in options(model, turn, LISTING, guesses)]
    words = zip(" ".join(turns).split(), pairwise(ranking.starts), alone, strict=True)
    for form, (start, end), found in words:
        listed = LISTING.get(form, ())
        split = start + len(listed)
        assert ranking.listed[start:end].tolist() == [sense in listed for sense in found]
        assert set(listed) <= set(found)
        assert len(found) == min(len(listed) + max(guesses, not listed), len(model.inventory))
        if family == "paper":
            assert set(list(found)[: len(listed)]) == set(listed)
            assert (np.diff(ranking.fused[start:split]) <= 1e-7).all()
            assert (np.diff(ranking.fused[split:end]) <= 1e-6).all()
        else:
            assert (np.diff(ranking.probability[start:end]) <= 1e-7).all()
        assert ranking.probability[start:end] == pytest.approx(list(found.values()), abs=1e-4)
        assert guesses < 1000 or sum(found.values()) == pytest.approx(1, abs=1e-4)


def test_it_chooses_what_it_ranks_first(family):
    listing = LISTING | {"我": (*LISTING["我"], pair("fresh/novel"))}
    model = trained(family).model.update(corpus_of("大 我/fresh/novel 吧"), corpus_of(), listing)
    for turns in ([], ["大 我 吧", "鲶鱼", "生词 9:30 会/v/can 得"], [*map(bare, starter())]):
        corpus = corpus_of(*turns)
        assert np.array_equal(model.choose(corpus, listing), model.rank(corpus, listing).choices)


def test_the_fused_score_follows_the_alpha_asked_for(family):
    ranking = trained(family).model.rank(corpus_of(*starter()[:5]), LISTING, alpha=0.3)
    assert ranking.fused == pytest.approx(0.3 * ranking.pos_output + 0.7 * ranking.sem_output, abs=1e-6)
    for start, end in pairwise(ranking.starts):
        assert (np.diff(ranking.fused[start:end]) <= 1e-7).all()


def test_a_words_own_tags_are_not_looked_at(family):
    model = trained(family).model
    turns = [f"我/r/person 得{tags} 去/v/go" for tags in ("", "/vu/must", "/u/role")]
    first, *others = (options(model, turn, LISTING, 3)[1] for turn in turns)
    assert others == [first, first]


def test_activations_agree_with_the_ranking_across_blocks(family):
    model, corpus = trained(family).model, corpus_of(*starter()[:500])
    layers = {(layer.network, layer.layer): layer for layer in model.activations(corpus, LISTING)}
    assert {name.split()[0] for _, name in layers} == {"input", "context", "hidden", "output"}
    assert {len(layer.values) for layer in layers.values()} == {len(corpus.form)}
    ranking = model.rank(corpus, LISTING)
    first = ranking.starts[:-1]
    sides = ("POS", ranking.pos, ranking.pos_output), ("semantic", ranking.sem, ranking.sem_output)
    for network, tags, outputs in sides:
        _, _, values, columns = layers[network, "output"]
        assert values[np.arange(len(first)), np.searchsorted(columns, tags[first])] == pytest.approx(
            outputs[first]
        )
    network = "POS" if family == "paper" else ""
    assert (layers[network, "context"].values[1, :9] == layers[network, "hidden"].values[0, :9]).all()


def test_it_reports_its_progress_and_its_held_out_scores(family):
    reports = []
    scores = finish(training(family, starter()[:100], epochs=3), reports.append).scores
    assert [report.done for report in reports] == sorted(report.done for report in reports)
    assert [report.epoch for report in reports if report.loss and report.held_out_loss] == [1, 2, 3]
    assert next(iter(scores)) == "accuracy"
    assert trained(family).scores["accuracy"] > 88


def test_it_stops_when_held_out_turns_stop_improving(family):
    rng = np.random.default_rng(0)
    noise = [" ".join(f"w{rng.integers(9)}/t{rng.integers(3)}" for _ in range(4)) for _ in range(30)]
    assert max(report.epoch for report in training(family, noise, epochs=500, held_out=0.3)) < 250


def test_the_seed_decides_the_model(family):
    first, again, other = (train(family, starter()[:30], seed=seed, epochs=2).arrays() for seed in (1, 1, 2))
    assert same(first, again)
    assert not same(first, other)


@pytest.mark.parametrize("updated", [False, True])
def test_a_saved_model_ranks_the_same(family, updated):
    model, listing = trained(family).model, LISTING | listing_of("新/fresh/novel")
    if updated:
        model = model.update(corpus_of("那/r/which 新/fresh/novel"), corpus_of(), listing)
    np.savez(file := io.BytesIO(), allow_pickle=False, **model.arrays())
    loaded = jobs.trainer("senses", family).load(dict(np.load(io.BytesIO(file.getvalue()))))
    corpus = corpus_of("那 新 生词", *map(bare, starter()[-20:]))
    assert same(vars(loaded.rank(corpus, listing, 5)), vars(model.rank(corpus, listing, 5)))
    assert file.tell() < 1_500_000


def test_damage_to_any_array_is_found_on_loading(family):
    arrays = trained(family).model.arrays()
    for name, values in arrays.items():
        rest = {other: arrays[other] for other in arrays if other != name}
        damages = [values[None], values.astype(str), values.reshape(-1)[:0]]
        if values.dtype.kind == "U":
            damages = [np.zeros(())]
        if values.dtype.kind == "f":
            damages.append(np.full_like(values, np.nan))
        if values.dtype.kind == "u":
            damages.append(values + 1)
        if values.ndim and (name, family) != ("pairs", "paper"):
            damages.append(values[:-1])
        if name in ("alpha", "window"):
            damages.append(values + 100)
        for damaged in [rest, *(rest | {name: damage} for damage in damages)]:
            with pytest.raises(HualunError, match="damaged"):
                jobs.trainer("senses", family).load(damaged)


@pytest.mark.parametrize(
    "turns",
    [
        ["好/a/agree"],
        ["好/a"],
        ["好//agree"],
        ["我 说 好/a/agree 吧"],
        ["好/a/agree", "我/r/person 说", "好/a/agree 吧/y/tone"],
        ["好/a/agree " * 500],
    ],
)
def test_very_little_is_enough_to_train_on(family, turns):
    listing, right = listing_of(*turns), listing_of(*turns)["好"][0]
    model = train(family, turns, epochs=3)
    known, new = options(model, "好 生词", listing, 9)
    assert next(iter(known)) == right
    assert set(new) == {sense for senses in listing.values() for sense in senses}
    assert chosen(model, "好", {})[0] in new
    assert all(np.isfinite(layer.values).all() for layer in model.activations(corpus_of("好"), listing))


def test_it_trains_without_a_lexicon(family):
    assert chosen(train(family, ["好/a/agree"] * 3, {}, epochs=3), "好", {}) == [pair("a/agree")]


def test_unconfirmed_words_are_context_and_no_target(family):
    turns = ["我 会/v/can", "开 会/n/meet"] * 40
    listing = listing_of(*turns, "我/r/person 开/v/do")
    model = train(family, turns, listing)
    assert [chosen(model, turn, listing)[1] for turn in ("我 会", "开 会")] == [pair("v/can"), pair("n/meet")]


def test_words_with_only_a_pos_teach_the_pos_and_add_no_sense(family):
    listing = listing_of("我/r/person 会/v/can 开/v/do 会/n/meet")
    model = train(family, ["我/r 会/v", "开/v 会/n"] * 40 + ["我/r/person", "开/v/do"], listing)
    assert [chosen(model, turn, listing)[1] for turn in ("我 会", "开 会")] == [pair("v/can"), pair("n/meet")]
    assert all(sem for _, sem in options(model, "生词", listing, 9)[0])


def test_four_hundred_tags(family):
    turns = [" ".join(f"w{n}/t{n}/c{n % 7}" for n in range(first, first + 10)) for first in range(0, 400, 10)]
    listing = listing_of(*turns, "w399/t0/c0")
    model = train(family, turns * 3, listing, epochs=4, hidden=32)
    assert chosen(model, bare(turns[-1]), listing)[:9] == [pair(f"t{n}/c{n % 7}") for n in range(390, 399)]
    assert sum(options(model, "w399", listing, 400)[0].values()) == pytest.approx(1, abs=1e-4)


def test_the_lexicon_may_lose_senses_and_gain_tags_after_training(family):
    changed = LISTING | listing_of("得/u/role 新/fresh/novel 新/v/novel 单/fresh")
    lost, gained, single, new = options(trained(family).model, "得 新 单 生词", changed, 1000)
    assert next(iter(lost)) == pair("u/role")
    assert next(iter(gained)) in changed["新"]
    assert set(changed["新"]) <= set(gained)
    assert next(iter(single)) == pair("fresh")
    assert pair("fresh") not in new


def test_ranking_looks_up_only_the_words_at_hand(family):
    class Unlistable:
        get = LISTING.get

    model = trained(family).model
    assert options(model, "我 得 去", Unlistable()) == options(model, "我 得 去", LISTING)


def test_an_update_makes_a_new_pair_guessable_and_leaves_the_old_model_alone(family):
    model, listing = trained(family).model, LISTING | listing_of("新/fresh/novel")
    before = {name: values.copy() for name, values in model.arrays().items()}
    updated = model.update(corpus_of("很 新/fresh/novel"), corpus_of(*starter()[:10]), listing)
    assert chosen(updated, "新", listing) == [pair("fresh/novel")]
    assert pair("fresh/novel") in options(updated, "生词", listing, 1000)[0]
    assert same(model.arrays(), before)
