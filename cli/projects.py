"""Commands that make a project, fill it and read it out."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from hualun.cli import options, output
from hualun.core.formats.document import COLUMN_ROLES, ImportOptions
from hualun.core.presets import PRESETS, STARTER, STARTER_NOTICE
from hualun.core.tags import LAYER_KINDS, LAYERS, Layer
from hualun.db import Location, Project

_NONE = "none"
_SOURCES = f"another project, {STARTER} or {_NONE}"
_STARTER_SUGGESTS = "Its reference is the starter, which is model-labelled."


class _FormatChoice(click.Choice[str]):
    """A format's name. It loads the formats only when a name is checked or listed."""

    def __init__(self, *, writing: bool) -> None:
        self._writing, self.case_sensitive = writing, False

    @cached_property
    def choices(self) -> Sequence[str]:  # type: ignore[override]
        from hualun.core.formats import catalog

        return catalog.WRITABLE if self._writing else catalog.READABLE


@click.command()
@options.project_argument
@click.option("--starter", is_flag=True, help="Fill it with the meeting-schedule dialogs.")
@click.option("--tags", type=click.Choice(list(PRESETS)), help="Start with these tag sets.")
@click.option("--reference", metavar="SOURCE", help=f"Suggest from {_SOURCES}. See `hualun reference`.")
def new(project: Location, starter: bool, tags: str | None, reference: str | None) -> None:
    """Make a project. Never overwrites."""
    if starter and tags:
        raise click.UsageError("The starter has its own tag sets, so --starter does not go with --tags.")
    with Project.create(project, starter, tags, reference=None if reference == _NONE else reference) as made:
        if reference == _NONE:
            made.reference.choose(None)
        notice = _STARTER_SUGGESTS if made.reference.source == STARTER else STARTER_NOTICE if starter else ""
    click.echo(f"Made {project}. {notice}".rstrip(), err=True)


@click.command()
@options.project_argument
@click.argument("source", required=False)
def reference(project: Location, source: str | None) -> None:
    """Choose what else a project suggests from, and print it. SOURCE is another project, starter or none."""
    chosen = options.open_project(project).reference
    if source:
        chosen.choose(None if source == _NONE else source)
    click.echo(chosen.source or _NONE)
    if notice := chosen.problem or (_STARTER_SUGGESTS if chosen.source == STARTER else ""):
        click.echo(notice, err=True)


def _tag_map(_: object, __: object, rules: Sequence[str]) -> dict[Layer, dict[str, str]]:
    mapping: dict[Layer, dict[str, str]] = {layer: {} for layer in LAYERS}
    for rule in rules:
        layer: Layer = next((layer for layer in LAYERS if rule.startswith(f"{layer}:")), "pos")
        theirs, _, ours = rule.removeprefix(f"{layer}:").rpartition("=")
        if not theirs or ours.split() != [ours]:
            raise click.BadParameter(f"{rule} should be like NN=n, sem:Time=date or phrase:NP=np.")
        mapping[layer][theirs] = ours
    return mapping


def _by_heading(allowed: Collection[str]) -> Callable[[object, object, Sequence[str]], dict[str, str]]:
    """Reads the NAME=VALUE pairs of a repeated option."""

    def pairs(_: object, __: object, rules: Sequence[str]) -> dict[str, str]:
        found = {}
        for rule in rules:
            heading, _, value = rule.rpartition("=")
            if not heading or value.lower() not in allowed:
                raise click.BadParameter(f"{rule} should be a name, = and one of {', '.join(allowed)}.")
            found[heading] = value.lower()
        return found

    return pairs


