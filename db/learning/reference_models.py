"""Reads a reference, and trains its models or finds them in the user's cache."""

from collections.abc import Callable
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple, cast

from sqlalchemy import select

from hualun.core import presets, progress
from hualun.core.corpus import Corpus
from hualun.core.learning import jobs
from hualun.core.learning.contract import CutModel, Family, Job, Model, SenseModel, finish
from hualun.core.learning.layers.examples import LayerExamples
from hualun.core.lexicon import Lexicon
from hualun.core.suggest import starter_reference
from hualun.core.suggest.reference import Reference
from hualun.db import schema
from hualun.db.learning import snapshot
from hualun.db.learning.layer_data import read_examples
from hualun.db.learning.reference_cache import CachedModels, CacheFile
from hualun.db.opening import visiting
from hualun.db.store import rows

_JOBS: tuple[Job, ...] = ("senses", "words")
_SECRET_TURNS = 20


class Loaded(NamedTuple):
    """A reference with such models as there are."""

    reference: Reference
    family: str
    """That of its models, or empty if they have not learnt its present contents."""

    def is_ready(self, family: Family) -> bool:
        return self.family == family


class _Source(NamedTuple):
    """A reference as read, without models."""

    reference: Reference
    identity: str
    """Stays the same for as long as its tag ids keep their meaning."""
    revision: int
    secret: str
    """What only the reference itself can tell, and an edit seldom changes."""
    corpus: Callable[[], Corpus]
    treebank: Callable[[], Corpus]
    layers: Callable[[], list[LayerExamples]]

    @property
    def stamp(self) -> str:
        return f"{version('hualun')} {self.revision}"

    def cache(self, family: Family, job: Job | None = None) -> CacheFile:
        """That of one job's model, or else of the tagger and the segmenter."""
        return CacheFile(f"{self.identity} {job}", family, self.secret)


class Lent(NamedTuple):
    """A reference's parser, or its layers' models."""

    reference: Reference
    model: Model | None
    """None if the reference has nothing to learn it from."""
    size: int
    """How many trees or turns it learnt from."""


def load(path: Path | None, family: Family, train: bool) -> Loaded:
    """A project as a reference, or with no path the starter. Without `train`, any cached models will do."""
    source = _read_project(path) if path else _read_starter()
    cached = source.cache(family).read()
    if train and cached.stamp != source.stamp:
        source.cache(family).write(cached := CachedModels(_train(source, family), source.stamp))
    models = cached.models or source.cache("default").read().models
    tagger = cast(SenseModel | None, models.get("senses"))
    segmenter = cast(CutModel | None, models.get("words"))
    reference = replace(source.reference, tagger=tagger, segmenter=segmenter)
    return Loaded(reference, family if cached.stamp == source.stamp else "")


def lend(path: Path | None, job: Job, family: Family) -> Lent:
    """The model for `trees` or `layers`. Each is trained and cached by itself, when it is first wanted."""
    from hualun.core.learning.layers.model import LayerData

    source = _read_project(path) if path else _read_starter()
    cached = source.cache(family, job).read()
    if cached.stamp != source.stamp:
        data: Corpus | LayerData
        if job == "layers":
            data = LayerData([each for each in source.layers() if each.has_labels], {}, {})
        else:
            data = jobs.training_turns(job, source.treebank())
        size = data.size if isinstance(data, LayerData) else len(data)
        cached = CachedModels({job: _trained(source, job, family, data)} if size else {}, source.stamp, size)
        source.cache(family, job).write(cached)
    return Lent(source.reference, cached.models.get(job), cached.size)


def _read_starter() -> _Source:
    identity = f"starter {presets.starter_digest()}"
    starter = starter_reference
    return _Source(
        starter.reference(), identity, 0, "", starter.corpus, starter.treebank, starter.layer_examples
    )


def _read_project(path: Path) -> _Source:
    with visiting(path) as connection:
        tags = rows.read_tags(connection)
        lexicon = Lexicon(tags, rows.read_senses(connection, tags))
        uses: dict[int, int] = dict(connection.execute(select(schema.sense_count)).all())
        revision = connection.scalar(select(schema.state.c.revision)) or 0
        oldest = select(schema.turn.c.id, schema.turn.c.text).order_by(schema.turn.c.id).limit(_SECRET_TURNS)
        secret = " ".join(f"{row.id} {row.text}" for row in connection.execute(oldest))

    def corpus() -> Corpus:
        with visiting(path) as connection:
            return snapshot.read_corpus(connection, None)

    def treebank() -> Corpus:
        with visiting(path) as connection:
            return snapshot.read_corpus(connection, None, tags)

    def layers() -> list[LayerExamples]:
        with visiting(path) as connection:
            return [read_examples(connection, tags, each) for each in tags.layers.values() if each.labelled]

    # Ids differ between projects, so they tell when another one has taken this one's place.
    identity = f"{path} {min(tags.by_id, default=0)}"
    reference = Reference(path.stem, lexicon, uses)
    return _Source(reference, identity, revision, secret, corpus, treebank, layers)


def _train(source: _Source, family: Family) -> dict[Job, Model]:
    corpus, models = source.corpus(), {}
    for index, job in enumerate(_JOBS):
        if len(turns := jobs.training_turns(job, corpus)):
            with progress.part(index, len(_JOBS)):
                models[job] = _trained(source, job, family, turns)
    return models


def _trained(source: _Source, job: Job, family: Family, data: object) -> Model:
    trainer = jobs.trainer(job, family)
    return finish(trainer.train(data, source.reference.lexicon.listing, trainer.defaults)).model
