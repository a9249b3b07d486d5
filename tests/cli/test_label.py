import json

import pytest
from click.testing import CliRunner

from hualun.cli.main import hualun
from hualun.db import Project
from tests.db.api.test_labeller import import_records, records


def run(*words, text=None):
    return CliRunner().invoke(hualun, list(map(str, words)), text, catch_exceptions=False)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("label")
    with Project.create(folder / "labels.hualun") as project:
        import_records(project, folder / "turns.jsonl", records())
    assert run("train", project.path, "--only", "layers").stdout.startswith("layers: trained on 48 turns")
    return project.path


def test_each_line_comes_back_with_the_layers_that_it_lacks(trained):
    lines = [
        '{"dialog": 1, "speaker": "A", "text": "你是老王吧", "id": 7}',
        "",
        '{"dialog": 1, "speaker": "B", "text": "对"}',
        '{"type": "dialog", "title": "二"}',
        '{"speaker": "A", "text": "咱们周五见面行吗", "move": "mine"}',
    ]
    output = run("label", trained, "-", text="\r\n".join(lines).encode("gbk")).stdout.splitlines()
    assert [json.loads(line) if line else None for line in output] == [
        json.loads(lines[0]) | {"move": "check", "slots": [[2, 4, "name"]]},
        None,
        json.loads(lines[2]) | {"move": "confirm", "slots": []},
        json.loads(lines[3]),
        json.loads(lines[4]) | {"slots": [[2, 4, "day"]]},
    ]


@pytest.mark.parametrize("line", ["A: 对", "[1]", '{"speaker": "A"}', "{}"])
def test_a_bad_line_is_named_and_nothing_is_printed(trained, line):
    result = run("label", trained, "-", text=f'{{"text": "对"}}\n{line}\n')
    assert (result.exit_code, result.stdout) == (1, "")
    assert "line 2" in result.stderr


def test_a_missing_model_is_named_with_the_command_that_trains_it(tmp_path):
    run("new", path := tmp_path / "empty.hualun")
    result = run("label", path, "-", text='{"text": "对"}\n')
    assert result.exit_code == 1
    assert "--only layers" in result.stderr
