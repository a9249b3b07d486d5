"""The command that lists and defines a project's own layers."""

import click

from hualun.cli import options, output
from hualun.core.tags import LAYER_KINDS, LayerKind
from hualun.db import Location

_KIND = click.Choice(list(LAYER_KINDS))


@click.group()
def layers() -> None:
    """List, add, rename, merge or delete a project's own layers, such as dialog acts."""


@layers.command("list")
@options.project_argument
@options.json_option
def list_(project: Location, as_json: bool) -> None:
    """Print each layer's name, kind, number of values and labels."""
    own = options.open_project(project).layers
    counts, kept = own.counts(), own.kept_columns()
    labels = {name: [tag.name for tag in own.labels(name)] for name in counts}
    if as_json:
        records = [
            {"name": each.name, "kind": each.kind, "values": counts[each.name], "labels": labels[each.name]}
            for each in own.all()
        ]
        output.echo_json({"layers": records, "kept_columns": kept})
        return
    for each in own.all():
        click.echo(f"{each.name}\t{each.kind}\t{counts[each.name]}\t{' '.join(labels[each.name])}")
    if kept:
        click.echo(f"Imported columns that `layers from-column` can make layers: {', '.join(kept)}", err=True)


@layers.command()
@options.project_argument
@click.argument("name")
@click.argument("kind", type=_KIND)
@click.argument("labels", nargs=-1)
@click.option("--guidelines", default="", metavar="TEXT", help="What annotators should know about it.")
def add(project: Location, name: str, kind: LayerKind, labels: tuple[str, ...], guidelines: str) -> None:
    """Add a layer. The kinds `label` and `span` take LABELS."""
    options.open_project(project).layers.add(name, kind, labels, guidelines=guidelines)


@layers.command()
@options.project_argument
@click.argument("name")
@click.argument("new")
def rename(project: Location, name: str, new: str) -> None:
    """Give a layer a NEW name."""
    options.open_project(project).layers.rename(name, new)


@layers.command()
@options.project_argument
@click.argument("name")
@click.argument("into")
def merge(project: Location, name: str, into: str) -> None:
    """Move a layer's values INTO another of its kind, whose own values stay."""
    own = options.open_project(project).layers
    clashes = own.count_clashes(name, into)
    own.merge(name, into)
    click.echo(f"Merged {name} into {into}. Values that gave way: {clashes:,}.", err=True)


@layers.command()
@options.project_argument
@click.argument("name")
def delete(project: Location, name: str) -> None:
    """Delete a layer and its values. Undo in the window brings them back."""
    own = options.open_project(project).layers
    count = own.counts().get(name, 0)
    own.delete(name)
    click.echo(f"Deleted {name}. Values deleted: {count:,}.", err=True)


@layers.command("from-column")
@options.project_argument
@click.argument("heading")
@click.option("--kind", type=_KIND, help="Guessed by default.")
@click.option("--name", metavar="NAME", help="The layer, which may exist. By default, the heading.")
def from_column(project: Location, heading: str, kind: LayerKind | None, name: str | None) -> None:
    """Make a layer of an imported column that is kept unseen."""
    own = options.open_project(project).layers
    made = own.from_column(heading, kind, name)
    click.echo(f"The {made.kind} layer {made.name} has {own.counts()[made.name]:,} values.", err=True)
