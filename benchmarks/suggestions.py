"""How soon suggestions learn, how fast they come, and how far their confidence can be trusted."""

import json
import resource
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.support.common import CORPORA, MEETING_CALLS, print_table, timed
from hualun.core.corpus import Corpus, Listing
from hualun.core.formats.files import read_file
from hualun.core.learning import evaluation, jobs
from hualun.core.learning.contract import finish
from hualun.core.turns import Place, Status, Turn
from hualun.db import Learner, Project

CORRECTIONS = 20
DOUBTED_SHARE = 0.2
BINS = 10
TITLES = {
    "retrain_seconds": "Starter project: retraining every model (s)",
    "retrain_senses_seconds": "  of which senses (s)",
    "correction_seconds": "From a correction to changed suggestions, median (s)",
    "slowest_correction_seconds": "  slowest (s)",
    "corrections_followed": f"  corrections that changed the suggestion, of {CORRECTIONS}",
    "rank_words_a_second": "Tagging by model.rank (words/s)",
    "api_words_a_second": "Tagging by Suggester.best (words/s)",
    "api_megabytes": "  peak memory of this process (MB)",
    "command_words_a_second": "Tagging by `hualun tag`, the whole process (words/s)",
    "command_megabytes": "  peak memory (MB)",
    "errors_in_least_confident": f"Errors in the least confident {DOUBTED_SHARE:.0%} of words (%)",
    "calibration_error": "Expected calibration error",
}


def retraining(project: Project) -> dict[str, float]:
    learner = Learner(project)
    seconds = {
        job: timed(lambda job=job: learner.retraining(job)()())[1]
        for job in filter(learner.amount, jobs.JOBS)
    }
    return {"retrain_seconds": sum(seconds.values()), "retrain_senses_seconds": seconds["senses"]}


def corrections(project: Project, turns: list[Turn]) -> dict[str, float]:
    """Gives a word its second suggestion, and then asks about the same text again."""
    learner, seconds, followed = Learner(project), [], 0

    def correct(turn: Turn, index: int, pos: str, sem: str) -> bool:
        project.words.confirm([Place(turn.id, index)], pos, sem)
        if update := learner.update():
            update()()
        return project.suggester().suggest([turn])[0][index].options[0][:2] == (pos, sem)

    corrected: set[str] = set()
    for turn in turns:
        for index, suggestion in enumerate(project.suggester().suggest([turn])[0]):
            second = suggestion.options[1]
            if second.listed and turn.form(index) not in corrected and len(corrected) < CORRECTIONS:
                corrected.add(turn.form(index))
                changed, taken = timed(partial(correct, turn, index, second.pos, second.sem))
                followed += changed
                seconds.append(taken)
                break
    return {
        "correction_seconds": median(seconds),
        "slowest_correction_seconds": max(seconds),
        "corrections_followed": followed,
    }


def tagging(project: Project, words: int) -> dict[str, float]:
    """Tags calls that the model has not seen, over and over until there are so many words."""
    turns = [unconfirmed(turn) for dialog in read_file(MEETING_CALLS).dialogs for turn in dialog.turns]
    suggester, once = project.suggester(), sum(len(turn.words) for turn in turns)
    rounds, corpus = max(1, words // once), suggester.corpus(turns)
    text = project.path.with_name("text.txt")
    text.write_text("".join(f"{' '.join(turn.forms)}\n" for turn in turns) * rounds, "utf-8")

    def speed(tag: Callable[[], object]) -> float:
        return once * rounds / sum(timed(tag)[1] for _ in range(rounds))

    command = [sys.executable, "-m", "hualun.cli", "tag", str(project.path), str(text), "--segmented"]
    seconds = timed(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))[1]
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return {
        "rank_words_a_second": speed(lambda: suggester.model.rank(corpus, project.lexicon.listing)),
        "api_words_a_second": speed(lambda: suggester.best(turns)),
        "api_megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit,
        "command_words_a_second": once * rounds / seconds,
        "command_megabytes": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / unit,
    }


def calibration(training: Corpus, testing: Corpus, listing: Listing) -> dict[str, float]:
    trainer = jobs.trainer("senses", "default")
    model = finish(trainer.train(training, listing, trainer.defaults)).model
    rankings = (model.rank(part, listing) for part in evaluation.blind_parts(testing))
    chances = np.concatenate([ranking.probability[ranking.starts[:-1]] for ranking in rankings])
    wrong = ~evaluation.right_words(testing, evaluation.choices(model, testing, listing))
    doubted = chances.argsort(kind="stable")[: int(DOUBTED_SHARE * len(chances))]
    gaps = np.bincount(np.minimum(chances * BINS, BINS - 1).astype(int), chances - ~wrong)
    return {
        "errors_in_least_confident": 100 * wrong[doubted].sum() / wrong.sum(),
        "calibration_error": np.abs(gaps).sum() / len(chances),
    }


def train_and_test(corpus: Path, folder: Path) -> tuple[Corpus, Corpus, Listing]:
    """With the lexicon of both files."""
    with Project.create(folder / "corpus.hualun") as project:
        dialogs = project.import_file(corpus / "train.txt").dialogs
        project.import_file(corpus / "test.txt")
        data = project.models.snapshot(trees=False)
        whole, listing = data.corpus, data.listing
    trains = np.isin(whole.dialog_ids, dialogs)
    return whole.take(np.flatnonzero(trains)), whole.take(np.flatnonzero(~trains)), listing


def unconfirmed(turn: Turn) -> Turn:
    return turn._replace(words=tuple(w._replace(pos="", sem="", status=Status.SEGMENTED) for w in turn.words))


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="suggestions", description=__doc__)
    parser.add_argument("--words", type=int, default=1_000_000, help="how many to tag")
    parser.add_argument(
        "--corpus", type=Path, default=CORPORA / "cantonese", help="has train.txt and test.txt"
    )
    given = parser.parse_args(arguments)
    with (
        TemporaryDirectory() as folder,
        Project.create(Path(folder, "starter.hualun"), starter=True) as project,
        threadpool_limits(1),
    ):
        figures = retraining(project)
        figures |= tagging(project, given.words)
        if given.corpus.is_dir():
            source = f"{given.corpus.name}, with a lexicon of both files"
            figures |= calibration(*train_and_test(given.corpus, Path(folder)))
        else:
            source, setup = "the starter project's open test", project.models.setup("default")
            figures |= calibration(*setup.split("senses"), setup.listing)
        figures |= corrections(project, list(map(unconfirmed, project.turns.many(project.turns.ids()))))
    figures = {name: round(float(figures[name]), 3 if figures[name] < 100 else None) for name in TITLES}
    print_table([[title, f"{figures[name]:,}"] for name, title in TITLES.items()])
    print(f"Confidence is measured on {source}.")
    print(json.dumps(figures))
