"""The Python examples of the pages on search, review, team work and the project file."""

import re
from pathlib import Path

import pytest

from hualun.core.learning.contract import finish
from hualun.core.turns import Place
from hualun.db import Project
from hualun.db.api import team

DOCS = Path(__file__).parents[1] / "docs"
TEXT = "A: 明天 行/a/agree 吗/y/ask\n" * 5 + "B: 明天 行/v/go 吗/y/ask\n"


def run(page, **names):
    """Gives the names that the page's examples leave behind."""
    examples = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    exec("\n".join(examples), names)
    return names


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Project.create(tmp_path / "corpus.hualun", annotator="Li") as project:
        project.dialogs.new("约时间", TEXT)
        yield project


def test_search(project):
    names = run("search.md", project=project)
    assert (names["words"], names["stale"]) == (1, 0)
    assert {hit.tags for hit in project.search.find('"行"')} == {"a/agree"}


def test_review(project, capsys):
    run("review.md", project=project)
    assert "行/v/go → 行/a/agree" in capsys.readouterr().out
    assert finish(project.review.suspects()) == []


def test_team(project):
    first = project.turns.ids()[0]
    for name, pos in (("wang", "t"), ("zhao", "n")):
        project.team.hand_out(f"{name}.hualun")
        with Project(f"{name}.hualun", name) as handout:
            handout.words.confirm([Place(first)], pos)
            handout.turns.set_note(first, name)
    project.turns.set_note(first, "Li")
    team.start_adjudication(team.compare(["wang.hualun", "zhao.hualun"]), "gold.hualun")

    assert run("team.md")["still_open"] == []
    assert project.turns.get(first).note == "wang"
    with Project("gold.hualun") as gold:
        assert gold.turns.get(first).words[0].pos == "t"


def test_project_file(project):
    ids = project.turns.ids()
    before = project.turns.many(ids)
    names = run("project-file.md", project=project, places=[Place(ids[0])], turn_id=ids[1])
    assert project.next_step(redo=True).name == "Tidy up"
    with Project(names["path"]) as restored:
        assert restored.turns.many(ids) == before


def test_parser(project, capsys):
    project.dialogs.new("trees", "[dj [tp 明天/t] 行/a 吗/y]")
    run("parser.md", project=project)
    assert "dj ['明天', '行', '吗']" in capsys.readouterr().out


def test_layers(project, capsys):
    assert run("layers.md", project=project)["dialogs"] == set(project.dialogs.titles())
    assert capsys.readouterr().out == "suggest ['明天']\n"
