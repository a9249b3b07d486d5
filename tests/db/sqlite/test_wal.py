"""A file and a log that were copied at different moments, or that belong to different projects."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import product
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from hualun.cli.main import hualun
from hualun.core.errors import HualunError
from hualun.db import Project
from hualun.db.sqlite import file, lock_file
from hualun.db.sqlite.backend import visiting
from tests.db.sample import dump, turn
from tests.db.sqlite.test_file import contents


def log_of(path):
    return Path(f"{path}-wal")


def lay(folder, data, log):
    """A file and a log, as a crash or a sync would leave them."""
    folder.mkdir()
    (path := folder / "p.hualun").write_bytes(data)
    log_of(path).write_bytes(log)
    return path


def note(project, text, number=0):
    project.turns.set_note(turn(project, number).id, text)


def test_the_log_of_a_crash_is_applied(project, tmp_path):
    note(project, "in the file")
    project.checkpoint()
    note(project, "in the log", 1)
    path = lay(tmp_path / "crash", project.path.read_bytes(), log_of(project.path).read_bytes())
    with Project(path) as found:
        assert (dump(found), found.opening_warning) == (dump(project), "")
    assert contents(path.parent).keys() == {path.name}


@pytest.mark.parametrize("checkpoint", [False, True])
@pytest.mark.parametrize("edit", ["turns", "settings"])
def test_a_copy_that_is_put_back_after_a_crash_opens_as_it_was(project, tmp_path, checkpoint, edit):
    note(project, "copied")
    project.save_copy(copy := tmp_path / "copy.hualun", history=True)
    rows = dump(project)
    if checkpoint:
        project.checkpoint()
    if edit == "turns":
        project.dialogs.new("long", "走/v 吧/y\n" * 100)
    else:
        project.settings.set("position", 1)
    path = lay(tmp_path / "crash", copy.read_bytes(), log := log_of(project.path).read_bytes())
    with Project(path) as found:
        assert (dump(found), found.settings.get("position"), found.check()) == (rows, None, [])
    assert contents(path.parent) == {path.name: copy.read_bytes(), f"{path.name}-wal.old": log}


def test_a_log_is_kept_from_a_copy_that_went_another_way(project, sample_file, tmp_path):
    with Project(shutil.copy(sample_file, tmp_path / "fork.hualun")) as fork:
        note(fork, "there", 1)
        rows = dump(fork)
    note(project, "here")
    path = lay(tmp_path / "sync", fork.path.read_bytes(), log := log_of(project.path).read_bytes())
    before = contents(path.parent)
    with visiting(path) as connection:
        assert connection.exec_driver_sql("SELECT note FROM turn WHERE note != ''").all() == [("there",)]
    assert contents(path.parent) == before
    for kept in ("p.hualun-wal.old", "p.hualun-wal.old2"):
        log_of(path).write_bytes(log)
        with Project(path) as found:
            assert dump(found) == rows
            assert found.opening_warning.endswith(f"It is kept as {kept}.")
        assert path.with_name(kept).read_bytes() == log
    with Project(path) as found:
        assert found.opening_warning == ""


def test_a_command_says_once_that_a_log_was_set_aside(project, tmp_path):
    note(project, "here")
    Project.create(other := tmp_path / "other.hualun").close()
    path = lay(tmp_path / "mixed", other.read_bytes(), log_of(project.path).read_bytes())
    first, second = (CliRunner().invoke(hualun, ["stats", str(path)]) for _ in range(2))
    assert (first.exit_code, first.stderr.count("p.hualun-wal.old"), second.stderr) == (0, 1, "")
    assert first.stdout == second.stdout


def test_a_file_and_a_log_of_any_two_moments_open_as_the_project_once_was(project, tmp_path):
    states, files, logs, random = [dump(project)], {}, [], Random(0)
    for moment in range(1, 9):
        if moment % 2:
            project.dialogs.new(str(moment), "走/v 吧/y\n" * 20)
        else:
            note(project, str(moment), moment % 6)
        states.append(dump(project))
        if moment % 3 == 0:
            project.checkpoint()
        files.setdefault(project.path.read_bytes(), moment - moment % 3)
        log = log_of(project.path).read_bytes()
        logs += [log, log[: random.randrange(len(log))]]
    for number, (data, log) in enumerate(product(files, logs)):
        with Project(lay(tmp_path / str(number), data, log)) as found:
            assert dump(found) in states[files[data] :]
            assert found.check() == []


def test_the_file_alone_stays_whole_while_an_earlier_moment_is_read(project, tmp_path):
    rows = dump(project)
    project.dialogs.new("long", "走/v 吧/y\n" * 100)
    with project._store.backend.reading() as connection:
        connection.exec_driver_sql("SELECT * FROM state").all()
        note(project, "not held up by the reader")
        project.checkpoint()
        with Project(lay(tmp_path / "during", project.path.read_bytes(), b"")) as found:
            assert dump(found) == rows
    project.checkpoint()
    with Project(lay(tmp_path / "after", project.path.read_bytes(), b"")) as found:
        assert dump(found) == dump(project)


def test_the_file_alone_stays_whole_while_another_program_reads(project):
    script = (
        "import sys, hualun.db; p = hualun.db.Project(sys.argv[1])\n"
        "with p.reading(): print(flush=True); sys.stdin.read()"
    )
    project.dialogs.new("long", "走/v 吧/y\n" * 100)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, project.path], **pipes) as reader:
        reader.stdout.readline()
        written = project.path.stat().st_mtime_ns
        note(project, "not held up by the reader")
        project.checkpoint()
        assert project.path.stat().st_mtime_ns == written
    project.checkpoint()
    assert project.path.stat().st_mtime_ns > written


def test_a_file_that_was_synced_without_its_latest_edits_waits_for_them(project, tmp_path, monkeypatch):
    note(project, "in the log")
    path = lay(tmp_path / "sync", project.path.read_bytes(), b"")
    log_of(path).unlink()
    os.utime(shutil.copy(f"{project.path}-lock", f"{path}-lock"), (0, 0))
    rows, log, before = dump(project), log_of(project.path).read_bytes(), contents(path.parent)
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(lock_file, "COMPUTER", "laptop")
        with pytest.raises(HualunError, match="lacks the latest edits of Li@"):
            Project(path)
        assert contents(path.parent) == before
        log_of(path).write_bytes(log)
        with Project(path) as found:
            assert dump(found) == rows


def test_no_checkpoint_runs_beside_a_write(project, other):
    data = project.path.read_bytes()
    note(project, "in the log")
    other.refresh()
    with other.edit("Long"):
        project.checkpoint()
    assert project.path.read_bytes() == data


def test_the_log_stays_small_without_being_asked(project, monkeypatch):
    monkeypatch.setattr(file, "LOG_SIZE", 200_000)
    for number in range(40):
        note(project, str(number))
    assert log_of(project.path).stat().st_size < 300_000


def test_the_log_of_another_sqlite_program_at_work_is_left_to_it(path):
    with closing(sqlite3.connect(path)) as tool:
        tool.executescript("UPDATE dialog SET title = 'renamed'")
        with Project(path) as project:
            assert set(project.dialogs.titles().values()) == {"renamed"}


def test_a_stray_rollback_journal_is_not_played_back(path, tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.executescript(
            "PRAGMA synchronous = OFF; CREATE TABLE t (x); BEGIN; INSERT INTO t VALUES (zeroblob(99999))"
        )
        shutil.copy(tmp_path / "other.db-journal", f"{path}-journal")
    data = path.read_bytes()
    Project(path).close()
    assert path.read_bytes() == data


def test_commits_are_flushed_through_the_drives_cache(project):
    ask = project._store.connection.exec_driver_sql
    assert [ask(f"PRAGMA {name}").scalar() for name in ("synchronous", "fullfsync")] == [2, 1]
