import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from benchmarks.__main__ import NAMES
from benchmarks.support.annotator import boundary_keys, route
from hualun.core.turns import Token, spell_out

ROOT = Path(__file__).parents[1]


def figures(*arguments):
    command = [sys.executable, "-m", "benchmarks", *arguments]
    return json.loads(
        subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout.splitlines()[-1]
    )


def test_every_benchmark_can_be_run_by_its_name():
    assert all(callable(import_module(f"benchmarks.{name}").main) for name in NAMES)


def test_the_effort_benchmark_counts_keys_as_worked_by_hand(tmp_path):
    (text := tmp_path / "gold.txt").write_text("我/r 去/v\n" * 3, "utf-8")
    [row] = figures("effort", text).values()
    # The dictionary guesses both words, so each turn takes one key. The control has r and v typed once.
    assert row == {
        "words": 6,
        "keys_per_100": 50,
        "corrections_per_100": 0,
        "control_corrections_per_100": 66.7,
    }


@pytest.mark.parametrize(
    ("goal", "keys"), [(1, ["Right"]), (5, ["Tab"]), (4, ["Tab", "Left"]), (8, ["End", "Left"])]
)
def test_the_script_moves_by_the_shortest_way(goal, keys):
    assert route(0, goal, [5], 10) == keys


@pytest.mark.parametrize(
    ("shown", "right", "keys"),
    [
        ("明 天", "明天", ["Ctrl+J"]),
        ("开会", "开 会", ["/"]),
        ("王老师", "王 老师", ["/", "1"]),
        ("研究生 命", "研究 生命", ["Alt+Left"]),
        ("研究 生命", "研究生 命", ["Alt+Right"]),
    ],
)
def test_the_script_fixes_a_boundary_with_the_windows_keys(shown, right, keys):
    turn, gold = (spell_out(map(Token, text.split())) for text in (shown, right))
    assert boundary_keys(turn, 0, gold) == keys
