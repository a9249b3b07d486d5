"""The saved runs in a project file: their records, their weights and their quick updates."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, func, select

from hualun.core.errors import HualunError
from hualun.core.i18n import count_of, tr
from hualun.core.learning import jobs
from hualun.core.learning.contract import Arrays, Family, Job, Settings
from hualun.core.learning.network.saved import packed, unpacked
from hualun.core.priority import without_giving_way
from hualun.db.ids import new_ids
from hualun.db.schema import quick_update, weights
from hualun.db.schema import run as table
from hualun.db.store.store import Store

_COMPARABLE_SHARE = 0.8
_HISTORY_STEP = 0.05
"""Of replaced runs whose sizes differ by less than this share, the history keeps one."""
_REPLACED = 0
"""In `chosen`, marks an automatic run that another has replaced. It stays only as history."""
_USABLE = table.c.chosen != _REPLACED
_VERSIONS = (
    select(table.c.id, table.c.chosen, table.c.name, quick_update.c.revision)
    .outerjoin(quick_update)
    .where(_USABLE)
)


@cache
def _last_chosen(job: Job, family: Family | None) -> Select[Any]:
    """The query for a job's chosen run. The window asks after every edit, so it is built once."""
    families = [family] if family else jobs.FAMILIES
    query = select(table).where(table.c.job == job, table.c.family.in_(families), _USABLE)
    return query.order_by(table.c.chosen.desc()).limit(1)


def chosen_family(connection: Connection, job: Job) -> Family | None:
    """The family of the run last trained or switched to."""
    query = select(table.c.family).where(table.c.job == job, _USABLE).order_by(table.c.chosen.desc())
    family: Family | None = connection.scalar(query.limit(1))
    return family


def is_much_smaller(size: int, other: int) -> bool:
    """Whether a model of this much data may be clearly worse than one of the other amount."""
    return size < _COMPARABLE_SHARE * other


class DeletedRunError(HualunError):
    """The run is no longer in the file, as when another program has deleted it."""

    def __init__(self) -> None:
        super().__init__(tr("That run has been deleted."))


class Run(NamedTuple):
    """A trained model's record."""

    job: Job
    family: Family
    settings: Settings
    scores: Mapping[str, float]
    curve: Sequence[Sequence[float | None]]
    """Each epoch's number, training loss and held-out loss."""
    size: int
    """How many words, trees or turns it learnt from."""
    revision: int
    automatic: bool = False
    name: str = ""
    at: int = 0
    id: int = 0
    updated: int = 0
    """The revision up to which quick updates have reached it."""

    @property
    def amount(self) -> str:
        if self.job == "layers":
            return count_of(self.size, "turn")
        return count_of(self.size, "tree" if self.job in ("chunks", "trees") else "word")

    @property
    def score_text(self) -> str:
        return tr(", ").join(f"{tr(name)} {score:.1f}%" for name, score in self.scores.items())

    @property
    def summary(self) -> str:
        if not self.scores:
            return tr("trained on {amount}", amount=self.amount)
        return tr("trained on {amount}; held out: {scores}", amount=self.amount, scores=self.score_text)


class Versions(NamedTuple):
    """As much of the saved runs as shows that they have changed."""

    listed: set[tuple[int, int, str]]
    """Each run's id, when it was last chosen, and its name."""
    updated: dict[int, int]
    """By run, the revision that its saved quick updates have reached; 0 if it has none."""


class SavedUpdates(NamedTuple):
    revision: int
    arrays: Arrays


