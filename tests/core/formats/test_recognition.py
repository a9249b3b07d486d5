"""A file is read as what it is, or refused by name. It never comes in as junk."""

import gzip
import io
from contextlib import suppress
from zipfile import ZipFile

import pytest

from hualun.core.errors import HualunError
from hualun.core.formats import catalog, files, unknown
from tests.core.formats.samples import SAMPLES, turns_in

LOOSE = {"json", "meeting", "spreadsheet"}
"""These are asked late, because they would also take the files of stricter formats."""
HAN = [bytes([0xB0 + n // 90, 0xA1 + n % 90]).decode("gb2312") for n in range(80)]
TRADITIONAL = "這個問題我們明天開會的時候再討論，請大家準備好資料，謝謝各位同學幫忙。"


def archive(name):
    with ZipFile(data := io.BytesIO(), "w") as zipped:
        zipped.writestr(name, "好")
    return data.getvalue()


@pytest.mark.parametrize("format", catalog.READABLE)
def test_no_other_reader_claims_a_sample_or_crashes_on_it(read, format):
    claims = list(catalog.by_content(SAMPLES[format]))
    assert claims[0] == format if claims else format == "tagged" and not unknown.doubt(SAMPLES[format])
    assert set(claims[1:]) <= LOOSE
    for other in catalog.READABLE:
        with suppress(HualunError):
            assert all(turn.words for turn in turns_in(read(SAMPLES[format], format=other)))


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("<html><body><p>你好</p></body></html>", "XML or HTML"),
        ("<list>\n<item>你好</item>\n<item>再见</item>\n</list>", "XML or HTML"),
        ("['你', '明天', '来']\n['来', '吧']", "printed list"),
        ("{\\rtf1\\ansi \\'c4\\'e3}", "RTF"),
        ("%PDF-1.7\n1 0 obj", "PDF"),
        ("\\ref 1\n\\tx 你 来\n\\ge you come\n\\ft Come.", "Toolbox"),
        ("*MOT:\t来 吧 .\n%mor:\tv|lai2 sfp|ba .\n*CHI:\t好 .", "CHAT"),
        ("import os\n\ndef main():\n    print('你好')\n    return 1", "a program"),
        ("[server]\nport = 80\nname = 话轮", "settings"),
        ("name: a\nport: 80\nhost: b\nuser: c\nmode: 好", "settings"),
        (
            "2026-03-02 15:00:01 INFO started\n2026-03-02 15:00:02 INFO 好\n2026-03-02 15:00:03 ERROR no",
            "log",
        ),
        ("你好\tHello\n再见了\tGoodbye then\n明天见\tSee you", "table"),
        ("1,很好吃,5\n2,太咸了,1\n3,还行,3\n4,不错,4", "table"),
        (
            "SPEAKER a 1 5.20 1.10 <NA> s1\nSPEAKER a 1 7.00 2.25 <NA> s2\nSPEAKER a 1 9.50 0.75 <NA> s1",
            "table",
        ),
        ("[1.0,3.5];甲;女;你来吗\n[4.0,5.5];乙;男;我来\n[6.0,7.5];甲;女;好的", "table"),
        ("r\t你\nv\t来\nr\t我\nv\t去", "table"),
        ("0.12 0.55 -0.3\n0.81 0.07 0.4\n0.33 0.21 0.9", "numbers"),
        ("https://a.cn/b\nhttps://a.cn/c\nhttps://a.cn/d", "codes"),
        ("\n".join(a + b for a, b in zip(HAN[::2], HAN[1::2], strict=True)), "word list"),
        ("\n".join(f"{word}：一个字" for word in HAN), "dictionary"),
        (TRADITIONAL.encode("big5").decode("gb18030"), "garbled"),
        (TRADITIONAL.encode().decode("latin-1"), "garbled"),
        (gzip.compress("你好".encode(), mtime=0), "archive"),
        (archive("a.txt"), "archive"),
        (archive("content.xml"), "OpenDocument"),
        (archive("word/document.xml"), "not a readable Word file"),
        (b"RIFF\0\0\0\0WAVEfmt ", "recording"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() and len(value) < 20 else "",
)
def test_other_files_are_refused_as_what_they_seem_to_be(read, content, kind):
    with pytest.raises(HualunError, match=kind):
        read(content)


@pytest.mark.parametrize(
    "text",
    [
        "你好,请问\n好的,谢谢\n嗯,再见",
        "<笑>\n是吗\n<noise>好的",
        "[(笑)] 对\n=是啊\n(0.5)\n好",
        "好\n行\n对\n嗯",
        "我\t明天\t去\n好\t的\n你\t也\t去\t吗",
        "佢哋琴日喺嗰度傾咗好耐偈，啲嘢食唔係幾啱佢哋胃口，噉就返咗屋企瞓覺喇",
        "If you can, come.\nFor lunch?\nYes, at noon.",
    ],
)
def test_speech_is_plain_text(read, text):
    document = read(text)
    assert document.format == "tagged"
    assert len(turns_in(document)) == len(text.split("\n"))


def test_naming_the_format_forces_it(read):
    assert len(turns_in(read("a = 1\nb = 2\nc = 3", format="tagged"))) == 3


@pytest.mark.parametrize(
    "line", ["[00:0{}] 好", "{}. 好", "好_a 的_u {}_m", "x = {}", "{}\t好", "0.{}5 0.75"]
)
def test_an_export_reads_back_whatever_its_turns_look_like(project, saved, tmp_path, line):
    texts = [line.format(n) for n in (1, 2, 3)]
    project.import_file(saved("\n".join(texts)), format="tagged", style="raw")
    project.export(out := tmp_path / "out.txt")
    assert [turn.text for turn in turns_in(files.read_file(out))] == texts


@pytest.mark.parametrize(("text", "encoding"), [("五十€～", "cp950"), ("嘅啲嘢", "big5hkscs")])
def test_big5_as_windows_and_hong_kong_save_it(read, text, encoding):
    document = read((TRADITIONAL + text).encode(encoding))
    assert (document.encoding, turns_in(document)[0].text) == (encoding, TRADITIONAL + text)


def test_bad_lines_are_summed_up(project, saved):
    path = saved("[np 书/n]\n" * 200 + "[np 书/n]]\n" * 50)
    (refused,) = project.import_files([path])
    assert (len(refused.report), refused.report[-1]) == (20, "… and 30 more, 50 in all")
    assert project.import_file(path, skip_bad_lines=True).report[-1] == "… and 30 more, 50 in all"
