"""An explanation adds up to the difference that the ranking shows, and names the right cause."""

from itertools import combinations
from math import log

import pytest

from hualun.core.errors import HualunError
from tests.core.learning.tagging import corpus_of, listing_of, options, pair, starter, train, trained

LISTING = listing_of(*starter(), "得/u/role 得/v/novel 得/fresh 单/fresh/novel")


def by_source(explanation):
    return {(share.source, share.word): share.value for share in explanation.shares}


@pytest.mark.parametrize("turn", ["得", "我/r/person 得 去 开 会", "那 单 生词 19:00 得/vu/must 吧/y"])
def test_the_shares_add_up_to_the_difference_in_score(family, turn):
    model = trained(family).model.update(corpus_of("我 得/u/role 去"), corpus_of(), LISTING)
    corpus = corpus_of(turn)
    ranking = model.rank(corpus, LISTING, 2)
    senses = list(zip(ranking.pos.tolist(), ranking.sem.tolist(), strict=True))
    scores = ranking.fused if family == "paper" else [log(chance) for chance in ranking.probability]
    for word in range(len(corpus.form)):
        for first, second in combinations(range(*ranking.starts[word : word + 2]), 2):
            difference, shares, words = model.explain(corpus, LISTING, word, senses[first], senses[second])
            assert difference == pytest.approx(scores[first] - scores[second], abs=1e-4)
            assert sum(share.value for share in shares) == pytest.approx(difference, abs=1e-4)
            prior = sum(share.value for share in shares if share.source == "prior")
            assert words.sum() + prior == pytest.approx(difference, abs=1e-4)


def test_the_neighbour_that_decides_a_word_has_the_largest_share(family):
    turns = ["那/r/which 我/r/person 会/v/can", "那/r/which 开/v/do 会/n/meet"] * 40
    model, listing = train(family, turns), listing_of(*turns)
    senses = pair("n/meet"), pair("v/can")
    after_open, after_me = (
        model.explain(corpus_of(turn), listing, 2, *senses) for turn in ("那 开 会", "那 我 会")
    )
    assert after_open.words[1] > 0 > after_me.words[1]
    assert abs(after_open.words).argmax() == abs(after_me.words).argmax() == 1


def test_a_correction_has_its_own_share():
    model, senses = trained("default").model, (pair("u/role"), pair("vu/must"))
    corrected = model.update(corpus_of("我 得/u/role 去"), corpus_of(), LISTING)
    before, after = (m.explain(corpus_of("我 得 去"), LISTING, 1, *senses) for m in (model, corrected))
    assert ("corrections", None) not in by_source(before)
    assert before.difference < 0 < after.difference
    assert after.shares[0].source == "corrections"


def test_a_new_word_is_explained_by_its_spelling():
    model = trained("default").model
    best = next(iter(options(model, "周八", LISTING)[0]))
    assert model.explain(corpus_of("周八"), LISTING, 0, best, pair("v/go")).shares[0].source == "spelling"


def test_a_sense_that_is_no_candidate_is_refused(family):
    with pytest.raises(HualunError, match="no score"):
        trained(family).model.explain(corpus_of("我"), LISTING, 0, pair("r/person"), pair("fresh/novel"))
