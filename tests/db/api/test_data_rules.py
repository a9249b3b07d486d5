"""The rules that all data follow, and the edits that other tools get wrong."""

import getpass
import shutil
import sqlite3
from contextlib import closing

import pytest

from hualun.core import progress
from hualun.core.errors import HualunError
from hualun.core.learning.contract import finish
from hualun.core.lexicon import Sense
from hualun.core.progress import watching
from hualun.core.turns import Dialog, Phrase, Place, Status, Turn, Word
from hualun.db import Project
from hualun.db.history import steps
from hualun.db.store import word_rows
from tests.db.sample import TREE, dump, place, tagged, turn


@pytest.mark.file_only
def test_an_edit_is_in_the_file_when_its_call_returns(project):
    project.words.confirm([place(project, 4, 2)], "a", "agree")
    with closing(sqlite3.connect(project.path)) as connection:
        assert connection.execute("SELECT form FROM word WHERE who = 'Li'").fetchall() == [("行",)]


@pytest.mark.file_only
def test_a_closed_project_is_one_file_whose_copy_has_the_same_identities(project, tmp_path):
    project.turns.set_note(turn(project, 0).id, "重听")
    rows = dump(project)
    project.close()
    assert list(tmp_path.iterdir()) == [project.path]
    with Project(shutil.copy(project.path, tmp_path / "copy.hualun"), "Li") as copy:
        assert dump(copy) == rows
        assert copy.undo().name == "Note on a turn"


def test_only_complete_trees_are_counted_and_trained_on(project):
    project.trees.set(turn(project, 0).id, [Phrase(0, 3, "dj")])
    assert project.stats()["trees"] == 1
    assert [bool(tree) for tree in project.models.snapshot().corpus.trees] == [0, 0, 1, 0, 0, 0]
    project.trees.set_complete(turn(project, 0).id, True)
    assert (project.stats()["trees"], turn(project, 0).tree_stamp.who) == (2, "Li")


def test_text_and_what_an_import_brought_are_kept_as_they_came(project):
    note = '"\\' if project.live else '"\\\0'  # a server refuses NUL
    text = "ｅ́\uf900 𠮷\u2028\t=1+1"
    words = (
        Word(0, 3, "n", "", Status.CONFIRMED, None, note, True, 5, 9, "a\tb"),
        Word(4, 5, status=Status.SEGMENTED),
    )
    given = Turn(text, words, "甲", number="s1", note="n", start_ms=5, end_ms=90, extra="# x = 1")
    [dialog] = project.dialogs.add([Dialog("t", [given])])
    [found] = project.dialogs.get(dialog).turns
    assert found._replace(id=0, dialog=0) == given


def test_a_rename_or_a_merge_reaches_every_use_and_names_are_case_sensitive(project):
    project.tagsets.edit(project.tags.find("pos", "t")._replace(name="T"))
    project.words.confirm([place(project, 4, 1)], "t", "date")
    assert (tagged(project, 0), tagged(project, 4)) == (
        "我/r/person 明天/T/date 去/v/go",
        "我 明天/t/date 行",
    )
    project.tagsets.merge(project.tags.id("pos", "T"), project.tags.id("pos", "t"))
    [sense] = project.lexicon.listed("明天")
    assert (sense.pos, project.uses[sense.id]) == ("t", 4)


def test_a_rename_holds_for_the_rest_of_its_step(project):
    with project.edit("Swap"):
        for old, new in (("r", "x"), ("v", "r"), ("x", "v")):
            project.tagsets.edit(project.tags.find("pos", old)._replace(name=new))
    assert tagged(project, 0) == "我/v/person 明天/t/date 去/r/go"
    project.undo()
    assert (tagged(project, 0), project.check()) == ("我/r/person 明天/t/date 去/v/go", [])


def test_the_last_of_400_tags_is_saved(project):
    project.dialogs.new("many", " ".join(f"词/T{n}" for n in range(400)))
    project.words.confirm([place(project, 4)], "T399")
    with Project(project.path) as again:
        assert tagged(again, 4) == "我/T399 明天 行"


def test_pos_only_data_invents_no_class_and_no_ambiguity(project):
    before = project.stats()["ambiguous_entries"]
    project.dialogs.new("pos only", "我/r 明天/t 走/v")
    assert tagged(project, 6) == "我/r 明天/t 走/v"
    assert [sense.sem for sense in project.lexicon.listed("我")] == ["person"]
    assert project.stats()["ambiguous_entries"] == before


def test_suggestions_are_neither_stored_nor_trained_on(project, tmp_path):
    project.dialogs.new("raw", "我明天去")
    rows, raw = dump(project), turn(project, 6)
    assert project.words.suggested([raw.id])[Place(raw.id, 1)] == ("t", "date")
    assert dump(project) == rows
    assert {word.status for word in raw.words} == {Status.SUGGESTED}
    project.words.confirm([Place(raw.id, 1)], "t", "date")
    corpus = project.models.snapshot().corpus
    assert corpus.confirmed[-3:].tolist() == corpus.segmented[-3:].tolist() == [False, True, False]
    assert turn(project, 6).words[1].stamp.who == "Li"
    assert Place(raw.id, 1) not in project.words.suggested([raw.id])


