"""What the benchmarks share."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple, TypeVar
from unittest.mock import patch

from hualun.cli.output import echo_table as print_table
from hualun.core.learning.encoder import folders
from hualun.core.learning.encoder.manifest import is_installed

__all__ = ["print_table"]

T = TypeVar("T")
CORPORA = Path(os.environ.get("HUALUN_CORPORA", Path(__file__).parents[3] / "shared" / "data"))
MEETING_CALLS = Path(__file__).parents[1] / "data" / "meeting_calls.txt"
"""Calls in the starter's tag sets, which its models have not seen."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def corpus_file(name: str) -> Path:
    """Ends the benchmark with a message if the file is not there."""
    if not (path := CORPORA / name).exists():
        sys.exit(f"This benchmark needs {name}. Set HUALUN_CORPORA to the folder that holds it.")
    return path


def timed(call: Callable[[], T]) -> tuple[T, float]:
    start = time.perf_counter()
    return call(), time.perf_counter() - start


def run_command(*arguments: object, environment: Mapping[str, str] | None = None) -> Cost:
    """Runs `hualun` in a process of its own. A failure ends the benchmark with its message."""
    command = [sys.executable, "-m", "hualun.cli", *map(str, arguments)]
    with TemporaryFile("w+", encoding="utf-8") as messages:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=messages, env=environment)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            messages.seek(0)
            sys.exit(f"hualun {arguments[0]} failed: {messages.read()}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


@contextmanager
def scratch_folder(encoder: bool = False) -> Iterator[Path]:
    """A temporary folder. Meanwhile caches start empty, and the user's encoder is there only if asked for."""
    if encoder and not is_installed():
        sys.exit("This benchmark needs the encoder: run hualun encoder install.")
    with TemporaryDirectory() as name:
        (home := Path(name, "encoder")).mkdir()
        if encoder:
            (home / "model").symlink_to(folders.model_folder())
        with patch.dict(os.environ, {folders.VARIABLE: str(home), "XDG_CACHE_HOME": f"{name}/cache"}):
            yield Path(name)
