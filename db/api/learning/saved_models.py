"""A project's saved runs, and the models that have been loaded from them."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, cast

from hualun.core.errors import HualunError
from hualun.core.learning import jobs
from hualun.core.learning.contract import DamagedModelError, Family, Job, Model, SenseModel
from hualun.db.learning.runs import DeletedRunError, Run, RunStore, SavedUpdates
from hualun.db.store.store import Store

if TYPE_CHECKING:
    from hualun.core.learning.senses.updates import QuickUpdates


class InUse(NamedTuple):
    """A run, and its model with any quick updates."""

    run: Run
    model: Model


class SavedModels:
    """Knows which run is in use for each job, and loads its model when that is first wanted."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.on_damage: Callable[[str], object] | None = None
        """If set, a damaged model is no error: this is told of it, and the job counts as untrained."""
        self._loaded: dict[tuple[Job, Family | None], InUse | None] = {}
        self._chosen: dict[tuple[Job, Family | None], Run | None] = {}
        """The chosen runs whose models are not loaded. The window asks for them after every edit."""
        self._updates: dict[int, tuple[int, QuickUpdates]] = {}
        """By run, the revision that its quick updates have reached, and those."""
        self._saved_updates: dict[int, int] = {}
        """By run, the revision of the quick updates last read or written."""
        self._runs = RunStore(store)
        self._versions = self._runs.versions()

    def save(self, run: Run, model: Model) -> Run:
        return self._runs.add(run, model.arrays())

    def adopt(self, run: Run, model: Model) -> None:
        """Suggests with this saved run's model from now on."""
        self._loaded[run.job, None] = self._loaded[run.job, run.family] = InUse(run, model)
        self.refresh()

    def updates(self, run: Run) -> "QuickUpdates | None":
        """The quick updates of a run that is in use."""
        _, updates = self._updates.get(run.id, (0, None))
        return updates

    def adopt_updates(self, run: Run, updates: "QuickUpdates") -> None:
        """Suggests with the updated model from now on. `save_updates` writes it."""
        self._loaded[run.job, None] = self._loaded[run.job, run.family] = InUse(run, updates.model)
        self._updates[run.id] = run.updated, updates

    def save_updates(self) -> None:
        """Writes what quick updates have changed. What the file cannot take now waits for the next call."""
        for run_id, (revision, updates) in self._updates.copy().items():
            if revision != self._saved_updates.get(run_id):
                with suppress(HualunError):
                    self._runs.set_updates(run_id, SavedUpdates(revision, updates.arrays()))
                    self._saved_updates[run_id] = revision

    def refresh(self) -> bool:
        """Catches up with the runs in the file, and says whether they differ from those last seen."""
        versions = self._runs.versions()
        if versions == self._versions:
            return False
        before, self._versions, self._chosen = self._versions, versions, {}
        saved = versions.updated
        self._updates = {
            run_id: (revision, updates)
            for run_id, (revision, updates) in self._updates.items()
            if run_id in saved and revision >= saved[run_id]
        }
        dropped = False
        for (job, family), loaded in list(self._loaded.items()):
            run = self._runs.chosen(job, family)
            if run and loaded and run.id == loaded.run.id and loaded.run.updated >= saved.get(run.id, 0):
                self._loaded[job, family] = InUse(run._replace(updated=loaded.run.updated), loaded.model)
            elif run or loaded:
                del self._loaded[job, family]
                dropped = True
        # Saving one's own quick updates is no news.
        return dropped or versions.listed != before.listed

    def runs(self) -> list[Run]:
        """The saved runs, newest first."""
        return self._runs.newest_first()

    def chosen(self, job: Job, family: Family | None = None) -> Run | None:
        """The run last trained or switched to, of one family or of any."""
        if loaded := self._loaded.get((job, family)):
            return loaded.run
        if (job, family) not in self._chosen:
            self._chosen[job, family] = self._runs.chosen(job, family)
        return self._chosen[job, family]

    def in_use(self, job: Job, family: Family | None = None) -> InUse | None:
        """The chosen run and its model, with its quick updates."""
        while (job, family) not in self._loaded:
            run = self._runs.chosen(job, family)
            try:
                self._loaded[job, family] = self.load_updated(run) if run else None
            except DeletedRunError:
                continue  # by another program just now, so the next one is chosen
            except DamagedModelError as error:
                if not self.on_damage:
                    raise
                self._loaded[job, family] = self._chosen[job, family] = None
                self.on_damage(str(error))
        return self._loaded[job, family]

    def load(self, run: Run) -> Model:
        """A run's model as it was trained."""
        arrays = self._runs.weights(run)
        with self._store.trusting():
            return jobs.trainer(run.job, run.family).load(arrays)

    def load_updated(self, run: Run) -> InUse:
        """A run's model with its quick updates."""
        if run.id not in self._updates:
            trained = self.load(run)
            if not (saved := self._runs.updates(run)):
                return InUse(run, trained)
            from hualun.core.learning.senses.updates import QuickUpdates

            with self._store.trusting():
                load = jobs.trainer(run.job, run.family).load
                updates = QuickUpdates.load(cast(SenseModel, trained), saved.arrays, load)
            self._updates[run.id], self._saved_updates[run.id] = (saved.revision, updates), saved.revision
        revision, updates = self._updates[run.id]
        return InUse(run._replace(updated=revision), updates.model)

    def rename(self, run: Run, name: str) -> None:
        """Names a run, which no automatic one then replaces."""
        self._runs.rename(run, name.strip())
        self.refresh()

    def delete(self, run: Run) -> None:
        self._runs.delete(run)
        self.refresh()