@click.command("import")
@options.project_argument
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@click.option("--format", type=_FormatChoice(writing=False), help="By default, told from the file.")
@options.encoding_option
@options.raw_option
@options.segmented_option
@click.option("--tier", "tiers", multiple=True, metavar="NAME", help="An ELAN or TextGrid tier of speech.")
@click.option("--pos-column", type=click.Choice(["xpos", "upos"], False), help="CoNLL-U's column of POS.")
@click.option(
    "--map",
    "tag_map",
    multiple=True,
    callback=_tag_map,
    metavar="[LAYER:]OLD=NEW",
    help="Rename a tag of the file. LAYER is pos (the default), sem or phrase.",
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    callback=_by_heading(COLUMN_ROLES),
    metavar="NAME=ROLE",
    help=f"What a column or key holds: {', '.join(COLUMN_ROLES)}. With no header, NAME is its number.",
)
@click.option(
    "--layer",
    "layer_kinds",
    multiple=True,
    callback=_by_heading([*LAYER_KINDS, "skip"]),
    metavar="NAME=KIND",
    help=f"The layer that a column, key or tier becomes: {', '.join(LAYER_KINDS)}, or skip.",
)
@click.option("--unchecked", is_flag=True, help="The tags are another program's, and not confirmed.")
@click.option("--skip-bad-lines", is_flag=True, help="Import the rest of a file that has bad lines.")
@click.option("--again", is_flag=True, help="Also add dialogs that were imported before.")
@options.annotator_option
def import_(
    project: Location, files: tuple[Path, ...], tiers: tuple[str, ...], annotator: str | None, **chosen: Any
) -> None:
    """Add transcripts, trees or a lexicon, from files or folders, as one undo step."""
    target = options.open_project(project, annotator)
    with output.progress_bar("import"):
        outcomes = target.import_files(files, ImportOptions(tiers=tiers or None, **chosen))
    for outcome in outcomes:
        if outcome.error:
            click.echo("\n  ".join([f"Error: {outcome.error}", *outcome.report]), err=True)
        else:
            click.echo(f"{click.format_filename(outcome.path)}: " + "\n  ".join(outcome.report))
    click.get_current_context().exit(int(any(outcome.error for outcome in outcomes)))


@click.command()
@options.project_argument
@click.argument("file", type=options.PATH)
@click.option("--format", type=_FormatChoice(writing=True), help="By default, from the extension.")
@options.dialog_option
@click.option("--suggestions", is_flag=True, help="Write suggested words and tags as well.")
@click.option("--each", is_flag=True, help="FILE is a folder, which gets a file for each dialog.")
def export(
    project: Location, file: Path, format: str | None, titles: tuple[str, ...], suggestions: bool, each: bool
) -> None:
    """Write the dialogs, the trees or the lexicon to a file."""
    from hualun.core.formats import catalog
    from hualun.core.formats.losses import left_out_text

    source = options.open_project(project)
    dialogs = options.dialogs_titled(source, titles)
    format = format or ("tagged" if each else source.format_for(file, selection=dialogs is not None))
    write = source.export_each if each else source.export
    with output.progress_bar("export"):
        left_out = left_out_text(write(file, format, suggestions, dialogs, warn=_warn))
    click.echo(f"Wrote {file} ({catalog.FORMATS[format].title}). {left_out}".rstrip(), err=True)


def _warn(warning: Warning) -> None:
    click.echo(f"Warning: {warning}", err=True)


@click.command()
@options.project_argument
@options.json_option
def stats(project: Location, as_json: bool) -> None:
    """Count what the project holds, and how much of it is ambiguous."""
    found = options.open_project(project).stats()
    if as_json:
        output.echo_json(found)
        return
    rows = []
    for key, count in found.items():
        whole = _whole_of(key, found)
        name = key.replace("pos_", "POS ").replace("_", " ")
        rows.append([name, f"{count:,}", f"{count / whole:.1%}" if whole else ""])
    output.echo_table(rows)


def _whole_of(key: str, stats: Mapping[str, int]) -> int:
    """The count that this one is a share of, or 0 if it is no share."""
    if key in ("segmented", "confirmed"):
        return stats["words"]
    if key.endswith("_words"):
        return stats["confirmed"]
    return stats["entries"] if key.endswith("_entries") else 0
