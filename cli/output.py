"""The output that several commands share."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from unicodedata import east_asian_width

import click

from hualun.core.progress import watching


@contextmanager
def progress_bar(name: str) -> Iterator[None]:
    """Shows on a terminal how far the calls inside have got."""
    if not sys.stderr.isatty():
        yield
        return
    from tqdm import tqdm

    bar = tqdm(desc=name, total=100, leave=False, bar_format="{l_bar}{bar}| {elapsed}")
    with bar, watching(lambda done: bar.update(round(100 * done) - bar.n)):
        yield


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))


def echo_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column is flush left and the others flush right."""

    def width(text: str) -> int:
        return sum(1 + (east_asian_width(character) in "WF") for character in text)

    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (size - width(cell)) for size, cell in zip(widths, row, strict=True)]
        click.echo(
            "  ".join([row[0] + gaps[0], *(gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))])
        )


def tab_separated(*cells: str) -> str:
    """A tab or a line separator in the text becomes a space."""
    return "\t".join(" ".join(cell.split()) for cell in cells)


def echo_lines(lines: Iterable[str]) -> None:
    rest = iter(lines)
    while batch := list(islice(rest, 500)):
        click.echo("\n".join(batch))
