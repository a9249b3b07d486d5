"""The papers' experiments, for any project. Each ends in a table."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean, stdev
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from hualun.core.i18n import mark, tr
from hualun.core.learning import evaluation, jobs
from hualun.core.learning.contract import Job, SenseModel
from hualun.core.learning.evaluation import CutTest, EvaluationSetup, SenseTest
from hualun.core.learning.senses.fusion import ALPHAS
from hualun.core.lexicon import ambiguous_forms
from hualun.core.progress import part, report, stage

Result = TypeVar("Result")


class Spread(NamedTuple):
    """A figure over several splits."""

    mean: float
    deviation: float

    def __str__(self) -> str:
        return f"{self.mean:.1f} ± {self.deviation:.1f}"


ResultCell = str | int | float | Spread | None


class ResultTable(NamedTuple):
    """An experiment's result."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[ResultCell]]
    caption: str = ""
    plotted: str = ""
    """What the figures measure, if they are best seen as curves over the first column."""


class Experiment(NamedTuple):
    """An experiment as the window and the command offer it."""

    title: str
    run: Callable[[EvaluationSetup, int], ResultTable]
    """Takes the number of splits too, which the two papers' result tables average over."""


_FIRST_PAPER = {"all": (839, 10838), "fused": (62, 2580), "pos": (40, 1721), "semantic": (54, 2234)}
_SECOND_PAPER = [
    (5, 10, 500, 86.76),
    (20, 30, 5000, 92.49),
    (20, 20, 5000, 91.70),
    (20, 20, 10000, 90.51),
    (20, 30, 10000, 90.12),
    (20, 10, 1000, 85.77),
    (508, 30, 1000, 70.03),
    (508, 50, 1000, 74.48),
    (508, 80, 1000, 74.46),
]


def cell_text(cell: ResultCell) -> str:
    return "–" if cell is None else f"{cell:.1f}" if isinstance(cell, float) else str(cell)


def ambiguity(setup: EvaluationSetup, _splits: int = 1) -> ResultTable:
    report(0)
    corpus = setup.corpus
    uses = Counter(corpus.forms[index] for index in corpus.form[corpus.confirmed].tolist())
    kinds = {"all": set(setup.listing), **ambiguous_forms(setup.listing)}
    names = {
        "all": tr("words"),
        "fused": tr("with 2+ senses"),
        "pos": tr("POS-ambiguous"),
        "semantic": tr("semantically ambiguous"),
    }
    rows: list[list[ResultCell]] = []
    for kind, name in names.items():
        entries, words = len(kinds[kind]), sum(uses[form] for form in kinds[kind])
        of_lexicon, of_corpus = 100 * entries / max(len(setup.listing), 1), 100 * words / max(uses.total(), 1)
        rows.append([name, entries, of_lexicon, words, of_corpus, *_FIRST_PAPER[kind]])
    columns = [
        "",
        tr("lexicon"),
        tr("% of lexicon"),
        tr("corpus"),
        tr("% of corpus"),
        tr("paper's lexicon"),
        tr("paper's corpus"),
    ]
    return ResultTable(
        tr("Table 1: ambiguity"), columns, rows, tr("The corpus figures count confirmed words.")
    )


def _over_splits(
    setup: EvaluationSetup, splits: int, test: Callable[[EvaluationSetup], Result]
) -> list[Result]:
    results = []
    for split in range(splits):
        with part(split, splits):
            results.append(test(replace(setup, seed=setup.seed + split)))
    return results


def _summary(figures: Sequence[float | None]) -> ResultCell:
    known = [figure for figure in figures if figure is not None]
    return Spread(fmean(known), stdev(known)) if len(known) > 1 else known[0] if known else None


def _rows(tests: Sequence[SenseTest] | Sequence[CutTest]) -> list[list[ResultCell]]:
    return [
        [
            tr(name),
            *map(_summary, zip(*((*test.closed[name], *test.open[name]) for test in tests), strict=True)),
        ]
        for name in tests[0].open
    ]


def _method(setup: EvaluationSetup, job: Job, splits: int = 1) -> str:
    unit = tr("dialogs") if evaluation.splits_by_dialog(setup.training_turns(job)) else tr("blocks of turns")
    over = tr("; mean and standard deviation of {splits} splits", splits=splits) if splits > 1 else ""
    method = tr(
        "The {family} model, trained on {share:.0%} of the {unit}{over}.",
        family=tr(jobs.TITLES[setup.family]),
        share=setup.share,
        unit=unit,
        over=over,
    )
    if job != "senses":
        return method
    protocol = tr("As in the paper, the lexicon covers the open test too, so no word is new.")
    return f"{method} {protocol}"


def senses(setup: EvaluationSetup, splits: int = 1) -> ResultTable:
    tests = _over_splits(setup, splits, evaluation.evaluate_senses)
    columns = [
        "",
        tr("closed disambiguation"),
        tr("closed accuracy"),
        tr("open disambiguation"),
        tr("open accuracy"),
    ]
    caption = f"{_method(setup, 'senses', splits)} α = {', '.join(f'{test.alpha:.2f}' for test in tests)}."
    return ResultTable(tr("Table 2: sense selection (%)"), columns, _rows(tests), caption)


def chunks(setup: EvaluationSetup, splits: int = 1) -> ResultTable:
    tests = _over_splits(setup, splits, evaluation.evaluate_chunks)
    columns = ["", tr("closed characters"), tr("closed chunk F1"), tr("open characters"), tr("open chunk F1")]
    return ResultTable(tr("Chunking (%)"), columns, _rows(tests), _method(setup, "chunks", splits))


