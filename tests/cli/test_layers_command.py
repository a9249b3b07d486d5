import json

from click.testing import CliRunner

from hualun.cli.layers import layers
from hualun.db import Project


def test_layers_are_added_renamed_merged_listed_and_deleted(tmp_path):
    Project.create(path := tmp_path / "p.hualun").close()

    def run(command, *arguments):
        return CliRunner().invoke(layers, [command, str(path), *arguments], catch_exceptions=False).stdout

    run("add", "act", "label", "suggest")
    run("add", "mood", "label", "glad")
    run("add", "age", "speaker")
    run("rename", "act", "move")
    run("merge", "mood", "move")
    assert run("list") == "move\tlabel\t0\tsuggest glad\nage\tspeaker\t0\t\n"
    run("delete", "move")
    assert [each["name"] for each in json.loads(run("list", "--json"))["layers"]] == ["age"]