def test_unchecked_tags_are_not_counted_or_listed_until_confirmed(project):
    project.dialogs.add([Dialog("theirs", [Turn("走", (Word(0, 1, "v", "go", Status.UNCHECKED),))])])
    assert (project.counts.confirmed, project.lexicon.listed("走")) == (16, [])
    assert not project.models.snapshot().corpus.confirmed[-1]
    project.words.confirm([place(project, 6)], "v", "go")
    assert (project.counts.confirmed, len(project.lexicon.listed("走"))) == (17, 1)


def test_the_annotator_starts_as_the_login_name(path):
    with Project(path) as project:
        assert project.annotator == getpass.getuser()


def test_an_edit_is_one_step_and_one_notice_of_what_it_touched(project):
    project.subscribe((changes := []).append)
    there = place(project, 4, 2)
    project.words.confirm([there], "n", "row")
    project.words.confirm([there], "n", "row")
    [step], [change] = project.history(), changes
    assert (step.name, step.who, step.place) == ("Confirm 行 as n/row", "Li", there)
    assert (change.turns, change.forms, change.reordered_dialogs) == ({there.turn}, {"行"}, set())
    project.senses.delete_entry("去")
    assert changes[-1].forms == {"去"}


@pytest.mark.parametrize(
    ("edit", "jobs"),
    [
        (lambda p: p.words.confirm([place(p, 4)], "r", "person"), {"senses"}),
        (lambda p: p.words.move_boundary(place(p, 4), 1), {"words"}),
        (lambda p: p.trees.set(turn(p, 2).id, TREE[:2]), {"chunks"}),
        (lambda p: p.tagsets.edit(p.tags.find("phrase", "np")._replace(clause=True)), {"chunks"}),
        (lambda p: p.tagsets.edit(p.tags.find("phrase", "dj")._replace(english="clause")), set()),
        (lambda p: p.turns.set_note(turn(p, 2).id, "n"), set()),
    ],
)
def test_a_change_names_the_models_that_it_bears_on(project, edit, jobs):
    project.subscribe((changes := []).append)
    edit(project)
    assert changes[0].jobs == jobs


def test_a_failed_part_of_a_step_leaves_nothing(project):
    with project.edit("Both"):
        project.turns.set_note(turn(project, 0).id, "kept")
        with pytest.raises(HualunError, match="no longer"), project.edit("Inner"):  # noqa: PT012
            project.words.confirm([place(project, 4)], "new", "new")
            project.words.confirm([place(project, 4, 99)], "r")
    assert (turn(project, 0).note, tagged(project, 4), project.check()) == ("kept", "我 明天 行", [])
    assert not project.tags.find("pos", "new")


def test_a_model_outlives_changes_to_tags_and_senses(project):
    finish(project.models.train("senses", "paper"))
    project.tagsets.edit(project.tags.find("pos", "t")._replace(name="TIME"))
    agree, go = project.lexicon.listed("行")
    project.senses.merge(go.id, agree.id)
    project.senses.delete(project.lexicon.listed("去")[0].id)
    assert tagged(project, 0) == "我/r/person 明天/TIME/date 去"
    assert turn(project, 0).words[2].status == Status.SEGMENTED
    assert tagged(project, 3) == "你/r/person 行/a/agree 吗/y/ask"
    with Project(project.path) as again:
        assert again.models.tagger()
        assert again.suggester().best([turn(again, 4)]) == [
            [("r", "person"), ("TIME", "date"), ("a", "agree")]
        ]


def test_a_confirmation_during_training_stands(project):
    work = project.models.train("senses", "paper")
    next(work)
    project.words.confirm([place(project, 4, 2)], "v", "go")
    run = finish(work)
    assert (tagged(project, 4), project.models.is_behind(run)) == ("我 明天 行/v/go", True)


def test_recutting_inside_a_tree_keeps_it_and_one_undo_restores_all(project):
    rows = dump(project)
    project.words.move_boundary(place(project, 2), -1)
    assert tagged(project, 2) == "研究 生命 很/d/degree 难/a/state"
    assert (turn(project, 2).phrases, project.check()) == (TREE, [])
    project.undo()
    assert dump(project) == rows


def test_editing_the_text_keeps_the_other_words_tags_and_brackets(project):
    project.trees.set(key := turn(project, 0).id, [Phrase(0, 3, "dj"), Phrase(1, 3, "vp")])
    project.turns.set_text(key, "嗯我明天去")
    project.turns.set_text(key, "嗯我后天去")
    assert tagged(project, 0) == "嗯 我/r/person 后天 去/v/go"
    assert turn(project, 0).phrases == (Phrase(0, 4, "dj"), Phrase(2, 4, "vp"))


