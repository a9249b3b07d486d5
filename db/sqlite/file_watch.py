"""Notices when an open project's file is deleted, moved or replaced, which SQLite does not."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

from hualun.db.sqlite.connections import peek
from hualun.db.sqlite.errors import code_of
from hualun.db.sqlite.wal import beside, set_aside

FileState = Literal["moved", "overwritten"]


def _inode(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_ino
    return None


class FileWatch:
    """Watches an open file. `own` is a connection made on opening, which still reaches what was opened."""

    def __init__(self, path: Path, own: sqlite3.Connection) -> None:
        self._path, self._own = path, own
        self._inodes = {each: _inode(each) for each in (path, beside(path, "-wal"), beside(path, "-shm"))}
        self._written: tuple[int, int] | None = None
        self._identity = own.execute("SELECT identity FROM state").fetchall()
        self._revision = 0

    def file_state(self) -> FileState | None:
        """What has happened to the file, or None if it is still the one that was opened."""
        try:
            found = self._path.stat()
        except OSError:
            return "moved"
        if found.st_ino != self._inodes[self._path]:
            return "moved"
        changed = self._written != (found.st_mtime_ns, found.st_size)
        if any(inode and _inode(path) != inode for path, inode in self._inodes.items()):
            return "overwritten" if changed else "moved"
        if changed and not (self._is_ours() or self._is_ours(pause=0.05)):
            return "overwritten"
        self._written = found.st_mtime_ns, found.st_size
        return None

    def set_log_aside(self) -> None:
        """Renames the log, which SQLite would apply to whatever file has the project's name next."""
        _, log, memory = self._inodes
        with suppress(OSError):
            if _inode(memory) == self._inodes[memory]:
                memory.unlink(missing_ok=True)
            if _inode(log) == self._inodes[log]:
                set_aside(self._path)

    def _is_ours(self, pause: float = 0) -> bool:
        """Whether a checkpoint changed the file: that brings it nearer to the log, unlike a copy over it."""
        time.sleep(pause)
        try:
            identity, revision = peek(self._path, "SELECT identity, revision FROM state")[0]
            [(latest,)] = self._own.execute("SELECT revision FROM state")
            if [(identity,)] != self._identity or not self._revision <= revision <= latest:
                return False
        except (sqlite3.Error, TypeError, ValueError) as error:
            # A drive that fails to answer proves nothing.
            return code_of(error) in ("IOERR", "CANTOPEN")
        self._revision = revision
        return True
