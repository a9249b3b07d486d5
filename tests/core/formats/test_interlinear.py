from html.parser import HTMLParser

import pytest

from hualun.core.errors import HualunError
from hualun.core.turns import Dialog, Place, Token, spell_out
from hualun.db import Project


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "p.hualun") as project:
        project.dialogs.new("约时间", "A: 喂/e\nB: 这/r 行/n 3点/t 行/a 吗/y ？")
        fine = next(sense for sense in project.lexicon.listed("行") if sense.pos == "a")
        project.senses.edit(fine._replace(pinyin="xíng", gloss="all right; OK"))
        project.layers.add("Translation", "text")
        project.layers.add("gloss", "word")
        project.layers.set(project.turns.ids()[1], "Translation", "Is three fine?")
        project.layers.set_word(Place(project.turns.ids()[1], 4), "gloss", "Q")
        yield project


def test_pinyin_goes_by_sense_and_a_gloss_falls_back_on_tags(project):
    assert project.search.examples(project.turns.ids()[1:], first=7).splitlines() == [
        "(7) 这   行    3点    行         吗  ？",
        "    zhè  háng  3diǎn  xíng       ma",
        "    r    n     t      all.right  Q",
        "    ‘Is three fine?’ (约时间, turn 2, B)",
    ]


def test_hits_of_one_turn_are_bold_in_one_example(project):
    assert project.search.examples(project.search.find("行"), "latex", "tags").splitlines() == [
        r"\begin{exe}",
        r"\ex \glll {这} \textbf{行} {3点} \textbf{行} {吗} {？} \\",
        r"  {zhè} \textbf{háng} {3diǎn} \textbf{xíng} {ma} {} \\",
        r"  {r} \textbf{n} {t} \textbf{a} {y} {} \\",
        r"  \glt ‘Is three fine?’ (约时间, turn 2, B)",
        r"\end{exe}",
    ]


def test_users_text_stays_text(project):
    forms = ["<noise>", "50%", r"\input{x}", "a&b_#$", "~^", "a--b"]
    [dialog] = project.dialogs.add([Dialog("<i>}", [spell_out(map(Token, forms))])])
    turns = project.turns.ids(dialog)
    latex = project.search.examples(turns, "latex")
    assert r"{\textless{}noise\textgreater{}} {50\%} {\textbackslash{}input\{x\}} {a\&b\_\#\$}" in latex
    assert r"{\textasciitilde{}\textasciicircum{}} {a-{}-b}" in latex
    assert r"(\textless{}i\textgreater{}\}, turn 1)" in latex
    texts, page = [], HTMLParser()
    page.handle_data = texts.append
    page.feed(project.search.examples(turns, "word"))
    assert {*forms, "(<i>}, turn 1)"} <= set(texts)


def test_a_long_turn_wraps_with_its_lines_together(project):
    [turn] = project.turns.ids(project.dialogs.new("long", "明天/t " * 10))
    lines = project.search.examples([turn]).splitlines()
    assert [len(line.removeprefix("(1)").split()) for line in lines[:-1]] == [7, 7, 7, 3, 3, 3]
    assert project.search.examples([turn], "word").count("<table") == 2


def test_an_edited_hit_is_shown_and_cited_as_it_is_now(project):
    hits = project.search.find("吗") + project.search.find("喂")
    project.turns.delete(hits[1].turn)
    assert project.search.examples(hits).endswith("(约时间, turn 1, B)\n")
    with pytest.raises(HualunError, match="nothing"):
        project.search.examples(hits[1:])


def test_a_file_takes_its_style_from_its_name(project, tmp_path):
    project.search.export_examples(project.turns.ids(), path := tmp_path / "例句.tex")
    assert path.read_text("utf-8").count(r"\ex ") == 2
    with pytest.raises(HualunError, match="none of them"):
        project.search.export_examples(project.turns.ids(), tmp_path / "examples.pdf")
