"""Whole copies of a project file: how one is written safely, and which backups a project has."""

import os
import re
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from hualun.core.errors import HualunError
from hualun.core.formats.files import errors_naming_file
from hualun.core.i18n import tr
from hualun.core.progress import report
from hualun.db import schema
from hualun.db.sqlite.connections import connect, engine_over
from hualun.db.sqlite.errors import shows_damage
from hualun.db.sqlite.wal import beside, reseal, set_aside

TIME_FORMAT = "%Y-%m-%d %H.%M.%S%z"
DRAFT_PREFIX = ".hualun-draft-"


class Backup(NamedTuple):
    """A copy of a project in the folder of its backups."""

    when: int
    revision: int
    path: Path

    def restore(self) -> Path:
        """Makes it a new project beside the old one, which is left as it is, and gives its path."""
        old = Path(self.path.parent.name.removesuffix("-backups"))
        stem = f"{old.stem} {datetime.fromtimestamp(self.when):%Y-%m-%d %H.%M}"
        paths = (self.path.parents[1] / f"{stem}{f' ({n})' if n > 1 else ''}.hualun" for n in count(1))
        path = next(path for path in paths if not path.exists())
        with errors_naming_file(path, tr("Nothing was restored.")), drafting(path) as draft:
            shutil.copyfile(self.path, draft)
            with suppress(OSError):  # some drives have no modes
                draft.chmod(self.path.stat().st_mode | 0o200)
        return path


class DamagedError(HualunError):
    """A project's file is damaged, and is left as it is. `backups` are those to offer, newest first."""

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
    """The project's backups, newest first. The project need not open."""
    found = []
    for path in backup_folder(project).glob("*.hualun"):
        if match := re.fullmatch(r"(.+) r(\d+)", path.stem):
            with suppress(ValueError):
                found.append(
                    Backup(int(datetime.strptime(match[1], TIME_FORMAT).timestamp()), int(match[2]), path)
                )
    return sorted(found, reverse=True)


@contextmanager
def drafting(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Gives a path at which to make a project. It then takes its name, so a failure leaves no half of one."""
    if path.exists() and not overwrite:
        raise HualunError(tr("a file of this name exists already"))
    if path.exists() and beside(path, "-wal").exists():
        raise HualunError(tr("this project is open, or was not closed properly"))
    with TemporaryDirectory(dir=path.parent, prefix=DRAFT_PREFIX) as folder:
        yield (draft := Path(folder, "draft"))
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if not overwrite:
            path.touch(exist_ok=False)
        set_aside(path)
        draft.replace(path)


@contextmanager
def rewriting(path: Path) -> Iterator[Connection]:
    """Edits a draft that nobody else has open, and then packs it, so that no free page holds what went."""
    with closing(connect(path.resolve(), "mode=rw")) as driver, engine_over(driver).connect() as connection:
        driver.executescript("PRAGMA journal_mode = OFF; BEGIN")
        yield connection
        reseal(driver)
        driver.commit()
        driver.executescript("VACUUM; PRAGMA journal_mode = WAL")


def take_before_upgrade(source: sqlite3.Connection, project: Path, version: int) -> None:
    """Keeps the project as an older Hualun can open it. Its name is one that thinning passes over."""
    path = backup_folder(project) / f"{datetime.now().astimezone():{TIME_FORMAT}} format {version}.hualun"
    with errors_naming_file(path.parent, tr("No backup was made, so the project was not upgraded.")):
        path.parent.mkdir(exist_ok=True)
    save_checked(nullcontext(source), path, True, lambda detail: DamagedError(project, str(detail)))
    with suppress(OSError):
        path.chmod(project.stat().st_mode & 0o444)


def save_checked(
    opening: AbstractContextManager[sqlite3.Connection],
    path: Path,
    overwrite: bool,
    damaged: Callable[[object], DamagedError],
) -> None:
    """Copies the database that `opening` gives, and checks the copy before it takes its name."""
    with (
        explaining_copy(path, damaged),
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


class _NoCopyError(HualunError):
    """A copy failed, for a reason that does not depend on its name."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(tr("No copy was saved as {path}: {reason}.", path=path, reason=reason))
        self.reason = reason


@contextmanager
def explaining_copy(path: Path, damaged: Callable[[object], DamagedError] | None = None) -> Iterator[None]:
    """Turns a failure to write a copy, or a draft of it, into a message that names this path."""
    try:
        yield
    except DamagedError:
        raise
    except _NoCopyError as error:
        raise _NoCopyError(path, error.reason) from error
    except (sqlite3.Error, DBAPIError, OSError, HualunError) as error:
        cause = getattr(error, "orig", error)
        if damaged and shows_damage(cause):
            raise damaged(cause) from error
        raise _NoCopyError(path, (getattr(cause, "strerror", None) or str(cause)).rstrip(".")) from error


def _copy(source: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    copy.executescript("PRAGMA trusted_schema = OFF; PRAGMA journal_mode = OFF")
    # Outside a transaction, SQLite would start again after every edit.
    source.executescript("BEGIN; SELECT * FROM state")
    try:
        source.backup(copy, pages=2000, progress=lambda _, left, pages: report(0.5 - 0.5 * left / pages))
    finally:
        source.rollback()


def backup_folder(project: Path) -> Path:
    return beside(project.resolve(), "-backups")
