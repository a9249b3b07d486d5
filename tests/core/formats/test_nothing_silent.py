"""What goes through a file is not lost, taken for confirmed or doubled without a word."""

import pympi
import pytest

from hualun.core import layers
from hualun.core.formats import files, unchecked
from hualun.core.formats.document import Document, ImportOptions
from hualun.core.formats.meetings import meeting
from hualun.core.formats.text import brackets
from hualun.core.turns import Dialog, Status
from tests.core.formats.samples import times, turns_in
from tests.core.formats.tier_samples import eaf, tier

TALK = ["A: 你明天下午来开会吗", "B: 来，九点以前到", "A: 那我在门口等你", "B: 好的我们明天见"]


def statuses(document):
    return {word.status for turn in turns_in(document) for word in turn.words}


@pytest.mark.parametrize("suffix", [".txt", ".trees", ".bio"])
def test_exported_suggestions_stay_unchecked_until_the_notice_is_deleted(project, saved, read, suffix):
    project.import_file(saved("[dj 我/r [vp 去/v 了/u]]\n[dj 我/_ [vp 去/_ 了/_]]\n"))
    project.export(path := saved("", f"out{suffix}"), suggestions=True)
    notice, rest = path.read_text("utf-8").split("\n", 1)
    document = files.read_file(path)
    assert notice == unchecked.NOTICE
    assert statuses(document) == {Status.UNCHECKED}
    assert len(document.dialogs) == 1
    assert [turn.text for turn in turns_in(document)] == ["我去了"] * 2
    assert statuses(read(rest)) == {Status.CONFIRMED}


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("[我/r, 明天/t, 去/v]\n[你/r, 来/v]\n", Status.UNCHECKED),
        ("我\tr\n去\tv\nEOS\n你\tr\n来\tv\nEOS\n", Status.UNCHECKED),
        ("我_r 明天_t 去_v\n你_r 来_v\n", Status.CONFIRMED),
    ],
)
def test_what_only_a_program_prints_is_unchecked(read, text, status):
    assert statuses(read(text)) == {status}


def test_a_dialog_that_gained_a_turn_is_said_to_be_another_version(project, saved):
    project.import_file(saved("\n".join(TALK[:3]), "first.txt"))
    longer, remark = saved("\n".join(TALK), "second.txt"), "most of its turns are also in: first"
    assert remark in project.preview(longer, ImportOptions()).remarks
    assert remark in project.import_file(longer).report
    other = saved("A: 你明天下午来开会吗\nB: 我要去上海出差\nA: 那就下个星期吧", "other.txt")
    assert "also in" not in str(project.import_file(other).report)


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ([(1000, None), (None, 4000)], [(1000, 2500), (2500, 4000)]),
        ([(0, 1000), (None, None), (3000, None)], [(0, 1000), (1000, 3000), (3000, 3600)]),
        ([(None, None), (2000, 3000), (None, None)], [(1400, 2000), (2000, 3000), (3000, 3600)]),
        ([(0, 1000), (None, None), (1000, 2000)], [(0, 1000), (1000, 1600), (1000, 2000)]),
        ([(None, 2000), (None, 5000)], [(1400, 2000), (2000, 5000)]),
    ],
)
def test_subtitles_hold_the_turns_that_lack_times(project, read, tmp_path, given, written):
    [turn] = turns_in(read("你好"))
    project.dialogs.add([Dialog("一", [turn._replace(start_ms=start, end_ms=end) for start, end in given])])
    assert "turns without times" not in project.export(path := tmp_path / "out.srt")
    assert times(files.read_file(path)) == written


@pytest.mark.parametrize(("last", "rate", "ms"), [(24, 25, 480), (29, 30, 400)])
def test_frames_are_fractions_of_a_second(read, last, rate, ms):
    document = read(f"00:00:02:12 - 00:00:04:00\n甲\n你来吗\n\n00:00:05:00 - 00:00:07:{last}\n乙\n来\n")
    assert times(document)[0] == (2000 + ms, 4000)
    assert f"its stamps were read with {rate} frames a second" in document.remarks


