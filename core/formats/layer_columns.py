"""Turns a file's columns, keys or tiers into layers, and layers back into cells."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from hualun.core import layers
from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import HualunError, InputError
from hualun.core.formats.document import ColumnKind, Document
from hualun.core.i18n import tr
from hualun.core.tags import Layer, LayerDefinition, LayerKind
from hualun.core.turns import NOT_TEXT, Annotation, Dialog, Turn

_MOST_LABELS = 300
_LONGEST_LABEL = 100
_FEW_VALUES = 30
"""With no more values than this, labels need not repeat, so they are told by their looks."""
_LABEL_LIKE = re.compile(r"[A-Za-z][\w+:/-]*|\w{1,4}")
_WORD_GAP = "_"
"""Stands for a word without a text, in a cell that has the words' texts with spaces between."""


class ColumnCell(NamedTuple):
    """A column's value for one turn of a document."""

    dialog: int
    turn: int
    """Both are indices."""
    value: Any
    line: int = 0


def guess_kind(values: Iterable[Any]) -> LayerKind:
    """Lists of [start, end, label] are spans, few distinct values are labels, and anything else is text."""
    filled = [value for value in values if not _is_blank(value)]
    if not filled:
        return "text"
    if all(_ranges(value) is not None for value in filled):
        return "span"
    distinct = set(map(_text, filled))
    if len(distinct) > _MOST_LABELS or any(isinstance(value, list | dict) for value in filled):
        return "text"
    repeated = 2 * len(distinct) <= len(filled) and max(map(len, distinct)) <= _LONGEST_LABEL
    named = len(filled) <= _FEW_VALUES and all(_LABEL_LIKE.fullmatch(t) and not t.isdigit() for t in distinct)
    return "label" if repeated or named else "text"


def known_layer(heading: str, known: Mapping[Layer, LayerDefinition]) -> LayerDefinition | None:
    """The layer that this heading names, in any letter case."""
    name = layers.layer_name(heading).lower()
    return next((definition for definition in known.values() if definition.name.lower() == name), None)


def free_name(name: Layer, taken: Iterable[Layer]) -> Layer:
    """The name, with a number if a layer has it already."""
    used, free, number = {each.lower() for each in taken}, name, 1
    while free.lower() in used:
        free = f"{name}_{(number := number + 1)}"
    return free


def add_column(
    document: Document, heading: str, cells: Iterable[Sequence[Any]], kind: LayerKind | None = None
) -> LayerDefinition | None:
    """Makes a column a layer of the document, unless it is empty or the user skips it. See `ColumnCell`.

    Its kind is the user's choice, or else that of the project's layer of this name, `kind`, or a guess.
    """
    filled = [cell for cell in (ColumnCell(*cell) for cell in cells) if not _is_blank(cell.value)]
    if not filled:
        return None
    known = known_layer(heading, document.known_layers)
    if known and known.kind == "span" and not any(_text(cell.value).startswith("[") for cell in filled):
        known = None  # such as a column of dates named time, beside the layer of time expressions
    chosen: ColumnKind = (
        document.options.layer_kinds.get(heading)
        or (known.kind if known else kind)
        or guess_kind(cell.value for cell in filled)
    )
    document.layer_columns[heading] = chosen
    if chosen == "skip":
        return None
    name = free_name(layers.layer_name(heading), (each.name for each in document.layers))
    document.layers.append(definition := LayerDefinition(name, chosen))
    turns = {key: list(document.dialogs[key].turns) for key in {cell.dialog for cell in filled}}
    for cell in filled:
        dialog, turn = document.dialogs[cell.dialog], turns[cell.dialog][cell.turn]
        with document.line():
            try:
                if definition.is_field:
                    document.dialogs[cell.dialog] = with_field_cell(dialog, turn, definition, cell.value)
                else:
                    turns[cell.dialog][cell.turn] = with_cell(turn, definition, cell.value)
            except HualunError as error:
                problem = tr("“{heading}”: {problem}", heading=heading, problem=error)
                raise InputError(problem, cell.line or cell.turn + 1) from error
    for key, new in turns.items():
        document.dialogs[key] = document.dialogs[key]._replace(turns=new)
    return definition


def with_cell(turn: Turn, definition: LayerDefinition, value: Any) -> Turn:
    """The turn with a cell's value in a layer of turns, spans or words."""
    if definition.kind == "span":
        if (ranges := _ranges(value)) is None:
            raise HualunError(tr("This is not a list of [start, end, label]."))
        return layers.with_spans(turn, definition.name, ranges)
    if definition.kind == "word":
        texts = _list(value)
        if texts is None:
            texts = ["" if text == _WORD_GAP else text for text in _text(value).split()]
        if len(texts) != len(turn.words):
            raise HualunError(
                tr("There are {texts} texts for {words} words.", texts=len(texts), words=len(turn.words))
            )
        for index, text in enumerate(texts):
            turn = layers.with_word_text(turn, definition.name, index, one_line(_text(text)))
        return turn
    text = _text(value)
    return layers.with_value(turn, definition, layers.label_name(text) if definition.labelled else text)


def with_field_cell(dialog: Dialog, turn: Turn, definition: LayerDefinition, value: Any) -> Dialog:
    """The dialog with a turn's cell as its own field, or as that of the turn's speaker."""
    text, speaker = one_line(_text(value)), turn.speaker if definition.kind == "speaker" else ""
    if definition.kind == "speaker" and not speaker:
        raise HualunError(tr("This turn has no speaker to give the field to."))
    if (earlier := layers.field(dialog, definition.name, speaker)) not in ("", text):
        raise HualunError(
            tr(
                "{owner} cannot have both “{one}” and “{other}”.",
                owner=speaker or dialog.title,
                one=earlier,
                other=text,
            )
        )
    return dialog._replace(fields=layers.with_field(dialog.fields, definition.name, text, speaker))


def cell_value(
    turn: Turn, definition: LayerDefinition, dialog: Dialog, unchecked: bool = False
) -> str | list[Any] | None:
    """What the turn has in a layer, as `add_column` reads it. Unchecked values count only if asked for."""
    name = definition.name
    if definition.is_field:
        return layers.field(dialog, name, turn.speaker if definition.kind == "speaker" else "") or None
    own = tuple(a for a in turn.annotations if a.layer == name and (unchecked or a.confirmed))
    if not own:
        return None
    if definition.kind == "span":
        return [_range(span) for span in own if span.is_span]
    if definition.kind == "word":
        return layers.word_texts(turn._replace(annotations=own), name)
    return own[0].label or own[0].text


def _range(span: Annotation) -> list[Any]:
    return [span.start, span.end, span.label, *([span.text] if span.text else [])]


def _is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict | bool) else str(value)
    return NOT_TEXT.sub("\ufffd", text).strip()


def _list(value: Any) -> list[Any] | None:
    """The value as a list, which a table holds as JSON."""
    if isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    return value if isinstance(value, list) else None


def _ranges(value: Any) -> list[tuple[int, int, str, str]] | None:
    """The start, end, label and value of each span, if the cell is a list of spans."""
    if (items := _list(value)) is None:
        return None
    ranges = []
    for item in items:
        match item:
            case [int(start), int(end), str(label), *rest] if len(rest) <= 1:
                text = one_line("".join(map(_text, rest)))
                ranges.append((start, end, layers.label_name(_text(label)), text))
            case _:
                return None
    return ranges
