"""One rule reads the time stamps and speakers of meeting, chat and subtitle programs."""

import io

import docx
import pytest
from docx.oxml import OxmlElement

from hualun.core import layers
from hualun.core.errors import HualunError
from hualun.core.formats import files
from tests.core.formats.samples import times, turns_in

TALK = [("张伟", 2, "你明天来吗"), ("李娜", 5, "来，九点到"), ("张伟", 71, "那我等你")]
STARTS = [2000, 5000, 71000]


def transcript(layout, talk=TALK):
    def fields(index, who, s, text):
        ms, end = f"{s // 60:02}:{s % 60:02}", f"{(s + 2) // 60:02}:{(s + 2) % 60:02}"
        return {"n": index, "who": who, "text": text, "ms": ms, "end": end, "s": s, "e": s + 2}

    return "".join(layout.format(**fields(index, *turn)) + "\n" for index, turn in enumerate(talk, 1))


def said(document):
    return [(turn.speaker, turn.text) for turn in turns_in(document)]


@pytest.mark.parametrize("header", ["", "周会\n会议时间：2026-03-02 15:00\n时长：01:15\n\n"])
@pytest.mark.parametrize(
    "layout",
    [
        "[00:{ms}] {who}：{text}",
        "00:{ms} {who}: {text}",
        "{ms} {who} {text}",
        "（{ms}）{who}：{text}",
        "【{ms}】【{who}】{text}",
        "00:{ms}\t{who}\t{text}",
        "00:{ms}\t{text}\t{who}",
        "00:{ms} - {who}\n{text}\n",
        "{ms}\n{who}\n{text}",
        "{ms}\n{who}：{text}",
        "{who}(00:{ms}): {text}",
        "{who} [{ms}] {text}",
        "{who}: [00:{ms}] {text}",
        "{who}\t{ms}\t{text}",
        "{who}   {ms}\n{text}\n",
        "{who} | {ms}\n\n{text}\n",
        "**{who}** ({ms}):\n{text}",
        "{who}\n{ms}\n{text}\n",
        "{who}：\n[{ms}] {text}",
        "{who}：{text} [00:{ms}]",
        "00:{ms} From {who} to Everyone:\n\t{text}",
        "[{s}.0s] {who}: {text}",
    ],
)
def test_a_stamp_and_a_speaker_in_any_order(read, header, layout):
    document = read(header + transcript(layout))
    assert said(document) == [(who, text) for who, _, text in TALK]
    assert times(document) == [(start, None) for start in STARTS]
    assert document.remarks == ["lines 1 to 3 stand above the first turn, and were left out"] * bool(header)


@pytest.mark.parametrize(
    ("layout", "named"),
    [
        ("[{ms}.000 --> {end}.000]  {text}", False),
        ("[{s}.00s -> {e}.00s] {text}", False),
        ("{s}.000000\t{e}.000000\t{text}", False),
        ("{s}000\t{e}000\t{text}", False),
        ("{n}\n00:{ms} --> 00:{end}\n{text}\n", False),
        ("0:0:{s}.0 --> 0:0:{e}.0\n{who}\n{text}\n", True),
        ("[{ms}.000 --> {end}.000] [{who}]: {text}", True),
        ("{who}\t{s}.0\t{e}.0\t{text}", True),
        ("[{s}.000,{e}.000]\t{who}\t女,普通话\t{text}", True),
        ("{n}\n00:{ms},000 --> 00:{end},000\n<i>{text}</i>\n", False),
        ("{n}\n00:{ms},000 --> 00:{end},000\n{{\\an8}}{who}：{text}\n", True),
        ("{n}\n00:{ms},000 --> 00:{end},000\n[{who}] {text}\n", True),
    ],
)
def test_starts_and_ends(read, layout, named):
    document = read(transcript(layout))
    assert said(document) == [(who if named else "", text) for who, _, text in TALK]
    assert times(document) == [(start, start + 2000) for start in STARTS]


