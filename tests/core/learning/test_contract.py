import pytest

from hualun.core.learning.contract import PREPARING, LossCurve, Progress, finish
from hualun.core.progress import part, stage, watching
from hualun.db import Project


def training():
    yield PREPARING
    yield Progress(1, 0.5, loss=2.0, held_out_loss=3.0)
    yield Progress(2, 0.75)
    yield Progress(0, 1)
    return "model"


def test_a_training_reports_within_its_stage_and_draws_its_curve():
    fractions, curve = [], LossCurve()
    with watching(fractions.append), stage(0.5, 1), part(1, 2):
        assert finish(training(), curve.note) == "model"
    assert fractions == [0.75, 0.875, 0.9375, 1]
    assert (curve.epoch, curve.points) == (2, [(1, 2.0, 3.0)])


def test_a_training_that_the_watcher_cancels_saves_nothing(tmp_path):
    def cancel(fraction):
        if fraction > 0:
            raise InterruptedError

    with Project.create(tmp_path / "p.hualun") as project:
        project.dialogs.new("一", "明天/t 行/a 吗/y\n" * 12)
        with pytest.raises(InterruptedError), watching(cancel):
            finish(project.models.train("senses", "paper"))
        assert project.models.runs() == []


def test_a_finished_result_is_returned_as_it_is():
    assert finish([1, 2]) == [1, 2]
