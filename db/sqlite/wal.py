"""Ties SQLite's write-ahead log to its file, since SQLite applies any log that has the right name.

Every commit gives the project a new random seal and keeps the one before it. So a log holds the seal of
the state that it starts from and of each that follows, and it fits a file only if it holds that file's.
"""

import secrets
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hualun.db.sqlite.connections import connect, peek
from hualun.db.sqlite.errors import code_of, shows_damage
from hualun.db.sqlite.readers import Readers

_MARK = "HuLn seal "
_LOG_HEADER = struct.Struct(">8xI4x8s8x")  # page size, salt
_FRAME_HEADER = struct.Struct(">II8s8x")  # page number, pages after a commit or else 0, salt


class State(NamedTuple):
    """The first columns of the table `state`."""

    identity: int
    revision: int


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def reseal(connection: sqlite3.Connection) -> None:
    """Gives the project a new seal. It must be part of every transaction that writes."""
    seal = _MARK + secrets.token_hex(16)
    if not connection.execute("UPDATE seal SET previous = latest, latest = ?", [seal]).rowcount:
        state = State(*connection.execute("SELECT identity, revision FROM state").fetchone())
        connection.execute("INSERT INTO seal VALUES (?, ?)", [seal, _implied_seal(state)])


def checkpoint(path: Path, connection: sqlite3.Connection) -> bool:
    """Moves the log's edits into the file if that is safe just now, and says whether they all are there."""
    try:
        with closing(connect(path, "mode=rw", timeout=0)) as guard:
            # Before SQLite 3.51.3, a commit during a checkpoint can corrupt the file (the WAL-reset bug).
            guard.execute("BEGIN IMMEDIATE")
            # Under a reader, SQLite moves only some pages, and then the file alone is not whole.
            if Readers(path).present():
                return False
            [(busy, logged, moved)] = connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
            return not busy and logged == moved
    except sqlite3.OperationalError as error:
        if code_of(error) != "BUSY":
            raise
        return False


def has_foreign_log(path: Path) -> bool:
    """Whether the log beside the file was written for another file, or for another moment of this one."""
    # Another program may be moving its log into the file just now, and then two looks differ.
    misfit = _misfit(path)
    return misfit is not None and misfit == _misfit(path)


def latest_revision(path: Path) -> int:
    """The revision at which the file would open, with its log if that fits."""
    query = "SELECT revision FROM state"
    if not beside(path, "-wal").exists() or has_foreign_log(path):
        return int(peek(path, query)[0][0])
    with closing(connect(path, "mode=ro")) as connection:
        return int(connection.execute(query).fetchone()[0])


def set_aside(path: Path, suffix: str = "-wal") -> Path | None:
    """Takes a log away from the file at this path. One that holds anything is kept, at the path returned."""
    with suppress(FileNotFoundError):
        if (log := beside(path, suffix)).stat().st_size:
            names = (beside(log, f".old{number if number > 1 else ''}") for number in count(1))
            return log.replace(next(name for name in names if not name.exists()))
        log.unlink()
    return None


def _implied_seal(state: State) -> str:
    """What stands for the seal of a file that has none yet, such as one of format 1."""
    return f"{_MARK}{state.identity}/{state.revision}."


def _misfit(path: Path) -> tuple[object, ...] | None:
    """What was compared, if the log does not fit. A file too damaged to tell is left to the other guards."""
    try:
        written = beside(path, "-wal").stat().st_mtime_ns
        row, (state_page,), has_seal = peek(
            path,
            "SELECT identity, revision FROM state",
            "SELECT rootpage FROM sqlite_master WHERE name = 'state'",
            "SELECT 1 FROM sqlite_master WHERE name = 'seal'",
        )
        state = State(*row)
        seal = peek(path, "SELECT latest FROM seal")[0][0] if has_seal else _implied_seal(state)
        if not str(seal).startswith(_MARK):  # a migration's log was only partly moved into the file
            return None
        states: list[State] = []
        sealed, commits = False, 0
        for commit in _commits(path, state_page):
            if any(seal.encode() in page for page in commit.seals):
                return None
            sealed |= bool(commit.seals)
            states += commit.states
            commits += 1
    except (OSError, sqlite3.Error, TypeError):
        return None
    # Hualun 0.1.0 and other SQLite programs seal nothing, so less is known of their logs.
    if not commits or (not sealed and _continues(states, state, bool(has_seal)) and _reads_soundly(path)):
        return None
    return seal, written


def _continues(logged: list[State], state: State, has_seal: bool) -> bool:
    """Whether the edits in an unsealed log go on from the file's state, with none missing."""
    if not logged:
        return True
    first, last = logged[0], logged[-1]
    return (
        not has_seal
        and first.identity == state.identity
        and first.revision - 1 <= state.revision <= last.revision
    )


def _reads_soundly(path: Path) -> bool:
    try:
        with closing(connect(path, "mode=ro")) as connection:
            return connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    except sqlite3.Error as error:
        return not shows_damage(error)


class _Commit(NamedTuple):
    seals: list[bytes]
    """The pages that hold a seal."""
    states: list[State]


def _commits(path: Path, state_page: int) -> Iterator[_Commit]:
    """Reads the log as in sqlite.org/fileformat.html. SQLite holds no lock on it that closing would drop."""
    with beside(path, "-wal").open("rb") as log:
        if len(header := log.read(_LOG_HEADER.size)) < _LOG_HEADER.size:
            return
        page_size, salt = _LOG_HEADER.unpack(header)
        size, commit = _FRAME_HEADER.size + min(page_size, 65536), _Commit([], [])
        while len(frame := log.read(size)) == size:
            number, ends_commit, frame_salt = _FRAME_HEADER.unpack_from(frame)
            if frame_salt != salt:  # left from before the log last started over
                return
            page = frame[_FRAME_HEADER.size :]
            if _MARK.encode() in page:
                commit.seals.append(page)
            elif number == state_page:
                commit.states.append(_state_in(page))
            if ends_commit:
                yield commit
                commit = _Commit([], [])


def _state_in(page: bytes) -> State:
    """Decodes the one row on the page of `state`. Its length, row id and column types take a byte each."""
    widths = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
    record = page[int.from_bytes(page[8:10]) + 2 :].ljust(3, b"\0")
    values, start = [], record[0]
    for kind in record[1:3]:
        end = start + widths.get(kind, 0)
        values.append(1 if kind == 9 else int.from_bytes(record[start:end], signed=True))
        start = end
    return State(*values)
