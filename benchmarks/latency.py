"""Milliseconds from a key to the end of its repaint in the real window, as it learns on new text."""

import gc
import json
import os
import shutil
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QApplication

from benchmarks.support import synthetic
from benchmarks.support.common import MEETING_CALLS, print_table
from benchmarks.support.driving import User, prepare
from hualun.core.formats.files import read_file
from hualun.core.learning.encoder import folders
from hualun.core.learning.encoder.manifest import is_installed
from hualun.core.turns import Place, Turn
from hualun.db import Project


class Round(NamedTuple):
    """The keys that lead to a page, and those that are then pressed in it over and over."""

    opening: str
    keys: str


ROUNDS = {
    "Annotate": Round(
        "Ctrl+1", "Right Return Tab 1 Right Down Ctrl+Return Left Return Tab 1 Ctrl+Z Ctrl+Return Up Down"
    ),
    "Lexicon": Round("Ctrl+2", "Down Down Right Down Left Up"),
    "Treebank": Round("Ctrl+1 Ctrl+T", "Right Shift+Right Up Right Up Del Ctrl+Z PgDown"),
    "Search": Round("Ctrl+4 Ctrl+F", "Down Down Down Up PgDown Up PgUp"),
    "Review": Round("Ctrl+5", "Down Down Up Down Up"),
    "Inspector": Round("Ctrl+1 Ctrl+G", "Right Right Left Right"),
}
LONG_TURN = 19_000
"""In characters."""
_QUERY = '[pos="v"]'
_PAUSE, _LONG_PAUSE, _PATIENCE = 0.03, 8, 1800


class KeyTime(NamedTuple):
    """What one key took, in milliseconds."""

    key: str
    elapsed: float
    processor: float
    """The work of the window's own thread, which other programs on the computer do not lengthen."""


def key_times(
    user: User, keys: Sequence[str], count: int, before: Callable[[], object] | None = None
) -> list[KeyTime]:
    """A key that falls due while the window is busy with something else counts that wait too."""
    times = []
    for key in islice(cycle(keys), count):
        if before:
            before()
        due = time.perf_counter() + _PAUSE
        while time.perf_counter() < due:
            user.idle()
        worked = time.thread_time()
        user.strike(key)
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
        time.sleep(0.001)
    return times


def page_times(user: User, page: str, training: bool, count: int = 150) -> list[KeyTime]:
    """The window learns from the keys as it does by default. With `training` it also retrains without end."""
    session = user.window.session
    automatic, session.training.automatic = session.training.automatic, True
    user.press(*ROUNDS[page].opening.split())
    if page == "Search":
        user.answer(_QUERY)
    user.wait_until(lambda: session.tasks.idle, _PATIENCE)

    def keep_training() -> None:
        if training and not session.training.job:
            session.training.train()

    times = key_times(user, ROUNDS[page].keys.split(), count, keep_training)
    session.training.automatic = automatic
    session.training.stop()
    return times


def measure(user: User, page: str, training: bool, count: int = 150) -> list[float]:
    return [key.elapsed for key in page_times(user, page, training, count)]


def opening_times(user: User) -> list[KeyTime]:
    """The keys that open each page for the first time, after a pause."""
    times = []
    for number in "234561":
        user.settle()
        times += key_times(user, [f"Ctrl+{number}"], 1)
    return times


def encoding_times(user: User, page: str, seed: int) -> list[KeyTime]:
    """A page's keys while the encoder works through a newly imported text."""
    lines = synthetic.lines(30_000, titles=False, unconfirmed=1, seed=seed)
    user.project.dialogs.new("To encode", "\n".join(lines))
    user.press("Ctrl+1")
    user.window.session.training.stop()
    user.wait_until(lambda: user.window.session.encoding.reading_ahead)
    return page_times(user, page, training=False)


def long_turn_times(user: User, keys: str, count: int) -> list[KeyTime]:
    """Keys that start in a short dialog, which has one of a single long turn after it."""
    text = "".join(islice(cycle("".join(turn.text for turn in _new_turns())), LONG_TURN))
    dialogs, times = user.project.dialogs, []
    user.press("Ctrl+1")
    for attempt in range(3):
        short = dialogs.new("Short", "A: 好的")
        dialogs.new("Long", f"A: {text[attempt:]}")
        user.page.show_place(Place(user.project.turns.ids(short)[0]))
        user.window.session.training.stop()
        user.wait(_PATIENCE)
        if keys != "Alt+Down":
            user.press("Alt+Down")
        times += key_times(user, keys.split(), count)
    return times


