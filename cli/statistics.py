"""Commands that count: frequencies, collocations, keywords and sequences."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from hualun.cli import options, output
from hualun.core.statistics.listing import CountTable, cell_text
from hualun.db import Location, Project

_unit_option = click.option(
    "--unit", default="word", metavar="UNIT", help="word (the default), sense, pos, sem or a layer."
)
_n_option = click.option("-n", "--ngram", "n", default=1, metavar="N", help="Count runs of N words, up to 5.")
_marks_option = click.option("--marks", is_flag=True, help="Count punctuation and sounds too.")


def _minimum_option(default: int) -> Callable[[Any], Any]:
    kind, help = click.IntRange(1, 10**9), "Leave out rarer items."
    return click.option("--min", "minimum", type=kind, default=default, show_default=True, help=help)


def _listing_command(count: Callable[..., CountTable[Any]]) -> click.Command:
    """Makes a command of a count, with the options that all share."""

    @wraps(count)
    def run(project: Location, limit: int | None, as_json: bool, export: Path | None, **choices: Any) -> None:
        if export and as_json:
            raise click.UsageError("Give --export or --json, not both.")
        source = options.open_project(project)
        with output.progress_bar(count.__name__):
            listing = count(source, **choices).first(limit)
        click.echo(listing.counted, err=True)
        if export:
            source.statistics.export(listing, export)
            click.echo(f"Wrote {export}.", err=True)
        elif as_json:
            output.echo_json([{f: getattr(row, f) for f in (*listing.fields, "query")} for row in listing])
        else:
            click.echo(output.tab_separated(*listing.fields))
            output.echo_lines(
                output.tab_separated(*(cell_text(getattr(row, f)) for f in listing.fields)) for row in listing
            )

    command = click.command()(options.project_argument(run))
    for shared in (
        click.option(
            "--where", default="", metavar="TEST", help="Only words that pass, as in 'speaker=\"A\"'."
        ),
        click.option(
            "--unconfirmed", is_flag=True, help="Count suggested words, and unchecked tags and labels, too."
        ),
        options.limit_option,
        options.json_option,
        click.option("--export", type=options.PATH, metavar="FILE", help="Save as .csv, .tsv or .xlsx."),
    ):
        shared(command)
    return command


@_listing_command
@_unit_option
@_n_option
@click.option(
    "--by", default="", metavar="FIELD", help="speaker, speaker_name, dialog, a field or a label layer."
)
@_marks_option
@_minimum_option(1)
def frequencies(project: Project, **choices: Any) -> CountTable[Any]:
    """Print how often each word, sense, tag or n-gram occurs, raw and per thousand words."""
    return project.statistics.frequencies(**choices)


@_listing_command
@click.argument("node")
@_unit_option
@click.option("--left", default=3, show_default=True, help="The window's words before the node.")
@click.option("--right", default=3, show_default=True, help="The window's words after the node.")
@click.option(
    "--sort", type=click.Choice(["log_dice", "mi", "log_likelihood", "frequency"]), default="log_dice"
)
@_marks_option
@_minimum_option(2)
def collocations(project: Project, **choices: Any) -> CountTable[Any]:
    """Print what stands near NODE, a word or a test such as 'pos="v"', and how strongly they attract."""
    return project.statistics.collocations(**choices)


@_listing_command
@click.argument("part")
@_unit_option
@_n_option
@_marks_option
@_minimum_option(2)
def keywords(project: Project, **choices: Any) -> CountTable[Any]:
    """Print what is typical of PART, a test such as 'speaker="A"', against the rest."""
    return project.statistics.keywords(**choices)


@_listing_command
@click.option(
    "--layer",
    default="",
    metavar="NAME",
    help="A label layer, speaker or speaker_name. By default the first.",
)
def sequences(project: Project, **choices: Any) -> CountTable[Any]:
    """Print which dialog act, or other label of a turn, follows which."""
    return project.statistics.sequences(**choices)
