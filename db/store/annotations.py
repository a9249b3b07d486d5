"""Writes layers' annotations and fields, and passes them on when a label or layer goes."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, bindparam, select

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.layers import fits
from hualun.core.tags import DEFINITIONS, LAYERS, TagSets
from hualun.core.turns import Field, Turn
from hualun.db import schema
from hualun.db.backend import ClashError
from hualun.db.history.notices import Change
from hualun.db.schema import annotation, tag
from hualun.db.sql import among, json_array
from hualun.db.store import rows
from hualun.db.store.store import Store

_DEFINED = select(tag.c.name).where(tag.c.layer == DEFINITIONS).correlate(None)
_ORPHANS = select(tag.c.id).where(tag.c.layer.not_in([*LAYERS, DEFINITIONS]), tag.c.layer.not_in(_DEFINED))
_CLEAR = annotation.delete().where(annotation.c.layer == bindparam("layer"), among(annotation.c.turn))


def refuse_labels_without_layer(connection: Connection, _revision: int, change: Change) -> None:
    """Stops an undo from taking a layer, or its name, from under a label that somebody else has added."""
    if change.tags and connection.scalar(_ORPHANS.limit(1)):
        raise ClashError(tr("That layer is no longer in the project."))


def check(turns: Sequence[Turn], tags: TagSets) -> None:
    """Refuses an annotation that its layer cannot hold."""
    for turn in turns:
        for each in turn.annotations:
            if not fits(each, tags.definition(each.layer).kind, turn):
                raise HualunError(tr("The layer {name} cannot hold such a value.", name=each.layer))


def insert(store: Store, turns: Sequence[Turn]) -> None:
    tags = store.lexicon.tags
    rows.insert(store.connection, annotation, [row for t in turns for row in rows.annotation_rows(t, tags)])


def replace(store: Store, edits: Sequence[tuple[Turn, Turn]]) -> None:
    """Takes turns as they were and as they shall be, and writes the layers in which they differ."""
    tags, stale = store.lexicon.tags, dict[int, set[int]]()
    fresh = []
    for old, new in edits:
        if old.annotations != new.annotations:
            layers = {each.layer for each in {*old.annotations} ^ {*new.annotations}}
            for layer in layers:
                stale.setdefault(tags.layers[layer].id, set()).add(old.id)
            fresh.append(new._replace(annotations=tuple(a for a in new.annotations if a.layer in layers)))
    for key, turns in stale.items():
        store.connection.execute(_CLEAR, {"layer": key, "ids": json_array(turns)})
    insert(store, fresh)


def put_fields(store: Store, fields: Mapping[int, Sequence[Field]]) -> None:
    """Gives these dialogs just these fields."""
    tags, connection = store.lexicon.tags, store.connection
    stored = rows.read_fields(connection, tags, fields)
    changed = {key: new for key, new in fields.items() if set(new) != set(stored.get(key, ()))}
    for each in (each for new in changed.values() for each in new):
        if tags.definition(each.layer).kind != ("speaker" if each.speaker else "dialog") or not each.value:
            raise HualunError(tr("The layer {name} cannot hold such a value.", name=each.layer))
    if changed:
        connection.execute(schema.field.delete().where(among(schema.field.c.dialog, changed)))
        added = [row for key, new in changed.items() for row in rows.field_rows(key, new, tags)]
        rows.insert(connection, schema.field, added)


def relabel(store: Store, label: int, heir: int | None) -> None:
    """Gives a label's uses another, or deletes them. Spans that become the same become one."""
    connection, labelled = store.connection, annotation.c.label == label
    if not heir:
        connection.execute(annotation.delete().where(labelled))
        return
    twin = annotation.alias()
    same = (twin.c[name] == annotation.c[name] for name in ("turn", "layer", "start", "end", "text"))
    has_twin = select(twin.c.turn).where(*same, twin.c.label == heir).exists()
    connection.execute(annotation.delete().where(labelled, has_twin))
    connection.execute(annotation.update().where(labelled), {"label": heir})


def delete_layer(store: Store, layer: int) -> None:
    """Deletes all that a layer holds."""
    for table in (annotation, schema.field):
        store.connection.execute(table.delete().where(table.c.layer == layer))
