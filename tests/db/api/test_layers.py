import json

import pytest

from hualun.core import layers
from hualun.core.errors import HualunError
from hualun.core.suggest.layer_suggestions import LabelChance, LayerSuggestion
from hualun.core.tags import Tag
from hualun.core.turns import Annotation, Field, Place
from hualun.db import Project
from tests.db.layer_edits import KINDS, add_layers
from tests.db.sample import dump, place, turn


@pytest.fixture
def own(project):
    return add_layers(project).layers


def test_every_kind_of_value_is_stored_with_who_confirmed_it(project, own):
    with Project(project.path) as reopened:
        first = turn(reopened, 0)
        assert reopened.dialogs.head(first.dialog).fields == (Field("age", "30", "A"), Field("date", "03-01"))
        assert reopened.check() == []
    assert (layers.value(first, "act"), layers.value(first, "english")) == ("suggest", "I go tomorrow")
    assert [(s.start, s.end, s.label, s.text) for s in layers.spans(first)] == [(1, 3, "date", "03-02")]
    assert layers.word_texts(first, "gloss") == ["", "tomorrow", ""]
    assert {each.stamp.who for each in first.annotations} == {"Li"}
    assert own.counts() == dict.fromkeys(KINDS, 1) | {"act": 2, "time": 2}


def test_a_turn_without_spans_is_told_from_one_not_looked_at(project, own):
    key = turn(project, 2).id
    assert not layers.is_checked(turn(project, 2), "time")
    own.confirm(key, "time")
    assert layers.is_checked(turn(project, 2), "time")
    assert (key in own.turn_ids("time"), own.counts()["time"]) == (True, 2)
    own.clear(key, "time")
    assert turn(project, 2).annotations == ()


def test_renames_merges_and_deletions_reach_every_use_and_can_be_undone(project, own):
    before = dump(project)
    own.rename("act", "move")
    project.tagsets.edit(project.tags.find("move", "ask")._replace(name="request"))
    assert own.values("move") == {"suggest": 1, "request": 1}
    project.tagsets.merge(project.tags.id("move", "suggest"), project.tags.id("move", "request"))
    assert layers.value(turn(project, 0), "move") == "request"
    project.tagsets.delete(project.tags.id("move", "request"))
    own.delete("age")
    assert (own.values("move"), list(own.fields().values())) == ({}, [(Field("date", "03-01"),)])
    while project.undo():
        assert project.check() == []
    assert dump(project) == before


def test_a_change_names_the_turn_and_the_layer(project, own):
    changes, first = [], turn(project, 0)
    project.subscribe(changes.append)
    own.set(first.id, "act", "suggest")
    own.set(first.id, "act", "ask")
    [change] = changes
    assert (change.turns, change.dialogs, change.layers) == ({first.id}, {first.dialog}, {own.get("act").id})
    assert "senses" not in change.jobs


def test_a_rename_cannot_be_undone_under_another_annotators_new_label(project, own, other):
    own.rename("act", "move")
    other.refresh()
    other.tagsets.add(Tag("move", "greet"))
    project.refresh()
    with pytest.raises(HualunError, match="clashes"):
        project.undo()
    assert (own.get("move").kind, project.check()) == ("label", [])


def test_look_ups(project, own):
    first, second = project.dialogs.titles()
    own.set_field(None, "age", "41", "B")
    assert (own.dialogs_with("age", "30"), own.dialogs_with("age")) == ({first}, {first, second})
    assert (own.dialogs_with("act", "ask"), own.dialogs_with("act", "other")) == ({first}, set())
    assert own.turn_ids("time", "date") == project.turns.ids()[:2]
    assert (own.example("gloss"), own.example("date")) == (place(project, 0, 1), place(project, 0))
    assert project.tagsets.example(project.tags.id("time", "date")) == place(project, 0, 1)
    own.set_word(place(project, 4, 1), "gloss", "next day")
    assert own.texts_of_form("gloss", "明天") == {"tomorrow": 1, "next day": 1}