@pytest.mark.parametrize(
    ("layout", "first"),
    [
        ("2026-03-02 15:{ms} {who}\n{text}\n", "2026-03-02 15:00:02"),
        ("{who} 2026/3/2 15:{ms}\n{text}", "2026/3/2 15:00:02"),
        ("{who}\n2026年03月02日 15:{ms}\n{text}\n", "2026年03月02日 15:00:02"),
        ("[02/03/2026, 15:{ms}] {who}: {text}", "02/03/2026, 15:00:02"),
        ("3/2/26, 3:{ms} PM - {who}: {text}", "3/2/26, 3:00:02 PM"),
        ("15:{ms} {who}: {text}", "15:00:02"),
    ],
)
def test_times_of_day_are_kept_but_are_no_times_in_a_recording(read, layout, first):
    document = read(transcript(layout))
    assert said(document) == [(who, text) for who, _, text in TALK]
    assert set(times(document)) == {(None, None)}
    assert layers.value(turns_in(document)[0], "clock") == first


@pytest.mark.parametrize(
    "layout",
    [
        "{who}\t{text}",
        "【{who}】{text}",
        "[{who}]: {text}",
        "**{who}：**{text}",
        "{who}：\n{text}\n",
        "{who}\n{text}\n",
        "{n}. {who}：{text}",
        "0{n}  {who}:\t{text}",
    ],
)
def test_speakers_without_stamps(read, layout):
    assert said(read(transcript(layout))) == [(who, text) for who, _, text in TALK]


def test_utterance_ids_are_numbers(read):
    turns = turns_in(read(transcript("S0002W012{n} {text}")))
    assert [(turn.number, turn.text) for turn in turns] == [
        (f"S0002W012{n}", TALK[n - 1][2]) for n in (1, 2, 3)
    ]


@pytest.mark.parametrize("layout", ["{who}：{text}", "[{ms}] {who}：{text}", "{who} {ms}\n{text}"])
def test_further_lines_belong_to_the_turns_speaker(read, layout):
    long = "你明天来吗？\n我跟他说：\n明天 9:30\n开会。\n\n别忘了。"
    document = read(transcript(layout, [TALK[1], ("张伟", 9, long), ("李娜", 20, "好"), TALK[2]]))
    assert said(document)[1:4] == [
        ("张伟", "你明天来吗？我跟他说：明天 9:30开会。"),
        ("张伟", "别忘了。"),
        ("李娜", "好"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "张伟：你明天\n来吗\n李娜：来",
        "张伟：\n你明天来吗\n\n李娜：\n来",
        "记录\n2026-03-02 9:00:01 张伟\n你明天来吗\n2026-03-02 9:00:09 李娜\n来",
        "张伟：你明天来吗 #00:00:03-5#\n李娜：来 #00:00:06-0#",
    ],
)
def test_speakers_who_speak_once(read, text):
    assert said(read(text)) == [("张伟", "你明天来吗"), ("李娜", "来")]


def test_only_some_turns_have_a_stamp(read):
    document = read("[01:05] A: 你来吗\nB: 我来\n[01:15] A: 再见\nB: 再见")
    assert [who for who, _ in said(document)] == list("ABAB")
    assert [start for start, _ in times(document)] == [65000, None, 75000, None]


def test_stamps_that_could_be_times_of_day_are_named(read):
    assert "minutes and seconds" in read("甲 15:00\n在吗\n乙 15:01\n在").remarks[0]


def test_a_tagged_line_stays_a_turn_of_its_own(read):
    assert said(read("A: 我/r 去/v\n你/r 呢/y\nB: 不/d 去/v")) == [
        ("A", "我去"),
        ("A", "你呢"),
        ("B", "不去"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "9:30 见\n10:00 也行",
        "A: 9:30 见\nB: 10:00 吧\nA: 好的\nB: 再见",
        "(0.8) 我想想\n(1.2) 好吧\n(0.5) 行",
        "[笑] 是吗\n[笑] 真的\n[笑] 好吧",
        "明天 9:30\n太早了\n那就下午\n行",
        "((door opens)) 请进\n((laughs)) 你好\n坐吧",
    ],
)
def test_times_and_brackets_in_speech_are_text(read, text):
    document = read(text)
    assert document.format == "tagged"
    lines = [f"{who}:{text}".removeprefix(":").replace(" ", "") for who, text in said(document)]
    assert lines == text.replace(" ", "").split("\n")


