"""How many planted wrong tags the review queue holds, when it is as long as 5% of the words."""

import json
import random
from argparse import ArgumentParser
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits

from benchmarks.common import corpus_file, print_table, timed
from hualun.core.turns import Place
from hualun.db import Project

PLANTED, QUEUE, TARGET = 0.02, 0.05, 75


def plant(project: Project, seed: int) -> dict[Place, tuple[str, str]]:
    """Gives random words another of their listed senses, and returns their right ones."""
    chance, lexicon = random.Random(seed), project.lexicon
    ambiguous = [
        (Place(turn.id, at), form, (word.pos, word.sem))
        for turn in project.turns.many(project.turns.ids())
        for at, (word, form) in enumerate(zip(turn.words, turn.forms, strict=True))
        if word.confirmed and len(lexicon.listed(form)) > 1
    ]
    chosen = chance.sample(ambiguous, round(PLANTED * project.counts.words))
    wrong = {
        place: chance.choice([(s.pos, s.sem) for s in lexicon.listed(form) if (s.pos, s.sem) != right])
        for place, form, right in chosen
    }
    project.words.tag(wrong)
    return {place: right for place, _, right in chosen}


def trial(project: Project, seed: int) -> dict[str, float]:
    """In percent. The queue is the one that users get, with its cuts and its doubts about unplanted tags."""
    right = plant(project, seed)
    queue, seconds = timed(lambda: project.review.suspects(int(QUEUE * project.counts.words)))
    project.undo()
    found = [s for s in queue if s.found.tags and s.place in right]
    return {
        "found": 100 * len(found) / len(right),
        "planted_in_first_100": sum(suspect in found for suspect in queue[:100]),
        "right_fix": 100 * sum(s.proposed.tags[0] == right[s.place] for s in found) / max(len(found), 1),
        "queue": 100 * len(queue) / project.counts.words,
        "seconds": seconds,
    }


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="review", description=__doc__)
    parser.add_argument("corpora", nargs="*", default=["cantonese"])
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    given = parser.parse_args(arguments)
    results = {}
    for name in given.corpora:
        with (
            TemporaryDirectory() as folder,
            Project.create(Path(folder, "p.hualun")) as project,
            threadpool_limits(1),
        ):
            project.import_file(corpus_file(f"{name}/train.txt"))
            trials = [trial(project, seed) for seed in given.seeds]
        results[name] = {key: round(mean(t[key] for t in trials), 1) for key in trials[0]}
        results[name]["found_at_worst"] = round(min(t["found"] for t in trials), 1)
    headings = [key.replace("_", " ") for key in results[given.corpora[0]]]
    print_table([["corpus", *headings], *([name, *map(str, row.values())] for name, row in results.items())])
    print(json.dumps({"target": TARGET, **results}))
