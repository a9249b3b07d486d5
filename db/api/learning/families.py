"""Which family of model a project uses on this computer."""

from unicodedata import name

from sqlalchemy import select

from hualun.core.learning import jobs
from hualun.core.learning.contract import Family, Job
from hualun.core.learning.encoder.manifest import is_installed
from hualun.db.learning.runs import Run
from hualun.db.schema import word
from hualun.db.settings import ProjectSettings
from hualun.db.store.store import Store

_SAMPLED_WORDS = 200
_CHINESE_SHARE = 1 / 3


class Families:
    """`models.families`. A Chinese project uses `pretrained` if it can, unless the user chose otherwise."""

    def __init__(self, store: Store, settings: ProjectSettings) -> None:
        self._store, self._settings = store, settings

    @property
    def selected(self) -> Family:
        """The family that Train uses. The user's selection is kept even where it cannot be used."""
        selected: Family | None = self._settings.get("family")
        if selected:
            return selected if selected in self.available() else "default"
        return "pretrained" if is_installed() and self.is_chinese() else "default"

    def select(self, family: Family) -> None:
        self._settings.set("family", family)
        for job in jobs.JOBS:
            self._settings.set(f"{job} keeps default", None)

    @staticmethod
    def available() -> list[Family]:
        """Those that can be trained on this computer."""
        return [family for family in jobs.FAMILIES if family != "pretrained" or is_installed()]

    def best(self, job: Job) -> Family:
        """`pretrained` if the project uses it for this job, and otherwise `default`."""
        possible = self.selected == "pretrained" and job in jobs.jobs_of("pretrained")
        return "pretrained" if possible and not self._settings.get(f"{job} keeps default") else "default"

    def in_effect(self, run: Run) -> Family:
        """The family that answers for a run. Without the encoder, a pretrained model acts as `default`."""
        return run.family if run.family in self.available() else "default"

    def to_retrain(self, job: Job, in_use: Run | None) -> Family:
        """The family of an automatic training: that of the run in use, or for a first run the selected one.

        A default run makes way for a pretrained one.
        """
        if not in_use:
            return "paper" if self.selected == "paper" and job in jobs.jobs_of("paper") else self.best(job)
        return self.best(job) if in_use.family == "default" else self.in_effect(in_use)

    def note_choice(self, run: Run) -> None:
        """Remembers that the user asked for this run, so that no other family replaces it unasked."""
        if is_installed():
            self._settings.set(f"{run.job} keeps default", run.family == "default" or None)

    def is_chinese(self) -> bool:
        """Whether the encoder can read the project, going by its oldest and its newest words."""
        forms = [
            form
            for order in (word.c.turn, word.c.turn.desc())
            for form in self._store.connection.scalars(
                select(word.c.form).order_by(order).limit(_SAMPLED_WORDS)
            )
            if form[:1].isalpha()
        ]
        return sum(name(form[0], "").startswith("CJK") for form in forms) > _CHINESE_SHARE * len(forms)
