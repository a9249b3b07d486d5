"""Runs one benchmark with its arguments, or all of them, each in a process of its own."""

import os
import subprocess
import sys
from importlib import import_module

NAMES = (
    "pytorch",
    "encoder",
    "crfsuite",
    "suggestions",
    "tagsets",
    "effort",
    "latency",
    "review",
    "inspector",
    "team",
    "server",
    "kills",
    "journal",
    "scale",
    "release",
)

if __name__ == "__main__":
    # Off screen, Qt keeps warning that there is no window manager.
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    if not sys.argv[1:]:
        statuses = []
        for name in NAMES:
            print(f"\n== {name}", flush=True)
            statuses.append(subprocess.call([sys.executable, "-m", "benchmarks", name]))
        sys.exit(any(statuses))
    if sys.argv[1] not in NAMES:
        sys.exit(f"There is no benchmark named {sys.argv[1]}. There are: {', '.join(NAMES)}.")
    import_module(f"benchmarks.{sys.argv[1]}").main(sys.argv[2:])
