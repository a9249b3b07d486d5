"""Tells a checkpoint whether any program is reading the project, which SQLite does not.

Each reader holds a shared lock on an empty database beside the project. The system drops the lock when its
program ends, so a crash leaves none behind.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from hualun.db.sqlite.connections import uri
from hualun.db.sqlite.errors import code_of


class Readers:
    """The long reads of one project file, in all programs and on all threads."""

    def __init__(self, project: Path) -> None:
        self._project, self._path = project, project.with_name(f"{project.name}-readers")

    def start(self) -> None:
        """Whoever may write to the project may lock this too."""
        with suppress(OSError):
            self._path.touch(exist_ok=False)
            self._path.chmod(self._project.stat().st_mode & 0o666)

    def remove(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Surrounds a transaction that reads. If nobody has the project open for edits, there is no lock."""
        with ExitStack() as stack:
            with suppress(sqlite3.Error):
                stack.enter_context(self._connect("mode=ro", 5)).executescript("BEGIN; PRAGMA schema_version")
            yield

    def present(self) -> bool:
        self.start()
        try:
            with self._connect("mode=rw", 0) as probe:
                probe.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            return code_of(error) == "BUSY"
        return False

    def _connect(self, mode: str, timeout: float) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(uri(self._path, mode), timeout, isolation_level=None, uri=True))
