from click.testing import CliRunner

from hualun.cli.main import hualun
from hualun.db import Project


def run(line):
    return CliRunner().invoke(hualun, line.split(), catch_exceptions=False)


def test_columns_and_layers_are_chosen_by_option_and_go_out_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "call.txt").write_text("谁\t台词\t班级\t页\n甲\t周五行吗\t三班\t7\n", "gbk")
    run("new p.hualun")
    assert run("import p.hualun call.txt --column 台词=talk").exit_code == 2
    chosen = "--column 台词=text --column 谁=speaker --layer 班级=speaker --layer 页=skip"
    assert "new layers: 班级\n" in run(f"import p.hualun call.txt {chosen}").output
    run("export p.hualun out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines() == [
        "dialog,speaker,text,tagged,班级 (speaker field)",
        "call,甲,周五行吗,,三班",
    ]
    with Project.create(tmp_path / "q.hualun") as other:
        other.import_file(tmp_path / "out.csv")
        assert other.layers.get("班级").kind == "speaker"
