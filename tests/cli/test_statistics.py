import json

import pytest
from click.testing import CliRunner

from hualun.cli.main import hualun
from hualun.db import Project


@pytest.fixture
def run(tmp_path):
    with Project.create(path := tmp_path / "p.hualun") as project:
        project.dialogs.new("约", "A: 明天/t 行/a 吗/y ？\nB: 行/a 我們/r 去/v\nA: 我们/r 行/v 吗/y")
    return lambda command, *arguments: CliRunner().invoke(
        hualun, [command, str(path), *map(str, arguments)], catch_exceptions=False
    )


def test_frequencies_print_a_table_and_say_what_they_counted(run):
    result = run("frequencies", "--by", "speaker", "--limit", 2)
    assert (
        result.stdout
        == "item\tgroup\tfrequency\tper_thousand\n行\tA (约)\t2\t333.33\n行\tB (约)\t1\t333.33\n"
    )
    assert result.stderr == "Counted 9 words, without punctuation and sounds.\n"


@pytest.mark.parametrize(
    ("arguments", "item"),
    [
        (["frequencies", "-n", 2, "--marks"], "行 吗"),
        (["collocations", "吗", "--left", 1], "行"),
        (["keywords", 'speaker="A"', "--unit", "pos"], "y"),
        (["sequences", "--where", 'speaker="B"'], None),
    ],
)
def test_a_rows_query_finds_what_it_counted(run, arguments, item):
    first = json.loads(run(*arguments, "--json").stdout)[0]
    assert (first.get("item"), first["frequency"]) == (
        item,
        len(run("search", first["query"]).stdout.splitlines()),
    )


def test_counts_are_exported_but_not_over_a_project(run, tmp_path):
    run("frequencies", "--min", 3, "--export", path := tmp_path / "words.csv")
    assert path.read_text("utf-8-sig").splitlines()[1:] == ["行,3,333.3333"]
    assert run("frequencies", "--export", tmp_path / "p.hualun").exit_code == 1


def test_hits_are_cited_and_variants_can_be_left_out(run):
    assert [hit["number"] for hit in json.loads(run("search", "我们", "--json").stdout)] == [2, 3]
    assert run("search", "我们", "--exact", "--cite").stdout == "约\t3\tA\t\t我们\t行吗\tr\n"


def test_examples_of_hits_and_of_turns(run, tmp_path):
    assert run("examples", "去").stdout == run("examples", "--dialog", "约", "--turn", 2).stdout
    assert run("examples", "去", "--first", 4).stdout.split()[:4] == ["(4)", "行", "我們", "去"]
    run("examples", "--dialog", "约", "--export", path := tmp_path / "all.html")
    assert path.read_text("utf-8").count("<table") == 3
    assert "no turn 4" in run("examples", "--dialog", "约", "--turn", 4).stderr
    assert run("examples").exit_code == 2
