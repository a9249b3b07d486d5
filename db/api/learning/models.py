"""Trains models, and gives each job the one in use. None of this is in the history."""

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
from hualun.core.suggest.token_cutter import with_token_rules
from hualun.db.api.learning.families import Families
from hualun.db.api.learning.saved_models import SavedModels
from hualun.db.learning import provenance, snapshot
from hualun.db.learning.layer_learning import LayerLearning
from hualun.db.learning.runs import Run
from hualun.db.learning.snapshot import Snapshot
from hualun.db.settings import ProjectSettings
from hualun.db.store.store import Store

if TYPE_CHECKING:
    from hualun.core.learning.comparison import HeadToHead
    from hualun.core.learning.evaluation import EvaluationSetup
    from hualun.core.learning.layers.model import LayerModel, LayerModels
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


class Models(SavedModels):
    """`project.models`: trains models, and gives those in use.

    Reading data, `fit`, `compare` and saving are safe on any thread; the rest is for the project's own.
    """

    def __init__(self, store: Store, settings: ProjectSettings) -> None:
        super().__init__(store)
        self._settings = settings
        self.families = Families(store, settings)
        self.layers = LayerLearning(store, settings)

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

    def keep(self, run: Run, attempt: Attempt) -> None:
        """Notes that the run stays in use, since an automatic training did not beat it."""
        self._settings.set(f"{run.job} attempt", {"run": run.id, "data": attempt._asdict()})

    def lost_attempt(self, run: Run) -> Attempt | None:
        noted = self._settings.get(f"{run.job} attempt", {})
        return Attempt(**noted["data"]) if noted.get("run") == run.id else None

    def is_behind(self, run: Run) -> bool:
        return run.revision < self._store.state[jobs.data_of(run.job)]

    def use(self, run: Run) -> None:
        self._runs.choose(run)
        self.families.note_choice(run)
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

    def _cutter(self, model: CutModel | None) -> Cutter | None:
        return (lambda texts: model.cut(texts, self._store.lexicon.listing)) if model else None
