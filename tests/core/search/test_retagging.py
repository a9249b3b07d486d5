import json

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from hualun.cli.main import hualun
from hualun.core.errors import HualunError
from hualun.core.turns import Place
from hualun.db import Project


def tags(project, query='"行"'):
    return [hit.tags for hit in project.search.find(query)]


def test_a_plan_names_what_would_change_and_changes_nothing(project):
    revision = project.revision
    plan = project.search.plan(project.search.find("行"), pos="vi")
    assert [(str(old), str(new), n) for old, new, n in plan.changes] == [
        ("行 a/agree", "行 vi/agree", 3),
        ("行 v/go", "行 vi/go", 1),
    ]
    assert list(map(str, plan.new_senses)) == ["行 vi/agree", "行 vi/go"]
    assert [tag.name for tag in plan.new_tags] == ["vi"]
    assert plan.passed_over == 1  # the 行 of 银行
    assert project.revision == revision


@pytest.mark.parametrize(
    ("pos", "sem", "expected"),
    [
        ("v", None, ["v/agree", "v/go"]),
        (None, "ask", ["a/ask", "v/ask"]),
        ("a", "go", ["a/go"] * 2),
        (None, "", ["a", "v"]),
    ],
)
def test_either_tag_or_both(project, pos, sem, expected):
    assert project.search.retag(project.search.plan(project.search.find('"行"')[2:], pos, sem)) == (2, 0)
    assert tags(project) == ["a/agree", "a/agree", *expected]


@pytest.mark.parametrize(("pos", "sem"), [(None, None), ("", "go"), ("a b", None)])
def test_tags_must_be_named(project, pos, sem):
    with pytest.raises(HualunError):
        project.search.plan(project.search.find("行"), pos, sem)


def test_an_untagged_word_gets_no_class_without_a_pos(project):
    project.words.unconfirm([project.search.find('"行"')[0].place])
    plan = project.search.plan(project.search.find('"行"'), sem="ask")
    assert (len(plan.retags), plan.passed_over) == (3, 1)


def test_one_undo_after_a_restart_takes_it_all_back(project):
    before = tags(project)
    project.search.retag(project.search.plan(project.search.find('"行"'), "new", "newer"))
    project.close()
    with Project(project.path, "amy") as reopened:
        assert tags(reopened) == ["new/newer"] * 4
        assert reopened.undo().name == "Retag the hits of a search"
        assert tags(reopened) == before
        assert not reopened.tags.find("pos", "new")


def test_words_are_followed_through_edits_and_changed_ones_left_alone(project):
    first, second, third = project.turns.ids()
    plan = project.search.plan(project.search.find('"行"'), "x", "x")
    project.turns.set_text(first, "嗯喂明天下午行吗")
    project.words.merge(Place(second, 1))
    project.words.confirm([Place(second, 0)], "e", "agree")
    project.turns.delete(third)
    assert project.search.retag(plan) == (1, 3)
    assert [hit.form for hit in project.search.find('[pos="x"]')] == ["行"]
    assert tags(project) == ["x/x", "e/agree"]


def test_hits_keep_their_numbers_after_an_edit(project):
    hits = project.search.find('"行" []')
    project.words.confirm([hits[1].place], "v", "go")
    project.words.split(Place(hits[0].turn, 1), 1)
    project.turns.delete(hits[3].turn)
    assert project.search.current(hits) == [
        hits[0]._replace(word=4),
        hits[1]._replace(pos="v", sem="go"),
        hits[2],
        None,
    ]


def test_export_keeps_text_as_text(empty, tmp_path):
    empty.dialogs.new("sums", "A: =1+1/m 行/a")
    hits = empty.search.find('"行"')
    for name in ("hits.csv", "hits.TSV", "hits.xlsx"):
        empty.search.export(hits, tmp_path / name)
    assert (tmp_path / "hits.csv").read_text("utf-8-sig").splitlines()[1] == "sums,A,'=1+1,行,,行,a,,1"
    assert (tmp_path / "hits.TSV").read_text("utf-8-sig").startswith("Dialog\tSpeaker\t")
    cell = load_workbook(tmp_path / "hits.xlsx").active["C2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    with pytest.raises(HualunError, match="none of them"):
        empty.search.export(hits, empty.path)


def test_the_command(project, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(hualun, ["search", str(project.path), *arguments])

    assert run("银行").stdout == "约时间\tB\t行行我下午去\t银行\t\tn/place\n"
    assert run('"行"', "--sort", "right", "--limit", "1").stdout.split("\t")[-1] == "v/go\n"
    assert run('"行"', "--count", "pos").stdout == "3\ta\n1\tv\n"
    assert json.loads(run('"行"', "--count", "speaker", "--json").stdout) == {"A": 2, "B": 2}
    assert [(hit["start"], hit["form"]) for hit in json.loads(run("银", "--json").stdout)] == [(6, "银行")]
    assert (run("无").exit_code, run("无").stdout) == (0, "")
    run("行", "--export", str(tmp_path / "hits.csv"))
    assert len((tmp_path / "hits.csv").read_text("utf-8-sig").splitlines()) == 6
    failed = run("[pos=")
    assert (failed.exit_code, failed.stdout) == (1, "")
    assert "Column 6" in failed.stderr
