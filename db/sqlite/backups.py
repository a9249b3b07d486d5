"""Copies of a project: those that users save, and the backups in a folder beside it."""

import os
import re
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from hualun.core.errors import HualunError
from hualun.core.formats.files import errors_naming_file
from hualun.core.i18n import tr
from hualun.core.progress import report, stage
from hualun.db import schema
from hualun.db.sqlite.errors import shows_damage
from hualun.db.sqlite.wal import beside, reseal, set_aside

if TYPE_CHECKING:
    from hualun.db.sqlite.file import ProjectFile

INTERVAL = 30 * 60
_DAY = 24 * 3600
_KEPT = {1: 4, _DAY: 6, 7 * _DAY: 4, 30 * _DAY: 6}
"""For each length of period in seconds, in how many of the latest periods the last backup is kept."""
_TIME = "%Y-%m-%d %H.%M.%S%z"
_DRAFT = ".hualun-draft-"


class Backup(NamedTuple):
    when: int
    revision: int
    path: Path

    def restore(self) -> Path:
        """Makes it a new project beside the old one, which is left as it is, and gives its path."""
        old = Path(self.path.parent.name.removesuffix("-backups"))
        stem = f"{old.stem} {datetime.fromtimestamp(self.when):%Y-%m-%d %H.%M}"
        paths = (self.path.parents[1] / f"{stem}{f' ({n})' * (n > 1)}.hualun" for n in count(1))
        path = next(path for path in paths if not path.exists())
        with errors_naming_file(path, tr("Nothing was restored.")), drafting(path) as draft:
            shutil.copyfile(self.path, draft)
            with suppress(OSError):  # some drives have no modes
                draft.chmod(self.path.stat().st_mode | 0o200)
        return path


class DamagedError(HualunError):
    """The file is left as it is. `backups` are those to offer instead, newest first."""

    def __init__(self, path: Path, detail: str) -> None:
        self.path, self.backups = path, backups_of(path)
        message = tr("{path} is damaged ({detail}). It was left as it is.", path=path, detail=detail)
        if self.backups:
            names = "; ".join(backup.path.name for backup in self.backups[:3])
            folder = self.backups[0].path.parent
            advice = tr("Its newest backups, in {folder}, are: {names}", folder=folder, names=names)
        else:
            advice = tr("It has no backups.")
        super().__init__(f"{message} {advice}")


def backups_of(project: Path) -> list[Backup]:
    """Newest first. The project need not open."""
    found = []
    for path in _folder(project).glob("*.hualun"):
        if match := re.fullmatch(r"(.+) r(\d+)", path.stem):
            with suppress(ValueError):
                found.append(Backup(int(datetime.strptime(match[1], _TIME).timestamp()), int(match[2]), path))
    return sorted(found, reverse=True)


