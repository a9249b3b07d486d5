"""Projects and hand-outs of format 1."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import Column, Integer, MetaData, Table, Text, create_engine

from hualun.core.errors import HualunError
from hualun.core.learning.contract import finish
from hualun.db import DamagedError, Project, schema
from hualun.db.migrations import operations
from hualun.db.sqlite import upgrading
from hualun.db.sqlite.backend import visiting
from hualun.db.sqlite.file import format_version
from tests.db.old_files import unpack
from tests.db.sample import dump, tagged, tamper, turn
from tests.db.sqlite.test_file import FOREIGN_PARTS, as_ordinary_user, contents, files_limited_to, posix


@pytest.fixture
def old(tmp_path):
    return unpack("project", tmp_path / "old.hualun")


def everything(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def structure(path):
    """Tables, columns, keys and indexes, in no order."""
    with closing(sqlite3.connect(path)) as connection:
        queries = [
            "SELECT type, name, iif(type = 'index', sql, sql LIKE '%WITHOUT ROWID%') FROM sqlite_master",
            'SELECT t.name, c.name, c.type, "notnull", dflt_value, pk'
            " FROM sqlite_master t, pragma_table_xinfo(t.name) c",
            'SELECT t.name, "from", "table", "to" FROM sqlite_master t, pragma_foreign_key_list(t.name)',
            "PRAGMA user_version",
            "PRAGMA journal_mode",
        ]
        return [set(connection.execute(query)) for query in queries]


def test_a_migrated_file_has_the_schema_of_a_new_one(old, path):
    Project(old).close()
    assert structure(old) == structure(path)


def test_a_migrated_project_keeps_its_work_settings_and_models(old, tmp_path):
    with Project(old, "Li") as project:
        assert (project.check(), project.settings.get("position")) == ([], 3)
        assert (tagged(project, 3), len(turn(project, 0).phrases)) == ("我/r/person 明天 行/v/go", 2)
        [run] = project.models.runs()
        assert project.models.in_use("senses")[0] == run
        assert project.suggester().suggest([turn(project, 4)])[0][1].best.pos == "t"
        finish(project.models.train("senses", "paper"))
        project.export(tmp_path / "out.txt")
    assert "B: 明天/t/date 行/a/agree 吗/y/ask" in (tmp_path / "out.txt").read_text("utf-8")


def test_old_steps_can_be_redone_and_undone(old):
    with Project(old, "Li") as project:
        project.redo()
        assert turn(project, 5).note == "undone"
        rows, steps = dump(project), project.history()
        for _ in steps:
            assert project.undo()
            assert project.check() == []
        assert project.counts.words == 0
        for _ in steps:
            assert project.redo()
        assert (dump(project), project.check()) == (rows, [])


@pytest.mark.parametrize("opened_since", [False, True])
@pytest.mark.parametrize(
    ("name", "number", "expected"),
    [("out", 4, "你 明天/t/date 去"), ("merged", 3, "我/r/person 明天 行/a/agree")],
)
def test_an_old_handout_merges_into_a_migrated_project(old, tmp_path, name, number, expected, opened_since):
    handout = unpack(name, tmp_path / "handout.hualun")
    if opened_since:
        Project(handout).close()
    data = handout.read_bytes()
    with Project(old, "Li") as project:
        plan = project.team.plan(handout)
        assert plan.conflicts == []
        project.team.merge(plan)
        assert (tagged(project, number), tagged(project, 5), project.check()) == (
            expected,
            "我 去/v/go 吗",
            [],
        )
    assert handout.read_bytes() == data


def test_a_backup_comes_first_and_is_never_thinned(old):
    before = everything(old)
    with Project(old) as project:
        [backup] = project.backups.folder.iterdir()
        project.backups.take()
        assert backup not in [each.path for each in project.backups.list()]
    assert (format_version(backup), everything(backup)) == (1, before)


def test_without_a_backup_nothing_is_migrated(old):
    Path(f"{old}-backups").touch()
    data = old.read_bytes()
    with pytest.raises(HualunError, match="not upgraded"):
        Project(old)
    assert old.read_bytes() == data


@posix
def test_a_full_disk_leaves_the_old_file_as_it_was(old):
    before = everything(old)
    with pytest.raises(HualunError, match="disk"), files_limited_to(40_000):
        Project(old)
    assert everything(old) == before


def test_the_edits_in_an_old_crash_log_are_migrated_too(old):
    unpack("project-wal", Path(f"{old}-wal"))
    with Project(old) as project:
        assert (turn(project, 0).note, project.check()) == ("in the log", [])


@pytest.mark.parametrize("beside", ["the migrated project", "another file", "an earlier moment"])
def test_an_old_log_is_kept_from_a_file_that_it_does_not_continue(old, beside):
    {
        "the migrated project": lambda: Project(old).close(),
        "another file": lambda: unpack("out", old),
        "an earlier moment": lambda: tamper(old, "UPDATE state SET revision = revision - 1"),
    }[beside]()
    unpack("project-wal", Path(f"{old}-wal"))
    with Project(old) as project:
        assert (turn(project, 0).note, project.check()) == ("", [])


KILLED = """
import functools, os, sqlite3, sys
from hualun.db import Project
from hualun.db.sqlite import upgrading
connect = upgrading.connect
class Doomed(sqlite3.Connection):
    def close(self):
        os._exit(9)
