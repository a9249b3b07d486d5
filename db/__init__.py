"""Storage. `Project` is the scripting API. The window and the commands use only the names exported here."""

from importlib import import_module
from typing import TYPE_CHECKING

from hualun.db.api.assignments import Workload
from hualun.db.api.importing import ImportOutcome, ImportPreview, files_in
from hualun.db.api.learning.models import NO_DATA_REASONS
from hualun.db.backend import (
    ROLES,
    ForbiddenError,
    LiveEvent,
    OfflineError,
    PasswordError,
    Presence,
    Role,
    TrainerBusyError,
)
from hualun.db.history.conflicts import ConflictError
from hualun.db.history.notices import EVERYTHING, Change
from hualun.db.history.steps import Step
from hualun.db.learning.runs import Run
from hualun.db.opening import copy_project, wants_password
from hualun.db.postgres.address import Location, ServerAddress, locate
from hualun.db.project import Project
from hualun.db.sqlite.copies import Backup, DamagedError

if TYPE_CHECKING:
    from hualun.db.api.search import Retagged
    from hualun.db.api.team import compare, start_adjudication
    from hualun.db.learner import Learner, Outcome
    from hualun.db.learning.read_ahead import ReadAhead
    from hualun.db.store.overview import Annotator, Overview
    from hualun.db.team.handouts import MergePlan
else:
    # Most commands need none of these, so each is loaded when it is first asked for.
    _LAZY = {
        "Annotator": "store.overview",
        "Learner": "learner",
        "MergePlan": "team.handouts",
        "Outcome": "learner",
        "Overview": "store.overview",
        "ReadAhead": "learning.read_ahead",
        "Retagged": "api.search",
        "compare": "api.team",
        "start_adjudication": "api.team",
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


__all__ = [
    "EVERYTHING",
    "NO_DATA_REASONS",
    "ROLES",
    "Annotator",
    "Backup",
    "Change",
    "ConflictError",
    "DamagedError",
    "ForbiddenError",
    "ImportOutcome",
    "ImportPreview",
    "Learner",
    "LiveEvent",
    "Location",
    "MergePlan",
    "OfflineError",
    "Outcome",
    "Overview",
    "PasswordError",
    "Presence",
    "Project",
    "ReadAhead",
    "Retagged",
    "Role",
    "Run",
    "ServerAddress",
    "Step",
    "TrainerBusyError",
    "Workload",
    "compare",
    "copy_project",
    "files_in",
    "locate",
    "start_adjudication",
    "wants_password",
]
