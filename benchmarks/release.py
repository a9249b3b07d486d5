"""The long jobs, timed in turn with this tree and with an earlier commit, as ratios."""

import argparse
import compileall
import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

from benchmarks.support import synthetic
from benchmarks.support.common import print_table, run_command, scratch_folder

RELEASE = "074cb97"
JOBS = ("import", "train", "tag", "review")
_FOLDERS = ("cli", "core", "db", "gui", "resources")
_FIRST_SUSPECTS = """
import sys, time
from hualun.core.learning.contract import finish
from hualun.db import Project

review, start = Project(sys.argv[1]).review, time.perf_counter()
any(review.rounds()) if hasattr(review, "rounds") else finish(review.suspects())
print(time.perf_counter() - start)
"""


def checked_out(commit: str, folder: Path) -> dict[str, str]:
    """An environment in which `hualun` is that commit's, compiled as pip leaves it."""
    archive = subprocess.run(
        ["git", "archive", commit, *_FOLDERS],
        cwd=Path(__file__).parent.parent,
        check=True,
        capture_output=True,
    )
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder / "hualun", filter="data")
    compileall.compile_dir(folder, quiet=1)
    return os.environ | {"PYTHONPATH": str(folder)}


def seconds(job: str, folder: Path, name: str, environment: Mapping[str, str]) -> float:
    def run(*arguments: object) -> float:
        return run_command(*arguments, environment=environment).seconds

    if job == "import":
        run("new", news := folder / f"{name} news.hualun")
        return run("import", news, folder / "news.txt")
    if not (project := folder / f"{name}.hualun").exists():
        run("new", project)
        run("import", project, folder / "tagged.txt")
    if job == "train":
        return run("train", project)
    if job == "tag":
        return run("tag", project, folder / "unseen.txt")
    command = [sys.executable, "-c", _FIRST_SUSPECTS, project]
    return float(subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="release", description=__doc__)
    parser.add_argument("--commit", default=RELEASE)
    parser.add_argument("--words", type=int, default=10**6)
    options = parser.parse_args(arguments)
    words = options.words
    with scratch_folder() as folder:
        trees = {"then": checked_out(options.commit, folder / "then"), "now": dict(os.environ)}
        synthetic.newspaper(folder / "news.txt", words)
        synthetic.write(folder / "tagged.txt", words, unconfirmed=0.1)
        synthetic.write_unseen(folder / "unseen.txt", words, words)
        times = {job: {name: seconds(job, folder, name, trees[name]) for name in trees} for job in JOBS}
    rows = (
        [job, f"{each['then']:.1f}", f"{each['now']:.1f}", f"×{each['now'] / each['then']:.2f}"]
        for job, each in times.items()
    )
    print_table([[f"Seconds, {words:,} words", options.commit, "now", "ratio"], *rows])
    print(f"tag: {words / times['tag']['now']:,.0f} words a second")
    print(json.dumps(times))