def test_a_split_sends_the_start_left_and_the_end_right_and_keeps_the_note(project):
    timed = {"note": "n", "start_ms": 1, "end_ms": 9}
    words = Word(0, 3, status=Status.SEGMENTED, **timed), Word(3, 5, status=Status.SEGMENTED)
    project.dialogs.add([Dialog("t", [Turn("𠮷先生明天", words, **timed)])])
    project.words.split(place(project, 6), 1)
    halves = turn(project, 6).words[:2]
    assert turn(project, 6).forms == ["𠮷", "先生", "明天"]
    project.turns.split(place(project, 6, 2))
    for pair in (halves, (turn(project, 6), turn(project, 7))):
        assert [(each.note, each.start_ms, each.end_ms) for each in pair] == [("n", 1, None), ("", None, 9)]


def test_a_bulk_retag_is_undone_after_a_restart(project):
    rows = dump(project)
    project.words.confirm(project.words.uses(project.lexicon.listed("明天")[0].id), "n", "day")
    project.close()
    with Project(project.path, "Li") as again:
        assert again.undo().name == "Confirm 明天 ×3 as n/day"
        assert dump(again) == rows


def test_a_respelling_is_counted_and_shown_before_it_is_made(project):
    rows = dump(project)
    assert project.senses.plan_respelling("明天", " 后天") == (3, 3, "我明天去", "我后天去", False)
    assert project.senses.plan_respelling("去", "来").merges
    assert project.senses.plan_respelling("没有", "没") == (0, 0, "", "", False)
    assert dump(project) == rows
    project.senses.respell("明天", "后天")
    assert sum("后天" in turn(project, number).text for number in range(6)) == 3


def test_a_duplicate_sense_is_refused(project):
    with pytest.raises(HualunError, match="already has 行 v/go"):
        project.senses.add(Sense("行", "v", "go"))


@pytest.mark.parametrize("where", ["start", "same", "latest"])
def test_many_insertions_at_one_place_keep_their_order(project, where):
    first, *rest = project.turns.ids(dialog := turn(project, 0).dialog)
    added = []
    for _ in range(45):
        after = {"start": None, "same": first, "latest": [first, *added][-1]}[where]
        added.append(project.turns.insert(dialog, after, "嗯/e 好/a"))
    expected = {"start": [*added[::-1], first], "same": [first, *added[::-1]], "latest": [first, *added]}
    assert (project.turns.ids(dialog), project.check()) == (expected[where] + rest, [])


def test_a_bulk_edit_reports_progress_and_a_cancelled_one_leaves_nothing(project, monkeypatch):
    monkeypatch.setattr(progress, "BATCH", 1)
    monkeypatch.setattr(word_rows, "_WORDS_A_BATCH", 1)
    rows, seen = dump(project), []
    many = Dialog("many", [Turn("走", (Word(0, 1, "V", "", Status.CONFIRMED),))] * 10)

    def watch(done):
        seen.append(done)
        if done > 0.5:
            raise KeyboardInterrupt

    with watching(watch), pytest.raises(KeyboardInterrupt):
        project.dialogs.add([many])
    assert len(seen) > 3
    assert (dump(project), project.history(), project.check()) == (rows, [], [])
    project.dialogs.add([many])
    assert (project.words.count_uses(project.lexicon.listed("走")[0].id), project.check()) == (10, [])


def test_a_large_undo_can_be_cancelled(project):
    project.dialogs.new("long", "走/v 吧/y 好/a 吗/y\n" * 1500)
    seen = []

    def cancel(done):
        seen.append(done)
        raise KeyboardInterrupt

    with watching(cancel), pytest.raises(KeyboardInterrupt):
        project.undo()
    assert (seen, project.counts.words, len(project.turns.ids())) == ([0], 6019, 1506)


def test_the_history_does_not_grow_needlessly(project, monkeypatch):
    def past_words():
        return project._store.connection.exec_driver_sql("SELECT count(*) FROM past_word").scalar()

    project.dialogs.new("long", "走/v 吧/y\n" * 600)
    assert (past_words(), project.next_step().size > 1200) == (0, True)
    project.undo()
    assert past_words() == 1200
    for number in range(8):
        project.turns.set_note(turn(project, 0).id, str(number))
    assert past_words() == 0
    monkeypatch.setattr(steps, "MAX_SIZE", 1000)
    monkeypatch.setattr(steps, "_ALWAYS_KEPT", 2)
    project.dialogs.new("long", "走/v 吧/y\n" * 600)
    assert (len(project.history()), project.check()) == (2, [])


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        ("UPDATE sense_count SET confirmed = 9", "counts in the file"),
        ("UPDATE sense SET gloss = 'x'", "lexicon in memory"),
        ("UPDATE tag SET english = 'x'", "tags in memory"),
        ("UPDATE word SET form = '天' WHERE form = '明天'", "its span"),
        ('UPDATE phrase SET "end" = 3 WHERE position = 1', "does not fit"),
    ],
)
def test_the_check_finds_faults(project, script, fault):
    project._store.connection.exec_driver_sql(script)
    assert fault in " ".join(project.check())


def test_a_setting_outlasts_an_edit_that_comes_to_nothing(project):
    with project.edit("Nothing"):
        project.settings.set("family", "paper")
    project.close()
    with Project(project.path) as again:
        assert again.settings.get("family") == "paper"
