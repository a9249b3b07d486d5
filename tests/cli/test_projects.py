import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from hualun.cli.main import hualun
from tests.core.formats.samples import CONLLU, DIALOG, LEXICON, TEXTGRID, TREES


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run(line, status=0):
        result = CliRunner().invoke(hualun, line.split(), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    monkeypatch.chdir(tmp_path)
    samples = {"d.txt": DIALOG, "t.txt": TREES, "l.csv": LEXICON, "c.conllu": CONLLU, "g.TextGrid": TEXTGRID}
    for name, text in (samples | {"bad.txt": TREES + "[np 书/n]]\n[np 纸/n]]\n"}).items():
        (tmp_path / name).write_text(text, "utf-8")
    run("new p")
    return run


def stats(run, project="p"):
    return json.loads(run(f"stats {project} --json").stdout)


def test_new_makes_the_starter_and_never_overwrites(run):
    assert "model-written" in run("new s --starter").stderr
    assert "exists already" in run("new s", 1).stderr
    found = stats(run, "s")
    assert [found[key] for key in ("dialogs", "entries", "pos_tags", "semantic_classes")] == [
        160,
        839,
        26,
        37,
    ]
    assert found["trees"] >= 508
    assert "839" in run("stats s").stdout


def test_import_reports_each_file_and_every_bad_line(run):
    result = run("import p d.txt bad.txt l.csv", 1)
    assert "d.txt: 1 dialog, 3 turns, 7 confirmed words" in result.stdout
    assert "new POS tags: t v n y a" in result.stdout
    assert "bad.txt, line 3: " in result.stderr
    assert "line 4: " in result.stderr
    assert stats(run)["trees"] == 0
    run("import p bad.txt --skip-bad-lines")
    assert stats(run)["trees"] == 2


def test_import_options(run, tmp_path):
    assert "new POS tags: r NUM" in run("import p c.conllu --pos-column UPOS --map PRON=r --unchecked").stdout
    assert "1 turn" in run("import p g.TextGrid --tier 乙 --encoding utf-8 --format textgrid").stdout
    assert "imported before" in run("import p g.TextGrid --tier 乙").stdout
    run("import p g.TextGrid --tier 乙 --again")
    assert "new phrase labels: zj dj NP" in run("import p t.txt --map phrase:np=NP").stdout
    assert "should be like" in run("import p t.txt --map np", 2).stderr
    assert (stats(run)["dialogs"], stats(run)["confirmed"]) == (4, 9)


def test_export_by_extension_and_title(run, tmp_path):
    run("import p d.txt t.txt")
    assert "Left out: trees (2)" in run("export p all.txt").stderr
    run("export p one.txt --dialog 订房间")
    assert (tmp_path / "one.txt").read_text("utf-8") == DIALOG
    assert "Spreadsheet" in run("export p out.csv").stderr
    assert "Lexicon" in run("export p lexicon.csv").stderr
    assert "No dialog is titled x" in run("export p x.txt --dialog x", 1).stderr
    assert "does not tell a format" in run("export p x.doc", 1).stderr


def test_suggestions_are_exported_only_when_asked_for(run, tmp_path):
    (tmp_path / "raw.txt").write_text("有房间\n", "utf-8")
    run("import p d.txt raw.txt")
    for option, expected in [("", "有房间"), ("--suggestions", "有/v/have 房间/n/place")]:
        run(f"export p out.txt --dialog raw {option}")
        assert (tmp_path / "out.txt").read_text("utf-8").endswith(f"# raw\n{expected}\n")


def test_a_command_that_reads_no_file_does_not_load_the_formats(run):
    run("new q")
    script = """if True:
        import sys
        from hualun.cli.main import hualun
        hualun(["stats", "q"], standalone_mode=False)
        assert "hualun.core.formats.catalog" not in sys.modules
    """
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_commands_never_load_qt(run):
    script = """if True:
        import sys
        from hualun.cli.main import hualun
        import click, contextlib
        for line in ["new q", "import q d.txt", "export q o.eaf", "stats q", "tag q -", "segment q -"]:
            hualun(line.split(), standalone_mode=False)
        with contextlib.suppress(click.ClickException):
            hualun("chunk q d.txt".split(), standalone_mode=False)
        assert not {"PySide6", "pyqtgraph"} & set(sys.modules)
    """
    assert subprocess.run([sys.executable, "-c", script], input=b"OK", capture_output=True).returncode == 0


@pytest.mark.parametrize("line", ["import p {}", "merge p {}", "search p 好 --export {}.csv"])
def test_a_path_that_the_system_refuses_gets_a_message(run, line):
    assert run(line.format("x" * 300), 1).stderr.startswith("Error: xxx")


def test_such_a_path_does_not_stop_the_other_files(run):
    run(f"import p {'x' * 300} d.txt", 1)
    assert stats(run)["turns"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems keep names in Unicode")
def test_a_handout_whose_name_is_in_another_encoding_merges_and_compares(run):
    name = os.fsdecode("王".encode("gbk"))
    for line in ("import p d.txt", "handout p theirs", "import theirs t.txt"):
        run(line)
    os.rename("theirs", name)  # noqa: PTH104
    assert "p and ??" in run(f"compare p {name}").stdout
    assert "tree" in run(f"merge p {name}").stdout


def test_new_does_not_pass_over_the_tags_that_were_asked_for(run):
    assert "--tags" in run("new q --starter --tags treebank", 2).stderr
