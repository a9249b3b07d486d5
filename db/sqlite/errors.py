"""What can go wrong with a project's file, in plain words."""

import sqlite3
from pathlib import Path

from hualun.core.errors import HualunError
from hualun.core.i18n import mark, tr
from hualun.db.backend import ClashError

READ_ONLY = mark("{path} or its folder is read-only, so nothing was changed. Save a copy, and work in that.")
UNREADABLE = mark("{path} could not be opened. Check that it is there and that you may read it.")
_PROBLEMS = {
    "BUSY": mark("Another program is writing to {path}. Try again when it has finished."),
    "FULL": mark("The disk that holds {path} is full, so nothing was changed. Make room and try again."),
    "READONLY": READ_ONLY,
    "IOERR": mark("{path} could not be read or written ({error}). Its disk may be full or disconnected."),
    "CANTOPEN": UNREADABLE,
    "CONSTRAINT": mark("That would leave the project inconsistent ({error}), so nothing was changed."),
}
FILE_LOST = {
    "moved": mark(
        "{path} was deleted, moved or replaced while it was open, and takes no more edits."
        " Save a copy now: it will hold all your work."
    ),
    "overwritten": mark(
        "{path} was overwritten while it was open, and takes no more edits. Close it, and open it again"
        " or restore a backup."
    ),
    "taken": mark("{path} was opened on another computer ({holder}) while this one was away. Close it here."),
}


def code_of(error: BaseException) -> str:
    """SQLite's name for the error, such as BUSY."""
    return str(getattr(error, "sqlite_errorname", "SQLITE_")).split("_")[1]


def shows_damage(error: BaseException) -> bool:
    undecodable = isinstance(error, UnicodeDecodeError) or "Could not decode" in str(error)
    return undecodable or code_of(error) in ("CORRUPT", "NOTADB")


def explained(error: BaseException, path: Path) -> HualunError | None:
    """The error as a message for users, or None if it is a fault of the program."""
    if isinstance(error, UnicodeEncodeError):
        return HualunError(tr("That text holds half a character, so nothing was changed."))
    if (code := code_of(error)) in _PROBLEMS:
        kind = ClashError if code == "CONSTRAINT" else HualunError
        return kind(tr(_PROBLEMS[code], path=path, error=error))
    if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
        return HualunError(tr("{path} could not be read or written: {error}.", path=path, error=error))
    return None
