"""Which model does which job, and what it trains on."""

from importlib import import_module

import numpy as np

from hualun.core.corpus import Corpus
from hualun.core.i18n import mark
from hualun.core.learning.contract import Family, Job, Trainer

JOBS: tuple[Job, ...] = ("senses", "chunks", "words", "trees", "layers")
FAMILIES: tuple[Family, ...] = ("default", "pretrained", "paper")
TITLES: dict[Job | Family, str] = {
    "senses": mark("senses"),
    "chunks": mark("chunks"),
    "words": mark("segmentation"),
    "trees": mark("trees"),
    "layers": mark("layers"),
    "default": mark("default"),
    "pretrained": mark("pretrained"),
    "paper": mark("paper"),
}

# Named rather than imported, so that a command loads only the model it uses.
_TRAINERS: dict[tuple[Job, Family], tuple[str, str]] = {
    ("senses", "default"): ("senses.default", "TRAINER"),
    ("senses", "paper"): ("senses.paper", "TRAINER"),
    ("chunks", "default"): ("characters.default", "CHUNKS"),
    ("chunks", "paper"): ("characters.paper", "TRAINER"),
    ("words", "default"): ("characters.default", "WORDS"),
    ("trees", "default"): ("trees.training", "DEFAULT"),
    ("trees", "pretrained"): ("trees.training", "PRETRAINED"),
    ("senses", "pretrained"): ("senses.pretrained", "TRAINER"),
    ("chunks", "pretrained"): ("characters.pretrained", "CHUNKS"),
    ("words", "pretrained"): ("characters.pretrained", "WORDS"),
    ("layers", "default"): ("layers.training", "DEFAULT"),
    ("layers", "pretrained"): ("layers.training", "PRETRAINED"),
}


def jobs_of(family: Family) -> list[Job]:
    """The jobs that a family has models for. The papers have only `senses` and `chunks`."""
    return [job for job in JOBS if (job, family) in _TRAINERS]


def trainer(job: Job, family: Family) -> Trainer:
    module, name = _TRAINERS[job, family]
    found: Trainer = getattr(import_module(f"hualun.core.learning.{module}"), name)
    return found


def data_of(job: Job) -> Job:
    """The job whose data this one learns from. The chunker and the parser both learn from complete trees."""
    return "chunks" if job == "trees" else job


def training_turns(job: Job, corpus: Corpus) -> Corpus:
    """The turns that have something confirmed for this job."""
    if data_of(job) == "chunks":
        return corpus.take(np.flatnonzero([tree is not None for tree in corpus.trees]))
    if job == "senses":
        corpus = corpus.without_untagged_marks()
    return corpus.take(corpus.turns_with(corpus.confirmed if job == "senses" else corpus.segmented))


def trainable(family: Family, corpus: Corpus) -> list[Job]:
    """The jobs that learn from a corpus, and find something in this one."""
    return [job for job in jobs_of(family) if job != "layers" and len(training_turns(job, corpus))]
