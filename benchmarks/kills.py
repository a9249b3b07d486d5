"""Kills the process at random moments, and looks whether the project lost or mangled anything."""

import hashlib
import json
import marshal
import multiprocessing
import shutil
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import suppress
from ctypes import c_bool
from itertools import cycle
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.support import synthetic
from benchmarks.support.common import print_table
from hualun.core.errors import HualunError
from hualun.core.learning.contract import finish
from hualun.core.turns import Place
from hualun.db import Project, schema

WORDS = 400
LONGEST_WAIT = 0.4


class Done(NamedTuple):
    """What a user would have been shown."""

    revision: int
    digest: str
    runs: frozenset[int]


class Outcome(NamedTuple):
    kind: str
    midway: bool
    """Whether the kill came during a piece of work, rather than between two."""
    done: int
    faults: list[str]


def _done(project: Project) -> Done:
    execute = project._store.connection.connection.execute
    keys = {table.name: ", ".join(table.primary_key.c.keys()) for table in schema.EDITED}
    rows = [execute(f"SELECT * FROM {name} ORDER BY {key}").fetchall() for name, key in keys.items()]
    runs = frozenset(run.id for run in project.models.runs())
    return Done(project.revision, hashlib.sha256(marshal.dumps(rows, 2)).hexdigest(), runs)


def _edit(project: Project, random: Random) -> None:
    turn = project.turns.get(random.choice(project.turns.ids()))
    place, pos = Place(turn.id, random.randrange(len(turn.words))), random.choice(synthetic.POS)
    one, other = (tag.id for tag in random.sample(project.tags.of("sem"), 2))
    edits: list[Callable[[], object]] = [
        lambda: project.words.confirm([place], pos, "class0"),
        lambda: project.words.confirm([Place(key) for key in project.turns.ids()], pos),
        lambda: project.words.merge(place),
        lambda: project.words.split(place, 1),
        lambda: project.turns.split(place),
        lambda: project.tagsets.merge(one, other) if len(project.tags.of("sem")) > 9 else None,
        project.undo,
        project.redo,
        project.checkpoint,
    ]
    with suppress(HualunError):
        random.choice(edits)()


def _import(project: Project, random: Random) -> None:
    project.import_file(
        synthetic.write(project.path.with_suffix(".txt"), WORDS, seed=random.randrange(10**9))
    )


def _merge(project: Project, random: Random) -> None:
    if not (path := project.path.with_name("handout.hualun")).exists():
        project.team.hand_out(path)
    with Project(path, "colleague") as handout:
        handout.words.confirm([Place(key) for key in handout.turns.ids()], random.choice(synthetic.POS))
    project.team.merge(project.team.plan(path), prefer=1)


def _train(project: Project, random: Random) -> None:
    finish(project.models.train("senses", "paper", random.randrange(100)))


def _back_up(project: Project, random: Random) -> None:
    _edit(project, random)
    project.backups.take()


WORK = {"edits": _edit, "imports": _import, "merges": _merge, "training": _train, "backups": _back_up}
"""Each call makes at most one revision."""


def _work(kind: str, path: Path, seed: int, pipe: Connection, busy: c_bool) -> None:
    project, random = Project(path, "victim"), Random(seed)
    # The first round loads libraries, and a kill during that would test nothing.
    WORK[kind](project, random)
    while True:
        pipe.send(_done(project))
        busy.value = True
        WORK[kind](project, random)
        busy.value = False


def kill(kind: str, path: Path, seed: int) -> Outcome:
    context = multiprocessing.get_context(multiprocessing.get_all_start_methods()[-1])
    context.set_forkserver_preload([__name__])
    ours, theirs = context.Pipe(duplex=False)
    busy = context.RawValue(c_bool)
    victim = context.Process(target=_work, args=(kind, path, seed, theirs, busy))  # type: ignore[attr-defined]
    victim.start()
    theirs.close()
    with ours:
        reports = [ours.recv()]
        time.sleep(Random(seed).uniform(0, LONGEST_WAIT))
        faults = [] if victim.is_alive() else ["the work failed by itself"]
        victim.kill()
        victim.join()
        with suppress(EOFError, OSError):
            while True:
                reports.append(ours.recv())
    try:
        faults += _faults(path, reports[-1])
    except HualunError as error:
        faults.append(str(error))
    return Outcome(kind, busy.value, len(reports), [f"{kind}, seed {seed}: {fault}" for fault in faults])


def _faults(path: Path, shown: Done) -> list[str]:
    with Project(path, "victim") as project:
        faults = project.check()
        if project.revision == shown.revision + 1:
            # One more was saved but not yet reported. Taking it back must give what was.
            undone = project.next_step(redo=True)
            project.redo() if undone and undone.revision == project.revision else project.undo()
        found = _done(project)
        if found.digest != shown.digest or not found.runs >= shown.runs:
            faults.append("work that was reported as done is missing")
        for run in project.models.runs():
            project.models.load(run)
        for backup in project.backups.list():
            with Project(backup.restore()) as restored:
                faults += restored.check()
    return faults + [f"{left.name} is left over" for left in path.parent.glob(f"{path.name}-[wsl]*")]


def run(kills: int, seed: int = 0) -> Iterator[Outcome]:
    with TemporaryDirectory() as folder:
        first = synthetic.project(Path(folder, "first.hualun"), WORDS, unconfirmed=0.3, trees=0.3)
        for number, kind in zip(range(kills), cycle(WORK)):
            with TemporaryDirectory(dir=folder) as own:
                yield kill(kind, shutil.copy(first, Path(own, "p.hualun")), seed + number)


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args(arguments)
    outcomes = list(run(given.kills, given.seed))

    def sums(some: list[Outcome]) -> dict[str, int]:
        return {
            "kills": len(some),
            "midway": sum(outcome.midway for outcome in some),
            "done": sum(outcome.done for outcome in some),
            "faults": sum(len(outcome.faults) for outcome in some),
        }

    rows = [[kind, *map(str, sums([o for o in outcomes if o.kind == kind]).values())] for kind in WORK]
    print_table([["during", *(total := sums(outcomes))], *rows])
    print(*(fault for outcome in outcomes for fault in outcome.faults), json.dumps(total), sep="\n")
    if total["faults"]:
        raise SystemExit(1)
