import errno
import re

import pytest
from click.testing import CliRunner

from hualun.cli.main import hualun
from hualun.db import Project
from tests.core.formats.samples import DIALOG, TREES


@pytest.fixture
def run(tmp_path):
    with Project.create(tmp_path / "p.hualun") as project:
        project.dialogs.new("", DIALOG)
        project.dialogs.new("", TREES)

    def run(command, text="", *options):
        file = [] if command == "train" else ["-"]
        arguments = [command, str(tmp_path / "p.hualun"), *file, *options]
        return CliRunner().invoke(hualun, arguments, text, catch_exceptions=False)

    return run


def test_titles_speakers_and_blank_lines_pass_through(run):
    text = "# 一\r\nA：周五有房间吗\r\n\r\nB：好\r\n".encode("gbk")
    assert (
        run("tag", text).stdout == "# 一\nA：周五/t/date 有/v/have 房间/n/place 吗/y/ask\n\nB：好/a/agree\n"
    )
    assert run("segment", text).stdout == "# 一\nA：周五 有 房间 吗\n\nB：好\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A/B 好", r"A\/B/.+ 好/a/agree"),
        ("有 元/kg 1/2 和/或", r"有/v/have 元\/kg/.+ 1\/2/.+ 和\/或/.+"),
        ("有 房间/v 吗", "有/v/have 房间/v/_ 吗/y/ask"),
        ("有/x 房间/z\n好房间", "有/x/_ 房间/z/_\n好房间/.+"),
    ],
)
def test_segmented_text_keeps_its_words_and_its_tags(run, text, expected):
    pattern = re.escape(expected).replace(r"\.\+", r"\w+/\w+")
    assert re.fullmatch(pattern + "\n", run("tag", text, "--segmented").stdout)


def test_chunk_needs_a_chunker_and_keeps_all_the_text(run):
    assert "No chunker is trained" in run("chunk", "好").stderr
    assert run("train", "", "--only", "chunks", "--model", "paper").exit_code == 0
    assert (
        run("chunk", "A: 他们部门订𠮷房<noise>\n\n").stdout.replace(" ", "") == "A:他们部门订𠮷房<noise>\n\n"
    )


def test_an_empty_text_gives_nothing_and_a_binary_one_an_error(run):
    assert run("segment", "").output == ""
    assert "not a text file" in run("segment", bytes(range(256))).stderr


def test_tag_keeps_classes_and_line_ids_that_the_project_lacks(tmp_path):
    Project.create(tmp_path / "empty.hualun").close()
    text = "19980101-01-001-001/m 我/r/person 明天/t/date 去/v\n"
    assert CliRunner().invoke(hualun, ["tag", str(tmp_path / "empty.hualun"), "-"], text).stdout == text


def test_a_reader_that_stops_early_is_no_error_in_the_text(run, monkeypatch):
    def closed(*_):
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")

    monkeypatch.setattr("hualun.cli.texts._echo", closed)
    assert "Error" not in run("tag", "好").stderr


@pytest.mark.parametrize(
    "text", ["[项目/n/x 小组/n/_]nt 好/a/agree\n", "[[北京/ns/_ 大学/n/人]nt 球/21/Bp25]np [好/a/_]ap\n"]
)
def test_tag_keeps_groups(run, text):
    assert run("tag", text).stdout == text


def test_one_line_is_not_taken_for_a_title_a_speaker_or_words(run):
    assert run("segment", "他说：周五有房间").stdout == "他 说 ： 周五 有 房间\n"
    assert run("segment", "#房间# 有房间").stdout == "# 房间 # 有 房间\n"
    assert run("tag", "A: 好 有房间 吗").stdout == "A: 好/a/agree 有/v/have 房间/n/place 吗/y/ask\n"
