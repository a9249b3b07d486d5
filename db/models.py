"""Trains models, keeps their runs in the file, and says which are in use. None of this is in the history."""

import io
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any, NamedTuple, cast
from zipfile import BadZipFile

import numpy as np
from sqlalchemy import Connection, select

from hualun.core.corpus import Corpus
from hualun.core.errors import HualunError
from hualun.core.learning import jobs
from hualun.core.learning.contract import (
    Arrays,
    CutModel,
    Family,
    Job,
    Model,
    Progress,
    SenseModel,
    Settings,
    Work,
    watched,
)
from hualun.core.segmenting import Cutter, lexicon_cutter
from hualun.core.wording import count_of, mark, tr
from hualun.db import provenance, snapshot
from hualun.db.file import new_ids, reading, writing
from hualun.db.schema import quick_update, weights
from hualun.db.schema import run as table
from hualun.db.settings import ProjectSettings
from hualun.db.snapshot import Snapshot
from hualun.db.store import Store

if TYPE_CHECKING:
    from hualun.core.learning.comparison import Comparison
    from hualun.core.learning.evaluation import Setup
    from hualun.core.learning.senses.updates import QuickUpdates

LACKING: dict[Job, str] = {
    "senses": mark("no word has a confirmed sense"),
    "chunks": mark("no tree is complete"),
    "words": mark("no word has confirmed boundaries"),
}
_COMPARABLE_SHARE = 0.8
_VERSIONS = select(table.c.id, table.c.chosen, table.c.name, quick_update.c.revision).outerjoin(quick_update)


def is_much_smaller(size: int, other: int) -> bool:
    """Whether a model of this much data may be clearly worse than one of the other amount."""
    return size < _COMPARABLE_SHARE * other


class DeletedRunError(HualunError):
    def __init__(self) -> None:
        super().__init__(tr("That run has been deleted."))


class Attempt(NamedTuple):
    """The data of an automatic training that did not beat the run in use."""

    revision: int
    size: int


