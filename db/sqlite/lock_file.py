"""Keeps a project to one computer at a time, since SQLite's log needs memory that its users share."""

import json
import os
import socket
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Thread
from typing import NamedTuple

from hualun.core.errors import HualunError
from hualun.core.i18n import tr

COMPUTER = socket.gethostname()
_MADE_UP = 1 << 40
"""The bit that is set in the random address which Python gives if it finds no network card."""
CARD = 0 if uuid.getnode() & _MADE_UP else uuid.getnode()
"""The network card's address, which tells two computers of one name apart. 0 if it is unknown."""
BEAT = 20
"""A holder touches its lock file this often, in seconds."""
STALE = 180
"""A lock file that is older than this was left by a crash."""


class _Holder(NamedTuple):
    """What a lock file says. Hualun 0.1.0 wrote the first two."""

    user: str
    computer: str
    card: int = 0
    revision: int = 0
    """Of the holder's last edit."""

    def __str__(self) -> str:
        return f"{self.user}@{self.computer}"

    @property
    def is_here(self) -> bool:
        return self.computer == COMPUTER and (self.card == CARD or not (self.card and CARD))


class LockFile:
    """The programs of one computer share one lock file, and leave the rest to SQLite."""

    def __init__(self, project: Path, user: str) -> None:
        self._record = _Holder(user[:40], COMPUTER, CARD)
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
        holder = self._read()
        return str(holder) if holder and not holder.is_here else ""

    def refuse_if_ahead(self, arrived: Callable[[], int]) -> None:
        """Raises if another computer has left the project open, and its last edit has not arrived here."""
        holder = self._read()
        if holder and not holder.is_here and holder.revision and holder.revision > arrived():
            raise HualunError(
                tr(
                    "{path} lacks the latest edits of {holder}, who did not close it. Open and close it on"
                    " that computer, and let it sync. To go on without those edits, delete {lock}.",
                    path=self._project,
                    holder=holder,
                    lock=self._lock.name,
                )
            )

    def note_revision(self, revision: int) -> None:
        """Overwrites the file in place, with a text that only grows, so that others never find it empty."""
        if (holder := self._read()) and holder.is_here and holder.revision < revision:
            with self._lock.open("r+") as file:
                file.write(json.dumps(holder._replace(revision=revision)))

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

    def _read(self) -> _Holder | None:
        try:
            with self._lock.open("rb") as file:
                holder = _Holder(*json.loads(file.read(1000)))
        except PermissionError:
            return _Holder("?", "?")
        except (OSError, ValueError, TypeError):
            return None
        return holder if isinstance(holder.revision, int) else None

    def _renew(self) -> None:
        if self._lock.exists():
            with suppress(OSError):
                if not self.other():
                    os.utime(self._lock)
            return
        try:
            with self._lock.open("x") as file:
                file.write(json.dumps(self._record))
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
