import pytest
from hypothesis import given
from hypothesis import strategies as st

from hualun.core.editing import turn_edits
from hualun.core.errors import HualunError
from hualun.core.formats.document import Document
from hualun.core.formats.text import brackets
from hualun.core.suggest.token_cutter import with_token_rules
from hualun.core.tokens import TokenRules
from hualun.core.turns import Status


def tree(text):
    brackets.read(text, document := Document())
    return document.dialogs[0].turns[0]


def whole(texts):
    return [[len(text)] for text in texts]


def test_offsets_count_code_points():
    turn = turn_edits.split_word(tree("[np 𠮷先生明天来/n]"), 0, 3, 5)
    assert turn.forms == ["𠮷先生", "明天", "来"]


def test_a_boundary_moves_inside_a_tree():
    turn = turn_edits.move_boundary(tree("[dj 他/r [vp 研究生/n 命/n]]"), 1, -1)
    assert (brackets.tree_text(turn), turn.complete) == ("[dj 他/r [vp 研究/_ 生命/_]]", True)


def test_merging_across_a_bracket_makes_the_tree_a_draft():
    turn = turn_edits.merge_words(tree("[dj 他/r [vp 们/k 去/v]]"), 0, 2)
    assert (brackets.tree_text(turn), turn.complete) == ("[dj 他们/_ [vp 去/v]]", False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("嗯我明天去", "[dj 嗯/_ 我/r [vp 明天/t 去/v]]"),
        ("我后天去", "[dj 我/r [vp 后天/_ 去/v]]"),
        ("我去", "[dj 我/r [vp 去/v]]"),
    ],
)
def test_other_words_keep_their_tags_and_brackets(text, expected):
    assert (
        brackets.tree_text(turn_edits.edit_text(tree("[dj 我/r [vp 明天/t 去/v]]"), text, whole)) == expected
    )


def test_a_split_word_gives_its_start_and_note_left_and_its_end_right():
    turn = tree("[np 明天/t]")
    turn = turn._replace(words=(turn.words[0]._replace(start_ms=1, end_ms=9, note="轻"),))
    pieces = [(w.start_ms, w.end_ms, w.note, w.status) for w in turn_edits.split_word(turn, 0, 1).words]
    assert pieces == [(1, None, "轻", Status.SEGMENTED), (None, 9, "", Status.SEGMENTED)]


def test_a_split_turn_does_the_same_and_merges_back():
    turn = tree("[dj 我/r 去/v]")._replace(start_ms=1, end_ms=9, note="轻", speaker="A")
    halves = turn_edits.split_turn(turn, 1)
    assert [(t.text, t.speaker, t.start_ms, t.end_ms, t.note) for t in halves] == [
        ("我", "A", 1, None, "轻"),
        ("去", "A", None, 9, ""),
    ]
    assert turn_edits.merge_turns(*halves)._replace(phrases=turn.phrases, complete=True) == turn


@pytest.mark.parametrize(
    "edit",
    [
        lambda turn: turn_edits.split_word(turn, 0, 1),
        lambda turn: turn_edits.merge_words(turn, 1, 3),
        lambda turn: turn_edits.move_boundary(turn, 1, 1),
        lambda turn: turn_edits.split_turn(turn, 0),
        lambda turn: turn_edits.edit_text(turn, " \n", whole),
    ],
)
def test_impossible_edits_are_refused(edit):
    with pytest.raises(HualunError):
        edit(tree("[dj 我/r 去/v]"))


@given(st.text("我明天去嗯𠮷 a", min_size=1, max_size=9).filter(str.strip))
def test_any_new_text_leaves_words_that_tile_it_and_a_valid_tree(text):
    turn = turn_edits.edit_text(
        tree("[dj [np 我/r] [vp [tp 明天/t] 去/v]]"), text, with_token_rules(whole, TokenRules())
    )
    assert "".join(turn.forms) == text.replace(" ", "")
    assert all(0 <= phrase.start < phrase.end <= len(turn.words) for phrase in turn.phrases)
    assert not any(a.start < b.start < a.end < b.end for a in turn.phrases for b in turn.phrases)
    tags = {"我": "r", "明天": "t", "去": "v"}
    assert all(word.pos in ("", tags.get(form)) for form, word in zip(turn.forms, turn.words, strict=True))


def test_a_turn_that_takes_in_an_overlapping_one_keeps_its_end():
    long = tree("[dj 我 去]")._replace(start_ms=0, end_ms=5000)
    assert turn_edits.merge_turns(long, long._replace(start_ms=1000, end_ms=2000)).end_ms == 5000
