"""A table's columns that an import kept unseen, as lines of JSON in each turn's `extra`."""

import json
from contextlib import suppress
from typing import Any

from hualun.core import layers
from hualun.core.errors import HualunError
from hualun.core.formats.layer_columns import with_cell, with_field_cell
from hualun.core.i18n import tr
from hualun.core.tags import LayerDefinition
from hualun.core.turns import Dialog


def cells(extra: str) -> dict[str, Any]:
    """The cells or JSON values by their headings. Those of merged turns are joined, if they differ."""
    found: dict[str, Any] = {}
    for line in extra.split("\n") if "{" in extra else ():
        for heading, cell in _row(line).items():
            found[heading] = cell if found.get(heading, cell) == cell else f"{found[heading]}; {cell}"
    return found


def as_layer(dialog: Dialog, heading: str, definition: LayerDefinition) -> Dialog:
    """The dialog with a column moved into a layer. A cell stays kept where the layer has a value already."""
    turns, old = list(dialog.turns), dialog
    for index, turn in enumerate(turns):
        if not str(cell := cells(turn.extra).get(heading, "")).strip():
            continue
        try:
            if definition.is_field:
                if layers.field(old, definition.name, turn.speaker if definition.kind == "speaker" else ""):
                    continue
                dialog = with_field_cell(dialog, turn, definition, cell)
            elif any(each.layer == definition.name for each in turn.annotations):
                continue
            else:
                turn = with_cell(turn, definition, cell)
        except HualunError as error:
            where = tr("{title}, turn {number}", title=dialog.title, number=index + 1)
            raise HualunError(f"{where}: {error}") from error
        turns[index] = turn._replace(extra=_without(turn.extra, heading))
    return dialog._replace(turns=turns)


def _row(line: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if line.startswith("{"):
            return dict(json.loads(line))
    return {}


def _without(extra: str, heading: str) -> str:
    lines = []
    for line in extra.split("\n"):
        if heading not in (row := _row(line)):
            lines.append(line)
        elif rest := {key: cell for key, cell in row.items() if key != heading}:
            lines.append(json.dumps(rest, ensure_ascii=False))
    return "\n".join(lines)
