"""Whether working through the most uncertain turns first beats reading order. A row of the effort benchmark.

Word boundaries are given. A batch of turns is confirmed, the model is retrained, and so on until a third of
the words are done. Two things are counted: the suggestions that had to be corrected on the way, and those
that are still wrong in the rest of the text.
"""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.support.common import print_table
from hualun.core.editing.turn_edits import untagged
from hualun.core.learning.contract import finish
from hualun.core.learning.inspection import expected_errors
from hualun.core.turns import Dialog, Place, Turn
from hualun.db import Project

SHARE, BATCHES = 1 / 3, 8
ORDERS = {"reading": "reading order", "uncertain": "most uncertain first"}


def compare(name: str, gold: Sequence[Dialog], family: str) -> dict[str, dict[str, float]]:
    """Prints and gives each order's counts, per 100 words of the whole text."""
    results = {order: _work_through(gold, family, order == "uncertain") for order in ORDERS}
    head = [f"{name}: wrong per 100 words", "corrected in the first third", "left in the rest", "together"]
    print_table([head, *([ORDERS[order], *map(str, counts.values())] for order, counts in results.items())])
    return results


def _work_through(gold: Sequence[Dialog], family: str, uncertain_first: bool) -> dict[str, float]:
    turns = [turn for dialog in gold for turn in dialog.turns]
    words = sum(len(turn.words) for turn in turns)
    with TemporaryDirectory() as folder, Project.create(Path(folder, "order.hualun")) as project:
        project.dialogs.add(
            [Dialog("text", [t._replace(words=tuple(map(untagged, t.words))) for t in turns])]
        )
        waiting, corrected = dict(zip(project.turns.ids(), turns, strict=True)), 0
        for batch in range(1, BATCHES + 1):
            order = list(waiting)
            if uncertain_first and (model := project.models.tagger()):
                data = project.models.snapshot(trees=False)
                order = [
                    key for key in expected_errors(model, data.corpus, data.listing).turns if key in waiting
                ]
            chosen, missing = {}, words * SHARE * batch / BATCHES - project.counts.confirmed
            for key in order:
                if missing > 0:
                    chosen[key] = waiting.pop(key)
                    missing -= len(chosen[key].words)
            corrected += _wrong(project, chosen)
            project.words.tag(
                {
                    Place(key, n): word.pair
                    for key, turn in chosen.items()
                    for n, word in enumerate(turn.words)
                }
            )
            finish(project.models.train("senses", family))
        left = _wrong(project, waiting)
    counts = {"corrected": corrected, "left": left, "together": corrected + left}
    return {name: round(100 * count / words, 1) for name, count in counts.items()}


def _wrong(project: Project, gold: dict[int, Turn]) -> int:
    stored = project.turns.many(list(gold))
    return sum(
        tags != word.pair
        for turn, best in zip(stored, project.suggester().best(stored), strict=True)
        for tags, word in zip(best, gold[turn.id].words, strict=True)
    )
