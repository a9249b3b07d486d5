import shutil
import sqlite3
from contextlib import closing

import pytest

from hualun.core.errors import HualunError
from hualun.core.lexicon import Sense
from hualun.core.progress import watching
from hualun.core.team.merge.conflicts import OURS, THEIRS
from hualun.core.turns import Phrase
from hualun.db import Project
from tests.db.sample import dump, place, tagged, turn


def merge(project, other, choice=None):
    done = project.team.merge(project.team.plan(other.path), prefer=choice)
    assert project.check() == []
    return [(c.kind, *((v.who, v.text) for v in c.versions)) for c in done.conflicts]


def test_work_on_different_words_of_a_turn_combines_with_its_authors(project, hand_out):
    other = hand_out()
    project.words.confirm([place(project, 4, 0)], "r", "person")
    project.words.split(place(project, 4, 1), 1)
    other.words.confirm([place(other, 4, 2)], "a", "agree")
    stamp = turn(other, 4).words[2].stamp
    assert project.team.plan(other.path).summary == "1 confirmed word"
    other.turns.set_speaker(turn(other, 4).id, "C")
    assert project.team.plan(other.path).summary == "1 confirmed word, 1 changed turn"
    assert merge(project, other) == []
    assert tagged(project, 4) == "我/r/person 明 天 行/a/agree"
    assert (turn(project, 4).words[3].stamp, turn(project, 4).speaker) == (stamp, "C")


def test_a_conflict_stays_until_it_is_settled_and_holds_nothing_else_up(project, hand_out):
    other = hand_out()
    project.words.confirm([place(project, 4, 0), place(project, 4, 2)], "a")
    other.words.confirm([place(other, 4, n) for n in range(3)], "v")
    first, second = (plan := project.team.plan(other.path)).conflicts
    assert (second.place, [v.span for v in second.versions]) == (place(project, 4, 2), [(2, 3), (2, 3)])
    done = project.team.merge(plan, {first.key: OURS})
    assert project.team.merge(done).incoming == {}
    assert tagged(project, 4) == "我/a 明天/v 行/a"
    project.words.confirm([place(project, 4, 1)], "t")
    assert merge(project, other) == [("tags", ("Li", "行/a"), ("Wang", "行/v"))]
    assert merge(project, other, THEIRS) == merge(project, other) == []
    assert tagged(project, 4) == "我/a 明天/t 行/v"


def test_a_choice_lapses_if_the_project_has_changed_there(project, hand_out):
    other = hand_out()
    project.words.confirm([place(project, 4)], "a")
    other.words.confirm([place(other, 4)], "v")
    plan = project.team.plan(other.path)
    project.words.confirm([place(project, 4)], "n")
    assert len(project.team.merge(plan, {plan.conflicts[0].key: THEIRS}).conflicts) == 1
    assert tagged(project, 4) == "我/n 明天 行"


def test_a_handout_without_tags_holds_none_and_erases_none(project, hand_out):
    project.words.set_note(place(project, 0), "SECRET")
    project.turns.change("", place(project, 0), lambda turn: turn._replace(extra="SECRET"))
    other = hand_out(tags=False)
    with closing(sqlite3.connect(other.path)) as file:
        text = "\n".join(file.iterdump())
    ids = [str(key) for key in (*project.lexicon.by_id, project.tags.id("phrase", "np"))]
    uses = [
        line for line in text.splitlines() if '"Turn"' in line or 'INTO "word"' in line or 'phrase" V' in line
    ]
    assert uses
    assert not any(key in line for key in ids for line in uses)
    assert "SECRET" not in text
    assert (other.history(), other.lexicon.listing) == ([], project.lexicon.listing)

    other.words.confirm([place(other, 0, 0)], "r", "person")
    other.words.confirm([place(other, 0, 2)], "n")
    other.trees.set(turn(other, 2).id, [Phrase(0, 4, "np")])
    before = project.turns.many(project.turns.ids())
    assert [conflict[0] for conflict in merge(project, other)] == ["tags", "brackets"]
    other.words.unconfirm([place(other, 0, 0)])
    other.turns.delete(turn(other, 1).id)
    assert [conflict[0] for conflict in merge(project, other)] == ["tags", "tags", "turns", "brackets"]
    assert project.turns.many(project.turns.ids()) == before


