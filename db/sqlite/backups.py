"""Takes and thins the backups in a folder beside a project."""

import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from hualun.core.errors import HualunError
from hualun.core.formats.files import errors_naming_file
from hualun.core.i18n import tr
from hualun.core.progress import stage
from hualun.db.sqlite.copies import DRAFT_PREFIX, TIME_FORMAT, Backup, DamagedError, backup_folder, backups_of
from hualun.db.sqlite.file import ProjectFile

INTERVAL = 30 * 60
_DAY = 24 * 3600
_KEPT = {1: 4, _DAY: 6, 7 * _DAY: 4, 30 * _DAY: 6}
"""For each length of period in seconds, in how many of the latest periods the last backup is kept."""


def thinned(backups: Sequence[Backup]) -> set[Backup]:
    """The backups worth keeping: the older, the further apart."""
    kept: set[Backup] = set()
    for length, periods in _KEPT.items():
        last_of_each = {backup.when // length: backup for backup in sorted(backups)}
        kept.update(list(last_of_each.values())[-periods:])
    return kept


class Backups:
    """`project.backups`: lists and takes backups. Safe on any thread."""

    def __init__(self, file: ProjectFile) -> None:
        self._file, self.folder = file, backup_folder(file.path)

    def list(self) -> list[Backup]:
        """The backups, newest first."""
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
        """Takes a backup if one is due. The change can be undone, so a failure here does not stop it."""
        try:
            with stage(0, 0):
                self.take_if_due()
        except DamagedError:
            raise
        except HualunError:
            pass

    def take(self) -> Backup:
        """Takes a backup. Older ones are thinned only once the new one has proved sound."""
        now, revision = datetime.now().astimezone(), self._ask("SELECT revision FROM state")
        backup = Backup(
            int(now.timestamp()), revision, self.folder / f"{now:{TIME_FORMAT}} r{revision}.hualun"
        )
        with errors_naming_file(self.folder, tr("No backup was made.")):
            self.folder.mkdir(exist_ok=True)
            # Read-only, so that looking into a backup cannot change it; and no more public than its project.
            mode = self._file.path.stat().st_mode & 0o444
        if not backup.path.exists():
            self._file.save_copy(backup.path, overwrite=True)
        with suppress(OSError):
            backup.path.chmod(mode)
            self._thin(backup)
        return backup

    def _thin(self, newest: Backup) -> None:
        for backup in set(found := self.list()) - thinned(found) - {newest}:
            backup.path.chmod(0o600)
            backup.path.unlink()
        for draft in self.folder.glob(f"{DRAFT_PREFIX}*"):
            if newest.when - draft.stat().st_mtime > INTERVAL:
                shutil.rmtree(draft)

    def _ask(self, query: str) -> int:
        with self._file.source() as source, self._file.explaining():
            [(number,)] = source.execute(query)
        return int(number)
