"""Commands that train and test the models."""

from typing import TYPE_CHECKING

import click

from hualun.cli import options, output
from hualun.core.errors import HualunError
from hualun.core.learning import jobs
from hualun.core.learning.contract import Family, Job, finish
from hualun.core.one_core import one_core
from hualun.db import NO_DATA_REASONS, Location

if TYPE_CHECKING:
    from hualun.core.learning.experiments import ResultTable

_SEED = click.IntRange(min=0, max=2**31 - 1)
_EXPERIMENTS = "table1 table2 chunks table4 alpha hidden chunk-hidden window learning"


@click.command()
@options.project_argument
@click.option("--only", type=click.Choice(jobs.JOBS), help="Train one model.")
@options.model_option
@click.option("--seed", type=_SEED)
def train(project: Location, only: Job | None, family: Family | None, seed: int | None) -> None:
    """Train on all that is confirmed. A Chinese project uses the encoder if it is installed."""
    models = options.open_project(project).models
    if only and family and only not in jobs.jobs_of(family):
        raise HualunError("The papers have no word segmenter, parser or layer models. Leave out --model.")
    data = None if only == "layers" else models.snapshot(trees=only != "senses")
    ready = [only] if only else []
    if data and not only:
        ready += jobs.trainable(family or "default", data.corpus)
        if family != "paper" and models.layers.sizes():
            ready.append("layers")
    if not ready:
        raise HualunError(
            f"There is nothing to train on: {NO_DATA_REASONS['senses']}, and {NO_DATA_REASONS['chunks']}."
        )
    for job in ready:
        with output.progress_bar(job):
            run = finish(models.train(job, family, seed, data))
        click.echo(f"{job}: {run.summary}")


@click.command()
@options.project_argument
@options.model_option
@click.option(
    "--experiment",
    "names",
    type=click.Choice(_EXPERIMENTS.split()),
    multiple=True,
    help="Instead of the two tests.",
)
@click.option("--splits", type=click.IntRange(min=1), default=1, help="Average over this many random splits.")
@click.option("--seed", type=_SEED, default=0)
@options.json_option
def evaluate(
    project: Location, family: Family | None, names: tuple[str, ...], splits: int, seed: int, as_json: bool
) -> None:
    """Run the papers' closed and open tests. The project's own models are not touched."""
    from hualun.core.learning.experiments import EXPERIMENTS, cell_text

    models = options.open_project(project).models
    setup = models.setup(family or models.families.best("senses"), seed)
    tests: dict[str, Job] = {"table2": "senses", "chunks": "chunks"}
    chosen = names or [name for name, job in tests.items() if len(setup.training_turns(job)) > 1]
    if not chosen:
        raise HualunError("A test needs at least two confirmed turns or two complete trees.")
    tables = {}
    for name in chosen:
        with output.progress_bar(name), one_core():
            tables[name] = EXPERIMENTS[name].run(setup, splits)
    if as_json:
        output.echo_json({name: _record(table) for name, table in tables.items()})
        return
    for n, table in enumerate(tables.values()):
        if n:
            click.echo()
        click.echo(f"{table.title}\n{table.caption}\n")
        output.echo_table([table.columns, *([cell_text(cell) for cell in row] for row in table.rows)])


def _record(table: "ResultTable") -> dict[str, object]:
    keys = [column.replace(" ", "_").lower() or "row" for column in table.columns]
    return {
        "title": table.title,
        "method": table.caption,
        "rows": [dict(zip(keys, row, strict=True)) for row in table.rows],
    }
