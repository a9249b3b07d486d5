"""The command that opens the window, and the only one that loads Qt."""

import os
import sys

import click

from hualun.cli import options
from hualun.core.errors import HualunError
from hualun.db import Location


@click.command("open")
@click.argument("project", type=options.FileOrServer(prompts=False), required=False)
@options.annotator_option
@click.pass_context
def open_(context: click.Context, project: Location | None, annotator: str | None) -> None:
    """Open the window, by default on the last project."""
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        group = context.find_root().command
        assert isinstance(group, click.Group)
        others = ", ".join(name for name in group.commands if name != "open")
        raise HualunError(f"There is no display to open the window on. These commands need none: {others}.")
    try:
        from hualun.gui.app.application import run
    except ImportError as error:
        raise HualunError(
            f"Qt could not be loaded ({error}). The README names the libraries it needs."
        ) from error
    context.exit(run(project, annotator or context.obj))
