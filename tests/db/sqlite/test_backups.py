import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hualun.core.errors import HualunError
from hualun.db import Backup, Project
from hualun.db.sqlite import backups
from tests.db.sample import dump, turn

DAY = 24 * 3600


def test_a_backup_is_due_only_after_an_edit_and_a_while(project, monkeypatch):
    assert project.backups.take_if_due() is None
    project.turns.set_note(key := turn(project, 0).id, "one")
    with ThreadPoolExecutor() as pool:
        first = pool.submit(project.backups.take_if_due).result()
    project.turns.set_note(key, "two")
    assert (project.backups.list(), project.backups.take_if_due()) == ([first], None)
    monkeypatch.setattr(backups, "INTERVAL", 0)
    second = project.backups.take_if_due()
    assert (project.backups.list()[0], project.backups.take_if_due()) == (second, None)
    assert second.revision == project.revision


def test_restoring_makes_a_new_project_and_loses_nothing(project):
    backup, then = project.backups.take(), dump(project)
    project.turns.delete(turn(project, 0).id)
    now, paths = dump(project), {backup.restore(), backup.restore()}
    assert len(paths - {project.path}) == 2
    with Project(paths.pop()) as restored:
        assert (dump(restored), dump(project), restored.path.parent) == (then, now, project.path.parent)
        restored.turns.delete(turn(restored, 1).id)


def test_backups_are_thinned_the_more_the_older_they_are():
    kept = set()
    for when in range(0, 400 * DAY, 3 * 3600):
        kept = backups.thinned([*kept, Backup(when, when, Path())])
    ages = sorted((when - backup.when) / DAY for backup in kept)
    assert ages[:4] == [0, 0.125, 0.25, 0.375]
    assert len(ages) <= 20
    assert all(
        any(low <= age < high for age in ages) for low, high in [(1, 2), (7, 15), (30, 61), (120, 181)]
    )


def test_thinning_deletes_only_backups(project):
    project.backups.folder.mkdir()
    for name in ["mine", *(f"2020-01-01 10.{minute:02}.00+0000 r1" for minute in range(9))]:
        (project.backups.folder / f"{name}.hualun").touch()
    project.backups.take()
    assert (len(project.backups.list()), (project.backups.folder / "mine.hualun").exists()) == (4, True)


def test_an_import_is_preceded_by_a_backup(project, tmp_path):
    project.turns.set_note(turn(project, 0).id, "n")
    rows = dump(project)
    (tmp_path / "a.txt").write_text("走/v 吧/y", "utf-8")
    project.import_file(tmp_path / "a.txt")
    with Project(project.backups.list()[0].restore()) as restored:
        assert dump(restored) == rows


def test_a_copy_overwrites_only_when_told_and_never_an_open_project(project, tmp_path):
    project.save_copy(copy := tmp_path / "copy.hualun")
    project.turns.set_note(turn(project, 0).id, "n")
    with pytest.raises(HualunError, match="exists already"):
        project.save_copy(copy)
    with pytest.raises(HualunError, match="is open"):
        project.save_copy(project.path, overwrite=True)
    project.save_copy(copy, overwrite=True)
    with Project(copy) as found:
        assert dump(found) == dump(project)


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_a_private_project_is_restored_as_a_private_one(project):
    project.path.chmod(0o600)
    assert project.backups.take().restore().stat().st_mode & 0o777 == 0o600