@pytest.mark.parametrize("swap", [False, True])
def test_tags_follow_their_words_through_a_split_or_a_merge_of_turns(project, hand_out, swap):
    other = hand_out()
    cutter, tagger = (project, other) if swap else (other, project)
    tagger.words.confirm([place(tagger, 4, 2), place(tagger, 1, 0)], "n")
    cutter.turns.split(place(cutter, 4, 1))
    cutter.turns.merge(turn(cutter, 0).id)
    assert merge(project, other) == merge(project, other) == []
    assert tagged(project, 0) == "我/r/person 明天/t/date 去/v/go 明天/n 行/a/agree 吗/y/ask"
    assert (tagged(project, 3), tagged(project, 4)) == ("我", "明天 行/n")


def test_a_turn_inserted_between_two_that_were_merged_is_a_conflict(project, hand_out):
    other = hand_out()
    project.turns.merge(turn(project, 0).id)
    other.turns.insert(turn(other, 0).dialog, turn(other, 0).id, "C: 好/a")
    [conflict] = merge(project, other)
    assert (conflict[0], merge(project, other)) == ("turns", [conflict])


def test_renaming_a_tag_to_a_name_that_the_project_has_taken_is_a_conflict(project, hand_out):
    other = hand_out()
    project.words.confirm([place(project, 4)], "TIME")
    other.tagsets.edit(other.tags.find("pos", "t")._replace(name="TIME"))
    [conflict] = merge(project, other)
    assert (conflict[0], merge(project, other), merge(project, other, THEIRS)) == ("tag", [conflict], [])
    assert tagged(project, 0) == "我/r/person 明天/TIME/date 去/v/go"


def test_new_words_follow_a_rename_and_a_merge_made_on_the_other_side(project, hand_out):
    other = hand_out(dialogs=[turn(project, 4).dialog])
    project.tagsets.edit(project.tags.find("pos", "t")._replace(name="TIME"))
    project.words.confirm([place(project, 4, 0)], "r", "person")
    other.words.confirm([place(other, 1, 1)], "t", "date")
    other.tagsets.merge(other.tags.id("pos", "r"), other.tags.id("pos", "n"))
    assert merge(project, other) == []
    assert tagged(project, 4) == "我/n/person 明天/TIME/date 行"
    assert tagged(project, 0) == "我/n/person 明天/TIME/date 去/v/go"


def test_deleting_a_sense_that_the_project_uses_elsewhere_is_a_conflict(project, hand_out):
    other = hand_out(dialogs=[turn(project, 4).dialog])
    other.senses.delete_entry("吗")
    assert merge(project, other) == [("sense", (project.path.stem, "吗 y/ask"), ("Wang", "(deleted)"))]
    assert (project.counts.confirmed, merge(project, other, THEIRS), project.counts.confirmed) == (16, [], 14)


@pytest.mark.parametrize(("choice", "expected"), [(OURS, "我 明天 行"), (THEIRS, "我 明天/t/date 行")])
def test_work_with_a_tag_that_the_project_has_deleted_waits_for_a_choice(project, hand_out, choice, expected):
    other = hand_out()
    project.tagsets.delete(project.tags.id("pos", "t"))
    other.words.confirm([place(other, 4, 1)], "t", "date")
    assert merge(project, other) == merge(project, other) == [("tag", ("Li", "(deleted)"), ("Wang", "t"))]
    assert (merge(project, other, choice), tagged(project, 4)) == ([], expected)


def test_several_handouts_share_what_each_added(project, hand_out):
    others = hand_out("Wang"), hand_out("Zhao")
    for other in others:
        other.senses.add(Sense("好", "adj", gloss=other.annotator))
        other.turns.insert(turn(other, 0).dialog, turn(other, 0).id, "C: 好/adj")
    assert merge(project, others[0]) == []
    assert [conflict[0] for conflict in merge(project, others[1])] == ["sense"]
    assert merge(project, others[1], THEIRS) == merge(project, others[0]) == []
    assert (project.counts.turns, project.lexicon.find("好", "adj", "").gloss) == (7, "Zhao")


