"""Writes transcripts as a table with a turn a row."""

from collections.abc import Sequence
from itertools import pairwise

from hualun.core.formats import kept_columns
from hualun.core.formats.document import ExportContents, exported_words
from hualun.core.formats.layer_cells import unchecked_layers
from hualun.core.formats.layer_columns import cell_value, guess_kind
from hualun.core.formats.tables import mapping, table_files
from hualun.core.formats.tables.spreadsheets import KIND_SUFFIXES
from hualun.core.formats.text import tagged_writing
from hualun.core.turns import Dialog, Status, Turn


def _layer_columns(dialogs: Sequence[Dialog], contents: ExportContents) -> dict[str, Sequence[object]]:
    """A column for each layer. Its heading names its kind where an import would guess otherwise."""
    if not contents.tags.layers:
        return {}
    turns = [
        (turn._replace(words=tuple(exported_words(turn, contents.unchecked))), dialog)
        for dialog in dialogs
        for turn in dialog.turns
    ]
    columns: dict[str, Sequence[object]] = {}
    for name, layer in contents.tags.layers.items():
        values = (cell_value(turn, layer, dialog, contents.unchecked) for turn, dialog in turns)
        cells = ["" if value is None else mapping.as_text(value) for value in values]
        plain = guess_kind(cells) == layer.kind and not mapping.is_known_heading(name)
        columns[name if plain else f"{name} ({KIND_SUFFIXES[layer.kind]})"] = cells
    return columns


def _unchecked_words(turn: Turn) -> str:
    """The numbers, from 1, of the written words whose tags are unchecked."""
    words = enumerate(exported_words(turn, unchecked=True), 1)
    return " ".join(str(number) for number, word in words if word.status == Status.UNCHECKED)


def write(contents: ExportContents) -> bytes:
    """Writes a turn a row, with times in seconds. Columns that would be empty are left out."""
    dialogs = [dialog for dialog in contents.dialogs if dialog.turns]
    turns = [turn for dialog in dialogs for turn in dialog.turns]
    tag_count = tagged_writing.tags_per_word(turns, contents.unchecked)
    others = [kept_columns.cells(turn.extra) for turn in turns]
    same_titles = any(first.title == second.title for first, second in pairwise(dialogs))
    indexes = [index for index, dialog in enumerate(dialogs, 1) for _ in dialog.turns]
    columns: dict[str, Sequence[object]] = {
        "dialog": [dialog.title for dialog in dialogs for _ in dialog.turns],
        "dialog_index": indexes if same_titles else [],
        "number": [turn.number for turn in turns],
        "speaker": [turn.speaker for turn in turns],
        "start": ["" if turn.start_ms is None else turn.start_ms / 1000 for turn in turns],
        "end": ["" if turn.end_ms is None else turn.end_ms / 1000 for turn in turns],
        "text": [turn.text for turn in turns],
        "tagged": [
            tagged_writing.body_text(turn, tag_count, unchecked=contents.unchecked)
            if any(word.status for word in turn.words)
            else ""
            for turn in turns
        ],
        "unchecked_words": list(map(_unchecked_words, turns)) if contents.unchecked else [],
        "unchecked_layers": list(map(unchecked_layers, turns)) if contents.unchecked else [],
        "note": [turn.note for turn in turns],
        **_layer_columns(dialogs, contents),
    }
    for heading in dict.fromkeys(heading for cells in others for heading in cells if heading not in columns):
        columns[heading] = [mapping.as_text(cells.get(heading, "")) for cells in others]
    kept = {
        heading: cells
        for heading, cells in columns.items()
        if heading in ("speaker", "text", "tagged") or any(cell != "" for cell in cells)
    }
    return table_files.write([list(kept), *zip(*kept.values(), strict=True)], contents.suffix)
