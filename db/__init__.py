"""The project file. `Project` is the scripting API."""

from hualun.db.backups import Backup, DamagedError
from hualun.db.changes import EVERYTHING, Change
from hualun.db.history import Step
from hualun.db.project import Project

__all__ = ["EVERYTHING", "Backup", "Change", "DamagedError", "Project", "Step"]
