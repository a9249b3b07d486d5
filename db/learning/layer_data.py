"""Reads what the layers' models learn from, and the turns round those that they are asked about."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Select, exists, func, select

from hualun.core.learning.layers.examples import LayerExamples, TurnInDialog
from hualun.core.progress import in_batches
from hualun.core.tags import LayerDefinition, TagSets
from hualun.core.turns import Turn
from hualun.db.schema import annotation, turn
from hualun.db.sql import among
from hualun.db.store import rows

MOST_TURNS = 10_000
"""A layer's model learns from at most so many turns: those that were confirmed last."""


def count_confirmed(connection: Connection, definition: LayerDefinition) -> int:
    """How many turns the layer's model would learn from: none, unless one of them has a label."""
    checked = _checked_turns(definition)
    labelled = annotation.alias()
    with_label = exists().where(
        labelled.c.turn == annotation.c.turn, labelled.c.layer == definition.id, labelled.c.label.is_not(None)
    )
    if not connection.scalar(checked.where(with_label).limit(1)):
        return 0
    return connection.scalar(select(func.count()).select_from(checked.limit(MOST_TURNS).subquery())) or 0


def read_examples(connection: Connection, tags: TagSets, definition: LayerDefinition) -> LayerExamples:
    latest = _checked_turns(definition).order_by(func.coalesce(annotation.c.at, 0).desc(), annotation.c.turn)
    turns = []
    for ids in in_batches(sorted(connection.scalars(latest.limit(MOST_TURNS)))):
        annotations = rows.read_annotations(connection, tags, ids)
        query = (
            select(turn.c.id, turn.c.text, turn.c.speaker).where(among(turn.c.id, ids)).order_by(turn.c.id)
        )
        batch = [
            Turn(row.text, speaker=row.speaker, id=row.id, annotations=tuple(annotations[row.id]))
            for row in connection.execute(query)
        ]
        turns += with_neighbours(connection, batch)
    return LayerExamples.of(definition, tags, turns)


def with_neighbours(connection: Connection, turns: Sequence[Turn]) -> list[TurnInDialog]:
    """The turns, each with the texts before and after it in the project."""
    texts = _neighbours(connection, [each.id for each in turns])
    return [TurnInDialog(each, *texts.get(each.id, ())) for each in turns]


def _neighbours(connection: Connection, ids: Collection[int]) -> dict[int, tuple[str, str]]:
    other = turn.alias()
    beside = select(other.c.text).where(other.c.dialog == turn.c.dialog).limit(1)
    before = beside.where(other.c.position < turn.c.position).order_by(other.c.position.desc())
    after = beside.where(other.c.position > turn.c.position).order_by(other.c.position)
    query = select(turn.c.id, before.scalar_subquery(), after.scalar_subquery()).where(among(turn.c.id, ids))
    return {key: (first or "", second or "") for key, first, second in connection.execute(query)}


def _checked_turns(definition: LayerDefinition) -> Select[Any]:
    """The turns that are confirmed in a label or span layer, and have nothing unchecked in it."""
    own, other = annotation.c, annotation.alias().c
    unchecked = exists().where(other.turn == own.turn, other.layer == own.layer, ~other.confirmed)
    return select(own.turn).where(own.layer == definition.id, own.end == 0, ~unchecked)
