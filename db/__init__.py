"""The project file. `Project` is the scripting API."""

from hualun.db.backups import Backup, DamagedError
from hualun.db.changes import Change
from hualun.db.project import Project

__all__ = ["Backup", "Change", "DamagedError", "Project"]
