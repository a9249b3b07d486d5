"""Milliseconds from a key to the end of its repaint in the real window, as it learns on new text."""

import gc
import json
import time
from collections.abc import Callable, Sequence
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QApplication

from benchmarks.support.common import MEETING_CALLS, print_table
from benchmarks.support.driving import User, prepare
from hualun.core.formats.files import read_file
from hualun.core.turns import Place
from hualun.db import Project

ROUNDS = {
    "Annotate": (
        "Ctrl+1",
        "Right Return Tab 1 Right Down Ctrl+Return Left Return Tab 1 Ctrl+Z Ctrl+Return Up Down",
    ),
    "Lexicon": ("Ctrl+2", "Down Down Right Down Left Up"),
    "Treebank": ("Ctrl+3", "Right Shift+Right Up Right Up Del Ctrl+Z PgDown"),
}
_PAUSE, _LONG_PAUSE = 0.03, 8


class KeyTime(NamedTuple):
    """What one key took, in milliseconds."""

    key: str
    elapsed: float
    processor: float
    """The work of the window's own thread, which other programs on the computer do not lengthen."""


def key_times(
    user: User, keys: Sequence[str], count: int, before: Callable[[], object] = bool
) -> list[KeyTime]:
    """A key that falls due while the window is busy with something else counts that wait too."""
    times = []
    for key in islice(cycle(keys), count):
        before()
        due = time.perf_counter() + _PAUSE
        user.wait_until(lambda due=due: time.perf_counter() >= due)
        worked = time.thread_time()
        user.press(key)
        times.append(KeyTime(key, 1000 * (time.perf_counter() - due), 1000 * (time.thread_time() - worked)))
        if user.window.session.prompts.picker.isVisible():
            user.press("Esc")
    return times


def pause_times(user: User) -> list[KeyTime]:
    """How long a key would have to wait at each moment of a pause, which the window uses for its chores."""
    times, end = [], time.perf_counter() + _LONG_PAUSE
    while (start := time.perf_counter()) < end:
        worked = time.thread_time()
        QApplication.processEvents()
        times.append(KeyTime("", 1000 * (time.perf_counter() - start), 1000 * (time.thread_time() - worked)))
        time.sleep(0.002)
    return times


def page_times(user: User, page: str, training: bool, count: int = 150) -> list[KeyTime]:
    """The window learns from the keys as it does by default. With `training` it also retrains without end."""
    session, (opening, keys) = user.window.session, ROUNDS[page]
    automatic, session.training.automatic = session.training.automatic, True
    user.press(opening)
    user.wait_until(lambda: session.tasks.idle)

    def keep_training() -> None:
        if training and not session.training.job:
            session.training.train()

    times = key_times(user, keys.split(), count, keep_training)
    session.training.automatic = automatic
    session.training.stop()
    return times


def measure(user: User, page: str, training: bool, count: int = 150) -> list[float]:
    return [key.elapsed for key in page_times(user, page, training, count)]


def open_on_new_text(folder: Path) -> User:
    """The starter project, trained, at the start of a raw transcript that its models have not seen."""
    turns = (turn for dialog in read_file(MEETING_CALLS).dialogs for turn in dialog.turns)
    (raw := folder / "calls.txt").write_text("".join(f"{t.speaker}: {t.text}\n" for t in turns), "utf-8")
    user = User(Project.create(folder / "latency.hualun", starter=True))
    user.wait(300)
    known = set(user.project.turns.ids())
    user.project.import_file(raw)
    user.page.show_place(Place(next(key for key in user.project.turns.ids() if key not in known)))
    user.wait(300)
    return user


def main(arguments: list[str]) -> None:
    with TemporaryDirectory() as folder:
        prepare(Path(folder))
        gc.disable()  # as in the program, whose window collects in its pauses
        user = open_on_new_text(Path(folder))
        times = {"In a pause": pause_times(user)}
        for training, page in product((False, True), ROUNDS):
            times[f"{page}, while training" if training else page] = page_times(user, page, training)
        user.close()
    rows, figures = [["", "median", "95th percentile", "worst", "processor: 95th percentile", "worst"]], {}
    for name, keys in times.items():
        elapsed = np.percentile([key.elapsed for key in keys], [50, 95, 100])
        processor = np.percentile([key.processor for key in keys], [95, 100])
        rows.append([name, *(f"{ms:.1f}" for ms in (*elapsed, *processor))])
        figures[name] = round(float(elapsed[1]), 1)
    print_table(rows)
    print(json.dumps({"p95_ms": figures}))