def test_a_column_of_dates_does_not_go_into_the_layer_of_time_expressions(project, saved):
    project.layers.add("time", "span")
    [dialog] = project.import_file(saved("name,time,message\nA,2026-03-02 15:00,周五行吗\n", "a.csv")).dialogs
    assert layers.value(project.dialogs.get(dialog).turns[0], "time_2") == "2026-03-02 15:00"


@pytest.mark.parametrize(
    "layout",
    [
        "[00:0{0}] A: {1}",
        "A (00:00:0{0}): {1}",
        "A: {1} [00:0{0}]",
        "{0}\n00:00:0{0},000 --> 00:00:09,000\n{1}\n",
    ],
)
def test_a_command_is_given_only_what_is_said(layout):
    said = ["你来吗", "九点到", "我等你"]
    text = "\n".join(layout.format(*turn) for turn in enumerate(said, 1))
    lines = meeting.scan(text, Document())
    assert [line.body for line in lines if line.body] == said
    assert "\n".join(line.head + line.body + line.tail for line in lines) == text


def test_bare_bracket_text_marks_only_a_word_that_would_pass_for_the_number(read):
    for text, bare in [
        ("[dj 3:30/_ 5/_ [vp 见/_]]", "[dj 3:30 5 [vp 见]]"),
        ("5/_ [vp 见/_]", "5/_ [vp 见]"),
    ]:
        [turn] = turns_in(read(text, format="brackets"))
        assert brackets.tree_text(turn, bare=True) == bare
        assert brackets.read_phrases(turn, bare, ()) == turn.phrases


def test_a_respelled_word_keeps_what_still_holds_and_the_rest_is_named(project, saved, tmp_path):
    rows = [
        "1 小汪 小汪 PROPN _ _ 2 nsubj _ Entity=(e1)|SpaceAfter=No|Translit=xiaowang",
        "2 来 来 VERB _ _ 0 root _ _",
    ]
    text = "# sent_id = 1\n# text = 小汪来\n" + "".join(row.replace(" ", "\t") + "\n" for row in rows) + "\n"
    [dialog] = project.import_file(saved(text, "a.conllu")).dialogs
    project.turns.set_text(project.turns.ids(dialog)[0], "小王来")
    left_out = project.export(path := tmp_path / "out.conllu")
    [row] = [line.split("\t") for line in path.read_text("utf-8").split("\n") if line.startswith("1\t")]
    assert row[1:3] == ["小王", "小王"]
    assert "Entity=(e1)" in row[9]
    assert "Translit" not in row[9]
    assert left_out["lemmas, features and glosses of respelled words"] == 1


def test_a_controlled_vocabulary_goes_out_again_with_any_new_value(project, saved, tmp_path):
    listed = (
        '<CONTROLLED_VOCABULARY CV_ID="codes"><CV_ENTRY DESCRIPTION="a question">ask</CV_ENTRY>'
        "<CV_ENTRY>thank</CV_ENTRY></CONTROLLED_VOCABULARY></ANNOTATION_DOCUMENT>"
    )
    tiers = (
        tier("A", [(0, 900, "你来吗"), (1000, 1900, "我等你")]),
        tier("act", [(0, "ask"), (1, "tell")], "coded", "A"),
    )
    project.import_file(saved(eaf(*tiers).replace("</ANNOTATION_DOCUMENT>", listed), "a.eaf"))
    project.export(path := tmp_path / "out.eaf")
    written = pympi.Eaf(path, suppress_version_warning=True)
    tier_type = written.linguistic_types[written.get_parameters_for_tier("act")["LINGUISTIC_TYPE_REF"]]
    entries = written.get_cv_entries(tier_type["CONTROLLED_VOCABULARY_REF"]).values()
    assert [(value, about) for [(value, _, about)], _ in entries] == [
        ("ask", "a question"),
        ("thank", ""),
        ("tell", ""),
    ]
    assert [layers.value(turn, "act") for turn in turns_in(files.read_file(path))] == ["ask", "tell"]