VTT = """\
WEBVTT - a call

NOTE checked twice
by Lin

5f2a/12-0
00:02.000 --> 00:04.000 align:start
<v Zhang Wei>A &amp; B,
<b>both</b> at 10:30:00.5 or 11:00:00.5</v>

STYLE
::cue { color: red }

5f2a/13-0
01:00:05.000 --> 01:00:07.000
<v.loud 李娜>来<00:06.000><c>吧</c><noise> <v 王>3
"""


def test_webvtt(read):
    document = read(VTT)
    assert said(document) == [
        ("Zhang Wei", "A & B, both at 10:30:00.5 or 11:00:00.5"),
        ("李娜", "来吧<noise>"),
        ("王", "3"),
    ]
    assert times(document) == [(2000, 4000), *[(3605000, 3607000)] * 2]


def cues(*texts):
    return "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{text}\n\n" for n, text in enumerate(texts, 1))


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["你明天\n来吗", "", "302", "一共\n15"], ["你明天来吗", "302", "一共15"]),
        (["- 来吗\n- 来", "好"], ["来吗", "来", "好"]),
        (["你明天", "你明天\n来不来", "来不来\n开会"], ["你明天", "来不来", "开会"]),
        (["对", "对", "对"], ["对", "对", "对"]),
    ],
)
def test_the_lines_of_a_cue(read, texts, expected):
    assert [turn.text for turn in turns_in(read(cues(*texts)))] == expected


def test_the_other_language_of_bilingual_subtitles_is_a_layer(read):
    turns = turns_in(read(cues("来吗\nComing?", "来\nYes.")))
    assert [(turn.text, layers.value(turn, "translation")) for turn in turns] == [
        ("来吗", "Coming?"),
        ("来", "Yes."),
    ]


@pytest.mark.parametrize(
    ("damage", "message"),
    [("00:00:0x,000", "line 6: these times"), ("00:00:09,000", "line 6: this turn ends")],
)
def test_bad_times_are_named(read, damage, message):
    with pytest.raises(HualunError, match=message):
        read(cues("来吗", "来").replace("00:00:02,000", damage))


@pytest.mark.parametrize("suffix", [".srt", ".vtt"])
def test_subtitles_go_out_and_read_back(project, saved, tmp_path, suffix):
    talk = [*TALK, ("李娜", 80, r"a\Nb <笑> & {c} 7")]
    (dialog,) = project.import_file(saved(transcript("[{ms}] {who}：{text}", talk))).dialogs
    project.dialogs.new("无时间", "好")
    out = tmp_path / f"out{suffix}"
    assert project.export(out)["turns without times"] == 1
    document = files.read_file(out)
    assert said(document) == [(who, text) for who, _, text in talk]
    assert times(document)[:3] == [(2000, 5000), (5000, 71000), (71000, 80000)]
    project.import_file(out, again=True)
    with pytest.raises(HualunError, match="one recording"):
        project.export(out)
    assert "turns without times" not in project.export(out, dialogs=[dialog])


def word_file(fill):
    fill(word := docx.Document())
    word.save(data := io.BytesIO())
    return data.getvalue()


def test_a_word_file_with_a_heading_a_header_and_a_tracked_insertion(read):
    def fill(word):
        word.add_heading("访谈一", 0)
        for line in ("时间：三月二日", "地点：办公室", "问：你明天来吗", "答：来，"):
            paragraph = word.add_paragraph(line)
        run = paragraph.add_run("九点到")._r
        run.addprevious(insertion := OxmlElement("w:ins"))
        insertion.append(run)

    document = read(word_file(fill), "a.docx")
    assert [dialog.title for dialog in document.dialogs] == ["访谈一"]
    assert said(document) == [("问", "你明天来吗"), ("答", "来，九点到")]


@pytest.mark.parametrize("header", [[], [("说话人", "内容")]])
def test_a_word_table(read, header):
    rows = [*header, *((who, text) for who, _, text in TALK)]

    def fill(word):
        for row, texts in zip(word.add_table(len(rows), 2).rows, rows, strict=True):
            row.cells[0].text, row.cells[1].text = texts

    assert said(read(word_file(fill), "a.docx")) == rows[-3:]
