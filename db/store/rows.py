"""Maps rows to the domain's tags, senses and turns, and back."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import index
from typing import Any

from sqlalchemy import Connection, Table, case, or_, select

from hualun.core.examples import Example
from hualun.core.layers import in_order
from hualun.core.lexicon import Lexicon, Sense
from hualun.core.tags import Tag, TagSets
from hualun.core.turns import Annotation, Field, Phrase, Stamp, Status, Turn, Word
from hualun.db import schema
from hualun.db.backend import BoundQuery, Values, backend_of
from hualun.db.sql import JsonRow, among, json_array

_STATUSES = {int(status): status for status in Status}
_UNTAGGED = Sense("", "")


def insert(connection: Connection, table: Table, rows: Sequence[Values]) -> None:
    """Adds whole rows, in the back end's quickest way."""
    backend_of(connection).insert(connection, table, rows)


def update(connection: Connection, table: Table, columns: Sequence[str], rows: Sequence[Values]) -> None:
    """Sets some columns of many rows. Each row is these columns' values, and then its key."""
    backend_of(connection).update(connection, table, columns, rows)


def read_tags(connection: Connection) -> TagSets:
    return TagSets(
        Tag(**row._asdict()) for row in connection.execute(select(schema.tag).order_by(schema.tag.c.id))
    )


def tag_row(tag: Tag) -> Values:
    return (
        tag.id,
        tag.layer,
        tag.name,
        tag.chinese,
        tag.english,
        tag.definition,
        tag.examples,
        bool(tag.clause),
        tag.parent,
        bool(tag.locked),
        tag.kind,
    )


_ALL_SENSES = select(schema.sense).order_by(schema.sense.c.id)
_SOME_SENSES = _ALL_SENSES.where(among(schema.sense.c.id))


def sense_query(ids: Iterable[int] | None) -> BoundQuery:
    """What `read_senses` asks."""
    return (_ALL_SENSES, {}) if ids is None else (_SOME_SENSES, {"ids": json_array(sorted(ids))})


def read_senses(connection: Connection, tags: TagSets, ids: Iterable[int] | None = None) -> list[Sense]:
    found = connection.execute(*sense_query(ids)).all()
    name = {None: ""} | {key: tag.name for key, tag in tags.by_id.items()}
    return [
        Sense._make(
            (
                form,
                name[pos],
                name[sem],
                pinyin,
                gloss,
                note,
                unchecked,
                _stamp(who, at),
                key,
                examples_from(pins),
            )
        )
        for key, form, pos, sem, pinyin, gloss, note, unchecked, who, at, pins in found
    ]


def sense_row(sense: Sense, tags: TagSets) -> Values:
    pos, sem = tags.pair(sense.pos, sense.sem)
    return sense.id, sense.form, pos or None, sem or None, *sense_details(sense)


SENSE_DETAILS = "pinyin", "gloss", "note", "unchecked", "who", "at", "examples"
"""The columns of a sense that can change while it keeps its spelling and tags."""


def sense_details(sense: Sense) -> Values:
    who, at = sense.added or (None, None)
    return (
        sense.pinyin,
        sense.gloss,
        sense.note,
        bool(sense.unchecked),
        who,
        at,
        examples_text(sense.examples),
    )


def examples_text(examples: Sequence[Example]) -> str:
    return json.dumps([example._asdict() for example in examples], ensure_ascii=False) if examples else ""


def examples_from(text: str) -> tuple[Example, ...]:
    return tuple(Example(**fields) for fields in json.loads(text)) if text else ()


_TURNS = select(schema.turn).where(among(schema.turn.c.id))
_W = schema.word.c
_RARE = _W.note, _W.flagged, _W.start_ms, _W.end_ms
_ANY_RARE = or_(_W.note != "", _W.flagged, _W.start_ms.is_not(None), _W.end_ms.is_not(None))
# Each column costs, so those that most words leave empty come as one.
_WORDS = (
    select(
        *_W["turn", "start", "end", "sense", "status", "who", "at", "extra"],
        case((_ANY_RARE, JsonRow(*_RARE))),
    )
    .where(among(_W.turn))
    .order_by(*schema.word.primary_key)
)
_PHRASES = select(schema.phrase).where(among(schema.phrase.c.turn)).order_by(*schema.phrase.primary_key)


def read_phrases(connection: Connection, tags: TagSets, ids: Sequence[int]) -> Mapping[int, list[Phrase]]:
    phrases = defaultdict(list)
    for turn, _, start, end, label, role in connection.execute(_PHRASES, {"ids": json_array(ids)}):
        phrases[turn].append(Phrase(start, end, tags.name(label), role))
    return phrases


_ANNOTATIONS = select(schema.annotation).where(among(schema.annotation.c.turn))


