"""Commands that share out the dialogs, and show how far each person has got."""

import click

from hualun.cli import options, output
from hualun.core.errors import HualunError
from hualun.core.i18n import count_of
from hualun.db import Location


@click.command()
@options.project_argument
@click.argument("name", required=False)
@options.dialog_option
@click.option(
    "--count", type=click.IntRange(min=1), help="The first so many unfinished dialogs that nobody has."
)
@click.option("--nobody", is_flag=True, help="In place of NAME: take the dialogs from whoever has them.")
@options.annotator_option
def assign(
    project: Location,
    name: str | None,
    titles: tuple[str, ...],
    count: int | None,
    nobody: bool,
    annotator: str | None,
) -> None:
    """Give dialogs to a person, as one undo step."""
    if (name is None) != nobody:
        raise click.UsageError("Give either a NAME or --nobody.")
    if bool(titles) == bool(count) or (nobody and count):
        raise click.UsageError("Choose the dialogs with either --dialog or, for a person, --count.")
    opened = options.open_project(project, annotator)
    if not (dialogs := options.dialogs_titled(opened, titles) or opened.assignments.unassigned()[:count]):
        raise HualunError("Every dialog is assigned or finished already.")
    opened.assignments.assign(dialogs, name)
    click.echo(f"Assigned {count_of(len(dialogs), 'dialog')} to {name or 'nobody'}.", err=True)


@click.command()
@options.project_argument
@options.json_option
def progress(project: Location, as_json: bool) -> None:
    """Show how far each person has got with their dialogs, and which comes next."""
    opened = options.open_project(project)
    with opened.reading():
        titles, assignments = opened.dialogs.titles(), opened.assignments
        found = [
            (load, titles.get(assignments.next_dialog(who=load.who) or 0)) for load in assignments.progress()
        ]
    if as_json:
        output.echo_json([load._asdict() | {"next": title} for load, title in found])
    elif not found:
        click.echo("No dialog is assigned. See `hualun assign`.", err=True)
    else:
        counts = "dialogs", "finished", "words", "confirmed"
        rows = [
            [load.who, *(f"{getattr(load, name):,}" for name in counts), title or ""] for load, title in found
        ]
        output.echo_table([["", *counts, "next"], *rows])
