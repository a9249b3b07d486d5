import pytest
from click.testing import CliRunner

from hualun.cli.main import hualun
from hualun.db import Project
from tests.small_treebank import TREES, train_parser

TREE = "[zj [dj [np-SBJ 我们/r 小组/n] [vp 去/v 北京/n]] 。/w]"


def parse(path, text, *options):
    return CliRunner().invoke(hualun, ["parse", str(path), "-", *options], text, catch_exceptions=False)


@pytest.fixture(scope="module")
def treebank(tmp_path_factory):
    with Project.create(tmp_path_factory.mktemp("parse") / "trees.hualun") as project:
        project.dialogs.new("trees", TREES)
        train_parser(project)
    return project.path


@pytest.mark.parametrize(
    "line", ["我们小组去北京。", "我们 小组 去 北京 。", "我们/r 小组/n 去/v 北京/n 。/w"]
)
def test_raw_segmented_and_tagged_lines_give_one_tree_each(treebank, line):
    text = f"# 一\r\nA：{line}\r\n\r\nB：{line}\r\n".encode("gbk")
    assert parse(treebank, text).stdout == f"# 一\nA：{TREE}\n\nB：{TREE}\n"


def test_a_group_in_the_text_is_kept(treebank):
    assert "[nt 小组/n 去/v]" in parse(treebank, "我们/r [小组/n 去/v]nt 北京/n 。/w\n").stdout


def test_a_missing_parser_is_named_with_the_command_that_trains_it(treebank):
    result = parse(treebank, "好\n", "--model", "pretrained")
    assert result.exit_code == 1
    assert "--only trees --model pretrained" in result.stderr
