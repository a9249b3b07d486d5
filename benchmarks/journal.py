"""Compares SQLite's write-ahead log with its rollback journal, on the commits of real confirmations."""

import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sqlalchemy import event

from benchmarks.support import synthetic
from benchmarks.support.common import print_table, timed
from hualun.core.turns import Place
from hualun.db import Project

COMMITS = 300


def measure(path: Path, mode: str) -> dict[str, float]:
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA journal_mode = {mode}")
    moments: list[float] = []

    def clock(_connection: object, _cursor: object, statement: str, *_: object) -> None:
        if statement == "COMMIT":
            moments.append(time.perf_counter())

    with Project(path) as project, ThreadPoolExecutor() as pool:
        turns = iter(project.turns.ids())

        def confirm() -> None:
            project.words.confirm([Place(next(turns), 0)], "n", mode)

        for moment in ("before_cursor_execute", "after_cursor_execute"):
            event.listen(project._store.connection, moment, clock)
        for _ in range(COMMITS):
            confirm()
        commits = np.diff(moments)[::2]
        snapshot, waits = pool.submit(project.models.snapshot), []
        while not snapshot.done():
            waits.append(timed(confirm)[1])
            time.sleep(0.05)
        snapshot.result()
    seconds = {
        "commit, median": np.median(commits),
        "commit, 95th percentile": np.percentile(commits, 95),
        "slowest confirmation during a snapshot": max(waits),
    }
    return {name: round(1000 * float(each), 2) for name, each in seconds.items()}


def main(arguments: list[str]) -> None:
    with TemporaryDirectory() as folder:
        path = synthetic.project(Path(folder, "p.hualun"), int(arguments[0]) if arguments else 1_000_000)
        results = {mode: measure(path, mode) for mode in ("wal", "delete")}
    rows = [[mode, *map(str, found.values())] for mode, found in results.items()]
    print_table([["journal mode (ms)", *results["wal"]], *rows])
    print(json.dumps(results))