def doomed(*arguments, **options):
    plain, sqlite3.connect = sqlite3.connect, functools.partial(sqlite3.connect, factory=Doomed)
    connection, sqlite3.connect = connect(*arguments, **options), plain
    connection.execute("PRAGMA cache_size = 1")  # so that unfinished work reaches the disk
    connection.set_trace_callback(lambda sql: sys.argv[2] in sql and os._exit(9))
    return connection
upgrading.connect = doomed
Project(sys.argv[1])
"""


@pytest.mark.parametrize("at", ["CREATE TABLE quick_update", "INSERT INTO seal", "the end"])
def test_a_kill_during_the_migration_loses_nothing(old, tmp_path, at):
    with Project(shutil.copy(old, tmp_path / "unharmed.hualun")) as unharmed:
        rows, steps = dump(unharmed), unharmed.history()
    assert subprocess.run([sys.executable, "-c", KILLED, old, at]).returncode == 9
    with Project(old) as project:
        assert (dump(project), project.history(), project.check()) == (rows, steps, [])
    assert not list(tmp_path.glob("*.old"))


def test_a_kill_while_the_migration_moves_from_log_to_file_loses_nothing(old, tmp_path):
    before = old.read_bytes()
    subprocess.run([sys.executable, "-c", KILLED, old, "the end"])
    log = Path(f"{old}-wal").read_bytes()
    with Project(old) as project:
        rows = dump(project)
    after = old.read_bytes()
    changed = [at for at in range(0, len(after), 4096) if before[at : at + 4096] != after[at : at + 4096]]
    assert changed
    for at in changed:
        old.write_bytes(after[:at] + before[at:])
        Path(f"{old}-wal").write_bytes(log)
        with Project(old) as project:
            assert (dump(project), project.check()) == (rows, [])


def test_a_file_that_an_older_program_has_open_is_not_migrated_under_it(old, monkeypatch):
    monkeypatch.setattr(upgrading, "WAIT", 0)
    with closing(sqlite3.connect(old)) as other:
        other.execute("SELECT * FROM state").fetchall()
        with pytest.raises(HualunError, match="open in another program"):
            Project(old)
    assert format_version(old) == 1


def test_programs_that_open_an_old_file_at_once_all_get_it(old):
    def words(_):
        with Project(old) as project:
            return project.counts.words

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(words, range(3))) == [18] * 3


@posix
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_old_project_opens_and_stays_as_it_is(old, file_mode, folder_mode):
    with TemporaryDirectory() as folder, TemporaryDirectory() as elsewhere:
        path = shutil.copy(old, Path(folder, "p.hualun"))
        with Project(old) as migrated:
            rows = dump(migrated)
        for each, mode in ((path, file_mode), (folder, folder_mode), (elsewhere, 0o777)):
            Path(each).chmod(mode)
        before = contents(path.parent)
        with as_ordinary_user(), Project(path, "Li") as project:
            assert (project.read_only, dump(project), project.check()) == (True, rows, [])
            with pytest.raises(HualunError, match="read-only"):
                project.undo()
            project.save_copy(Path(elsewhere, "copy.hualun"))
            assert format_version(Path(elsewhere, "copy.hualun")) == schema.FORMAT_VERSION
        assert contents(path.parent) == before


def test_a_visit_to_an_old_file_leaves_nothing_behind(old):
    before = contents(old.parent)
    with visiting(old) as connection:
        assert connection.exec_driver_sql("PRAGMA user_version").scalar() == schema.FORMAT_VERSION
        copy = Path(connection.exec_driver_sql("PRAGMA database_list").first().file)
    assert (contents(old.parent), copy.parent.exists()) == (before, False)


@pytest.mark.parametrize("script", [*FOREIGN_PARTS, "DROP TABLE notice", "ALTER TABLE word ADD COLUMN more"])
def test_an_old_file_that_brings_code_or_other_tables_is_refused_untouched(old, script):
    tamper(old, script)
    data = old.read_bytes()
    with pytest.raises(DamagedError):
        Project(old)
    with pytest.raises(DamagedError), visiting(old):
        pass
    assert old.read_bytes() == data


def test_alembic_is_not_loaded_for_a_file_of_todays_format(path):
    script = "import sys, hualun.db; hualun.db.Project(sys.argv[1]); sys.exit('alembic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 0


def test_a_new_column_reaches_the_history_with_its_default(monkeypatch):
    tables = MetaData()
    now, past = (Table(name, tables, Column("id", Integer)) for name in ("thing", "past_thing"))
    monkeypatch.setitem(schema.UNDO_LOG, now, past)
    with create_engine("sqlite://").connect() as connection:
        tables.create_all(connection)
        connection.execute(past.insert(), {"id": 1})
        now.append_column(Column("layer", Text, nullable=False, server_default="main"))
        now.append_column(schema._refers("parent", "thing"))
        for column in (now.c.layer, now.c.parent):
            past.append_column(schema._past_column(column))
            operations.add_column(Operations(MigrationContext.configure(connection)), column)
        assert connection.execute(past.select()).all() == [(1, "main", None)]
        assert connection.exec_driver_sql("PRAGMA foreign_key_list(thing)").one().table == "thing"
        connection.invalidate()
