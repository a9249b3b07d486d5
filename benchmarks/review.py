"""How many planted wrong tags the review queue finds, and how many of its suspects are false alarms."""

import json
import random
from argparse import ArgumentParser
from itertools import accumulate
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import perf_counter

from threadpoolctl import threadpool_limits

from benchmarks.support.common import corpus_file, print_table
from hualun.core.learning.contract import Family, finish
from hualun.core.tags import TagPair
from hualun.core.turns import Place
from hualun.db import Project

PLANTED, QUEUE, TARGET = 0.02, 0.05, 75


def plant(project: Project, seed: int) -> dict[Place, TagPair]:
    """Gives random words another of their listed senses, and returns their right ones."""
    chance, lexicon = random.Random(seed), project.lexicon
    ambiguous = [
        (Place(turn.id, at), form, word.pair)
        for turn in project.turns.many(project.turns.ids())
        for at, (word, form) in enumerate(zip(turn.words, turn.forms, strict=True))
        if word.confirmed and len(lexicon.listed(form)) > 1
    ]
    chosen = chance.sample(ambiguous, round(PLANTED * project.counts.words))
    wrong = {
        place: chance.choice([sense.pair for sense in lexicon.listed(form) if sense.pair != right])
        for place, form, right in chosen
    }
    project.words.tag(wrong)
    return {place: right for place, _, right in chosen}


def trial(project: Project, seed: int) -> dict[str, float]:
    """In percent. The queues are those that users get, with cuts and doubts about unplanted tags."""
    right, start = plant(project, seed), perf_counter()
    rounds = project.review.rounds(int(QUEUE * project.counts.words), unlikely=True)
    first = next(rounds)
    first_seconds = perf_counter() - start
    *_, queue = first, *rounds
    seconds = perf_counter() - start
    project.undo()
    found = [suspect for suspect in queue if suspect.found.tags and suspect.place in right]
    likely, shown = sum(suspect.likely for suspect in found), sum(suspect.likely for suspect in queue)
    return {
        "precision": 100 * likely / max(shown, 1),
        "recall": 100 * likely / len(right),
        "found": 100 * len(found) / len(right),
        "right_fix": 100 * sum(s.proposed.tags == (right[s.place],) for s in found) / max(len(found), 1),
        "first_seconds": first_seconds,
        "seconds": seconds,
    }


def measure(file: str, family: Family, seeds: list[int], words: int | None) -> dict[str, float]:
    with TemporaryDirectory() as folder, Project.create(Path(folder, "p.hualun")) as project:
        lines = corpus_file(file).read_text("utf-8").splitlines()
        sizes = accumulate(len(line.split()) for line in lines)
        kept = [line for line, size in zip(lines, sizes, strict=True) if not words or size <= words]
        (text := Path(folder, "corpus.txt")).write_text("\n".join(kept), "utf-8")
        project.import_file(text)
        if family != "default":
            finish(project.models.train("senses", family))
        untouched = project.review.suspects(unlikely=True)
        trials = [trial(project, seed) for seed in seeds]
        return {
            "words": project.counts.words,
            "untouched_shown": sum(suspect.likely for suspect in untouched),
            "untouched_all": len(untouched),
            **{key: round(mean(each[key] for each in trials), 1) for key in trials[0]},
        }


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="review", description=__doc__)
    parser.add_argument("corpora", nargs="*", default=["cantonese"])
    parser.add_argument("--file", choices=["train", "test"], default="train")
    parser.add_argument("--model", choices=["default", "pretrained"], default="default")
    parser.add_argument("--words", type=int, help="use only the first so many")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    given = parser.parse_args(arguments)
    with threadpool_limits(1):
        results = {
            name: measure(f"{name}/{given.file}.txt", given.model, given.seeds, given.words)
            for name in given.corpora
        }
    headings = [key.replace("_", " ") for key in results[given.corpora[0]]]
    print_table([["corpus", *headings], *([name, *map(str, row.values())] for name, row in results.items())])
    print(json.dumps({"target": TARGET, **results}))
