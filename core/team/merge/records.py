"""Tags, senses, dialogs and turns as JSON, the form in which their ancestors are stored.

Fields go by name, and those at their default are left out. A field that is added later, with a default,
therefore needs no migration.
"""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from hualun.core.examples import Example
from hualun.core.lexicon import Sense
from hualun.core.progress import tracked
from hualun.core.tags import Tag
from hualun.core.team.sides import DialogRecord, Record
from hualun.core.turns import Annotation, Field, Phrase, Stamp, Status, Turn, Word

GONE = ""
"""The text that stands for a deleted record."""
_TYPES: dict[str, Any] = {"tag": Tag, "sense": Sense, "dialog": DialogRecord, "turn": Turn}
_TYPE_NAMES = {record_type: name for name, record_type in _TYPES.items()}


def encode(record: Record | None) -> str:
    if record is None:
        return GONE
    fields = _fields(record)
    if isinstance(record, Sense) and record.examples:
        fields["examples"] = [example._asdict() for example in record.examples]
    if isinstance(record, Turn):
        fields["words"] = [_word_fields(word) for word in record.words]
        fields["phrases"] = [_fields(phrase) for phrase in record.phrases]
        if record.annotations:
            fields["annotations"] = [_fields(each) for each in record.annotations]
    if isinstance(record, DialogRecord) and record.fields:
        fields["fields"] = [_fields(each) for each in record.fields]
    return json.dumps({_TYPE_NAMES[type(record)]: fields}, ensure_ascii=False, separators=(",", ":"))


def decode(texts: Mapping[int, str]) -> dict[int, Record | None]:
    """The records by id, with None for those that are gone."""
    return {key: None if text == GONE else _record(text) for key, text in tracked(texts.items())}


def _fields(record: Record | Word | Phrase | Annotation | Field) -> dict[str, Any]:
    defaults = record._field_defaults
    return {
        name: value._asdict() if isinstance(value, Stamp) else value
        for name, value in zip(record._fields, record, strict=True)
        if name not in defaults or value != defaults[name]
    }


# Many words of a large project are equal.
_word_fields = lru_cache(2**14)(_fields)


def _record(text: str) -> Record:
    [(type_name, fields)] = json.loads(text).items()
    for name in fields.keys() & {"added", "tree_stamp"}:
        fields[name] = Stamp(**fields[name])
    if "order" in fields:
        fields["order"] = tuple(fields["order"])
    if type_name == "sense" and "examples" in fields:
        fields["examples"] = tuple(Example(**example) for example in fields["examples"])
    if type_name == "turn":
        fields["words"] = tuple(map(_word, fields["words"]))
        fields["phrases"] = tuple(Phrase(**phrase) for phrase in fields["phrases"])
        fields["annotations"] = tuple(map(_annotation, fields.get("annotations", ())))
    if type_name == "dialog":
        fields["fields"] = tuple(Field(**each) for each in fields.get("fields", ()))
    record: Record = _TYPES[type_name](**fields)
    return record


def _annotation(fields: dict[str, Any]) -> Annotation:
    if "stamp" in fields:
        fields["stamp"] = Stamp(**fields["stamp"])
    return Annotation(**fields)


def _word(fields: dict[str, Any]) -> Word:
    if "status" in fields:
        fields["status"] = Status(fields["status"])
    if "stamp" in fields:
        fields["stamp"] = Stamp(**fields["stamp"])
    return Word(**fields)
