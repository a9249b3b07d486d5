"""JSON Lines that hold everything: a layer, a tag, a sense, a dialog or a turn a line.

A record's keys are the fields of its class, and any that has its default is left out.
"""

import json
import re
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from hualun.core import layers
from hualun.core.editing.tree_edits import is_tree
from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import InputError
from hualun.core.formats.document import (
    Document,
    ExportContents,
    check_tags,
    raw_turn,
    split_lines,
    with_examples,
)
from hualun.core.formats.layer_columns import ColumnCell, add_column
from hualun.core.formats.tables import json_tables
from hualun.core.i18n import tr
from hualun.core.lexicon import Sense
from hualun.core.progress import tracked
from hualun.core.tags import LAYER_KINDS, LAYERS, LayerDefinition, Tag
from hualun.core.turns import NOT_TEXT, Annotation, Dialog, Field, Phrase, Stamp, Status, Turn, Word

JsonRecord = TypeVar(
    "JsonRecord", Tag, Sense, Dialog, Turn, Word, Phrase, Stamp, LayerDefinition, Annotation, Field
)

_STATUSES = {status.name.lower(): status for status in Status}
_NOT_WRITTEN = {"id", "dialog", "digest", "turns", "words", "phrases", "annotations", "fields"}
_TURN_KEYS = set(Turn._fields) - _NOT_WRITTEN
_LINES_TO_JUDGE_BY = 50
_FIELD_TYPES: dict[str, type] = {
    **dict.fromkeys(["start", "end", "start_ms", "end_ms", "when"], int),
    **dict.fromkeys(["clause", "unchecked", "flagged", "complete", "locked", "confirmed"], bool),
    **dict.fromkeys(["stamp", "tree_stamp", "added"], dict),
}
_dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def recognises(text: str) -> bool:
    """Whether the first lines are records of Hualun's own, rather than another program's."""
    records = []
    for line in islice(re.finditer(r"\S[^\r\n]*", text), _LINES_TO_JUDGE_BY):
        try:
            records.append(json.loads(line[0].rstrip()))
        except (ValueError, RecursionError):
            break
    plain = all(isinstance(each, dict) and "text" in each and each.keys() <= _TURN_KEYS for each in records)
    return bool(records) and (plain or any(map(_is_own, records)))


def _is_own(record: object) -> bool:
    match record:
        case {"type": "turn"} | {"type": "layer" | "tag", "name": _} | {"type": "sense", "form": _}:
            return True
        case {"type": "dialog", "title": _, **rest}:
            return rest.keys() <= set(Dialog._fields) - {"turns"}
        case {"words": [{"start": int(), "end": int(), **rest}, *_]}:
            return rest.keys() <= set(Word._fields)
    return False


def write(contents: ExportContents) -> bytes:
    word_text = lru_cache(maxsize=1 << 18)(lambda word: _dumps(_fields(word)))
    tags = [tag for layer in (*LAYERS, *contents.tags.layers) for tag in contents.tags.of(layer)]
    lines = [_dumps({"type": "layer", **_fields(layer)}) for layer in contents.tags.layers.values()]
    lines += [_dumps({"type": "tag", **_fields(tag)}) for tag in tags]
    lines += [_dumps({"type": "sense", **_sense_fields(sense)}) for sense in contents.senses]
    items: list[Dialog | Turn] = []
    for dialog in contents.dialogs:
        items += [dialog, *dialog.turns]
    for item in tracked(items):
        if isinstance(item, Dialog):
            lines.append(_dumps({"type": "dialog", **_fields(item), **_lists(item, "fields")}))
        else:
            head = _dumps({"type": "turn", **_fields(item), **_lists(item, "phrases", "annotations")})
            lines.append(f'{head[:-1]},"words":[{",".join(map(word_text, item.words))}]}}')
    return b"".join(f"{line}\n".encode() for line in lines)


def _fields(record: JsonRecord) -> dict[str, Any]:
    defaults = record._field_defaults
    return {
        name: _json_value(value)
        for name, value in record._asdict().items()
        if value != defaults.get(name) and name not in _NOT_WRITTEN
    }


