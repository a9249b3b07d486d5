"""Defines layers, and edits what they hold."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from operator import index
from typing import Any

from sqlalchemy import ColumnElement, func, select

from hualun.core import layers
from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import HualunError
from hualun.core.i18n import tr
from hualun.core.tags import LAYER_KINDS, Layer, LayerDefinition, LayerKind, Tag
from hualun.core.turns import Annotation, Field, Place, Turn
from hualun.db import schema
from hualun.db.api.dialogs import Dialogs
from hualun.db.api.turns import Turns
from hualun.db.schema import annotation, field
from hualun.db.sql import among
from hualun.db.store import annotations, rows, writing
from hualun.db.store.store import Store


class Layers:
    """`project.layers`: the project's own layers and their values. Their labels are in `project.tagsets`."""

    def __init__(self, store: Store, turns: Turns, dialogs: Dialogs) -> None:
        self._store, self._turns, self._dialogs = store, turns, dialogs

    # Definitions

    def all(self) -> list[LayerDefinition]:
        return list(self._store.lexicon.tags.layers.values())

    def get(self, name: Layer) -> LayerDefinition:
        return self._store.lexicon.tags.definition(name)

    def labels(self, name: Layer) -> list[Tag]:
        return self._store.lexicon.tags.of(self.get(name).name)

    def add(
        self,
        name: str,
        kind: LayerKind,
        labels: Iterable[Tag | str] = (),
        chinese: str = "",
        english: str = "",
        guidelines: str = "",
    ) -> LayerDefinition:
        """Defines a layer, with its labels if it is of the kind `label` or `span`."""
        if kind not in LAYER_KINDS:
            raise HualunError(tr("A layer's kind is one of {kinds}.", kinds=", ".join(LAYER_KINDS)))
        tags = [Tag(name, tag) if isinstance(tag, str) else tag._replace(layer=name) for tag in labels]
        with self._store.edit(tr("Add the layer {name}", name=name)):
            self._check_free(name)
            writing.add_tags(self._store, [LayerDefinition(name, kind, chinese, english, guidelines).tag])
            writing.add_tags(self._store, tags)
        return self.get(name)

    def edit(self, definition: LayerDefinition) -> None:
        """Stores a changed copy of a definition. A new name reaches every use. The kind cannot change."""
        store, new = self._store, definition.name
        old = self._by_id(definition.id)
        renaming = tr("Rename {old} to {new}", old=old.name, new=new)
        with store.edit(tr("Describe {name}", name=new) if new == old.name else renaming):
            old = self._by_id(definition.id)
            if definition.kind != old.kind:
                raise HualunError(tr("A layer's kind cannot be changed."))
            if new != old.name:
                self._check_free(new, old.name)
            labels = [tag._replace(layer=new) for tag in self.labels(old.name)]
            writing.rewrite_tags(store, [definition.tag, *labels])

    def rename(self, name: Layer, new: str) -> None:
        self.edit(self.get(name)._replace(name=new))

    def delete(self, name: Layer) -> None:
        """Deletes a layer with its labels and all its values."""
        store = self._store
        with store.edit(tr("Delete the layer {name}", name=name)):
            key, labels = self.get(name).id, [tag.id for tag in self.labels(name)]
            annotations.delete_layer(store, key)
            store.connection.execute(schema.tag.delete().where(among(schema.tag.c.id, [key, *labels])))
            store.cache.reread_tags(store.connection)

    # Values

    def set(self, turn_id: int, layer: Layer, value: str) -> None:
        """Gives a turn its label or text, confirmed. The empty value takes it away."""
        definition, stamp = self._of_kind(layer, "label", "text"), self._store.stamp()
        self._change(layer, Place(turn_id), lambda t: layers.with_value(t, definition, value.strip(), stamp))

    def set_word(self, place: Place, layer: Layer, text: str) -> None:
        """Gives a word its text, which also confirms its boundaries. The empty text takes it away."""
        self._of_kind(layer, "word")

        def change(turn: Turn) -> Turn:
            if not 0 <= place.word < len(turn.words):
                raise HualunError(tr("That turn has no such word."))
            return layers.with_word_text(turn, layer, place.word, one_line(text), self._store.stamp())

        self._change(layer, place, change)

    def set_spans(self, turn_id: int, layer: Layer, spans: Iterable[Sequence[Any]]) -> None:
        """Gives a turn just these spans, each `(start, end, label)` or `(start, end, label, value)`."""
        self._of_kind(layer, "span")
        ranges = [(index(start), index(end), *rest) for start, end, *rest in spans]
        self._change(
            layer, Place(turn_id), lambda t: layers.with_spans(t, layer, ranges, self._store.stamp())
        )

    def add_span(
        self, turn_id: int, layer: Layer, start: int, end: int, label: str = "", value: str = ""
    ) -> None:
        """Labels `turn.text[start:end]`, by default with the layer's name. A like span is replaced."""
        span = Annotation(
            layer, label or layer, one_line(value), index(start), index(end), stamp=self._store.stamp()
        )
        self._replace_span(turn_id, span, [span])

    def remove_span(self, turn_id: int, span: Annotation) -> None:
        self._replace_span(turn_id, span, [])

    def confirm(self, turn_id: int, layer: Layer) -> None:
        """Confirms the turn's unchecked values in a layer. In a span layer, it has no other spans."""
        kind = self._of_kind(layer, "label", "text", "span", "word").kind

        def change(turn: Turn) -> Turn:
            own = [each for each in turn.annotations if each.layer == layer]
            own += [Annotation(layer)] if kind == "span" else []
            stamp = self._store.stamp()
            return layers.with_layer(turn, layer, (a._replace(confirmed=True, stamp=stamp) for a in own))

        self._change(layer, Place(turn_id), change)

    def clear(self, turn_id: int, layer: Layer) -> None:
        """Takes away all that the turn has in a layer, so that it is as if nobody had looked at it."""
        self._change(self.get(layer).name, Place(turn_id), lambda turn: layers.with_layer(turn, layer))

    def set_field(self, dialog: int | None, layer: Layer, value: str, speaker: str = "") -> None:
        """Sets a field of a dialog, or of a speaker in it. None stands for all the speaker's dialogs."""
        store = self._store
        self._of_kind(layer, "speaker" if speaker else "dialog")
        with store.edit(tr("Set {layer}", layer=layer)):
            if dialog is not None:
                ids = [self._dialogs.head(index(dialog)).id]
                store.show_step_at(next(map(Place, self._turns.ids(dialog)), None))
            elif speaker:
                speaking = select(schema.turn.c.dialog).where(schema.turn.c.speaker == speaker)
                ids = list(store.connection.scalars(speaking.distinct()))
            else:
                ids = list(self._dialogs.titles())
            old, value = rows.read_fields(store.connection, store.lexicon.tags, ids), one_line(value)
            annotations.put_fields(
                store, {key: layers.with_field(old.get(key, ()), layer, value, speaker) for key in ids}
            )

    # Looking up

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

    def _by_id(self, key: int) -> LayerDefinition:
        if found := next((definition for definition in self.all() if definition.id == key), None):
            return found
        raise HualunError(tr("That layer is no longer in the project."))

    def _of_kind(self, layer: Layer, *kinds: LayerKind) -> LayerDefinition:
        if (definition := self.get(layer)).kind not in kinds:
            raise HualunError(tr("The layer {name} cannot hold such a value.", name=layer))
        return definition

    def _check_free(self, name: str, own: str = "") -> None:
        layers.check_layer_name(name)
        for other in self.all():
            if other.name.lower() == name.lower() and other.name != own:
                raise HualunError(tr("There is already a layer named {name}.", name=other.name))

    def _change(self, layer: Layer, place: Place, change: Callable[[Turn], Turn]) -> None:
        self._turns.change(tr("Set {layer}", layer=layer), place, change)

    def _replace_span(self, turn_id: int, span: Annotation, new: list[Annotation]) -> None:
        """Replaces the span of this range and label. Whoever does that has checked the turn."""
        layer = self._of_kind(span.layer, "span").name

        def change(turn: Turn) -> Turn:
            layers.check_range(turn, span.start, span.end)
            kept = [
                each
                for each in layers.spans(turn, layer)
                if (each.start, each.end, each.label) != (span.start, span.end, span.label)
            ]
            return layers.with_layer(turn, layer, [Annotation(layer, stamp=self._store.stamp()), *kept, *new])

        self._change(layer, Place(turn_id), change)


_HAS_VALUE = annotation.c.label.is_not(None) | (annotation.c.text != "")
