"""Defines layers, and edits what they hold."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from operator import index
from typing import Any

from sqlalchemy import select

from hualun.core import layers
from hualun.core.editing.turn_edits import one_line
from hualun.core.errors import HualunError
from hualun.core.formats import kept_columns, layer_columns
from hualun.core.i18n import tr
from hualun.core.progress import in_batches, tracked
from hualun.core.suggest.accepting import accepted
from hualun.core.suggest.layer_suggestions import LayerSuggestion
from hualun.core.tags import LAYER_KINDS, Layer, LayerDefinition, LayerKind, Tag
from hualun.core.turns import Annotation, Field, Place, Turn
from hualun.db import schema
from hualun.db.api.dialogs import Dialogs
from hualun.db.api.layer_lookups import LayerLookups
from hualun.db.api.turns import Turns
from hualun.db.sql import among, contains
from hualun.db.store import annotations, rows, writing
from hualun.db.store.store import Store

_HAS_COLUMNS = contains(schema.turn.c.extra, "{")


class Layers(LayerLookups):
    """`project.layers`: the project's own layers and their values. Their labels are in `project.tagsets`."""

    def __init__(self, store: Store, turns: Turns, dialogs: Dialogs) -> None:
        super().__init__(store, turns)
        self._dialogs = dialogs
        store.call_before_commit(annotations.refuse_labels_without_layer)

    # Definitions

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

    def merge(self, name: Layer, into: Layer) -> None:
        """Moves a layer's values and labels into another of its kind, and deletes it.

        Where both have a value for the same turn, word or field, that of `into` stays.
        """
        store = self._store
        with store.edit(tr("Merge {one} into {other}", one=name, other=into)):
            self._check_mergeable(name, into)
            writing.add_tags(store, [tag._replace(layer=into) for tag in self.labels(name)])
            for turns in self._turns_with(name):
                writing.put_turns(store, [(turn, layers.merged_into(turn, name, into)) for turn in turns])
            fields = {key: layers.fields_merged_into(old, name, into) for key, old in self.fields().items()}
            annotations.put_fields(store, fields)
            self.delete(name)

    def count_clashes(self, name: Layer, into: Layer) -> int:
        """How many of a layer's values would give way to different ones, if it were merged into the other."""
        self._check_mergeable(name, into)

        def lost(old: Iterable[Annotation | Field], new: Iterable[Annotation | Field]) -> int:
            return len(
                {_said(each) for each in old if each.layer == name}
                - {_said(e) for e in new if e.layer == into}
            )

        turns = (turn for batch in self._turns_with(name) for turn in batch)
        count = sum(
            lost(turn.annotations, layers.merged_into(turn, name, into).annotations) for turn in turns
        )
        return count + sum(
            lost(old, layers.fields_merged_into(old, name, into)) for old in self.fields().values()
        )

    # Imported columns that are kept unseen

    def kept_columns(self) -> dict[str, LayerKind]:
        """The headings of the imported columns that are no layers, each with the kind that suits it."""
        columns = defaultdict(list)
        for extra in self._store.connection.scalars(select(schema.turn.c.extra).where(_HAS_COLUMNS)):
            for heading, cell in kept_columns.cells(extra).items():
                columns[heading].append(cell)
        known = self._store.lexicon.tags.layers
        return {
            heading: found.kind
            if (found := layer_columns.known_layer(heading, known))
            else layer_columns.guess_kind(cells)
            for heading, cells in columns.items()
        }

    def from_column(
        self, heading: str, kind: LayerKind | None = None, name: str | None = None
    ) -> LayerDefinition:
        """Moves a kept column into a layer, which may exist. Values that the layer has already stay."""
        store = self._store
        with store.edit(tr("Make a layer of the column {heading}", heading=heading)):
            if not (guessed := self.kept_columns().get(heading)):
                raise HualunError(tr("No imported column is named {heading}.", heading=heading))
            if known := layer_columns.known_layer(name or heading, store.lexicon.tags.layers):
                definition = self._of_kind(known.name, kind or known.kind)
            else:
                definition = self.add(name or layers.layer_name(heading), kind or guessed)
            dialogs = list(
                store.connection.scalars(select(schema.turn.c.dialog).where(_HAS_COLUMNS).distinct())
            )
            for key in tracked(dialogs):
                old = self._dialogs.head(key)._replace(turns=self._turns.read(self._turns.ids(key)))
                new = kept_columns.as_layer(old, heading, definition)
                writing.put_turns(store, list(zip(old.turns, new.turns, strict=True)))
                annotations.put_fields(store, {key: new.fields})
        return definition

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
        definition = self._of_kind(layer, "label", "text", "span", "word")
        self._change(layer, Place(turn_id), lambda t: layers.confirmed(t, definition, self._store.stamp()))

    def unconfirm(self, turn_id: int, layer: Layer) -> None:
        """Makes the turn's values in a layer unchecked."""
        self._change(self.get(layer).name, Place(turn_id), lambda turn: layers.unconfirmed(turn, layer))

    def confirm_dialog(
        self,
        dialog: int,
        names: Collection[Layer],
        suggest: Callable[[Sequence[Turn]], Sequence[Mapping[Layer, LayerSuggestion]]],
        doubtful: bool = True,
    ) -> None:
        """Confirms a dialog's unchecked values in these layers, and what `labeller.suggest` offers for them.

        Without `doubtful`, only the sure suggestions.
        """
        store, stamp = self._store, self._store.stamp()
        with store.edit(tr("Confirm a dialog")):
            definitions = [self._of_kind(name, "label", "text", "span", "word") for name in names]
            for turns in map(self._turns.read, in_batches(self._turns.ids(dialog) if names else [])):
                changed = []
                for old, offered in zip(turns, suggest(turns), strict=True):
                    new = old
                    for layer in definitions:
                        new = accepted(new, layer, offered.get(layer.name), doubtful, stamp)
                    changed += [(old, new)] if new != old else []
                store.refuse_if_stale(old.id for old, _ in changed)
                writing.put_turns(store, changed)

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

    def _by_id(self, key: int) -> LayerDefinition:
        if found := next((definition for definition in self.all() if definition.id == key), None):
            return found
        raise HualunError(tr("That layer is no longer in the project."))

    def _turns_with(self, layer: Layer) -> Iterator[list[Turn]]:
        if not self.get(layer).is_field:
            yield from map(self._turns.read, in_batches(self.turn_ids(layer)))

    def _check_mergeable(self, name: Layer, into: Layer) -> None:
        if name == into or self.get(name).kind != self.get(into).kind:
            raise HualunError(tr("{name} can be merged only into another layer of its kind.", name=name))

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


def _said(value: Annotation | Field) -> Annotation | Field:
    """The value, whichever layer it is in and whoever has confirmed it."""
    if isinstance(value, Field):
        return value._replace(layer="")
    return value._replace(layer="", confirmed=True, stamp=None)
