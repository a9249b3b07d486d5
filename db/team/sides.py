"""Reads and writes the sides of a merge."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Table, func, select, true

from hualun.core.lexicon import Lexicon
from hualun.core.progress import in_batches, report
from hualun.core.tags import TagSets
from hualun.core.team.sides import (
    DialogRecord,
    Side,
    keyed_lexicon,
    keyed_tags,
    with_layer_ids,
    with_layer_names,
)
from hualun.core.turns import Status, Turn
from hualun.db import schema
from hualun.db.backend import Values
from hualun.db.sql import among
from hualun.db.store import provisional, rows, word_rows, writing
from hualun.db.store.store import Store

_REFERENCES = (
    schema.word.c.sense,
    schema.phrase.c.label,
    *schema.annotation.c["layer", "label"],
    schema.field.c.layer,
)


def read_dialog_records(
    connection: Connection, tags: TagSets, only: Collection[int] | None = None
) -> dict[int, DialogRecord]:
    dialog, turn = schema.dialog.c, schema.turn.c
    orders = defaultdict(list)
    turns = select(turn.dialog, turn.id).where(true() if only is None else among(turn.dialog, only))
    for owner, key in connection.execute(turns.order_by(turn.dialog, turn.position)).all():
        orders[owner].append(key)
    heads = select(schema.dialog).where(true() if only is None else among(dialog.id, only))
    found = connection.execute(heads.order_by(dialog.id)).all()
    fields = rows.read_fields(connection, tags, only)
    return {
        key: DialogRecord._make((*values, tuple(orders[key]), fields.get(key, ()))) for key, *values in found
    }


def read_turns(connection: Connection, lexicon: Lexicon, heads: Collection[DialogRecord]) -> dict[int, Turn]:
    turns: dict[int, Turn] = {}
    for batch in in_batches([key for head in heads for key in head.order]):
        turns |= rows.read_turns(connection, lexicon, list(batch))
    return turns


def read_side(connection: Connection, dialogs: Collection[int] | None = None) -> Side:
    """The file's tags and senses, with all its dialogs or with those of these that it has."""
    tags = with_layer_ids(rows.read_tags(connection).by_id)
    keyed = keyed_tags(tags.values())
    senses = {sense.id: sense for sense in rows.read_senses(connection, keyed)}
    side = Side(tags, senses, read_dialog_records(connection, keyed, dialogs))
    side.turns = read_turns(connection, keyed_lexicon(side), side.dialogs.values())
    side.heirs = dict(connection.execute(select(schema.heir)).all())
    side.provisional = provisional.marked(connection)
    return side


def count_uses(connection: Connection, side: Side) -> None:
    for column in _REFERENCES:
        counts = select(column, func.count()).where(column.is_not(None)).group_by(column)
        side.uses.update({str(key): count for key, count in connection.execute(counts)})


def find_editors(connection: Connection, side: Side, since: int, nobody: str) -> None:
    """Notes on the side who has edited what since that time. `nobody` is the name if no step says."""
    step, names = schema.step.c, {}
    done = select(step.who, step.turn, step.form).where(~step.undone, step.at >= since).order_by(step.id)
    for who, turn, form in connection.execute(done):
        side.editors[turn or form] = names[who] = who
    side.who = ", ".join(names) or nobody


def write_side(store: Store, old: Side, new: Side, deleted: Sequence[int] = ()) -> None:
    """Takes the file from one state to the other. `new` need hold only the turns that change."""
    connection, tags = store.connection, keyed_tags(new.tags.values())
    _replace(store, schema.tag, with_layer_names(old.tags), with_layer_names(new.tags), rows.tag_row)
    _replace(store, schema.sense, old.senses, new.senses, lambda sense: rows.sense_row(sense, tags))
    described = (
        key
        for key, was in old.senses.items()
        if (now := new.senses.get(key)) and now != was and now.described
    )
    provisional.keep(connection, described)
    _replace(store, schema.dialog, _dialog_rows(old), _dialog_rows(new), tuple)
    _replace_fields(connection, old, new, tags)
    positions = _positions(connection, old, new)
    writing.delete_turns(store, [*deleted, *(new.turns.keys() & old.turns.keys())])
    for batch in in_batches(list(new.turns.values())):
        turns = [(t.id, t.dialog, positions.pop(t.id), *rows.turn_values(t)) for t in batch]
        rows.insert(connection, schema.turn, turns)
        rows.insert(connection, schema.word, word_rows.rows_of(batch, _SenseIds()))
        rows.insert(connection, schema.phrase, [row for t in batch for row in rows.phrase_rows(t, tags)])
        rows.insert(
            connection, schema.annotation, [row for t in batch for row in rows.annotation_rows(t, tags)]
        )
    rows.update(connection, schema.turn, ["position"], [(at, key) for key, at in positions.items()])
    report(0.9)


class _SenseIds(dict[tuple[str, str, str, Status], int | None]):
    """The id of a word's sense, which on a side stands in place of its POS."""

    def __missing__(self, key: tuple[str, str, str, Status]) -> int | None:
        _form, sense, _sem, _status = key
        return int(sense) if sense else None


def _dialog_rows(side: Side) -> dict[int, Values]:
    return {key: (key, h.title, h.recording, h.extra, h.digest) for key, h in side.dialogs.items()}


def _replace_fields(connection: Connection, old: Side, new: Side, tags: TagSets) -> None:
    was, now = (
        {key: head.fields for key, head in side.dialogs.items() if head.fields} for side in (old, new)
    )
    stale = (key for key in was if was[key] != now.get(key))
    connection.execute(schema.field.delete().where(among(schema.field.c.dialog, stale)))
    changed = (key for key in now if now[key] != was.get(key))
    rows.insert(
        connection, schema.field, [row for key in changed for row in rows.field_rows(key, now[key], tags)]
    )


def _replace(
    store: Store,
    table: Table,
    old: Mapping[int, Any],
    new: Mapping[int, Any],
    row: Callable[[Any], Values],
) -> None:
    """Replaces the rows that differ. All go before any comes, since two may have exchanged names."""
    stale = (key for key in old if old[key] != new.get(key))
    store.connection.execute(table.delete().where(among(table.c.id, stale)))
    rows.insert(store.connection, table, [row(new[key]) for key in new if new[key] != old.get(key)])


def _positions(connection: Connection, old: Side, new: Side) -> dict[int, float]:
    """The positions of the turns to write, and of the others in any dialog that gains a turn."""
    turn = schema.turn.c
    known = select(turn.id, turn.position).where(among(turn.id, new.turns))
    positions: dict[int, float] = dict(connection.execute(known).all())
    for head in new.dialogs.values():
        if any(key not in old.turns for key in head.order):
            positions.update((key, n) for n, key in enumerate(head.order))
    return positions
