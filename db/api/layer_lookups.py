"""Looks up a project's own layers and what they hold."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, exists, false, func, or_, select

from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.tags import Layer, LayerDefinition, LayerKind, Tag
from hualun.core.turns import Field, Place, Status
from hualun.db import schema
from hualun.db.api.turns import Turns
from hualun.db.schema import annotation, field
from hualun.db.sql import among
from hualun.db.store import rows
from hualun.db.store.store import Store

_HAS_VALUE = annotation.c.label.is_not(None) | (annotation.c.text != "")
_SAMPLE = 500


class LayerLookups:
    """The part of `project.layers` that only reads."""

    def __init__(self, store: Store, turns: Turns) -> None:
        self._store, self._turns = store, turns

    def all(self) -> list[LayerDefinition]:
        return list(self._store.lexicon.tags.layers.values())

    def get(self, name: Layer) -> LayerDefinition:
        return self._store.lexicon.tags.definition(name)

    def labels(self, name: Layer) -> list[Tag]:
        return self._store.lexicon.tags.of(self.get(name).name)

    def fields(self) -> dict[int, tuple[Field, ...]]:
        """The fields of each dialog that has any, with those of its speakers."""
        with self._store.reading():
            return rows.read_fields(self._store.connection, self._store.lexicon.tags)

    def counts(self) -> dict[Layer, int]:
        """How many values each layer holds."""
        found: dict[int, int] = {}
        for table, which in ((annotation, [_HAS_VALUE]), (field, [])):
            query = select(table.c.layer, func.count()).where(*which).group_by(table.c.layer)
            found.update(dict(self._store.connection.execute(query).all()))
        return {definition.name: found.get(definition.id, 0) for definition in self.all()}

    def values(self, layer: Layer) -> Counter[str]:
        """How often each label, text or field value occurs."""
        column, which = self._value_column(layer), self._having(layer, None)
        found = self._store.connection.execute(select(column, func.count()).where(*which).group_by(column))
        name = self._store.lexicon.tags.name if self.get(layer).labelled else str
        return Counter({name(value): count for value, count in found})

    def dialogs_with(self, layer: Layer, value: str | None = None) -> frozenset[int]:
        """The dialogs that have this label, text or field value, or with None any value of the layer."""
        if self.get(layer).is_field:
            query = select(field.c.dialog)
        else:
            query = select(schema.turn.c.dialog).join_from(annotation, schema.turn)
        return frozenset(self._store.connection.scalars(query.where(*self._having(layer, value)).distinct()))

    def turn_ids(self, layer: Layer, value: str | None = None, confirmed: bool | None = None) -> list[int]:
        """The turns with this value, in reading order. With None, those that have anything in the layer."""
        turn = schema.turn.c
        key = self._of_kind(layer, "label", "text", "span", "word").id
        which = [annotation.c.layer == key] if value is None else self._having(layer, value)
        which += [] if confirmed is None else [annotation.c.confirmed == confirmed]
        query = select(turn.id).where(turn.id.in_(select(annotation.c.turn).where(*which)))
        return list(self._store.connection.scalars(query.order_by(turn.dialog, turn.position)))

    def count_waiting(self, dialog: int, names: Collection[Layer]) -> int:
        """How many of a dialog's turns are unchecked in any of these layers."""
        query = select(func.count()).where(schema.turn.c.dialog == dialog, self._is_waiting(names))
        return self._store.connection.scalar(query) or 0

    def dialogs_waiting(self, dialogs: Collection[int], names: Collection[Layer]) -> frozenset[int]:
        """Those of the dialogs that have a turn which is unchecked in any of these layers."""
        key = schema.dialog.c.id
        has_one = exists().where(schema.turn.c.dialog == key, self._is_waiting(names))
        return frozenset(self._store.connection.scalars(select(key).where(among(key, dialogs), has_one)))

    def example(self, layer: Layer) -> Place | None:
        """The first word of a turn, span or dialog that has a value in the layer."""
        connection, which = self._store.connection, self._having(layer, None)
        if self.get(layer).is_field:
            turns = select(schema.turn.c.id).join(field, field.c.dialog == schema.turn.c.dialog).where(*which)
            return next(map(Place, connection.scalars(turns.order_by(schema.turn.c.position).limit(1))), None)
        found = connection.execute(
            select(annotation.c.turn, annotation.c.start).where(*which).limit(1)
        ).first()
        if not found:
            return None
        words = self._turns.read_one(found.turn).words
        return Place(found.turn, sum(word.end <= found.start for word in words[:-1]))

    def texts_of_form(self, layer: Layer, form: str) -> Counter[str]:
        """The confirmed texts that words of this form have in a word layer, from a sample of those words."""
        word = schema.word.c
        # Every word is under one of these two indexes, which spares a scan of the layer.
        senses = select(schema.sense.c.id).where(schema.sense.c.form == form)
        tagged = word.sense.in_(senses) & (word.status == Status.CONFIRMED)
        key, texts = self._of_kind(layer, "word").id, Counter[str]()
        own = annotation.c.turn == word.turn, annotation.c.layer == key, annotation.c.start == word.start
        text = select(annotation.c.text).where(*own, annotation.c.confirmed).scalar_subquery()
        for which in (tagged, schema.unconfirmed & (word.form == form)):
            query = select(text).select_from(schema.word).where(which, text.is_not(None)).limit(_SAMPLE)
            texts.update(self._store.connection.scalars(query))
        return texts

    def _is_waiting(self, names: Collection[Layer]) -> ColumnElement[bool]:
        def has(layer: LayerDefinition, *which: ColumnElement[bool]) -> ColumnElement[bool]:
            own = annotation.c.turn == schema.turn.c.id, annotation.c.layer == layer.id
            return exists().where(*own, *which)

        definitions = list(map(self.get, names))
        waiting = [has(layer, ~annotation.c.confirmed) for layer in definitions]
        waiting += [~has(layer, annotation.c.end == 0) for layer in definitions if layer.labelled]
        return or_(false(), *waiting)

    def _value_column(self, layer: Layer) -> ColumnElement[Any]:
        definition = self.get(layer)
        if definition.is_field:
            return field.c.value
        return annotation.c.label if definition.labelled else annotation.c.text

    def _having(self, layer: Layer, value: str | None) -> list[ColumnElement[bool]]:
        definition, column = self.get(layer), self._value_column(layer)
        in_layer = (field if definition.is_field else annotation).c.layer == definition.id
        if value is None:
            return [in_layer, column.is_not(None)]
        return [
            in_layer,
            column == (self._store.lexicon.tags.id(layer, value) if definition.labelled else value),
        ]

    def _of_kind(self, layer: Layer, *kinds: LayerKind) -> LayerDefinition:
        if (definition := self.get(layer)).kind not in kinds:
            raise HualunError(tr("The layer {name} cannot hold such a value.", name=layer))
        return definition
