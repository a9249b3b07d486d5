"""Files that are foreign, damaged, full, read-only or gone."""

import os
import shutil
import signal
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from hualun.core.errors import HualunError
from hualun.db import DamagedError, Project
from hualun.db.sqlite import backend
from hualun.db.sqlite.backend import visiting
from tests.db.sample import dump, place, tagged, tamper, turn

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def refused_untouched(path, message, kind=HualunError):
    before = contents(path.parent)
    with pytest.raises(kind, match=message) as raised:
        Project(path)
    assert contents(path.parent)[path.name] == before[path.name]
    assert kind is DamagedError or contents(path.parent) == before
    return raised.value


@pytest.mark.parametrize("data", [b"", "我 明天".encode() * 500, b"SQLite format 3\0"])
def test_a_file_that_is_no_project_is_refused_untouched(path, data):
    path.write_bytes(data)
    refused_untouched(path, "not a Hualun project")


@pytest.mark.parametrize(
    ("script", "message"),
    [("PRAGMA application_id = 7", "not a Hualun project"), ("PRAGMA user_version = 99", "newer Hualun")],
)
def test_another_programs_database_or_a_newer_project_is_refused_untouched(path, script, message):
    tamper(path, script)
    refused_untouched(path, message)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    with pytest.raises(HualunError, match="hualun new"):
        Project(tmp_path / "none.hualun")
    with pytest.raises(HualunError, match="not a Hualun project"):
        Project(tmp_path)
    assert not contents(tmp_path)


def test_making_a_project_never_overwrites(path):
    before = contents(path.parent)
    with pytest.raises(HualunError, match="exists already"):
        Project.create(path)
    assert contents(path.parent) == before


def test_a_new_project_does_not_take_up_an_old_log(project, tmp_path):
    project.turns.set_note(turn(project, 0).id, "n")
    shutil.copy(f"{project.path}-wal", tmp_path / "new.hualun-wal")
    with Project.create(tmp_path / "new.hualun") as new:
        assert (new.counts.words, new.history(), new.check()) == (0, [], [])


FOREIGN_PARTS = [
    "CREATE TRIGGER t AFTER UPDATE ON state BEGIN DELETE FROM word; END",
    "DROP TABLE setting; CREATE VIEW setting AS SELECT 1 AS name, 2 AS value",
    "DROP TABLE setting; CREATE TABLE setting (name, value AS (zeroblob(1000)))",
    "DROP TABLE setting; CREATE VIRTUAL TABLE setting USING fts5(name, value)",
    "CREATE TABLE json_each (value)",
    "DROP TABLE phrase",
]


@pytest.mark.parametrize("script", FOREIGN_PARTS)
def test_a_file_that_brings_code_or_other_tables_is_refused(path, script):
    tamper(path, script)
    refused_untouched(path, "not Hualun's|lacks the table", DamagedError)
    with pytest.raises(DamagedError), visiting(path):
        pass


def test_a_visit_leaves_nothing_behind(path):
    before = contents(path.parent)
    with visiting(path) as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM turn").scalar() == 6
        assert contents(path.parent).keys() == before.keys()
    assert contents(path.parent) == before


@pytest.mark.parametrize("checked_on_opening", [True, False])
@pytest.mark.parametrize(
    "script",
    [
        "UPDATE word SET status = 9",
        "UPDATE word SET \"end\" = 'x'",
        'UPDATE word SET "end" = 999',
        "UPDATE word SET sense = 1 WHERE sense",
        "UPDATE sense SET pos = 1 WHERE form = '去'",
        "UPDATE tag SET layer = 'x' WHERE name = 'v'",
        "UPDATE turn SET text = CAST(x'ff' AS TEXT)",
        'UPDATE phrase SET "end" = 99',
        "UPDATE dialog SET title = x'00'",
        "DELETE FROM word",
        "DELETE FROM state",
        "INSERT INTO setting VALUES ('a', '{')",
    ],
)
def test_odd_content_gives_a_clear_error(path, script, checked_on_opening, monkeypatch):
    monkeypatch.setattr(backend, "_SMALL_FILE", 10**9 * checked_on_opening)
    tamper(path, script)
    with pytest.raises(DamagedError), Project(path) as project:
        project.turns.many(project.turns.ids())


