"""Keeps a project to one computer at a time, since SQLite's log needs memory that its users share."""

import json
import os
import socket
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Thread

from hualun.core.errors import HualunError
from hualun.core.i18n import tr

COMPUTER = socket.gethostname()
BEAT = 20
"""A holder touches its lock file this often, in seconds."""
STALE = 180
"""A lock file that is older than this was left by a crash."""


class LockFile:
    """The programs of one computer share one lock file, and leave the rest to SQLite."""

    def __init__(self, project: Path, user: str) -> None:
        self._record = json.dumps([user[:40], COMPUTER])
        self._project, self._lock = project, project.with_name(f"{project.name}-lock")
        self._released = Event()
        self._heart: Thread | None = None

    def refuse_if_held(self) -> None:
        with suppress(FileNotFoundError):
            if (other := self.other()) and self._age() < STALE:
                raise HualunError(
                    tr(
                        "{path} is open on another computer ({holder}), and two computers cannot share it"
                        " safely. To work side by side, ask for a hand-out (hualun handout). If that"
                        " computer has crashed, try again in {minutes} minutes.",
                        path=self._project,
                        holder=other,
                        minutes=STALE // 60,
                    )
                )

    def other(self) -> str:
        """Who has the lock file, if that is another computer."""
        user, computer = self._read() or ("", COMPUTER)
        return "" if computer == COMPUTER else f"{user}@{computer}"

    def take(self) -> None:
        # An empty lock file is being written just now, or its writer was killed.
        if self._lock.exists() and not self._read():
            time.sleep(0.2)
        self.refuse_if_held()
        if self.other() or not self._read():
            self._lock.unlink(missing_ok=True)
        self._renew()
        self.refuse_if_held()
        self._heart = Thread(target=self._beat, name="project lock", daemon=True)
        self._heart.start()

    def release(self, last: bool) -> None:
        if self._heart:
            self._released.set()
            self._heart.join()
            with suppress(OSError):
                if last and not self.other():
                    self._lock.unlink()

    def _read(self) -> tuple[str, str] | None:
        try:
            with self._lock.open("rb") as file:
                user, computer = json.loads(file.read(1000))
        except PermissionError:
            return "?", "?"
        except (OSError, ValueError, TypeError):
            return None
        return user, computer

    def _renew(self) -> None:
        if self._lock.exists():
            with suppress(OSError):
                if not self.other():
                    os.utime(self._lock)
            return
        try:
            with self._lock.open("x") as file:
                file.write(self._record)
        except FileExistsError:
            pass
        except OSError:
            self._lock.unlink(missing_ok=True)
            raise

    def _beat(self) -> None:
        while not self._released.wait(BEAT):
            with suppress(OSError):
                self._renew()

    def _age(self) -> float:
        """By the clock of the drive, which need not agree with ours."""
        now = time.time()
        with suppress(OSError), TemporaryFile(dir=self._lock.parent) as probe:
            now = os.fstat(probe.fileno()).st_mtime
        return now - self._lock.stat().st_mtime
