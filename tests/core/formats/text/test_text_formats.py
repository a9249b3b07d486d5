import pytest

from hualun.core.errors import HualunError, InputError
from hualun.core.formats import catalog
from hualun.core.formats.document import ExportContents
from hualun.core.formats.text import bio
from hualun.core.tags import CLAUSE_LABELS, Tag, TagSets
from hualun.core.trees import chunks
from hualun.core.turns import Phrase
from tests.core.formats.samples import DIALOG, SAMPLES, TREES, shown, turns_in

SAVINGS = {
    "gbk and crlf": lambda text: text.replace("\n", "\r\n").encode("gbk"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("format", catalog.READABLE)
def test_every_format_is_known_by_content_however_it_was_saved(read, format, saving):
    clean, other = read(SAMPLES[format], format=format), read(SAVINGS[saving](SAMPLES[format]), "x.dat")
    assert other.format == format
    assert clean.dialogs or clean.senses or clean.tags
    assert (other.dialogs, other.senses, other.tags) == (clean.dialogs, clean.senses, clean.tags)


def test_a_dialog_as_typed(read):
    document = read(DIALOG.replace(": ", "：").replace(" 有", "　有").replace(" 吗", "   吗"))
    assert document.dialogs[0].title == "订房间"
    assert shown(document) == DIALOG.splitlines()[1:]


@pytest.mark.parametrize(
    ("text", "style", "expected"),
    [
        ("甲：𠮷姐在吗\n乙：在<noise>8:15见=好", None, ["甲: {𠮷姐在吗}", "乙: {在<noise>8:15见=好}"]),
        ("8:15见吧\n那就这样定了", None, ["{8:15见吧}", "{那就这样定了}"]),
        ("我们明天下午 那个再商量一下", None, ["{我们明天下午 那个再商量一下}"]),
        ("每小时60km/h\n行几点", None, ["{每小时60km/h}", "{行几点}"]),
        ("好/a 的/u 吧/y\n3/15见吧", None, ["好/a 的/u 吧/y", "{3/15见吧}"]),
        ("我 明天 去", "raw", ["{我 明天 去}"]),
        ("我 明天 去\n好的\n你 去 吗", None, ["我 明天 去", "好的", "你 去 吗"]),
        ("张三：好\n李四：行\n张三：走吧", None, ["张三: {好}", "李四: {行}", "张三: {走吧}"]),
        ("?: 球/21/Bp25\n甲？: 好/a/_\nA,B: 好/a/_", None, ["?: 球/21/Bp25", "甲？: 好/a", "A,B: 好/a"]),
        ("好/a\n行/a\n去/v 吧/y\n他说：不去", None, ["好/a", "行/a", "去/v 吧/y", "{他说：不去}"]),
        ("#话题# 很火啊\n是吗\n是的", None, ["{#话题# 很火啊}", "{是吗}", "{是的}"]),
    ],
)
def test_speakers_and_spaces_are_decided_for_the_whole_file(read, text, style, expected):
    assert shown(read(text, style=style)) == expected


@pytest.mark.parametrize(
    ("text", "style", "forms"),
    [
        ("3/15/t 见/v", None, ["3/15", "见"]),
        ("和/或/c km/h/q 的/u 了/y 吧/y", None, ["和/或", "km/h", "的", "了", "吧"]),
        ("好\\ /a \\ 的/u", None, ["好", "的"]),
        ("看 http://a.cn/b/c 吧", "segmented", ["看", "http://a.cn/b/c", "吧"]),
        ("A/B 测试", "segmented", ["A/B", "测试"]),
        ("and/or", "segmented", ["and/or"]),
        ("和/或 是/否", "segmented", ["和/或", "是/否"]),
        ("开 80 km/h 的 1/2 明天/t 去", "segmented", ["开", "80", "km/h", "的", "1/2", "明天", "去"]),
        ("the/DT and/or/CC dog/NN", "segmented", ["the", "and/or", "dog"]),
    ],
)
def test_a_slash_is_text_where_it_starts_no_tag(read, text, style, forms):
    assert turns_in(read(text, style=style))[0].forms == forms


def test_peoples_daily_style(read):
    first, second = turns_in(
        read("20260301-02-003-001/m  [会务/n  组/n]nt  订/v  3/4/m\n20260301-02-003-002/m  甲/n  //w  乙/n\n")
    )
    assert (first.number, first.forms) == ("20260301-02-003-001", ["会务", "组", "订", "3/4"])
    assert (first.phrases, first.complete) == ((Phrase(0, 2, "nt"),), False)
    assert second.forms == ["甲", "/", "乙"]


@pytest.mark.parametrize(
    "text", [TREES, TREES.replace(" ", ""), TREES.replace("]", " ]").replace(" [vp 订", "\n    [vp 订")]
)
def test_trees_spaced_tight_or_wrapped(read, text):
    turns = turns_in(read(text))
    assert [turn.number for turn in turns] == ["4", "5"]
    assert [chunks(turn, CLAUSE_LABELS) for turn in turns] == [["他们部门", "订", "两间", "房"], ["不去"]]


def test_penn_trees(read):
    document = read("( (IP (NP (PN 他))\n  (VP (VV 来) (NP (-NONE- *pro*))) (PU -RRB-)) )")
    assert shown(document) == ["他/PN 来/VV )/PU"]
    assert turns_in(document)[0].phrases == (Phrase(0, 3, "IP"), Phrase(0, 1, "NP"), Phrase(1, 2, "VP"))


def test_the_papers_sentences(read):
    """From Automatic Segmentation of Chinese Chunks Using a Neural Network, whose 41 has one ] too many."""
    thirty = "30 [dj [np 病人/n 的/u 妻子/n] [ap 伤心/a 得/u 很/d]]\n"
    seventy_four = (
        "74 [zj [pp [pp 从/p 北京/n] [pp 到/p 那里/r]], /w"
        " [vp 大约/d [vp 有/v [mp 二/m 百/m 多/m 公里/q]]]。/w]\n"
    )
    forty_one = (
        "41 [zj [dj [vp 采用/v [np [mp 这/r 种/q] 方法/n]]] [ap [dp 不如/v [vp 采用/v [np [mp 那/r 种/q]"
        " 方法/n]]] [ap 省时/a , /w 省力/a]]]。/w]\n"
    )
    assert [chunks(turn, CLAUSE_LABELS) for turn in turns_in(read(thirty + seventy_four))] == [
        ["病人的妻子", "伤心得很"],
        ["从北京", "到那里", "大约", "有", "二百多公里"],
    ]
    with pytest.raises(InputError, match=r"line 2: the \] at column \d+ closes nothing"):
        read(thirty + forty_one + seventy_four)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TREES + "6 [dj [np 会/n] 散/v\n", r"line 3: the \[dj opened at column 3 is never closed"),
        ("[np " * 101 + "书/n" + "]" * 101, "nested over 100 deep"),
        ("好" * 20_001, "over 20,000 characters"),
        ("我/r 去/ 了/y", "去/ has a slash but no tag"),
        ("我/r 去/v\\ x 了/y", "holds a space"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
    ],
    ids=range(6),
)
def test_bad_text_is_refused_with_its_cause(read, text, message):
    with pytest.raises(HualunError, match=message):
        read(text)


def test_bio_columns(read):
    tags = TagSets([Tag("phrase", "zj", clause=True, id=1), Tag("phrase", "dj", clause=True, id=2)])
    assert bio.write(ExportContents(read(TREES).dialogs, tags=tags)).decode() == (
        "他们\tr\tB-np\n部门\tn\tI-np\n订\tv\tB-vp\n两\tm\tB-mp\n间\tq\tI-mp\n房\tn\tB-np\n。\tw\tO\n\n"
        "不\td\tB-vp\n去\tv\tI-vp\n\n"
    )
