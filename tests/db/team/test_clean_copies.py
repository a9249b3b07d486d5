"""A saved copy holds no deleted text, and still merges."""

import json
import zlib

from sqlalchemy import select

from hualun.db import schema
from tests.db.sample import dump, place, tagged, turn
from tests.db.team.test_merging import merge

SECRET = "王丽的病历"


def everything_in(project):
    """All the bytes of the file, and of its packed log."""
    logged = project._store.connection.scalars(select(schema.revision_log.c.records)).all()
    project.close()
    return project.path.read_bytes() + b"".join(map(zlib.decompress, logged))


def write_secret(project):
    key = turn(project, 4).id
    project.turns.set_note(key, SECRET)
    dialog = project.dialogs.new(SECRET, f"A: 看/v {'/n '.join(SECRET)}/n")
    project.senses.pin(place(project, 6, 0))
    return key, dialog


def delete_secret(project, key, dialog):
    project.turns.set_note(key, "")
    project.dialogs.delete(dialog)


def test_only_a_copy_with_the_history_holds_what_was_deleted(project, copy_of, opened, tmp_path):
    delete_secret(project, *write_secret(project))
    project.save_copy(path := tmp_path / "kept.hualun", history=True)
    kept, clean = opened(path, "Li"), copy_of(project, "Li")
    assert (dump(kept), kept.history()) == (dump(project), project.history())
    assert clean.turns.many(clean.turns.ids()) == project.turns.many(project.turns.ids())
    assert (clean.history(), clean.check()) == ([], [])
    assert SECRET.encode() in everything_in(kept)
    assert SECRET.encode() not in everything_in(clean)


def test_a_copy_of_a_handout_loses_the_text_in_its_log_and_merges(project, hand_out, copy_of):
    other = hand_out()
    delete_secret(other, *write_secret(other))
    other.words.confirm([place(other, 4, 0)], "r")
    sent = copy_of(other, "Wang")
    assert (merge(project, sent), tagged(project, 4)) == ([], "我/r 明天 行")
    assert SECRET.encode() not in everything_in(sent)


def test_a_copy_of_a_project_loses_the_text_that_merges_remembered(project, hand_out, copy_of):
    other = hand_out()
    secret = write_secret(other)
    merge(project, other)
    delete_secret(project, *secret)
    assert SECRET.encode() not in everything_in(copy_of(project, "Li"))
    clean = copy_of(project, "Li")
    other.words.confirm([place(other, 0, 0)], "n")
    assert merge(clean, other)
    assert (tagged(clean, 0), turn(clean, 4).note) == ("我/n 明天/t/date 去/v/go", "")
    assert SECRET not in clean.dialogs.titles().values()


def test_a_dismissal_keeps_no_old_text_in_a_copy(project, copy_of):
    for number, text in ((0, turn(project, 0).text), (1, SECRET)):
        suspicion = json.dumps([[], turn(project, number).id, text, 0], ensure_ascii=False)
        with project.edit("Dismiss"):
            project._store.connection.execute(
                schema.dismissal.insert().values(id=number, suspicion=suspicion)
            )
    clean = copy_of(project, "Li")
    assert clean._store.connection.scalars(select(schema.dismissal.c.id)).all() == [0]


def test_a_copy_is_saved_under_a_relative_name(project, opened, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    project.save_copy("here.hualun")
    assert opened("here.hualun", "Li").counts == project.counts