def read_annotations(
    connection: Connection, tags: TagSets, ids: Sequence[int]
) -> dict[int, tuple[Annotation, ...]]:
    """The annotations of those of these turns that have any."""
    if not tags.layers:
        return {}
    name = {None: ""} | {tag.id: tag.name for layer in tags.layers for tag in tags.of(layer)}
    name |= {definition.id: definition.name for definition in tags.layers.values()}
    found = defaultdict(list)
    for turn, layer, _, label, text, start, end, confirmed, who, at in connection.execute(
        _ANNOTATIONS, {"ids": json_array(ids)}
    ).all():
        found[turn].append(Annotation(name[layer], name[label], text, start, end, confirmed, _stamp(who, at)))
    return {turn: in_order(annotations) for turn, annotations in found.items()}


def read_fields(
    connection: Connection, tags: TagSets, dialogs: Iterable[int] | None = None
) -> dict[int, tuple[Field, ...]]:
    """The fields of all dialogs that have any, or of these."""
    if not tags.layers:
        return {}
    query, found = select(schema.field), defaultdict(list)
    if dialogs is not None:
        query = query.where(among(schema.field.c.dialog, dialogs))
    for row in connection.execute(query):
        found[row.dialog].append(Field(tags.name(row.layer), row.value, row.speaker))
    return {dialog: tuple(sorted(fields)) for dialog, fields in found.items()}


@lru_cache(2**16)
def _word(
    start: int, end: int, pos: str, sem: str, status: int, who: str, at: int, extra: str, rare: str
) -> Word:
    """Equal words are one object, which spares a million of them most of their memory."""
    note, flagged, *rest = json.loads(rare) if rare else ("", False, None, None)
    return Word._make(
        (start, end, pos, sem, _STATUSES[status], _stamp(who, at), note, bool(flagged), *rest, extra)
    )


def turn_queries(tags: TagSets, ids: Sequence[int]) -> Iterator[BoundQuery]:
    """What `read_turns` asks."""
    bound = {"ids": json_array(ids)}
    for query in (_WORDS, _PHRASES, _TURNS, *([_ANNOTATIONS] if tags.layers else [])):
        yield query, bound


def read_turns(
    connection: Connection, lexicon: Lexicon, ids: Sequence[int], positions: Sequence[int] | None = None
) -> dict[int, Turn]:
    """With `positions`, each turn has only the words in those."""
    query = _WORDS if positions is None else _WORDS.where(_W.position.in_(positions))
    bound = {"ids": json_array(ids)}
    words = defaultdict(list)
    senses = lexicon.by_id
    found: Sequence[Any] = connection.execute(query, bound).all()
    for turn, start, end, key, status, who, at, extra, rare in found:
        sense = _UNTAGGED if key is None else senses[key]
        words[turn].append(_word(start, end, sense.pos, sense.sem, status, who, at, extra, rare))
    phrases = read_phrases(connection, lexicon.tags, ids)
    annotations = read_annotations(connection, lexicon.tags, ids)
    turns = {}
    for key, dialog, _, text, speaker, number, complete, who, at, *rest in connection.execute(_TURNS, bound):
        tree = tuple(phrases[key]), complete, _stamp(who, at)
        turns[key] = Turn._make(
            (text, tuple(words[key]), speaker, *tree, number, *rest, key, dialog, annotations.get(key, ()))
        )
    return turns


def turn_values(turn: Turn) -> Values:
    """The columns that follow a turn's id, dialog and position."""
    who, at = turn.tree_stamp or (None, None)
    remarks = turn.note, bool(turn.flagged), turn.start_ms, turn.end_ms, turn.extra
    return turn.text, turn.speaker, turn.number, bool(turn.complete), who, at, *remarks


def phrase_rows(turn: Turn, tags: TagSets) -> list[Values]:
    return [
        (turn.id, n, index(phrase.start), index(phrase.end), tags.id("phrase", phrase.label), phrase.role)
        for n, phrase in enumerate(turn.phrases)
    ]


def annotation_rows(turn: Turn, tags: TagSets) -> list[Values]:
    rows: list[Values] = []
    for n, each in enumerate(turn.annotations):
        layer, label = tags.layers[each.layer].id, tags.id(each.layer, each.label) or None
        who, at = each.stamp or (None, None)
        values = each.text, index(each.start), index(each.end), bool(each.confirmed), who, at
        rows.append((turn.id, layer, n, label, *values))
    return rows


def field_rows(dialog: int, fields: Iterable[Field], tags: TagSets) -> list[Values]:
    return [(dialog, tags.layers[field.layer].id, field.speaker, field.value) for field in fields]


def _stamp(who: str | None, at: int) -> Stamp | None:
    return None if who is None else Stamp(who, at)
