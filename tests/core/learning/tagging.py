from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import pairwise

import numpy as np

from hualun.core.corpus import Corpus
from hualun.core.learning import jobs
from hualun.core.learning.contract import finish

_IDS = {"": 0}


def pair(tags):
    """The ids of "pos/sem" or "pos". They are large, as a project's are."""
    return tuple(_IDS.setdefault(tag, 2**60 + len(_IDS)) for tag in [*tags.split("/"), ""][:2])


def corpus_of(*turns):
    words, forms = [word.partition("/") for turn in turns for word in turn.split()], {}
    form = np.array([forms.setdefault(form, len(forms)) for form, _, _ in words], np.int64)
    pos, sem = np.array([pair(tags) for _, _, tags in words], np.int64).reshape(-1, 2).T
    lengths, ids = np.array([len(turn.split()) for turn in turns], np.int64), np.arange(len(turns))
    return Corpus(
        list(forms), form, pos, sem, np.ones(len(form), bool), lengths, ids, ids, [None] * len(turns)
    )


def listing_of(*turns):
    listing = {}
    for form, _, tags in (word.partition("/") for turn in turns for word in turn.split()):
        if tags and pair(tags) not in listing.get(form, ()):
            listing[form] = (*listing.get(form, ()), pair(tags))
    return listing


@cache
def starter():
    lines = (files("hualun.resources.starter") / "dialogs.txt").read_text("utf-8").splitlines()
    return [line.split(maxsplit=1)[1] for line in lines if line and not line.startswith("#")]


def bare(turn):
    return " ".join(word.partition("/")[0] for word in turn.split())


def training(family, turns, listing=None, **changes):
    trainer = jobs.trainer("senses", family)
    listing = listing_of(*turns) if listing is None else listing
    return trainer.train(corpus_of(*turns), listing, replace(trainer.defaults, **changes))


def train(family, turns, listing=None, **changes):
    return finish(training(family, turns, listing, **changes)).model


@cache
def trained(family):
    """On the first 300 starter turns, with the lexicon of them all."""
    return finish(training(family, starter()[:300], listing_of(*starter())))


def options(model, turn, listing, guesses=0):
    """For each word, the chance of each of its candidates, in their order."""
    ranking = model.rank(corpus_of(turn), listing, guesses)
    pairs = zip(ranking.pos.tolist(), ranking.sem.tolist(), strict=True)
    rows = list(zip(pairs, ranking.probability.tolist(), strict=True))
    return [dict(rows[start:end]) for start, end in pairwise(ranking.starts.tolist())]


def chosen(model, turn, listing):
    return [next(iter(word)) for word in options(model, turn, listing)]


def same(first, second):
    return first.keys() == second.keys() and all(np.array_equal(first[name], second[name]) for name in first)
