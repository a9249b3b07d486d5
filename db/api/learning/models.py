"""Trains models and says which are in use. None of this is in the history."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, NamedTuple, cast

from hualun.core.corpus import Corpus
from hualun.core.errors import HualunError
from hualun.core.i18n import mark, tr
from hualun.core.learning import jobs
from hualun.core.learning.contract import (
    CutModel,
    Family,
    Job,
    LossCurve,
    Model,
    SenseModel,
    Settings,
    TreeModel,
    Work,
    watched,
)
from hualun.core.segmenting import Cutter, lexicon_cutter
from hualun.core.token_cutter import with_token_rules
from hualun.db.api.learning.families import Families
from hualun.db.learning import provenance, snapshot
from hualun.db.learning.layer_learning import LayerLearning
from hualun.db.learning.runs import DeletedRunError, Run, RunStore, SavedUpdates
from hualun.db.learning.snapshot import Snapshot
from hualun.db.settings import ProjectSettings
from hualun.db.store.store import Store

if TYPE_CHECKING:
    from hualun.core.learning.comparison import HeadToHead
    from hualun.core.learning.evaluation import EvaluationSetup
    from hualun.core.learning.layers.model import LayerModel, LayerModels
    from hualun.core.learning.senses.updates import QuickUpdates
    from hualun.db.learning.read_ahead import ReadAhead

NO_DATA_REASONS: dict[Job, str] = {
    "senses": mark("no word has a confirmed sense"),
    "chunks": mark("no tree is complete"),
    "words": mark("no word has confirmed boundaries"),
    "trees": mark("no tree is complete"),
    "layers": mark("no turn has a confirmed label or span"),
}


class Attempt(NamedTuple):
    """The data of an automatic training that did not beat the run in use."""

    revision: int
    size: int


class InUse(NamedTuple):
    """A run, and its model with any quick updates."""

    run: Run
    model: Model


class Models:
    """A project's trained models.

    Reading data, `fit`, `compare` and saving are safe on any thread; the rest is for the project's own.
    """

    def __init__(self, store: Store, settings: ProjectSettings) -> None:
        self._store, self._settings = store, settings
        self.families = Families(store, settings)
        self.layers = LayerLearning(store, settings)
        self._loaded: dict[tuple[Job, Family | None], InUse | None] = {}
        self._chosen: dict[tuple[Job, Family | None], Run | None] = {}
        """The chosen runs whose models are not loaded. The window asks for them after every edit."""
        self._updates: dict[int, tuple[int, QuickUpdates]] = {}
        """By run, the revision that its quick updates have reached, and those."""
        self._saved_updates: dict[int, int] = {}
        """By run, the revision of the quick updates last read or written."""
        self._runs = RunStore(store)
        self._versions = self._runs.versions()

    def settings(self, job: Job, family: Family) -> Settings:
        return replace(jobs.trainer(job, family).defaults, **self._settings.get(f"{job} {family}", {}))

    def set_settings(self, job: Job, family: Family, settings: Settings) -> None:
        """Stores what differs from the defaults, so that a later version's better defaults apply."""
        defaults = asdict(jobs.trainer(job, family).defaults)
        self._settings.set(f"{job} {family}", {k: v for k, v in asdict(settings).items() if v != defaults[k]})

    def snapshot(self, trees: bool = True) -> Snapshot:
        return snapshot.take(self._store.backend, trees)

    def reader(self, job: Job, hidden_too: bool = False, reuse: bool = False) -> Callable[[], Snapshot]:
        """A call for any thread that reads the job's data. For the options, see `LayerLearning.reader`."""
        if job != "layers":
            return lambda: self.snapshot(trees=job != "senses")
        run, trained = self.chosen(job), self.sound_layer_models()
        return self.layers.reader(hidden_too, trained, run.scores if run else {}, reuse)

    def corpus(self, turns: Sequence[int]) -> Corpus:
        with self._store.backend.reading() as connection:
            return snapshot.read_corpus(connection, turns)

    def confirmed_turns(self) -> list[int]:
        with self._store.backend.reading() as connection:
            return snapshot.confirmed_turns(connection)

    def setup(self, family: Family, seed: int = 0) -> "EvaluationSetup":
        """What an experiment needs: the data and the settings as they are now."""
        from hualun.core.learning.evaluation import EvaluationSetup

        data = self.snapshot()
        settings = {job: self.settings(job, family) for job in jobs.jobs_of(family)}
        with self._store.backend.reading() as connection:
            from_dialogs = provenance.senses_from_dialogs(connection)
        return EvaluationSetup(
            data.corpus, data.listing, family, settings, seed, senses_from_dialogs=from_dialogs
        )

    def compare(
        self, run: Run, model: Model, family: Family, settings: Settings, data: Snapshot
    ) -> "HeadToHead":
        """Tests a run's model against a new one of this family, settings and data."""
        from hualun.core.learning.comparison import compare
        from hualun.core.learning.evaluation import EvaluationSetup

        with self._store.backend.reading() as connection:
            from_dialogs = provenance.senses_from_dialogs(connection)
            unseen = provenance.turns_newer_than(connection, run.id, run.at)
        setup = EvaluationSetup(
            data.corpus,
            data.listing,
            family,
            {run.job: settings},
            settings.seed,
            senses_from_dialogs=from_dialogs,
        )
        return compare(model, run.job, setup, unseen)

    def train(
        self, job: Job, family: Family | None = None, seed: int | None = None, data: Snapshot | None = None
    ) -> Work[Run]:
        """Fits a model, saves it and puts it to use. A run that is abandoned changes nothing.

        With no family given, it is `pretrained` if the project uses that, and otherwise `default`.
        """
        asked, family = family, family or self.families.best(job)
        settings = self.settings(job, family)
        settings = settings if seed is None else replace(settings, seed=seed)
        with self.training():
            data = data if data and job != "layers" else self.reader(job, hidden_too=True)()
            run, model = yield from self.fit(job, family, settings, data)
            run = self.save(run, model)
        self.adopt(run, model)
        if asked:
            self.families.note_choice(run)
        return run

    def training(self) -> AbstractContextManager[None]:
        """Holds the right to train, which on a server only one has, or raises `TrainerBusyError`."""
        return self._store.backend.training()

    def trainer(self) -> str | None:
        """Who is training now, on a server."""
        return self._store.backend.trainer()

    @staticmethod
    def fit(job: Job, family: Family, settings: Settings, data: Snapshot) -> Work[tuple[Run, Model]]:
        """Trains a model on a snapshot, and saves nothing."""
        corpus = jobs.training_turns(job, data.corpus)
        if not (data.layers.size if data.layers else len(corpus)):
            raise HualunError(
                tr(
                    "There is nothing to train {job} on: {reason}.",
                    job=tr(jobs.TITLES[job]),
                    reason=tr(NO_DATA_REASONS[job]),
                )
            )
        curve = LossCurve()
        training = jobs.trainer(job, family).train(data.layers or corpus, data.listing, settings)
        trained = yield from watched(training, curve.note)
        words = corpus.without_untagged_marks().segmented if job == "words" else corpus.confirmed
        size = len(corpus) if jobs.data_of(job) == "chunks" else words.sum()
        size = data.layers.size if data.layers else size
        scores = {name: float(score) for name, score in trained.scores.items()}
        return Run(job, family, settings, scores, curve.points, int(size), data.revision), trained.model

    def save(self, run: Run, model: Model) -> Run:
        return self._runs.add(run, model.arrays())

    def adopt(self, run: Run, model: Model) -> None:
        """Suggests with this saved run's model from now on."""
        self._loaded[run.job, None] = self._loaded[run.job, run.family] = InUse(run, model)
        self.refresh()

    def keep(self, run: Run, attempt: Attempt) -> None:
        """Notes that the run stays in use, since an automatic training did not beat it."""
        self._settings.set(f"{run.job} attempt", {"run": run.id, "data": attempt._asdict()})

    def lost_attempt(self, run: Run) -> Attempt | None:
        noted = self._settings.get(f"{run.job} attempt", {})
        return Attempt(**noted["data"]) if noted.get("run") == run.id else None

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
            # If another program deletes the run just now, the next one is chosen.
            with suppress(DeletedRunError):
                self._loaded[job, family] = self.load_updated(run) if run else None
        return self._loaded[job, family]

    def load(self, run: Run) -> Model:
        """A run's model as it was trained."""
        arrays = self._runs.weights(run)
        with self._store.trusting():
            return jobs.trainer(run.job, run.family).load(arrays)

    def is_behind(self, run: Run) -> bool:
        return run.revision < self._store.state[jobs.data_of(run.job)]

    def use(self, run: Run) -> None:
        self._runs.choose(run)
        self.families.note_choice(run)
        self.refresh()

    def rename(self, run: Run, name: str) -> None:
        """Names a run, which no automatic one then replaces."""
        self._runs.rename(run, name.strip())
        self.refresh()

    def delete(self, run: Run) -> None:
        self._runs.delete(run)
        self.refresh()

    def tagger(self, family: Family | None = None) -> SenseModel | None:
        found = self.in_use("senses", family)
        return cast(SenseModel, found.model) if found else None

    def tree_model(self, family: Family | None = None) -> TreeModel | None:
        found = self.in_use("trees", family)
        return cast(TreeModel, found.model) if found else None

    def layer_models(self, family: Family | None = None) -> "Mapping[int, LayerModel]":
        """By the layer's id."""
        found = self.in_use("layers", family)
        return cast("LayerModels", found.model).by_layer if found else {}

    def sound_layer_models(self) -> "Mapping[int, LayerModel]":
        """The same, but none in place of an error if they are damaged, so that they can be trained anew."""
        with suppress(HualunError):
            return self.layer_models()
        return {}

    def cut_model(self, job: Job, family: Family | None = None) -> CutModel | None:
        found = self.in_use(job, family)
        return cast(CutModel, found.model) if found else None

    def chunker(self, family: Family | None = None) -> Cutter | None:
        cutter = self._cutter(self.cut_model("chunks", family))
        return with_token_rules(cutter, self._store.lexicon.token_rules, words=False) if cutter else None

    def segmenter(self) -> Cutter:
        cutter = self._cutter(self.cut_model("words")) or lexicon_cutter(self._store.lexicon.listing)
        return with_token_rules(cutter, self._store.lexicon.token_rules)

    @property
    def use_encoder(self) -> bool:
        """Whether the model in use for some job, or its first one, is pretrained."""
        runs = {job: self.chosen(job) for job in jobs.JOBS}
        return "pretrained" in (run.family if run else self.families.best(job) for job, run in runs.items())

    def read_ahead(self, first_turn: int) -> "ReadAhead | None":
        """The work of encoding the turns, from this one on. None if no model will read the vectors."""
        from hualun.core.learning.encoder.vectors import installed
        from hualun.db.learning.read_ahead import ReadAhead

        encoder = installed() if self.use_encoder else None
        return ReadAhead(self._store.backend, encoder, first_turn) if encoder else None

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

    def _cutter(self, model: CutModel | None) -> Cutter | None:
        return (lambda texts: model.cut(texts, self._store.lexicon.listing)) if model else None
