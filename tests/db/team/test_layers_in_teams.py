"""Layers in hand-outs, merges, agreement and adjudication."""

import pytest

from hualun.core import layers
from hualun.core.team.merge.conflicts import OURS, THEIRS
from hualun.core.turns import Place
from hualun.db.api import team
from tests.db.layer_edits import KINDS, add_layers
from tests.db.sample import turn

pytestmark = pytest.mark.slow_on_server


@pytest.fixture(autouse=True)
def _layers(project):
    add_layers(project)


def merge(project, other, **options):
    done = project.team.merge(project.team.plan(other.path), **options)
    assert project.check() == []
    return [(c.kind, *(version.text for version in c.versions)) for c in done.conflicts]


def annotate(project, text, start):
    """Gives the first turn and its dialog a value in every layer."""
    first, own = turn(project, 0), project.layers
    own.set(first.id, "act", text)
    own.set(first.id, "english", text)
    own.set_spans(first.id, "time", [(start, 4, "date")])
    own.set_word(Place(first.id, 1), "gloss", text)
    own.set_field(first.dialog, "date", text)
    own.set_field(first.dialog, "age", text, "A")


def values(project):
    first = turn(project, 0)
    return first.annotations, project.dialogs.head(first.dialog).fields


def test_a_handout_without_tags_has_the_layers_and_fields_but_no_annotations(project, hand_out):
    assert values(hand_out()) == values(project)
    blind = hand_out(tags=False)
    assert (values(blind), blind.layers.all()) == (((), values(project)[1]), project.layers.all())
    blind.layers.set(turn(blind, 0).id, "act", "suggest")
    blind.layers.confirm(turn(blind, 1).id, "time")
    assert merge(project, blind) == merge(project, blind) == [("layer", "time: 明天 date", "(none)")]


def test_their_work_follows_our_renames_and_text_edits(project, hand_out):
    other, key = hand_out(), turn(project, 5).id
    other.layers.add_span(key, "time", 3, 5, "date")
    other.layers.set(key, "act", "new")
    project.layers.rename("act", "move")
    project.tagsets.edit(project.tags.find("time", "date")._replace(name="day"))
    project.turns.set_text(key, "嗯𠮷先生明天来")
    assert merge(project, other) == []
    [span] = layers.spans(merged := project.turns.get(key))
    assert (span.start, span.end, span.label, span.stamp.who) == (4, 6, "day", "Wang")
    assert layers.value(merged, "move") == "new"


@pytest.mark.parametrize("side", [OURS, THEIRS])
def test_different_values_conflict_in_every_kind_of_layer(project, hand_out, side):
    other = hand_out()
    annotate(project, "x", 0)
    annotate(other, "y", 1)
    expected = values((project, other)[side])
    conflicts = merge(project, other)
    assert sorted(conflicts) == [
        ("field", "age (A): x", "age (A): y"),
        ("field", "date: x", "date: y"),
        ("layer", "act: x", "act: y"),
        ("layer", "english: x", "english: y"),
        ("layer", "gloss: 明天 x", "gloss: 明天 y"),
        ("layer", "time: 我明天去 date", "time: 明天去 date"),
    ]
    assert merge(project, other) == conflicts
    assert merge(project, other, prefer=side) == merge(project, other) == []
    assert values(project) == expected


def test_layers_that_both_have_added_are_one_only_if_they_are_of_one_kind(project, hand_out):
    other, key = hand_out(), turn(project, 0).id
    for each, kind in ((project, "label"), (other, "text")):
        each.layers.add("mood", "label")
        each.layers.add("topic", kind)
    other.layers.set(key, "mood", "glad")
    other.layers.set(key, "topic", "a trip")
    assert merge(project, other) == merge(project, other) == []
    assert [layers.value(turn(project, 0), name) for name in ("mood", "topic", "topic_2")] == [
        "glad",
        "",
        "a trip",
    ]


@pytest.mark.parametrize("name", ["act", "date"])
def test_work_in_a_layer_that_the_project_has_deleted_is_asked_about(project, hand_out, name):
    other = hand_out()
    annotate(other, "y", 1)
    project.layers.delete(name)
    assert [kind for kind, *_ in merge(project, other)] == ["tag"]
    assert merge(project, other, prefer=THEIRS) == []
    assert project.layers.values(name)["y"] == 1


def test_agreement_is_kappa_for_labels_and_f1_for_spans(hand_out):
    others = hand_out("Wang", tags=False), hand_out("Zhao", tags=False)
    for other, acts in zip(others, ("aabb", "abbb"), strict=True):
        ids = other.turns.ids()
        for key, act in zip(ids, acts, strict=False):
            other.layers.set(key, "act", act)
        other.layers.set_spans(ids[0], "time", [(1, 3, "date", other.annotator)])
        other.layers.set_spans(ids[1], "time", [(0, 2, "date")] if other is others[0] else [])
    others[0].layers.add_span(ids[5], "time", 3, 5)  # which the other has not looked at
    others[1].layers.rename("act", "move")
    [pair] = team.compare([other.path for other in others]).pairs
    assert pair.layers["act"] == (4, 75, 0.5)
    assert pair.spans["time"].f1 == pytest.approx(2 / 3)


def test_every_kind_of_layer_can_be_adjudicated(hand_out, opened, tmp_path):
    others = hand_out("Wang"), hand_out("Zhao")
    annotate(others[0], "x", 0)
    annotate(others[1], "y", 1)
    paths = [other.path for other in others]
    team.start_adjudication(team.compare(paths), tmp_path / "gold")
    gold = opened(tmp_path / "gold", "Li")
    assert (values(gold), turn(gold, 1).annotations) == (((), ()), turn(others[0], 1).annotations)
    disagreements = gold.team.compare(paths).disagreements
    assert len(disagreements) == len(KINDS)
    for annotator, other in enumerate(others):
        for disagreement in disagreements:
            gold.team.settle(disagreement, annotator)
        assert (values(gold), gold.check()) == (values(other), [])
