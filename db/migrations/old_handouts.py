"""Upgrades what format 1 kept about hand-outs, both in a hand-out and in its project.

The names and positions here are those of format 1, and must not follow later changes to the code.
"""

import json
from hashlib import blake2b
from typing import Any

from sqlalchemy import Connection, bindparam, column, select, table

_FIELDS = {
    "tag": "layer name chinese english definition examples clause id",
    "sense": "form pos sem pinyin gloss note unchecked added id",
    "dialog": "title recording extra digest order",
    "turn": "text words speaker phrases complete tree_stamp number note flagged start_ms end_ms extra"
    " id dialog",
    "word": "start end pos sem status stamp note flagged start_ms end_ms extra",
    "phrase": "start end label role",
    "stamp": "who when",
}
_TYPES = {"Tag": "tag", "Sense": "sense", "Head": "dialog", "Turn": "turn"}


def upgrade(connection: Connection) -> None:
    for name, keys in (("ancestor", ["handout", "id"]), ("past_ancestor", ["revision", "handout", "id"])):
        _name_fields(connection, name, keys)
    setting = table("setting", column("name"))
    if connection.scalar(select(setting).where(setting.c.name == "handout")):
        _log_steps(connection)


def _name_fields(connection: Connection, name: str, keys: list[str]) -> None:
    ancestor = table(name, *map(column, keys), column("value"))
    changes = [
        {"new_value": _converted(row.value), **{f"old_{key}": getattr(row, key) for key in keys}}
        for row in connection.execute(select(ancestor).where(ancestor.c.value != ""))
    ]
    if changes:
        same_row = (ancestor.c[key] == bindparam(f"old_{key}") for key in keys)
        connection.execute(ancestor.update().where(*same_row).values(value=bindparam("new_value")), changes)


def _converted(text: str) -> str:
    """A record was its type and then its fields. A merged copy was its revision and then its steps."""
    first, *values = json.loads(text)
    converted: dict[str, Any]
    if first in _TYPES:
        converted = {_TYPES[first]: _named(_TYPES[first], values)}
    else:
        [steps] = values
        converted = {"lineage": {revision: digest for digest, revision in steps}}
    return json.dumps(converted, ensure_ascii=False, separators=(",", ":"))


def _named(kind: str, values: list[Any]) -> dict[str, Any]:
    # A word left out its last fields if they were empty.
    pairs = zip(_FIELDS[kind].split(), values, strict=False)
    fields = {name: value for name, value in pairs if value is not None}
    for name in fields.keys() & {"stamp", "tree_stamp", "added"}:
        fields[name] = _named("stamp", fields[name])
    if kind == "turn":
        fields["words"] = [_named("word", word) for word in fields["words"]]
        fields["phrases"] = [_named("phrase", phrase) for phrase in fields["phrases"]]
    return fields


def _log_steps(connection: Connection) -> None:
    """A step's token is the digest by which format 1 knew it, so that its project still recognises it."""
    step = table("step", *map(column, ["revision", "id", "name", "who", "at", "turn", "word"]))
    entries = []
    for revision, *identity in connection.execute(select(step)):
        digest = blake2b(repr(tuple(identity)).encode(), digest_size=7).digest()
        entries.append({"revision": revision, "token": int.from_bytes(digest)})
    if entries:
        connection.execute(table("revision_log", column("revision"), column("token")).insert(), entries)
