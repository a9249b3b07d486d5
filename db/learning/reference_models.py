"""Reads a reference, and trains its models or finds them in the user's cache."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple, cast
from zipfile import BadZipFile

import numpy as np
from sqlalchemy import select

from hualun.core import presets, progress
from hualun.core.corpus import Corpus
from hualun.core.errors import HualunError
from hualun.core.formats import files
from hualun.core.learning import jobs
from hualun.core.learning.contract import Arrays, CutModel, Family, Job, Model, SenseModel, finish
from hualun.core.learning.layers.examples import LayerExamples
from hualun.core.lexicon import Lexicon
from hualun.core.suggest import starter_reference
from hualun.core.suggest.reference import Reference
from hualun.db import schema
from hualun.db.learning import snapshot
from hualun.db.learning.layer_data import read_examples
from hualun.db.sqlite.backend import visiting
from hualun.db.store import rows

_JOBS: tuple[Job, ...] = ("senses", "words")
_MOST_CACHED = 16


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
    version: str
    corpus: Callable[[], Corpus]
    treebank: Callable[[], Corpus]
    layers: Callable[[], list[LayerExamples]]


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
    stamp = f"{version('hualun')} {source.version}"
    models, cached_stamp = _read_cache(source, family)
    ready = cached_stamp == stamp
    if train and not ready:
        models, ready = _train(source, family), True
        _write_cache(_cache_file(source, family), models, stamp)
    elif not models and family != "default":
        models, _ = _read_cache(source, "default")
    tagger, segmenter = (
        cast(SenseModel | None, models.get("senses")),
        cast(CutModel | None, models.get("words")),
    )
    return Loaded(replace(source.reference, tagger=tagger, segmenter=segmenter), family if ready else "")


def lend(path: Path | None, job: Job, family: Family) -> Lent:
    """The model for `trees` or `layers`. Each is trained and cached by itself, when it is first wanted."""
    from hualun.core.learning.layers.model import LayerData

    source = _read_project(path) if path else _read_starter()
    cached = source._replace(identity=f"{source.identity} {job}")
    stamp = f"{version('hualun')} {source.version}"
    models, cached_stamp = _read_cache(cached, family)
    cached_stamp, _, cached_size = cached_stamp.rpartition(" ")
    if cached_stamp == stamp:
        return Lent(source.reference, models.get(job), int(cached_size))
    data: Corpus | LayerData
    if job == "layers":
        data = LayerData([each for each in source.layers() if each.has_labels], {}, {})
    else:
        data = jobs.training_turns(job, source.treebank())
    size, trainer = data.size if isinstance(data, LayerData) else len(data), jobs.trainer(job, family)
    listing = source.reference.lexicon.listing
    models = {job: finish(trainer.train(data, listing, trainer.defaults)).model} if size else {}
    _write_cache(_cache_file(cached, family), models, f"{stamp} {size}")
    return Lent(source.reference, models.get(job), size)


def _read_starter() -> _Source:
    identity = f"starter {presets.starter_digest()}"
    starter = starter_reference
    return _Source(
        starter.reference(), identity, "", starter.corpus, starter.treebank, starter.layer_examples
    )


def _read_project(path: Path) -> _Source:
    with visiting(path) as connection:
        tags = rows.read_tags(connection)
        lexicon = Lexicon(tags, rows.read_senses(connection, tags))
        uses: dict[int, int] = dict(connection.execute(select(schema.sense_count)).all())
        revision = connection.scalar(select(schema.state.c.revision))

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
    return _Source(Reference(path.stem, lexicon, uses), identity, str(revision), corpus, treebank, layers)


def _train(source: _Source, family: Family) -> dict[Job, Model]:
    corpus, models = source.corpus(), {}
    for index, job in enumerate(_JOBS):
        if len(turns := jobs.training_turns(job, corpus)):
            trainer = jobs.trainer(job, family)
            with progress.part(index, len(_JOBS)):
                models[job] = finish(
                    trainer.train(turns, source.reference.lexicon.listing, trainer.defaults)
                ).model
    return models


def _cache_file(source: _Source, family: Family) -> Path:
    from platformdirs import user_cache_path

    name = sha256(source.identity.encode(errors="replace")).hexdigest()[:32]
    return user_cache_path("hualun", appauthor=False) / "references" / f"{name} {family}.npz"


def _read_cache(source: _Source, family: Family) -> tuple[dict[Job, Model], str]:
    """The cached models and their stamp. A file that is missing or unreadable has none."""
    unreadable = suppress(OSError, ValueError, KeyError, EOFError, BadZipFile)
    with (
        unreadable,
        _cache_file(source, family).open("rb") as file,
        np.load(file, allow_pickle=False) as saved,
    ):
        models = {}
        for job in jobs.JOBS:
            prefix = f"{job}:"
            if arrays := {
                name.removeprefix(prefix): saved[name] for name in saved if name.startswith(prefix)
            }:
                models[job] = jobs.trainer(job, family).load(arrays)
        return models, str(saved["stamp"])
    return {}, ""


def _write_cache(path: Path, models: dict[Job, Model], stamp: str) -> None:
    """Where the cache cannot be written, the models are trained again next time."""
    arrays: Arrays = {"stamp": np.array(stamp)}
    for job, model in models.items():
        arrays |= {f"{job}:{name}": values for name, values in model.arrays().items()}
    np.savez(data := io.BytesIO(), allow_pickle=False, **arrays)
    with suppress(OSError, HualunError):
        # The models tell of the reference's text, so the folder is the user's alone.
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        files.write_file(path, data.getvalue())
        for old in sorted(path.parent.glob("*.npz"), key=lambda each: each.stat().st_mtime)[:-_MOST_CACHED]:
            old.unlink()
