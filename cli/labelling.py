"""The command that suggests labels and spans for the turns of a JSON Lines file."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from hualun.cli import options
from hualun.core.errors import HualunError, InputError
from hualun.core.formats import files
from hualun.core.formats.document import check_length, split_lines
from hualun.core.learning.contract import Family
from hualun.core.turns import NOT_TEXT, Turn
from hualun.db import Location

JsonLine = dict[str, Any]


@click.command()
@options.project_argument
@click.argument("file", type=options.PATH)
@options.model_option
@options.encoding_option
def label(project: Location, file: Path, family: Family | None, encoding: str | None) -> None:
    """Print JSON Lines with each layer's suggestion. Values that they have are kept. FILE may be -."""
    source = options.open_project(project)
    if family == "paper":
        raise HualunError("The papers have no layer models. Leave out --model.")
    with files.errors_naming_file(file):
        data = files.read_limited(sys.stdin.buffer) if str(file) == "-" else files.read_bytes(file)
        records = _records(files.decode(data, encoding)[0])
    spoken = [record for record in records if record and _is_turn(record)]
    suggestions = source.labeller.suggest_new(_turns(records), family)
    if (family and not source.models.chosen("layers", family)) or (spoken and not suggestions[0]):
        model = f" --model {family}" if family else ""
        raise HualunError(f"No layer model is trained. Run: hualun train {project} --only layers{model}")
    for record, by_layer in zip(spoken, suggestions, strict=True):
        for layer, suggestion in by_layer.items():
            if record.get(layer) not in (None, ""):
                continue
            if source.layers.get(layer).kind == "span":
                record[layer] = [[span.start, span.end, span.label] for span in suggestion.spans]
            else:
                record[layer] = suggestion.labels[0].label if suggestion.labels else None
    for each in records:
        click.echo(json.dumps(each, ensure_ascii=False) if each else "")


def _records(text: str) -> list[JsonLine | None]:
    """One for each line; None for an empty one."""
    lines = split_lines(text)
    lines = lines if lines[-1] else lines[:-1]
    return [_record(line, number) if line.strip() else None for number, line in enumerate(lines, 1)]


def _record(line: str, number: int) -> JsonLine:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise InputError("this line is not one JSON object", number)
    if _is_turn(record):
        if not isinstance(record.get("text"), str):
            raise InputError("“text” is missing or has a wrong value", number)
        check_length(len(record["text"]), number)
    return record


def _is_turn(record: JsonLine) -> bool:
    """Hualun's own export also has lines for tags, senses and dialogs, which pass through."""
    return bool(record.get("type", "turn") == "turn")


def _turns(records: list[JsonLine | None]) -> list[Turn]:
    """A dialog starts at a line of the type `dialog`, and wherever the key `dialog` changes."""
    turns, dialog, title = [], 0, None
    for record in filter(None, records):
        if record.get("type") == "dialog" or record.get("dialog", title) != title:
            dialog, title = dialog + 1, record.get("dialog")
        if _is_turn(record):
            speaker = record.get("speaker")
            text, name = (
                NOT_TEXT.sub(" ", str(each)) for each in (record["text"], "" if speaker is None else speaker)
            )
            turns.append(Turn(text, speaker=name, dialog=dialog))
    return turns