class Run(NamedTuple):
    """A trained model's record."""

    job: Job
    family: Family
    settings: Settings
    scores: Mapping[str, float]
    curve: Sequence[Sequence[float | None]]
    """Each epoch's number, training loss and held-out loss."""
    size: int
    """How many words or trees it learnt from."""
    revision: int
    automatic: bool = False
    name: str = ""
    at: int = 0
    id: int = 0
    updated: int = 0
    """The revision up to which quick updates have reached it."""

    @property
    def amount(self) -> str:
        return count_of(self.size, "tree") if self.job == "chunks" else count_of(self.size, "word")

    @property
    def score_text(self) -> str:
        return tr(", ").join(f"{tr(name)} {score:.1f}%" for name, score in self.scores.items())

    @property
    def summary(self) -> str:
        if not self.scores:
            return tr("trained on {amount}", amount=self.amount)
        return tr("trained on {amount}; held out: {scores}", amount=self.amount, scores=self.score_text)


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
        self._loaded: dict[tuple[Job, Family | None], InUse | None] = {}
        self._updates: dict[int, tuple[int, QuickUpdates]] = {}
        """By run, the revision that its quick updates have reached, and those."""
        self._saved_updates: dict[int, int] = {}
        """By run, the revision of the quick updates last read or written."""
        self._versions = set(store.connection.execute(_VERSIONS))

    def settings(self, job: Job, family: Family) -> Settings:
        return replace(jobs.trainer(job, family).defaults, **self._settings.get(f"{job} {family}", {}))

    def set_settings(self, job: Job, family: Family, settings: Settings) -> None:
        """Stores what differs from the defaults, so that a later version's better defaults apply."""
        defaults = asdict(jobs.trainer(job, family).defaults)
        self._settings.set(f"{job} {family}", {k: v for k, v in asdict(settings).items() if v != defaults[k]})

    def snapshot(self, trees: bool = True) -> Snapshot:
        return snapshot.take(self._store.engine, trees)

    def corpus(self, turns: Sequence[int]) -> Corpus:
        with reading(self._store.engine) as connection:
            return snapshot.read_corpus(connection, turns)

    def confirmed_turns(self) -> list[int]:
        with reading(self._store.engine) as connection:
            return snapshot.confirmed_turns(connection)

    def setup(self, family: Family, seed: int = 0) -> "Setup":
        """What an experiment needs: the data and the settings as they are now."""
        from hualun.core.learning.evaluation import Setup

        data = self.snapshot()
        settings = {job: self.settings(job, family) for job in jobs.jobs_of(family)}
        with reading(self._store.engine) as connection:
            from_dialogs = provenance.senses_from_dialogs(connection)
        return Setup(data.corpus, data.listing, family, settings, seed, senses_from_dialogs=from_dialogs)

    def compare(self, run: Run, model: Model, settings: Settings, data: Snapshot) -> Work["Comparison"]:
        """Tests a run's model against a new one of these settings and data."""
        from hualun.core.learning.comparison import compare
        from hualun.core.learning.evaluation import Setup

        with reading(self._store.engine) as connection:
            from_dialogs = provenance.senses_from_dialogs(connection)
            unseen = provenance.turns_newer_than(connection, run.id, run.at)
        setup = Setup(
            data.corpus,
            data.listing,
            run.family,
            {run.job: settings},
            settings.seed,
            senses_from_dialogs=from_dialogs,
        )
        return (yield from compare(model, run.job, setup, unseen))

    def train(
        self, job: Job, family: Family = "default", seed: int | None = None, data: Snapshot | None = None
    ) -> Work[Run]:
        """Fits a model, saves it and puts it to use. A run that is abandoned changes nothing."""
        settings = self.settings(job, family)
        settings = settings if seed is None else replace(settings, seed=seed)
        run, model = yield from self.fit(job, family, settings, data or self.snapshot(job != "senses"))
        run = self.save(run, model)
        self.adopt(run, model)
        return run

    @staticmethod
    def fit(job: Job, family: Family, settings: Settings, data: Snapshot) -> Work[tuple[Run, Model]]:
        corpus = jobs.material(job, data.corpus)
        if not len(corpus):
            raise HualunError(
                tr(
                    "There is nothing to train {job} on: {reason}.",
                    job=tr(jobs.TITLES[job]),
                    reason=tr(LACKING[job]),
                )
            )
        curve: list[Sequence[float | None]] = []

        def note(progress: Progress) -> Progress:
            if progress.loss is not None:
                held_out = progress.held_out_loss
                curve.append((progress.epoch, float(progress.loss), held_out and float(held_out)))
            return progress

        trained = yield from watched(jobs.trainer(job, family).train(corpus, data.listing, settings), note)
        size = {"senses": corpus.confirmed.sum(), "words": corpus.segmented.sum(), "chunks": len(corpus)}[job]
        scores = {name: float(score) for name, score in trained.scores.items()}
        return Run(job, family, settings, scores, curve, int(size), data.revision), trained.model

    def save(self, run: Run, model: Model) -> Run:
        """Writes a run. An automatic one takes the place of the last, unless that had much more data."""
        run = run._replace(id=new_ids(1)[0], at=int(time.time()))
        row = run._asdict() | {"settings": asdict(run.settings), "chosen": run.id}
        arrays = _packed(model.arrays())
        with self._writing() as connection:
            if run.automatic:
                alike = table.c.automatic, table.c.job == run.job, table.c.family == run.family
                self._drop(connection, *alike, table.c.size <= run.size / _COMPARABLE_SHARE)
            connection.execute(table.insert(), row)
            connection.execute(weights.insert(), {"run": run.id, "arrays": arrays})
        return run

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
            if revision == self._saved_updates.get(run_id):
                continue
            row = {"run": run_id, "revision": revision, "arrays": _packed(updates.arrays())}
            with suppress(HualunError):
                with self._writing() as connection:
                    if connection.scalar(select(table.c.id).where(table.c.id == run_id)):
                        connection.execute(quick_update.delete().where(quick_update.c.run == run_id))
                        connection.execute(quick_update.insert(), row)
                self._saved_updates[run_id] = revision

    def refresh(self) -> bool:
        """Catches up with the runs in the file, and says whether they differ from those last seen."""
        versions = set(self._store.connection.execute(_VERSIONS))
        if versions == self._versions:
            return False
        before, self._versions = self._versions, versions
        saved = {version.id: version.revision or 0 for version in versions}
        self._updates = {
            run_id: (revision, updates)
            for run_id, (revision, updates) in self._updates.items()
            if run_id in saved and revision >= saved[run_id]
        }
        dropped = False
        for (job, family), loaded in list(self._loaded.items()):
            run = self._read_chosen(job, family)
            if run and loaded and run.id == loaded.run.id and loaded.run.updated >= saved.get(run.id, 0):
                self._loaded[job, family] = InUse(run._replace(updated=loaded.run.updated), loaded.model)
            elif run or loaded:
                del self._loaded[job, family]
                dropped = True
        # Saving one's own quick updates is no news.
        listed, listed_before = ({(v.id, v.chosen, v.name) for v in seen} for seen in (versions, before))
        return dropped or listed != listed_before

    def runs(self) -> list[Run]:
        """The saved runs, newest first."""
        return self._runs(select(table).order_by(table.c.id.desc()))

    def chosen(self, job: Job, family: Family | None = None) -> Run | None:
        """The run last trained or switched to, of one family or of any."""
        if loaded := self._loaded.get((job, family)):
            return loaded.run
        return self._read_chosen(job, family)

    def in_use(self, job: Job, family: Family | None = None) -> InUse | None:
        """The chosen run and its model, with its quick updates."""
        while (job, family) not in self._loaded:
            run = self._read_chosen(job, family)
            # If another program deletes the run just now, the next one is chosen.
            with suppress(DeletedRunError):
                self._loaded[job, family] = self._load_updated(run) if run else None
        return self._loaded[job, family]

    def load(self, run: Run) -> Model:
        """A run's model as it was trained."""
        query = select(weights.c.arrays).outerjoin_from(table, weights).where(table.c.id == run.id)
        if not (row := self._store.connection.execute(query).first()):
            raise DeletedRunError
        with self._store.trusting():
            return jobs.trainer(run.job, run.family).load(_unpacked(row.arrays or b""))

    def is_behind(self, run: Run) -> bool:
        return run.revision < self._store.state[run.job]

    def use(self, run: Run) -> None:
        self._update(run, chosen=new_ids(1)[0])

    def rename(self, run: Run, name: str) -> None:
        """Names a run, which no automatic one then replaces."""
        self._update(run, name=name.strip(), automatic=run.automatic and not name.strip())

    def delete(self, run: Run) -> None:
        with self._writing() as connection:
            self._drop(connection, table.c.id == run.id)
        self.refresh()

    def tagger(self, family: Family | None = None) -> SenseModel | None:
        found = self.in_use("senses", family)
        return cast(SenseModel, found.model) if found else None

    def cut_model(self, job: Job, family: Family | None = None) -> CutModel | None:
        found = self.in_use(job, family)
        return cast(CutModel, found.model) if found else None

    def chunker(self, family: Family | None = None) -> Cutter | None:
        return self._cutter(self.cut_model("chunks", family))

    def segmenter(self) -> Cutter:
        return self._cutter(self.cut_model("words")) or lexicon_cutter(self._store.lexicon.listing)

    def _cutter(self, model: CutModel | None) -> Cutter | None:
        return (lambda texts: model.cut(texts, self._store.lexicon.listing)) if model else None

    def _read_chosen(self, job: Job, family: Family | None) -> Run | None:
        families = [family] if family else jobs.FAMILIES
        query = select(table).where(table.c.job == job, table.c.family.in_(families))
        return next(iter(self._runs(query.order_by(table.c.chosen.desc()).limit(1))), None)

    def _load_updated(self, run: Run) -> InUse:
        if run.id not in self._updates:
            trained = self.load(run)
            query = select(quick_update).where(quick_update.c.run == run.id)
            if not (row := self._store.connection.execute(query).first()):
                return InUse(run, trained)
            from hualun.core.learning.senses.updates import QuickUpdates

            with self._store.trusting():
                load = jobs.trainer(run.job, run.family).load
                updates = QuickUpdates.load(cast(SenseModel, trained), _unpacked(row.arrays), load)
            self._updates[run.id], self._saved_updates[run.id] = (row.revision, updates), row.revision
        revision, updates = self._updates[run.id]
        return InUse(run._replace(updated=revision), updates.model)

    def _runs(self, query: Any) -> list[Run]:
        runs = []
        for row in self._store.connection.execute(query).mappings():
            values: dict[str, Any] = {name: value for name, value in row.items() if name != "chosen"}
            with self._store.trusting():
                runs.append(Run(**values)._replace(settings=Settings(**row["settings"])))
        return runs

    def _update(self, run: Run, **values: Any) -> None:
        with self._writing() as connection:
            if not connection.execute(table.update().where(table.c.id == run.id), values).rowcount:
                raise DeletedRunError
        self.refresh()

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._store.engine.connect() as connection, writing(connection):
            yield connection

    @staticmethod
    def _drop(connection: Connection, *which: Any) -> None:
        for part in (quick_update, weights):
            connection.execute(part.delete().where(part.c.run.in_(select(table.c.id).where(*which))))
        connection.execute(table.delete().where(*which))


def _packed(arrays: Arrays) -> bytes:
    np.savez(data := io.BytesIO(), allow_pickle=False, **arrays)
    return data.getvalue()


def _unpacked(data: bytes) -> Arrays:
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            return dict(arrays)
    except (BadZipFile, EOFError) as error:
        raise ValueError(error) from error
