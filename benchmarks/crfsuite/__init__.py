"""Accuracy and training time of each family of models beside CRFsuite, on the same corpora.

A folder has train.txt and test.txt, or train.jsonl and test.jsonl. Tagged text gives the rows `senses`
(ambiguous words, with a lexicon of both files), `tagging` (all words, with no lexicon) and, if it is written
without spaces, `words`. Trees give `chunks` and `trees`, and JSON Lines give `acts` and `spans`.

Hualun's time is its whole `train` process, without encoding; for `acts` and `spans` that trains both.
CRFsuite's is making its features and training.
"""

import argparse
import compileall
import json
import sys
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean
from tempfile import mkdtemp
from typing import NamedTuple

from benchmarks.crfsuite.tasks import Result, Task, tasks_of, write_starter
from benchmarks.support.common import CORPORA, print_table, scratch_folder
from hualun.core.errors import HualunError
from hualun.core.learning.contract import Family
from hualun.core.learning.encoder.manifest import is_installed
from hualun.core.learning.jobs import FAMILIES

TASKS = ("senses", "tagging", "words", "chunks", "trees", "acts", "spans")
_SUMMED_UP = TASKS[:4]
_PAPERS_TASKS = ("senses", "chunks")


class Row(NamedTuple):
    task: str
    corpus: str
    crfsuite: Result | None
    hualun: dict[Family, Result]

    def errors(self, family: Family) -> float:
        """As a share of CRFsuite's. A perfect score counts as 99.99%, so that there is always a ratio."""
        assert self.crfsuite
        return max(100 - self.hualun[family].score, 0.01) / max(100 - self.crfsuite.score, 0.01)

    def cells(self, families: Sequence[Family]) -> Iterator[str]:
        yield f"{self.task}: {self.corpus}"
        yield from _cells(self.crfsuite)
        for family in families:
            yield from _cells(self.hualun.get(family))
            yield f"×{self.errors(family):.2f}" if self.crfsuite and family in self.hualun else ""


class Summary(NamedTuple):
    """A family's errors (their geometric mean) and total training time, as shares of CRFsuite's."""

    rows: int
    errors: float
    time: float


def _cells(result: Result | None) -> tuple[str, str]:
    return (f"{result.score:.2f}", f"{result.seconds:.1f}") if result else ("", "")


def measure(task: Task, corpus: str, families: Sequence[Family], scratch: Path) -> Row:
    print(f"{task.name}: {corpus}", file=sys.stderr, flush=True)
    applies = {"default": True, "pretrained": task.is_chinese, "paper": task.name in _PAPERS_TASKS}
    hualun = {family: task.by_hualun(family, scratch) for family in families if applies[family]}
    return Row(task.name, corpus, task.by_crfsuite(scratch), hualun)


def summaries(rows: Sequence[Row], family: Family) -> dict[str, Summary]:
    """Over the first four tasks: on all corpora, and on each."""
    rows = [row for row in rows if row.task in _SUMMED_UP and family in row.hualun]
    groups = {"all": rows} | {
        row.corpus: [each for each in rows if each.corpus == row.corpus] for row in rows
    }
    return {
        f"{family}: {name}": Summary(
            len(own),
            geometric_mean(row.errors(family) for row in own),
            sum(row.hualun[family].seconds for row in own) / sum(row.crfsuite.seconds for row in own),
        )
        for name, own in groups.items()
        if own
    }


def report(rows: Sequence[Row], families: Sequence[Family]) -> None:
    columns = (cell for family in families for cell in (f"{family} %", "seconds", "errors"))
    print_table([["", "CRFsuite %", "seconds", *columns], *(list(row.cells(families)) for row in rows)])
    totals = {name: summary for family in families for name, summary in summaries(rows, family).items()}
    lines = (
        [name, str(each.rows), f"×{each.errors:.2f}", f"×{each.time:.2f}"] for name, each in totals.items()
    )
    print()
    print_table([[", ".join(_SUMMED_UP), "rows", "errors, geometric mean", "training time"], *lines])
    summed_up = {name: each._asdict() for name, each in totals.items()}
    print(json.dumps({"rows": [row._asdict() for row in rows], "summaries": summed_up}))


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("./run bench crfsuite", description=__doc__)
    parser.add_argument(
        "folders", nargs="*", type=Path, metavar="FOLDER", help="by default all, and the starter"
    )
    parser.add_argument(
        "--model", choices=FAMILIES, action="append", help="by default all that can be trained"
    )
    parser.add_argument("--task", choices=TASKS, action="append")
    options = parser.parse_args(arguments)
    if not find_spec("pycrfsuite"):
        sys.exit(f"This benchmark needs CRFsuite. Run: {sys.executable} -m pip install python-crfsuite")
    families = options.model or [family for family in FAMILIES if family != "pretrained" or is_installed()]
    for package in ("cli", "core", "db"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)  # as pip leaves it
    with scratch_folder(encoder="pretrained" in families) as scratch:
        corpora = sorted({path.parent for path in CORPORA.glob("*/test.*")})
        folders = options.folders or [*corpora, write_starter(scratch / "starter")]
        try:
            tasks = [
                (task, folder.resolve().name) for folder in folders for task in tasks_of(folder, scratch)
            ]
        except (HualunError, OSError) as error:
            sys.exit(str(error))
        rows = [
            measure(task, corpus, families, Path(mkdtemp(dir=scratch)))
            for name in options.task or TASKS
            for task, corpus in tasks
            if task.name == name
        ]
    report(rows, families)
