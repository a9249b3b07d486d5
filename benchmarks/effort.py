"""The keys that a scripted annotator needs in the real window, against a word-by-word tool.

The script knows the right tags. It starts from an empty project with the segmented text, goes to each
wrong suggestion by the shortest way, corrects it, and confirms the turn. After each turn it waits until the
window has finished learning, as a person's reading would let it. It presses no chords.
"""

import argparse
import json
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import corpus_file, print_table
from benchmarks.driving import User, prepare
from hualun.core.editing.turn_edits import untagged
from hualun.core.formats import files
from hualun.core.formats.document import Document
from hualun.core.suggest.suggester import OPTIONS
from hualun.core.suggest.tag_matching import matching_pairs
from hualun.core.tags import Tag, TagSets, pair_name
from hualun.core.turns import Dialog, Turn
from hualun.db import Project

Tags = tuple[str, str]


def typing_for(right: Tags, offered: Callable[[str], Sequence[Tags]]) -> tuple[str, list[str]]:
    """The fewest letters, and then arrows and Enter, that choose a sense by its name."""
    name, ways = pair_name(*right), []
    for typed in (name[:length] for length in range(1, len(name) + 1)):
        if right in (pairs := offered(typed)):
            down = pairs.index(right)
            ways.append((typed, [*min(["Down"] * down, ["Up"] * (len(pairs) - down), key=len), "Return"]))
    return min(ways, key=lambda way: len(way[0]) + len(way[1]))


def word_by_word_keys(turns: Sequence[Turn]) -> int:
    """One key accepts the guess or takes any of nine numbered senses; a rarer one is typed, as in Hualun."""
    by_form: defaultdict[str, Counter[Tags]] = defaultdict(Counter)
    overall, tags, keys = Counter[Tags](), TagSets(), 0
    for form, word in (pair for turn in turns for pair in zip(turn.forms, turn.words, strict=True)):
        right = word.pos, word.sem
        ranked = list(dict(by_form[form].most_common() + overall.most_common()))
        if right in ranked[:OPTIONS]:
            keys += 1
        else:
            keys += sum(map(len, typing_for(right, lambda typed, r=ranked: matching_pairs(tags, typed, r))))
        by_form[form][right] += 1
        overall[right] += 1
        for layer, name in zip(("pos", "sem"), right, strict=True):
            if name:
                tags.add(Tag(layer, name))
    return keys


def route(start: int, goal: int, doubtful: Sequence[int], length: int) -> list[str]:
    """The fewest keys that move the cursor from one word of a turn to another."""
    paths, queue = {start: []}, deque([start])
    while goal not in paths:
        at = queue.popleft()
        moves = {"Right": at + 1, "Left": at - 1, "Home": 0, "End": length - 1}
        moves["Tab"] = min((n for n in doubtful if n > at), default=-1)
        for key, to in moves.items():
            if 0 <= to < length and to not in paths:
                paths[to] = [*paths[at], key]
                queue.append(to)
    return paths[goal]


class Annotator:
    def __init__(self, user: User) -> None:
        self.user, self.page, self.spent = user, user.page, Counter[str]()

    def annotate(self, row: int, gold: Turn) -> None:
        grid, rights = self.page.grid, [(word.pos, word.sem) for word in gold.words]
        while grid.row == row and not all(word.confirmed for word in grid.current.turn.words):
            shown = grid.current.shown
            wrong = [n for n, right in enumerate(rights) if shown[n][:2] != right]
            doubtful = [n for n, word in enumerate(shown) if word.needs_a_look]
            if not wrong:
                self._press("confirming turns", ".")
            elif grid.word in wrong:
                self._correct(rights[grid.word])
            else:
                self._press("moving", route(grid.word, wrong[0], doubtful, len(shown))[0])

    def _correct(self, right: Tags) -> None:
        options = [option[:2] for option in self.page.senses.options()]
        if right in options[:OPTIONS]:
            self._press("choosing by number", str(options.index(right) + 1))
            return
        question, name = self.page.tagging.question(), pair_name(*right)
        typed, keys = typing_for(
            right, lambda t: [right if c.text == name else None for c in question.choices(t)]
        )
        self.user.type(typed)
        self.spent["choosing by name"] += len(typed)
        self._press("choosing by name", *keys)

    def _press(self, purpose: str, *keys: str) -> None:
        self.user.press(*keys)
        self.spent[purpose] += len(keys)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="effort", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="tagged text; by default cantonese/train.txt")
    parser.add_argument("--turns", type=int, help="only so many")
    parser.add_argument("--model", choices=["default", "paper"], default="default")
    options = parser.parse_args(arguments)
    files.read_file(options.file or corpus_file("cantonese/train.txt"), document := Document())
    gold = [turn for dialog in document.dialogs for turn in dialog.turns][: options.turns]
    bare = [t._replace(words=tuple(map(untagged, t.words))) for t in gold]

    with TemporaryDirectory() as folder:
        prepare(Path(folder))
        project = Project.create(Path(folder, "effort.hualun"))
        project.dialogs.add([Dialog("text", bare)])
        project.settings.set("family", options.model)
        annotator = Annotator(user := User(project))
        user.window.session.training.settling.setInterval(0)
        user.page.details_timer.setInterval(0)
        for row, turn in enumerate(gold):
            annotator.annotate(row, turn)
            user.wait()
        stored = [word[2:5] for turn in project.turns.many(project.turns.ids()) for word in turn.words]
        user.close()
    assert stored == [word[2:5] for turn in gold for word in turn.words], (
        "the stored tags are not the right ones"
    )
    assert user.keys == annotator.spent.total()

    ours, theirs = (100 * keys / len(stored) for keys in (user.keys, word_by_word_keys(gold)))
    rows = [[purpose, f"{100 * keys / len(stored):.1f}"] for purpose, keys in annotator.spent.most_common()]
    print_table(
        [["", "keys per 100 words"], *rows, ["Hualun", f"{ours:.1f}"], ["word by word", f"{theirs:.1f}"]]
    )
    figures = {"keys_per_100": ours, "baseline_keys_per_100": theirs, "ratio": ours / theirs}
    print(json.dumps({"words": len(stored)} | {name: round(value, 3) for name, value in figures.items()}))
