"""The mapping of a table's columns, and the odd ways in which people save tables."""

import io
from datetime import time, timedelta

import pytest
from openpyxl import Workbook

from hualun.core import layers
from hualun.core.errors import HualunError
from hualun.core.formats.document import ImportOptions
from hualun.core.turns import Field, Status
from tests.core.formats.samples import shown, times, turns_in


def kinds(document):
    return {layer.name: layer.kind for layer in document.layers}


def saved_book(rows, merged=(), time_format=None):
    sheet = (book := Workbook()).active
    for row in rows:
        sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    for cell in (cell for row in sheet.rows for cell in row if isinstance(cell.value, time)):
        cell.number_format = time_format
    book.save(out := io.BytesIO())
    return out.getvalue()


def test_other_columns_become_layers_of_the_kind_that_they_look_like(read):
    table = (
        "speaker,text,act,English,when,性别,id\n"
        '甲,周五行吗,ask,Is Friday all right?,"[[0, 2, ""day""]]",女,u1\n乙,行,agree,It is.,[],男,u2\n'
    )
    document = read(table, "x.csv")
    assert kinds(document) == {"act": "label", "English": "text", "when": "span", "性别": "speaker"}
    assert document.dialogs[0].fields == (Field("性别", "女", "甲"), Field("性别", "男", "乙"))
    first = turns_in(document)[0]
    assert [(span.start, span.end, span.label) for span in layers.spans(first)] == [(0, 2, "day")]
    assert first.extra == '{"id": "u1"}'
    chosen = read(table, "x.csv", layer_kinds={"act": "text", "when": "skip", "性别": "skip", "id": "text"})
    assert kinds(chosen) == {"act": "text", "English": "text", "id": "text"}


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("一份记录\n谁,台词,何时\nA,周五行吗,2\n", {"谁": "speaker", "台词": "text", "何时": "start"}),
        ("A;周五行吗;2\n", {"1": "speaker", "2": "text", "3": "start"}),
        ("speaker,text,Fixed,start\nA,周五性吗,周五行吗,2\n", {"fixed": "text"}),
        ("speaker,start,台词\nA,2,周五行吗\n", {}),
        ("name,time,message\nA,0:02,周五行吗\n", {}),
        ("role,speaker,sentence,start,text\nhost,A,s1,2,周五行吗\n", {}),
    ],
)
def test_columns_are_guessed_or_chosen(read, table, columns):
    document = read(table, "x.csv", format="spreadsheet", columns=columns)
    assert (shown(document), times(document)) == (["A: {周五行吗}"], [(2000, None)])


def test_the_preview_shows_the_mapping_even_if_it_fails(project, saved):
    preview = project.preview(saved("spk,content,act\nA,好,agree\n", "x.csv"))
    assert {name: column.role for name, column in preview.columns.items()} == {
        "spk": "speaker",
        "content": "text",
        "act": "",
    }
    assert preview.remarks == ["columns were read as content=text, spk=speaker"]
    failed = project.preview(saved("谁,台词\nA,好\n", "y.csv"), ImportOptions("spreadsheet"))
    assert "--column" in failed.error
    assert list(failed.columns) == ["谁", "台词"]


def test_wrong_choices_are_named(read):
    assert (
        "no values under txet" in read("speaker,text\nA,好\n", "x.csv", columns={"txet": "note"}).remarks[0]
    )
    with pytest.raises(HualunError, match="only one column"):
        read("speaker,text\nA,好\n", "x.csv", columns={"speaker": "text", "text": "text"})
    with pytest.raises(HualunError, match="but not talker"):
        read("speaker,text\nA,好\n", "x.csv", columns={"speaker": "talker"})


@pytest.mark.parametrize(
    "table",
    [
        "sentence,word,pos\n1,周五,t\n1,行,a\n2,好,a\n2,的,u\n",
        "sentence,word,pos\n1,周五,t\n,,\n1,行,a\n2,好,a\n2,的,u\n",
        "句子编号,词,词性\ns1,周五,t\n,行,a\ns2,好,a\n,的,u\n",
        "Token\tPOS\tsentence-break\n周五\tt\tFALSE\n行\ta\tTRUE\n好\ta\tFALSE\n的\tu\tTRUE\n",
        "no,token,pos\n1,周五,t\n2,行,a\n,,\n1,好,a\n2,的,u\n",
        "text,word,pos\n周五行,周五,t\n周五行,行,a\n好的,好,a\n好的,的,u\n",
        saved_book(
            [["sentence", "word", "pos"], [1, "周五", "t"], [1, "行", "a"], [2, "好", "a"], [2, "的", "u"]],
            ["A2:A3", "A4:A5"],
        ),
    ],
    ids=range(7),
)
def test_a_word_a_row_is_a_corpus(read, table):
    assert shown(read(table, "x.csv")) == ["周五/t 行/a", "好/a 的/u"]


def test_words_in_rows_have_times_glosses_and_a_first_tag(read):
    table = (
        "speaker,word,pos,usas,gloss,start,end,act\nA,周五,t,T1 N4,Friday,1,1.5,ask\nA,行,a,A5,OK,1.5,2,\n"
    )
    (turn,) = turns_in(document := read(table, "x.csv"))
    assert kinds(document) == {"gloss": "word", "act": "label"}
    assert layers.word_texts(turn, "gloss") == ["Friday", "OK"]
    assert (turn.start_ms, turn.end_ms) == (1000, 2000)
    assert [(w.sem, w.status, w.end_ms) for w in turn.words] == [
        ("T1", Status.UNCHECKED, 1500),
        ("A5", Status.CONFIRMED, 2000),
    ]


