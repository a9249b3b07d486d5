"""The command that splits or merges words throughout a project."""

from collections import Counter

import click

from hualun.cli import options
from hualun.core.i18n import count_of
from hualun.db import Location


@click.command()
@options.project_argument
@click.argument("words", nargs=-1, required=True)
@click.option("--confirmed", is_flag=True, help="Also where the words are confirmed. They lose their tags.")
@click.option("--dry-run", is_flag=True, help="Only print what would change.")
def recut(project: Location, words: tuple[str, ...], confirmed: bool, dry_run: bool) -> None:
    """Cut a text into WORDS wherever it is cut otherwise: `一 个` splits, and `一个` merges."""
    boundaries = options.open_project(project).boundaries
    found = boundaries.find(words)
    chosen = [each for each in found if confirmed or not each.confirmed]
    for forms, count in Counter(each.forms for each in chosen).most_common():
        click.echo(f"{count}\t{' '.join(forms)}\t{' '.join(words)}")
    if not dry_run:
        click.echo(f"Changed {count_of(boundaries.recut(chosen, words), 'place')}.", err=True)
    if left := len(found) - len(chosen):
        click.echo(f"Left {count_of(left, 'confirmed place')}. --confirmed changes those too.", err=True)
