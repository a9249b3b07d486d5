from dataclasses import replace

import numpy as np
import pytest

from hualun.core.explain.layers import settled_by_fusion
from hualun.core.learning import evaluation, experiments
from hualun.core.learning.contract import Activation
from hualun.db import Project


@pytest.fixture(scope="module")
def setup(tmp_path_factory):
    with Project.create(tmp_path_factory.mktemp("starter") / "p.hualun", starter=True) as project:
        return project.models.setup("paper")


def test_the_starter_splits_as_the_paper_did_with_no_dialog_on_both_sides(setup):
    training, testing = (set(part.dialog_ids.tolist()) for part in setup.split("senses"))
    assert (len(training), len(testing), training & testing) == (80, 70, set())
    assert set(replace(setup, seed=1).split("senses")[0].dialog_ids.tolist()) != training


def test_a_model_is_never_shown_the_tags_that_it_is_tested_on(setup):
    assert not any(part.confirmed.any() for part in evaluation.blind_parts(setup.corpus))


def test_table_4_trains_on_the_papers_numbers_of_sentences(setup, monkeypatch):
    rows = [(size, 10, 2, theirs) for size, _, _, theirs in experiments._SECOND_PAPER[::4]]
    monkeypatch.setattr(experiments, "_SECOND_PAPER", rows)
    table = experiments.chunker_sizes(setup, splits=2)
    assert [(row[0], row[-1]) for row in table.rows] == [(5, 86.76), (20, 90.12), (508, 74.46)]
    assert all(row[4].deviation > 0 for row in table.rows)


def test_fusion_is_marked_only_where_the_networks_own_choices_are_no_listed_sense():
    layers = [
        Activation("POS", "output", np.array([[0.9, 0.1]] * 4), [1, 2]),
        Activation("semantic", "output", np.array([[0.2, 0.8]] * 4), [7, 8]),
    ]
    listing = {"a": ((1, 8), (2, 7)), "b": ((1, 7), (2, 8)), "c": ((1, 0),)}
    assert settled_by_fusion(layers, ["a", "b", "c", "new"], listing) == {1}
