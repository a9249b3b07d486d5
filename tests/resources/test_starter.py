from collections import Counter
from importlib.resources import files

import pytest

from hualun.core import layers, presets
from hualun.core.formats.document import Document
from hualun.core.formats.text import brackets
from hualun.core.suggest.typed_style import as_typed


@pytest.fixture(scope="module")
def starter():
    return presets.starter()


@pytest.fixture(scope="module")
def tagged(starter):
    return [turn for dialog in starter.dialogs[:150] for turn in dialog.turns]


def names(layer, preset="meeting"):
    return {tag.name for tag in presets.tags(preset) if tag.layer == layer}


def test_tag_sets_are_described():
    assert (len(names("pos")), len(names("sem")), len(names("pos", "treebank"))) == (26, 37, 31)
    assert all(
        tag.chinese and tag.english and tag.definition and tag.examples for tag in presets.tags("meeting")
    )


def test_150_dialogs_are_confirmed_and_10_are_raw(starter, tagged):
    assert len({dialog.title for dialog in starter.dialogs}) == len(starter.dialogs) == 160
    assert all(word.confirmed for turn in tagged for word in turn.words)
    assert not any(word.status for dialog in starter.dialogs[150:] for t in dialog.turns for word in t.words)


def test_the_lexicon_lists_exactly_the_senses_that_are_used(starter, tagged):
    used = [(form, w.pos, w.sem) for turn in tagged for form, w in zip(turn.forms, turn.words, strict=True)]
    assert sorted(set(used)) == sorted(sense[:3] for sense in starter.senses)
    assert all(sense.gloss and (sense.pinyin or sense.form.startswith("<")) for sense in starter.senses)
    assert {pos for _, pos, _ in used} <= names("pos")
    assert {sem for _, _, sem in used} <= names("sem")
    senses = Counter(sense.form for sense in starter.senses)
    assert len(senses) == 839
    assert 10_000 <= len(used) <= 12_000
    assert 0.20 <= sum(senses[form] > 1 for form, _, _ in used) / len(used) <= 0.28


def test_each_tree_has_the_words_and_pos_of_its_turn(starter, tagged):
    brackets.read(
        (files("hualun.resources.starter") / "trees.txt").read_text("utf-8"), treebank := Document()
    )
    turns = {dialog.title: dialog.turns for dialog in starter.dialogs}
    trees = [(tree, turns[d.title][int(tree.number) - 1]) for d in treebank.dialogs for tree in d.turns]
    assert len(trees) == sum(turn.complete for turn in tagged) >= 508
    for tree, turn in trees:
        assert brackets.tree_text(tree) == brackets.tree_text(turn)
        assert tree.forms == turn.forms
        assert len(turn.words) >= 4
        assert {phrase.label for phrase in turn.phrases} <= names("phrase")


def test_long_turns_follow_no_template(tagged):
    sequences = Counter(tuple(word.pos for word in turn.words) for turn in tagged if len(turn.words) >= 6)
    assert list(sequences.values()).count(1) >= 0.9 * sequences.total()


def test_every_tagged_turn_has_an_act_and_its_time_expressions(starter, tagged):
    assert all(layers.is_checked(turn, layer) for turn in tagged for layer in ("act", "time"))
    used = {(each.layer, each.label) for turn in tagged for each in turn.annotations if each.label}
    labels = [tag for tag in presets.layer_tags("meeting") if not tag.kind]
    assert used == {(tag.layer, tag.name) for tag in labels}
    assert all(tag.chinese and tag.english and tag.definition and tag.examples for tag in labels)
    for turn in tagged:
        for span in layers.spans(turn):
            assert span.start in {word.start for word in turn.words}
            assert span.end in {word.end for word in turn.words}
    assert not any(turn.annotations for dialog in starter.dialogs[150:] for turn in dialog.turns)


def test_a_turn_is_rewritten_as_people_type_with_its_spans(starter):
    turns = [as_typed(starter.dialogs[dialog].turns[turn]) for dialog, turn in [(0, 6), (29, 2), (1, 2)]]
    assert [turn.text for turn in turns] == [
        "那就3:30吧，还是在我办公室。",
        "5月18号中午你一定得来啊。",
        "10个人左右。",
    ]
    spans = [turn.text[span.start : span.end] for turn in turns for span in layers.spans(turn)]
    assert spans == ["3:30", "5月18号中午"]
