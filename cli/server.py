"""Commands that put a project on a server, and say who works in it."""

import sys

import click

from hualun.cli import options, output
from hualun.db import ROLES, Location, Role, copy_project


@click.command()
@click.argument("source", type=options.LOCATION)
@click.argument("target", type=options.LOCATION)
@click.option(
    "--history/--no-history", default=None, help="Whether to copy the history, which holds deleted text."
)
def copy(source: Location, target: Location, history: bool | None) -> None:
    """Copy a project with its models. Each is a file or a postgresql:// URL. Never overwrites.

    By default the history goes along to or from a server, but not from file to file.
    """
    with output.progress_bar("copy"):
        history = copy_project(source, target, history)
    click.echo(f"Copied to {target}, {'with' if history else 'without'} the history.", err=True)


@click.command()
@options.project_argument
@click.argument("action", type=click.Choice(["add", "remove", "password"]), required=False)
@click.argument("names", nargs=-1)
@click.option("--role", type=click.Choice(ROLES), help="For add. By default, annotator.")
@options.json_option
def users(
    project: Location, action: str | None, names: tuple[str, ...], role: Role | None, as_json: bool
) -> None:
    """List the people of a project on a server, add or remove some, or set a password.

    `add` also changes a role, and asks for the password of a new login. `password` with no name sets your
    own. Without a terminal, passwords are lines of standard input.
    """
    if action in ("add", "remove") and not names:
        raise click.UsageError(f"Name the people to {action}.")
    if role and action != "add":
        raise click.UsageError("--role goes with add.")
    opened = options.open_project(project)
    people = opened.users
    for name in names or ([opened.annotator] if action else []):
        if action == "add":
            asks = opened.role == "manager" and not people.has_login(name)
            people.add(name, role or "annotator", _new_password(name) if asks else None)
        elif action == "remove":
            people.remove(name)
        else:
            people.set_password(_new_password(name), name)
    if as_json:
        output.echo_json(people.all())
    elif action != "password":
        output.echo_table(list(people.all().items()))


def _new_password(name: str) -> str:
    if not sys.stdin.isatty():
        if not (line := sys.stdin.readline()):
            raise click.UsageError(f"Standard input has no line with a password for {name}.")
        return line.rstrip("\r\n")
    prompt = f"New password for {name}"
    typed = click.prompt(prompt, "", hide_input=True, confirmation_prompt=True, show_default=False, err=True)
    return str(typed)
