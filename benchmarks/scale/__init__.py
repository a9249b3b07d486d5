"""Every feature through the command, the API and the window, at 10,000 and 1,000,000 words."""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from benchmarks.scale import api, commands
from benchmarks.scale.material import Figures, Material
from benchmarks.support.common import print_table, scratch_folder

WAYS = ("command", "API", "window")


def through_the_window(material: Material) -> Figures:
    """In a process of its own, whose start and memory are the program's."""
    arguments = [os.fspath(material.folder), *material.queries()]
    command = [sys.executable, "-m", "benchmarks.scale.window", str(time.time()), *arguments]
    yield from json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout).items()


def measure(words: int, options: argparse.Namespace) -> dict[str, int]:
    with scratch_folder(options.encoder) as folder:
        material = Material(folder)
        # Linux would count this process's memory into each command's peak.
        with ProcessPoolExecutor(1) as maker:
            maker.submit(material.make, words, titles=not options.one_file).result()
        # All ways need the models, so the command always trains.
        ways = [("command", commands.training(material))]
        measures = dict(zip(WAYS, (commands.figures, api.figures, through_the_window), strict=True))
        ways += [(way, measures[way](material)) for way in options.way or WAYS]
        found = {}
        for way, figures in ways:
            for name, figure in figures:
                found[f"{way}: {name}"] = round(figure)
                print(f"{words:,} words, {way}: {name} {figure:,.0f}", file=sys.stderr)
        return found


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="scale", description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10**4, 10**6], metavar="WORDS")
    parser.add_argument("--one-file", action="store_true", help="one long dialog in place of many")
    parser.add_argument("--encoder", action="store_true", help="use the installed encoder")
    parser.add_argument("--way", choices=WAYS, action="append")
    options = parser.parse_args(arguments)
    columns = {f"{words:,}": measure(words, options) for words in options.sizes}
    names = next(iter(columns.values()))
    rows = ([name, *(f"{column[name]:,}" for column in columns.values())] for name in names)
    print_table([["ms, or MB", *columns], *rows])
    print(json.dumps(columns))
