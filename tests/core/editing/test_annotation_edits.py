"""Annotations follow edits of a turn's words and text."""

from contextlib import suppress
from random import Random

import pytest

from hualun.core import layers
from hualun.core.editing import turn_edits
from hualun.core.errors import HualunError
from hualun.core.tags import LayerDefinition
from hualun.core.turns import Token, spell_out

ACT, ENGLISH = LayerDefinition("act", "label"), LayerDefinition("english", "text")


def by_character(texts):
    return [list(range(1, len(text) + 1)) for text in texts]


@pytest.fixture
def turn():
    turn = spell_out(map(Token, ["𠮷", "明天", "下午", "去"]))
    turn = layers.with_spans(turn, "time", [(1, 5, "when"), (1, 3, "date", "03-02")])
    return layers.with_value(layers.with_word_text(turn, "gloss", 1, "tomorrow"), ACT, "suggest")


def spans(turn):
    return [(turn.text[span.start : span.end], span.confirmed) for span in layers.spans(turn)]


def test_recutting_leaves_spans_alone_and_a_words_text_goes_to_its_first_piece(turn):
    cut = turn_edits.split_word(turn, 1, 1)
    assert layers.spans(cut) == layers.spans(turn)
    assert layers.word_texts(cut, "gloss") == ["", "tomorrow", "", "", ""]
    merged = turn_edits.merge_words(layers.with_word_text(turn, "gloss", 2, "afternoon"), 1, 3)
    assert [(a.text, a.confirmed) for a in merged.annotations if a.on_word] == [("tomorrow afternoon", False)]


@pytest.mark.parametrize(
    ("text", "expected", "gloss"),
    [
        ("嗯𠮷明天下午去", [("明天下午", True), ("明天", True)], "明天"),
        ("𠮷明天下午就去", [("明天下午", True), ("明天", True)], "明天"),
        ("𠮷明天的下午去", [("明天的下午", False), ("明天", True)], "明天"),
        ("𠮷后天下午去", [("后天下午", False), ("后天", False)], "后"),
        ("𠮷下午去", [("下午", False)], None),
        ("𠮷去", [], None),
    ],
)
def test_spans_follow_the_text_and_are_unchecked_if_their_wording_changes(turn, text, expected, gloss):
    edited = turn_edits.edit_text(turn, text, by_character)
    assert spans(edited) == expected
    assert [text[a.start : a.end] for a in edited.annotations if a.on_word] == ([gloss] if gloss else [])
    assert layers.is_checked(edited, "time") == all(confirmed for _, confirmed in expected)
    assert layers.value(edited, "act") == "suggest"


def test_respelling_keeps_everything_confirmed(turn):
    edited = turn_edits.respell(turn, 1, "明儿个")
    assert spans(edited) == [("明儿个下午", True), ("明儿个", True)]
    assert layers.word_texts(edited, "gloss")[1] == "tomorrow"


def test_splitting_and_merging_turns(turn):
    first, second = turn_edits.split_turn(turn, 1)
    assert (layers.value(first, "act"), layers.value(second, "act")) == ("suggest", "")
    assert layers.is_checked(first, "time")
    assert not layers.is_checked(first, "act")
    assert turn_edits.merge_turns(first, second).annotations == layers.unconfirmed(turn, "act").annotations
    assert list(map(spans, turn_edits.split_turn(turn, 2))) == [
        [("明天", True), ("明天", False)],
        [("下午", False)],
    ]


def test_merged_turns_join_their_texts_and_are_checked_only_where_both_were(turn):
    other = layers.with_value(layers.with_value(spell_out([Token("好")]), ACT, "accept"), ENGLISH, "Fine.")
    merged = turn_edits.merge_turns(layers.with_value(turn, ENGLISH, "Go."), other)
    assert (layers.value(merged, "english"), layers.value(merged, "act")) == ("Go. Fine.", "suggest")
    assert [layers.is_checked(merged, name) for name in ("english", "act", "time")] == [True, False, False]


@pytest.mark.parametrize("seed", range(40))
def test_after_any_edits_annotations_fit_and_confirmed_ones_keep_their_wording(turn, seed):
    random, kinds = Random(seed), {"act": "label", "time": "span", "gloss": "word"}
    wordings = {"when": "明天下午", "date": "明天", "": "明天"}

    def retyped(old):
        start, end = sorted(random.choices(range(len(old.text) + 1), k=2))
        return old.text[:start] + random.choice(["", " ", "明", "天下", "OK"]) + old.text[end:]

    edits = [
        lambda old, at: turn_edits.split_word(old, at, 1),
        lambda old, at: turn_edits.merge_words(old, at, at + 2),
        lambda old, at: turn_edits.move_boundary(old, at, random.choice([-1, 1])),
        lambda old, at: random.choice(turn_edits.split_turn(old, at)),
        lambda old, _: turn_edits.merge_turns(old, old),
        lambda old, _: turn_edits.edit_text(old, retyped(old), by_character),
    ]
    for edit in random.choices(edits, k=8):
        with suppress(HualunError):
            turn = edit(turn, random.randrange(len(turn.words)))
        for each in turn.annotations:
            assert layers.fits(each, kinds[each.layer], turn)
            if each.end and each.confirmed:
                assert turn.text[each.start : each.end].replace(" ", "") == wordings[each.label]
