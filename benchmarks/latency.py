"""Milliseconds from a key to the end of its repaint in the real window, idle and while training."""

import json
import time
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.common import print_table, timed
from benchmarks.driving import User, prepare
from hualun.db import Project

ROUNDS = {
    "Annotate": (
        "Ctrl+1",
        "Right Return Tab 1 Right Down Ctrl+Return Left Return Tab 1 Ctrl+Z Ctrl+Return Up Down",
    ),
    "Lexicon": ("Ctrl+2", "Down Down Right Down Left Up"),
    "Treebank": ("Ctrl+3", "Right Shift+Right Up Right Up Del Ctrl+Z PgDown"),
}
_PAUSE = 0.03


def key_times(
    user: User, keys: Sequence[str], count: int, before: Callable[[], object] = bool
) -> list[float]:
    """A key that falls due while the window is busy with something else counts that wait too."""
    times = []
    for key in islice(cycle(keys), count):
        before()
        due = time.perf_counter() + _PAUSE
        user.wait_until(lambda due=due: time.perf_counter() >= due)
        late = time.perf_counter() - due
        times.append(1000 * (late + timed(lambda key=key: user.press(key))[1]))
        if user.window.session.prompts.picker.isVisible():
            user.press("Esc")
    return times


def measure(user: User, page: str, training: bool, count: int = 150) -> list[float]:
    session, (opening, keys) = user.window.session, ROUNDS[page]
    session.training.automatic = training
    user.press(opening)
    user.wait_until(lambda: session.tasks.idle)

    def keep_training() -> None:
        if training and not session.training.job:
            session.training.train()

    times = key_times(user, keys.split(), count, keep_training)
    session.training.automatic = False
    session.training.stop()
    return times


def main(arguments: list[str]) -> None:
    rows, figures = [["", "median", "95th percentile", "worst"]], {}
    with TemporaryDirectory() as folder:
        prepare(Path(folder))
        user = User(Project.create(Path(folder, "latency.hualun"), starter=True))
        user.wait()
        for page, training in ((page, training) for training in (False, True) for page in ROUNDS):
            name = page + ", while training" * training
            found = np.percentile(measure(user, page, training), [50, 95, 100])
            rows.append([name, *(f"{ms:.1f}" for ms in found)])
            figures[name] = round(float(found[1]), 1)
        user.close()
    print_table(rows)
    print(json.dumps({"p95_ms": figures}))
