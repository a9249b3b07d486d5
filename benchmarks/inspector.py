"""How often a planted wrong tag is among the first three examples for a suggestion that it flips."""

import json
import random
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.support.common import corpus_file, print_table
from hualun.core.learning.contract import Family, finish
from hualun.core.learning.jobs import FAMILIES
from hualun.core.tags import TagPair
from hualun.core.turns import Place, Status, Turn
from hualun.db import Project

SHOWN, TARGET = 3, 80


class Plant(NamedTuple):
    place: Place
    pair: TagPair


class Case(NamedTuple):
    """A suggestion that a planted tag flipped."""

    shown: bool
    crowded: bool
    """Whether the word has more uses in that sense than are shown, so that their order decides."""


def plant(project: Project, seed: int) -> dict[str, Plant]:
    """Gives one random use of each ambiguous word another of its listed senses."""
    chance, uses = random.Random(seed), {}
    for turn in project.turns.many(project.turns.ids()):
        for at, (word, form) in enumerate(zip(turn.words, turn.forms, strict=True)):
            others = [sense.pair for sense in project.lexicon.listed(form) if sense.pair != word.pair]
            if word.confirmed and others:
                uses.setdefault(form, []).append(Plant(Place(turn.id, at), chance.choice(others)))
    plants = {form: chance.choice(choices) for form, choices in uses.items()}
    project.words.tag(dict(plants.values()))
    return plants


def without_tags(turn: Turn) -> Turn:
    words = tuple(word._replace(pos="", sem="", status=Status.SEGMENTED) for word in turn.words)
    return turn._replace(words=words, id=0)


def suggestions(project: Project, family: Family, turns: list[Turn]) -> list[list[TagPair]]:
    finish(project.models.train("senses", family))
    return project.suggester().best(turns)


def cases(project: Project, family: Family, gold: list[Turn], seeds: list[int]) -> Iterator[Case]:
    """A flip is a use of a planted word whose suggestion was right, and is now the planted sense."""
    turns = [without_tags(turn) for turn in gold]
    before = suggestions(project, family, turns)
    for seed in seeds:
        plants = plant(project, seed)
        after, suggester = suggestions(project, family, turns), project.suggester()
        for turn, right, olds, news in zip(turns, gold, before, after, strict=True):
            for at, form in enumerate(turn.forms):
                if (planted := plants.get(form)) and right.words[at].pair == olds[at] != news[
                    at
                ] == planted.pair:
                    examples = project.inspector.examples(turn, at, planted.pair, suggester=suggester)
                    uses = project.uses[project.lexicon.find(form, *planted.pair).id]
                    yield Case(planted.place in [each.place for each in examples[:SHOWN]], uses > SHOWN)
        project.undo()


def load(project: Project, name: str, tuning: bool) -> list[Turn]:
    """Fills the project with the turns to learn from, and returns those to test on."""
    project.import_file(corpus_file(f"{name}/train.txt" if tuning else f"{name}/test.txt"))
    turns = project.turns.many(project.turns.ids())
    if not tuning:
        project.undo()
        project.import_file(corpus_file(f"{name}/train.txt"))
        return turns
    unseen = turns[-len(turns) // 4 :]
    with project.edit("Hold out"):
        for turn in unseen:
            project.turns.delete(turn.id)
    return unseen


def measure(name: str, family: Family, seeds: list[int], tuning: bool) -> dict[str, float]:
    with TemporaryDirectory() as folder, Project.create(Path(folder, "p.hualun")) as project:
        gold = load(project, name, tuning)
        found = list(cases(project, family, gold, seeds))
    crowded = [case for case in found if case.crowded]
    return {
        "flips": len(found),
        "shown": _percent(found),
        "crowded_flips": len(crowded),
        "crowded_shown": _percent(crowded),
    }


def _percent(found: list[Case]) -> float:
    return round(100 * sum(case.shown for case in found) / max(len(found), 1), 1)


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="inspector", description=__doc__)
    parser.add_argument("corpora", nargs="*", default=["wiki", "cantonese"])
    parser.add_argument("--model", choices=FAMILIES, default="default")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--tuning", action="store_true", help="test on the last quarter of the training file")
    given = parser.parse_args(arguments)
    results = {name: measure(name, given.model, given.seeds, given.tuning) for name in given.corpora}
    headings = [key.replace("_", " ") for key in results[given.corpora[0]]]
    print_table([["corpus", *headings], *([name, *map(str, row.values())] for name, row in results.items())])
    print(json.dumps({"target": TARGET, **results}))
