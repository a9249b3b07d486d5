"""The learner's decisions: when it trains, which model it keeps, and what outlasts a restart."""

import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from hualun.core.errors import HualunError
from hualun.core.learning import jobs
from hualun.core.learning.contract import finish
from hualun.core.turns import Place
from hualun.db import Learner, Project
from tests.core.learning.tagging import same, starter

TURN = "我/r/person 明天/t/date 去/v/go 吧/y/ask\n"
TREE = "[dj [np 我们/r 小组/n] [vp 开/v 短会/n]]\n"
TRAINED = ["senses", "chunks", "words", "trees"]


@pytest.fixture(scope="module")
def trained_file(tmp_path_factory):
    with Project.create(tmp_path_factory.mktemp("learner") / "p.hualun") as project:
        project.dialogs.new("old", "\n".join(starter()[:240]))
        project.dialogs.new("trees", TREE * 10)
        learn_all(Learner(project))
    return project.path


@pytest.fixture
def project(trained_file, tmp_path):
    with Project(shutil.copy(trained_file, tmp_path)) as opened:
        yield opened


def learn_all(learner, paused=False):
    """Retrains until nothing is due, and gives the jobs. None may be due twice."""
    done = []
    while job := learner.due(paused):
        assert job not in done
        learner.retraining(job)()()
        done.append(job)
    return done


def in_use(project):
    return {job: project.models.chosen(job).id for job in TRAINED}


def delete_dialogs(project):
    for dialog in list(project.dialogs.titles()):
        project.dialogs.delete(dialog)


def options(project, turn):
    return project.suggester().suggest([project.turns.get(turn)])[0]


def teach(project, learner, text="行 吗"):
    """Gives a first word its second suggestion. Returns the turn, and the suggestions before."""
    project.dialogs.new("to do", text)
    turn = int(project.models.snapshot().corpus.turn_ids[-1])
    before = options(project, turn)
    second = before[0].options[1]
    project.words.confirm([Place(turn, 0)], second.pos, second.sem)
    learner.update()()()
    return turn, before


def test_a_first_model_is_due_for_each_job_that_has_data(tmp_path):
    with Project.create(tmp_path / "new.hualun") as project:
        learner = Learner(project)
        assert learner.due(paused=True) is None
        project.dialogs.new("", TURN)
        assert learn_all(learner) == ["senses", "words"]
        assert learner.update() is None


def test_a_small_change_waits_for_a_pause_and_growth_does_not(project):
    learner, before = Learner(project), in_use(project)
    project.dialogs.new("", TURN)
    assert (learner.due(), learner.due(paused=True)) == (None, "senses")
    project.dialogs.new("", TURN * (project.counts.confirmed // 40))
    assert learn_all(learner) == ["senses", "words"]
    assert {job for job, run in in_use(project).items() if run != before[job]} == {"senses", "words"}
    assert len(project.models.runs()) == len(TRAINED)


def test_a_run_on_a_few_words_replaces_no_model_and_is_not_tried_again(project):
    learner, before = Learner(project), in_use(project)
    delete_dialogs(project)
    project.dialogs.new("", TURN)
    project.dialogs.new("", TREE)
    assert learn_all(learner) == TRAINED
    assert in_use(project) == before
    assert learner.due(paused=True) is None
    project.close()
    with Project(project.path) as again:
        assert Learner(again).due(paused=True) is None
        assert in_use(again) == before


def test_a_smaller_sample_of_the_same_kind_of_text_loses(project):
    learner, before = Learner(project), in_use(project)
    delete_dialogs(project)
    project.dialogs.new("", "\n".join(starter()[240:280]))
    assert learn_all(learner) == ["senses", "words"]
    assert in_use(project) == before


def test_less_data_wins_once_it_serves_better_and_the_larger_run_is_not_deleted(project):
    learner, before = Learner(project), in_use(project)
    delete_dialogs(project)
    # Other guidelines: two senses that the old model never met, and words cut into characters.
    project.dialogs.new("", "明/T 天/T 可/A 以/A 吗/Y\n我/R 们/R 可/V 以/V 去/V\n" * 110)
    learn_all(learner)
    assert {job for job, run in in_use(project).items() if run != before[job]} == {"senses", "words"}
    assert set(before.values()) < {run.id for run in project.models.runs()}


def test_settings_that_make_a_worse_model_do_not_replace_a_good_one(project):
    learner, before, models = Learner(project), in_use(project), project.models
    models.set_settings("words", "default", replace(models.settings("words", "default"), rate=1e-9))
    project.dialogs.new("", TURN)
    learner.retraining("words")()()
    assert in_use(project) == before


def test_other_settings_that_do_as_well_take_over(project):
    models = project.models
    models.set_settings("chunks", "default", replace(models.settings("chunks", "default"), epochs=20))
    Learner(project).retraining("chunks")()()
    assert models.chosen("chunks").settings.epochs == 20


def test_a_run_that_was_asked_for_is_always_used(project):
    delete_dialogs(project)
    project.dialogs.new("", TURN)
    Learner(project).retraining("senses", "default")()()
    assert project.models.chosen("senses").size == 4


@pytest.mark.parametrize("family", jobs.FAMILIES)
def test_quick_updates_survive_a_restart_and_can_still_be_unlearnt(project, family):
    if family == "paper":
        finish(project.models.train("senses", family))
    turn, before = teach(project, Learner(project))
    after, model = options(project, turn), project.models.tagger()
    assert not same(model.arrays(), project.models.load(project.models.chosen("senses")).arrays())
    project.close()
    with Project(project.path) as again:
        assert same(again.models.tagger().arrays(), model.arrays())
        assert options(again, turn) == after
        learner = Learner(again)
        assert learner.update() is None
        again.undo()
        learner.update()()()
        assert options(again, turn) == before


def test_quick_updates_are_saved_small_and_go_with_their_run(project):
    def sizes(table):
        with closing(sqlite3.connect(project.path)) as connection:
            return [size for (size,) in connection.execute(f"SELECT length(arrays) FROM {table}")]

    teach(project, Learner(project))
    assert sizes("quick_update") == []
    project.models.save_updates()
    [size] = sizes("quick_update")
    assert size < max(sizes("weights")) / 10
    model = project.models.tagger()
    assert not project.models.refresh()
    assert project.models.tagger() is model
    project.models.delete(project.models.chosen("senses"))
    assert (sizes("quick_update"), project.models.tagger()) == ([], None)


def test_a_run_that_another_program_deleted_is_no_damage(project):
    run = project.models.chosen("senses")
    teach(project, Learner(project))
    with Project(project.path) as other:
        other.models.delete(run)
    project.models.save_updates()
    for action in (project.models.load, project.models.use):
        with pytest.raises(HualunError, match=re.escape("That run has been deleted.")):
            action(run)
    project.dialogs.new("still editable", TURN)
    assert project.models.refresh()
    assert project.models.tagger() is None


def test_refresh_takes_up_what_another_program_trained_or_taught(project):
    assert project.models.tagger()
    with Project(project.path) as other:
        run = finish(other.models.train("senses", "paper"))
        assert project.models.refresh()
        assert project.models.in_use("senses").run.id == run.id
        teach(other, Learner(other))
        taught = other.models.tagger()
    assert project.models.refresh()
    assert same(project.models.tagger().arrays(), taught.arrays())
    assert not project.models.refresh()
