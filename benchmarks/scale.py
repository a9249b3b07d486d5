"""Every feature through the command, the API and the window, at 10,000, 100,000 and 1,000,000 words.

The corpora are synthetic, with natural word frequencies. A tenth of their turns is unconfirmed.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.support import synthetic
from benchmarks.support.common import print_table, timed
from hualun.db import Project

Figures = Iterator[tuple[str, float]]
RETAGGED = 50_000


def queries(project: Project) -> tuple[str, str]:
    """A word of middling frequency, and a query of three words."""
    lexicon = project.lexicon
    ranked = sorted(lexicon.by_id.values(), key=lambda sense: -project.uses[sense.id])
    return ranked[200].form, f'[pos="{ranked[3].pos}"] [word="{ranked[40].form}"] [sem="{ranked[10].sem}"]'


def through_the_command(path: Path, text: Path) -> Figures:
    def run(*arguments: object) -> tuple[float, float]:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "hualun.cli", *map(str, arguments)],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        assert not status, f"hualun {arguments[0]} failed"
        return 1000 * (time.perf_counter() - start), usage.ru_maxrss / 1024

    run("new", path)
    yield "import", run("import", path, text)[0]
    yield "export", run("export", path, path.with_name("out.txt"))[0]
    yield "stats", run("stats", path)[0]
    with Project(path) as project:
        word, cql = queries(project)
        project.settings.set("learn as you work", False)
    yield "word search", run("search", path, word, "--limit", 50)[0]
    yield "CQL search", run("search", path, cql, "--limit", 50)[0]
    yield from zip(("train", "memory, training (MB)"), run("train", path), strict=True)
    yield "tag", run("tag", path, text)[0]


def through_the_api(path: Path) -> Figures:
    project, seconds = timed(lambda: Project(path))
    yield "open", 1000 * seconds
    (word, cql), tag = queries(project), project.tags.of("pos")[0]
    frequent = sorted(project.lexicon.by_id, key=lambda key: -project.uses[key])
    places = list(
        islice(
            chain.from_iterable(map(project.words.uses, frequent)), min(RETAGGED, project.counts.words // 20)
        )
    )
    calls = {
        "word search": lambda: project.search.find(word, 50),
        "CQL search": lambda: project.search.find(cql, 50),
        "senses by dialog": lambda: project.statistics.frequencies("sense", by="dialog"),
        "trigrams": lambda: project.statistics.frequencies(n=3),
        "collocations": lambda: project.statistics.collocations(word),
        "keywords": lambda: project.statistics.keywords('speaker="A"'),
        "sequences": project.statistics.sequences,
        "rename a tag": lambda: project.tagsets.edit(tag._replace(name="renamed")),
        "retag 5% of the words": lambda: project.words.confirm(places, "renamed"),
        "undo that": project.undo,
        "export": lambda: project.export(path.with_name("out.txt")),
        "backup": project.backups.take,
        "overview": project.review.overview,
        "review queue": project.review.suspects,
    }
    with project:
        for name, call in calls.items():
            yield name, 1000 * timed(call)[1]


def through_the_window(path: Path, text: Path) -> Figures:
    """In a process of its own, whose start and memory are the program's."""
    with Project(path) as project:
        asked = queries(project)
    arguments = [sys.executable, "-m", "benchmarks.scale_window", str(time.time()), path, text, *asked]
    yield from json.loads(subprocess.run(arguments, check=True, stdout=subprocess.PIPE).stdout).items()


def measure(words: int, titles: bool) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        path, text = Path(folder, "scale.hualun"), synthetic.write(Path(folder, "in.txt"), words, titles, 0.1)
        ways = {
            "command": through_the_command(path, text),
            "API": through_the_api(path),
            "window": through_the_window(path, text),
        }
        return {f"{way}: {name}": round(figure) for way, figures in ways.items() for name, figure in figures}


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="scale", description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10**4, 10**5, 10**6], metavar="WORDS")
    parser.add_argument("--shape", choices=["dialogs", "one file"], action="append")
    options = parser.parse_args(arguments)
    columns = {
        f"{words:,} as {shape}": measure(words, shape == "dialogs")
        for words in options.sizes
        for shape in options.shape or ("dialogs", "one file")
    }
    names = next(iter(columns.values()))
    print_table(
        [["ms", *columns], *([name, *(f"{column[name]:,}" for column in columns.values())] for name in names)]
    )
    print(json.dumps(columns))
