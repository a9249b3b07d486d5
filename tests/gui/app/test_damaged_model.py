from hualun.db import Project
from tests.db.api.test_damaged_models import damaged_project


def test_the_window_opens_with_a_damaged_model_and_trains_another(open_window, tmp_path):
    user = open_window(Project(damaged_project(tmp_path), "ann"))
    user.wait_until(user.project.models.tagger)
