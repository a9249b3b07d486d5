"""The Layers tab of the Lexicon page."""

import pytest

from hualun.core import layers
from hualun.core.turns import Place


def asked(user):
    return user.window.session.prompts.picker.title.text()


def acts(user, layer="act"):
    return [layers.value(turn, layer) for turn in user.project.turns.many(user.project.turns.ids())][:3]


@pytest.fixture
def defining(user):
    """On the Layers tab, with two label layers that disagree on the first turn."""
    project, ids = user.project, user.project.turns.ids()
    for layer, labels in {"act": ["ask", "agree"], "move": ["open", "", "tell"]}.items():
        project.layers.add(layer, "label")
        for key, label in zip(ids, labels, strict=False):
            project.layers.set(key, layer, label)
    user.press("Ctrl+2", "Ctrl+Shift+Tab")
    return user


def test_a_layer_is_added_and_described_with_its_labels(user):
    user.press("Ctrl+2", "Ctrl+Shift+Tab", "Ctrl+N")
    user.answer("span")
    user.answer("pos")
    assert not user.project.layers.all()
    user.press("Ctrl+A")
    user.answer("repair")
    user.press("Return")
    user.answer("修正")
    user.press("F3", "Ctrl+N")
    user.answer("restart")
    assert user.project.layers.get("repair")[:3] == ("repair", "span", "修正")
    assert [tag.name for tag in user.project.layers.labels("repair")] == ["restart"]
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert not user.project.layers.all()


def test_a_rename_shows_its_count_and_an_example_first(defining):
    user = defining
    user.press("F2")
    user.answer("intent")
    assert "[明天]" in asked(user)
    assert user.offered == ["Rename it, with 2 values"]
    user.press("Return")
    assert acts(user, "intent") == ["ask", "agree", ""]


def test_a_merge_says_what_gives_way(defining):
    user = defining
    user.press("Down", "Ctrl+J", "Down", "Return")
    assert "give way to those of act: 1" in asked(user)
    user.press("Return")
    assert acts(user) == ["ask", "agree", "tell"]
    assert list(user.project.tags.layers) == ["act"]


def test_deleting_offers_to_hide_instead(defining):
    user = defining
    user.press("Del", "Return")
    assert user.project.labeller.hidden == {"act"}
    assert acts(user)[0] == "ask"
    user.press("Del", "Down", "Return")
    assert list(user.project.tags.layers) == ["move"]
    user.press("Ctrl+Z")
    assert acts(user) == ["ask", "agree", ""]


def test_labels_are_merged_and_deleted_as_tags_are(defining):
    user = defining
    user.press("F3", "Ctrl+J")
    user.answer("agree")
    assert user.offered == ["Retag 1 use"]
    user.press("Return")
    assert acts(user) == ["agree", "agree", ""]
    user.project.layers.rename("act", "intent")
    user.press("Del")
    assert user.offered[1] == "Delete it, with 2 uses"
    user.press("Down", "Return")
    assert acts(user, "intent") == ["", "", ""]


def test_a_kept_column_becomes_a_layer(user):
    first = Place(user.project.turns.ids()[0])
    user.project.turns.change("Keep", first, lambda turn: turn._replace(extra='{"Dialog act": "ask"}'))
    user.press("Ctrl+2", "Ctrl+Shift+Tab", "Ctrl+I", "Return")
    user.answer("label on each")
    assert acts(user, "Dialog_act") == ["ask", "", ""]
    user.press("Ctrl+I")
    assert user.message == "Every imported column is a layer already."
