from click.testing import CliRunner

from hualun.cli.main import hualun


def run(line, text=None):
    result = CliRunner().invoke(hualun, line.split(), input=text, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def test_a_new_project_tags_and_segments_by_its_reference_until_that_is_gone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.txt").write_text("A: 我/PN/who 去/VV/go 西单口/NR/place\nB: 去/VV/go\n" * 3, "utf-8")
    run("new old")
    run("import old old.txt")
    run("new p --reference old")
    assert run("tag p -", "我去西单口。\n").stdout == "我/PN/who 去/VV/go 西单口/NR/place 。/_/_\n"
    assert run("segment p -", "去西单口\n").stdout == "去 西单口\n"
    (tmp_path / "old").unlink()
    assert "without the reference" in run("tag p -", "我\n").stderr
    assert run("reference p none").stdout == "none\n"


def test_the_meeting_tag_sets_bring_the_starter_unless_it_is_declined(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "model-labelled" in run("new p --tags meeting").stderr
    run("new q --tags meeting --reference none")
    assert [run(f"reference {name}").stdout for name in "pq"] == ["starter\n", "none\n"]
