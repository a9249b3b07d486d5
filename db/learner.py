"""Learning as you work: decides what to learn next, and leaves it to the caller where that runs."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar, cast

from hualun.core.corpus import Listing
from hualun.core.errors import HualunError
from hualun.core.learning import jobs
from hualun.core.learning.contract import Family, Job, SenseModel, Settings, StepWatcher, finish
from hualun.core.one_core import one_core
from hualun.core.progress import report, stage
from hualun.db.api.learning.models import Attempt
from hualun.db.backend import TrainerBusyError
from hualun.db.history.notices import Change
from hualun.db.learning.runs import Run, is_much_smaller
from hualun.db.learning.snapshot import Snapshot
from hualun.db.project import Project

GROWTH = 0.1
"""A model is retrained once its data has changed in size by this share."""
_RECENT_TURNS = 12
_REHEARSED_TURNS = 40
_REPLAYED_TURNS = 200

Outcome = Callable[[], None]
"""Puts a lesson's result to use. Must be called on the project's own thread."""
Lesson = Callable[[], Outcome]
"""A retraining or a quick update, ready to be called on any thread."""
Value = TypeVar("Value")


class Learner:
    """Decides when to learn. Quick updates follow each confirmation; retraining follows growth or a pause."""

    def __init__(self, project: Project) -> None:
        self._project, self._models = project, project.models
        self._edited: dict[int, int] = {}
        """The turns last confirmed in, each with the revision of that."""
        self._rehearsal_pool: list[int] | None = None
        self._listing: Listing = {}
        """A copy of the lexicon's for quick updates, kept until an entry changes."""
        self._retagged = 0
        """The last revision that changed a tag."""
        self._layer_sizes: dict[int, int] = {}
        """What the layers were last trained on. Not every confirmed turn is an example."""
        self._random = random.Random(0)
        project.subscribe(self._note_change)

    def family(self, job: Job) -> Family:
        """The family of the job's next automatic training."""
        return self._models.families.to_retrain(job, self._models.chosen(job))

    def amount(self, job: Job) -> int:
        """How many words, trees or turns there are for the job to learn from."""
        if job == "layers":
            return sum(self._models.layers.sizes().values())
        counts = self._project.counts
        return {"senses": counts.confirmed, "chunks": counts.trees, "words": counts.segmented}[
            jobs.data_of(job)
        ]

    def due(self, paused: bool = False) -> Job | None:
        """The first job that needs retraining. While the user has `paused`, any that is behind does.

        On a server none does while somebody is training, since everybody gets that model.
        """
        job = self._first_due(paused)
        return None if job and self._models.trainer() else job

    def _first_due(self, paused: bool) -> Job | None:
        for job in filter(self.amount, jobs.JOBS):
            if not (run := self._models.chosen(job)):
                return job
            # Counting from an attempt that lost keeps it from being made again on the same data.
            if attempt := self._models.lost_attempt(run):
                run = run._replace(revision=attempt.revision, size=attempt.size)
            elif run.family == "default" and self.family(job) == "pretrained":
                return job
            if job == "layers" and self._layers_have_grown():
                return job
            grown = job != "layers" and abs(self.amount(job) - run.size) >= GROWTH * run.size
            retagged = job == "senses" and run.revision < self._retagged
            if self._models.is_behind(run) and (paused or grown or retagged):
                return job
        return None

    def retraining(
        self, job: Job, family: Family | None = None, on_step: StepWatcher | None = None
    ) -> Lesson:
        """A full training. Unless a family is asked for, the run is automatic and yields to a better one."""
        models, automatic = self._models, family is None
        chosen = family or self.family(job)
        settings, size = models.settings(job, chosen), self.amount(job)
        compares = self._comparison(job, chosen, settings) if automatic and job != "layers" else None
        last = models.chosen(job)
        unchanged = bool(automatic and last and (last.family, last.settings) == (chosen, settings))
        read = models.reader(job, reuse=unchanged)
        layer_sizes = models.layers.sizes() if job == "layers" else {}

        @one_core()
        def learn() -> Outcome:
            data = read()
            if compares:
                with stage(0, 0.5):
                    if kept := compares(data):
                        return lambda: models.keep(kept, Attempt(data.revision, size))
            with stage(0.5 if compares else 0, 1):
                run, model = finish(models.fit(job, chosen, settings, data), on_step)
            report(1)
            run = models.save(run._replace(automatic=automatic), model)
            self._rehearsal_pool = None

            def adopt() -> None:
                models.adopt(run, model)
                self._layer_sizes |= layer_sizes
                if not automatic:
                    models.families.note_choice(run)

            return adopt

        def learn_alone() -> Outcome:
            try:
                with models.training():
                    return learn()
            except TrainerBusyError:
                if not automatic:
                    raise
                return lambda: None

        return learn_alone

    def update(self) -> Lesson | None:
        """A quick update of the sense model with any turns confirmed since it last learnt."""
        if not self._edited or not (in_use := self._models.in_use("senses")):
            return None
        run, model = in_use
        learnt = max(run.revision, run.updated)
        recent = [turn for turn, revision in self._edited.items() if revision > learnt]
        if not recent:
            return None
        return self._updating(run._replace(updated=self._project.revision), cast(SenseModel, model), recent)

    def _layers_have_grown(self) -> bool:
        """Each layer counts by itself, so that a new one is learnt from its first turns."""
        learnt = {layer: model.size for layer, model in self._models.sound_layer_models().items()}
        sizes = self._models.layers.sizes().items() - self._layer_sizes.items()
        return any(abs(size - learnt.get(layer, 0)) >= GROWTH * learnt.get(layer, 0) for layer, size in sizes)

    def _comparison(
        self, job: Job, family: Family, settings: Settings
    ) -> Callable[[Snapshot], Run | None] | None:
        """A test that gives the run in use if it should stay; None where a new run cannot be clearly worse.

        It can be worse if it has much less data, and must then win. With other settings, it must not lose.
        """
        if not (run := self._models.chosen(job)):
            return None
        shrunk = is_much_smaller(self.amount(job), run.size)
        # The families' settings differ anyway.
        changed = family == run.family and replace(settings, seed=run.settings.seed) != run.settings
        if not shrunk and not changed:
            return None
        # Quick updates have seen the turns that the test is made on.
        updates = self._models.updates(run)
        try:
            trained = updates.trained if updates else self._models.load(run)
        except HualunError:
            # A model that cannot be loaded is not worth keeping.
            return None

        def test(data: Snapshot) -> Run | None:
            result = self._models.compare(run, trained, family, settings, data)
            stays = not result.new_is_clearly_better if shrunk else result.old_is_clearly_better
            return run if stays else None

        return test

    def _updating(self, run: Run, model: SenseModel, recent: Sequence[int]) -> Lesson:
        from hualun.core.learning.senses.updates import QuickUpdates, confirmations

        listing = self._listing = self._listing or dict(self._project.lexicon.listing)
        models, edited = self._models, list(self._edited)
        last = models.updates(run) or QuickUpdates(model, model, {})

        @one_core()
        def learn() -> Outcome:
            confirmed = confirmations(models.corpus(recent))
            now = {turn: confirmed.get(turn, set()) for turn in recent}
            taught = _latest(last.taught, now, _REPLAYED_TURNS)
            start, turns = model, recent
            if any(not last.taught.get(turn, set()) <= words for turn, words in now.items()):
                # An update cannot be unlearnt, so after an undo or a correction all of them are made anew.
                start, turns = last.trained, list(taught)
            pool = self._rehearsal_pool = self._rehearsal_pool or models.confirmed_turns()
            others = {*self._random.sample(pool, min(len(pool), _REHEARSED_TURNS)), *edited} - set(turns)
            new = jobs.training_turns("senses", models.corpus(turns))
            rehearsed = jobs.training_turns("senses", models.corpus(sorted(others)))
            report(0)
            updated = start.update(new, rehearsed, listing) if len(new) else start

            def adopt() -> None:
                # A retraining that ended meanwhile has the better model.
                if models.tagger() is model:
                    models.adopt_updates(run, QuickUpdates(last.trained, updated, taught))

            return adopt

        return learn

    def _note_change(self, change: Change) -> None:
        if change.forms or change.tags or change.everything:
            self._listing = {}
        if "senses" not in change.jobs:
            return
        revision = self._project.revision
        if change.tags:
            self._retagged = revision
        turns = sorted(change.turns)[-_RECENT_TURNS:]
        self._edited = _latest(self._edited, dict.fromkeys(turns, revision), _RECENT_TURNS)


def _latest(older: dict[int, Value], newer: dict[int, Value], count: int) -> dict[int, Value]:
    """The `count` turns that were set last, oldest first."""
    items = [(turn, value) for turn, value in older.items() if turn not in newer] + list(newer.items())
    return dict(items[-count:])
