import json

import pytest
from click.testing import CliRunner

from hualun.cli.main import hualun
from hualun.db import Project

TEXT = """A: 明天/t/date 行/a/agree 吗/y/ask
B: 行/a/agree 我/r/person 去/v/go
A: 我/r/person 行/v/go
"""
TREES = "[dj [np 我们/r 小组/n] [vp 开/v 短会/n]]\n[dj 周三/t [vp 不/d 去/v]]\n"


def run(*arguments, **options):
    return CliRunner().invoke(hualun, list(map(str, arguments)), catch_exceptions=False, **options)


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "p.hualun") as made:
        made.dialogs.new("senses", TEXT * 12)
        made.dialogs.new("trees", TREES * 3)
    return made.path


@pytest.mark.parametrize(
    ("family", "jobs"), [("default", "senses chunks words trees"), ("paper", "senses chunks")]
)
def test_train_saves_models_that_tag_and_chunk(project, family, jobs):
    trained = run("train", project, "--model", family, "--seed", 3)
    assert [line.split(":")[0] for line in trained.stdout.splitlines()] == jobs.split()
    tagged = run("tag", project, "-", "--segmented", "--model", family, input="明天 行 吗\n我 行\n")
    assert tagged.stdout == "明天/t/date 行/a/agree 吗/y/ask\n我/r/person 行/v/go\n"
    assert run("chunk", project, "-", input="我们小组开短会\n").stdout == "我们小组 开短会\n"


def test_an_empty_project_has_nothing_to_train_or_test(tmp_path):
    run("new", tmp_path / "p.hualun")
    for command in ("train", "evaluate"):
        result = run(command, tmp_path / "p.hualun")
        assert (result.exit_code, result.stdout) == (1, "")
        assert result.stderr.startswith("Error: ")


def test_evaluate_gives_both_papers_tables_beside_a_baseline_and_saves_nothing(project):
    tables = json.loads(run("evaluate", project, "--model", "paper", "--json").stdout)
    senses = {row["row"]: row for row in tables["table2"]["rows"]}
    assert list(senses) == ["POS", "semantic", "fused", "most frequent"]
    assert senses["fused"]["open_disambiguation"] == 100
    assert senses["most frequent"]["open_disambiguation"] == pytest.approx(67, abs=12)
    assert [row["row"] for row in tables["chunks"]["rows"]] == ["network", "most frequent"]
    assert "blocks of turns" in tables["table2"]["method"]
    with Project(project) as opened:
        assert not opened.models.runs()


def test_table_1_counts_ambiguity(project):
    rows = json.loads(run("evaluate", project, "--experiment", "table1", "--json").stdout)["table1"]["rows"]
    assert [(row["lexicon"], row["corpus"]) for row in rows] == [(11, 117), (1, 36), (1, 36), (1, 36)]


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("alpha", [f"0.{hundredths}" for hundredths in range(20, 81)]),
        ("hidden", [10, 20, 39, 50, 80]),
        ("chunk-hidden", [10, 20, 30, 50, 80]),
        ("window", [0, 1, 2, 3, 4]),
        ("learning", [3, 7, 14, 21, 28, 36]),
    ],
)
def test_each_sweep_has_its_steps_and_learns_a_text_that_repeats(project, name, steps):
    with Project(project) as opened:
        opened.dialogs.new("more trees", TREES * 12)
    table = json.loads(run("evaluate", project, "--experiment", name, "--json").stdout)[name]
    rows = [list(row.values()) for row in table["rows"]]
    assert [step for step, _, _ in rows] == steps
    assert rows[-1] == [steps[-1], 100, 100]


def test_without_a_display_the_other_commands_are_named(monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    result = run(env=dict.fromkeys(["DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"]))
    assert result.exit_code == 1
    assert "no display" in result.stderr
    assert "stats, train" in result.stderr
