import pytest
from hypothesis import given
from hypothesis import strategies as st

from hualun.core.editing.selection import whole_span
from hualun.core.pinyin import toneless
from hualun.core.segmenting import cut_texts, lexicon_cutter
from hualun.core.suggest.tag_matching import pair_matches
from hualun.core.suggest.token_cutter import with_token_rules
from hualun.core.suggest.tree_proposals import proposed_tree
from hualun.core.tags import Tag, TagSets
from hualun.core.tokens import TokenRules
from hualun.core.trees import chunk_spans
from hualun.core.turns import Phrase


def words(text, lexicon=()):
    cutter = with_token_rules(lexicon_cutter(set(lexicon)), TokenRules(lexicon))
    return [text[start:end] for start, end in cut_texts([text], cutter)[0]]


def test_the_lexicon_comes_first_and_rjieba_cuts_the_rest():
    assert words("我们下周三开会") == ["我们", "下", "周三", "开会"]
    assert words("我们下周三开会", ["下周三", "开", "会"]) == ["我们", "下周三", "开", "会"]


def test_times_marks_and_latin_words_stay_whole():
    assert words("9:30见<noise>OK 吧", ["9", "O"]) == ["9:30", "见", "<noise>", "OK", "吧"]


@given(st.text("我们明天𠮷 9:a<>\u2028", max_size=20))
def test_suggested_words_hold_all_the_text(text):
    assert "".join(words(text, ["明天"])) == "".join(text.split())


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("v", ("v", "go")),
        ("agr", ("a", "agree")),
        ("v/agr", ("v", "agree")),
        ("动", ("v", "go")),
        ("x/y", ("x", "y")),
    ],
)
def test_a_few_letters_find_a_sense(typed, first):
    tags = TagSets(
        [Tag("pos", "a"), Tag("pos", "vu"), Tag("pos", "v", "动词"), Tag("sem", "agree"), Tag("sem", "go")]
    )
    assert next(iter(pair_matches(tags, typed, [("a", "agree"), ("vu", "go"), ("v", "go")]))) == first


def test_pinyin_is_found_however_its_tone_is_written():
    assert {toneless(typed) for typed in ("lǜ", "lv4", "LU")} == {"lu"}


@given(st.sets(st.integers(1, 7)))
def test_a_proposed_tree_has_exactly_the_proposed_chunks(cuts):
    edges = [0, *sorted(cuts), 8]
    chunks = [(edges[n], edges[n + 1]) for n in range(len(edges) - 1)]
    assert chunk_spans(proposed_tree(chunks, ["n"] * 8, [], {"dj"}), 8, {"dj"}) == chunks


def test_a_selection_takes_in_the_phrases_that_it_would_cross():
    phrases = [Phrase(0, 6, "dj"), Phrase(0, 2, "np"), Phrase(3, 6, "vp"), Phrase(4, 6, "np")]
    assert [whole_span(phrases, *span)[:2] for span in ((1, 3), (2, 3), (3, 5), (2, 4))] == [
        (0, 3),
        (2, 3),
        (3, 6),
        (2, 6),
    ]