class RunStore:
    """Reads and writes saved runs. Writing is safe on any thread; reading is for the project's own."""

    def __init__(self, store: Store) -> None:
        self._store = store
        store.expect_at_refresh(_VERSIONS)

    def newest_first(self) -> list[Run]:
        return self._runs(select(table).where(_USABLE).order_by(table.c.id.desc()))

    def history(self, job: Job) -> list[Run]:
        """A job's runs, oldest first, with those that have been replaced."""
        return self._runs(select(table).where(table.c.job == job).order_by(table.c.id))

    def before(self, run: Run) -> Run | None:
        """The last run of the same job that was trained before this one, and whose model is still kept."""
        query = select(table).join(weights).where(table.c.job == run.job, table.c.id < run.id)
        return next(iter(self._runs(query.order_by(table.c.id.desc()).limit(1))), None)

    def chosen(self, job: Job, family: Family | None) -> Run | None:
        return next(iter(self._runs(_last_chosen(job, family))), None)

    def versions(self) -> Versions:
        rows = self._store.connection.execute(_VERSIONS).all()
        return Versions(
            listed={(row.id, row.chosen, row.name) for row in rows},
            updated={row.id: row.revision or 0 for row in rows},
        )

    def weights(self, run: Run) -> Arrays:
        query = select(weights.c.arrays).outerjoin_from(table, weights).where(table.c.id == run.id)
        if not (row := self._store.connection.execute(query).first()):
            raise DeletedRunError
        with self._store.trusting():
            return unpacked(row.arrays or b"")

    def updates(self, run: Run) -> SavedUpdates | None:
        row = self._store.connection.execute(select(quick_update).where(quick_update.c.run == run.id)).first()
        with self._store.trusting():
            return SavedUpdates(row.revision, unpacked(row.arrays)) if row else None

    def add(self, run: Run, arrays: Arrays) -> Run:
        """Writes a run. An automatic one takes the place of the last, unless that had much more data."""
        run = run._replace(id=new_ids(1)[0], at=int(time.time()))
        row = run._asdict() | {"settings": asdict(run.settings)}
        data = packed(arrays)
        with self._writing() as connection:
            if run.automatic:
                self._replace_by(connection, run)
            connection.execute(table.insert(), row | {"chosen": _latest_choice(connection)})
            connection.execute(weights.insert(), {"run": run.id, "arrays": data})
        return run

    def set_updates(self, run_id: int, updates: SavedUpdates) -> None:
        """Replaces a run's quick updates, unless the run has been deleted."""
        if self._store.backend.shared:
            return  # each window learns from everybody's edits, and would only overwrite the others' updates
        row = {"run": run_id, "revision": updates.revision, "arrays": packed(updates.arrays)}
        with self._writing() as connection:
            if connection.scalar(select(table.c.id).where(table.c.id == run_id, _USABLE)):
                connection.execute(quick_update.delete().where(quick_update.c.run == run_id))
                connection.execute(quick_update.insert(), row)

    def choose(self, run: Run) -> None:
        self._update(run, chosen=_latest_choice(self._store.connection))

    def rename(self, run: Run, name: str) -> None:
        self._update(run, name=name, automatic=run.automatic and not name)

    def delete(self, run: Run) -> None:
        with self._writing() as connection:
            self._drop(connection, table.c.id == run.id)

    def _runs(self, query: Any) -> list[Run]:
        runs = []
        for row in self._store.connection.execute(query).mappings():
            values: dict[str, Any] = {name: value for name, value in row.items() if name != "chosen"}
            with self._store.trusting():
                runs.append(Run(**values)._replace(settings=Settings(**row["settings"])))
        return runs

    def _update(self, run: Run, **values: Any) -> None:
        with self._writing() as connection:
            if not connection.execute(table.update().where(table.c.id == run.id, _USABLE), values).rowcount:
                raise DeletedRunError

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        backend = self._store.backend
        with without_giving_way(), backend.engine.connect() as connection, backend.writing(connection):
            yield connection

    def _replace_by(self, connection: Connection, run: Run) -> None:
        """The last sense model is kept, to show what the new one changes. Older ones leave their scores."""
        self._drop_models(connection, table.c.job == run.job, ~_USABLE)
        alike = table.c.automatic, table.c.job == run.job, table.c.family == run.family
        last_size = 0
        history = select(table.c.id, table.c.size).where(*alike, ~_USABLE).order_by(table.c.size, table.c.id)
        for old in connection.execute(history).all():
            if old.size < last_size * (1 + _HISTORY_STEP):
                self._drop(connection, table.c.id == old.id)
            else:
                last_size = old.size
        outdated = table.update().where(*alike, table.c.size <= run.size / _COMPARABLE_SHARE)
        connection.execute(outdated, {"chosen": _REPLACED, "curve": []})
        if run.job != "senses":
            self._drop_models(connection, table.c.job == run.job, ~_USABLE)

    def _drop(self, connection: Connection, *which: Any) -> None:
        self._drop_models(connection, *which)
        connection.execute(table.delete().where(*which))

    @staticmethod
    def _drop_models(connection: Connection, *which: Any) -> None:
        for part in (quick_update, weights):
            connection.execute(part.delete().where(part.c.run.in_(select(table.c.id).where(*which))))


def _latest_choice(connection: Connection) -> int:
    """A value of `chosen` above all others, even if another computer's clock is ahead."""
    return max(new_ids(1)[0], (connection.scalar(select(func.max(table.c.chosen))) or 0) + 1)