def chunker_sizes(setup: EvaluationSetup, splits: int = 1) -> ResultTable:
    """Table 4. It always uses the paper's chunker, since the rows are its sizes and iterations."""
    setup = replace(setup, family="paper", settings={"chunks": jobs.trainer("chunks", "paper").defaults})
    setup.split("chunks")
    trees = setup.training_turns("chunks")
    most = min(len(trees) - 1, len(trees) * 19 // 20)

    def grid(setup: EvaluationSetup) -> list[tuple[float, float]]:
        order, found = np.random.default_rng(setup.seed).permutation(len(trees)), []
        for n, (size, hidden, epochs, _) in enumerate(_SECOND_PAPER):
            training, testing = map(trees.take, np.split(order, [min(size, most)]))
            with part(n, len(_SECOND_PAPER)):
                model = setup.fit("chunks", training, hidden=hidden, epochs=epochs, held_out=0)
            closed, opened = (
                evaluation.cut_scores(model, c, setup.listing).characters for c in (training, testing)
            )
            found.append((closed, opened))
        return found

    results = _over_splits(setup, splits, grid)
    rows = [
        [min(size, most), hidden, epochs, *map(_summary, zip(*figures, strict=True)), theirs]
        for (size, hidden, epochs, theirs), *figures in zip(_SECOND_PAPER, *results, strict=True)
    ]
    columns = [tr("sentences"), tr("hidden units"), tr("iterations"), tr("closed"), tr("open"), tr("paper")]
    caption = tr("The paper's chunker, on trees drawn at random. The open test is all the other trees.")
    return ResultTable(tr("Table 4: characters classed right (%)"), columns, rows, caption)


def alpha_curve(setup: EvaluationSetup, _splits: int = 1) -> ResultTable:
    training, testing = setup.split("senses")
    with stage(0, 0.5):
        model = cast(SenseModel, setup.fit("senses", training))
    rows: list[list[ResultCell]] = []
    for n, alpha in enumerate(ALPHAS.tolist()):
        rows.append([f"{alpha:.2f}"])
        for corpus in (training, testing):
            chosen = evaluation.choices(model, corpus, setup.listing, alpha)
            rows[-1].append(evaluation.fused_rates(corpus, chosen, setup.listing).disambiguation)
        report((1 + n / len(ALPHAS)) / 2)
    caption = tr(
        "{method} α = {alpha:.2f} was chosen without the open test.",
        method=_method(setup, "senses"),
        alpha=model.alpha,
    )
    return ResultTable(
        tr("The α curve"), ["α", tr("closed"), tr("open")], rows, caption, tr("disambiguation rate (%)")
    )


def _sweep(
    setup: EvaluationSetup, job: Job, title: str, axis: str, points: Mapping[int, Mapping[str, int]]
) -> ResultTable:
    """Trains at each point. Its `turns` limits the training turns; the rest of it changes the settings."""
    training, testing = setup.split(job)
    order = np.random.default_rng(setup.seed).permutation(len(training))
    rows: list[list[ResultCell]] = []
    for n, (x, point) in enumerate(points.items()):
        changes: dict[str, Any] = dict(point)
        used = training.take(np.sort(order[: changes.pop("turns", None)]))
        with part(n, len(points)):
            model = setup.fit(job, used, **changes)
        rows.append([x])
        for corpus in (used, testing):
            if job == "senses":
                chosen = evaluation.choices(cast(SenseModel, model), corpus, setup.listing)
                rows[-1].append(evaluation.fused_rates(corpus, chosen, setup.listing).disambiguation)
            else:
                rows[-1].append(evaluation.cut_scores(model, corpus, setup.listing).characters)
    measure = tr("disambiguation rate (%)") if job == "senses" else tr("characters classed right (%)")
    return ResultTable(title, [axis, tr("closed"), tr("open")], rows, _method(setup, job), measure)


def sense_hidden_sizes(setup: EvaluationSetup, _splits: int = 1) -> ResultTable:
    points = {size: {"hidden": size, "sem_hidden": size} for size in (10, 20, 39, 50, 80)}
    return _sweep(setup, "senses", tr("Hidden size of the sense networks"), tr("hidden units"), points)


def chunker_hidden_sizes(setup: EvaluationSetup, _splits: int = 1) -> ResultTable:
    points = {size: {"hidden": size} for size in (10, 20, 30, 50, 80)}
    return _sweep(setup, "chunks", tr("Hidden size of the chunker"), tr("hidden units"), points)


def windows(setup: EvaluationSetup, _splits: int = 1) -> ResultTable:
    points = {reach: {"left": reach, "right": reach} for reach in range(5)}
    return _sweep(setup, "chunks", tr("The chunker's window"), tr("characters on each side"), points)


def learning_curve(setup: EvaluationSetup, _splits: int = 1) -> ResultTable:
    training, _ = setup.split("senses")
    turns = len(training)
    sizes = (max(1, turns * tenths // 10) for tenths in (1, 2, 4, 6, 8, 10))
    return _sweep(
        setup, "senses", tr("Learning curve"), tr("training turns"), {size: {"turns": size} for size in sizes}
    )


EXPERIMENTS = {
    "table1": Experiment(mark("Table 1: ambiguity"), ambiguity),
    "table2": Experiment(mark("Table 2: sense selection"), senses),
    "chunks": Experiment(mark("Chunking"), chunks),
    "table4": Experiment(mark("Table 4: chunker sizes"), chunker_sizes),
    "alpha": Experiment(mark("α curve"), alpha_curve),
    "hidden": Experiment(mark("Hidden size: senses"), sense_hidden_sizes),
    "chunk-hidden": Experiment(mark("Hidden size: chunks"), chunker_hidden_sizes),
    "window": Experiment(mark("Window: chunks"), windows),
    "learning": Experiment(mark("Learning curve"), learning_curve),
}