@pytest.mark.parametrize("harm", ["header", "half", "pages"])
def test_a_damaged_file_is_left_as_it_is_and_its_backups_are_named(project, harm):
    backup, rows = project.backups.take(), dump(project)
    project.close()
    data = project.path.read_bytes()
    noise = Random(0).randbytes(len(data))
    project.path.write_bytes(
        {
            "header": noise[:100] + data[100:],
            "half": data[: len(data) // 2],
            "pages": data[:8192] + noise[8192:],
        }[harm]
    )
    error = refused_untouched(project.path, "is damaged", DamagedError)
    assert (error.backups, backup.path.name in str(error)) == ([backup], True)
    with Project(backup.restore()) as restored:
        assert dump(restored) == rows


@pytest.mark.parametrize("finder", [lambda project: project.backups.take(), Project.check_file])
def test_damage_that_shows_later_stops_all_writing_and_spares_the_backups(path, monkeypatch, finder):
    monkeypatch.setattr(backend, "_SMALL_FILE", 0)
    with Project(path) as project:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'dismissal'"
        page = project._store.connection.exec_driver_sql(query).scalar()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xee" * 4096)
    data = path.read_bytes()
    with Project(path) as project:
        project.turns.set_note(key := turn(project, 0).id, "unaware")
        with pytest.raises(DamagedError):
            finder(project)
        with pytest.raises(DamagedError):
            project.turns.set_note(key, "aware")
        assert project.backups.list() == []
    assert path.read_bytes() == data


def test_a_full_disk_changes_nothing_and_work_goes_on_once_there_is_room(project):
    rows, sql = dump(project), project._store.connection.exec_driver_sql
    sql("PRAGMA max_page_count = 1")
    with pytest.raises(HualunError, match="is full"):
        project.dialogs.new("long", "走/V 吧/y\n" * 500)
    assert (dump(project), project.check()) == (rows, [])
    sql("PRAGMA max_page_count = 100000")
    project.dialogs.new("long", "走/V 吧/y\n" * 500)
    assert project.check() == []


@contextmanager
def files_limited_to(size):
    import resource

    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@posix
def test_writes_that_the_system_cuts_short_damage_nothing(project, tmp_path):
    rows, files = dump(project), sorted(tmp_path.iterdir())
    for call in (
        lambda: project.dialogs.new("long", "走/V 吧/y\n" * 500),
        lambda: project.save_copy(tmp_path / "copy.hualun"),
        lambda: Project.create(tmp_path / "new.hualun"),
    ):
        with pytest.raises(HualunError, match="disk"), files_limited_to(40_000):
            call()
    assert (dump(project), project.check(), sorted(tmp_path.iterdir())) == (rows, [], files)


@contextmanager
def as_ordinary_user():
    """Permissions do not bind root."""
    if root := os.getuid() == 0:
        os.setresuid(65534, 65534, 0)
    try:
        yield
    finally:
        if root:
            os.setresuid(0, 0, 0)


@posix
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_project_can_be_read_and_copied_but_not_edited(sample_file, file_mode, folder_mode):
    with TemporaryDirectory() as folder, TemporaryDirectory() as elsewhere:
        path = shutil.copy(sample_file, Path(folder, "p.hualun"))
        for each, mode in ((path, file_mode), (folder, folder_mode), (elsewhere, 0o777)):
            Path(each).chmod(mode)
        before = contents(path.parent)
        with as_ordinary_user(), Project(path, "Li") as project:
            with pytest.raises(HualunError, match="read-only"):
                project.words.confirm([place(project, 4)], "r")
            project.settings.set("position", 1)
            assert (project.read_only, project.stats()["words"], project.backups.due()) == (True, 19, False)
            project.save_copy(Path(elsewhere, "copy.hualun"))
            with Project(Path(elsewhere, "copy.hualun"), "Li") as copy:
                copy.words.confirm([place(copy, 4)], "r")
        assert contents(path.parent) == before


@posix
@pytest.mark.parametrize("fate", ["deleted", "folder deleted", "log deleted", "moved", "replaced"])
def test_no_edit_goes_into_a_file_that_has_gone_and_a_copy_rescues_the_rest(
    project, sample_file, tmp_path_factory, fate
):
    elsewhere, path = tmp_path_factory.mktemp("elsewhere"), project.path
    project.words.confirm([there := place(project, 4)], "r", "person")
    rows = dump(project)
    {
        "deleted": path.unlink,
        "folder deleted": lambda: shutil.rmtree(path.parent),
        "log deleted": Path(f"{path}-wal").unlink,
        "moved": lambda: path.rename(elsewhere / "moved"),
        "replaced": lambda: shutil.copy(sample_file, elsewhere / "new").replace(path),
    }[fate]()
    for call in (lambda: project.words.unconfirm([there]), project.undo, project.refresh):
        with pytest.raises(HualunError, match="Save a copy"):
            call()
    project.save_copy(elsewhere / "copy")
    project.close()
    for survivor in ["copy", *["moved"] * (fate == "moved"), *[path] * (fate == "log deleted")]:
        with Project(elsewhere / survivor) as found:
            assert (dump(found), found.check()) == (rows, [])
    if fate == "replaced":
        assert contents(path.parent) == {path.name: sample_file.read_bytes()}


@posix
def test_a_file_that_goes_during_an_edit_fails_it(project):
    with pytest.raises(HualunError, match="deleted"), project.edit("Long"):  # noqa: PT012
        project.words.confirm([place(project, 4)], "r", "person")
        project.path.unlink()
    assert tagged(project, 4) == "我 明天 行"


@posix
@pytest.mark.parametrize("by", ["older copy", "other project"])
def test_a_file_that_is_copied_over_is_not_mixed_with_the_log(project, sample_file, tmp_path_factory, by):
    if by == "other project":
        Project.create(sample_file := tmp_path_factory.mktemp("other") / "p.hualun").close()
    project.turns.set_note(key := turn(project, 0).id, "in the file")
    project.checkpoint()
    project.turns.set_note(key, "in the log")
    shutil.copy(sample_file, project.path)
    with pytest.raises(HualunError, match="overwritten"):
        project.turns.set_note(key, "lost")
    project.close()
    assert project.path.read_bytes() == sample_file.read_bytes()
    with Project(project.path) as found:
        assert found.history() == []


def test_half_a_character_is_refused(project):
    with pytest.raises(HualunError, match="half a character"):
        project.turns.set_note(turn(project, 0).id, "\ud842")
    assert project.check() == []


@pytest.mark.parametrize("mistake", [TypeError, KeyError, ValueError])
def test_a_callers_mistake_is_not_damage(project, mistake):
    with pytest.raises(HualunError, match="could not be read") as raised, project._store.trusting():
        raise mistake
    assert not isinstance(raised.value, DamagedError)
    project.turns.set_note(turn(project, 0).id, "still editable")
    assert turn(project, 0).note == "still editable"