def test_in_a_merge_of_layers_the_other_layers_values_stay(project, own):
    own.add("mood", "label", ["calm"])
    for number in (0, 2):
        own.set(turn(project, number).id, "mood", "glad")
    assert own.count_clashes("mood", "act") == 1
    own.merge("mood", "act")
    assert [layers.value(turn(project, n), "act") for n in range(3)] == ["suggest", "ask", "glad"]
    assert ({tag.name for tag in own.labels("act")}, project.check()) == (
        {"suggest", "ask", "calm", "glad"},
        [],
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda p, key: p.layers.add("pos", "label"),
        lambda p, key: p.layers.add("ACT", "text"),
        lambda p, key: p.layers.add("two words", "text"),
        lambda p, key: p.layers.add("x", "colour"),
        lambda p, key: p.layers.add("x", "text", ["a"]),
        lambda p, key: p.layers.set(key, "time", "x"),
        lambda p, key: p.layers.set(key, "missing", "x"),
        lambda p, key: p.layers.set(key, "act", "two words"),
        lambda p, key: p.layers.add_span(key, "time", 2, 99),
        lambda p, key: p.layers.set_word(Place(key, 9), "gloss", "x"),
        lambda p, key: p.layers.set_field(None, "age", "30"),
        lambda p, key: p.layers.merge("act", "time"),
        lambda p, key: p.tagsets.add(Tag("missing", "x")),
        lambda p, key: p.turns.change("", Place(key), lambda t: t._replace(annotations=(Annotation("act"),))),
    ],
)
def test_what_a_layer_cannot_hold_is_refused(project, own, call):
    before = dump(project)
    with pytest.raises(HualunError):
        call(project, turn(project, 0).id)
    assert (dump(project), project.check()) == (before, [])


def test_kept_columns_become_layers(project):
    for number, (act, gender) in enumerate([("suggest", "f"), ("accept", "m"), ("suggest", "f")]):
        extra = json.dumps({"Dialog act": act, "gender": gender})
        project.turns.change("", place(project, number), lambda t, extra=extra: t._replace(extra=extra))
    assert project.layers.kept_columns() == {"Dialog act": "label", "gender": "label"}
    with pytest.raises(HualunError, match="约时间, turn 2"):
        project.layers.from_column("gender", "dialog")
    project.layers.from_column("Dialog act")
    project.layers.from_column("gender", "speaker", "sex")
    assert project.layers.values("Dialog_act") == {"suggest": 2, "accept": 1}
    assert list(project.layers.fields().values()) == [(Field("sex", "f", "A"), Field("sex", "m", "B"))]
    assert (project.layers.kept_columns(), turn(project, 0).extra, project.check()) == ({}, "", [])


def test_an_export_counts_the_values_that_it_leaves_out(project, own, tmp_path):
    left_out = project.export(tmp_path / "out.txt", "tagged")
    assert left_out.items() >= {"labels on turns": 2, "spans": 2, "fields of speakers": 1}.items()


def test_a_label_that_gives_way_in_a_merge_of_turns_is_kept_in_the_note(project):
    first, second = project.turns.ids(project.dialogs.new("新", "A: 行/a\nA: 明天/t 呢/y"))
    project.layers.add("move", "label")
    project.layers.set(first, "move", "accept")
    project.layers.set(second, "move", "suggest")
    project.turns.merge(first)
    merged = project.turns.get(first)
    assert (layers.value(merged, "move"), merged.note) == ("accept", "move: suggest")
    assert not layers.is_checked(merged, "move")


@pytest.mark.parametrize(("doubtful", "waiting"), [(False, 3), (True, 1)])
def test_a_dialogs_layers_are_confirmed_as_offered(project, doubtful, waiting):
    dialog = project.dialogs.new("新", "A: 好/a\nB: 行/a\nA: 对/a\nB: 嗯/e")
    sure, unsure, unchecked, _ = ids = project.turns.ids(dialog)
    project.layers.add("move", "label", ["ask"])
    project.layers.add("when", "span")
    project.layers.set(unchecked, "move", "accept")
    project.layers.unconfirm(unchecked, "move")
    offered = {key: {"when": LayerSuggestion()} for key in ids}
    for key, chance in ((sure, 0.9), (unsure, 0.5), (unchecked, 0.9)):
        offered[key]["move"] = LayerSuggestion((LabelChance("ask", chance),))
    project.layers.confirm_dialog(dialog, ["move", "when"], lambda ts: [offered[t.id] for t in ts], doubtful)
    assert [layers.value(t, "move") for t in project.turns.many(ids)] == [
        "ask",
        "ask" * doubtful,
        "accept",
        "",
    ]
    assert [project.layers.count_waiting(dialog, [name]) for name in ("move", "when")] == [waiting, 0]
