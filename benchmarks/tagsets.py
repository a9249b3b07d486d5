"""What a thesaurus costs in training, suggesting and review, if the corpus uses none of its classes."""

import json
import random
import resource
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.support.common import print_table
from hualun.core.learning.contract import finish
from hualun.db import Project

TARGET = 2
JOBS: dict[str, Callable[[Project], object]] = {
    "training": lambda project: finish(project.models.train("senses", "default")),
    "suggesting": lambda project: project.suggester().suggest(project.turns.many(project.turns.ids())),
    "review": lambda project: project.review.suspects(),
}


def make_project(path: Path, classes: int, words_a_class: int) -> None:
    """The starter, with a thesaurus of made-up words that also gives each word of the corpus a sense."""
    chance = random.Random(0)
    with Project.create(path, starter=True) as project:
        known = list(project.lexicon.listing)
        coined = (chance.choice(known) + chance.choice(known) for _ in range(classes * words_a_class))
        forms = [*known, *coined] if classes else []
        rows = [f"{form},{chance.choice('nnva')},class{n % classes}\n" for n, form in enumerate(forms)]
        if rows:
            (table := path.with_suffix(".csv")).write_text("".join(["word,pos,sem\n", *rows]), "utf-8")
            project.import_file(table)


def measure(path: Path, job: str) -> dict[str, float]:
    """The job's processor time, with the opening of the project, and the peak memory of its process."""
    start = time.process_time()
    with Project(path) as project:
        JOBS[job](project)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    return {"seconds": time.process_time() - start, "megabytes": peak}


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="tagsets", description=__doc__)
    parser.add_argument("--classes", type=int, default=12_000)
    parser.add_argument("--words-a-class", type=int, default=2)
    given = parser.parse_args(arguments)
    rows, ratios = [], {}
    # Each step has a process of its own, so that its peak memory is its own.
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        paths = Path(folder, "plain.hualun"), Path(folder, "thesaurus.hualun")
        for path, classes in zip(paths, (0, given.classes), strict=True):
            pool.submit(make_project, path, classes, given.words_a_class).result()
        for job in JOBS:
            plain, large = (pool.submit(measure, path, job).result() for path in paths)
            for unit in plain:
                ratios[f"{job}_{unit}"] = ratio = round(large[unit] / plain[unit], 2)
                rows.append([f"{job}, {unit}", f"{plain[unit]:.2f}", f"{large[unit]:.2f}", f"{ratio:.2f}"])
    print_table([["", "without", f"with {given.classes:,} classes", "ratio"], *rows])
    print(json.dumps({"target": TARGET, **ratios}))