def _lists(record: Dialog | Turn, *names: str) -> dict[str, Any]:
    return {name: list(map(_fields, items)) for name in names if (items := getattr(record, name))}


def _sense_fields(sense: Sense) -> dict[str, Any]:
    return _fields(sense) | ({"examples": sense.quotes} if sense.examples else {})


def _json_value(value: object) -> object:
    if isinstance(value, Status):
        return value.name.lower()
    return value._asdict() if isinstance(value, Stamp) else value


def read(text: str, document: Document) -> None:
    if json_tables.recognises(text) and not recognises(text):
        json_tables.read(text, document)
        return
    reader = _RecordReader(document)
    for number, line in enumerate(tracked(split_lines(text)), 1):
        if line.strip():
            with document.line():
                reader.add(line, number)
    for key, cells in reader.columns.items():
        add_column(document, key, cells)
    if reader.unknown:
        keys = NOT_TEXT.sub("?", ", ".join(sorted(reader.unknown)))
        document.remarks.append(tr("these keys were not read: {keys}", keys=keys))


class _RecordReader:
    """Checks each line's record and adds it to the document."""

    def __init__(self, document: Document) -> None:
        self._document, self._line = document, 0
        self._words: dict[tuple[Any, ...], Word] = {}
        self._layers = dict(document.known_layers)
        self._title: str | None = None
        self.unknown: set[str] = set()
        self.columns: dict[str, list[ColumnCell]] = {}

    def add(self, line: str, number: int) -> None:
        self._line, document = number, self._document
        try:
            values = json.loads(line.strip())
        except (ValueError, RecursionError) as error:
            raise InputError(tr("this line is not one JSON object"), number) from error
        if not isinstance(values, dict):
            raise InputError(tr("this line is not one JSON object"), number)
        match values.pop("type", "turn"):
            case "layer":
                layer = self._record(LayerDefinition, values)
                self._require(layer.kind in LAYER_KINDS, "kind")
                self._require(layers.is_layer_name(layer.name), "name")
                self._require(all(layer.name != earlier.name for earlier in document.layers), "name")
                document.layers.append(layer)
                self._layers[layer.name] = layer
            case "tag":
                tag = self._record(Tag, values)
                self._require(tag.layer in LAYERS or self._layer(tag.layer).labelled, "layer")
                self._require(not tag.kind, "kind")
                self._require(bool(tag.name), "name")
                check_tags([tag.name, tag.parent], number)
                document.tags.append(tag)
            case "sense":
                quotes = [self._value("examples", quote) for quote in self._list(values, "examples")]
                sense = self._record(Sense, values)
                self._require(bool(sense.form) and sense.form == one_line(sense.form), "form")
                self._require(bool(sense.pos or sense.sem), "pos")
                check_tags((sense.pos, sense.sem), number)
                document.senses.append(with_examples(sense, quotes, number))
            case "dialog":
                fields = self._dialog_fields(self._list(values, "fields"))
                dialog = self._record(Dialog, values, turns=())
                document.start_dialog(one_line(dialog.title), dialog.recording, dialog.extra, fields)
            case kind:
                self._require(kind == "turn", "type")
                if (title := values.pop("dialog", self._title)) != self._title:
                    self._title = title
                    document.start_dialog(one_line(self._value("title", title)))
                others = {key: values.pop(key) for key in list(values) if key not in Turn._fields}
                document.add_turn(self._turn(values), number)
                for key, value in others.items():
                    self.columns.setdefault(key, []).append(ColumnCell(*document.last_turn, value, number))

    def _layer(self, name: str) -> LayerDefinition:
        """A layer that an earlier line or the project defines."""
        self._require(name in self._layers, "layer")
        return self._layers[name]

    def _dialog_fields(self, records: list[Any]) -> tuple[Field, ...]:
        fields: tuple[Field, ...] = ()
        for field in (self._record(Field, record) for record in records):
            self._require(
                self._layer(field.layer).kind == ("speaker" if field.speaker else "dialog"), "fields"
            )
            fields = layers.with_field(fields, field.layer, one_line(field.value), one_line(field.speaker))
        return fields

    def _annotated(self, turn: Turn, records: list[Any]) -> Turn:
        annotations = [self._record(Annotation, record) for record in records]
        for each in annotations:
            self._require(layers.fits(each, self._layer(each.layer).kind, turn), "annotations")
        # Only spans may share a place in one layer.
        places = {(each.layer, each.start, each.end, each.is_span and each.label) for each in annotations}
        self._require(len(places) == len(annotations), "annotations")
        check_tags((each.label for each in annotations), self._line)
        return layers.with_annotations(turn, annotations)

    def _require(self, right: bool, key: str) -> None:
        if not right:
            raise InputError(tr("“{key}” is missing or has a wrong value", key=key), self._line)

    def _record(self, record_type: type[JsonRecord], values: Any, **given: Any) -> JsonRecord:
        self._require(isinstance(values, dict), record_type.__name__.lower())
        for name, value in values.items():
            if name not in record_type._fields or name in _NOT_WRITTEN:
                self.unknown.add(name)
            elif value is not None:
                given[name] = self._value(name, value)
        for name in record_type._fields:
            self._require(name in given or name in record_type._field_defaults, name)
        return record_type(**given)

    def _value(self, name: str, value: Any) -> Any:
        wanted = _FIELD_TYPES.get(name, str)
        if name in ("speaker", "number", "title") and type(value) is int:
            return str(value)
        if type(value) is float and value.is_integer():
            value = int(value)
        self._require(type(value) is wanted, name)
        if wanted is dict:
            return self._record(Stamp, value)
        self._require(
            0 <= value < 2**62 if wanted is int else wanted is bool or not NOT_TEXT.search(value), name
        )
        if name == "status":
            self._require(value in _STATUSES, name)
            return _STATUSES[value]
        return value

    def _list(self, values: dict[str, Any], key: str) -> list[Any]:
        self._require(isinstance(found := values.pop(key, None) or [], list), key)
        return found

    def _turn(self, values: dict[str, Any]) -> Turn:
        words = tuple(map(self._word, self._list(values, "words")))
        phrases = tuple(self._record(Phrase, phrase) for phrase in self._list(values, "phrases"))
        annotations = self._list(values, "annotations")
        turn = self._record(Turn, values)
        if not words:
            turn = turn._replace(text=one_line(turn.text))
            words = raw_turn(turn.text).words
        self._require("\n" not in turn.text and "\r" not in turn.text, "text")
        if not _cover(turn.text, words):
            raise InputError(tr("the words' offsets do not cover the text in order"), self._line)
        if not is_tree(phrases, len(words)):
            raise InputError(tr("the phrases cross, are out of order or reach past the words"), self._line)
        check_tags((phrase.label for phrase in phrases), self._line)
        speaker, number = one_line(turn.speaker), one_line(turn.number)
        complete = turn.complete and bool(phrases)
        turn = turn._replace(words=words, phrases=phrases, speaker=speaker, number=number, complete=complete)
        return self._annotated(turn, annotations) if annotations else turn

    def _word(self, values: Any) -> Word:
        """Reads a word. Most are like an earlier one in all but their text, and need no second check."""
        try:
            return self._words[key := tuple(values.items())]
        except KeyError:
            word = self._words[key] = self._checked_word(values)
            return word
        except (AttributeError, TypeError):
            return self._checked_word(values)

    def _checked_word(self, values: Any) -> Word:
        word = self._record(Word, values)
        check_tags((word.pos, word.sem), self._line)
        if (word.pos or word.sem) and "status" not in values:
            return word._replace(status=Status.CONFIRMED)
        self._require(bool(word.pos or word.sem) == (word.status >= Status.UNCHECKED), "status")
        return word


def _cover(text: str, words: tuple[Word, ...]) -> bool:
    """Whether the words are in order, with only white space between and none at their edges."""
    end = 0
    for word in words:
        form = text[word.start : word.end]
        if (
            not end <= word.start < word.end <= len(text)
            or form != form.strip()
            or text[end : word.start].strip()
        ):
            return False
        end = word.end
    return not text[end:].strip()