def _new_turns() -> list[Turn]:
    return [turn for dialog in read_file(MEETING_CALLS).dialogs for turn in dialog.turns]


def open_on_new_text(project: Project) -> User:
    """A window with its layers shown, trained, at the start of a raw transcript that no model has seen."""
    for layer in project.layers.all():
        project.labeller.set_hidden(layer.name, False)
    user = User(project)
    user.wait(_PATIENCE)
    dialog = project.dialogs.new("Calls", "".join(f"{t.speaker}: {t.text}\n" for t in _new_turns()))
    user.page.show_place(Place(project.turns.ids(dialog)[0]))
    user.wait(_PATIENCE)
    return user


def _rows(encoder: bool) -> Iterator[tuple[str, Callable[[User], list[KeyTime]]]]:
    if not encoder:
        yield "In a pause", pause_times
        yield "Opening each page", opening_times
    pages = ["Annotate", "Treebank"] if encoder else list(ROUNDS)
    for training in (False, True):
        for page in pages:
            name = f"{page}, while training" if training else page
            yield name, partial(page_times, page=page, training=training)
    if encoder:
        for seed, page in enumerate(pages):
            yield f"{page}, while encoding", partial(encoding_times, page=page, seed=seed)
    yield "Opening a long turn", partial(long_turn_times, keys="Alt+Down", count=1)
    yield "Enter in a long turn", partial(long_turn_times, keys="Return", count=20)


def _times(
    wanted: Sequence[str], given: Path | None, model: Path | None
) -> Iterator[tuple[str, list[KeyTime]]]:
    """The wanted rows, in one window. With the encoder's `model`, its cache starts empty."""
    rows = {name: times for name, times in _rows(bool(model)) if not wanted or name in wanted}
    if not rows:
        return
    with TemporaryDirectory() as folder:
        os.environ[folders.VARIABLE] = folder
        if model:
            shutil.copytree(model, folders.model_folder())
        path = Path(folder, "latency.hualun")
        user = open_on_new_text(
            Project(shutil.copy(given, path)) if given else Project.create(path, starter=True)
        )
        for name, times in rows.items():
            yield f"{name}, with the encoder" if model else name, times(user)
        user.close()


def main(arguments: list[str]) -> None:
    names = list(dict.fromkeys(name for encoder in (False, True) for name, _ in _rows(encoder)))
    parser = ArgumentParser(prog="latency", description=__doc__)
    parser.add_argument(
        "--row", action="append", default=[], choices=names, help="only this; may be repeated"
    )
    parser.add_argument("--encoder", choices=["with", "without"], help="by default both, if it is installed")
    parser.add_argument("--project", type=Path, help="works in a copy of this, in place of the starter")
    parser.add_argument("--slowest", type=int, default=0, metavar="N", help="lists each row's N slowest keys")
    given = parser.parse_args(arguments)
    if given.encoder == "with" and not is_installed():
        parser.error("the encoder is not installed")
    models = [] if given.encoder == "with" else [None]
    models += [folders.model_folder()] if given.encoder != "without" and is_installed() else []
    rows, figures = [["", "median", "95th percentile", "worst", "processor: 95th percentile", "worst"]], {}
    with TemporaryDirectory() as preferences:
        prepare(Path(preferences))
        gc.disable()  # as in the program, whose window collects in its pauses
        for model in models:
            for name, keys in _times(given.row, given.project, model):
                elapsed = np.percentile([key.elapsed for key in keys], [50, 95, 100])
                processor = np.percentile([key.processor for key in keys], [95, 100])
                rows.append([name, *(f"{ms:.1f}" for ms in (*elapsed, *processor))])
                figures[name] = round(float(elapsed[1]), 1)
                for key in sorted(keys, key=lambda key: -key.elapsed)[: given.slowest]:
                    print(f"{name}: {key.key} {key.elapsed:.1f} ms, {key.processor:.1f} of it its own work")
    print_table(rows)
    print(json.dumps({"p95_ms": figures}))
