"""Tags, senses, dialogs and turns as JSON, the form in which their ancestors are stored.

Fields go by name, and those at their default are left out. A field that is added later, with a default,
therefore needs no migration.
"""

import json
import zlib
from collections.abc import Iterator, Mapping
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
_NOT_TEXT = frozenset({"pos", "sem", "layer", "label", "kind", "role", "who"})
"""The fields of a record that hold ids, or names that say nothing of a dialog."""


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
    return _json({_TYPE_NAMES[type(record)]: fields})


def decode(texts: Mapping[int, str]) -> dict[int, Record | None]:
    """The records by id, with None for those that are gone."""
    return {key: None if text == GONE else _record(text) for key, text in tracked(texts.items())}


def pack(texts: Mapping[int, str]) -> bytes:
    """One revision's encoded records, as a hand-out's log stores them."""
    return zlib.compress(json.dumps(texts, ensure_ascii=False).encode(), level=1)


def unpack(packed: bytes) -> dict[int, str]:
    return {int(key): text for key, text in json.loads(zlib.decompress(packed)).items()}


def texts_in(encoded: str) -> Iterator[str]:
    return _strings(json.loads(encoded))


def blanked(encoded: str, kept: set[str]) -> str:
    """The encoded record with boxes in place of each text that is not to be kept."""
    return GONE if encoded == GONE else _json(_blanked(json.loads(encoded), kept))


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)


def _blanked(value: Any, kept: set[str]) -> Any:
    """A blanked text keeps its length and its spaces, since words are ranges of it."""
    match value:
        case str() if value not in kept:
            return "".join(character if character.isspace() else "□" for character in value)
        case list():
            return [_blanked(part, kept) for part in value]
        case dict():
            return {name: v if name in _NOT_TEXT else _blanked(v, kept) for name, v in value.items()}
    return value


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
