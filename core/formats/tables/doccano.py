"""Writes the JSON Lines that doccano imports: a text a line, with its spans under `label`."""

import json
from typing import Any

from hualun.core.formats import kept_columns
from hualun.core.formats.document import ExportContents
from hualun.core.formats.layer_columns import cell_value
from hualun.core.progress import tracked


def write(contents: ExportContents) -> bytes:
    """`label` has the span layer of that name, or else the first. doccano keeps other keys as metadata."""
    layers = [layer for layer in contents.tags.layers.values() if layer.kind != "word"]
    spans = [layer.name for layer in layers if layer.kind == "span"]
    main = "label" if "label" in contents.tags.layers else next(iter(spans), "")
    lines = []
    turns = [(dialog, turn) for dialog in contents.dialogs for turn in dialog.turns]
    for dialog, turn in tracked(turns):
        record: dict[str, Any] = {**kept_columns.cells(turn.extra), "text": turn.text, "label": []}
        for layer in layers:
            if (value := cell_value(turn, layer, dialog, contents.unchecked)) is not None:
                key = "label" if layer.name == main else layer.name
                if isinstance(value, list):
                    record[key] = [span[:3] for span in value]
                else:
                    record[key] = [value] if key == "label" else value
        details = {
            "dialog": dialog.title,
            "speaker": turn.speaker,
            "number": turn.number,
            "start_ms": turn.start_ms,
            "end_ms": turn.end_ms,
            "note": turn.note,
        }
        record |= {key: value for key, value in details.items() if value not in ("", None)}
        lines.append(json.dumps(record, ensure_ascii=False))
    return "".join(f"{line}\n" for line in lines).encode()
