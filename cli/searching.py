"""Commands that find words and suspect tags, and make examples of them."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from hualun.cli import options, output
from hualun.core.errors import HualunError
from hualun.core.search.hits import Grouping, Hit, Order, count_hits, sorted_hits
from hualun.db import Location, Project

if TYPE_CHECKING:
    from hualun.core.formats.interlinear import ExampleStyle, Glossing
    from hualun.core.review.suspects import Suspect

_exact_option = click.option(
    "--exact", is_flag=True, help="In plain text, tell Simplified from Traditional, and full from half width."
)


@click.command()
@options.project_argument
@click.argument("query")
@click.option("--sort", type=click.Choice(get_args(Order)), help="By default, in reading order.")
@click.option("--count", type=click.Choice(get_args(Grouping)), help="Print how often each occurs instead.")
@_exact_option
@click.option("--cite", is_flag=True, help="Print each turn's number after its dialog.")
@options.limit_option
@options.json_option
@click.option("--export", type=options.PATH, metavar="FILE", help="Save the hits as .csv, .tsv or .xlsx.")
def search(
    project: Location,
    query: str,
    sort: Order | None,
    count: Grouping | None,
    exact: bool,
    cite: bool,
    limit: int | None,
    as_json: bool,
    export: Path | None,
) -> None:
    """Print a line for each hit of some text, or of CQL such as '[word="行" & pos="a"] []{0,2} "吗"'."""
    if export and (count or as_json):
        raise click.UsageError("--export saves the hits, so it goes with neither --count nor --json.")
    source = options.open_project(project)
    hits: Iterable[Hit] = chain.from_iterable(source.search.batches(query, exact))
    if count:
        counts = count_hits(hits, count)[:limit]
        if as_json:
            output.echo_json(dict(counts))
        else:
            output.echo_lines(output.tab_separated(str(n), name or "_") for name, n in counts)
        return
    hits, titles = islice(sorted_hits(hits, sort) if sort else hits, limit), source.dialogs.titles()
    if export:
        source.search.export(list(hits), export)
        click.echo(f"Wrote {export}.", err=True)
    elif as_json:
        output.echo_json([_record(hit, titles.get(hit.dialog, "")) for hit in hits])
    else:
        output.echo_lines(_hit_line(hit, titles.get(hit.dialog, ""), cite) for hit in hits)


@click.command()
@options.project_argument
@click.argument("query", required=False)
@click.option(
    "--dialog", "title", metavar="TITLE", help="The dialog whose turns are wanted, in place of QUERY."
)
@click.option(
    "--turn", "numbers", type=int, multiple=True, metavar="N", help="Its Nth turn. May be repeated."
)
@click.option("--style", type=click.Choice(["text", "word", "latex"]), help="word is HTML. By default, text.")
@click.option("--tags", is_flag=True, help="Tags in place of glosses.")
@click.option("--first", type=click.IntRange(0), default=1, metavar="N", help="The first example's number.")
@_exact_option
@options.limit_option
@click.option("--export", type=options.PATH, metavar="FILE", help="Save as .html for Word, .tex or .txt.")
def examples(
    project: Location,
    query: str | None,
    title: str | None,
    numbers: tuple[int, ...],
    style: "ExampleStyle | None",
    tags: bool,
    first: int,
    exact: bool,
    limit: int | None,
    export: Path | None,
) -> None:
    """Print the hits of QUERY, or a dialog's turns, as numbered interlinear examples."""
    if (query is None) == (title is None) or (query and numbers):
        raise click.UsageError("Give either QUERY, or --dialog and perhaps --turn.")
    if export and style:
        raise click.UsageError("--export takes the style from the file's name.")
    source = options.open_project(project)
    chosen = (
        _turns(source, title, numbers)[:limit] if title else source.search.find(query or "", limit, exact)
    )
    gloss: Glossing = "tags" if tags else "gloss"
    if export:
        source.search.export_examples(chosen, export, gloss, first)
        click.echo(f"Wrote {export}.", err=True)
    else:
        click.echo(source.search.examples(chosen, style or "text", gloss, first), nl=False)


def _turns(project: Project, title: str, numbers: Sequence[int]) -> list[int]:
    """The ids of a dialog's turns by their numbers, or of all of them."""
    dialog, *others = options.dialogs_titled(project, [title]) or []
    if others:
        raise HualunError(f"Several dialogs are titled {title}. Rename one.")
    ids = project.turns.ids(dialog)
    if missing := [number for number in numbers if not 1 <= number <= len(ids)]:
        raise HualunError(f"{title} has {len(ids)} turns, so there is no turn {missing[0]}.")
    return [ids[number - 1] for number in numbers] or ids


@click.command()
@options.project_argument
@options.limit_option
@click.option("--all", "unlikely", is_flag=True, help="Also the suspects that are probably right.")
@options.json_option
def review(project: Location, limit: int | None, unlikely: bool, as_json: bool) -> None:
    """Print a line for each confirmed tag, cut or bracket that is probably wrong, the worst first."""
    source = options.open_project(project)
    with output.progress_bar("review"):
        suspects = (
            source.review.suspects(limit, unlikely) if limit else source.review.suspects(unlikely=unlikely)
        )
    titles = source.dialogs.titles()
    if as_json:
        output.echo_json([_suspicion(suspect, titles.get(suspect.dialog, "")) for suspect in suspects])
        return
    output.echo_lines(
        output.tab_separated(
            titles.get(s.dialog, ""), s.kind, s.left, str(s.found), s.right, str(s.proposed), s.reason
        )
        for s in suspects
    )


def _suspicion(suspect: "Suspect", title: str) -> dict[str, object]:
    names = ("text", "start", "end", "kind", "score", "chance", "reason")
    analyses = {"found": str(suspect.found), "proposed": str(suspect.proposed)}
    return (
        {"dialog": title, **suspect.place._asdict()}
        | {name: getattr(suspect, name) for name in names}
        | analyses
    )


def _hit_line(hit: Hit, title: str, cite: bool) -> str:
    source = (title, str(hit.number)) if cite else (title,)
    return output.tab_separated(*source, hit.speaker, hit.left, hit.match, hit.right, hit.tags)


def _record(hit: Hit, title: str) -> dict[str, object]:
    names = ("turn", "number", "speaker", "text", "start", "end", "match", "word", "form", "pos", "sem")
    return {"dialog": title} | {name: getattr(hit, name) for name in names}
