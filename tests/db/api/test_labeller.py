import json

import pytest

from hualun.core import layers
from hualun.core.errors import HualunError
from hualun.core.learning.contract import finish
from hualun.core.learning.encoder import vectors
from hualun.core.learning.layers.model import LayerModels
from hualun.core.turns import Place, Turn
from hualun.db import Learner, Project

DAYS = ["周一", "周二", "周三", "周四", "明天", "后天"]


def records(days=DAYS):
    for day in days:
        for speaker, text, act, spans in [
            ("A", f"咱们{day}见面行吗", "ask", [[2, 4, "day"]]),
            ("B", "对", "accept", []),
            ("A", "你是老王吧", "check", [[2, 4, "name"]]),
            ("B", "对", "confirm", []),
        ]:
            yield {"dialog": day, "speaker": speaker, "text": text, "move": act, "slots": spans}


def import_records(project, path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")
    project.import_file(path)


@pytest.fixture
def empty(tmp_path):
    with Project.create(tmp_path / "labels.hualun") as project:
        yield project


@pytest.fixture
def labelled(empty, tmp_path):
    import_records(empty, tmp_path / "turns.jsonl", records())
    return empty


def new_dialog(project, text):
    dialog = project.dialogs.new("new", text)
    return project.turns.many(project.turns.ids(dialog))


def best(project, turns, layer="move"):
    return [found[layer].labels[0].label for found in project.labeller.suggest(turns)]


def learn(learner, paused=False):
    done = []
    while job := learner.due(paused):
        learner.retraining(job)()()
        done.append(job)
    return done


@pytest.mark.parametrize("family", ["default", "pretrained"])
def test_a_saved_model_reads_the_turn_before_and_finds_new_spans(labelled, family, encoder):
    assert finish(labelled.models.train("layers", family)).amount == "48 turns"
    with Project(labelled.path) as project:
        turns = new_dialog(project, "A: 你是老王吧\nB: 对\nA: 咱们周五见面行吗\nB: 对")
        assert best(project, turns) == ["check", "confirm", "ask", "accept"]
        assert best(project, turns[1:2]) == ["confirm"]
        spans = [[span[:3] for span in found["slots"].spans] for found in project.labeller.suggest(turns)]
        assert spans == [[(2, 4, "name")], [], [(2, 4, "day")], []]
        assert project.labeller.span_labels(turns[2], "slots", 2, 4)[0].label == "day"


def test_offsets_are_those_of_the_text_as_it_is_written(labelled):
    finish(labelled.models.train("layers"))
    turns = [Turn("𠮷 咱们 周一 见面 行 吗"), Turn(" "), Turn("")]
    spaced, *blank = labelled.labeller.suggest_new(turns)
    assert [turns[0].text[span.start : span.end] for span in spaced["slots"].spans] == ["周一"]
    assert not any(found["move"].labels or found["slots"].spans for found in blank)


def test_spans_inside_others_are_learnt_too(empty, tmp_path):
    lines = [{"text": f"咱们{day}见面行吗", "slots": [[2, 6, "event"], [2, 4, "day"]]} for day in DAYS * 2]
    lines += [{"text": f"我{day}有空", "slots": [[1, 3, "day"]]} for day in DAYS]
    import_records(empty, tmp_path / "nested.jsonl", lines)
    finish(empty.models.train("layers"))
    with Project(empty.path) as project:
        found = project.labeller.suggest_new([Turn("咱们周五见面行吗"), Turn("我周五有空")])
    spans = [[span[:3] for span in each["slots"].spans] for each in found]
    assert spans == [[(2, 4, "day"), (2, 6, "event")], [(1, 3, "day")]]


@pytest.mark.parametrize("marks_pauses", [False, True])
def test_a_pause_is_no_span_unless_the_layer_marks_pauses(empty, tmp_path, marks_pauses):
    lines = [{"text": f"就({month}.12)吧", "slots": [[1, 7, "x"]]} for month in range(1, 10) if marks_pauses]
    lines += [{"text": f"就{month}.8吧", "slots": [[1, 4, "x"]]} for month in range(1, 10)]
    import_records(empty, tmp_path / "dates.jsonl", lines)
    finish(empty.models.train("layers"))
    date, pause = empty.labeller.suggest_new([Turn("就5.8吧"), Turn("就(0.8)吧")])
    assert [span[:2] for span in date["slots"].spans] == [(1, 4)]
    assert bool(pause["slots"].spans) == marks_pauses


def test_a_model_outlives_renames_and_deletions(labelled):
    finish(labelled.models.train("layers"))
    turns = new_dialog(labelled, "A: 你是老王吧")
    labelled.layers.rename("move", "step")
    labelled.tagsets.edit(labelled.tags.find("step", "check")._replace(name="verify"))
    assert best(labelled, turns, "step") == ["verify"]
    labelled.tagsets.delete(labelled.tags.id("step", "verify"))
    (found,) = labelled.labeller.suggest(turns)
    assert {each.label for each in found["step"].labels} == {"ask", "accept", "confirm"}


def test_a_new_layer_is_learnt_from_its_first_turn_with_a_modest_chance(labelled):
    learner = Learner(labelled)
    learn(learner)
    old = dict(labelled.models.layer_models())
    first, *others = labelled.turns.many(labelled.turns.ids())
    labelled.layers.add("mood", "label")
    assert learner.due() is None
    labelled.layers.set(first.id, "mood", "calm")
    assert learn(learner) == ["layers"]
    ((label, chance),) = labelled.labeller.suggest(others[:1])[0]["mood"].labels
    assert (label, chance) == ("calm", pytest.approx(0.25))
    assert all(labelled.models.layer_models()[layer] is model for layer, model in old.items())


def test_a_correction_is_learnt_in_a_pause(labelled):
    learner = Learner(labelled)
    learn(learner)
    labelled.layers.set(labelled.turns.ids()[0], "move", "check")
    assert learn(learner) == []
    assert learn(learner, paused=True) == ["layers"]


def test_nothing_is_learnt_from_unchecked_values_or_from_turns_without_spans(empty):
    empty.layers.add("move", "label", ["ask"])
    empty.layers.add("slots", "span")
    (turn,) = new_dialog(empty, "A: 行吗")
    unchecked = layers.with_value(turn, empty.layers.get("move"), "ask", confirmed=False)
    empty.turns.change("Import", Place(turn.id), lambda _: unchecked)
    empty.layers.set_spans(turn.id, "slots", [])
    assert Learner(empty).amount("layers") == 0
    with pytest.raises(HualunError, match="no turn has a confirmed label or span"):
        finish(empty.models.train("layers"))


def test_hidden_layers_are_neither_learnt_nor_suggested(labelled):
    labelled.labeller.set_hidden("slots", True)
    learner = Learner(labelled)
    learn(learner)
    assert list(labelled.models.layer_models()) == [labelled.layers.get("move").id]
    labelled.labeller.set_hidden("slots", False)
    assert learn(learner) == ["layers"]
    labelled.labeller.set_hidden("move", True)
    assert list(labelled.labeller.suggest(new_dialog(labelled, "A: 对"))[0]) == ["slots"]


def test_a_reference_suggests_from_the_first_turn_within_the_projects_labels(labelled, tmp_path):
    with Project.create(tmp_path / "new.hualun", reference=labelled.path) as project:
        project.layers.add("move", "label", ["ask", "accept", "other"])
        turns = new_dialog(project, "A: 咱们周五见面行吗\nB: 对")
        assert best(project, turns) == ["ask", "accept"]
        assert {each.label for each in project.labeller.suggest(turns)[0]["move"].labels} == {"ask", "accept"}
        project.layers.set(turns[0].id, "move", "other")
        learn(Learner(project))
        assert best(project, turns[:1]) == ["other"]


def test_the_meeting_layers_cost_nothing_until_they_are_shown(tmp_path):
    with Project.create(tmp_path / "meeting.hualun", tags="meeting") as project:
        turns = new_dialog(project, "A: 周三下午3:30行吗？\nB: 好的再见")
        assert project.labeller.hidden == {"act", "time"}
        assert project.labeller.suggest(turns) == [{}, {}]
        assert "layers" not in project.borrowed.wanted()
        project.labeller.set_hidden("time", False)
        assert [span[:3] for span in project.labeller.suggest(turns)[0]["time"].spans] == [(0, 8, "time")]
        project.layers.set(turns[1].id, "act", "bye")
        assert project.labeller.hidden == set()


def test_an_export_has_suggestions_only_if_asked_and_only_in_empty_layers(labelled, tmp_path):
    finish(labelled.models.train("layers"))
    (turn,) = new_dialog(labelled, "A: 咱们周五见面行吗")
    labelled.layers.set(turn.id, "move", "check")

    def exported(suggestions):
        labelled.export(path := tmp_path / "out.jsonl", suggestions=suggestions, turns=[turn.id])
        last = json.loads(path.read_text("utf-8").splitlines()[-1])
        return [(each["label"], each.get("confirmed", True)) for each in last["annotations"]]

    assert exported(False) == [("check", True)]
    assert exported(True) == [("check", True), ("day", False)]


def test_without_the_encoder_a_pretrained_model_answers_as_the_default_does(labelled, encoder, monkeypatch):
    turns = [Turn("咱们周五见面行吗")]
    for family in ("default", "pretrained"):
        finish(labelled.models.train("layers", family))
    default = labelled.labeller.suggest_new(turns, "default")
    assert labelled.labeller.suggest_new(turns) != default
    monkeypatch.setattr(vectors, "installed", lambda: None)
    assert labelled.labeller.suggest_new(turns) == default


@pytest.mark.parametrize("name", ["classifier/features", "finder 0/keys", "calibration"])
def test_a_damaged_model_is_refused_when_it_is_loaded(labelled, name):
    arrays = labelled.models.load(finish(labelled.models.train("layers"))).arrays()
    key = f"{labelled.layers.get('slots').id}/plain/{name}"
    with pytest.raises(HualunError, match="damaged"):
        LayerModels.load(arrays | {key: arrays[key][1:]})
