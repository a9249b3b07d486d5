"""Commands that find words and suspect tags."""

from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from hualun.cli import options
from hualun.core.search.hits import Grouping, Hit, Order, count_hits, sorted_hits

if TYPE_CHECKING:
    from hualun.core.review.suspects import Suspect

_limit_option = click.option("--limit", type=click.IntRange(1, 10**9), metavar="N", help="Only the first N.")


@click.command()
@options.project_argument
@click.argument("query")
@click.option("--sort", type=click.Choice(get_args(Order)), help="By default, in reading order.")
@click.option("--count", type=click.Choice(get_args(Grouping)), help="Print how often each occurs instead.")
@_limit_option
@options.json_option
@click.option("--export", type=options.PATH, metavar="FILE", help="Save the hits as .csv, .tsv or .xlsx.")
def search(
    project: Path,
    query: str,
    sort: Order | None,
    count: Grouping | None,
    limit: int | None,
    as_json: bool,
    export: Path | None,
) -> None:
    """Print a line for each hit of some text, or of CQL such as '[word="行" & pos="a"] []{0,2} "吗"'."""
    if export and (count or as_json):
        raise click.UsageError("--export saves the hits, so it goes with neither --count nor --json.")
    source = options.open_project(project)
    hits: Iterable[Hit] = chain.from_iterable(source.search.batches(query))
    if count:
        counts = count_hits(hits, count)[:limit]
        if as_json:
            options.echo_json(dict(counts))
        else:
            _echo(_line(str(n), name or "_") for name, n in counts)
        return
    hits, titles = islice(sorted_hits(hits, sort) if sort else hits, limit), source.dialogs.titles()
    if export:
        source.search.export(list(hits), export)
        click.echo(f"Wrote {export}.", err=True)
    elif as_json:
        options.echo_json([_record(hit, titles.get(hit.dialog, "")) for hit in hits])
    else:
        _echo(_line(titles.get(h.dialog, ""), h.speaker, h.left, h.match, h.right, h.tags) for h in hits)


@click.command()
@options.project_argument
@_limit_option
@click.option("--all", "unlikely", is_flag=True, help="Also the suspects that are probably right.")
@options.json_option
def review(project: Path, limit: int | None, unlikely: bool, as_json: bool) -> None:
    """Print a line for each confirmed tag, cut or bracket that is probably wrong, the worst first."""
    source = options.open_project(project)
    with options.progress_bar("review"):
        suspects = (
            source.review.suspects(limit, unlikely) if limit else source.review.suspects(unlikely=unlikely)
        )
    titles = source.dialogs.titles()
    if as_json:
        options.echo_json([_suspicion(suspect, titles.get(suspect.dialog, "")) for suspect in suspects])
        return
    _echo(
        _line(titles.get(s.dialog, ""), s.kind, s.left, str(s.found), s.right, str(s.proposed), s.reason)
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


def _record(hit: Hit, title: str) -> dict[str, object]:
    names = ("turn", "speaker", "text", "start", "end", "match", "word", "form", "pos", "sem")
    return {"dialog": title} | {name: getattr(hit, name) for name in names}


def _line(*cells: str) -> str:
    """A tab or a line separator in the text becomes a space."""
    return "\t".join(" ".join(cell.split()) for cell in cells)


def _echo(lines: Iterable[str]) -> None:
    rest = iter(lines)
    while batch := list(islice(rest, 500)):
        click.echo("\n".join(batch))
