from click.testing import CliRunner

from hualun.cli.main import hualun
from hualun.core.lexicon import Sense
from hualun.db import Project


def run(*arguments, text=None):
    return CliRunner().invoke(hualun, list(map(str, arguments)), text, catch_exceptions=False).stdout


def test_recut_previews_and_leaves_confirmed_words_unless_told(tmp_path):
    with Project.create(path := tmp_path / "p.hualun") as project:
        project.dialogs.new("", "A: 我有一个问题")
        project.dialogs.new("", "A: 一个/m 人/n")

        def left():
            return len(project.boundaries.find(["一", "个"]))

        assert (run("recut", path, "一", "个", "--dry-run"), left()) == ("1\t一个\t一 个\n", 2)
        run("recut", path, "一", "个")
        assert left() == 1
        run("recut", path, "一", "个", "--confirmed")
        assert left() == 0


def test_a_typed_line_is_cut_and_tagged_with_its_marks_left_bare(tmp_path):
    with Project.create(path := tmp_path / "p.hualun") as project:
        project.tagsets.add_preset("meeting")
        project.senses.add(Sense("New York", "ns", "venue"))
    line = "A: 3:30，New York……(0.8)1,288<笑>\n"
    assert run("segment", path, "-", text=line) == "A: 3:30 ， New\\ York …… (0.8) 1,288 <笑>\n"
    assert run("tag", path, "-", text=line) == (
        "A: 3:30/t/clock ，/_/_ New\\ York/ns/venue ……/_/_ (0.8)/_/_ 1,288/m/number <笑>/_/_\n"
    )
