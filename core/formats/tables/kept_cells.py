"""The cells that an import keeps with a turn, unseen, so that they go out again."""

import json
from contextlib import suppress
from typing import Any

from hualun.core.turns import Turn


def kept_cells(turn: Turn) -> dict[str, Any]:
    """By heading. A turn that was merged from several has all their values."""
    cells: dict[str, Any] = {}
    for line in turn.extra.split("\n") if "{" in turn.extra else ():
        with suppress(ValueError, RecursionError):
            if line.startswith("{"):
                for heading, value in json.loads(line).items():
                    same = cells.get(heading, value) == value
                    cells[heading] = value if same else f"{cells[heading]}; {value}"
    return cells
