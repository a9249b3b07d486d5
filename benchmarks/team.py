"""Times handing out, merging and comparing, by the size of the hand-out."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from benchmarks.support import synthetic
from benchmarks.support.common import print_table
from hualun.core.turns import Place
from hualun.db import Project
from hualun.db.api import team

T = TypeVar("T")


def measure(folder: Path, words: int) -> dict[str, float]:
    """The worst case: all words are tagged anew without seeing the project's tags, and one in 20 differs."""
    seconds = {}

    def timed(name: str, call: Callable[[], T]) -> T:
        start = time.process_time()
        result = call()
        seconds[name] = round(time.process_time() - start, 2)
        return result

    path = folder / "handout.hualun"
    with Project(synthetic.project(folder / "project.hualun", words)) as project:
        timed("hand out", lambda: project.team.hand_out(path, tags=False))
        turns = project.turns.many(project.turns.ids())
        tags = [(Place(t.id, n), word) for t in turns for n, word in enumerate(t.words)]
        with Project(path, "second") as other:
            other.words.tag({place: (w.pos if n % 20 else "x", w.sem) for n, (place, w) in enumerate(tags)})
        comparison = timed("compare", lambda: team.compare([project.path, path]))
        timed("adjudicate", lambda: team.start_adjudication(comparison, folder / "gold.hualun"))
        plan = timed("plan", lambda: project.team.plan(path))
        timed("merge", lambda: project.team.merge(plan, prefer=1))
        timed("plan again", lambda: project.team.plan(path))
    return seconds


def main(arguments: list[str]) -> None:
    results = {}
    for words in map(int, arguments or ["10000", "100000"]):
        with TemporaryDirectory() as folder:
            results[words] = measure(Path(folder), words)
    names = list(next(iter(results.values())))
    rows = [[f"{words:,}", *(f"{each:.2f}" for each in found.values())] for words, found in results.items()]
    print_table([["words (CPU seconds)", *names], *rows])
    print(json.dumps(results))
