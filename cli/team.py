"""Commands for work that several annotators share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hualun.cli import options, output
from hualun.core.errors import HualunError
from hualun.core.i18n import count_of
from hualun.db import Location

if TYPE_CHECKING:
    from hualun.core.team.compare.comparing import Comparison
    from hualun.core.team.differences import Difference

_SIDES = ("project", "handout")


@click.command()
@options.project_argument
@click.argument("file", type=options.PATH)
@options.dialog_option
@click.option("--tags/--no-tags", default=True, help="Without tags and trees, for annotating independently.")
def handout(project: Location, file: Path, titles: tuple[str, ...], tags: bool) -> None:
    """Hand dialogs out as a project of their own. Never overwrites."""
    source = options.open_project(project)
    chosen = options.dialogs_titled(source, titles) or list(source.dialogs.titles())
    with output.progress_bar("handout"):
        source.team.hand_out(file, chosen, tags)
    click.echo(f"Wrote {file} with {count_of(len(chosen), 'dialog')}.", err=True)


@click.command()
@options.project_argument
@click.argument("file", type=options.PATH)
@click.option("--prefer", type=click.Choice(_SIDES), help="Settle every conflict for this side.")
@click.option("--dry-run", is_flag=True, help="Only say what would come in.")
@options.annotator_option
@options.json_option
def merge(
    project: Location, file: Path, prefer: str | None, dry_run: bool, annotator: str | None, as_json: bool
) -> None:
    """Bring a hand-out's new work in. Lists the conflicts, and fails while any are open."""
    if dry_run and prefer:
        raise click.UsageError("--dry-run settles nothing, so it does not go with --prefer.")
    team = options.open_project(project, annotator).team
    with output.progress_bar("read"):
        plan = team.plan(file)
    if not dry_run:
        with output.progress_bar("merge"):
            plan = team.merge(plan, prefer=_SIDES.index(prefer) if prefer else None)
    if as_json:
        conflicts = list(map(_record, plan.conflicts))
        output.echo_json({"incoming": plan.incoming, "settled": plan.settled, "conflicts": conflicts})
    else:
        settled = f"; {count_of(plan.settled, 'conflict')} settled" if plan.settled else ""
        click.echo(f"{click.format_filename(file)}: {plan.summary}{settled}")
        _echo_differences(plan.conflicts, _SIDES)
    if plan.conflicts:
        raise HualunError(
            f"{count_of(len(plan.conflicts), 'open conflict')}. Settle in the window, or with --prefer."
        )


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.LOCATION)
@click.option("--list", "listed", is_flag=True, help="Print each disagreement as well.")
@click.option(
    "--adjudicate", type=options.PATH, metavar="FILE", help="Make a project of all that they agree on."
)
@options.json_option
def compare(files: tuple[Location, ...], listed: bool, adjudicate: Path | None, as_json: bool) -> None:
    """Measure the agreement between two or more annotators' projects."""
    from hualun.db import compare as compare_files
    from hualun.db import start_adjudication

    with output.progress_bar("compare"):
        comparison = compare_files(files)
    if adjudicate:
        start_adjudication(comparison, adjudicate)
        click.echo(f"Made {adjudicate}.", err=True)
    if as_json:
        output.echo_json(
            comparison.as_json() | {"disagreements": list(map(_record, comparison.disagreements))}
        )
        return
    _echo_scores(comparison)
    if listed:
        _echo_differences(comparison.disagreements, comparison.names)


def _echo_scores(comparison: "Comparison") -> None:
    from hualun.core.team.compare.comparing import MEASURES

    def figure(value: float | None, digits: int = 3) -> str:
        return "undefined" if value is None else f"{value:.{digits}f}"

    def scored(scores: dict[str, Any], layers: dict[str, Any]) -> list[list[str]]:
        named = [*((MEASURES[name], score) for name, score in scores.items()), *layers.items()]
        return [[name, f"{s.items:,}", figure(s.percent, 1), figure(s.kappa)] for name, s in named]

    names = comparison.names
    for pair in comparison.pairs:
        output.echo_table(
            [
                [f"{names[pair.first]} and {names[pair.second]}", "words", "agree %", "Cohen's κ"],
                *scored(pair.scores, pair.layers),
            ]
        )
        for name, overlap in (("Words", pair.words), ("Brackets", pair.brackets), *pair.spans.items()):
            counts = f"{overlap.shared:,} shared of {overlap.first:,} and {overlap.second:,}"
            click.echo(f"{name}: F1 {figure(overlap.f1)} ({counts})")
        click.echo()
    output.echo_table(
        [["All", "words", "agree %", "Fleiss' κ"], *scored(comparison.scores, comparison.layer_scores)]
    )
    found = count_of(len(comparison.disagreements), "disagreement")
    click.echo(f"\n{count_of(comparison.turns, 'turn')} compared; {found}.")
    click.echo("Tags are compared on the words that were cut alike and confirmed by each.")
    for name, count in zip(names, comparison.left_out, strict=True):
        if count:
            click.echo(f"Left out of {name}: {count_of(count, 'turn')} of dialogs that no other file has.")


def _echo_differences(differences: Sequence["Difference"], names: Sequence[str]) -> None:
    for difference in differences:
        click.echo("\t".join(filter(None, (difference.kind, difference.title, _context(difference)))))
        for name, version in zip(names, difference.versions, strict=True):
            label = name if version.who == name else f"{name} ({version.who})"
            click.echo(f"  {label}: {version.text}")


def _context(difference: "Difference") -> str:
    return next((turn.text for version in difference.versions for turn in version.turns), "")


def _record(difference: "Difference") -> dict[str, Any]:
    versions = [{"who": v.who, "text": v.text, "span": v.span} for v in difference.versions]
    return {
        "kind": difference.kind,
        "dialog": difference.title,
        "turn": _context(difference),
        "versions": versions,
    }