def test_two_copies_of_one_handout_do_not_undo_each_other(project, hand_out, opened, tmp_path):
    first = hand_out()
    first.save_copy(tmp_path / "second.hualun")
    second = opened(tmp_path / "second.hualun", "Zhao")
    first.words.confirm([place(first, 4, 0)], "r")
    first.save_copy(tmp_path / "older.hualun")
    first.words.confirm([place(first, 4, 1)], "t")
    for pos in "nva":
        second.words.confirm([place(second, 4, 2)], pos)
    assert merge(project, first) == merge(project, second) == merge(project, first) == []
    assert tagged(project, 4) == "我/r 明天/t 行/a"
    with pytest.raises(HualunError, match="later state"):
        project.team.plan(tmp_path / "older.hualun")
    first.undo()
    assert (merge(project, first), tagged(project, 4)) == ([], "我/r 明天 行/a")


def test_the_handout_is_only_read(project, hand_out, tmp_path):
    other = hand_out()
    other.words.confirm([place(other, 4)], "r")
    other.close()
    (folder := tmp_path / "returned").mkdir()
    (path := shutil.copy(other.path, folder / "h.hualun")).chmod(0o444)
    data = path.read_bytes()
    project.team.merge(project.team.plan(path))
    assert (tagged(project, 4), path.read_bytes(), list(folder.iterdir())) == ("我/r 明天 行", data, [path])


@pytest.mark.file_only
def test_files_that_are_no_handout_of_the_project_are_refused(project, hand_out, tmp_path):
    project.save_copy(tmp_path / "copy")
    (tmp_path / "text").write_text("A: hello")
    with Project.create(tmp_path / "stranger") as stranger:
        stranger.dialogs.new("", "A: 好/a")
        stranger.team.hand_out(tmp_path / "foreign")
    (tmp_path / "cut").write_bytes((tmp_path / "foreign").read_bytes()[:20000])
    reasons = {
        "copy": "no hand-out",
        "text": "not a Hualun",
        "foreign": "another project",
        "none": "no project at",
    }
    for name, reason in (reasons | {project.path.name: "itself", "cut": "damaged|not a Hualun"}).items():
        with pytest.raises(HualunError, match=reason):
            project.team.plan(tmp_path / name)


def test_handing_out_overwrites_nothing_and_leaves_no_half_file(project, tmp_path):
    def cancel(done):
        if done > 0.5:
            raise KeyboardInterrupt

    (tmp_path / "taken").write_text("mine")
    before = set(tmp_path.iterdir()), dump(project)
    with pytest.raises(HualunError, match="exists already"):
        project.team.hand_out(tmp_path / "taken")
    with pytest.raises(KeyboardInterrupt), watching(cancel):
        project.team.hand_out(tmp_path / "new")
    assert (set(tmp_path.iterdir()), dump(project), (tmp_path / "taken").read_text()) == (*before, "mine")


def test_a_file_with_code_in_it_is_neither_merged_nor_compared(project, tmp_path):
    paths = tmp_path / "a.hualun", tmp_path / "b.hualun"
    for path in paths:
        project.team.hand_out(path)
    with closing(sqlite3.connect(paths[0])) as connection:
        connection.execute("CREATE VIEW extra AS SELECT 1")
    for read in (lambda: project.team.plan(paths[0]), lambda: project.team.compare(paths)):
        with pytest.raises(HualunError, match="view, extra, that is not Hualun's"):
            read()


def test_a_new_sense_waits_for_the_choice_about_the_deleted_dialog_that_uses_it(project, hand_out):
    other = hand_out()
    other.words.confirm([place(other, 4, 1)], "n", "novel")
    project.dialogs.delete(turn(project, 4).dialog)
    assert [conflict[0] for conflict in merge(project, other)] == ["dialog"]
    assert project.team.plan(other.path).incoming == {}
    assert merge(project, other, THEIRS) == []
    assert "我 明天/n/novel 行" in [tagged(project, n) for n in range(len(project.turns.ids()))]
