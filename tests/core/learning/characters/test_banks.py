from dataclasses import replace

import numpy as np
import pytest

from hualun.core.corpus import Corpus
from hualun.core.learning.characters.banks import phrase_bank, word_bank
from hualun.core.learning.characters.scores import gold_cuts, score_cuts
from hualun.core.turns import Phrase, Status, Token, spell_out

TAGS = ["", "n", "u", "a", "d", "v"]


def sentence(text, *phrases):
    turn = spell_out(Token(*word.split("/"), status=Status.CONFIRMED) for word in text.split())
    return turn._replace(phrases=tuple(Phrase(*phrase) for phrase in phrases), complete=bool(phrases))


@pytest.fixture
def corpus():
    turns = [
        sentence("病人/n 的/u 妻子/n 伤心/a 得/u 很/d", (0, 6, "dj"), (0, 3, "np"), (3, 6, "ap")),
        sentence("妻子/n 伤心/v", (0, 2, "dj"), (0, 1, "np")),
        sentence("妻子/n 伤心/v", (0, 2, "dj"), (0, 1, "np")),
        sentence("没有/v 树/n 的/u 话/n"),
    ]
    return Corpus.of(turns, lambda pos, _: (TAGS.index(pos), 0), {"dj"})


def test_the_word_bank_counts_chunk_boundaries_in_complete_trees(corpus):
    bank = {word.form: word for word in word_bank(corpus)}
    assert list(bank) == ["伤心", "妻子", "很", "得", "病人", "的"]
    assert bank["妻子"] == ("妻子", TAGS.index("n"), 3, 2, 0, 3)
    assert bank["伤心"].pos == TAGS.index("v")
    assert bank["的"].probabilities == (0, 1, 0)


def test_the_phrase_bank_holds_nested_phrases(corpus):
    assert phrase_bank(corpus) == [
        ("妻子", "np", 2),
        ("妻子伤心", "dj", 2),
        ("伤心得很", "ap", 1),
        ("病人的妻子", "np", 1),
        ("病人的妻子伤心得很", "dj", 1),
    ]


def test_gold_chunks_come_from_complete_trees(corpus):
    assert gold_cuts(corpus, "chunks") == (
        ["病人的妻子伤心得很", "妻子伤心", "妻子伤心"],
        [[5, 9], [2, 4], [2, 4]],
    )


def test_gold_words_leave_out_suggested_boundaries(corpus):
    partly = replace(corpus.take(np.array([3])), segmented=np.array([True, False, True, True]))
    assert gold_cuts(partly, "words") == (["没有", "的话"], [[2], [1, 2]])


def test_a_wrong_cut_spoils_two_characters_and_lone_punctuation_is_no_chunk():
    gold, found, texts = [[2, 4, 5]], [[2, 3, 4, 5]], ["妻子伤心。"]
    assert score_cuts(gold, found, texts) == (60, 40)
    assert score_cuts(gold, found, texts, "words") == (60, pytest.approx(400 / 7))


def test_nothing_scores_zero():
    assert score_cuts([[]], [[]], [""]) == (0, 0)
