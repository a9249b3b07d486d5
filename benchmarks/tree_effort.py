"""The keys that a scripted annotator needs for a tree, from the parser's proposal and from nothing.

The window learns from a treebank's training trees, and is then given a sample of its test sentences as tagged
words. The script knows the right tree, but not how the parser will answer an edit. It makes whichever
correction takes the fewest keys, looks again, and in the end marks the tree complete. Bracketing from nothing
is the same script on the same sentences in blind mode. A chord counts as one key.
"""

import argparse
import json
import shutil
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.support.common import corpus_file, print_table
from benchmarks.support.driving import User, prepare
from hualun.core.editing import tree_edits
from hualun.core.editing.selection import Cursor, Selection, TreeMoves
from hualun.core.errors import HualunError
from hualun.core.formats import files
from hualun.core.formats.document import Document
from hualun.core.learning.contract import Family
from hualun.core.turns import Dialog, Phrase, Place, Turn
from hualun.db import Project
from hualun.gui.widgets.tag_questions import label_question

TREES = 200
_EDGE_KEYS = {
    "Alt+Right": ("end", 1),
    "Alt+Left": ("end", -1),
    "Alt+Shift+Right": ("start", 1),
    "Alt+Shift+Left": ("start", -1),
}


class Correction(NamedTuple):
    """What to do to a selection: some keys, and then perhaps a label to choose."""

    purpose: str
    keys: tuple[str, ...]
    label: str = ""

    @property
    def cost(self) -> int:
        """A label takes two keys at least."""
        return len(self.keys) + (2 if self.label else 0)


class TreeEffort(NamedTuple):
    """Keys per tree, by purpose."""

    trees: int
    with_parser: dict[str, float]
    from_nothing: dict[str, float]

    @property
    def figures(self) -> dict[str, float]:
        ours, theirs = sum(self.with_parser.values()), sum(self.from_nothing.values())
        figures = {"keys_per_tree": ours, "baseline_keys_per_tree": theirs, "ratio": ours / theirs}
        return {"trees": self.trees} | {name: round(value, 3) for name, value in figures.items()}


def routes(moves: TreeMoves, start: Cursor) -> dict[Selection, list[str]]:
    """The fewest keys that lead to each selection."""
    paths, queue, found = {start: []}, deque([start]), {}
    anywhere = {
        "Home": moves.word(0),
        "End": moves.word(moves.length),
        "Ctrl+A": moves.words(0, moves.length),
    }
    while queue:
        at = queue.popleft()
        found.setdefault(at.selection, paths[at])
        steps = anywhere | {
            "Tab": moves.next_marked(at, 1),
            "Shift+Tab": moves.next_marked(at, -1),
            "Right": moves.beside(at, 1),
            "Left": moves.beside(at, -1),
            "Shift+Right": moves.extended(at, 1),
            "Shift+Left": moves.extended(at, -1),
            "Shift+End": moves.to_edge(at, 1),
            "Shift+Home": moves.to_edge(at, -1),
            "Up": moves.up(at),
            "Down": moves.down(at),
        }
        for key, to in steps.items():
            if to not in paths:
                paths[to] = [*paths[at], key]
                queue.append(to)
    return found


def corrections(shown: Turn, right: Sequence[Phrase], selection: Selection) -> Iterator[Correction]:
    """The edits of a selection that bring the tree nearer to the right one."""

    def labels(phrases: Sequence[Phrase], start: int, end: int) -> list[str]:
        """Innermost first."""
        return [tree_edits.label_text(p) for p in reversed(phrases) if (p.start, p.end) == (start, end)]

    start, end, index = selection
    have, want = labels(shown.phrases, start, end), labels(right, start, end)
    if index is None:
        if len(have) < len(want) and have == want[: len(have)]:
            yield Correction("adding", (), want[len(have)])
        index = tree_edits.parent(shown.phrases, start, end)
    elif len(have) <= len(want):
        depth = len(labels(shown.phrases[index + 1 :], start, end))
        if have[depth] != want[depth]:
            yield Correction("relabelling", (), want[depth])
    if index is None:
        return
    phrase = shown.phrases[index]
    if len(labels(shown.phrases, phrase.start, phrase.end)) > len(labels(right, phrase.start, phrase.end)):
        for key, (edge, step) in _EDGE_KEYS.items():
            with suppress(HualunError):
                phrases, at = tree_edits.move_edge(shown.phrases, index, edge, step, len(shown.words))
                if phrases[at] in right and not labels(shown.phrases, phrases[at].start, phrases[at].end):
                    yield Correction("moving an edge", (key,))
        yield Correction("removing", ("Del",))


