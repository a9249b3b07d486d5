"""What the benchmarks share."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from hualun.cli.options import echo_table as print_table

__all__ = ["CORPORA", "MEETING_CALLS", "corpus_file", "print_table", "timed"]

T = TypeVar("T")
CORPORA = Path(os.environ.get("HUALUN_CORPORA", Path(__file__).parents[3] / "shared" / "data"))
MEETING_CALLS = Path(__file__).parents[1] / "data" / "meeting_calls.txt"
"""Calls in the starter's tag sets, which its models have not seen."""


def corpus_file(name: str) -> Path:
    """Ends the benchmark with a message if the file is not there."""
    if not (path := CORPORA / name).exists():
        sys.exit(f"This benchmark needs {name}. Set HUALUN_CORPORA to the folder that holds it.")
    return path


def timed(call: Callable[[], T]) -> tuple[T, float]:
    start = time.perf_counter()
    return call(), time.perf_counter() - start
