"""The window's part of the scale benchmark. It learns as it does by default."""

import gc
import json
import resource
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks import latency
from benchmarks.scale.material import Figures, Material, Queries
from benchmarks.support.driving import User, prepare
from hualun.core.turns import Place
from hualun.db import Project

_PATIENCE = 1800


def peak_megabytes() -> float:
    """Linux counts the parent's memory into a new process's peak, except here."""
    if (status := Path("/proc/self/status")).exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024**2


def a_twentieth(project: Project) -> Iterator[str]:
    """Frequent words that together make up about 5% of the corpus."""
    totals, left = Counter[str](), project.counts.confirmed // 20
    for sense, uses in project.uses.items():
        totals[project.lexicon.by_id[sense].form] += uses
    for form, uses in totals.most_common(100):
        if uses <= left and form.isalnum():
            left -= uses
            yield form


class Stopwatch(User):
    """A user who times the window's answers, in milliseconds."""

    def after(self, *keys: str, until: Callable[[], object] = lambda: True) -> float:
        """From the last of these keys."""
        self.press(*keys[:-1])
        start = time.perf_counter()
        self.press(keys[-1])
        self.wait_until(until, _PATIENCE)
        return 1000 * (time.perf_counter() - start)

    def done(self) -> bool:
        return self.window.session.tasks.idle

    def edited(self) -> bool:
        return not self.window.session.tasks.editing

    def search(self, query: str) -> float:
        """To the first screen of hits."""
        self.press("Ctrl+4", "Ctrl+F")
        self.page.field.setText(query)
        taken = self.after("Return", until=lambda: len(self.page.results.items) >= 25 or self.done())
        self.wait_until(self.done, _PATIENCE)
        return taken

    def keys_on_raw_text(self, training: bool) -> np.ndarray:
        """The 95th percentile and the worst, from the first unconfirmed turn of the raw dialog."""
        turns = self.project.turns.many(self.project.turns.ids(max(self.project.dialogs.titles())))
        self.press("Ctrl+1")
        self.page.show_place(Place(next(turn.id for turn in turns if not turn.words[-1].confirmed)))
        return np.percentile(latency.measure(self, "Annotate", training, count=300), [95, 100])


def browsing(user: Stopwatch, queries: Queries) -> Figures:
    yield "open a dialog", user.after("Alt+Down")
    yield "open Lexicon", user.after("Ctrl+2", until=lambda: user.page.table.items)
    yield "find in the lexicon", user.after("Ctrl+F", "M", until=user.done)
    user.press("Backspace", "Return")
    for number, page in ((3, "Treebank"), (6, "Models"), (4, "Search")):
        yield f"open {page}", user.after(f"Ctrl+{number}")
    yield "word search", user.search(queries.word)
    yield "CQL search", user.search(queries.cql)
    yield "frequencies", user.after("Ctrl+Tab", until=lambda: user.page.listing)
    user.press("Ctrl+Shift+Tab", "Ctrl+1")
    yield "explain a word", user.after("Ctrl+G", until=user.done)
    yield from zip(("key, 95th percentile", "worst key"), user.keys_on_raw_text(False), strict=True)
    yield "memory, annotating (MB)", peak_megabytes()


def changing(user: Stopwatch, folder: Path) -> Figures:
    user.press("Ctrl+2", "Ctrl+Tab", "F2")
    user.type("again")
    yield "rename a tag", user.after("Return")
    user.search('[word="{}"]'.format("|".join(a_twentieth(user.project))))
    user.press("Ctrl+A", "Ctrl+Shift+R")
    user.answer("anew")
    user.wait_until(user.done, _PATIENCE)
    yield "retag 5% of the words", user.after("Return", until=user.edited)
    assert user.project.next_step().size >= user.project.counts.words // 25
    yield "undo that", user.after("Ctrl+Z", until=user.edited)
    user.wait_until(user.done, _PATIENCE)
    yield "key while training", user.keys_on_raw_text(True)[0]
    yield "first suspects", user.after("Ctrl+5", until=lambda: user.page.table.items or user.done())
    user.press("Shift+F5", "Ctrl+Shift+E")
    with patch("hualun.gui.session.file_dialogs.ask_save_path", return_value=folder / "out.txt"):
        yield "export", user.after("Return", "Return", until=user.done)
    yield "memory, at its peak (MB)", peak_megabytes()


def figures(started: float, material: Material, queries: Queries) -> Figures:
    prepare(material.folder)
    gc.disable()  # as in the program, whose window collects in its pauses
    user = Stopwatch(Project(material.project))
    user.press("Right")
    yield "start", 1000 * (time.time() - started)
    yield "worst wait in the first pause", max(key.elapsed for key in latency.pause_times(user))
    yield from browsing(user, queries)
    yield from changing(user, material.folder)
    user.close()

    user = Stopwatch(Project.create(material.folder / "by window.hualun"))
    user.window.transfer.offer([material.tagged])
    user.wait()
    yield "import", user.after("Return", until=user.done)
    user.close()


if __name__ == "__main__":
    started, folder, *asked = sys.argv[1:]
    print(json.dumps(dict(figures(float(started), Material(Path(folder)), Queries(*asked)))))
