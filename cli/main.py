"""The `hualun` command. Results go to standard output and progress to standard error."""

import re
import sys

import click

from hualun.cli import (
    assignments,
    boundaries,
    encoder,
    explaining,
    labelling,
    layers,
    learning,
    projects,
    searching,
    server,
    statistics,
    team,
    texts,
    window,
)
from hualun.core.errors import HualunError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except HualunError as error:
            raise click.ClickException(str(error)) from error
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            # It may quote a misplaced URL, password and all.
            message = re.sub(r"(?is)(postgres(?:ql)?://).*", r"\1…", error.format_message())
            raise click.UsageError(message, error.ctx) from None
        except BrokenPipeError:
            raise  # click ends quietly when the reader has had enough
        except OSError as error:
            name = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{name}{error.strerror or error}.") from error


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    commands=[
        window.open_,
        projects.new,
        projects.reference,
        projects.import_,
        projects.export,
        projects.stats,
        learning.train,
        learning.evaluate,
        encoder.encoder,
        texts.tag,
        texts.segment,
        texts.chunk,
        texts.parse,
        labelling.label,
        explaining.explain,
        searching.search,
        searching.examples,
        statistics.frequencies,
        statistics.collocations,
        statistics.keywords,
        statistics.sequences,
        boundaries.recut,
        layers.layers,
        searching.review,
        team.handout,
        team.merge,
        team.compare,
        assignments.assign,
        assignments.progress,
        server.copy,
        server.users,
    ],
)
@click.version_option(package_name="hualun", prog_name="hualun")
@click.option("--annotator", metavar="NAME", help="Who makes the edits. By default, the login name.")
@click.pass_context
def hualun(context: click.Context, annotator: str | None) -> None:
    """A workbench for annotating spoken Chinese dialogs. With no command, opens the window."""
    context.obj = annotator
    if not context.invoked_subcommand:
        context.invoke(window.open_)


def main() -> None:
    # Output is UTF-8 wherever it goes; a Windows pipe's code page cannot hold Chinese.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    hualun(prog_name="hualun")
