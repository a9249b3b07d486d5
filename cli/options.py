"""The arguments and options that several commands share."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from hualun.core.errors import HualunError
from hualun.core.learning.jobs import FAMILIES
from hualun.db import Location, Project, ServerAddress, locate, wants_password


class _File(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(address := locate(value), ServerAddress):
            raise HualunError(f"{address} is on a server, and a file is needed here. See `hualun copy`.")
        return super().convert(value, param, ctx)


class FileOrServer(click.Path):
    """A project's path or URL. With `prompts`, a terminal asks for the password if the server wants one."""

    def __init__(self, prompts: bool) -> None:
        super().__init__(path_type=Path, readable=False)
        self._prompts = prompts

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not isinstance(address := locate(value), ServerAddress):
            return super().convert(value, param, ctx)
        annotator = (ctx.params.get("annotator") or ctx.obj) if ctx else None
        if self._prompts and sys.stderr.isatty() and wants_password(address, annotator):
            return address.with_password(click.prompt(f"Password for {address}", hide_input=True, err=True))
        return address


PATH = _File(path_type=Path, readable=False)
LOCATION = FileOrServer(prompts=True)

project_argument = click.argument("project", type=LOCATION)
annotator_option = click.option("--annotator", metavar="NAME", help="Who makes the edits.")
encoding_option = click.option("--encoding", metavar="E", help="Such as gbk or big5. Detected by default.")
dialog_option = click.option(
    "--dialog", "titles", multiple=True, metavar="TITLE", help="Only this dialog. May be repeated."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
limit_option = click.option("--limit", type=click.IntRange(1, 10**9), metavar="N", help="Only the first N.")
model_option = click.option("--model", "family", type=click.Choice(FAMILIES), help="Which family of model.")
raw_option = click.option(
    "--raw", "style", flag_value="raw", help="Spaces are pauses, and there are no tags."
)
segmented_option = click.option("--segmented", "style", flag_value="segmented", help="Spaces mark words.")


def open_project(path: Location, annotator: str | None = None) -> Project:
    """The project stays open until the command ends."""
    context = click.get_current_context()
    annotator = annotator or context.obj
    project = context.with_resource(Project(path, annotator))
    if project.opening_warning:
        click.echo(project.opening_warning, err=True)
    if annotator:
        project.annotator = annotator  # which a server refuses, if another user has connected
    return project


def dialogs_titled(project: Project, titles: Sequence[str]) -> list[int] | None:
    """None, for all of them, if no title is given."""
    known = project.dialogs.titles()
    if missing := [title for title in titles if title not in known.values()]:
        raise HualunError(f"No dialog is titled {missing[0]}. Nothing was written.")
    return [key for key, title in known.items() if title in titles] if titles else None
