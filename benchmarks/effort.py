"""The keys that a script needs to annotate raw text in a new project, against a most-frequent guesser.

The script knows the right answers, and presses real keys in the real window, with default settings. It fixes
every boundary, POS and class from left to right and confirms the turn. Then it waits until the window is
idle, as a person's reading would let it. A chord counts as one key. The control is the same window with
rjieba's cuts, the words confirmed so far, and each word's most frequent sense.
"""

import argparse
import json
import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.support.annotator import CONFIRMING, Annotator, is_right
from benchmarks.support.common import MEETING_CALLS, corpus_file, print_table
from benchmarks.support.control import ControlProject
from benchmarks.support.driving import User, prepare
from hualun.core.formats import files
from hualun.core.formats.document import Document
from hualun.core.learning.encoder.manifest import is_installed
from hualun.core.turns import Dialog, Turn, Word
from hualun.db import Project

ROWS = "meeting", "wiki", "cantonese", "trees", "order"
WORDS = 8000


def gold_dialogs(path: Path, words: int) -> list[Dialog]:
    """A tagged text, up to the turn in which it reaches so many tagged words."""
    files.read_file(path, document := Document())
    dialogs = []
    for dialog in document.dialogs:
        turns = []
        for turn in dialog.turns:
            if words > 0:
                turns.append(turn)
                words -= sum(word.confirmed for word in turn.words)
        dialogs += [dialog._replace(turns=turns)] if turns else []
    return dialogs


def keys_spent(gold: Sequence[Dialog], tags: str | None, family: str | None) -> Counter[str]:
    """Annotates the text in a new project and gives the keys by purpose. With no family, as the control."""
    with TemporaryDirectory() as folder:
        # A new user's cache is empty.
        os.environ["XDG_CACHE_HOME"] = folder
        prepare(Path(folder))
        Project.create(path := Path(folder, "effort.hualun"), tags=tags).close()
        project = Project(path) if family else ControlProject(path)
        # Otherwise the family would depend on whether this computer has the encoder.
        project.settings.set("family", family or "default")
        project.dialogs.add([Dialog(dialog.title, list(map(_raw, dialog.turns))) for dialog in gold])
        ids, rights = project.turns.ids(), [turn for dialog in gold for turn in dialog.turns]
        annotator = Annotator(user := User(project))
        for key, turn in zip(ids, rights, strict=True):
            user.wait(300)
            annotator.annotate(key, turn)
        stored = project.turns.many(ids)
        user.close()
    for found, right in zip(stored, rights, strict=True):
        assert found.forms == right.forms, f"stored {found.forms}, not {right.forms}"
        assert all(is_right(a, a.pair, b) for a, b in zip(found.words, right.words, strict=True)), right.text
    assert user.keys == annotator.spent.total()
    return annotator.spent


def _raw(turn: Turn) -> Turn:
    """The turn as a reader leaves raw text: one stretch, for the project to cut."""
    return Turn(turn.text, (Word(0, len(turn.text)),), turn.speaker)


def text_row(name: str, gold: Sequence[Dialog], tags: str | None, family: str) -> dict[str, float]:
    """Measures one text, with the control in a second process meanwhile, and prints its table."""
    words = sum(word.confirmed for dialog in gold for turn in dialog.turns for word in turn.words)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        ours, control = pool.map(keys_spent, [gold] * 2, [tags] * 2, [family, None])

    def per_100(keys: int) -> float:
        return round(100 * keys / words, 1)

    lines = [(purpose, ours[purpose], control[purpose]) for purpose, _ in (ours + control).most_common()]
    lines.append(("all", ours.total(), control.total()))
    head = [f"{name}, {words:,} words: keys per 100", family, "control"]
    print_table([head, *([purpose, str(per_100(a)), str(per_100(b))] for purpose, a, b in lines)])
    return {
        "words": words,
        "keys_per_100": per_100(ours.total()),
        "corrections_per_100": per_100(ours.total() - ours[CONFIRMING]),
        "control_corrections_per_100": per_100(control.total() - control[CONFIRMING]),
    }


def measure(row: str, words: int, family: str, tags: str | None) -> dict:
    if row == "meeting":
        return text_row(row, gold_dialogs(MEETING_CALLS, words), "meeting", family)
    if row == "trees":
        from benchmarks import tree_effort

        with TemporaryDirectory() as folder:
            prepare(Path(folder))
            return tree_effort.measure(
                *(corpus_file(f"sinica/{n}.txt") for n in ("train", "test")), family
            ).figures
    if row == "order":
        from benchmarks import ordering

        texts = {name: gold_dialogs(corpus_file(f"{name}/test.txt"), words) for name in ("wiki", "cantonese")}
        return {name: ordering.compare(name, dialogs, family) for name, dialogs in texts.items()}
    path = corpus_file(f"{row}/test.txt") if row in ROWS else Path(row)
    return text_row(row, gold_dialogs(path, words), tags, family)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="effort", description=__doc__)
    parser.add_argument("rows", nargs="*", default=ROWS, help=f"{', '.join(ROWS)} or a file of tagged text")
    parser.add_argument("--words", type=int, default=WORDS, help="only the first so many of each text")
    parser.add_argument("--model", choices=["default", "pretrained", "paper"], default="default")
    parser.add_argument("--tags", choices=["meeting", "treebank"], help="the tag sets for a file of your own")
    options = parser.parse_args(arguments)
    if unknown := [row for row in options.rows if row not in ROWS and not Path(row).is_file()]:
        parser.error(f"{unknown[0]} is neither a row nor a file")
    if options.model == "pretrained" and not is_installed():
        parser.error("the pretrained family needs the encoder: run hualun encoder install")
    print(json.dumps({row: measure(row, options.words, options.model, options.tags) for row in options.rows}))
