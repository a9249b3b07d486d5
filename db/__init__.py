"""The project file. `Project` is the scripting API."""

from hualun.db.history.notices import EVERYTHING, Change
from hualun.db.history.steps import Step
from hualun.db.project import Project
from hualun.db.sqlite.backups import Backup, DamagedError

__all__ = ["EVERYTHING", "Backup", "Change", "DamagedError", "Project", "Step"]