@pytest.mark.parametrize(
    "text", ["no,word\n1,会\n2,房间\n", '[{"word": "会", "pos": "n"}, {"word": "房", "pos": "n"}]']
)
def test_a_word_list_is_not_read_as_a_turn(read, text):
    with pytest.raises(HualunError, match="a list of words"):
        read(text, "x.csv")


def test_running_words_with_no_marker_end_their_turns_at_full_stops(read):
    assert shown(read("word,pos\n" + "好,a\n。,w\n" * 3, "x.csv")) == ["好/a 。/w"] * 3


@pytest.mark.parametrize(
    "table", ["序号,词,词性\n1,会,n\n2,会,v\n", "word,pos,sentence\n会,n,会开完了\n会,v,他会来\n"]
)
def test_a_numbered_lexicon_or_one_with_examples_is_no_corpus(read, table):
    assert [sense.key for sense in read(table, "x.csv").senses] == [("会", "n", ""), ("会", "v", "")]


@pytest.mark.parametrize(
    ("table", "texts"),
    [
        ('speaker\ttext\nA\t"行\nB\t嗯\nA\t再说"\n', ['"行', "嗯", '再说"']),
        ('speaker\ttext\nA\t"行"\n', ['"行"']),
        ('"speaker"\t"text"\n"A"\t"行"\n', ["行"]),
        ('speaker\ttext\nA\t"行\n再说"\nB\t"说""好"""\n', ["行 再说", '说"好"']),
    ],
)
def test_quotation_marks_in_tsv(read, table, texts):
    assert [turn.text for turn in turns_in(read(table, "x.tsv"))] == texts


def test_a_quotation_mark_that_swallows_rows_of_csv_is_named(read):
    with pytest.raises(HualunError, match="line 2: a quotation mark here"):
        read('speaker,text\nA,"行\nB,嗯\nA,再说"\n', "x.csv")


def test_a_merged_cell_holds_for_its_rows_but_a_merged_text_is_said_once(read):
    rows = [["speaker", "text", "no"], ["A", "行", 1], [None, "再说", 2], ["B", "嗯", 3], ["B", None, 4]]
    assert shown(read(saved_book(rows, ["A2:A3", "B4:B5"]), "x.xlsx")) == ["A: {行}", "A: {再说}", "B: {嗯}"]


@pytest.mark.parametrize(
    ("start", "time_format", "ms"),
    [(time(2, 5), "h:mm", 125_000), (time(2, 5), "h:mm:ss", 7_500_000), (timedelta(hours=25), "", 1_500_000)],
)
def test_a_time_typed_into_excel_is_minutes_and_seconds(read, start, time_format, ms):
    assert times(read(saved_book([["start", "text"], [start, "行"]], (), time_format), "x.xlsx")) == [
        (ms, None)
    ]


@pytest.mark.parametrize(
    "table",
    [
        "Begin Time - hh:mm:ss.ms,Begin Time - ss.msec,End Time - ss.msec,text\n00:01:02.000,62,64,行\n",
        "Begin Time - msec,End Time - msec,text\n62000,64000,行\n",
        "start (ss.msec),Duration,text\n62,2,行\n",
    ],
)
def test_headings_name_the_unit_of_time(read, table):
    assert times(document := read(table, "x.csv")) == [(62_000, 64_000)]
    assert not document.layers


def test_the_date_of_a_message_is_no_time_in_a_recording(read):
    document = read("time,sender,message\n2026-03-01 14:05:00,A,行\n", "x.csv")
    assert (times(document), kinds(document)) == ([(None, None)], {"time": "text"})


@pytest.mark.parametrize(
    "export",
    [
        "a\t甲\t00:00:03.000\t3.0\t00:00:04.000\t4.0\t那好\nb\t乙\t00:00:01.000\t1.0\t00:00:02.500\t2.5\t周五\n"
        "en\t乙\t00:00:01.000\t1.0\t00:00:02.500\t2.5\tOn Friday\n"
        "hand\t甲\t00:00:00.100\t0.1\t00:00:00.900\t0.9\tnod\n",
        '"file:///call.wav -- offset: 0"\n\n甲\t\t3000\t4000\t1000\t那好\n乙\t\t1000\t2500\t1500\t周五\n'
        "en\t\t1000\t2500\t1500\tOn Friday\nhand\t\t100\t900\t800\tnod\n",
        "Begin Time - ss.msec\tEnd Time - ss.msec\t甲\t乙\ten\thand\n0.1\t0.9\t\t\t\tnod\n"
        "1.0\t2.5\t\t周五\tOn Friday\t\n3.0\t4.0\t那好\t\t\t\n",
        'Call 3\n"甲";"";"3,0";"4,0";"那好"\n"乙";"";"1,0";"2,5";"周五"\n'
        "en;;1,0;2,5;On Friday\nhand;;0,1;0,9;nod\n",
    ],
    ids=range(4),
)
def test_elans_tab_delimited_text(read, export):
    document = read(export)
    assert (shown(document), times(document)) == (["乙: {周五}", "甲: {那好}"], [(1000, 2500), (3000, 4000)])
    assert layers.value(turns_in(document)[0], "en") == "On Friday"
    assert "hand (1)" in document.remarks[0]