def thinned(backups: Sequence[Backup]) -> set[Backup]:
    """Those worth keeping: the older, the further apart."""
    kept: set[Backup] = set()
    for length, periods in _KEPT.items():
        last_of_each = {backup.when // length: backup for backup in sorted(backups)}
        kept.update(list(last_of_each.values())[-periods:])
    return kept


@contextmanager
def drafting(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """A project is made aside and then takes its name, so that a failure leaves no half of one."""
    if path.exists() and not overwrite:
        raise HualunError(tr("a file of this name exists already"))
    if path.exists() and beside(path, "-wal").exists():
        raise HualunError(tr("this project is open, or was not closed properly"))
    with TemporaryDirectory(dir=path.parent, prefix=_DRAFT) as folder:
        yield (draft := Path(folder, "draft"))
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if not overwrite:
            path.touch(exist_ok=False)
        set_aside(path)
        draft.replace(path)


def save_copy(file: "ProjectFile", path: Path, overwrite: bool = False) -> None:
    """The copy is checked before it takes its name."""
    _save(file.source(), path, overwrite, file.damaged)


def take_before_upgrade(source: sqlite3.Connection, project: Path, version: int) -> None:
    """Keeps the project as an older Hualun can open it. Its name is one that thinning passes over."""
    path = _folder(project) / f"{datetime.now().astimezone():{_TIME}} format {version}.hualun"
    with errors_naming_file(path.parent, tr("No backup was made, so the project was not upgraded.")):
        path.parent.mkdir(exist_ok=True)
    _save(nullcontext(source), path, True, lambda detail: DamagedError(project, str(detail)))
    with suppress(OSError):
        path.chmod(project.stat().st_mode & 0o444)


def _save(
    opening: AbstractContextManager[sqlite3.Connection],
    path: Path,
    overwrite: bool,
    damaged: Callable[[object], DamagedError],
) -> None:
    try:
        with (
            opening as source,
            drafting(path, overwrite) as draft,
            closing(sqlite3.connect(draft, isolation_level=None)) as copy,
        ):
            _copy(source, copy)
            [(verdict,)] = copy.execute("PRAGMA quick_check(1)")
            if verdict != "ok":
                raise damaged(verdict.splitlines()[-1])
            # Put back in the project's place, the copy must not take up the project's log.
            if copy.execute("PRAGMA user_version").fetchall() == [(schema.FORMAT_VERSION,)]:
                reseal(copy)
    except DamagedError:
        raise
    except (sqlite3.Error, OSError, HualunError) as error:
        if shows_damage(error):
            raise damaged(error) from error
        reason = (getattr(error, "strerror", None) or str(error)).rstrip(".")
        raise HualunError(tr("No copy was saved as {path}: {reason}.", path=path, reason=reason)) from error


def _copy(source: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    copy.executescript("PRAGMA trusted_schema = OFF; PRAGMA journal_mode = OFF")
    # Outside a transaction, SQLite would start again after every edit.
    source.executescript("BEGIN; SELECT * FROM state")
    try:
        source.backup(copy, pages=2000, progress=lambda _, left, pages: report(0.5 - 0.5 * left / pages))
    finally:
        source.rollback()


def _folder(project: Path) -> Path:
    return beside(project.resolve(), "-backups")


class Backups:
    """Safe on any thread."""

    def __init__(self, file: "ProjectFile") -> None:
        self._file, self.folder = file, _folder(file.path)

    def list(self) -> list[Backup]:
        """Newest first."""
        return backups_of(self._file.path)

    def due(self) -> bool:
        """Whether the project has been edited since its last backup, and that is half an hour old."""
        newest = next(iter(self.list()), None)
        if self._file.read_only or (newest and abs(time.time() - newest.when) < INTERVAL):
            return False
        if newest:
            return self._ask("SELECT revision FROM state") != newest.revision
        return bool(self._ask("SELECT EXISTS (SELECT * FROM step)"))

    def take_if_due(self) -> Backup | None:
        return self.take() if self.due() else None

    def before_change(self) -> None:
        """For commands. The change can be undone, so a backup that cannot be written does not stop it."""
        try:
            with stage(0, 0):
                self.take_if_due()
        except DamagedError:
            raise
        except HualunError:
            pass

    def take(self) -> Backup:
        """Older ones are thinned only once the new one has proved sound."""
        now, revision = datetime.now().astimezone(), self._ask("SELECT revision FROM state")
        backup = Backup(int(now.timestamp()), revision, self.folder / f"{now:{_TIME}} r{revision}.hualun")
        with errors_naming_file(self.folder, tr("No backup was made.")):
            self.folder.mkdir(exist_ok=True)
            # Read-only, so that looking into a backup cannot change it; and no more public than its project.
            mode = self._file.path.stat().st_mode & 0o444
        if not backup.path.exists():
            save_copy(self._file, backup.path, overwrite=True)
        with suppress(OSError):
            backup.path.chmod(mode)
            self._thin(backup)
        return backup

    def _thin(self, newest: Backup) -> None:
        for backup in set(found := self.list()) - thinned(found) - {newest}:
            backup.path.chmod(0o600)
            backup.path.unlink()
        for draft in self.folder.glob(f"{_DRAFT}*"):
            if newest.when - draft.stat().st_mtime > INTERVAL:
                shutil.rmtree(draft)

    def _ask(self, query: str) -> int:
        with self._file.source() as source, self._file.explaining():
            [(number,)] = source.execute(query)
        return int(number)
