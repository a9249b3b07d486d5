"""A guess from a line or two never makes gold data or removes text."""

import pytest

from hualun.core.errors import HualunError
from hualun.core.formats.text import tagged
from hualun.core.turns import Status
from tests.core.formats.samples import shown, turns_in

UNTOUCHED = [
    "嗯 我觉得 不行",
    "我 明天 去",
    "他说：明天再去",
    "他说: 明天再去",
    "#话题# 很火",
    "#1号选手来了",
    "每小时60km/h",
    "60km/h 还是 80km/h",
    "5元/kg",
    "和/或 是/否",
    "你选A/B",
    "http://a.cn/b/c",
    "9:30 见",
    "[嗯 对 3/4]",
]


@pytest.mark.parametrize("text", UNTOUCHED)
@pytest.mark.parametrize("head", ["", "A: ", "乙："])
def test_a_line_is_kept_as_it_was_typed(read, head, text):
    speaker = head.strip(" :：")
    typed = tagged.read_turn(head + text, known_pos={"n", "v"})
    turns = [typed, *turns_in(read(f"{head}{text}\n{head}{text}"))]
    assert [(turn.speaker, turn.text) for turn in turns] == [(speaker, text)] * 3
    assert {word.status for turn in turns for word in turn.words} == {Status.SUGGESTED}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("张三: 好/a", "张三: 好/a"),
        ("S1：好/adj 3/m", "S1: 好/adj 3/m"),
        ("Speaker 2: 好", "Speaker 2: {好}"),
        ("说话人1：好", "说话人1: {好}"),
        ("我/代 去/动 了/助", "我/代 去/动 了/助"),
        ("我/_ 去/_", "我 去"),
        ("嗯 我觉得 明天/t 不行", "{嗯 我觉得} 明天/t {不行}"),
    ],
)
def test_what_a_line_says_outright_is_taken(read, text, expected):
    assert shown(read(text)) == [expected]


@pytest.mark.parametrize("speaker", ["王 老师", "他说", "甲？"])
def test_a_typed_turn_may_name_any_known_speaker(speaker):
    turn = tagged.read_turn(f"{speaker}：明天再去", {"王", speaker})
    assert (turn.speaker, turn.text) == (speaker, "明天再去")


def test_a_typed_turn_is_never_a_title_and_never_empty():
    assert tagged.read_turn("# 很火").text == "# 很火"
    with pytest.raises(HualunError, match="needs some text"):
        tagged.read_turn("A: ")


def test_a_short_file_knows_the_projects_speakers_and_names_a_doubtful_one(project, saved):
    project.import_file(saved("张三: 好/a"))
    imported = project.import_file(saved("张三：你去吗\n他说：明天再去"))
    turns = project.dialogs.get(imported.dialogs[0]).turns
    assert [(turn.speaker, turn.text) for turn in turns] == [("张三", "你去吗"), ("", "他说：明天再去")]
    assert imported.report[-1] == "他说 may be no speaker, and stays in the text"


def test_a_short_table_keeps_its_pauses(read):
    assert shown(read("speaker,text\nA,嗯 我觉得 不行", "a.csv")) == ["A: {嗯 我觉得 不行}"]