class TreeAnnotator:
    """Presses the keys, and counts them by purpose."""

    def __init__(self, user: User) -> None:
        self.user, self.page, self.spent = user, user.page, Counter[str]()

    def annotate(self, right: Sequence[Phrase]) -> None:
        canvas = self.page.canvas
        while canvas.turn.phrases != tuple(right):
            ways = [
                (route, correction, selection)
                for selection, route in routes(canvas.moves, canvas.caret).items()
                for correction in corrections(canvas.turn, right, selection)
            ]
            route, correction, selection = min(ways, key=lambda way: len(way[0]) + way[1].cost)
            self._press("selecting", *route)
            assert canvas.selection == selection, "the keys did not lead where they should"
            self._press(correction.purpose, *correction.keys)
            if correction.label:
                self._choose(correction, wrapping=selection.phrase is None)
        self._press("completing", "Ctrl+Return")

    def _choose(self, correction: Correction, wrapping: bool) -> None:
        """By the fewest letters and arrows. For a new phrase, Enter alone opens the list too."""
        likely, label = self.page.phrase_commands.likely_labels(), correction.label
        question, ways = label_question("", self.user.project.tags, likely, print), []
        for typed in (label[:length] for length in range(0 if wrapping else 1, len(label) + 1)):
            if label in (offered := [choice.text for choice in question.choices(typed)]):
                opening = [] if typed else ["Return"]
                ways.append((typed, [*opening, *["Down"] * offered.index(label), "Return"]))
        typed, keys = min(ways, key=lambda way: len(way[0]) + len(way[1]))
        self.user.type(typed)
        self.spent[correction.purpose] += len(typed)
        self._press(correction.purpose, *keys)

    def _press(self, purpose: str, *keys: str) -> None:
        self.user.press(*keys)
        self.spent[purpose] += len(keys)


def keys_per_tree(path: Path, gold: Sequence[Turn], blind: bool) -> dict[str, float]:
    """Adds the sentences to a project, and brackets them in its window."""
    project = Project(path)
    project.dialogs.add([Dialog("to bracket", [turn._replace(phrases=(), complete=False) for turn in gold])])
    ids = project.turns.ids(having="no tree")
    if blind:
        project.settings.set("blind", True)
        project.settings.set("learn as you work", False)
    user = User(project)
    user.wait(600)
    user.press("Ctrl+3")
    user.page.show_place(Place(ids[0]))
    user.keys, annotator = 0, TreeAnnotator(user)
    for turn in gold:
        # A person's reading would give the encoder time for the next turn.
        user.wait()
        annotator.annotate(turn.phrases)
    stored = [(turn.phrases, turn.complete) for turn in project.turns.many(ids)]
    user.close()
    assert stored == [(turn.phrases, True) for turn in gold], "the stored trees are not the right ones"
    assert user.keys == annotator.spent.total()
    return {purpose: keys / len(gold) for purpose, keys in annotator.spent.most_common()}


def measure(training: Path, testing: Path, family: Family = "default", trees: int = TREES) -> TreeEffort:
    """Runs both ways on so many test trees, evenly spaced. Qt must have been prepared."""
    files.read_file(testing, document := Document())
    turns = [turn for dialog in document.dialogs for turn in dialog.turns if turn.complete]
    count = min(trees, len(turns))
    gold = [turns[index * len(turns) // count] for index in range(count)]
    with TemporaryDirectory() as folder:
        first, second = Path(folder, "parser.hualun"), Path(folder, "nothing.hualun")
        with Project.create(first) as project:
            project.import_files([training])
            project.settings.set("family", family)
        shutil.copy(first, second)
        return TreeEffort(count, keys_per_tree(first, gold, False), keys_per_tree(second, gold, True))


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="tree_effort", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="training and test trees; by default sinica's")
    parser.add_argument("--trees", type=int, default=TREES, help="how many test trees to bracket")
    parser.add_argument("--model", choices=["default", "pretrained"], default="default")
    options = parser.parse_args(arguments)
    training, testing = options.files or (corpus_file(f"sinica/{name}.txt") for name in ("train", "test"))
    with TemporaryDirectory() as folder:
        prepare(Path(folder))
        effort = measure(training, testing, options.model, options.trees)
    columns = effort.with_parser, effort.from_nothing
    purposes = dict.fromkeys([*effort.with_parser, *effort.from_nothing])
    rows = [[purpose, *(f"{column.get(purpose, 0):.1f}" for column in columns)] for purpose in purposes]
    totals = ["all", *(f"{sum(column.values()):.1f}" for column in columns)]
    print_table([["keys per tree", "with the parser", "from nothing"], *rows, totals])
    print(json.dumps(effort.figures))
