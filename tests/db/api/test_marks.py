"""Punctuation and transcription marks in a project that does not tag them."""

import pytest

from hualun.core.turns import Place, Status
from hualun.db import Project

TYPED = "# 电话\nA: 喂，你好……(0.8)\nB: [再见]<笑>\nA: ……\n"


@pytest.fixture
def project(blank):
    blank.dialogs.new("", TYPED)
    return blank


def confirm_words(project):
    rules = project.lexicon.token_rules
    turns = project.turns.many(project.turns.ids())
    project.words.confirm([Place(turn.id, n) for turn in turns for n in rules.unconfirmed(turn)], "l")


def contents(project):
    return [
        (t.text, t.forms, [(w.pos, w.status) for w in t.words])
        for t in project.turns.many(project.turns.ids())
    ]


def test_a_dialog_is_finished_when_its_words_are(project):
    [dialog], (first, second, _) = project.dialogs.titles(), project.turns.ids()
    assert project.turns.get(first).forms == ["喂", "，", "你好", "……", "(0.8)"]
    assert (project.counts.words, project.turns.ids(dialog, "unconfirmed")) == (3, [first, second])
    confirm_words(project)
    counts = project.dialogs.counts(dialog)
    assert (counts.words, counts.segmented, counts.confirmed) == (3, 3, 3)
    assert project.turns.ids(dialog, "unconfirmed") == list(project.turns.scan(dialog, "unconfirmed")) == []
    assert set(project.lexicon.entries) == {"喂", "你好", "再见"}
    assert project.check() == []


def test_marks_are_segmented_once_the_words_round_them_are(project):
    first = project.turns.ids()[0]
    project.words.confirm([Place(first, 0)], "e")
    assert project.turns.get(first).words[1].status == Status.SUGGESTED
    project.words.confirm([Place(first, 2)], "l")
    assert project.turns.get(first).words[1].status == Status.SEGMENTED
    assert project.models.corpus([first]).segmented.all()


def test_tagging_one_mark_makes_words_of_its_kind_until_that_is_undone(project):
    confirm_words(project)
    ids = project.turns.ids()
    project.words.confirm([Place(ids[0], 1)], "w")
    assert (project.counts.words, project.turns.ids(having="unconfirmed")) == (9, ids)
    project.undo()
    assert (project.counts.words, project.turns.ids(having="unconfirmed")) == (3, [])


@pytest.mark.parametrize("suffix", ["txt", "conllu", "jsonl", "csv", "eaf"])
@pytest.mark.parametrize("confirmed", [False, True])
def test_an_export_reads_back_the_same(project, tmp_path, suffix, confirmed):
    if confirmed:
        confirm_words(project)
    project.export(path := tmp_path / f"out.{suffix}")
    with Project.create(tmp_path / "again.hualun") as again:
        again.import_file(path)
        assert (contents(again), again.counts) == (contents(project), project.counts)
