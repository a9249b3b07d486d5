from types import SimpleNamespace

import pytest

from hualun.core.errors import HualunError
from hualun.core.learning.contract import finish
from hualun.db import Learner, Project


def damaged_project(folder):
    with Project.create(folder / "p.hualun") as project:
        project.dialogs.new("", "A: 我/r 去/v\nB: 你/r 来/v")
        run = finish(project.models.train("senses"))
        arrays = project.models.tagger().arrays()
        del arrays["alpha"]
        project.models.save(run, SimpleNamespace(arrays=lambda: arrays))
    return project.path


@pytest.fixture
def damaged(tmp_path):
    with Project(damaged_project(tmp_path)) as project:
        yield project


def test_a_damaged_model_is_an_error_in_a_script(damaged):
    with pytest.raises(HualunError, match="Train it again"):
        damaged.suggester()


def test_a_damaged_model_can_be_passed_over_and_is_then_trained_again(damaged):
    told, learner = [], Learner(damaged)
    damaged.models.on_damage = told.append
    assert not damaged.suggester().model
    assert ["Train it again" in message for message in told] == [True]
    assert learner.due() == "senses"
    learner.retraining("senses")()()
    assert damaged.suggester().model
