"""What the chunkers and the segmenter all promise."""

import io
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hualun.core.errors import HualunError
from hualun.core.learning import jobs
from hualun.core.learning.characters.scores import gold_cuts, score_cuts
from hualun.core.learning.contract import finish
from tests.core.learning.cutting import SENTENCES, corpus_of, listing_of, pieces, starter, train

MODELS = [("chunks", "paper"), ("chunks", "default"), ("words", "default")]
every_model = pytest.mark.parametrize(("job", "family"), MODELS)
TEXTS = st.text(
    st.sampled_from("我们明天下午見面𠮷，9:3aB<>\u0301")
    | st.characters(exclude_categories=["Z", "Cc", "Cs"]),
    max_size=12,
)


def trees(count):
    return starter("trees.txt").take(np.arange(count))


@cache
def trained(job, family):
    return train(job, family, trees(100))


def same(first, second):
    return first.keys() == second.keys() and all(np.array_equal(first[name], second[name]) for name in first)


@every_model
@settings(max_examples=40)
@given(st.lists(TEXTS, max_size=4))
def test_pieces_tile_each_text_whatever_is_cut_beside_it(job, family, texts):
    model, listing = trained(job, family).model, {"明天下": ((1, 0),), "3a": ()}
    for text, ends in zip(texts, model.cut(texts, listing), strict=True):
        assert all(start < end for start, end in pairwise([0, *ends]))
        assert [0, *ends][-1] == len(text)
        assert model.cut([text], listing) == [ends]


@every_model
@pytest.mark.parametrize("text", ["", "好", "𠮷先生下周三下午有空吗"])
def test_a_trace_has_a_row_for_each_character_and_agrees_with_the_cut(job, family, text):
    model = trained(job, family).model
    trace = model.trace(text, {})
    assert [trace.ends] == model.cut([text], {})
    assert trace.outputs.shape == (len(text), 3)
    assert {len(trace.windows), *(len(layer.values) for layer in trace.layers)} == {len(text)}
    assert (trace.layers[0].layer, trace.layers[-1].layer) == ("input", "output")
    for window, inputs in zip(trace.windows, trace.layers[0].values, strict=True):
        told = np.concatenate([string.inputs for string in window])
        assert np.array_equal(told, inputs[: len(told)])


@every_model
def test_a_trace_names_the_pos_of_known_strings(job, family):
    corpus = corpus_of(SENTENCES)
    window = train(job, family, corpus).model.trace("病人", {}).windows[0]
    assert {string.text: string.pos for string in window} == {"病": 0, "病人": corpus.pos[0], "": 0}


@pytest.mark.parametrize(
    ("job", "family", "least"), [("chunks", "paper", 60), ("chunks", "default", 78), ("words", "default", 92)]
)
def test_it_learns_what_holds_for_unseen_turns(job, family, least):
    model, scores = trained(job, family)
    texts, gold = gold_cuts(starter("trees.txt").take(np.arange(300, 500)), job)
    assert score_cuts(gold, model.cut(texts, listing_of(trees(100))), texts, job).characters > least
    assert list(scores) == (["word F1", "characters"] if job == "words" else ["characters", "chunk F1"])


@every_model
def test_a_saved_model_cuts_as_before(job, family):
    model = trained(job, family).model
    np.savez(file := io.BytesIO(), allow_pickle=False, **model.arrays())
    loaded = jobs.trainer(job, family).load(dict(np.load(io.BytesIO(file.getvalue()), allow_pickle=False)))
    texts = gold_cuts(trees(150), job).texts
    assert loaded.cut(texts, {}) == model.cut(texts, {})
    assert same(loaded.arrays(), model.arrays())


@every_model
def test_damage_to_any_array_is_found_on_loading(job, family):
    arrays = trained(job, family).model.arrays()
    for name, values in arrays.items():
        rest = {other: arrays[other] for other in arrays if other != name}
        damages = [values[None], values.astype(str), values.reshape(-1)[:0]]
        if values.dtype.kind == "f":
            damages.append(np.full_like(values, np.nan))
        if values.dtype.kind == "u" or name == "reach":
            damages.append(values + 1)
        if values.ndim and name not in ("judged", "tags"):
            damages.append(values[:-1])
        for damaged in [rest, *(rest | {name: damage} for damage in damages)]:
            with pytest.raises(HualunError, match="damaged"):
                jobs.trainer(job, family).load(damaged)


@every_model
def test_the_seed_decides_the_model_and_the_ids_of_tags_do_not(job, family):
    corpus = trees(20)
    first, again = (train(job, family, corpus, epochs=2).model.arrays() for _ in range(2))
    assert same(first, again)
    renumbered = train(job, family, replace(corpus, pos=corpus.pos * 10**12 + 7), epochs=2).model.arrays()
    assert np.array_equal(first["output"], renumbered["output"])


@every_model
@pytest.mark.parametrize(
    "change",
    [{"seed": 1}, {"left": 0}, {"right": 3}, {"hidden": 7}, {"rate": 0.02}, {"momentum": 0.5}, {"epochs": 1}],
    ids=str,
)
def test_each_setting_takes_effect(job, family, change):
    usual, changed = (train(job, family, trees(10), **{"epochs": 2} | c).model for c in ({}, change))
    assert not np.array_equal(usual.arrays()["output"], changed.arrays()["output"])


@every_model
@pytest.mark.parametrize(("left", "right"), [(0, 0), (0, 3), (4, 4)])
def test_the_window_has_a_string_for_each_reach(job, family, left, right):
    model = train(job, family, trees(5), left=left, right=right, hidden=7, epochs=1).model
    trace = jobs.trainer(job, family).load(model.arrays()).trace("明天见", {})
    assert len(trace.windows[0]) == (left + 1) * (right + 1)
    assert trace.layers[1].values.shape == (3, 7)


@every_model
@pytest.mark.parametrize("text", ["[np 好/a]", SENTENCES], ids=["a character", "two trees"])
@pytest.mark.parametrize("tagged", [True, False])
def test_one_or_two_turns_are_enough_even_without_tags(job, family, text, tagged):
    corpus = corpus_of(text)
    model, scores = train(job, family, replace(corpus, pos=corpus.pos * tagged))
    assert scores == {}
    assert "".join(pieces(model, "我明天去北京")) == "我明天去北京"


@every_model
def test_a_turn_of_twenty_thousand_characters(job, family):
    corpus = corpus_of("[dj " + "[np 我们/r 老师/n] [vp 明天/t 来/v 北京/n] 吧/y " * 2000 + "]")
    (text,), gold = gold_cuts(corpus, job)
    assert len(text) == 20_000
    assert train(job, family, corpus, epochs=1).model.cut([text], listing_of(corpus)) == gold


@every_model
def test_progress_starts_before_the_first_epoch_and_only_rises(job, family):
    trainer, reports = jobs.trainer(job, family), []
    finish(trainer.train(trees(70), {}, replace(trainer.defaults, epochs=2)), reports.append)
    done = [report.done for report in reports]
    assert done == sorted(done)
    assert (reports[0].epoch, done[-1]) == (0, 1)
    assert [report.epoch for report in reports if report.loss and report.held_out_loss] == [1, 2]
