"""The window's part of the scale benchmark."""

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
from benchmarks.support.driving import User, prepare
from hualun.db import Project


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


def figures(started: float, path: Path, text: Path, word: str, cql: str) -> Iterator[tuple[str, float]]:
    prepare(path.parent)
    user = User(Project(path))
    user.press("Right")
    yield "start", 1000 * (time.time() - started)

    def after(*keys: str, until: Callable[[], object] = lambda: True) -> float:
        """From the last of these keys."""
        user.press(*keys[:-1])
        start = time.perf_counter()
        user.press(keys[-1])
        user.wait_until(until, 600)
        return 1000 * (time.perf_counter() - start)

    def done() -> bool:
        return user.window.session.tasks.idle

    def search(query: str) -> float:
        user.press("Ctrl+4", "Ctrl+F")
        user.page.field.setText(query)
        taken = after("Return", until=lambda: len(user.page.results.items) >= 25 or done())
        user.wait()
        return taken

    for _ in range(2):  # a pause, in which the window loads its other pages
        user.window.maintenance.tick()
        user.wait()
    user.wait_until(lambda: not user.window.maintenance.preloader.isActive())
    yield "open a dialog", after("Alt+Down")
    yield "open Lexicon", after("Ctrl+2", until=lambda: user.page.table.items)
    yield "find in the lexicon", after("Ctrl+F", "M", until=done)
    user.press("Backspace", "Return")
    for number, page in ((3, "Treebank"), (4, "Search"), (6, "Models")):
        yield f"open {page}", after(f"Ctrl+{number}")
    yield "word search", search(word)
    yield "CQL search", search(cql)
    yield "key, 95th percentile", np.percentile(latency.measure(user, "Annotate", training=False), 95)
    user.press("Ctrl+2", "Ctrl+Tab", "F2")
    user.type("again")
    yield "rename a tag", after("Return")
    yield "memory, annotating (MB)", peak_megabytes()
    search('[word="{}"]'.format("|".join(a_twentieth(user.project))))
    user.press("Ctrl+A", "Ctrl+Shift+R")
    user.answer("anew")
    user.wait()
    yield "retag 5% of the words", after("Return", until=lambda: not user.window.session.tasks.editing)
    assert user.project.next_step().size >= user.project.counts.words // 25
    yield "undo that", after("Ctrl+Z", until=lambda: not user.window.session.tasks.editing)
    user.wait()
    yield "memory, bulk retagging (MB)", peak_megabytes()
    yield "key while training", np.percentile(latency.measure(user, "Annotate", training=True, count=600), 95)
    user.press("F5")
    user.wait(1800)
    yield "memory, training (MB)", peak_megabytes()
    yield "open Review", after("Ctrl+5")
    user.press("Shift+F5", "Ctrl+Shift+E")
    with patch("hualun.gui.session.file_dialogs.ask_save_path", return_value=path.with_name("out.txt")):
        keys = ["Return"] * min(len(user.project.dialogs.titles()), 2)
        yield "export", after(*keys, until=done)
    user.close()

    user = User(Project.create(path.with_name("empty.hualun")))
    user.window.session.training.automatic = False
    user.window.transfer.offer([text])
    user.wait()
    yield "import", after("Return", until=done)
    user.close()


if __name__ == "__main__":
    started, project, corpus, *asked = sys.argv[1:]
    print(json.dumps(dict(figures(float(started), Path(project), Path(corpus), *asked))))
