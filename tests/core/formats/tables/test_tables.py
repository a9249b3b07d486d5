import io
import zipfile
from datetime import date, time

import pytest
from openpyxl import Workbook, load_workbook

from hualun.core.errors import HualunError
from hualun.core.formats.document import ExportContents
from hualun.core.formats.tables import spreadsheet_writing, table_files
from tests.core.formats.samples import LEXICON, SHEET, shown, times


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        LEXICON,
        "\ufeffOur words;;\n;;\n POS ;Word;SEM\nn;会;meeting\nv;会;can\nm;2;number\n;;\n",
        "词\t词性\t语义类\n会\tn\tmeeting\n会\tv\tcan\n2\tm\tnumber\n",
        workbook(
            [["word", "pos", "sem"], ["会", "n", "meeting"], [], ["会", "v", "can"], [2.0, "m", "number"]]
        ),
    ],
    ids=range(4),
)
def test_lexicon_tables(read, content):
    senses = [sense[:3] for sense in read(content, "x.csv").senses]
    assert senses == [("会", "n", "meeting"), ("会", "v", "can"), ("2", "m", "number")]


@pytest.mark.parametrize(
    "content",
    [
        SHEET,
        "访谈一\n\n内容\t说话人\t开始时间\t结束时间\n周五有房间吗\tA\t0:00.5\t00:00:01.250\n有\tB\t0:01.5\t0:02\n",
        "Speaker;Start (s);End (s);Text\nA;5E-01;1,25;周五有房间吗\nB;1,5;2;有\n",
        'who,start_ms,end_ms,utterance\nA,500,"1,250",周五有房间吗\nB,1500,2000,有\n',
        "speaker,start,end,text\nA,500,1250,周五有房间吗\nB,1500,2000,有\n",
        workbook(
            [
                ["speaker", "start", "end", "text"],
                ["A", 0.5, 1.25, "周五有房间吗"],
                ["B", 1.5, time(0, 0, 2), "有"],
            ]
        ),
    ],
    ids=range(6),
)
def test_transcript_tables(read, content):
    document = read(content, "x.csv")
    assert (document.format, shown(document)) == ("spreadsheet", ["A: {周五有房间吗}", "B: {有}"])
    assert times(document) == [(500, 1250), (1500, 2000)]


def test_a_text_column_may_be_tagged_or_hold_typed_quotes(read):
    assert shown(read("speaker,text\nA,我/r 去/v\n", "x.csv")) == ["A: 我/r 去/v"]
    assert shown(read('speaker\ttext\nA\t他说"好"了\n', "x.tsv")) == ['A: {他说"好"了}']
    assert shown(read('speaker\ttext\nA\t"好"是他说的\n', "x.tsv")) == ['A: {"好"是他说的}']


def test_the_users_own_columns_go_out_again(read):
    written = spreadsheet_writing.write(
        ExportContents(
            read("speaker,text,情绪\nA,好的,高兴\n", "x.csv", columns={"情绪": "keep"}).dialogs, suffix=".csv"
        )
    )
    assert written.decode("utf-8-sig").split() == ["dialog,speaker,text,tagged,情绪", "sample,A,好的,,高兴"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("A,好的\nB,行\n", "no header row"),
        ('speaker,text\nA,"好的\nB,行\n', "line 2: the quotation marks"),
        ("speaker,text\nA,好,的\n", "line 2: this row has more cells"),
        ('speaker,text,start\nA,好,"1,250"\n', "line 2: “1,250” is not a clear time"),
        ("text,tagged\n我不去,我/r 去/v\n", "line 2: the tagged words do not spell"),
        ("word,pos\n会,common noun\n", "line 2: the tag “common noun” holds a space"),
        (workbook([["word", "pos"], [date(2026, 1, 2), "m"]]), "line 2: the spreadsheet turned a cell into"),
        (workbook([["word", "pos"]])[:900], "not a readable xlsx"),
    ],
    ids=range(8),
)
def test_bad_tables(read, content, message):
    with pytest.raises(HualunError, match=message):
        read(content, "x.csv")


def test_no_cell_is_a_formula():
    rows = [["=1+1", "#N/A", "-好"]]
    sheet = load_workbook(io.BytesIO(table_files.write_workbook(rows))).active
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [(text, "s") for text in rows[0]]
    assert table_files.write_text(rows).decode("utf-8-sig").strip() == "'=1+1,#N/A,'-好"


def test_a_workbook_with_entities_is_refused(read):
    with (
        zipfile.ZipFile(io.BytesIO(workbook([["text"], ["好"]]))) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(
                name, old.read(name).replace(b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet')
            )
    with pytest.raises(HualunError, match="not a readable xlsx"):
        read(out.getvalue(), "x.xlsx")


def test_a_row_without_text_starts_no_empty_dialog(read):
    document = read("dialog,speaker,text\n一,,\n,A,好的\n合计,,\n", "a.csv")
    assert [(dialog.title, len(dialog.turns)) for dialog in document.dialogs] == [("一", 1)]
